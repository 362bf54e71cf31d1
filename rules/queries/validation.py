"""What every table that the rules produce has in common. One that comes from a file is held to the same.

Each function names the first field that is at fault, or returns None.
"""

from collections.abc import Callable, Iterator
from functools import partial
from re import ASCII, fullmatch

from rules.kernel.max_hp import max_hp
from rules.kernel.scene import Ruleset, Scene
from rules.mechanics.actions.landing import check_playable
from rules.model import limits
from rules.model.action_checks import check_action
from rules.model.actions import Threat
from rules.model.amounts import formula
from rules.model.creature import Creature, OpenOffer
from rules.model.dice import ExtremeDice
from rules.model.effects import Effect
from rules.model.events import Roll, Rule
from rules.model.modifiers import Modifier, checked_modifiers
from rules.model.order import sorted_order
from rules.model.refusals import Refusal
from rules.model.table import Encounter, Table
from rules.model.terms import DAMAGE_TYPES
from rules.registry import RULESETS

Checks = Iterator[tuple[str, object]]

CAUSES = Rule.every()


def is_id(text: str) -> bool:
    return fullmatch(r"[\w-]{1,32}", text, ASCII) is not None


def creature_fault(table: Table, creature: Creature) -> str | None:
    return _first_failed(_creature_checks(table, creature))


def table_fault(table: Table) -> str | None:
    """Of the clock and the encounter."""
    if table.clock < 0:
        return "clock"
    fault = table.encounter and _first_failed(_encounter_checks(table, table.encounter))
    return f"encounter.{fault}" if fault else None


def _first_failed(checks: Checks) -> str | None:
    """Checks are made one at a time, so that each may rely on those before it."""
    return next((field for field, holds in checks if not holds), None)


def _creature_checks(table: Table, creature: Creature) -> Checks:
    rules, sheet, held = RULESETS[table.ruleset], creature.sheet, creature.concentration
    yield "id", is_id(creature.id)
    yield "name", creature.name.strip() and len(creature.name) <= limits.NAME
    yield "alias", len(creature.alias) <= limits.NAME
    yield "notes", len(creature.notes) <= limits.NOTES
    yield "group", creature.group is None or len(creature.group) <= limits.NAME
    yield "owner", creature.owner is None or creature.owner in table.creatures
    yield "concentration", held is None or all(target in table.creatures for target in held.targets)
    yield "sheet.max_hp", sheet.max_hp or sheet.classes
    yield "sheet.classes", sum(taken.levels for taken in sheet.classes) <= limits.LEVEL
    yield "sheet.hp_dice", _is_amount(sheet.hp_dice)
    yield "sheet.included", _are_modifiers(sheet.included)
    for track in rules.tracks:
        yield track.name, 0 <= getattr(creature, track.name) <= track.most
    yield "temp", len(creature.temp) <= limits.POOLS and all(pool.amount >= 0 for pool in creature.temp)
    yield "effects", len(creature.effects) <= limits.EFFECTS + 2  # The rules add prone and a knock-out by themselves.
    for effect in creature.effects:
        yield "effects", _is_effect(rules, effect)
    yield (
        "death",
        (creature.death is not None and creature.death.cause in CAUSES) if creature.dead else not creature.death,
    )
    yield "hp", creature.dead or rules.least_hp <= creature.hp <= max_hp(rules, creature)
    yield "status", creature.dead or creature.status in rules.statuses(creature)
    yield "prompts", len(creature.prompts) <= limits.PROMPTS + 1 and all(is_id(p.id) for p in creature.prompts)
    threats = [prompt.threat for prompt in creature.prompts if prompt.threat]
    yield "prompts", all(_is_threat(table, creature, threat) for threat in threats)
    yield "sheet.actions", all(_holds(partial(check_action, action)) for action in sheet.actions)
    yield "sheet.counters", all(_is_amount(counter.cooldown) for counter in sheet.counters)
    yield "cooldowns", all(rounds > 0 for rounds in creature.cooldowns.values())
    yield "offers", all((offer.terms.kind == "act") == bool(offer.proposal) for offer in creature.offers)
    yield "offers", all(1 <= roll.result <= roll.die for offer in creature.offers for roll in _thrown(offer))
    yield "offers", all(is_id(offer.id) and _is_amount(offer.terms.amount) for offer in creature.offers)


def _is_effect(rules: Ruleset, effect: Effect) -> bool:
    ongoing = effect.ongoing
    return (
        0 < len(effect.name) <= limits.NAME
        and all(name in rules.conditions for name in effect.conditions)
        and (effect.preset is None or effect.preset in rules.presets)
        and _are_modifiers(effect.modifiers)
        and all(track in rules.valued_conditions.values() for track, _ in effect.raises)
        and _is_amount(effect.bleed)
        and (ongoing is None or (_is_amount(ongoing.amount) and ongoing.damage_type in (None, *DAMAGE_TYPES)))
        and effect.temp_hp_each_turn >= 0
        and (effect.stops_up_to is None or effect.stops_up_to > 0)
    )


def _is_threat(table: Table, creature: Creature, threat: Threat) -> bool:
    """Moving on plays it, and must not be refused."""
    scene: Scene = Scene(table, RULESETS[table.ruleset], ExtremeDice())
    playable = partial(
        check_playable, scene, threat.action, threat.source if threat.source in table.creatures else None, creature.id
    )
    return bool(threat.action.tests) and _holds(partial(check_action, threat.action)) and _holds(playable)


def _thrown(offer: OpenOffer) -> list[Roll]:
    return [roll for rolls in offer.proposal.dice.values() for roll in rolls] if offer.proposal else []


def _holds(check: Callable[[], None]) -> bool:
    try:
        check()
    except Refusal:
        return False
    return True


def _are_modifiers(modifiers: tuple[Modifier, ...]) -> bool:
    try:
        return checked_modifiers(modifiers) == modifiers
    except Refusal:
        return False


def _is_amount(amount: int | str | None) -> bool:
    if not isinstance(amount, str):
        return amount is None or amount >= 0
    try:
        formula(amount)
    except Refusal:
        return False
    return True


def _encounter_checks(table: Table, fight: Encounter) -> Checks:
    fighting = set(fight.order)
    yield "id", is_id(fight.id)
    yield "round", fight.round >= 0
    yield "order", len(fighting) == len(fight.order) and fighting <= table.creatures.keys()
    yield "places", fight.places.keys() <= fighting and all(len(place) >= 2 for place in fight.places.values())
    yield "places", fight.gathering or len(fight.places) == len(fighting)
    yield "order", fight.order == sorted_order(fight.order, fight.places)
    yield "acting", set(fight.acting) <= fighting and bool(fight.acting) != fight.gathering
    yield "turn", fight.turn == next(iter(fight.acting), None)
    yield "holds", fight.holds.keys() <= fighting
    yield "reminders", len(fight.reminders) <= limits.REMINDERS
