"""D&D 5e, in its 2014 and 2024 editions."""

from collections.abc import Iterator
from functools import partial

from rules.conditions import listed_immunities
from rules.creature import Creature
from rules.dnd5e import body, conditions, defenses, dying, forms, hit_points, odds, rest
from rules.dnd5e.editions import EDITION_2014, EDITION_2024, Edition
from rules.dnd5e.presets import PRESETS
from rules.events import Rule
from rules.ruleset import Ruleset, by_name
from rules.sheet import Status, Trait
from rules.terms import PHYSICAL

CLASSES = {
    "barbarian": 12, "bard": 8, "cleric": 8, "druid": 8, "fighter": 10, "monk": 8,
    "paladin": 10, "ranger": 10, "rogue": 8, "sorcerer": 6, "warlock": 8, "wizard": 6,
}  # fmt: skip
ENERGIES = ("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder")
TRAITS = (
    *(Trait.EVASION, Trait.RELENTLESS_ENDURANCE, Trait.DEATH_SAVE_ADVANTAGE, Trait.CONCENTRATION_ADVANTAGE),
    *(Trait.DEATH_SAVES, Trait.UNDEAD_FORTITUDE, Trait.REGENERATES_AT_ZERO, Trait.SUMMONED, Trait.NO_HEALING),
)


def _actions(creature: Creature, in_encounter: bool) -> Iterator[str]:
    if creature.status is Status.DYING or creature.effect(dying.KNOCKED_OUT):
        yield "first_aid"
    if creature.status is Status.UP:
        yield "end_form" if creature.form else "take_form"
        if not in_encounter and rest.unspent(creature):
            yield "spend_hit_die"


def _ruleset(edition: Edition) -> Ruleset:
    return Ruleset(
        name=edition.name,
        conditions=conditions.CONDITIONS,
        state_conditions=conditions.state_conditions,
        immunities=listed_immunities,
        damage_types=(*PHYSICAL, *ENERGIES),
        tags=("magic", "silver", "adamantine"),
        traits=TRAITS,
        abilities=("str", "dex", "con", "int", "wis", "cha"),
        classes=CLASSES,
        presets=PRESETS[edition],
        rests=rest.RESTS,
        revivals=dying.REVIVALS,
        options=("bloodied", "secret_death_saves", "public_odds"),
        figures=("successes", "failures", "exhaustion"),
        bloodied=edition.bloodied,
        surprise=edition.surprise,
        starts_flat_footed=False,
        readying_moves=False,
        regeneration_stays_off=False,
        count_up=body.count_up,
        temp_hp_rule=Rule.TEMP_ONE_POOL,
        commands=by_name(
            *(dying.first_aid, dying.stabilize, dying.destabilize, dying.revive),
            *(body.afflict, rest.spend_hit_die, forms.take_form, forms.end_form),
        ),
        hp_modifier=body.con_modifier,
        hp_extras=partial(body.hp_extras, edition),
        least_maximum=0,
        least_hp=0,
        armor_class=conditions.armor_class,
        hit_dice=rest.hit_dice,
        check=partial(body.check, edition),
        statuses=dying.statuses,
        dying_prompt=dying.dying_prompt,
        death_odds=partial(odds.death_odds, edition),
        fatal=body.fatal,
        can_regenerate=hit_points.can_regenerate,
        next_moment=dying.next_moment,
        actions=_actions,
        defend=partial(defenses.defend, edition),
        suffer=hit_points.suffer,
        heal=hit_points.heal,
        repay=hit_points.repay,
        set_hp=hit_points.set_hp,
        resize=hit_points.resize,
        face_death=dying.face_death,
        answer_dying=dying.death_save,
        pass_moment=dying.pass_moment,
        rest=rest.rest,
        tidy=dying.tidy,
    )


RULES_2014 = _ruleset(EDITION_2014)
RULES_2024 = _ruleset(EDITION_2024)
