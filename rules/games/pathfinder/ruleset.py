"""Pathfinder as the rules ask for it."""

from collections.abc import Iterator
from pathlib import Path

from rules.games.pathfinder import (
    attacks,
    body,
    defenses,
    difficulty,
    dying,
    fatigue,
    figures,
    hit_points,
    ladder,
    negative_levels,
    odds,
    recovery,
)
from rules.games.pathfinder.conditions import (
    CONDITIONS,
    HALF_SPEED,
    SCALES,
    TRACKS,
    natural_immunities,
    state_conditions,
)
from rules.games.pathfinder.creature import PathfinderCreature, is_unliving
from rules.kernel.conditions import conditions
from rules.kernel.figure import Line, Origin
from rules.kernel.scene import Ruleset, handlers
from rules.model import limits
from rules.model.dice import Check
from rules.model.events import Rule
from rules.model.qualities import Trait
from rules.model.sheet import Sheet, Status
from rules.model.terms import ALIGNMENTS, PHYSICAL
from rules.time import initiative

CLASSES = {
    "alchemist": 8, "barbarian": 12, "bard": 8, "cavalier": 10, "cleric": 8, "druid": 8, "fighter": 10,
    "gunslinger": 10, "inquisitor": 8, "magus": 8, "monk": 8, "oracle": 8, "paladin": 10, "ranger": 10,
    "rogue": 8, "sorcerer": 6, "summoner": 8, "witch": 6, "wizard": 6,
}  # fmt: skip
TRAITS = (
    *(Trait.TOUGHNESS, Trait.DIEHARD, Trait.FEROCITY, Trait.ORC_FEROCITY, Trait.EVASION, Trait.IMPROVED_EVASION),
    *(Trait.UNCANNY_DODGE, Trait.INCORPOREAL, Trait.NEGATIVE_ENERGY_AFFINITY, Trait.SUMMONED, Trait.NO_HEALING),
    Trait.SWARM,
)


class Pathfinder(Ruleset[PathfinderCreature]):
    name = family = "pf1"
    creature = PathfinderCreature

    conditions = CONDITIONS
    scales = SCALES
    tracks = TRACKS
    saves = figures.SAVES
    skills = figures.SKILLS
    bonus_types = figures.BONUS_TYPES
    armor_classes = ("touch_ac", "flat_footed_ac")
    damage_types = (*PHYSICAL, "acid", "cold", "electricity", "fire", "sonic", "force", "positive", "negative")
    tags = ("magic", "silver", "cold iron", "adamantine", *ALIGNMENTS, "epic", "ghost touch")
    defenses_by_amount = ("dr", "hardness", "resist")
    usual_exceptions = (
        *("cold iron and good", "good and silver", "cold iron or good", "good or silver"),
        *("bludgeoning and magic", "magic and silver"),
    )
    traits = TRAITS
    creature_types = ("undead", "construct")
    classes = CLASSES
    preset_files = (Path(__file__).with_name("presets.toml"),)
    rests = recovery.RESTS
    revivals = dying.REVIVALS
    experience = difficulty.EXPERIENCE
    options = (*Ruleset.options, "self_heal_keeps_awake", "massive_damage")

    least_hp = -limits.AMOUNT
    surprise = Rule.SURPRISE_ROUND
    temp_hp_rule = Rule.TEMP_BY_SOURCE
    merciful_rule = Rule.NONLETHAL
    first_aid_rule = Rule.HEAL_CHECK
    critical_rule = Rule.CRITICAL_MULTIPLIER
    attack_fields = ("touch", "multiplier", "strength", "iteratives", "enhancement")
    feeble_hits_bruise = True
    riders_need_a_wound = True
    starts_flat_footed = True
    readying_moves = True
    regeneration_stays_off = True
    commands = handlers(
        *(dying.first_aid, dying.stabilize, dying.destabilize, dying.revive, dying.strenuous_action),
        *(negative_levels.afflict, negative_levels.negative_level_save, recovery.tend, recovery.treat_wounds),
        *(hit_points.energy, initiative.delay),
    )

    stacks = staticmethod(figures.stacks)
    figures = figures.FIGURES
    state_conditions = state_conditions
    aim = attacks.aim
    ability_in_damage = staticmethod(attacks.ability_in_damage)
    critical_damage = staticmethod(attacks.critical_damage)
    mended_by = staticmethod(hit_points.mended_by)
    hp_modifier = body.hp_modifier
    hp_extras = staticmethod(body.hp_extras)
    defend = defenses.defend
    weak_spots = defenses.weak_spots
    statuses = staticmethod(ladder.statuses)
    fatal = body.fatal
    dies_at = body.dies_at
    dying_prompt = dying.dying_prompt
    dying_check = body.dying_check
    next_moment = staticmethod(recovery.next_moment)
    check_ahead = recovery.check_ahead
    care = staticmethod(recovery.care)
    rate = staticmethod(difficulty.by_party_level)

    suffer = staticmethod(hit_points.suffer)
    heal = staticmethod(hit_points.heal)
    set_hp = staticmethod(ladder.set_hp)
    resize = staticmethod(ladder.resize)
    repay = staticmethod(ladder.repay)
    answer_dying = staticmethod(dying.stabilize_check)
    death_odds = staticmethod(odds.death_odds)
    begin_turn = staticmethod(dying.begin_turn)
    face_death = staticmethod(dying.face_death)
    end_turn = staticmethod(dying.end_turn)
    end_fight = staticmethod(dying.end_fight)
    pass_moment = staticmethod(recovery.pass_moment)
    rest = staticmethod(recovery.rest)
    after_effect = staticmethod(fatigue.after_effect)
    tidy = staticmethod(ladder.tidy)

    def state_lines(self, creature: PathfinderCreature) -> Iterator[Line]:
        """A death ward suspends the penalty of negative levels."""
        for line in super().state_lines(creature):
            if line.name != "negative_levels" or not creature.has(Trait.DEATH_WARD):
                yield line
        if creature.status is Status.DISABLED:
            yield Line(Origin.CONDITION, "disabled", HALF_SPEED)

    def immunities(self, creature: PathfinderCreature) -> frozenset[str]:
        return super().immunities(creature) | natural_immunities(creature.sheet)

    def saving_throw(self, check: Check) -> Check:
        return check._replace(twenty_passes=True, one_fails=True)

    def nonlethal(self, creature: PathfinderCreature) -> int:
        return creature.nonlethal

    def has_upkeep(self, creature: PathfinderCreature) -> bool:
        return creature.ebbing or creature.last_stand is not None

    def level_saves(self, creature: PathfinderCreature) -> tuple[int, int | None]:
        return negative_levels.levels_to_save_against(creature), creature.level_save_dc

    def lacks(self, sheet: Sheet) -> tuple[str, ...]:
        return ("con",) if is_unliving(sheet) else ()

    def sensible_commands(self, creature: PathfinderCreature, in_encounter: bool) -> Iterator[str]:
        yield from ("energy", "tend")
        if dying.needs_first_aid(creature):
            yield "first_aid"
        if creature.status is Status.DISABLED:
            yield "strenuous_action"
        if creature.status is Status.DYING or creature.status is Status.STABLE:
            yield "destabilize"
        if negative_levels.levels_to_save_against(creature):
            yield "negative_level_save"
        if not in_encounter and not is_unliving(creature.sheet):
            yield "treat_wounds"
        if "helpless" in conditions(self, creature):
            yield "coup_de_grace"
