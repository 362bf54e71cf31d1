"""A hit on its way through a creature's defences. Each game says which of these steps apply, and in what order."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.model.amounts import average, most
from rules.model.creature import Creature
from rules.model.effects import Effect
from rules.model.events import Rule
from rules.model.qualities import Defense, DefenseKind
from rules.model.terms import PHYSICAL, gets_past, term


class Blow(NamedTuple):
    """A hit whose dice are rolled. Each part is an amount and a type, which is empty if it has none."""

    parts: tuple[tuple[int, str], ...]
    rule: Rule = Rule.DAMAGE
    tags: frozenset[str] = frozenset()
    enhancement: int = 0
    dodgeable: bool = False
    ignore: tuple[DefenseKind, ...] = ()
    critical: bool = False
    merciful: bool = False  # Nonlethal, or meant to knock out.
    coup_de_grace: bool = False
    by: str | None = None


class Step(NamedTuple):
    rule: Rule
    damage_type: str
    before: int
    after: int
    worn: str = ""  # The effect with a limit that stopped the difference.


class Wound:
    """What is left of a blow against one creature, and the steps that made it so."""

    def __init__(self, creature: Creature, blow: Blow, saved: bool = False) -> None:
        self.creature = creature
        self.blow = blow
        self.saved = saved
        self.tags = set(blow.tags) | ({"magic"} if blow.enhancement else set())
        self.amounts = [amount for amount, _ in blow.parts]
        self.types = [damage_type for _, damage_type in blow.parts]
        self.steps: list[Step] = []
        self.shared = 0  # What others take in its place.
        self.worn: list[tuple[Effect, int]] = []  # What each effect with a limit has stopped.

    @property
    def total(self) -> int:
        return sum(self.amounts) - self.shared

    @property
    def typed(self) -> list[int]:
        """The parts that meet defences."""
        return [part for part, damage_type in enumerate(self.types) if damage_type]

    def adjust(self, part: int, rule: Rule, to: int, worn: str = "") -> None:
        to = max(to, 0)
        if to != self.amounts[part]:
            self.steps.append(Step(rule, self.types[part], self.amounts[part], to, worn))
            self.amounts[part] = to

    def adjust_all(self, rule: Rule, change: Callable[[int], int]) -> None:
        for part, amount in enumerate(self.amounts):
            self.adjust(part, rule, change(amount))

    def against(self, part: int, kind: DefenseKind) -> list[Defense]:
        return [defense for defense in self._of_kind(kind) if self._meets(part, defense)]

    def save(self, evasion: bool, improved: bool) -> None:
        """A save halves each part. Evasion makes that nothing, and at its best halves a failed save too."""
        if self.blow.dodgeable and self.saved and (evasion or improved):
            self.adjust_all(Rule.EVASION, lambda _: 0)
        elif self.saved:
            self.adjust_all(Rule.SAVED_FOR_HALF, lambda amount: amount // 2)
        elif self.blow.dodgeable and improved:
            self.adjust_all(Rule.EVASION, lambda amount: amount // 2)

    def subtract_best(self, kind: DefenseKind, rule: Rule, physical_only: bool) -> None:
        """Once for the whole hit: the one defence that stops the most, never the sum."""
        parts = [part for part in self.typed if not physical_only or self.types[part] in PHYSICAL]
        left, reached, worn = 0, [], None
        limited = {id(d): effect for effect in self.creature.effects if effect.stops_up_to for d in effect.defenses}
        for defense in self._of_kind(kind):
            met = [part for part in parts if self._meets(part, defense)]
            stops = min(defense.amount or 0, sum(self.amounts[part] for part in met))
            if effect := limited.get(id(defense)):
                stops = min(stops, effect.stops_up_to or 0)
            if stops > left:
                left, reached, worn = stops, met, effect
        if worn:
            self.worn.append((worn, left))
        for part in reached:
            stopped = min(left, self.amounts[part])
            self.adjust(part, rule, self.amounts[part] - stopped, worn.name if worn else "")
            left -= stopped

    def stops_regeneration(self) -> bool:
        regeneration = self.creature.sheet.regeneration
        if regeneration is None or not self.total:
            return False
        felt = self.tags | {self.types[part] for part in self.typed if self.amounts[part]}
        return any(gets_past(stopper, felt) for stopper in regeneration.stopped_by)

    def _of_kind(self, kind: DefenseKind) -> Iterator[Defense]:
        if kind not in self.blow.ignore:
            yield from (defense for defense in self.creature.defenses if defense.kind == kind)

    def _meets(self, part: int, defense: Defense) -> bool:
        covers = term(defense.to) in (self.types[part], "all") if defense.to else defense.kind in ("dr", "hardness")
        return covers and not gets_past(defense.unless, {*self.tags, self.types[part]})


class OngoingHit(NamedTuple):
    effect: Effect
    amount: int | str
    damage_type: str
    rule: Rule


def ongoing_hits(defend: Callable[[Wound], None], creature: Creature) -> list[OngoingHit]:
    """Of several bleeds the worst alone, and the ongoing damage that can get through the creature's defences."""
    hits = []
    if bleeding := [effect for effect in creature.effects if effect.bleed]:
        worst = max(bleeding, key=lambda effect: (average(effect.bleed or 0), most(effect.bleed or 0)))
        hits.append(OngoingHit(worst, worst.bleed or 0, "", Rule.BLEED))
    for effect in creature.effects:
        if part := effect.ongoing:
            hits.append(OngoingHit(effect, part.amount, part.damage_type or "", Rule.ONGOING_DAMAGE))
    return [hit for hit in hits if gets_through(defend, creature, most(hit.amount), hit.damage_type)]


def gets_through(defend: Callable[[Wound], None], creature: Creature, amount: int, damage_type: str) -> int:
    wound = Wound(creature, Blow(((max(amount, 0), damage_type),)))
    if damage_type:
        defend(wound)
    return wound.total
