"""For the time page: who may die if this much time passes, and afterwards what became of each creature."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from rules.commands import PassTime, Rest
from rules.dice import Dice
from rules.engine import apply
from rules.events import Event, EventKind
from rules.refusals import Refusal
from rules.sheet import Value
from rules.table import Table


class _WorstLuck:
    """Every save and check comes up 1, and every other die its highest."""

    def randint(self, a: int, b: int) -> int:
        return a if b == 20 else b

    def choice(self, seq: str) -> str:
        return seq[0]


def who_may_die(table: Table, command: PassTime | Rest) -> tuple[str, ...]:
    """Those who would die with the worst of luck, found by playing it. Nobody, if the command would be refused."""
    with suppress(Refusal):
        _, events = apply(_without_repeated_saves(table), command, Dice(_WorstLuck()))
        return tuple(event.creature for event in events if event.kind is EventKind.DIED and event.creature)
    return ()


def _without_repeated_saves(table: Table) -> Table:
    """They would all fail, round after round, so they need not be rolled."""
    held = {
        c.id: replace(c, effects=tuple(replace(effect, save=None) for effect in c.effects), prompts=())
        for c in table.creatures.values()
        if any(effect.save for effect in c.effects)
    }
    return replace(table, creatures=table.creatures | held)


class Account(Value, frozen=True, kw_only=True):
    """The times are seconds from the start."""

    stabilized_after: int | None = None
    woke_after: int | None = None
    died_after: int | None = None
    recovering: bool = False
    rest_wasted: bool = False
    lost: int = 0
    healed: int = 0
    nonlethal_healed: int = 0
    hit_dice: int = 0
    effects_ended: tuple[str, ...] = ()


def accounts(events: Iterable[Event]) -> dict[str, Account]:
    """One for each creature to which anything worth telling happened."""
    own: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        if event.creature:
            own[event.creature].append(event)
    return {creature: account for creature, theirs in own.items() if (account := _account(theirs)) != Account()}


def _account(events: Sequence[Event]) -> Account:
    last = {event.kind: event.number("after") for event in events}

    def total(kind: EventKind, figure: str = "amount") -> int:
        return sum(event.number(figure) for event in events if event.kind is kind)

    return Account(
        stabilized_after=last.get(EventKind.STABILIZED),
        woke_after=last.get(EventKind.WOKE),
        died_after=last.get(EventKind.DIED),
        recovering=EventKind.RECOVERING in last,
        rest_wasted=EventKind.REST_WASTED in last,
        lost=total(EventKind.LOST_HP) + total(EventKind.DAMAGED, "lost"),
        healed=total(EventKind.HEALED),
        nonlethal_healed=total(EventKind.NONLETHAL_HEALED) + total(EventKind.HEALED, "nonlethal"),
        hit_dice=total(EventKind.HIT_DICE_REGAINED),
        effects_ended=tuple(str(event.figures["effect"]) for event in events if event.kind is EventKind.EFFECT_ENDED),
    )
