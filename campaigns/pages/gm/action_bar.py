"""The actions that the GM has at hand: those of whoever acts, and legendary ones around a hero's turn."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from campaigns.audience.creatures import CreatureView
from campaigns.audience.tables import EncounterView, TableView
from campaigns.pages.fragments import Fragment
from campaigns.pages.gm.rows import known
from rules.kernel.scene import Ruleset
from rules.model.actions import Action
from rules.model.creature import Creature
from rules.queries.actions import ActionNow, action_named, actions_now
from rules.queries.vitals import CounterState
from rules.registry import RULESETS


class Button(NamedTuple):
    now: ActionNow
    takes: Literal["one", "several", "none"]  # One target plays it at once.
    counter: CounterState | None
    mates: tuple[str, ...]  # Who can take it too.

    @property
    def action(self) -> Action:
        return self.now.action


@dataclass(frozen=True)
class Performer:
    """Compared by all that its buttons show, so that a hit neither works them out nor sends them again."""

    shown: tuple[object, ...]
    counters: tuple[CounterState, ...]
    creature: Creature = field(compare=False)
    mates: tuple[Creature, ...] = field(compare=False)
    rules: Ruleset = field(compare=False)

    def buttons(self, legendary: bool | None = None) -> list[Button]:
        """Routines come first, since they are what a turn is mostly spent on."""
        actions = sorted(actions_now(self.rules, self.creature), key=lambda now: not now.action.sequence)
        return [self._button(now) for now in actions if legendary in (None, now.action.timing == "legendary")]

    def _button(self, now: ActionNow) -> Button:
        action, takes = now.action, _takes(now.action)
        paid_from = (counter for counter in self.counters if action.cost and counter.name == action.cost.counter)
        together = takes == "one" and (action.attack is not None or action.sequence) and not action.cost
        mates = tuple(mate.id for mate in self.mates if together and action_named(mate.sheet, action.name))
        return Button(now, takes, next(paid_from, None), mates)


def _takes(action: Action) -> Literal["one", "several", "none"]:
    if action.save or action.check or "area" in action.words:
        return "several"
    helps = action.heal is not None or action.temp_hp is not None
    lands = action.parts or action.effect or action.tracks or action.riders or helps
    return "one" if action.attack is not None or action.sequence or lands else "none"


def performer(ruleset: str, creature: CreatureView, mates: tuple[Creature, ...] = ()) -> Performer:
    figures, truth = known(creature)
    counters = creature.controls.counters if creature.controls else ()
    state = (truth.id, truth.name, truth.sheet, truth.effects, creature.conditions, figures.figures, figures.totals)
    return Performer((*state, [(mate.id, mate.sheet) for mate in mates]), counters, truth, mates, RULESETS[ruleset])


def can_act(creature: CreatureView) -> bool:
    figures, truth = known(creature)
    return figures.conscious and bool(truth.sheet.actions)


def fragment(view: TableView) -> Fragment:
    fight, acting, legends = view.encounter, None, []
    if fight and fight.round and fight.turn:
        able = [view.creatures[key] for key in dict.fromkeys((fight.turn, *fight.acting))]
        if able := list(filter(can_act, able)):
            acting = performer(view.ruleset, able[0], tuple(known(mate)[1] for mate in able[1:]))
        legends = [performer(view.ruleset, creature) for creature in _legends(view, fight)]
    return Fragment("acts", "gm/acting/bar.html", {"acting": acting, "legends": legends})


def _legends(view: TableView, fight: EncounterView) -> Iterator[CreatureView]:
    """A hero's turn may be over before Next turn is pressed, or only after."""
    first = next((place for place, key in enumerate(fight.order) if key in fight.acting), 0)
    earlier = reversed(fight.order[first:] + fight.order[:first] if fight.round > 1 else fight.order[:first])
    last = next((key for key in earlier if view.creatures[key].health != "dead"), None)
    if any(view.creatures[key].in_party for key in (fight.turn, last) if key):
        for key in fight.order:
            creature = view.creatures[key]
            if creature.in_party or key in fight.acting or not can_act(creature):
                continue
            if any(action.timing == "legendary" for action in known(creature)[1].sheet.actions):
                yield creature
