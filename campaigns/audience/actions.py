"""The events of an action as others than the GM may know them."""

from collections.abc import Container, Iterator, Mapping, Sequence

from msgspec import structs

from campaigns.state.log import Part
from rules.model.events import LINES, Event, EventKind, Roll, step_of

ACTION_KINDS = {EventKind.ACTION_TAKEN, EventKind.OVERRULED, *LINES}
HOW_IT_WENT = ("outcome", "halved", "overruled", "test", "against")
# What a blow was made of belongs to the attacker's stat block.
GM_FIGURES = ("parts", "tags", "enhancement", "dodgeable", "merciful", "secret_dc", "known_dice", "known_amount")


def in_sight(
    events: Sequence[Event], cast: Mapping[str, Part], known: Container[str], plain: Container[str]
) -> Iterator[Event]:
    """Without the steps that would give away a hidden target or a concealed hero's fate, and without foes' dice.

    An action passes over the dead, so any step against a concealed hero after its fall would show that it lives.
    """
    actors = {_actor(event) for event in events}
    standing = {event.creature for event in events if event.kind is EventKind.FELL}
    targets: dict[str, str | None] = {}
    for event in events:
        if "." in event.line and event.kind not in (EventKind.ROLLED, EventKind.AIMED):
            targets.setdefault(step_of(event.line), event.creature)

    def is_open(key: str | None) -> bool:
        return key is None or key in plain or (key in known and (key in standing or not cast[key].concealed))

    for event in events:
        if event.line and event.kind is EventKind.ROLLED:
            if event.creature and event.creature in actors and is_open(targets.get(step_of(event.line))):
                yield event
        elif not (event.line or event.kind in ACTION_KINDS) or is_open(event.creature):
            yield event
        if event.kind is EventKind.FELL:
            standing.discard(event.creature)


def _actor(event: Event) -> str | None:
    if event.kind in (EventKind.ACTION_TAKEN, EventKind.AIMED):
        return event.creature
    return event.by if event.kind in (*LINES, EventKind.OFFERED) else None


def how_it_went(event: Event, plain: Container[str]) -> Iterator[Event]:
    """The outcome, and the d20 of whoever's figures the viewer reads. Never an AC, nor a foe's die or bonus."""
    real = event.figures
    figures = {name: real[name] for name in HOW_IT_WENT if name in real}
    if "action" in real and (real.get("shown") or (_actor(event) or "") in plain):
        figures["action"] = real["action"]
    elif event.kind is EventKind.ACTION_TAKEN:
        return
    if "dc" in real and not real.get("secret_dc") and (event.creature or "") in plain:
        figures["dc"] = real["dc"]
    rolls: tuple[Roll, ...] = ()
    roller = event.by if event.kind is EventKind.ATTACKED else event.creature
    if (roller or "") in plain and (natural := event.number("natural")):
        modifier = event.number("known_modifier" if "known_modifier" in real else "modifier")
        figures |= {"natural": natural, "modifier": modifier, "total": natural + modifier}
        # A second die could tell of a hidden effect, or that the target is open to criticals.
        rolls = (Roll(20, natural, any(roll.typed for roll in event.rolls[:1])),)
    yield Event(event.kind, event.creature, figures, rolls, by=event.by)


def without_foes_figures(event: Event) -> Event:
    """For an event of the party's own. Its line's number would count the hidden targets before it."""
    real = event.figures
    if not event.line and real.keys().isdisjoint(GM_FIGURES):
        return event
    figures = {name: figure for name, figure in real.items() if name not in GM_FIGURES}
    if real.get("secret_dc"):
        figures.pop("dc", None)
    if "known_dice" in real:
        figures |= {"dice": real["known_dice"], "amount": event.number("known_amount")}
    return structs.replace(event, figures=figures, line="")


def offer_to_act(event: Event, cast: Mapping[str, Part]) -> Event:
    """Only the party's own actions are named before they land."""
    is_named = event.by is not None and cast[event.by].in_party
    figures = {"offer": event.figures["offer"], "effect": event.figures.get("effect", "")}
    return Event(event.kind, event.creature, figures if is_named else {}, by=event.by)
