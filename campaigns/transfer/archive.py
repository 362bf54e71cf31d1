"""A whole campaign as one JSON file. Seats and links stay behind, so the file lets nobody in."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from datetime import timedelta
from functools import partial
from io import SEEK_END
from typing import IO, Any, Literal

import msgspec
from django.db import OperationalError, connection
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Raw, Struct, structs

from campaigns.library import prepared
from campaigns.library.importers.figures import figures_in
from campaigns.library.importing import LARGE
from campaigns.library.prepared import Plan
from campaigns.models import Campaign, Character, HeroDisplay, LogEntry, Portrait, PreparedEncounter
from campaigns.problems import Problem
from campaigns.seats import lifecycle, portraits, rates
from campaigns.seats.lifecycle import CampaignName, NewCampaign
from campaigns.state import changes, snapshots, space, storage, streams, version_1
from campaigns.state.log import Record, encoded
from campaigns.state.snapshots import Snapshot
from campaigns.transfer import erasing
from campaigns.transfer.validation import Ledger, Row, check_log, damaged, decoded, refuse_long_numbers
from rules.model.commands import COMMANDS
from rules.model.table import Table
from rules.queries.validation import is_id
from rules.registry import RulesetName, table_class

FORMAT = "bloodied-campaign"
VERSION = 2
EXPORT_BATCH = 100
LARGE_ROWS_BATCH = 20  # Of creatures, prepared encounters and portraits.
WITH_A_PLAN = {name for name, command in COMMANDS.items() if "plan" in command.__struct_fields__}


class Game(Struct):
    """What says how to read the rest of a table."""

    ruleset: RulesetName


class Head(Struct, kw_only=True, forbid_unknown_fields=True):
    """All of the file but its `log`, which is a list of `Row`, oldest first, and is never held whole."""

    format: str
    version: int
    name: CampaignName
    joining_open: bool = True
    hero_display: HeroDisplay = HeroDisplay.FIGURES
    table: Table
    encounters: tuple[Plan, ...] = ()
    portraits: dict[str, bytes] = {}


def export_campaign(snapshot: Snapshot) -> Iterator[bytes]:
    """The file, in pieces. Takes no lock: what it reads of the log up to the snapshot's version never changes."""
    images = Portrait.objects.filter(campaign_id=snapshot.id).order_by("character").values_list("character", "image")
    plans = prepared.plans(snapshot.id)
    places = {plan_id: str(place) for place, plan_id in enumerate(plans)}
    head = Head(
        format=FORMAT,
        version=VERSION,
        name=snapshot.name,
        joining_open=snapshot.joining_open,
        hero_display=snapshot.hero_display,
        table=snapshot.table,
        encounters=tuple(plans.values()),
        portraits={character: bytes(image) for character, image in images},
    )
    yield msgspec.json.encode(head).removesuffix(b"}") + b',"log":['
    entries = LogEntry.objects.filter(campaign_id=snapshot.id, version__lte=snapshot.version).order_by("version")
    columns, reached = entries.values_list("version", "fight", "record", "change"), 0
    while batch := list(columns.filter(version__gt=reached)[:EXPORT_BATCH]):
        if reached:
            yield b","
        yield b",".join(
            msgspec.json.encode(Row(version, fight, Raw(_relinked(record, places)), Raw(change or "null")))
            for version, fight, record, change in batch
        )
        reached = batch[-1][0]
    if not Campaign.objects.filter(id=snapshot.id, importing_at=None).exists():
        raise snapshots.no_such_campaign()  # It was erased meanwhile, so some of the log is missing.
    yield b"]}"


def import_campaign(file: IO[bytes], library: Literal["shared", "own"] = "own") -> Snapshot:
    """A new campaign, with new links, that equals the one in the file. A fault or an interruption makes nothing."""
    large = file.seek(0, SEEK_END) > LARGE
    file.seek(0)
    with rates.heavy_work() if large else nullcontext():
        head, rows = _read(file)
        head.table = changes.seated(head.table, head.table.creatures)
        ledger = check_log(head.table, rows)
        return snapshots.current(_write(head, ledger, library))


def _read(file: IO[bytes]) -> tuple[Head, Iterable[bytes]]:
    """The one place that reads a file's version. What it gives, the head and each row's JSON, is in today's shape."""
    rows: Iterable[bytes]
    try:
        members, rows = streams.split(file, "log")
    except streams.NotJson as error:
        message = _("That file is not whole, or is not JSON in UTF-8 (%(cause)s). Export the campaign again.")
        raise Problem(422, "bad_json", message % {"cause": error}) from None
    if members.get("format") != msgspec.json.encode(FORMAT):
        message = _("That file is not a Bloodied campaign. Characters and monsters go in a campaign's own import box.")
        raise Problem(422, "not_a_campaign", message)
    version = decoded(members.get("version", b"null"), int, "version")
    if version > VERSION:
        raise Problem(422, "newer_version", _("That campaign comes from a newer Bloodied. Update this one to read it."))
    if version < 1:
        raise damaged("version")
    for name in members.keys() - {"portraits"}:
        refuse_long_numbers(members[name], name)
    game = decoded(members.get("table", b"null"), Game, "table")
    if version == 1:
        rows = _from_version_1(members, rows, game.ruleset)
    table = decoded(members["table"], table_class(game.ruleset), "table")
    members["table"] = msgspec.json.encode(game)
    head = decoded(msgspec.json.encode({name: Raw(text) for name, text in members.items()}), Head, "$")
    return structs.replace(head, table=table), rows


def _from_version_1(members: dict[str, bytes], rows: Iterable[bytes], ruleset: str) -> Iterable[bytes]:
    """Converts the members in place, and each row as it is read."""
    conversion = version_1.Conversion(ruleset, figures_in)
    members["table"] = version_1.as_text(conversion.table, members["table"])
    members["encounters"] = version_1.as_text(conversion.plans, members.get("encounters", b"[]"))
    return map(conversion.row, rows)


def _relinked(text: str, links: dict[str, str]) -> str:
    """A command names its prepared encounter by an id on a server, and by its place in the list in a file."""
    if '"plan"' not in text or (record := msgspec.json.decode(text, type=Record)).type not in WITH_A_PLAN:
        return text
    command: Any = msgspec.json.decode(record.command, type=COMMANDS[record.type])
    if command.plan not in links:
        return text
    linked = encoded(structs.replace(command, plan=links[command.plan]))
    return msgspec.json.encode(structs.replace(record, command=linked)).decode()


def _portrait(character: str, image: bytes) -> Portrait:
    place = f"portraits.{character}"
    if not is_id(character):
        raise damaged(place)
    try:
        return Portrait(character=character, image=image, digest=portraits.checked(image))
    except Problem as problem:
        raise damaged(f"{place}: {problem.message}") from None


def _write(head: Head, ledger: Ledger, library: Literal["shared", "own"]) -> str:
    """By batches, between which other tables play. Until the last, the campaign is out of sight."""
    plans = [PreparedEncounter(**prepared.columns(plan)) for plan in head.encounters]
    images = [_portrait(character, image) for character, image in head.portraits.items()]
    with erasing.importing():
        with storage.transaction():
            campaign_id = lifecycle.create_campaign(NewCampaign(head.name, head.table.ruleset, library=library)).id
            now = timezone.now()
            Campaign.objects.filter(id=campaign_id).update(deleted_at=now, importing_at=now, revision=1)
        try:
            for write in _batches(campaign_id, head.table, ledger, plans, images):
                space.require_room()
                with storage.transaction():
                    erasing.go_on_importing(campaign_id)
                    write()
                space.give_way()
            _finish(campaign_id, head, ledger.version)
        except BaseException:
            with suppress(OperationalError):  # The server's next round of upkeep tries again.
                erasing.remove(campaign_id)
            raise
    return campaign_id


def _batches(
    campaign_id: str, table: Table, ledger: Ledger, plans: list[PreparedEncounter], images: list[Portrait]
) -> Iterator[Callable[[], object]]:
    """Each writes a few rows."""
    links, now = {str(place): plan.id for place, plan in enumerate(plans)}, timezone.now()
    unsigned = {"campaign_id": campaign_id, "seat": "", "key": ""}
    for entries in ledger.batches():
        yield _log_writer([entry | unsigned | {"record": _relinked(entry["record"], links)} for entry in entries])
    characters = [
        Character(campaign_id=campaign_id, key=key, state=msgspec.json.encode(creature).decode(), revision=1)
        for key, creature in table.creatures.items()
    ]
    for place, plan in enumerate(plans):
        plan.campaign_id, plan.created_at = campaign_id, now - (len(plans) - place) * timedelta.resolution
    for image in images:
        image.campaign_id = campaign_id
    lists: tuple[list[Any], ...] = (characters, plans, images)
    for rows in lists:
        for start in range(0, len(rows), LARGE_ROWS_BATCH):
            yield partial(type(rows[0]).objects.bulk_create, rows[start : start + LARGE_ROWS_BATCH])


def _log_writer(entries: list[dict[str, Any]]) -> Callable[[], None]:
    """The ORM would word its query while holding the write lock, and takes longer over that than the write does."""
    names = ", ".join(map(connection.ops.quote_name, entries[0]))
    query = f"INSERT INTO campaigns_logentry ({names}) VALUES ({', '.join(['%s'] * len(entries[0]))})"
    rows = [[*(entry | {"at": connection.ops.adapt_datetimefield_value(entry["at"])}).values()] for entry in entries]

    def write() -> None:
        with connection.cursor() as cursor:
            cursor.executemany(query, rows)

    return write


def _finish(campaign_id: str, head: Head, version: int) -> None:
    table = msgspec.json.encode(changes.without_creatures(head.table)).decode()
    with storage.transaction():
        erasing.go_on_importing(campaign_id)
        Campaign.objects.filter(id=campaign_id).update(
            version=version,
            table=table,
            joining_open=head.joining_open,
            hero_display=head.hero_display,
            deleted_at=None,
            importing_at=None,
        )
