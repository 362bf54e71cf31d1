"""How a figure comes to be what it is."""

from rules.kernel.figure import Line
from rules.kernel.max_hp import MaxHpWorking, max_hp, working
from rules.kernel.resolver import Resolved, figures_of, resolve
from rules.model.creature import Creature
from rules.model.table import Table
from rules.model.values import replace
from rules.registry import RULESETS


def max_hp_working(table: Table, creature: Creature) -> MaxHpWorking:
    """The maximum, level by level."""
    rules = RULESETS[table.ruleset]
    return replace(working(rules, creature), total=max_hp(rules, creature))


def figure_working(table: Table, creature: Creature, name: str, *tags: str) -> Resolved:
    """A figure or a skill, line by line. `tags` are the words that a roll carries, such as "melee"."""
    return resolve(RULESETS[table.ruleset], creature, name, *tags)


def occasional_lines(table: Table, creature: Creature, name: str) -> tuple[Line, ...]:
    """The modifiers to a figure that count only for some rolls, such as saves against fear."""
    return figures_of(RULESETS[table.ruleset], creature).occasional(name)
