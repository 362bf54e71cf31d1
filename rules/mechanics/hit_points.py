"""Damage, healing and temporary hit points: the parts that every game shares."""

from msgspec.structs import replace

from rules import commands, durations, limits
from rules.conditions import conditions
from rules.consequences import settle
from rules.creature import Creature
from rules.defenses import Blow, Wound
from rules.effects import DamagePart, Ending, TempHp
from rules.events import EventKind, Figure, Rule
from rules.expiry import end_effect
from rules.maximum import max_hp
from rules.refusals import Reason, Refusal
from rules.scene import Actor, Scene
from rules.sheet import Trait
from rules.terms import DAMAGE_TYPES, term

# It misses its next turn's start, and is back at the one after.
REGENERATION_OFF_FOR = 2


def damage(scene: Scene, command: commands.Damage) -> None:
    targets = scene.living(command.targets)
    saved = set(command.saved)
    if not saved <= set(command.targets):
        raise Refusal(Reason.SAVED_NOT_TARGET)
    if command.coup_de_grace and any("helpless" not in conditions(scene.rules, who.now) for who in targets):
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
            who.tell(EventKind.DAMAGED, by=blow.by, amount=0, hp=who.now.hp)
        strike(who, blow, saved=who.id in saved, caught=caught.get(who.id))


def parts_of(scene: Scene, hit: commands.Hit) -> list[DamagePart]:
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
    return scene.encounter.turn if scene.encounter else None


def strike(who: Actor, blow: Blow, saved: bool = False, caught: Creature | None = None) -> None:
    """Resolve each part against the defences, and take their sum as one instance of damage.

    A blow lands on all its targets at once. `caught` is this one as it stood then, before a caster's fall ended a ward.
    """
    if who.now.dead:
        return
    before = who.now
    wound = Wound(caught or before, blow, saved)
    who.rules.defend(wound)
    _show_working(who, wound)
    rule = Rule.NONLETHAL if blow.merciful and "nonlethal" in who.rules.figures else blow.rule
    with who.announcing(EventKind.DAMAGED, rule, blow.by, amount=wound.total) as figures:
        if wound.stops_regeneration():
            who.set(regeneration_off=REGENERATION_OFF_FOR)
            who.tell(EventKind.REGENERATION_STOPPED, Rule.REGENERATION_STOPPED)
        if wound.total:
            who.rules.suffer(who, wound.total, blow)
        details = {
            "dealt": sum(amount for amount, _ in blow.parts),
            "max_hp": max_hp(who.rules, who.now),
            **_cost(before, who.now),
            "saved": saved,
            "critical": blow.critical,
        }
        figures |= {name: figure for name, figure in details.items() if figure}
        if wound.typed:
            figures["types"] = list(dict.fromkeys(filter(None, wound.types)))
    _wear_down(who, wound)
    settle(who.scene)


def _wear_down(who: Actor, wound: Wound) -> None:
    for worn, stopped in wound.worn:
        if (left := (worn.stops_up_to or 0) - stopped) > 0:
            who.set(effects=tuple(replace(e, stops_up_to=left) if e is worn else e for e in who.now.effects))
        else:
            end_effect(who, worn, Rule.USED_UP)


def _show_working(who: Actor, wound: Wound) -> None:
    if wound.steps:
        secret = any(e.hidden and (e.defenses or e.traits or e.ongoing) for e in wound.creature.effects)
        with who.scene.secretly(secret):
            for step in wound.steps:
                figures: dict[str, Figure] = {
                    "before": step.before,
                    "amount": step.after,
                    "damage_type": step.damage_type,
                    **({"worn": step.worn} if step.worn else {}),
                }
                who.scene.record(EventKind.ADJUSTED, who.id, step.rule, figures, ())


def _cost(before: Creature, after: Creature) -> dict[str, int]:
    """What a refund would give back."""
    left_form = before.form and not after.form and before.form.own_hp
    return {
        "lost": max((left_form or before.hp) - after.hp, 0),
        "temp": before.temp_hp - after.temp_hp,
        "nonlethal": after.nonlethal - before.nonlethal,
        "failures": max(after.failures - before.failures, 0),
    }


def spend_temp_hp(who: Actor, damage: int) -> int:
    """Temporary hit points go first, the oldest pool before the others. Returns the damage that gets past."""
    if who.now.temp:
        pools = []
        for pool in who.now.temp:
            absorbed = min(pool.amount, damage)
            damage -= absorbed
            if absorbed < pool.amount:
                pools.append(replace(pool, amount=pool.amount - absorbed))
        who.set(temp=tuple(pools))
    return damage


def heal(scene: Scene, command: commands.Heal) -> None:
    targets = scene.living(command.targets)
    amount = scene.roll(command.amount)
    for who in targets:
        restore(who, amount, Rule.HEALING, by=credited(scene, command.by))


def restore(who: Actor, amount: int, rule: Rule, by: str | None = None) -> None:
    """Healing stops at the maximum, and defences never touch it."""
    before = who.now
    blocked = before.has(Trait.NO_HEALING)
    with who.announcing(EventKind.HEALED, Rule.HEALING_BLOCKED if blocked else rule, by, offered=amount) as figures:
        if amount and not blocked:
            who.rules.heal(who, amount, rule)
        figures |= {"amount": who.now.hp - before.hp, "max_hp": max_hp(who.rules, who.now)}
        if who.now.nonlethal < before.nonlethal:
            figures["nonlethal"] = before.nonlethal - who.now.nonlethal
    settle(who.scene)


def temp_hp(scene: Scene, command: commands.TempHp) -> None:
    targets = scene.living(command.targets)
    endings = {target: durations.begin(scene, command.duration, target) for target in command.targets}
    amount = scene.roll(command.amount)
    for who in targets:
        grant_temp_hp(who, amount, command.source.strip(), endings[who.id], command.replace)


def rival_pools(rule: Rule, creature: Creature, source: str) -> list[TempHp]:
    """The pools that a new grant does not stack with: all in 5e, and its own source's in Pathfinder."""
    return [p for p in creature.temp if rule is Rule.TEMP_ONE_POOL or p.source.casefold() == source.casefold()]


def grant_temp_hp(who: Actor, amount: int, source: str, ending: Ending | None = None, insist: bool = False) -> None:
    rule = who.rules.temp_hp_rule
    rivals = rival_pools(rule, who.now, source)
    if not insist and amount <= sum(pool.amount for pool in rivals):
        who.tell(EventKind.TEMP_KEPT, rule, amount=amount, temp_hp=who.now.temp_hp)
        return
    pools = [pool for pool in who.now.temp if pool not in rivals]
    if len(pools) >= limits.POOLS:
        raise Refusal(Reason.TOO_MANY, limit=limits.POOLS)
    who.set(temp=(*pools, TempHp(amount, source, ending)) if amount else tuple(pools))
    who.tell(EventKind.TEMP_GAINED, rule, amount=amount, temp_hp=who.now.temp_hp)
