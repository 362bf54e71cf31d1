"""What is worth offering for a creature now: commands, and the words that would change a hit on it."""

from collections.abc import Iterator

from rules.kernel.scene import Ruleset
from rules.model.creature import Creature
from rules.model.sheet import Status
from rules.model.terms import PHYSICAL, alternatives, term

ALWAYS = ("edit_creature", "remove_creature", "set_hp", "correct", "afflict")


WHILE_ALIVE = ("damage", "heal", "temp_hp", "add_effect", "kill")


def commands_for(rules: Ruleset, creature: Creature, in_encounter: bool) -> Iterator[str]:
    yield from ALWAYS
    if creature.dead:
        yield from {"revive"} & rules.commands.keys()
    else:
        yield from WHILE_ALIVE
        yield from rules.sensible_commands(creature, in_encounter)
    if creature.status is Status.DYING and "stabilize" in rules.commands:
        yield "stabilize"
    if creature.prompts:
        yield "answer"
    if creature.effects:
        yield from ("remove_effect", "edit_effect")
    if creature.concentration:
        yield "end_concentration"
    if creature.concealed:
        yield "reveal_death_saves"
    if creature.offers:
        yield from ("accept_offer", "decline_offer")
    if creature.in_party:
        yield "level_up"


def what_matters(rules: Ruleset, creature: Creature) -> Iterator[str]:
    """The damage types and tags that could change what a hit does to it."""
    for defense in creature.defenses:
        if defense.to:
            yield term(defense.to)
        else:
            yield from PHYSICAL if defense.kind == "dr" else ("all",)
        for words in alternatives(defense.unless or ""):
            yield from words
    if creature.sheet.regeneration:
        yield from map(term, creature.sheet.regeneration.stopped_by)
    yield from rules.weak_spots(creature)
