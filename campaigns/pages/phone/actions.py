"""A player's own actions: their buttons, and whom each can be aimed at."""

from typing import NamedTuple

from campaigns.audience.creatures import Controls, CreatureView
from campaigns.audience.tables import TableView
from campaigns.pages.fragments import Fragment
from rules.kernel.max_hp import Health
from rules.queries.actions import ActionNow
from rules.queries.vitals import CounterState
from rules.roster.names import NUMBER


class AtHand(NamedTuple):
    now: ActionNow
    uses: CounterState | None


class Band(NamedTuple):
    """Targets that one tap picks together. Those who stand alone have no `name`."""

    name: str | None
    members: list[CreatureView]
    is_party: bool = False


def at_hand(controls: Controls) -> list[AtHand]:
    counters = {counter.name: counter for counter in controls.counters}
    return [AtHand(now, counters.get(now.action.cost.counter) if now.action.cost else None) for now in controls.at_hand]


def action_strip(creature_id: str, controls: Controls) -> list[Fragment]:
    """Nothing at all for a character without actions."""
    context = {"who": creature_id, "actions": at_hand(controls)}
    return [Fragment(f"t{creature_id}", "phone/actions.html", context)] if controls.at_hand else []


def bands(view: TableView, *, party_first: bool) -> list[Band]:
    """The party, and the others who are alive and in sight. Those outside a running fight come last."""
    present = [each for each in view.creatures.values() if each.health is not Health.DEAD and not each.absent]
    others = [each for each in present if not each.in_party]
    fighting = view.encounter.order if view.encounter else ()
    groups: dict[str, list[CreatureView]] = {}
    for each in sorted(others, key=lambda each: each.id not in fighting):
        groups.setdefault(each.group or each.id, []).append(each)
    found: list[Band] = []
    for members in groups.values():
        if len(members) > 1:
            found.append(Band(NUMBER.sub("", members[0].name), members))
        elif found and found[-1].name is None:
            found[-1].members.extend(members)
        else:
            found.append(Band(None, members))
    party = Band(None, [each for each in present if each.in_party], is_party=True)
    return [party, *found] if party_first else [*found, party]
