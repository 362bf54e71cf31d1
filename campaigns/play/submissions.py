"""A command as it reaches the write path: one of the rules', or undo or redo, with its key and its typed dice."""

from typing import Annotated, Any

from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from campaigns.play import fields
from campaigns.problems import bad_field
from rules.model import commands, limits
from rules.model.commands import BaseCommand, Command

Seen = Annotated[int | None, Meta(description="The version of the log entry that the caller was looking at.")]


class Undo(BaseCommand, frozen=True):
    """Restore exactly what stood before the last command."""

    seen: Seen = None


class Redo(BaseCommand, frozen=True):
    """Put back what was undone last, with the same dice."""

    seen: Seen = None


class Envelope(Struct, frozen=True, kw_only=True):
    """The fields that every command may have."""

    key: Annotated[
        str,
        Meta(max_length=64, pattern=r"^[^\x00]*$", description="Made for each action and reused on a retry."),
    ] = ""
    rolls: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=limits.DIE_FACES)], ...],
        Meta(max_length=10_000, description="Dice thrown at the table, used in order."),
    ] = ()


class Submission(Envelope, frozen=True, kw_only=True):
    command: Command | Undo | Redo
    deadline: float | None = None  # In seconds since the epoch: a tap that was held up must not land long after.


COMMANDS: dict[str, type[Command | Undo | Redo]] = {**commands.COMMANDS, "undo": Undo, "redo": Redo}


def command_named(name: object) -> type[Command | Undo | Redo]:
    if isinstance(name, str) and name in COMMANDS:
        return COMMANDS[name]
    raise bad_field(_("“type” must be one of: %(choices)s.") % {"choices": ", ".join(sorted(COMMANDS))}, "type")


def read_submission(body: dict[str, Any]) -> Submission:
    shared = {name: body[name] for name in Envelope.__struct_fields__ if body.get(name) is not None}
    envelope = fields.convert(shared, Envelope)
    own = {name: value for name, value in body.items() if name not in Envelope.__struct_fields__}
    return Submission(
        command=fields.convert(own, command_named(body.get("type"))), key=envelope.key, rolls=envelope.rolls
    )
