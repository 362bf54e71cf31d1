"""What follows from a creature's state: all that a page or the API shows beyond the stored fields."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules import maximum
from rules.commands import PromptKind
from rules.conditions import conditions
from rules.counters import uses_left
from rules.creature import Creature, Prompt
from rules.doom import Doom, doom
from rules.durations import TimeLeft, time_left
from rules.maximum import Extra, Health, LevelLine, MaxHpWorking
from rules.prospects import Prospects
from rules.ruleset import Ruleset
from rules.rulesets import RULESETS
from rules.sheet import Defense, Refill, Status, Trait, Value
from rules.table import Table
from rules.terms import PHYSICAL, alternatives, term

__all__ = [
    "ArmorClass", "CounterState", "Doom", "Extra", "Health", "LevelLine", "MaxHpWorking", "OpenRoll", "RevivalWindow",
    "TimeLeft", "Vitals", "max_hp_working", "revival_windows", "time_left", "vitals", "without_secrets",
]  # fmt: skip

ALWAYS = ("edit_creature", "remove_creature", "set_hp", "correct", "afflict")
WHILE_ALIVE = ("damage", "heal", "temp_hp", "add_effect", "kill")


class ArmorClass(Value, frozen=True):
    melee: int
    ranged: int


class OpenRoll(Value, frozen=True):
    """A prompt, with what it takes. `needs` is the lowest natural roll that passes; 21 if none does."""

    id: str
    kind: PromptKind
    dc: int
    modifier: int
    needs: int
    advantage: bool
    disadvantage: bool
    effect: str | None = None
    ability: str | None = None
    secret: bool = False  # It belongs to a hidden effect.


class CounterState(Value, frozen=True):
    name: str
    left: int
    maximum: int
    refill: Refill
    recharge: int


class Vitals(Value, frozen=True, kw_only=True):
    max_hp: int
    level: int
    temp_hp: int
    conscious: bool
    bloodied: bool
    health: Health
    conditions: tuple[str, ...]  # Sorted, with the implied ones.
    public_conditions: tuple[str, ...]  # The same without those of hidden effects.
    ac: ArmorClass
    hit_dice: dict[str, int]  # Unspent, largest first.
    hit_dice_total: dict[str, int]
    death_saves: bool  # Whether it counts them now.
    death_odds: float | None
    doom: Doom | None
    dies_at: int | None  # Pathfinder's minus Con.
    concentrating: str | None
    prompts: tuple[OpenRoll, ...]
    counters: tuple[CounterState, ...]
    defenses: tuple[Defense, ...]  # From the sheet or form, and from effects.
    damage_types: tuple[str, ...]  # Those that matter against it.
    tags: tuple[str, ...]
    actions: tuple[str, ...]  # The command types that make sense for it now.


class RevivalWindow(Value, frozen=True, kw_only=True):
    """`window` is in seconds, for each caster level if `per_level`. `open` assumes the lowest caster level."""

    spell: str
    dead_for: int
    window: int
    per_level: bool
    open: bool
    negative_levels: int
    needs_amount: bool


def vitals(table: Table, creature: Creature) -> Vitals:
    """Beyond the options and whether a fight runs, the table matters only to a creature that has effects."""
    rules, in_encounter = RULESETS[table.ruleset], table.encounter is not None
    max_hp = maximum.max_hp(rules, creature)
    bloodied = maximum.is_bloodied(rules, table.options, creature, max_hp)
    present = public = conditions(rules, creature)
    if any(effect.hidden for effect in creature.effects):
        public = conditions(rules, creature, with_hidden=False)
    hit_dice, defenses = rules.hit_dice(creature), creature.defenses
    doomed = doom(table, rules, creature) if creature.effects else None
    mattering = set(_mattering(rules, creature, defenses, present))
    return Vitals(
        max_hp=max_hp,
        level=creature.level,
        temp_hp=creature.temp_hp,
        conscious=not creature.dead and "unconscious" not in present,
        bloodied=bloodied,
        health=maximum.health(creature, max_hp, bloodied, conscious="unconscious" not in public),
        conditions=tuple(sorted(present)),
        public_conditions=tuple(sorted(public)),
        ac=ArmorClass(*rules.armor_class(creature, present)),
        hit_dice={die: max(total - creature.hit_dice_spent.get(die, 0), 0) for die, total in hit_dice.items()},
        hit_dice_total=hit_dice,
        death_saves=rules.dying_prompt(creature) is PromptKind.DEATH_SAVE,
        death_odds=_death_odds(table, rules, creature, doomed) if creature.status is Status.DYING else None,
        doom=doomed,
        dies_at=rules.dies_at(creature),
        concentrating=creature.concentration.name if creature.concentration else None,
        prompts=tuple(_open_roll(rules, creature, prompt) for prompt in creature.prompts),
        counters=tuple(
            CounterState(c.name, uses_left(creature, c), c.maximum, c.refill, c.recharge)
            for c in creature.sheet.counters
        ),
        defenses=defenses,
        damage_types=tuple(t for t in rules.damage_types if t in mattering or "all" in mattering) if mattering else (),
        tags=tuple(tag for tag in rules.tags if tag in mattering) if mattering else (),
        actions=(*ALWAYS, *_actions(rules, creature, in_encounter)),
    )


def _death_odds(table: Table, rules: Ruleset, creature: Creature, doomed: Doom | None) -> float:
    return 1.0 if doomed else rules.death_odds(Prospects(table, rules, creature))


def _open_roll(rules: Ruleset, creature: Creature, prompt: Prompt) -> OpenRoll:
    check, effect = rules.check(creature, prompt), creature.saved_against(prompt)
    return OpenRoll(
        id=prompt.id,
        kind=prompt.kind,
        dc=prompt.dc,
        modifier=check.modifier,
        needs=check.needs,
        advantage=check.advantage and not check.disadvantage,
        disadvantage=check.disadvantage and not check.advantage,
        effect=prompt.effect,
        ability=effect.save.ability if effect and effect.save else None,
        secret=prompt.secret,
    )


def _mattering(
    rules: Ruleset, creature: Creature, defenses: tuple[Defense, ...], present: frozenset[str]
) -> Iterator[str]:
    """The damage types and tags that could change what a hit does to it."""
    for defense in defenses:
        if defense.to:
            yield term(defense.to)
        else:
            yield from PHYSICAL if defense.kind == "dr" else ("all",)
        for words in alternatives(defense.unless or ""):
            yield from words
    if creature.sheet.regeneration:
        yield from map(term, creature.sheet.regeneration.stopped_by)
    if creature.has(Trait.UNDEAD_FORTITUDE):
        yield "radiant"
    if "incorporeal" in rules.conditions and ("incorporeal" in present or creature.has(Trait.INCORPOREAL)):
        yield from ("all", "magic", "ghost touch")
    if "petrified" in present:
        yield "all"


def _actions(rules: Ruleset, creature: Creature, in_encounter: bool) -> Iterator[str]:
    if creature.dead:
        yield "revive"
    else:
        yield from WHILE_ALIVE
        yield from rules.actions(creature, in_encounter)
    if creature.status is Status.DYING:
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


def without_secrets(creature: Creature) -> Creature:
    """The creature as it would look without its hidden effects."""
    hidden = {effect.name for effect in creature.effects if effect.hidden}
    held = creature.concentration
    if not hidden and not (held and held.hidden):
        return creature
    return replace(
        creature,
        effects=tuple(effect for effect in creature.effects if not effect.hidden),
        temp=tuple(replace(pool, source="", ending=None) if pool.source in hidden else pool for pool in creature.temp),
        prompts=tuple(prompt for prompt in creature.prompts if not prompt.secret),
        concentration=None if held and held.hidden else held,
    )


def max_hp_working(table: Table, creature: Creature) -> MaxHpWorking:
    """The maximum, level by level."""
    rules = RULESETS[table.ruleset]
    working = maximum.working(rules, creature)
    return replace(working, total=max(working.total, rules.least_maximum))


def revival_windows(table: Table, creature: Creature) -> tuple[RevivalWindow, ...]:
    """How long ago it died, against each spell's window. The GM decides."""
    if creature.death is None:
        return ()
    dead_for = max(table.clock - creature.death.at, 0)
    return tuple(
        RevivalWindow(
            spell=spell,
            dead_for=dead_for,
            window=revival.window,
            per_level=revival.per_level,
            open=dead_for <= revival.window * revival.lowest_caster_level,
            negative_levels=revival.negative_levels,
            needs_amount=revival.hit_points == "amount",
        )
        for spell, revival in RULESETS[table.ruleset].revivals.items()
    )
