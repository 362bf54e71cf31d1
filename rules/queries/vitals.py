"""What follows from a creature's state: all that a page or the API shows beyond the stored fields."""

from rules.kernel.conditions import conditions
from rules.kernel.max_hp import Health, health, is_bloodied, max_hp
from rules.kernel.prospects import Prospects
from rules.kernel.resolver import figures_of, resolve
from rules.kernel.rulebook import Recovery, Tally
from rules.kernel.scene import Ruleset
from rules.kernel.time_left import bearing
from rules.mechanics.counters import uses_left
from rules.model.creature import Creature, PromptKind
from rules.model.qualities import Defense, Refill
from rules.model.sheet import Status
from rules.model.table import Table
from rules.model.values import Value
from rules.queries.doom import Doom, doom
from rules.queries.hints import commands_for, what_matters
from rules.queries.rolls import OpenRoll, open_roll
from rules.registry import RULESETS


class ArmorClass(Value, frozen=True):
    melee: int
    ranged: int


class CounterState(Value, frozen=True):
    name: str
    left: int
    maximum: int
    refill: Refill
    recharge: int
    cooldown: str | None = None
    rounds_left: int | None = None  # Of its cooldown.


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
    figures: dict[str, int]
    totals: dict[str, int]  # Of each of the game's tracks.
    afflictions: dict[str, int]  # Those above 0 that are more than a tally.
    nonlethal: int
    tally: Tally
    care: Recovery
    just_rested: bool
    hit_dice: dict[str, int]  # Unspent, largest first.
    hit_dice_total: dict[str, int]
    death_saves: bool  # Whether it counts them now.
    death_odds: float | None
    doom: Doom | None
    dies_at: int | None
    concentrating: str | None
    prompts: tuple[OpenRoll, ...]
    counters: tuple[CounterState, ...]
    defenses: tuple[Defense, ...]  # From the sheet or form, and from effects.
    damage_types: tuple[str, ...]  # Those that matter against it.
    tags: tuple[str, ...]
    commands: tuple[str, ...]  # The types that make sense for it now.


def vitals(table: Table, creature: Creature) -> Vitals:
    setting = (table.options, bearing(table, creature))
    kept: tuple[object, Vitals] | None = vars(creature).get("vitals")
    if kept is None or kept[0] != setting:  # Every page that is open asks about the same creature.
        kept = vars(creature)["vitals"] = setting, _work_out(table, creature)
    return kept[1]


def _work_out(table: Table, creature: Creature) -> Vitals:
    rules = RULESETS[table.ruleset]
    maximum = max_hp(rules, creature)
    bloodied = is_bloodied(rules, table.options, creature, maximum)
    present, public = conditions(rules, creature), conditions(rules, creature, with_hidden=False)
    hit_dice, mattering = rules.hit_dice(creature), set(what_matters(rules, creature))
    doomed = doom(table, rules, creature) if creature.effects else None
    totals = rules.totals(creature)
    return Vitals(
        max_hp=maximum,
        level=creature.level,
        temp_hp=creature.temp_hp,
        conscious=not creature.dead and "unconscious" not in present,
        bloodied=bloodied,
        health=health(creature, maximum, bloodied, conscious="unconscious" not in public),
        conditions=tuple(sorted(present)),
        public_conditions=tuple(sorted(public)),
        ac=ArmorClass(*(resolve(rules, creature, "ac", reach).total for reach in ("melee", "ranged"))),
        figures=figures_of(rules, creature).shown,
        totals=totals,
        afflictions={track.name: totals[track.name] for track in rules.tracks if track.rule and totals[track.name]},
        nonlethal=rules.nonlethal(creature),
        tally=rules.tally(creature),
        care=rules.care(creature),
        just_rested=rules.just_rested(creature),
        hit_dice={die: left for die, (left, _) in hit_dice.items()},
        hit_dice_total={die: size for die, (_, size) in hit_dice.items()},
        death_saves=rules.dying_prompt(creature) is PromptKind.DEATH_SAVE,
        death_odds=_death_odds(table, rules, creature, doomed) if creature.status is Status.DYING else None,
        doom=doomed,
        dies_at=rules.dies_at(creature),
        concentrating=creature.concentration.name if creature.concentration else None,
        prompts=tuple(open_roll(rules, creature, prompt) for prompt in creature.prompts),
        counters=tuple(
            CounterState(
                c.name,
                uses_left(creature, c),
                c.maximum,
                c.refill,
                c.recharge,
                c.cooldown,
                creature.cooldowns.get(c.name),
            )
            for c in creature.sheet.counters
        ),
        defenses=creature.defenses,
        damage_types=tuple(t for t in rules.damage_types if t in mattering or "all" in mattering) if mattering else (),
        tags=tuple(tag for tag in rules.tags if tag in mattering) if mattering else (),
        commands=tuple(commands_for(rules, creature, table.encounter is not None)),
    )


def _death_odds(table: Table, rules: Ruleset, creature: Creature, doomed: Doom | None) -> float | None:
    return 1.0 if doomed else rules.death_odds(Prospects(table, rules, creature))
