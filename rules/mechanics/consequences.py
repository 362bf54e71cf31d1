"""What follows from a change, whatever made it: falling prone, losing concentration, becoming bloodied."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.commands import PromptKind
from rules.conditions import conditions, is_conscious
from rules.creature import Creature, OpenOffer
from rules.effects import Effect
from rules.events import EventKind, Rule
from rules.expiry import break_concentration, end_effects
from rules.life import die, fatal
from rules.maximum import Health, is_bloodied, max_hp
from rules.ruleset import Ruleset
from rules.scene import Actor, Scene
from rules.sheet import Status

DYING_PROMPTS = (PromptKind.DEATH_SAVE, PromptKind.STABILIZE)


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
            who.tell(EventKind.WOKE)
    elif conscious and now.hp < before.hp:
        _announce_bloodied(who, was_bloodied=is_bloodied(rules, who.scene.options, before, max_hp(rules, before)))
    if not conscious:
        _stay_down(who)
        # A correction sets off no rules, so what it left on the fallen stays until they die or the GM ends it.
        left_on = () if was_conscious or now.dead else before.effects
        end_effects(who, lambda e: e.ends_when_unconscious and e not in left_on, Rule.ENDS_WHEN_UNCONSCIOUS)
    if now.concentration and _loses_concentration(rules, before, now):
        break_concentration(who, Rule.CONCENTRATION_BROKEN)
    keep_fate_secret(who, before.status)
    if who.now.prompts:
        _withdraw_needless_prompts(who)
    if who.now.offers and not who.now.concealed:  # An offer that lapsed would give a secret fate away.
        lapse_offers(who, [offer for offer in who.now.offers if _has_lost_its_point(who, offer, before)])


def _has_lost_its_point(who: Actor, offer: OpenOffer, before: Creature) -> bool:
    def needed_by(creature: Creature) -> bool:
        if offer.terms.kind == "stabilize":
            return creature.status is Status.DYING
        known = replace(creature, effects=tuple(effect for effect in creature.effects if not effect.hidden))
        return offer.terms.kind != "first_aid" or "first_aid" in who.rules.actions(known, True)

    return who.now.dead or ((before.concealed or needed_by(before)) and not needed_by(who.now))


def lapse_offers(who: Actor, lapsed: Sequence[OpenOffer]) -> None:
    who.ensure(offers=tuple(offer for offer in who.now.offers if offer not in lapsed))
    for offer in lapsed:
        who.tell(EventKind.OFFER_DECLINED, Rule.OFFER_LAPSED, by=offer.terms.source)


def _loses_concentration(rules: Ruleset, before: Creature, now: Creature) -> bool:
    left_on = not now.dead and now.concentration == before.concentration and not _can_concentrate(rules, before)
    return not left_on and not _can_concentrate(rules, now)


def _can_concentrate(rules: Ruleset, creature: Creature) -> bool:
    return is_conscious(rules, creature) and "incapacitated" not in conditions(rules, creature)


def keep_fate_secret(who: Actor, was: Status) -> None:
    """Under secret death saves, from each time that a hero starts dying until it wakes."""
    if who.now.status is Status.DYING and was is not Status.DYING:
        who.ensure(concealed=who.scene.options.secret_death_saves and who.now.in_party)
    elif who.now.concealed and who.now.status in (Status.UP, Status.DISABLED):
        who.set(concealed=False)


def _fall(who: Actor) -> None:
    """Prone is an effect of its own, so that it outlasts waking. A readied action is lost."""
    secret = is_conscious(who.rules, who.now, with_hidden=False)
    with who.scene.secretly(secret):
        who.tell(EventKind.FELL, health=Health.DOWN.value)
    fight = who.scene.encounter
    if fight and not secret and who.id in fight.holds and fight.holds[who.id].kind == "ready":
        who.scene.drop_hold(who.id)
    if not who.now.effect("prone", hidden=secret) and "prone" not in who.rules.immunities(who.now):
        who.set(effects=(*who.now.effects, Effect(name="prone", conditions=("prone",), hidden=secret)))


def _stay_down(who: Actor) -> None:
    """Nobody gets up while unconscious, so a timed prone loses its duration."""
    timed = who.now.effect("prone")
    if timed and timed.ending and not is_conscious(who.rules, who.now, with_hidden=timed.hidden):
        who.set(effects=tuple(replace(e, ending=None) if e is timed else e for e in who.now.effects))


def _announce_bloodied(who: Actor, was_bloodied: bool) -> None:
    if not was_bloodied and is_bloodied(who.rules, who.scene.options, who.now, max_hp(who.rules, who.now)):
        with who.scene.secretly(False):
            who.tell(EventKind.BLOODIED, Rule.BLOODIED, health=Health.BLOODIED.value)


def _withdraw_needless_prompts(who: Actor) -> None:
    now = who.now
    needed = {PromptKind.SAVE, who.rules.dying_prompt(now), PromptKind.CONCENTRATION if now.concentration else None}
    who.ensure(prompts=tuple(prompt for prompt in now.prompts if prompt.kind in needed and not now.dead))
