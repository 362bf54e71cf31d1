"""Giving back what a hit cost. Nothing that has happened since is played again."""

from collections.abc import Sequence

from rules.kernel.max_hp import max_hp
from rules.kernel.rulebook import Debt
from rules.kernel.scene import Actor, Scene
from rules.mechanics.consequences import settle
from rules.mechanics.death import fatal
from rules.mechanics.expiry import release
from rules.mechanics.hit_points import damage
from rules.mechanics.temp_hp import pools_totalling
from rules.mechanics.tracks import with_totals
from rules.model import facts, limits
from rules.model.commands import Refund
from rules.model.creature import Creature, PromptKind
from rules.model.effects import Effect
from rules.model.events import Event, EventKind, Rule, step_of
from rules.model.past import Recollection
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Status
from rules.model.values import replace
from rules.roster import single_hits
from rules.roster.corrections import put_at
from rules.roster.returning import catch_up

# With one of these an entry did more to a creature than hit it.
MORE_THAN_A_HIT = {EventKind.TURN_STARTED, EventKind.TIME_PASSED, EventKind.RESTED, EventKind.ROUND_STARTED}
DIES_OF_ITS_WOUNDS = (Rule.THREE_FAILURES, Rule.MINUS_CON, Rule.REGENERATES_AT_ZERO)


def refund(scene: Scene, command: Refund) -> None:
    who = scene.actor(command.target)
    was = who.now
    mark = scene.mark()
    if command.entry is None or command != Refund(who.id, move=command.move, entry=command.entry, line=command.line):
        _give_figures(who, command)
    else:
        _take_back(who, scene.past(command.entry, who.id), step_of(command.line))
    rules, now = scene.rules, who.now
    regained = now.own_hp - was.own_hp + now.temp_hp - was.temp_hp + rules.nonlethal(was) - rules.nonlethal(now)
    who.tell(facts.Refunded(amount=max(regained, 0), hp=now.hp, status=now.status.value), Rule.REFUND, at=mark)
    _tell_the_rest(who, was)
    settle(scene)
    if command.move:
        mark = scene.mark()
        damage(scene, command.move)
        if command.entry and not command.move.by:  # Nobody's hit does not become that of whoever has the turn now.
            scene.events[mark:] = (
                replace(e, by=None) if e.kind is EventKind.DAMAGED else e for e in scene.events[mark:]
            )


def _take_back(who: Actor, past: Recollection, step: str) -> None:
    steps = single_hits.hits_on(who.id, past.events)
    if past.after is None or not steps:
        raise Refusal(Reason.NO_SUCH_HIT)
    if step and step not in steps:
        raise Refusal(Reason.NO_SUCH_LINE)
    wanted = ({step} if step else steps.keys()) - past.refunded
    if not wanted:
        raise Refusal(Reason.REFUNDED)
    hits = [event for key in steps if key in wanted for event in steps[key] if event.kind is EventKind.DAMAGED]
    if any(steps):
        _take_back_steps(who, past, past.after, wanted, hits)
    else:
        _take_back_hits(who, past, past.after, hits)
    if who.now.dead:
        return
    catch_up(who, past)
    fight, had_a_turn = who.scene.encounter, any(event.kind is EventKind.TURN_STARTED for event in past.later)
    if fight and past.fight and who.id in fight.order and who.id in past.fight.holds and not had_a_turn:
        who.scene.fight = replace(who.scene.fight, holds={**fight.holds, who.id: past.fight.holds[who.id]})


def _take_back_hits(who: Actor, past: Recollection, after: Creature, hits: Sequence[Event]) -> None:
    alone = not any(
        e.kind in MORE_THAN_A_HIT or (e.kind, e.creature) == (EventKind.REFUNDED, who.id) for e in past.events
    )
    before = past.before if alone else _but_for(hits, past, after)
    debt = _debt(who, before, after, past, hits)
    if alone and who.now == after and debt.hp == before.own_hp - after.own_hp:
        who.now = replace(before, offers=after.offers)
    elif not who.now.dead or _died_of_it(who.now, after, past, debt):
        _repay(who, debt, past)


def _take_back_steps(who: Actor, past: Recollection, left: Creature, steps: set[str], hits: Sequence[Event]) -> None:
    """It is owed the difference that they made, which is nothing if the other hits were enough to fell it."""
    before, after = (single_hits.without(who, past, left, out) for out in (past.refunded | steps, past.refunded))
    debt, was = _debt(who, before, after, past, hits), who.now
    if was.dead and not _died_of_it(was, after, past, debt):
        return
    totals = {}
    for name in (track.name for track in who.rules.tracks if track.rule):
        # What has healed since is owed no longer.
        healed = getattr(after, name) - min(getattr(state, name) for state in (after, *past.since))
        if (owed := getattr(after, name) - getattr(before, name) - healed) > 0:
            totals[name] = max(getattr(was, name) - owed, 0)
    who.now = with_totals(was, totals)
    if not (was.dead and before.dead):
        _repay(who, debt, past)
    if who.now.dead:  # Refunding another of the hits may yet raise it.
        who.now = replace(who.now, hp=was.hp + debt.hp)
    for effect in was.effects:
        if not who.now.effect(effect.name, effect.hidden):
            release(who, effect)


def _sum(hits: Sequence[Event], figure: str) -> int:
    return sum(hit.number(figure) for hit in hits)


def _but_for(hits: Sequence[Event], past: Recollection, after: Creature) -> Creature:
    """How a longer entry, such as a turn with ongoing damage, would have left the creature."""
    stopped = any((event.kind, event.creature) == (EventKind.REGENERATION_STOPPED, after.id) for event in past.events)
    return replace(
        after,
        hp=after.hp + _sum(hits, "lost"),
        status=past.before.status,
        temp=pools_totalling(past.before, min(after.temp_hp + _sum(hits, "temp"), limits.AMOUNT)),
        effects=tuple(effect for effect in after.effects if past.before.effect(effect.name, effect.hidden)),
        prompts=tuple(p for p in after.prompts if p.kind is not PromptKind.CONCENTRATION),
        regeneration_off=0 if stopped else after.regeneration_off,
    )


def _debt(who: Actor, before: Creature, after: Creature, past: Recollection, hits: Sequence[Event]) -> Debt:
    """What healing has made good since is owed no longer."""
    unshaped = [state for state in past.since if state.hp == state.own_hp]
    # A fall can end a rage, and so lower the maximum too.
    shrunk = 0 if before.shape else max(max_hp(who.rules, before) - max_hp(who.rules, after), 0)
    missing = (max_hp(who.rules, state) + shrunk - state.hp for state in unshaped)
    hp = min([before.own_hp - after.own_hp, *missing])
    nonlethal = min([_sum(hits, "nonlethal"), *map(who.rules.nonlethal, past.since)])
    hit_again = any(event.kind is EventKind.DAMAGED and event.number("amount") for event in past.later)
    stayed_down = all(state.status in (Status.DYING, Status.DEAD) for state in (after, *past.since))
    return Debt(before, after, max(hp, 0), max(nonlethal, 0), _sum(hits, "failures"), hit_again, stayed_down)


def _died_of_it(now: Creature, after: Creature, past: Recollection, debt: Debt) -> bool:
    bled_out = not debt.hit_again and now.death is not None and now.death.cause in DIES_OF_ITS_WOUNDS
    return debt.stayed_down and (bled_out or all(state.dead for state in (after, *past.since)))


def _repay(who: Actor, debt: Debt, past: Recollection) -> None:
    now, before, after = who.now, debt.before, debt.after
    told = {event.kind for event in past.later}
    who.now = replace(
        who.now,
        effects=_effects_without_it(now, before, after),
        concentration=now.concentration or (None if after.concentration else before.concentration),
        prompts=tuple(p for p in now.prompts if p in before.prompts or p not in after.prompts),
        traits_used=tuple(t for t in now.traits_used if t in before.traits_used or t not in after.traits_used),
        death=None,
    )
    if after.regeneration_off > before.regeneration_off and EventKind.REGENERATION_STOPPED not in told:
        who.now = replace(
            who.now, regeneration_off=max(now.regeneration_off - (after.regeneration_off - before.regeneration_off), 0)
        )
    if told.isdisjoint((EventKind.RESTED, EventKind.TEMP_GAINED, EventKind.TEMP_ENDED)):
        _refill_pools(who, before, after)
    who.rules.repay(who, debt)
    if fatal(who):
        who.now = now


def _effects_without_it(now: Creature, before: Creature, after: Creature) -> tuple[Effect, ...]:
    """What the hit put on goes, what it ended comes back, and what it wore down is mended."""
    effects = []
    for effect in now.effects:
        old, new = before.effect(effect.name, effect.hidden), after.effect(effect.name, effect.hidden)
        if old and new:
            effects.append(_mended(effect, (old.stops_up_to or 0) - (new.stops_up_to or 0)))
        elif old or not new:
            effects.append(effect)
    ended = [e for e in before.effects if not (after.effect(e.name, e.hidden) or now.effect(e.name, e.hidden))]
    return (*effects, *ended[: max(limits.EFFECTS - len(effects), 0)])


def _refill_pools(who: Actor, before: Creature, after: Creature) -> None:
    def left(creature: Creature, source: str) -> int:
        return sum(pool.amount for pool in creature.temp if pool.source == source)

    refilled = [
        replace(pool, amount=left(who.now, pool.source) + pool.amount - left(after, pool.source))
        for pool in before.temp
    ]
    others = [pool for pool in who.now.temp if not left(before, pool.source)]
    who.now = replace(who.now, temp=tuple(pool for pool in (*refilled, *others) if pool.amount > 0))


def _give_figures(who: Actor, command: Refund) -> None:
    before = who.now
    if command.hp or (command.failures and before.dead):
        put_at(who, min(max(before.hp + command.hp, who.rules.least_hp), max_hp(who.rules, before)))
    given_back = command.totals()
    tallies = {track.name for track in who.rules.tracks if not track.rule and track.most is not True}
    totals = who.rules.totals(before)
    who.now = with_totals(who.now, {name: max(totals[name] - given_back.get(name, 0), 0) for name in tallies})
    if command.temp_hp and not who.now.dead:
        who.now = replace(who.now, temp=pools_totalling(who.now, min(who.now.temp_hp + command.temp_hp, limits.AMOUNT)))
    who.now = replace(
        who.now, effects=tuple(_mended(effect, command.stopped.get(effect.name, 0)) for effect in who.now.effects)
    )


def _mended(effect: Effect, stopped: int) -> Effect:
    if not effect.stops_up_to or stopped <= 0:
        return effect
    return replace(effect, stops_up_to=min(effect.stops_up_to + stopped, limits.AMOUNT))


def _tell_the_rest(who: Actor, was: Creature) -> None:
    now = who.now
    for told, having, lacking in ((facts.EffectEnded, was, now), (facts.EffectAdded, now, was)):
        for effect in having.effects:
            if not lacking.effect(effect.name, effect.hidden):
                with who.scene.secretly(effect.hidden):
                    who.tell(told(effect=effect.name), Rule.REFUND)
    if now.shape and not was.shape:
        who.tell(facts.FormTaken(form=now.shape, hp=now.hp), Rule.REFUND)
    for prompt in was.prompts:
        if prompt.kind is PromptKind.CONCENTRATION and prompt not in now.prompts:
            with who.scene.secretly(prompt.secret):
                who.tell(facts.Spared(spared="concentration"), Rule.REFUND)
    if now.regeneration_off < was.regeneration_off:
        who.tell(facts.Spared(spared="regeneration"), Rule.REFUND)
    for track in who.rules.tracks:
        if track.rule and (total := getattr(now, track.name)) != getattr(was, track.name):
            who.tell(facts.Afflicted(affliction=track.name, amount=total), Rule.REFUND)
    failures = who.rules.tally(now).failures
    if failures < who.rules.tally(was).failures and now.hp <= 0:
        who.tell(facts.Spared(spared="failures", failures=failures), Rule.REFUND)
