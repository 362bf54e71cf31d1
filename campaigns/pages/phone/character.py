"""One of a player's own characters. It is cut small, so that a hit sends little more than the new figure."""

from campaigns.audience.creatures import Controls, CreatureView
from campaigns.audience.figures import Figures
from campaigns.audience.tables import TableView
from campaigns.pages.fragments import Fragment, kept_with_the_view
from campaigns.pages.marks import armor, tracks
from campaigns.pages.phone.actions import action_strip
from campaigns.pages.phone.party import face, points
from campaigns.play.permissions import FRIENDLY_OFFERS
from campaigns.wording.bundles import part_of
from campaigns.wording.doom import doom_text
from campaigns.wording.rules import explanation
from rules.kernel.max_hp import Health
from rules.model.sheet import Status
from rules.registry import RULESETS, RulesetName

FALLEN = (Status.DYING, Status.STABLE, Status.DEAD)


def character(view: TableView, creature: CreatureView, *, first: bool) -> Fragment:
    figures, controls = creature.figures, creature.controls
    assert figures
    assert controls
    fallen = figures.status in FALLEN
    marks, asks = _marks(creature, view.ruleset, figures, controls), _asks(view, creature, figures, controls)
    if fallen:
        children = [_fate(creature, figures), asks, _help(view, creature, figures, controls), marks]
    else:
        state = {"points": points(figures), "health": creature.health, "status": figures.status}
        shield = Fragment(
            f"a{creature.id}", "phone/armor.html", {"who": creature.id, "ac": armor(figures, controls.sheet)}
        )
        children = [Fragment(f"h{creature.id}", "phone/points.html", state), shield, marks]
        children += [*action_strip(creature.id, controls), asks]
    context = {"who": creature.id, "fallen": fallen, "state": figures.status if fallen else "up", "first": first}
    return Fragment(f"c{creature.id}", "phone/character.html", context, children)


def damage_kinds(view: TableView, creature: CreatureView, *, first: bool) -> Fragment:
    """The keypad's chips: only what would change a hit on this character."""
    figures, controls = creature.figures, creature.controls
    assert figures
    assert controls
    counted = RULESETS[view.ruleset].track_names
    context = {
        "first": first,
        "types": controls.damage_types,
        "tags": controls.tags,
        "nonlethal": "nonlethal" in counted,
        "critical": "failures" in counted and figures.status in (Status.DYING, Status.STABLE),
    }
    return Fragment(f"k{creature.id}", "phone/kinds.html", context)


def _fate(creature: CreatureView, figures: Figures) -> Fragment:
    context = {
        "status": figures.status,
        "points": points(figures),
        "tally": {"successes": figures.successes, "failures": figures.failures} if figures.death_saves else None,
        "dies_at": figures.dies_at,
        "odds": figures.death_odds,
        "doom": figures.doom and doom_text(figures.doom),
    }
    return Fragment(f"f{creature.id}", "phone/fate.html", context)


def _help(view: TableView, creature: CreatureView, figures: Figures, controls: Controls) -> Fragment:
    context = {
        "status": figures.status,
        "advice": part_of(view.ruleset, "advice").ADVICE,
        "doomed_by": figures.doom and figures.doom.effect,
        "tended": figures.tended,
        "rolls_later": view.encounter is not None and not figures.prompts,
        "cause": controls.death and controls.death.cause,
        "explanation": explanation,
    }
    return Fragment(f"r{creature.id}", "phone/help.html", context)


@kept_with_the_view
def _marks(creature: CreatureView, ruleset: RulesetName, figures: Figures, controls: Controls) -> Fragment:
    """Its effects, then the conditions that no effect's chip already stands for."""
    known = RULESETS[ruleset].conditions
    shown = {name for effect in creature.effects for name in effect.conditions}
    states = [name for name in creature.conditions if name not in shown and not known[name].track]
    implied = {name for state in creature.conditions for name in known[state].implies if not known[state].status}
    context = {
        "who": creature.id,
        "effects": creature.effects,
        "states": [name for name in states if name not in implied and not known[name].status],
        "tracks": tracks(figures),
        "concentrating": figures.concentrating,
        "form": figures.form,
        "counters": controls.counters,
        "ac": armor(figures, controls.sheet) if figures.status in (Status.DYING, Status.STABLE) else None,
        "doom": figures.doom and figures.status not in FALLEN and doom_text(figures.doom),
        "alive": figures.status is not Status.DEAD,
    }
    return Fragment(f"m{creature.id}", "phone/marks.html", context)


def _needs_help(friend: CreatureView) -> bool:
    """Where death saves are secret, whoever is down may be dying."""
    down = friend.health is Health.DOWN and friend.in_party and not friend.absent
    return down and (friend.figures is None or friend.figures.status is Status.DYING)


def _asks(view: TableView, creature: CreatureView, figures: Figures, controls: Controls) -> Fragment:
    """Whatever waits for this player's tap."""
    fight = view.encounter
    hold = fight and fight.holds.get(creature.id)
    placed = fight is None or fight.initiative.get(creature.id) is not None
    may_enter = fight is not None and (fight.round == 0 or not placed) and not creature.absent
    resting = controls.short_rested and "spend_hit_die" in controls.commands and figures.hp < figures.max_hp
    context = {
        "who": creature.id,
        "fallen": figures.status in FALLEN,
        "prompts": figures.prompts,
        "offers": [offer for offer in creature.offers if offer.terms.kind in FRIENDLY_OFFERS],
        "plans": view.offers_to_act().get(creature.id, []),
        "enters": may_enter and figures.status not in FALLEN,
        "initiative": fight.initiative.get(creature.id) if fight and may_enter else None,
        "bonus": figures.figures["initiative_bonus"],
        "hold": hold.kind if hold and figures.conscious else None,
        "may_act": bool(hold and fight and fight.turn),  # Not in the turn of someone unseen.
        "friends": [face(other) for other in view.creatures.values() if figures.conscious and _needs_help(other)],
        "hit_dice": figures.hit_dice if resting else {},
        "disabled": "strenuous_action" in controls.commands,
    }
    return Fragment(f"q{creature.id}", "phone/asks.html", context)
