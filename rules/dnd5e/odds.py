"""The exact chance that a dying creature dies before it is stable or awake."""

from functools import lru_cache, partial

from rules.commands import PromptKind
from rules.creature import Creature
from rules.defenses import ongoing_hits
from rules.dice import Check
from rules.dnd5e.body import death_save
from rules.dnd5e.defenses import defend
from rules.dnd5e.dying import SAVES_THAT_DECIDE
from rules.dnd5e.editions import Edition
from rules.hit_points import REGENERATION_OFF_FOR
from rules.prompts import DYING_DC
from rules.sheet import Trait


def death_odds(edition: Edition, creature: Creature, in_encounter: bool) -> float:
    """Ongoing damage counts as one failure a turn for each effect, for as long as it takes."""
    if creature.has(Trait.REGENERATES_AT_ZERO):
        regenerates = creature.sheet.regeneration and creature.regeneration_off < REGENERATION_OFF_FOR
        return float(creature.has(Trait.NO_HEALING) or not (regenerates or creature.sheet.fast_healing))
    hits = len(ongoing_hits(partial(defend, edition), creature))
    turn_has_started = in_encounter and any(prompt.kind is PromptKind.DEATH_SAVE for prompt in creature.prompts)
    failures = creature.failures + (0 if turn_has_started else hits)
    return _dies(death_save(edition, creature, DYING_DC), creature.successes, failures, hits)


@lru_cache(maxsize=4096)
def _dies(save: Check, successes: int, failures: int, hits: int) -> float:
    """From just before a roll."""
    if failures >= SAVES_THAT_DECIDE:
        return 1.0
    natural_1, failing, below_20 = save.chance_below(2), save.chance_below(save.needs), save.chance_below(20)
    odds = natural_1 * _dies(save, successes, failures + 2 + hits, hits)
    odds += (failing - natural_1) * _dies(save, successes, failures + 1 + hits, hits)
    if successes + 1 < SAVES_THAT_DECIDE:
        odds += (below_20 - failing) * _dies(save, successes + 1, failures + hits, hits)
    return odds
