"""Taking back an earlier hit, or moving it to another creature, by a new command that replays nothing."""

from collections.abc import Iterator
from hashlib import sha256

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct, structs

from campaigns import history, log
from campaigns.log import Entry
from campaigns.orders import Order
from campaigns.problems import Problem
from campaigns.snapshots import Snapshot
from rules import limits
from rules.commands import AcceptOffer, Damage, Hit, Refund
from rules.creature import OpenOffer
from rules.effects import DamagePart
from rules.events import EventKind


class Cost(Struct, frozen=True):
    """What one entry's hits took from one creature."""

    refund: Refund
    refunded_at: int | None  # The version of the refund that stands.
    refunds: int  # Undone ones too.

    @property
    def is_nothing(self) -> bool:
        refund = self.refund
        return not (refund.hp or refund.temp_hp or refund.nonlethal or refund.failures or refund.stopped)


def costs(snapshot: Snapshot, entry: Entry) -> dict[str, Cost]:
    """For each creature that an entry hit and that is still at the table."""
    hits = [event for event in entry.record.events if event.kind is EventKind.DAMAGED] if entry.stands else []
    earlier = list(_refunds_of(snapshot, entry)) if hits else []
    found = {}
    for target in dict.fromkeys(hit.creature for hit in hits):
        if target is None or target not in snapshot.table.creatures:
            continue
        lost, temp, nonlethal, failures = (
            min(max(sum(hit.number(figure) for hit in hits if hit.creature == target), 0), limits.AMOUNT)
            for figure in ("lost", "temp", "nonlethal", "failures")
        )
        own = [made for made, refund in earlier if refund.target == target]
        found[target] = Cost(
            Refund(
                target=target,
                hp=lost,
                temp_hp=temp,
                nonlethal=nonlethal,
                failures=min(failures, 3),
                stopped=_stopped(entry, target),
                entry=entry.version,
            ),
            next((made.version for made in own if made.stands), None),
            len(own),
        )
    return found


def _stopped(entry: Entry, target: str) -> dict[str, int]:
    """What each effect with a limit, such as stoneskin, kept off a creature."""
    stopped: dict[str, int] = {}
    for step in entry.record.events:
        if step.creature == target and isinstance(name := step.figures.get("worn"), str):
            stopped[name] = min(stopped.get(name, 0) + step.number("before") - step.number("amount"), limits.AMOUNT)
    return stopped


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


def order_for(snapshot: Snapshot, entry: Entry, target: str, move_to: str | None = None, saved: bool = False) -> Order:
    cost = costs(snapshot, entry).get(target)
    if cost is None:
        raise Problem(409, "no_such_hit", _("That hit was undone, or its target has left the table."))
    if cost.refunded_at:
        raise Problem(409, "refunded", _("That hit has been given back already."))
    refund = cost.refund
    if move_to:
        hit = hit_of(snapshot, entry)
        if hit is None:
            raise Problem(409, "no_such_hit", _("That damage was not a hit, so it can be refunded but not moved."))
        targets = (move_to,)
        refund = structs.replace(refund, move=structs.replace(hit, targets=targets, saved=targets if saved else ()))
    # Two pages that refund one hit at the same moment make the same key, so that only one of them counts.
    key = sha256(f"refund {entry.version} {target} {cost.refunds}".encode()).hexdigest()
    return Order(command=refund, key=key)


def _refunds_of(snapshot: Snapshot, entry: Entry) -> Iterator[tuple[Entry, Refund]]:
    later = log.newest_first(snapshot.id).filter(version__gt=entry.version, record__startswith='{"type":"refund"')
    for made in log.entries(later):
        refund = msgspec.json.decode(made.record.command, type=Refund)
        if refund.entry == entry.version:
            yield made, refund


def _as_sent(snapshot: Snapshot, entry: Entry) -> Damage | None:
    record = entry.record
    match record.type:
        case "damage":
            return msgspec.json.decode(record.command, type=Damage)
        case "refund":
            return msgspec.json.decode(record.command, type=Refund).move
        case "accept_offer":
            accepted = msgspec.json.decode(record.command, type=AcceptOffer)
            before = history.change_at(snapshot, entry.version).before.get(accepted.target) or {}
            for offer in msgspec.convert(before.get("offers", ()), tuple[OpenOffer, ...]):
                if offer.id == accepted.offer and offer.terms.kind == "damage":
                    hit = {name: getattr(offer.terms, name) for name in Hit.__struct_fields__}
                    return Damage(
                        **hit, targets=(accepted.target,), saved=(accepted.target,) if accepted.halved else ()
                    )
    return None
