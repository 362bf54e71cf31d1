"""What follows from a change, whatever made it: falling prone, losing concentration, becoming bloodied."""

from collections.abc import Sequence

from rules.kernel.conditions import conditions, is_conscious
from rules.kernel.max_hp import Health, is_bloodied, max_hp
from rules.kernel.scene import Actor, Ruleset, Scene
from rules.mechanics.death import die, fatal
from rules.mechanics.expiry import break_concentration, end_effects
from rules.model import facts
from rules.model.creature import Creature, OpenOffer, PromptKind, without_secrets
from rules.model.effects import Effect
from rules.model.events import Rule
from rules.model.sheet import Status
from rules.model.values import replace


def settle(scene: Scene) -> None:
    """Draw the consequences for everyone who has changed, and then theirs, until all is still."""
    while scene.unsettled:
        who = scene.unsettled.pop(next(iter(scene.unsettled)))
        _draw_consequences(who)


def _draw_consequences(who: Actor) -> None:
    rules, before = who.rules, who.settled
    if not who.now.dead and (cause := fatal(who)):
        die(who, cause)
    rules.tidy(who)
    who.settled = now = who.now
    conscious, was_conscious = is_conscious(rules, now), is_conscious(rules, before)
    if not conscious and not now.dead and (was_conscious or before.dead):
        _fall(who)
    elif conscious and not was_conscious and not before.dead:
        with who.scene.secretly(is_conscious(rules, before, with_hidden=False)):
            who.tell(facts.Woke())
    elif conscious and now.hp < before.hp:
        _announce_bloodied(who, was_bloodied=is_bloodied(rules, who.scene.options, before, max_hp(rules, before)))
    if not conscious:
        _stay_down(who)
        # A correction sets off no rules, so what it left on the fallen stays until they die or the GM ends it.
        left_on = () if was_conscious or now.dead else before.effects
        end_effects(who, lambda e: e.ends_when_unconscious and e not in left_on, Rule.ENDS_WHEN_UNCONSCIOUS)
    if now.concentration and _loses_concentration(rules, before, now):
        break_concentration(who, Rule.CONCENTRATION_BROKEN)
    if now.hp <= 0 < before.hp:
        _end_bonds(who)
    keep_fate_secret(who, before.status)
    if who.now.prompts:
        _withdraw_needless_prompts(who)
    if who.now.offers and not who.now.concealed:  # An offer that lapsed would give a secret fate away.
        lapse_offers(who, [offer for offer in who.now.offers if _has_lost_its_point(who, offer, before)])


def _has_lost_its_point(who: Actor, offer: OpenOffer, before: Creature) -> bool:
    def needed_by(creature: Creature) -> bool:
        if offer.terms.kind == "stabilize":
            return creature.status is Status.DYING
        return offer.terms.kind != "first_aid" or "first_aid" in who.rules.sensible_commands(
            without_secrets(creature), True
        )

    return who.now.dead or ((before.concealed or needed_by(before)) and not needed_by(who.now))


def lapse_offers(who: Actor, lapsed: Sequence[OpenOffer]) -> None:
    who.now = replace(who.now, offers=tuple(offer for offer in who.now.offers if offer not in lapsed))
    for offer in lapsed:
        who.tell(facts.OfferDeclined(), Rule.OFFER_LAPSED, by=offer.terms.source)


def _end_bonds(source: Actor) -> None:
    """A bond that hurts its source as much as its bearer ends when the source drops."""

    def is_bond(effect: Effect) -> bool:
        return effect.shares == "same" and effect.source == source.id

    for who in source.scene.each([c.id for c in source.scene.creatures.values() if any(map(is_bond, c.effects))]):
        end_effects(who, is_bond, Rule.SHARED_DAMAGE)


def _loses_concentration(rules: Ruleset, before: Creature, now: Creature) -> bool:
    left_on = not now.dead and now.concentration == before.concentration and not _can_concentrate(rules, before)
    return not left_on and not _can_concentrate(rules, now)


def _can_concentrate(rules: Ruleset, creature: Creature) -> bool:
    distracted = any(rules.conditions[name].breaks_concentration for name in conditions(rules, creature))
    return is_conscious(rules, creature) and not distracted


def keep_fate_secret(who: Actor, was: Status) -> None:
    """Under secret death saves, from each time that a hero starts dying until it wakes."""
    if who.now.status is Status.DYING and was is not Status.DYING:
        who.now = replace(who.now, concealed=who.scene.options.secret_death_saves and who.now.in_party)
    elif who.now.concealed and who.now.status in (Status.UP, Status.DISABLED):
        who.now = replace(who.now, concealed=False)


def _fall(who: Actor) -> None:
    """Prone is an effect of its own, so that it outlasts waking. A readied action is lost."""
    secret = is_conscious(who.rules, who.now, with_hidden=False)
    with who.scene.secretly(secret):
        who.tell(facts.Fell(health=Health.DOWN.value))
    fight = who.scene.encounter
    if fight and not secret and who.id in fight.holds and fight.holds[who.id].kind == "ready":
        who.scene.drop_hold(who.id)
    can_lie = "prone" in who.rules.conditions and "prone" not in who.rules.immunities(who.now)
    if can_lie and not who.now.effect("prone", hidden=secret):
        who.now = replace(
            who.now, effects=(*who.now.effects, Effect(name="prone", conditions=("prone",), hidden=secret))
        )


def _stay_down(who: Actor) -> None:
    """Nobody gets up while unconscious, so a timed prone loses its duration."""
    timed = who.now.effect("prone")
    if timed and timed.ending and not is_conscious(who.rules, who.now, with_hidden=timed.hidden):
        who.now = replace(who.now, effects=tuple(replace(e, ending=None) if e is timed else e for e in who.now.effects))


def _announce_bloodied(who: Actor, was_bloodied: bool) -> None:
    if not was_bloodied and is_bloodied(who.rules, who.scene.options, who.now, max_hp(who.rules, who.now)):
        with who.scene.secretly(False):
            who.tell(facts.Bloodied(health=Health.BLOODIED.value), Rule.BLOODIED)


def _withdraw_needless_prompts(who: Actor) -> None:
    now = who.now
    needed = {PromptKind.SAVE, who.rules.dying_prompt(now), PromptKind.CONCENTRATION if now.concentration else None}
    who.now = replace(
        who.now,
        prompts=tuple(prompt for prompt in now.prompts if (prompt.threat or prompt.kind in needed) and not now.dead),
    )
