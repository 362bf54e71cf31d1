"""Pathfinder, first edition."""

from collections.abc import Iterator

from rules import initiative, limits
from rules.creature import Creature
from rules.events import Rule
from rules.pathfinder import afflictions, body, conditions, defenses, dying, fatigue, hit_points, ladder, odds, recovery
from rules.pathfinder.presets import PRESETS
from rules.ruleset import Ruleset, by_name
from rules.sheet import Status, Trait
from rules.terms import ALIGNMENTS, PHYSICAL

CLASSES = {
    "alchemist": 8, "barbarian": 12, "bard": 8, "cavalier": 10, "cleric": 8, "druid": 8, "fighter": 10,
    "gunslinger": 10, "inquisitor": 8, "magus": 8, "monk": 8, "oracle": 8, "paladin": 10, "ranger": 10,
    "rogue": 8, "sorcerer": 6, "summoner": 8, "witch": 6, "wizard": 6,
}  # fmt: skip
TRAITS = (
    *(Trait.TOUGHNESS, Trait.DIEHARD, Trait.FEROCITY, Trait.ORC_FEROCITY, Trait.EVASION, Trait.IMPROVED_EVASION),
    *(Trait.UNCANNY_DODGE, Trait.INCORPOREAL, Trait.NEGATIVE_ENERGY_AFFINITY, Trait.SUMMONED, Trait.NO_HEALING),
)


def _actions(creature: Creature, in_encounter: bool) -> Iterator[str]:
    yield from ("energy", "tend")
    if dying.needs_first_aid(creature):
        yield "first_aid"
    if creature.status is Status.DISABLED:
        yield "strenuous_action"
    if creature.status is Status.DYING or creature.status is Status.STABLE:
        yield "destabilize"
    if afflictions.levels_to_save_against(creature):
        yield "negative_level_save"
    if not in_encounter and not conditions.is_unliving(creature):
        yield "treat_wounds"


RULES = Ruleset(
    name="pf1",
    conditions=conditions.CONDITIONS,
    state_conditions=conditions.state_conditions,
    immunities=conditions.immunities,
    damage_types=(*PHYSICAL, "acid", "cold", "electricity", "fire", "sonic", "force", "positive", "negative"),
    tags=("magic", "silver", "cold iron", "adamantine", *ALIGNMENTS, "epic", "ghost touch"),
    traits=TRAITS,
    abilities=("fortitude", "reflex", "will"),
    classes=CLASSES,
    presets=PRESETS,
    scales=conditions.SCALES,
    rests=recovery.RESTS,
    revivals=dying.REVIVALS,
    options=("bloodied", "secret_death_saves", "public_odds", "self_heal_keeps_awake", "massive_damage"),
    figures=("nonlethal", "con_damage", "con_drain", "negative_levels", "tended"),
    bloodied="third",
    surprise=Rule.SURPRISE_ROUND,
    starts_flat_footed=True,
    readying_moves=True,
    regeneration_stays_off=True,
    count_up=afflictions.count_up,
    temp_hp_rule=Rule.TEMP_BY_SOURCE,
    commands=by_name(
        *(dying.first_aid, dying.stabilize, dying.destabilize, dying.revive, dying.strenuous_action),
        *(afflictions.afflict, afflictions.negative_level_save, recovery.tend, recovery.treat_wounds),
        *(hit_points.energy, initiative.delay),
    ),
    hp_modifier=body.hp_modifier,
    hp_extras=body.hp_extras,
    least_maximum=1,
    least_hp=-limits.AMOUNT,
    armor_class=conditions.armor_class,
    check=body.check,
    statuses=ladder.statuses,
    dying_prompt=dying.dying_prompt,
    death_odds=odds.death_odds,
    dies_at=body.dies_at,
    fatal=body.fatal,
    next_moment=recovery.next_moment,
    check_ahead=recovery.check_ahead,
    actions=_actions,
    defend=defenses.defend,
    suffer=hit_points.suffer,
    heal=hit_points.heal,
    repay=ladder.repay,
    set_hp=ladder.set_hp,
    resize=ladder.resize,
    face_death=dying.face_death,
    answer_dying=dying.stabilize_check,
    pass_moment=recovery.pass_moment,
    end_turn=dying.end_turn,
    after_effect=fatigue.after_effect,
    rest=recovery.rest,
    tidy=ladder.tidy,
)
