"""Taking back an earlier hit, or moving it to another creature, by a new command that replays nothing."""

from functools import partial

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct, structs

from campaigns.play.recall import recollection, refund_of
from campaigns.play.submissions import Submission
from campaigns.problems import Problem
from campaigns.state import log
from campaigns.state.log import Entry
from campaigns.state.snapshots import Snapshot
from rules.engine import apply
from rules.model import limits
from rules.model.commands import AcceptOffer, Damage, Refund
from rules.model.creature import Creature, OpenOffer
from rules.model.dice import ExtremeDice
from rules.model.events import Event, EventKind
from rules.model.hits import DamagePart
from rules.registry import RULESETS

PREVIEWS = 25  # Each reads the log from the hit on.


class Repayment(Struct, frozen=True):
    """What refunding a hit would do to one creature, or else the refund that has done it."""

    refunded_at: int | None = None
    before: Creature | None = None
    after: Creature | None = None
    nonlethal_removed: int = 0
    events: tuple[Event, ...] = ()


def repayments(snapshot: Snapshot, entry: Entry) -> dict[str, Repayment]:
    """For each creature that an entry hit and that is still at the table."""
    table, found = snapshot.table, dict[str, Repayment]()
    hits = [event for event in entry.record.events if event.kind is EventKind.DAMAGED] if entry.stands else []
    for target in dict.fromkeys(hit.creature for hit in hits if hit.creature and hit.creature in table.creatures):
        if (refunded_at := refund_of(snapshot, entry.version, target)) or len(found) >= PREVIEWS:
            found[target] = Repayment(refunded_at)
            continue
        after, events = apply(
            table, Refund(target, entry=entry.version), ExtremeDice(), partial(recollection, snapshot)
        )
        old, new, rules = table.creatures[target], after.creatures[target], RULESETS[table.ruleset]
        found[target] = Repayment(None, old, new, rules.nonlethal(old) - rules.nonlethal(new), events)
    return found


def removed(snapshot: Snapshot, entry: Entry) -> list[str]:
    """Those whom an entry took off the table, and who have not come back."""
    gone = (event.creature for event in entry.record.events if event.kind is EventKind.REMOVED)
    return [key for key in gone if key and key not in snapshot.table.creatures] if entry.stands else []


def hit_of(snapshot: Snapshot, entry: Entry) -> Damage | None:
    """The hit that an entry dealt, with its dice as they fell. None for damage that came by itself, such as bleed."""
    record = entry.record
    damaged = next((event for event in record.events if event.kind is EventKind.DAMAGED), None)
    hit = _as_sent(snapshot, entry) if entry.stands else None
    if hit is None or damaged is None:
        return None
    rolled = [event for event in record.events if event.kind is EventKind.ROLLED]
    parts = []
    for part in hit.parts or (DamagePart(hit.amount or 0, hit.damage_type),):
        if rolled and rolled[0].figures.get("dice") == part.amount:
            part = DamagePart(min(rolled.pop(0).number("amount"), limits.AMOUNT), part.damage_type)
        parts.append(part)
    by = damaged.by if damaged.by in snapshot.table.creatures else None
    return structs.replace(hit, amount=None, damage_type=None, parts=tuple(parts), by=by)


def submission_for(
    snapshot: Snapshot, entry: Entry, target: str, move_to: str | None = None, saved: bool = False
) -> Submission:
    refund = Refund(target, entry=entry.version)
    if move_to:
        hit = hit_of(snapshot, entry)
        if hit is None:
            raise Problem(409, "no_such_hit", _("That damage was not a hit, so it can be refunded but not moved."))
        targets = (move_to,)
        refund = structs.replace(refund, move=structs.replace(hit, targets=targets, saved=targets if saved else ()))
    return Submission(command=refund)


def _as_sent(snapshot: Snapshot, entry: Entry) -> Damage | None:
    record = entry.record
    match record.type:
        case "damage":
            return msgspec.json.decode(record.command, type=Damage)
        case "refund":
            return msgspec.json.decode(record.command, type=Refund).move
        case "accept_offer":
            accepted = msgspec.json.decode(record.command, type=AcceptOffer)
            before = log.change_at(snapshot.id, entry.version).before.get(accepted.target) or {}
            for offer in msgspec.convert(before.get("offers", ()), tuple[OpenOffer, ...]):
                if offer.id == accepted.offer and offer.terms.kind == "damage":
                    return accepted.hit(offer.terms)
    return None
