"""Help or harm that one creature proposes, and that the target's player or the GM accepts."""

from msgspec.structs import asdict

from rules.kernel import durations
from rules.kernel.scene import Actor, Scene
from rules.mechanics import hit_points
from rules.mechanics.actions import proposals
from rules.mechanics.actions.acting import take_action
from rules.mechanics.effects import add_effect
from rules.mechanics.making_effects import checked_effect, with_preset
from rules.mechanics.temp_hp import temp_hp
from rules.model import commands, facts, limits
from rules.model.creature import OfferTerms, OpenOffer
from rules.model.hits import DamagePart
from rules.model.refusals import Reason, Refusal
from rules.model.values import replace


def offer(scene: Scene, command: commands.Offer) -> None:
    """Nothing about the target is looked at, so that no refusal can give away a secret of its."""
    source, target = scene.actor(command.source), scene.actor(command.target)
    if command.kind == "act":
        raise Refusal(Reason.UNKNOWN_ACTION, found=command.name, choices=[])
    terms = _checked_and_rolled(scene, OfferTerms(**asdict(command)))
    _put(source, target, OpenOffer(scene.dice.new_id(), terms))


def act(scene: Scene, command: commands.Act) -> None:
    intent, deed_id = proposals.intent_of(command), scene.dice.new_id()
    if not command.proposed:
        take_action(scene, intent, deed_id)
        return
    if not intent.source:
        raise Refusal(Reason.NEEDS_SOURCE)
    mark = scene.mark()
    proposal = proposals.propose(scene, intent, deed_id)
    if scene.options.trust_players:
        del scene.events[mark:]  # The same dice are told again as they land.
        take_action(scene, intent, deed_id, proposal.dice)
        return
    for who in scene.each(intent.targets):
        terms = OfferTerms(source=intent.source, target=who.id, kind="act", name=proposals.name_of(scene, intent))
        _put(scene.actor(intent.source), who, OpenOffer(deed_id, terms, proposal))


def _put(source: Actor, target: Actor, offer: OpenOffer) -> None:
    terms = offer.terms
    theirs = [other for other in target.now.offers if other.terms.source == source.id]
    for crowded_out in theirs[: max(len(theirs) + 1 - limits.OFFERS_PER_SOURCE, 0)]:
        _take(target, crowded_out.id)
    target.now = replace(target.now, offers=(*target.now.offers, offer))
    amount = sum(int(part.amount) for part in terms.parts) or int(terms.amount or terms.total or 0)
    effect = terms.name or terms.preset or ""
    target.tell(facts.Offered(offer=terms.kind, amount=amount, effect=effect), by=source.id)


def _checked_and_rolled(scene: Scene, terms: OfferTerms) -> OfferTerms:
    """Afterwards damage is in `parts`, and any other amount is a number in `amount`."""
    durations.check_duration(scene, terms.duration)
    if terms.kind == "first_aid":
        if terms.total is None:
            raise Refusal(Reason.NEEDS_TOTAL)
        return replace(terms, amount=None, parts=())
    if terms.kind == "stabilize":
        return replace(terms, amount=None, total=None, parts=())
    if terms.kind == "add_effect":
        terms = replace(terms, amount=None if terms.amount is None else scene.roll(terms.amount), parts=())
        # A preset's usual figure is rolled on acceptance.
        ready = with_preset(scene, replace(_effect(terms), amount=terms.amount or 0))
        checked_effect(scene, ready)
        return terms
    parts = tuple(DamagePart(scene.roll(part.amount), part.damage_type) for part in hit_points.parts_of(scene, terms))
    if terms.kind == "damage":
        return replace(terms, amount=None, damage_type=None, parts=parts)
    total = min(sum(int(part.amount) for part in parts), limits.AMOUNT)
    return replace(terms, amount=total, damage_type=None, parts=())


def _effect(terms: OfferTerms) -> commands.AddEffect:
    return commands.AddEffect(
        targets=(terms.target,),
        name=terms.name,
        preset=terms.preset,
        amount=terms.amount,
        conditions=terms.conditions,
        duration=terms.duration,
        source=terms.source,
        concentration=terms.concentration,
    )


def accept_offer(scene: Scene, command: commands.AcceptOffer) -> None:
    offer = _take(scene.actor(command.target), command.offer)
    if offer.proposal:
        take_action(scene, offer.proposal.intent, offer.id, offer.proposal.dice)
        return
    terms = offer.terms
    targets, amount = (terms.target,), terms.amount or 0
    match terms.kind:
        case "heal":
            hit_points.heal(scene, commands.Heal(targets, amount, by=terms.source))
        case "temp_hp":
            temp_hp(scene, commands.TempHp(targets, amount, terms.name, terms.duration))
        case "first_aid":
            _game_plays(scene, commands.FirstAid(terms.target, terms.total or 0, terms.source))
        case "stabilize":
            _game_plays(scene, commands.Stabilize(terms.target))
        case "add_effect":
            add_effect(scene, _effect(terms))
        case "damage":
            hit_points.damage(scene, command.hit(terms))


def _game_plays(scene: Scene, command: commands.Command) -> None:
    if command.type not in scene.rules.commands:
        raise Refusal(Reason.NOT_IN_THIS_GAME)
    scene.rules.commands[command.type](scene, command)


def decline_offer(scene: Scene, command: commands.DeclineOffer) -> None:
    who = scene.actor(command.target)
    offer = _take(who, command.offer)
    for other in _made_to(who, offer):
        other.tell(facts.OfferDeclined(), by=offer.terms.source)


def _made_to(who: Actor, offer: OpenOffer) -> list[Actor]:
    targets = offer.proposal.intent.targets if offer.proposal else (who.id,)
    return who.scene.each(target for target in targets if target in who.scene.creatures)


def _take(who: Actor, offer_id: str) -> OpenOffer:
    """From all to whom it was made."""
    offer = next((candidate for candidate in who.now.offers if candidate.id == offer_id), None)
    if offer is None:
        raise Refusal(Reason.NO_SUCH_OFFER)
    for other in _made_to(who, offer):
        other.now = replace(other.now, offers=tuple(kept for kept in other.now.offers if kept.id != offer_id))
    return offer
