"""Damage and healing: the parts that every game shares."""

from rules.kernel.max_hp import max_hp
from rules.kernel.scene import Actor, Ruleset, Scene
from rules.mechanics.consequences import settle
from rules.mechanics.expiry import end_effect
from rules.model import commands, facts
from rules.model.amounts import most
from rules.model.creature import Creature
from rules.model.defenses import Blow, Wound
from rules.model.effects import Effect
from rules.model.events import Rule
from rules.model.hits import DamagePart, Hit
from rules.model.qualities import Trait
from rules.model.refusals import Reason, Refusal
from rules.model.terms import DAMAGE_TYPES, term
from rules.model.values import replace

# It misses its next turn's start, and is back at the one after.
REGENERATION_OFF_FOR = 2


def damage(scene: Scene, command: commands.Damage) -> None:
    targets = scene.living(command.targets)
    saved = set(command.saved)
    if not saved <= set(command.targets):
        raise Refusal(Reason.SAVED_NOT_TARGET)
    if command.coup_de_grace and not all(can_take_coup_de_grace(scene.rules, who.now) for who in targets):
        raise Refusal(Reason.NOT_HELPLESS)
    blow = Blow(
        parts=tuple((scene.roll(part.amount), part.damage_type or "") for part in parts_of(scene, command)),
        tags=frozenset(map(term, command.tags)),
        enhancement=command.enhancement,
        dodgeable=command.dodgeable,
        ignore=command.ignore,
        critical=command.critical,
        merciful=command.nonlethal or command.knock_out,
        coup_de_grace=command.coup_de_grace,
        by=credited(scene, command.by),
    )
    caught = {who.id: who.now for who in targets}
    for who in scene.each(command.targets):
        if who.now.dead and who.now.concealed:  # A hit that went untold would give its death away.
            who.tell(facts.Damaged(amount=0, hp=who.now.hp), by=blow.by)
        strike(who, blow, saved=who.id in saved, caught=caught.get(who.id))


def can_take_coup_de_grace(rules: Ruleset, creature: Creature) -> bool:
    return not creature.dead and "coup_de_grace" in rules.sensible_commands(creature, True)


def parts_of(scene: Scene, hit: Hit) -> list[DamagePart]:
    if hit.parts and (hit.amount is not None or hit.damage_type):
        raise Refusal(Reason.AMOUNT_AND_PARTS)
    if hit.amount is None and not hit.parts:
        raise Refusal(Reason.NO_AMOUNT)
    return [checked_part(scene, part) for part in hit.parts or [DamagePart(hit.amount or 0, hit.damage_type)]]


def checked_part(scene: Scene, part: DamagePart) -> DamagePart:
    """A mistyped type would slip past every defence, so it is refused."""
    damage_type = term(part.damage_type or "untyped")
    if damage_type == "untyped":
        return DamagePart(part.amount)
    if damage_type not in DAMAGE_TYPES:
        raise Refusal(Reason.UNKNOWN_DAMAGE_TYPE, found=damage_type, choices=list(scene.rules.damage_types))
    return DamagePart(part.amount, damage_type)


def credited(scene: Scene, by: str | None) -> str | None:
    if by:
        return scene.actor(by).id
    # An action names its own source, and a trap has none.
    return scene.encounter.turn if scene.encounter and not scene.line else None


def strike(who: Actor, blow: Blow, saved: bool = False, caught: Creature | None = None) -> Wound | None:
    """Resolve each part against the defences, and take their sum as one instance of damage.

    A blow lands on all its targets at once. `caught` is this one as it stood then, before a caster's fall ended a ward.
    """
    if who.now.dead:
        return None
    before = who.now
    wound = Wound(caught or before, blow, saved)
    who.rules.defend(wound)
    _show_working(who, wound)
    sharers = _sharers(who, wound)
    mark = who.scene.mark()
    if wound.stops_regeneration():
        who.now = replace(who.now, regeneration_off=REGENERATION_OFF_FOR)
        who.tell(facts.RegenerationStopped(), Rule.REGENERATION_STOPPED)
    if wound.total:
        who.rules.suffer(who, wound.total, blow)
    who.tell(_damaged(who, before, wound), who.rules.merciful_rule if blow.merciful else blow.rule, blow.by, at=mark)
    _wear_down(who, wound)
    settle(who.scene)
    for sharer, amount, effect in sharers:
        with who.scene.secretly(effect.hidden):
            strike(sharer, Blow(((amount, ""),), Rule.SHARED_DAMAGE, by=blow.by))
    return wound


def _sharers(who: Actor, wound: Wound) -> list[tuple[Actor, int, Effect]]:
    """Who else takes how much of what got through the defences. Their part is not shared on."""
    sharers = []
    for effect in wound.creature.effects if wound.blow.rule is not Rule.SHARED_DAMAGE else ():
        source = who.scene.creatures.get(effect.source or "") if effect.shares and effect.source != who.id else None
        if source and not source.dead and (whole := wound.total):
            if effect.shares == "half":
                wound.shared += whole - whole // 2
                with who.scene.secretly(effect.hidden):
                    who.tell(facts.Adjusted(before=whole, amount=wound.total, damage_type=""), Rule.SHARED_DAMAGE)
            sharers.append((who.scene.actor(source.id), whole - wound.total or whole, effect))
    return sharers


def _damaged(who: Actor, before: Creature, wound: Wound) -> facts.Damaged:
    rules, after = who.rules, who.now
    in_one_shape = before.shape == after.shape
    told = facts.Damaged(
        amount=wound.total,
        hp=after.hp,
        dealt=sum(amount for amount, _ in wound.blow.parts),
        max_hp=max_hp(rules, after),
        lost=max((before.hp if in_one_shape else before.own_hp) - after.hp, 0),
        temp=before.temp_hp - after.temp_hp,
        nonlethal=rules.nonlethal(after) - rules.nonlethal(before),
        failures=max(rules.tally(after).failures - rules.tally(before).failures, 0),
        saved=wound.saved,
        critical=wound.blow.critical,
        types=list(dict.fromkeys(filter(None, wound.types))) or None,
    )
    if not who.scene.line:
        return told
    blow = wound.blow
    return replace(
        told,
        parts=[f"{amount} {damage_type}".strip() for amount, damage_type in blow.parts],
        tags=sorted(blow.tags) or None,
        enhancement=blow.enhancement,
        dodgeable=blow.dodgeable,
        merciful=blow.merciful,
    )


def _wear_down(who: Actor, wound: Wound) -> None:
    for worn, stopped in wound.worn:
        if (left := (worn.stops_up_to or 0) - stopped) > 0:
            who.now = replace(
                who.now, effects=tuple(replace(e, stops_up_to=left) if e is worn else e for e in who.now.effects)
            )
        else:
            end_effect(who, worn, Rule.USED_UP)


def _show_working(who: Actor, wound: Wound) -> None:
    if wound.steps:
        secret = any(e.hidden and (e.defenses or e.traits or e.ongoing) for e in wound.creature.effects)
        with who.scene.secretly(secret):
            for step in wound.steps:
                told = facts.Adjusted(
                    before=step.before, amount=step.after, damage_type=step.damage_type, worn=step.worn
                )
                who.tell(told, step.rule)


def heal(scene: Scene, command: commands.Heal) -> None:
    targets = scene.living(command.targets)
    amount = scene.roll(command.amount)
    for who in targets:
        own = most(command.amount) if who.now.has(Trait.BEST_HEALING) else amount
        restore(who, own, Rule.HEALING, by=credited(scene, command.by))


def restore(who: Actor, amount: int, rule: Rule, by: str | None = None) -> None:
    """Healing stops at the maximum, and defences never touch it."""
    before = who.now
    blocked = before.has(Trait.NO_HEALING)
    mark = who.scene.mark()
    if amount and not blocked:
        who.rules.heal(who, amount, rule)
    healed = facts.Healed(
        amount=who.now.hp - before.hp,
        offered=amount,
        hp=who.now.hp,
        max_hp=max_hp(who.rules, who.now),
        nonlethal=who.rules.nonlethal(before) - who.rules.nonlethal(who.now),
    )
    who.tell(healed, Rule.HEALING_BLOCKED if blocked else rule, by, at=mark)
    settle(who.scene)
