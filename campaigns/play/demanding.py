"""Damage or an effect that was typed with a save, as the action that it stands for."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.problems import bad_field
from campaigns.wording import terms
from campaigns.wording.demand_words import demand_words, save_example
from rules.kernel.conditions import is_conscious
from rules.model import limits
from rules.model.demands import Demand, parse_demand
from rules.model.modifiers import ABILITIES
from rules.model.refusals import Reason, Refusal
from rules.model.table import Table
from rules.registry import RULESETS

Body = dict[str, Any]

OF_AN_ACTION = ("parts", "tags", "enhancement", "nonlethal")
ONLY_OF_A_HIT = ("critical", "knock_out", "coup_de_grace")


def demand_in(text: str, table: Table) -> Demand | None:
    return parse_demand(text, demand_words(table.ruleset), terms.amount_words())


def damage_with(demand: Demand, damage: Body, table: Table) -> Body:
    """`damage` is the command that the text before the demand makes."""
    if any(damage.get(name) for name in ONLY_OF_A_HIT):
        raise bad_field(_("Only a plain hit can be critical or knock out. Leave that off, or the save."), "typed")
    action = {name: damage[name] for name in OF_AN_ACTION if name in damage and demand.amount}
    name = demand.amount.strip() or _name_of(demand, table)
    if demand.track:
        if demand.track not in RULESETS[table.ruleset].track_names:
            advice = _("This game has no ability damage: an effect can lower a score. For a save, add its DC.")
            raise bad_field(advice, "typed")
        ability, _separator, harm = demand.track.partition("_")
        action, name = {f"ability_{harm}": {ability: action["parts"][0]["amount"]}}, terms.track(demand.track)
    roll = _roll(demand, table, halves="parts" in action and not demand.negates)
    targets, saved = list(dict.fromkeys(damage.get("targets", ()))), damage.get("saved", ())
    return {
        "type": "act",
        "source": _acting(table) if demand.amount else None,
        "action": {"name": name[: limits.NAME], **action, **roll},
        "targets": targets,
        "calls": [{"outcome": "passed"} if key in saved else None for key in targets] if saved and roll else [],
        "rolls": damage["rolls"],
    }


def effect_with(text: str, add_effect: Body, table: Table) -> Body:
    """An effect for those who fail the save in `text`."""
    demand = demand_in(text, table)
    if demand is None or demand.amount:
        advice = _("Write a save and its DC, such as “%(example)s”.")
        raise bad_field(advice % {"example": save_example(table.ruleset)}, "avoid")
    effect = {name: value for name, value in add_effect.items() if name not in ("type", "targets", "source", "rolls")}
    named = "" if effect.get("hidden") else effect.get("name") or effect.get("preset")
    return {
        "type": "act",
        "source": add_effect.get("source"),
        "action": {"name": named or _name_of(demand, table), "effect": effect, **_roll(demand, table, halves=False)},
        "targets": add_effect.get("targets", []),
        "rolls": add_effect["rolls"],
    }


def _save_of(demand: Demand, table: Table) -> str | None:
    """As this game names it. An ability that has no save here is checked."""
    saves = () if demand.is_check else RULESETS[table.ruleset].saves.items()
    return next((name for name, figure in saves if figure in (demand.tests, f"{demand.tests}_save")), None)


def _name_of(demand: Demand, table: Table) -> str:
    return terms.tested(_save_of(demand, table) or demand.tests.removesuffix("_save"))


def _roll(demand: Demand, table: Table, halves: bool) -> Body:
    if not demand.tests:
        return {}
    save, tests = _save_of(demand, table), demand.tests.removesuffix("_save")
    if demand.dc is None and (save or demand.amount):
        raise Refusal(Reason.NEEDS_DC)
    if (demand.dc or 0) > limits.SCORE:
        raise Refusal(Reason.AMOUNT_TOO_LARGE, limit=limits.SCORE)
    if save:
        return {"save": {"ability": save, "dc": demand.dc, "success": "half" if halves else "none"}}
    return {"check": {"ability" if tests in ABILITIES else "skill": tests, "dc": demand.dc}}


def _acting(table: Table) -> str | None:
    """Who gets the credit, as for a plain hit."""
    creature = table.creatures.get((table.encounter and table.encounter.turn) or "")
    return creature.id if creature and is_conscious(RULESETS[table.ruleset], creature) else None
