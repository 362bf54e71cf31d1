"""The exact chance that a dying creature dies before it is stable or awake."""

from collections import defaultdict
from functools import cache
from itertools import count

from rules.games.pathfinder.body import dies_at, dying_check, is_regenerating
from rules.games.pathfinder.creature import PathfinderCreature
from rules.kernel.prospects import Ended, Prospects
from rules.mechanics.hit_points import REGENERATION_OFF_FOR
from rules.model.amounts import added, chances
from rules.model.defenses import OngoingHit, gets_through
from rules.model.qualities import Trait

# Its hit points, its temporary ones, and the effects that it has shaken off.
Future = tuple[int, int, Ended]


def death_odds(ahead: Prospects[PathfinderCreature]) -> float:
    """It dies by reaching minus Con: through ongoing damage while that lasts, and then by failing every check."""
    rules, creature = ahead.rules, ahead.creature
    if is_regenerating(creature):
        return 0.0
    check, threshold, heals_in = dying_check(rules, creature), dies_at(rules, creature), _turns_before_healing(creature)

    def fails(hp: int) -> float:
        return check.plus(hp - creature.hp).chance_to_fail()

    @cache
    def damage(turn: int, ended: Ended) -> dict[int, float]:
        return _chances_of(ahead, ahead.hits(turn, ended), enough=creature.hp + creature.temp_hp - threshold)

    first = (creature.hp - 1, fails(creature.hp)) if ahead.roll_is_open else (creature.hp, 1.0)
    dying: dict[Future, float] = {(first[0], creature.temp_hp, frozenset()): first[1]}
    dead = 0.0
    for turn in count():
        dead += sum(chance for (hp, _, _), chance in dying.items() if hp <= threshold)
        alive, dying = {future: chance for future, chance in dying.items() if future[0] > threshold}, defaultdict(float)
        if not alive or turn == heals_in:
            break
        for (hp, temp, ended), chance in alive.items():
            for saved, gone in ahead.saves_before(turn, ended):
                if not damage(turn, gone):
                    dying[hp - 1, temp, gone] += chance * saved * fails(hp)
                for amount, dealt in damage(turn, gone).items():
                    dying[hp - 1 - max(amount - temp, 0), max(temp - amount, 0), gone] += chance * saved * dealt
    return min(round(dead, 12), 1.0)


def _chances_of(ahead: Prospects, hits: list[OngoingHit], enough: int) -> dict[int, float]:
    """Of each total that a turn's hits can come to, up to one that is `enough` to kill. Empty without hits."""
    totals = {0: 1.0} if hits else {}
    for hit in hits:
        felt: dict[int, float] = defaultdict(float)
        for amount, chance in chances(hit.amount).items():
            felt[gets_through(ahead.rules.defend, ahead.creature, amount, hit.damage_type)] += chance
        summed, totals = added(totals, felt), defaultdict(float)
        for total, chance in summed.items():
            totals[min(total, enough)] += chance
    return totals


def _turns_before_healing(creature: PathfinderCreature) -> int | None:
    if creature.sheet.fast_healing and not creature.has(Trait.NO_HEALING):
        return 0
    return int(creature.regeneration_off == REGENERATION_OFF_FOR) if creature.sheet.regeneration else None
