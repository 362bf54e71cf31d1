"""Taking back an earlier hit, or moving it to another creature, by a new command that replays nothing."""

from functools import partial

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct, structs

from campaigns.play.recall import recollection, refunds_of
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
from rules.model.events import Event, EventKind, Rule, step_of
from rules.model.hits import DamagePart
from rules.registry import RULESETS
from rules.roster.single_hits import hits_on

PREVIEWS = 25  # Each reads the log from the hit on.


class Repayment(Struct, frozen=True):
    """What refunding a hit would do to one creature, or else the refund that has done it."""

    target: str
    line: str  # Empty for all the entry's hits on it.
    told: tuple[Event, ...]  # What that one did.
    refunded_at: int | None = None
    movable: bool = False
    before: Creature | None = None
    after: Creature | None = None
    nonlethal_removed: int = 0
    events: tuple[Event, ...] = ()


def repayments(snapshot: Snapshot, entry: Entry) -> list[Repayment]:
    """For each creature that an entry hit and that is still at the table, and then for each of several hits on it."""
    table, events, found = snapshot.table, entry.record.events, list[Repayment]()
    named = dict.fromkeys(event.creature for event in events) if entry.stands and not log.overruled(entry) else {}
    for target in (key for key in named if key and key in table.creatures):
        steps = hits_on(target, events)
        refunded = refunds_of(snapshot, entry.version, target) if steps else {}
        if steps and steps.keys() <= refunded.keys():
            refunded.setdefault("", max(refunded.values()))
        several = [step for step in steps if step and len(steps) > 1]
        for step in ("", *several) if steps else ():
            told = steps[step] if step else []
            repayment = Repayment(target, step, tuple(told), refunded.get(step) or refunded.get(""))
            if not repayment.refunded_at:
                movable = hit_of(snapshot, entry, target, step) is not None
                repayment = structs.replace(repayment, movable=movable)
                repayment = _previewed(snapshot, entry, repayment) if len(found) < PREVIEWS else repayment
            found.append(repayment)
    return found


def _previewed(snapshot: Snapshot, entry: Entry, repayment: Repayment) -> Repayment:
    table, target = snapshot.table, repayment.target
    refund = Refund(target, entry=entry.version, line=repayment.line)
    after, events = apply(table, refund, ExtremeDice(), partial(recollection, snapshot))
    old, new, rules = table.creatures[target], after.creatures[target], RULESETS[table.ruleset]
    removed = rules.nonlethal(old) - rules.nonlethal(new)
    return structs.replace(repayment, before=old, after=new, nonlethal_removed=removed, events=events)


def removed(snapshot: Snapshot, entry: Entry) -> list[str]:
    """Those whom an entry took off the table, and who have not come back."""
    gone = (event.creature for event in entry.record.events if event.kind is EventKind.REMOVED)
    return [key for key in gone if key and key not in snapshot.table.creatures] if entry.stands else []


def hit_of(snapshot: Snapshot, entry: Entry, target: str, line: str = "") -> Damage | None:
    """The hit that an entry dealt, with its dice as they fell. None for damage that came by itself, such as bleed."""
    record = entry.record
    if entry.stands and any(steps := hits_on(target, record.events)):
        chosen = [told for step, told in steps.items() if step_of(line) in ("", step)]
        return _dealt_by_action(snapshot, chosen[0]) if len(chosen) == 1 else None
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
    snapshot: Snapshot, entry: Entry, target: str, move_to: str | None = None, saved: bool = False, line: str = ""
) -> Submission:
    refund = Refund(target, entry=entry.version, line=line)
    if move_to:
        hit = hit_of(snapshot, entry, target, line)
        if hit is None:
            raise Problem(409, "no_such_hit", _("That damage was not a hit, so it can be refunded but not moved."))
        targets = (move_to,)
        refund = structs.replace(refund, move=structs.replace(hit, targets=targets, saved=targets if saved else ()))
    return Submission(command=refund)


def _dealt_by_action(snapshot: Snapshot, told: list[Event]) -> Damage | None:
    """The step's own blow, without its riders."""
    wound = next((e for e in told if e.kind is EventKind.DAMAGED and e.rule is not Rule.SHARED_DAMAGE), None)
    written = wound.figures.get("parts") if wound else None
    if wound is None or not isinstance(written, list):
        return None
    parts = (part.partition(" ") for part in written)
    hit = {
        name: wound.figures[name] for name in ("tags", "enhancement", "dodgeable", "critical") if name in wound.figures
    }
    rest = {
        "targets": [wound.creature],
        "parts": [{"amount": amount, "damage_type": damage_type or None} for amount, _space, damage_type in parts],
        "nonlethal": bool(wound.figures.get("merciful")),
        "by": wound.by if wound.by in snapshot.table.creatures else None,
    }
    try:
        return msgspec.convert(hit | rest, Damage)
    except msgspec.ValidationError:  # It came from a campaign file.
        return None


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
