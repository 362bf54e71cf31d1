"""The thirty-four conditions, and the totals that Pathfinder keeps."""

from collections.abc import Iterator

from rules.games.pathfinder.body import is_spent
from rules.games.pathfinder.creature import PathfinderCreature, is_construct, is_undead
from rules.kernel.rulebook import Condition, Rulebook, Track
from rules.model import limits
from rules.model.events import Rule
from rules.model.modifiers import ABILITIES, Modifier
from rules.model.qualities import Trait
from rules.model.sheet import Sheet, Status

STILL = Modifier("speed", times=0)
HALF_SPEED = Modifier("speed", times=0.5)
PHYSICAL_SCORES = ("str", "dex", "con")


def _on_every_roll(penalty: int) -> tuple[Modifier, ...]:
    return tuple(Modifier(to, -penalty) for to in ("attack", "saves", "checks"))


CONDITIONS = {
    "bleed": Condition(),
    "blinded": Condition(
        modifiers=(
            Modifier("ac", -2),
            Modifier("checks", -4, only="str skill"),
            Modifier("checks", -4, only="dex skill"),
        )
    ),
    "broken": Condition(),
    "confused": Condition(),
    "cowering": Condition(modifiers=(Modifier("ac", -2),)),
    "dazed": Condition(),
    "dazzled": Condition(modifiers=(Modifier("attack", -1), Modifier("checks", -1, only="perception"))),
    "dead": Condition(status=True),
    "deafened": Condition(modifiers=(Modifier("initiative", -4),)),
    "disabled": Condition(("staggered",), status=True),
    "dying": Condition(("unconscious",), status=True),
    "energy drained": Condition(track="negative_levels"),
    "entangled": Condition(modifiers=(Modifier("dex", -4), Modifier("attack", -2), HALF_SPEED)),
    "exhausted": Condition(modifiers=(Modifier("str", -6), Modifier("dex", -6), HALF_SPEED), replaces=("fatigued",)),
    "fascinated": Condition(modifiers=(Modifier("checks", -4, only="perception"),)),
    "fatigued": Condition(modifiers=(Modifier("str", -2), Modifier("dex", -2))),
    "flat-footed": Condition(),
    "frightened": Condition(("shaken",)),
    "grappled": Condition(modifiers=(Modifier("dex", -4), Modifier("attack", -2), STILL)),
    "helpless": Condition(("flat-footed",), (Modifier("ac", -4, only="melee"), STILL), replaces=("prone",)),
    "incorporeal": Condition(),
    "invisible": Condition(modifiers=(Modifier("attack", 2),)),
    "nauseated": Condition(),
    "panicked": Condition(("shaken",)),
    "paralyzed": Condition(("helpless",)),
    "petrified": Condition(("unconscious",)),
    "pinned": Condition(modifiers=(Modifier("ac", -4), STILL), replaces=("grappled",)),
    "prone": Condition(
        modifiers=(
            Modifier("ac", -4, only="melee"),
            Modifier("ac", 4, only="ranged"),
            Modifier("attack", -4, only="melee"),
        )
    ),
    "shaken": Condition(modifiers=_on_every_roll(2)),
    "sickened": Condition(modifiers=(*_on_every_roll(2), Modifier("damage", -2))),
    "stable": Condition(("unconscious",), status=True),
    "staggered": Condition(),
    "stunned": Condition(modifiers=(Modifier("ac", -2),)),
    "unconscious": Condition(("helpless",)),
}
SCALES = (("shaken", "frightened", "panicked"), ("fatigued", "exhausted"))


def _damage(ability: str) -> Track:
    """It leaves the score, and takes 1 for every 2 points off all that follows the modifier."""
    rule = Rule.CON_DAMAGE if ability == "con" else Rule.ABILITY_DAMAGE
    return Track(
        f"{ability}_damage",
        limits.SCORE,
        rule,
        1,
        lambda n: [Modifier(f"{ability}_modifier", -(n // 2))],
        ability=ability,
    )


def _drain(ability: str) -> Track:
    rule = Rule.CON_DRAIN if ability == "con" else Rule.ABILITY_DRAIN
    return Track(
        f"{ability}_drain", limits.SCORE, rule, modifiers=lambda total: [Modifier(ability, -total)], ability=ability
    )


DAMAGE, DRAIN = tuple(map(_damage, ABILITIES)), tuple(map(_drain, ABILITIES))
TRACKS = (
    Track("nonlethal", limits.TOTAL),
    *DAMAGE,
    *DRAIN,
    Track("negative_levels", limits.SCORE, Rule.NEGATIVE_LEVELS, modifiers=_on_every_roll),
    Track("permanent_levels", limits.SCORE, Rule.NEGATIVE_LEVEL_SAVE, settable=False),
    Track("tended", True),
)

UNLIVING_IGNORE = frozenset({"bleed", "energy drained", *(track.name for track in DRAIN)})
UNDEAD_IGNORE = UNLIVING_IGNORE | {f"{ability}_damage" for ability in PHYSICAL_SCORES}
CONSTRUCTS_IGNORE = UNLIVING_IGNORE | {track.name for track in DAMAGE}


def natural_immunities(sheet: Sheet) -> frozenset[str]:
    if is_construct(sheet):
        return CONSTRUCTS_IGNORE
    return UNDEAD_IGNORE if is_undead(sheet) else frozenset()


def state_conditions(rules: Rulebook, creature: PathfinderCreature) -> Iterator[str]:
    if creature.dead:
        return
    if creature.status is Status.DISABLED or 0 < creature.nonlethal == creature.hp:
        yield "staggered"
    if creature.nonlethal > max(creature.hp, 0) or any(is_spent(rules, creature, ability) for ability in ABILITIES):
        yield "unconscious"
    if creature.yet_to_act and not creature.has(Trait.UNCANNY_DODGE):
        yield "flat-footed"
