"""A creature as one viewer may know it."""

from msgspec import Struct, structs

from campaigns.audience.figures import Figures, figures_of
from campaigns.audience.glances import Glance, glance_at
from campaigns.audience.plans import Plan, plan_of
from campaigns.audience.viewer import Viewer
from rules.kernel.max_hp import Health, MaxHpWorking
from rules.kernel.time_left import TimeLeft, time_left
from rules.model.creature import Creature, Death, OfferTerms, without_secrets
from rules.model.effects import Effect, TempHp
from rules.model.modifiers import Modifier
from rules.model.qualities import Defense
from rules.model.sheet import Kind, Sheet
from rules.model.table import Table
from rules.queries.actions import ActionNow, actions_now
from rules.queries.rolls import as_players_know
from rules.queries.vitals import CounterState, Vitals, vitals
from rules.queries.workings import max_hp_working
from rules.registry import RULESETS


class Lasting(Struct, frozen=True):
    """How long something has left. `whose` names the creature whose turn ends it, if the viewer knows of that one."""

    time: TimeLeft
    whose: str | None


class EffectView(Struct, frozen=True, kw_only=True):
    name: str
    preset: str | None
    conditions: tuple[str, ...]
    modifiers: tuple[Modifier, ...]  # For those who know the figures that they move.
    left: Lasting | None
    source: str | None  # A name.
    concentration: bool
    hidden: bool


class PoolView(Struct, frozen=True):
    amount: int
    source: str
    left: Lasting | None


class OfferView(Struct, frozen=True):
    id: str
    terms: OfferTerms
    source: str | None  # A name.
    made_by_viewer: bool
    plan: Plan | None  # Of an offer to act.


class Controls(Struct, frozen=True, kw_only=True):
    """What it takes to play a creature, for its owner and the GM."""

    sheet: Sheet
    commands: tuple[str, ...]
    at_hand: tuple[ActionNow, ...]  # The sheet's actions as they stand now, for its player's phone.
    defenses: tuple[Defense, ...]
    damage_types: tuple[str, ...]
    tags: tuple[str, ...]
    counters: tuple[CounterState, ...]
    pools: tuple[PoolView, ...]
    short_rested: bool
    death: Death | None


class CreatureView(Struct, frozen=True, kw_only=True, dict=True):
    """`dict` is room for the fragments that a page has made of it."""

    id: str
    name: str
    kind: Kind
    hidden: bool
    absent: bool
    group: str | None
    portrait: str | None
    health: Health
    conditions: tuple[str, ...]
    effects: tuple[EffectView, ...]
    offers: tuple[OfferView, ...]
    figures: Figures | None
    glance: Glance | None  # For a screen or an overlay, which may have no figures.
    controls: Controls | None
    truth: Creature | None  # The GM's alone.

    @property
    def in_party(self) -> bool:
        return self.kind in (Kind.PC, Kind.ALLY)


def known_to(viewer: Viewer, creature: Creature) -> Creature:
    """All that is worked out for a viewer starts from this, so that a hidden effect moves none of it."""
    return creature if viewer.is_gm else without_secrets(creature)


def view_of(
    table: Table, creature: Creature, viewer: Viewer, portrait: str | None = None, on_paper: bool = False
) -> CreatureView:
    """A creature that the viewer sees. Paper gets passed around, so even the GM's shows nothing of a hidden effect."""
    commands = viewer.commands(table, creature)
    real = vitals(table, creature)
    known = without_secrets(creature) if on_paper else known_to(viewer, creature)
    shown = real if known is creature else vitals(table, known)
    if shown.prompts and not viewer.is_gm:
        rolls = tuple(as_players_know(roll, known, table.options) for roll in shown.prompts)
        shown = structs.replace(shown, prompts=rolls)
    # Any difference between dying, stable and dead would give the secret away.
    concealed = creature.concealed and not commands
    has_figures = commands or (creature.in_party and not concealed)
    figures = figures_of(known, real, shown, odds=commands or table.options.public_odds) if has_figures else None
    return CreatureView(
        id=creature.id,
        name=creature.name if commands else creature.alias or creature.name,
        kind=creature.kind,
        hidden=creature.hidden,
        absent=creature.absent,
        # Under another name, a creature must not be given away by the company that it keeps.
        group=creature.group if viewer.is_gm or not creature.alias else None,
        portrait=portrait if viewer.knows_face(table, creature) else None,
        health=Health.DOWN if concealed else real.health,
        conditions=("unconscious",) if concealed else shown.conditions,
        effects=() if concealed else tuple(_effect(table, effect, viewer, has_figures) for effect in known.effects),
        offers=_offers(table, creature, viewer, commands),
        figures=figures if viewer.reads_figures else None,
        glance=glance_at(figures, viewer.display) if figures and viewer.is_on_show else None,
        controls=_controls(table, known, shown, viewer) if commands else None,
        truth=creature if viewer.is_gm else None,
    )


def maximum_of(table: Table, creature: Creature, viewer: Viewer) -> MaxHpWorking:
    """The maximum level by level, for a creature that the viewer commands, without the names of hidden effects."""
    return max_hp_working(table, known_to(viewer, creature))


def _controls(table: Table, creature: Creature, shown: Vitals, viewer: Viewer) -> Controls:
    return Controls(
        sheet=creature.sheet,
        commands=shown.commands,
        at_hand=() if viewer.is_gm else tuple(actions_now(RULESETS[table.ruleset], creature)),
        defenses=shown.defenses,
        damage_types=shown.damage_types,
        tags=shown.tags,
        counters=shown.counters,
        pools=tuple(PoolView(pool.amount, pool.source, _lasting(table, pool, viewer)) for pool in creature.temp),
        short_rested=shown.just_rested,
        death=creature.death,
    )


def _effect(table: Table, effect: Effect, viewer: Viewer, has_figures: bool) -> EffectView:
    return EffectView(
        name=effect.name,
        preset=effect.preset,
        conditions=effect.conditions,
        modifiers=effect.modifiers if has_figures else (),
        left=_lasting(table, effect, viewer),
        source=viewer.name_of(table, effect.source),
        concentration=effect.concentration,
        hidden=effect.hidden,
    )


def _lasting(table: Table, holder: Effect | TempHp, viewer: Viewer) -> Lasting | None:
    left = time_left(table, holder)
    if left is None:
        return None
    whose = viewer.name_of(table, left.of)
    if left.of and whose is None:
        return None  # "Until someone's turn" would say that there is a someone.
    return Lasting(left, whose)


def _offers(table: Table, creature: Creature, viewer: Viewer, commands: bool) -> tuple[OfferView, ...]:
    if not creature.offers:
        return ()
    own = set() if viewer.is_gm else viewer.characters(table)
    views = (
        OfferView(offer.id, terms, viewer.name_of(table, terms.source), terms.source in own, plan)
        for offer in creature.offers
        for terms in [_terms(table, offer.terms, viewer)]
        for plan in [plan_of(table, offer.proposal, viewer) if offer.proposal else None]
    )
    return tuple(offer for offer in views if viewer.is_gm or offer.made_by_viewer or (commands and offer.source))


def _terms(table: Table, terms: OfferTerms, viewer: Viewer) -> OfferTerms:
    source = table.creatures.get(terms.source)
    if terms.kind == "act" and not (viewer.is_gm or (source and source.in_party)):
        return structs.replace(terms, name="")
    whose = terms.duration and terms.duration.of
    return structs.replace(terms, duration=None) if whose and not viewer.name_of(table, whose) else terms
