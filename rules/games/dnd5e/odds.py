"""The exact chance that a dying creature dies before it is stable or awake."""

from functools import cache

from rules.games.dnd5e.body import death_save_check
from rules.games.dnd5e.creature import FifthCreature
from rules.games.dnd5e.dying import SAVES_THAT_DECIDE
from rules.kernel.prospects import Ended, Prospects
from rules.mechanics.hit_points import REGENERATION_OFF_FOR
from rules.model.qualities import Trait


def death_odds(ahead: Prospects[FifthCreature]) -> float:
    """Each ongoing effect counts as one failure a turn, for as long as it lasts."""
    creature = ahead.creature
    if creature.has(Trait.REGENERATES_AT_ZERO):
        regenerates = creature.sheet.regeneration and creature.regeneration_off < REGENERATION_OFF_FOR
        return float(creature.has(Trait.NO_HEALING) or not (regenerates or creature.sheet.fast_healing))
    save = death_save_check(ahead.rules, creature)
    natural_1, failing, below_20 = save.chance_below(2), save.chance_to_fail(), save.chance_below(20)

    @cache
    def from_turn(turn: int, successes: int, failures: int, ended: Ended) -> float:
        if failures >= SAVES_THAT_DECIDE:
            return 1.0
        return sum(
            chance * from_roll(turn + 1, successes, failures + len(ahead.hits(turn, gone)), gone)
            for chance, gone in ahead.saves_before(turn, ended)
        )

    def from_roll(next_turn: int, successes: int, failures: int, ended: Ended) -> float:
        if failures >= SAVES_THAT_DECIDE:
            return 1.0
        odds = natural_1 * from_turn(next_turn, successes, failures + 2, ended)
        odds += (failing - natural_1) * from_turn(next_turn, successes, failures + 1, ended)
        if successes + 1 < SAVES_THAT_DECIDE:
            odds += (below_20 - failing) * from_turn(next_turn, successes + 1, failures, ended)
        return odds

    start = from_roll if ahead.roll_is_open else from_turn
    return start(0, creature.successes, creature.failures, frozenset())
