"""What lies ahead of a dying creature: the ongoing damage of each turn to come, for as long as it lasts."""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Generic

from rules.kernel.resolver import repeated_save
from rules.kernel.rulebook import C, Rulebook
from rules.kernel.time_left import turn_starts_left
from rules.model.creature import DYING_PROMPTS
from rules.model.defenses import OngoingHit, ongoing_hits
from rules.model.effects import Effect
from rules.model.table import Table
from rules.model.values import replace

# Each one doubles the futures to weigh. Any beyond these are taken to last.
SAVES_WEIGHED = 3

Ended = frozenset[Effect]  # Those that it has shaken off with a save.


class Prospects(Generic[C]):
    """Turn 0 is the creature's next one."""

    def __init__(self, table: Table, rules: Rulebook[C], creature: C) -> None:
        self.rules, self.creature = rules, creature
        harmful = [effect for effect in creature.effects if effect.ongoing or effect.bleed]
        self._turns = {effect: turn_starts_left(table, creature, effect.ending) for effect in harmful}
        saves = [(effect, effect.save) for effect in harmful if effect.save][:SAVES_WEIGHED]
        self._saves = {effect: 1 - repeated_save(rules, creature, save).chance_to_fail() for effect, save in saves}
        # Outside a fight a standing prompt is withdrawn when time passes, and the round starts afresh.
        open_now = creature.prompts if table.encounter else ()
        self.roll_is_open = any(prompt.kind in DYING_PROMPTS for prompt in open_now)
        self._saves_open = {creature.saved_against(prompt) for prompt in creature.prompts}

    def hits(self, turn: int, ended: Ended) -> list[OngoingHit]:
        over = ended | {effect for effect, turns in self._turns.items() if turns is not None and turns <= turn}
        lasting = tuple(effect for effect in self.creature.effects if effect not in over)
        return ongoing_hits(self.rules.defend, replace(self.creature, effects=lasting))

    def saves_before(self, turn: int, ended: Ended) -> Iterator[tuple[float, Ended]]:
        """Each way that its repeated saves can go between the last turn's start and this one's, with its chance."""
        rolled = [effect for effect in self._saves if effect not in ended and (turn or effect in self._saves_open)]
        for passes in product((True, False), repeat=len(rolled)):
            results = list(zip(rolled, passes, strict=True))
            chance = prod(self._saves[effect] if passed else 1 - self._saves[effect] for effect, passed in results)
            yield chance, ended | {effect for effect, passed in results if passed}
