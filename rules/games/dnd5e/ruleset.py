"""Either edition of 5e as the rules ask for it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rules.games.dnd5e import body, defenses, difficulty, dying, forms, hit_points, odds, rest
from rules.games.dnd5e.conditions import FATAL_EXHAUSTION
from rules.games.dnd5e.creature import FifthCreature
from rules.games.dnd5e.editions import Edition, edition_of
from rules.kernel.conditions import conditions
from rules.kernel.figure import Line
from rules.kernel.rulebook import Aim, Tally, Track
from rules.kernel.scene import Actor, Ruleset, handlers
from rules.model.actions import Action
from rules.model.events import Rule
from rules.model.modifiers import ABILITIES
from rules.model.qualities import Trait
from rules.model.ratings import Rating
from rules.model.sheet import Status
from rules.model.terms import PHYSICAL
from rules.model.values import replace

CLASSES = {
    "barbarian": 12, "bard": 8, "cleric": 8, "druid": 8, "fighter": 10, "monk": 8,
    "paladin": 10, "ranger": 10, "rogue": 8, "sorcerer": 6, "warlock": 8, "wizard": 6,
}  # fmt: skip
ENERGIES = ("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder")
TRAITS = (
    *(Trait.EVASION, Trait.RELENTLESS_ENDURANCE, Trait.DEATH_SAVE_ADVANTAGE, Trait.CONCENTRATION_ADVANTAGE),
    *(Trait.DEATH_SAVES, Trait.UNDEAD_FORTITUDE, Trait.REGENERATES_AT_ZERO, Trait.SUMMONED, Trait.NO_HEALING),
)
SKILLS = {
    "acrobatics": "dex", "animal handling": "wis", "arcana": "int", "athletics": "str", "deception": "cha",
    "history": "int", "insight": "wis", "intimidation": "cha", "investigation": "int", "medicine": "wis",
    "nature": "int", "perception": "wis", "performance": "cha", "persuasion": "cha", "religion": "int",
    "sleight of hand": "dex", "stealth": "dex", "survival": "wis",
}  # fmt: skip


class FifthEdition(Ruleset[FifthCreature]):
    family = "5e"
    creature = FifthCreature

    saves = {ability: f"{ability}_save" for ability in ABILITIES}
    skills = SKILLS
    damage_types = (*PHYSICAL, *ENERGIES)
    tags = ("magic", "silver", "adamantine")
    usual_exceptions = ("magic or silver", "magic or adamantine")
    traits = TRAITS
    classes = CLASSES
    rests = rest.RESTS
    revivals = dying.REVIVALS
    experience = difficulty.EXPERIENCE
    least_maximum = 0
    has_concentration = True
    commands = handlers(
        *(dying.first_aid, dying.stabilize, dying.destabilize, dying.revive),
        *(rest.spend_hit_die, forms.take_form, forms.end_form),
    )

    hp_modifier = body.hp_modifier
    borrowed_maximum = staticmethod(forms.borrowed_maximum)
    hp_extras = body.hp_extras
    hit_dice = staticmethod(rest.hit_dice)
    defend = defenses.defend
    weak_spots = defenses.weak_spots
    can_regenerate = staticmethod(hit_points.can_regenerate)
    statuses = staticmethod(dying.statuses)
    fatal = staticmethod(body.fatal)
    dying_prompt = staticmethod(dying.dying_prompt)
    dying_check = body.death_save_check
    next_moment = staticmethod(dying.next_moment)

    suffer = staticmethod(hit_points.suffer)
    heal = staticmethod(hit_points.heal)
    set_hp = staticmethod(hit_points.set_hp)
    resize = staticmethod(hit_points.resize)
    repay = staticmethod(hit_points.repay)
    spend_hit_dice = staticmethod(rest.spend_hit_dice)
    answer_dying = staticmethod(dying.death_save)
    death_odds = staticmethod(odds.death_odds)
    face_death = staticmethod(dying.face_death)
    pass_moment = staticmethod(dying.pass_moment)
    rest = staticmethod(rest.rest)
    tidy = staticmethod(dying.tidy)

    def __init__(self, edition: Edition) -> None:
        self.name, self.bloodied, self.surprise = edition.name, edition.bloodied, edition.surprise
        self.conditions, self.form_rule = edition.conditions, edition.form
        self.tracks = (
            Track("successes", dying.SAVES_THAT_DECIDE, decides=True),
            Track("failures", dying.SAVES_THAT_DECIDE, decides=True),
            Track("exhaustion", FATAL_EXHAUSTION, Rule.EXHAUSTION, recovery=1, modifiers=edition.exhaustion),
        )
        self.preset_files = tuple(map(Path(__file__).with_name, ("presets.toml", f"presets.{edition.name}.toml")))

    def state_lines(self, creature: FifthCreature) -> Iterator[Line]:
        yield from forms.form_lines(creature)
        yield from super().state_lines(creature)

    def aim(self, aim: Aim, attacker: FifthCreature | None, target: FifthCreature, action: Action) -> Aim:
        """Any melee hit on the paralysed or the unconscious is critical."""
        defenseless = not conditions(self, target).isdisjoint(("paralyzed", "unconscious"))
        return aim._replace(threat=1) if defenseless and action.range == "melee" else aim

    def tally(self, creature: FifthCreature) -> Tally:
        return Tally(creature.successes, creature.failures)

    def just_rested(self, creature: FifthCreature) -> bool:
        return creature.short_rested

    def move_on(self, who: Actor[FifthCreature]) -> None:
        who.now = replace(who.now, short_rested=False)

    def rate(self, levels: Sequence[int], xp: int, foes: int) -> Rating:
        return edition_of(self).rate(levels, xp, foes)

    def sensible_commands(self, creature: FifthCreature, in_encounter: bool) -> Iterator[str]:
        if creature.status is Status.DYING or creature.effect(dying.KNOCKED_OUT):
            yield "first_aid"
        if creature.status is Status.UP:
            yield "end_form" if creature.form else "take_form"
            if not in_encounter and rest.unspent(creature):
                yield "spend_hit_die"
