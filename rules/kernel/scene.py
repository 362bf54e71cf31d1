"""The workspace of one command. Rules change the scene; the table that it came from is never touched."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from rules.creature import Creature
from rules.dice import D20, Dice
from rules.events import Event, EventKind, Figure, Roll, Rule
from rules.past import Past, no_past
from rules.refusals import Reason, Refusal
from rules.ruleset import Ruleset
from rules.sheet import Status
from rules.table import Encounter, Table


class Scene:
    def __init__(self, table: Table, rules: Ruleset, dice: Dice, past: Past = no_past) -> None:
        self.before = table
        self.past = past
        self.rules = rules
        self.dice = dice
        self.options = table.options
        self.clock = table.clock
        self.encounter = table.encounter
        self.creatures = dict(table.creatures)
        self.events: list[Event] = []
        self.actors: dict[str, Actor] = {}
        self.unsettled: dict[str, Actor] = {}  # Changed since consequences were last drawn.
        self.stirred: set[str] = set()  # Changed since the clock last looked.
        self.time_passing = False
        self.eventful_rounds = self.eventful_turns = 0
        self._secret = False

    def actor(self, creature_id: str) -> Actor:
        if creature_id not in self.creatures:
            raise Refusal(Reason.NO_SUCH_CREATURE)
        if creature_id not in self.actors:
            self.actors[creature_id] = Actor(self, self.creatures[creature_id])
        return self.actors[creature_id]

    def each(self, creature_ids: Iterable[str]) -> list[Actor]:
        return [self.actor(creature_id) for creature_id in dict.fromkeys(creature_ids)]

    def living(self, creature_ids: Iterable[str]) -> list[Actor]:
        """A command with several targets passes over the dead."""
        return [who for who in self.each(creature_ids) if not who.now.dead]

    def alive(self, creature_id: str) -> Actor:
        """One with a single target is refused."""
        who = self.actor(creature_id)
        if who.now.dead:
            raise Refusal(Reason.DEAD)
        return who

    def with_status(self, creature_id: str, status: Status) -> Actor:
        who = self.actor(creature_id)
        if who.now.status is not status:
            raise Refusal(Reason(f"not_{status}"))
        return who

    @property
    def fight(self) -> Encounter:
        if self.encounter is None:
            raise Refusal(Reason.NO_ENCOUNTER)
        return self.encounter

    def set_fight(self, **changes: Any) -> None:
        self.encounter = replace(self.fight, **changes)

    def drop_hold(self, creature_id: str) -> None:
        self.set_fight(holds={holder: hold for holder, hold in self.fight.holds.items() if holder != creature_id})

    def require_peace(self) -> None:
        if self.encounter is not None:
            raise Refusal(Reason.IN_ENCOUNTER)

    def roll(self, amount: int | str, creature: str | None = None) -> int:
        if isinstance(amount, int):
            return amount
        total, rolls = self.dice.total(amount)
        if rolls:
            self.record(EventKind.ROLLED, creature, None, {"dice": amount, "amount": total}, rolls)
        return total

    def tell(self, kind: EventKind, rule: Rule | None = None, **figures: Figure) -> None:
        self.record(kind, None, rule, figures)

    def record(
        self,
        kind: EventKind,
        creature: str | None,
        rule: Rule | None,
        figures: dict[str, Figure],
        rolls: tuple[Roll, ...] = (),
        by: str | None = None,
    ) -> None:
        if self.time_passing:
            figures["after"] = self.clock - self.before.clock
        secret = self._secret and kind is not EventKind.DIED
        self.events.append(Event(kind, creature, figures, rolls, rule, by, secret))

    @contextmanager
    def secretly(self, secret: bool = True) -> Iterator[None]:
        """Mark what happens meanwhile as being for the GM alone, or as not."""
        outer, self._secret = self._secret, secret
        try:
            yield
        finally:
            self._secret = outer

    def table(self) -> Table:
        """The result. Whatever came out equal is the very object that went in."""
        before = self.before
        for who in self.actors.values():
            if who.id in self.creatures and who.now == before.creatures.get(who.id):
                self.creatures[who.id] = before.creatures[who.id]
        encounter = before.encounter if self.encounter == before.encounter else self.encounter
        return Table(before.ruleset, self.options, self.clock, encounter, self.creatures)


class Actor:
    """A creature in a scene. `now` is always its latest state, and `settled` the last whose consequences were drawn."""

    __slots__ = ("id", "now", "rules", "scene", "settled")

    def __init__(self, scene: Scene, creature: Creature) -> None:
        self.scene = scene
        self.rules = scene.rules
        self.id = creature.id
        self.now = self.settled = creature

    def set(self, **changes: Any) -> None:
        self.now = self.scene.creatures[self.id] = replace(self.now, **changes)
        self.scene.unsettled[self.id] = self
        self.scene.stirred.add(self.id)

    def ensure(self, **wanted: Any) -> None:
        """Like `set`, but no change if it is so already."""
        for field, value in wanted.items():
            if getattr(self.now, field) != value:
                return self.set(**wanted)
        return None

    def tell(self, kind: EventKind, rule: Rule | None = None, by: str | None = None, **figures: Figure) -> None:
        self.scene.record(kind, self.id, rule, figures, by=by)

    def tell_roll(self, kind: EventKind, rule: Rule, roll: D20, dc: int, **figures: Figure) -> None:
        figures |= {"dc": dc, "passed": roll.passed}
        if roll.rolls:
            figures |= {"total": roll.total, "modifier": roll.modifier}
        self.scene.record(kind, self.id, rule, figures, roll.rolls)

    @contextmanager
    def announcing(
        self, kind: EventKind, rule: Rule | None, by: str | None = None, **figures: Figure
    ) -> Iterator[dict[str, Figure]]:
        """Tell a cause ahead of what follows from it, yet with the hit points that it leaves."""
        self.scene.record(kind, self.id, rule, figures, by=by)
        yield figures
        figures["hp"] = self.now.hp
