"""What becomes of the creatures in a file: the choices that the preview offers, and carrying them out.

The preview hands the sheets to the browser, which sends back the chosen ones a batch at a time. So the server keeps
no upload, and a long import never holds the database for long.
"""

from collections import Counter
from contextlib import nullcontext
from typing import Annotated

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from campaigns.library import entries, importers, prepared
from campaigns.library.bundled import rules_of
from campaigns.library.importers import library_file
from campaigns.library.importers.reading import ReadCreature, Reading, SavedEncounter, Unreadable
from campaigns.library.importers.words import fold
from campaigns.models import Role
from campaigns.play import fields
from campaigns.play.permissions import NEWCOMER_FIELDS
from campaigns.play.playing import play
from campaigns.play.submissions import Submission
from campaigns.problems import Problem
from campaigns.seats import rates
from campaigns.seats.access import Visit, not_allowed
from rules.model import limits
from rules.model.commands import AddCreature, EditCreature
from rules.model.creature import Creature
from rules.model.limits import Positive
from rules.model.sheet import Kind, Sheet
from rules.registry import RULESETS, RulesetName

BATCH = 100
LARGE = 2_000_000
LARGE_FOR_PLAYERS = 100_000
SHEET_LENGTH = 300_000  # As JSON: above any that the rules would take, and cheap to decode.
LIBRARY, TABLE = "library", "table"  # Any other destination is the id of a character to update.


class Item(Struct, kw_only=True):
    """One row of the preview, as it comes back."""

    take: bool = False
    to: str = LIBRARY
    ruleset: RulesetName
    sheet: Annotated[str, Meta(max_length=SHEET_LENGTH)]
    max_hp: Positive | None = None


class Fight(Struct, kw_only=True):
    take: bool = False
    plan: str


class Tally(Struct, kw_only=True):
    saved: int = 0
    known: int = 0
    added: int = 0
    updated: int = 0
    encounters: int = 0


class Batch(Struct, kw_only=True):
    key: Annotated[str, Meta(pattern=r"^[\w-]{1,40}$")]
    items: Annotated[list[Item], Meta(max_length=BATCH)] = []
    fights: Annotated[list[Fight], Meta(max_length=BATCH)] = []
    tally: Tally = msgspec.field(default_factory=Tally)


class Proposal(Struct):
    creature: ReadCreature
    sheet: AddCreature
    ruleset: str
    to: str
    take: bool


def read(visit: Visit, *files: tuple[bytes, str]) -> Reading:
    """Each file is its bytes and its name."""
    large = sum(len(data) for data, _name in files) > (LARGE if visit.viewer.is_gm else LARGE_FOR_PLAYERS)
    try:
        with rates.heavy_work() if large or len(files) > 1 else nullcontext():
            return importers.read_all(files, visit.snapshot.table.ruleset)
    except Unreadable as refusal:
        raise Problem(refusal.status, refusal.code, refusal.message) from None


def updatable(visit: Visit) -> list[Creature]:
    table = visit.snapshot.table
    return [c for c in table.creatures.values() if c.in_party and not c.archived and visit.viewer.commands(table, c)]


def propose(visit: Visit, reading: Reading) -> list[Proposal]:
    """Monsters go to the library and heroes to the table, where a hero of the same name is updated."""
    ruleset, role = visit.snapshot.table.ruleset, visit.link.role
    by_name = {fold(creature.name): creature.id for creature in updatable(visit)}
    whole_library = reading.source == library_file.SOURCE and role is Role.GM
    proposals = []
    for creature in reading.creatures:
        command = msgspec.convert(creature.body, AddCreature)
        hero = command.kind in (Kind.PC, Kind.ALLY)
        if creature.encounter and not hero:
            continue
        namesake = by_name.get(fold(command.name))
        # A saved encounter's heroes are stale copies.
        take = whole_library or not (creature.encounter or creature.is_foreign_to(ruleset))
        if role is Role.GM:
            to = (namesake or TABLE) if hero and not whole_library else LIBRARY
        else:
            to = TABLE if role is Role.JOIN else namesake or visit.link.character
            take = take and (len(reading.creatures) == 1 or namesake is not None)
        game = creature.game or ruleset
        shelved_as = ruleset if game == RULESETS[ruleset].family else rules_of(game).name
        proposals.append(Proposal(creature, command, shelved_as, to, take))
    return proposals


def opponents(encounter: SavedEncounter) -> list[entries.Body]:
    """A saved encounter's monsters, unhurt, with their copies counted."""
    sheets = (entries.kept(c.body) for c in encounter.creatures if c.body["kind"] not in (Kind.PC, Kind.ALLY))
    copies = Counter(map(msgspec.json.encode, sheets))
    return [msgspec.json.decode(sheet) | {"count": min(count, limits.COPIES)} for sheet, count in copies.items()]


def save(visit: Visit, batch: Batch) -> Tally:
    """Everything is checked before anything is saved, and sending a batch twice adds nothing twice."""
    chosen = [(number, item, body_of(item)) for number, item in enumerate(batch.items) if item.take]
    plans = [fight.plan for fight in batch.fights if fight.take]
    shelved = [(item.ruleset, body) for _number, item, body in chosen if item.to == LIBRARY]
    if (shelved or plans) and not visit.viewer.is_gm:
        raise not_allowed()
    fights = [fields.convert(fields.json_object(plan.encode()), prepared.Plan) for plan in plans]
    targets = [item.to for _number, item, _body in chosen if item.to not in (LIBRARY, TABLE)]
    if len(set(targets)) < len(targets):
        raise Problem(422, "bad_field", _("Two sheets would update the same character. Untick one of them."))
    tally, master = batch.tally, None
    if shelved:
        new = entries.add(visit.snapshot, shelved)
        tally.saved += new
        tally.known += len(shelved) - new
    for number, item, body in chosen:
        if item.to == LIBRARY:
            continue
        if item.to == TABLE:
            # A file lists a companion after its master.
            owner = {"owner": master} if body.get("kind") == Kind.ALLY else {}
            command: AddCreature | EditCreature = fields.convert(body | owner, AddCreature)
            tally.added += 1
        else:
            changes = {name: value for name, value in body.items() if name in ("name", *Sheet.__struct_fields__)}
            command = fields.convert(changes | {"target": item.to}, EditCreature)
            tally.updated += 1
        snapshot, entry = play(visit, Submission(command=command, key=f"{batch.key}-{number}"))
        placed = snapshot.table.creatures.get(next(iter(entry.record.created), item.to))
        master = placed.id if placed and placed.kind is Kind.PC else master
    known = list(prepared.plans(visit.snapshot.id).values()) if fights else []
    for plan in fights:
        if plan not in known:
            prepared.create(visit.snapshot.id, plan)
    tally.encounters += len(fights)
    return tally


def create_newcomer(visit: Visit, batch: Batch) -> str:
    """The one character that a player brings while joining. Returns its id."""
    chosen = [body_of(item) for item in batch.items if item.take]
    if len(chosen) != 1:
        raise Problem(422, "bad_field", _("Tick the one character that you play."))
    command = fields.convert({name: value for name, value in chosen[0].items() if name in NEWCOMER_FIELDS}, AddCreature)
    return play(visit, Submission(command=command, key=batch.key))[1].record.created[0]


def body_of(item: Item) -> entries.Body:
    body = fields.json_object(item.sheet.encode())
    sheet = fields.convert(body, AddCreature)
    if item.max_hp and sheet.max_hp and item.max_hp != sheet.max_hp:
        body["max_hp"] = item.max_hp
        if sheet.hp is not None and sheet.hp > 0:  # The damage taken stays the same.
            body["hp"] = max(1, sheet.hp + item.max_hp - sheet.max_hp)
    return body
