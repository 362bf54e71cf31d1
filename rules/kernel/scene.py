"""The workspace of one command, and what a game does in it. The table that it came from is never touched."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Generic

from rules.kernel.max_hp import max_hp
from rules.kernel.prospects import Prospects
from rules.kernel.rulebook import C, Debt, Rulebook
from rules.model import facts
from rules.model.commands import Rest
from rules.model.creature import without_secrets
from rules.model.defenses import Blow
from rules.model.dice import D20, Check, Dice
from rules.model.effects import Effect
from rules.model.events import Event, EventKind, Roll, Rule
from rules.model.facts import Fact, Test
from rules.model.past import Past, no_past
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Status
from rules.model.table import Encounter, Own, Table
from rules.model.values import replace


class Scene(Generic[Own]):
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
        self.actors: dict[str, Actor[Own]] = {}
        self.unsettled: dict[str, Actor[Own]] = {}  # Changed since consequences were last drawn.
        self.stirred: set[str] = set()  # Changed since the clock last looked.
        self.time_passing = False
        self.eventful_rounds = self.eventful_turns = 0
        self._secret = False
        self.line = ""  # Of the action that is being played.

    def actor(self, creature_id: str) -> Actor[Own]:
        if creature_id not in self.creatures:
            raise Refusal(Reason.NO_SUCH_CREATURE)
        if creature_id not in self.actors:
            self.actors[creature_id] = Actor(self, self.creatures[creature_id])
        return self.actors[creature_id]

    def each(self, creature_ids: Iterable[str]) -> list[Actor[Own]]:
        return [self.actor(creature_id) for creature_id in dict.fromkeys(creature_ids)]

    def living(self, creature_ids: Iterable[str]) -> list[Actor[Own]]:
        """A command with several targets passes over the dead."""
        return [who for who in self.each(creature_ids) if not who.now.dead]

    def alive(self, creature_id: str) -> Actor[Own]:
        """One with a single target is refused."""
        who = self.actor(creature_id)
        if who.now.dead:
            raise Refusal(Reason.DEAD)
        return who

    def with_status(self, creature_id: str, status: Status) -> Actor[Own]:
        who = self.actor(creature_id)
        if who.now.status is not status:
            raise Refusal(Reason(f"not_{status}"))
        return who

    @property
    def fight(self) -> Encounter:
        if self.encounter is None:
            raise Refusal(Reason.NO_ENCOUNTER)
        return self.encounter

    @fight.setter
    def fight(self, encounter: Encounter) -> None:
        self.encounter = encounter

    def drop_hold(self, creature_id: str) -> None:
        holds = {holder: hold for holder, hold in self.fight.holds.items() if holder != creature_id}
        self.fight = replace(self.fight, holds=holds)

    def require_peace(self) -> None:
        if self.encounter is not None:
            raise Refusal(Reason.IN_ENCOUNTER)

    def roll(self, amount: int | str, creature: str | None = None) -> int:
        if isinstance(amount, int):
            return amount
        total, rolls = self.dice.total(amount)
        if rolls:
            self.tell(facts.Rolled(dice=amount, amount=total), creature=creature, rolls=rolls)
        return total

    def tell(
        self,
        fact: Fact,
        rule: Rule | None = None,
        by: str | None = None,
        *,
        creature: str | None = None,
        rolls: tuple[Roll, ...] = (),
        at: int | None = None,
    ) -> None:
        kind, figures = fact.kind_and_figures()
        if self.time_passing:
            figures["after"] = self.clock - self.before.clock
        secret = self._secret and kind is not EventKind.DIED
        event = Event(kind, creature, figures, rolls, rule, by, secret, self.line)
        self.events.insert(self.mark() if at is None else at, event)

    def mark(self) -> int:
        """A place to tell a cause `at`: ahead of what follows from it, yet with the hit points that it leaves."""
        return len(self.events)

    @contextmanager
    def secretly(self, secret: bool = True) -> Iterator[None]:
        """Mark what happens meanwhile as being for the GM alone, or as not."""
        outer, self._secret = self._secret, secret
        try:
            yield
        finally:
            self._secret = outer

    @contextmanager
    def on_line(self, line: str, kept: Iterable[Roll] = ()) -> Iterator[None]:
        """What happens meanwhile is part of one attack or save, for which these dice were thrown already."""
        outer, self.line = self.line, line
        try:
            with self.dice.reusing(kept):
                yield
        finally:
            self.line = outer

    def table(self) -> Table:
        """The result. Whatever came out equal is the very object that went in."""
        before = self.before
        for who in self.actors.values():
            if who.id in self.creatures and who.now == before.creatures.get(who.id):
                self.creatures[who.id] = before.creatures[who.id]
        encounter = before.encounter if self.encounter == before.encounter else self.encounter
        return Table(before.ruleset, self.options, self.clock, encounter, self.creatures)


class Actor(Generic[Own]):
    """A creature in a scene. `now` is always its latest state, and `settled` the last whose consequences were drawn."""

    __slots__ = ("_now", "id", "rules", "scene", "settled")

    def __init__(self, scene: Scene[Own], creature: Any) -> None:
        self.scene = scene
        self.rules = scene.rules
        self.id: str = creature.id
        self._now: Own = creature
        self.settled: Own = creature

    @property
    def now(self) -> Own:
        return self._now

    @now.setter
    def now(self, creature: Own) -> None:  # type: ignore[misc]  # Shared code only ever gives back a changed `now`.
        if creature != self._now:
            self._now = self.scene.creatures[self.id] = creature
            self.scene.unsettled[self.id] = self
            self.scene.stirred.add(self.id)

    def tell(
        self,
        fact: Fact,
        rule: Rule | None = None,
        by: str | None = None,
        *,
        rolls: tuple[Roll, ...] = (),
        at: int | None = None,
    ) -> None:
        self.scene.tell(fact, rule, by, creature=self.id, rolls=rolls, at=at)

    def roll_d20(self, check_of: Callable[[Any], Check]) -> D20:
        """`check_of` gives a creature's check. It is asked again without hidden effects, for what players are told."""
        check, known = check_of(self.now), without_secrets(self.now)
        roll = check.roll(self.scene.dice)
        if known is self.now or not roll.rolls or (seen := check_of(known)) == check:
            return roll
        return roll._replace(known_modifier=seen.modifier_in(roll, self.scene.dice))

    def tell_roll(self, test: Test, rule: Rule, roll: D20, dc: int) -> None:
        if roll.rolls:
            test = replace(test, total=roll.total, modifier=roll.modifier, known_modifier=roll.known_modifier)
        self.tell(replace(test, dc=dc, passed=roll.passed), rule, rolls=roll.rolls)


Handler = Callable[[Scene[Any], Any], None]


def handlers(*functions: Handler) -> dict[str, Handler]:
    """Each command is played by the function that is named like its type."""
    return {function.__name__: function for function in functions}


class Ruleset(Rulebook[C]):
    """A whole game: its rulebook, and the steps of play that it takes its own way."""

    commands: Mapping[str, Handler] = {}  # Those that this game alone has, or plays its own way.

    # Hit points

    @abstractmethod
    def suffer(self, who: Actor[C], damage: int, blow: Blow) -> None:
        """Take what got through its defences."""

    @abstractmethod
    def heal(self, who: Actor[C], amount: int, rule: Rule) -> None: ...

    @abstractmethod
    def set_hp(self, who: Actor[C], hp: int) -> None:
        """With the status of a living creature that has just reached them."""

    @abstractmethod
    def resize(self, who: Actor[C], before: C, gain: int) -> None:
        """Follow any change in its maximum since `before`. `gain` is the part of a rise that is new to it."""

    def repay(self, who: Actor[C], debt: Debt[C]) -> None:
        """Give back the hit points, tallies and status that a refunded hit still owes."""
        who.now = replace(who.now, status=Status.UP)
        self.set_hp(who, min(who.now.hp + debt.hp, max_hp(self, who.now)))

    def spend_hit_dice(self, who: Actor[C], spent: Mapping[str, int]) -> None:
        """Set how many of each size are gone."""

    # Dying

    def answer_dying(self, who: Actor[C], roll: D20) -> None:
        """Its dying prompt was rolled."""

    def death_odds(self, ahead: Prospects[C]) -> float | None:
        return None

    # Turns and time

    def begin_turn(self, who: Actor[C]) -> None:
        """Before healing and ongoing damage."""

    def face_death(self, who: Actor[C], was_dying: bool) -> None:
        """After them."""

    def end_turn(self, who: Actor[C]) -> None: ...

    def end_fight(self, who: Actor[C]) -> None: ...

    def pass_moment(self, who: Actor[C]) -> None:
        """The clock may have reached its `next_moment`."""

    @abstractmethod
    def rest(self, scene: Scene[C], command: Rest, resting: Sequence[Actor[C]]) -> None: ...

    def move_on(self, who: Actor[C]) -> None:
        """It had `just_rested`, and now time passes or a fight starts."""

    # After a change

    def after_effect(self, who: Actor[C], effect: Effect, rule: Rule | None) -> None:
        """The effect has just ended, by that rule."""

    def tidy(self, who: Actor[C]) -> None:
        """Bring its timers and flags in line with its status."""
