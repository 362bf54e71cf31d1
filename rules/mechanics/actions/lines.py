"""Playing one line of an action: an attack, a save or a check on one target, and the riders that follow it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

from rules.kernel.resolver import check_against
from rules.kernel.scene import Actor, Scene
from rules.mechanics import counters
from rules.mechanics.actions import landing
from rules.mechanics.actions.amounts import Parts, roll_damage, roll_for_all, roll_help
from rules.mechanics.actions.attacks import aim_at, attack_roll, swing
from rules.mechanics.consequences import settle
from rules.mechanics.hit_points import strike
from rules.model import facts, limits
from rules.model.actions import LEGENDARY_RESISTANCE, Action, Amounts, Call, Intent, Threat
from rules.model.creature import Creature, Prompt, PromptKind, without_secrets
from rules.model.dice import D20, Check
from rules.model.events import Event, Roll, Rule
from rules.model.refusals import Reason, Refusal
from rules.model.values import replace

ATTACK_OUTCOMES = ("hit", "miss", "critical")
SAVE_OUTCOMES = ("passed", "failed")
NO_CALL = Call()
Line = TypeVar("Line", bound=facts.D20Line)


@dataclass(frozen=True)
class Deed:
    """One action in play. Each mapping goes by line."""

    scene: Scene
    intent: Intent | None = None
    shown: bool = False
    calls: Mapping[str, Call] = field(default_factory=dict)
    dice: Mapping[str, tuple[Roll, ...]] = field(default_factory=dict)  # Thrown already.
    told: Mapping[str, Event] = field(default_factory=dict)  # Settled already, when it is played again.
    caught: Mapping[str, Creature] = field(default_factory=dict)  # Each target as a blast on all at once finds it.

    def play(self, line: str, source: str | None, action: Action, who: Actor, amounts: Amounts | None = None) -> None:
        """`amounts` were rolled for several targets."""
        call = self.calls.get(line, NO_CALL)
        if call.outcome and call.outcome not in (SAVE_OUTCOMES if action.attack is None else ATTACK_OUTCOMES):
            raise Refusal(Reason.WRONG_OUTCOME)
        thrown = (Roll(20, call.die, typed=True),) if call.die else ()
        with self.scene.on_line(line, (*thrown, *self.dice.get(line, ()))):
            if action.attack is not None:
                self._attack(line, source, action, who, call)
                return
            amounts = amounts or roll_for_all(self.scene, self._creature(source), action, call.amount)
            threat = Threat(line=line, action=action, source=source, amounts=amounts, shown=self.shown)
            if (action.save or action.check) and not landing.only_mends(who, action):
                self._test(threat, who, call)
            elif landing.passes_over(who.now, action):
                who.tell(facts.Unaffected())
            else:
                self.land(threat, who, passed=False, halved=call.halved)

    def _creature(self, key: str | None) -> Creature | None:
        return self.scene.creatures.get(key or "")

    def _retold(self, line: str) -> Call | None:
        """How the line went, if that is settled."""
        event = self.told.get(line)
        if event is None or event.figures["outcome"] not in (*ATTACK_OUTCOMES, *SAVE_OUTCOMES):
            return None
        self.scene.events.append(event)
        return msgspec.convert({name: event.figures.get(name, False) for name in ("outcome", "halved")}, Call)

    def _with_roll(self, told: Line, roll: D20, real: Check, known: Check) -> Line:
        """`known` is the check without what the roller's player may not know of."""
        if not roll.rolls:
            return told
        told = replace(told, natural=roll.natural, modifier=roll.modifier, total=roll.total)
        if (real.modifier, real.dice) == (known.modifier, known.dice):
            return told
        return replace(told, known_modifier=known.modifier_in(roll, self.scene.dice))

    # Attacks

    def _attack(self, line: str, source: str | None, action: Action, who: Actor, call: Call) -> None:
        ruling = self._retold(line) or self._roll_attack(source, action, who, call)
        if ruling.outcome == "miss":
            return
        if landing.passes_over(who.now, action):
            who.tell(facts.Unaffected())
            return
        attacker, critical = self._creature(source), ruling.outcome == "critical"
        stopped = False
        if action.parts:
            parts, bruises = self._at_least(roll_damage(self.scene, attacker, action, call.amount, critical), action)
            blow = landing.blow_of(action, parts, source, critical)
            wound = strike(who, blow._replace(merciful=blow.merciful or bruises), saved=ruling.halved)
            reduced = bool(wound and not wound.total and any(s.rule is Rule.DAMAGE_REDUCTION for s in wound.steps))
            stopped = reduced and who.rules.riders_need_a_wound
        landing.give_help(
            who, action, roll_help(self.scene, attacker, action, None if action.parts else call.amount), source
        )
        landing.afflict(who, action, attacker, times=2 if critical else 1, levels_only=stopped)
        if not stopped:
            self._follow_up(line, source, action, who)

    def _roll_attack(self, source: str | None, action: Action, who: Actor, call: Call) -> Call:
        rules, attacker = who.rules, self._creature(source)
        aim = aim_at(rules, attacker, who.now, action, self.intent)
        told = facts.Attacked(
            action=action.name, outcome=call.outcome or "", shown=self.shown, ac=aim.check.dc, halved=call.halved
        )
        if call.outcome:
            who.tell(told, Rule.ATTACK_ROLL, source)
            return call
        went = swing(aim, self.scene.dice, die_is_chosen=call.die is not None)
        known = attack_roll(rules, attacker and without_secrets(attacker), action)
        told = replace(
            self._with_roll(told, went.roll, aim.check, known.plus(self.intent.bonus if self.intent else 0)),
            outcome=went.outcome,
            confirmation=went.confirmation,
            miss_chance=aim.miss_chance if went.lost_to_chance else None,
        )
        who.tell(told, Rule.MISS_CHANCE if went.lost_to_chance else Rule.ATTACK_ROLL, source, rolls=went.rolls)
        return replace(call, outcome=went.outcome)

    def _at_least(self, parts: Parts, action: Action) -> tuple[Parts, bool]:
        """No part heals. Also says whether the hit is too feeble to be lethal."""
        (first, damage_type), *others = ((max(amount, 0), damage_type) for amount, damage_type in parts)
        feeble = not first and self.scene.rules.feeble_hits_bruise and "spell" not in action.words
        return ((first or int(feeble), damage_type), *others), feeble and not any(amount for amount, _ in others)

    # Saves and checks

    def _test(self, threat: Threat, who: Actor, call: Call) -> None:
        action = threat.action
        check = check_against(who.rules, who.now, action)
        if ruling := self._retold(threat.line):
            self.land(threat, who, ruling.outcome == "passed", ruling.halved)
        elif call.outcome:
            self.settle_test(threat, who, D20(passed=call.outcome == "passed"))
        elif landing.is_immune(who, action, threat.source):
            self._tell_test(threat, who, "passed", immune=True)
        elif call.die:
            self.settle_test(threat, who, check._replace(advantage=False, disadvantage=False).roll(self.scene.dice))
        elif self._asks(who) and not check.fails:
            self._ask(threat, who, PromptKind.SAVE if action.save else PromptKind.CHECK)
        else:
            self.settle_test(threat, who, check.roll(self.scene.dice))

    def _asks(self, who: Actor) -> bool:
        return who.now.in_party and not (self.intent and self.intent.roll_all) and _has_room(who)

    def _ask(self, threat: Threat, who: Actor, kind: PromptKind, roll: D20 | None = None) -> None:
        prompt = Prompt(self.scene.dice.new_id(), kind, threat.action.dc or 0, threat=threat)
        who.now = replace(who.now, prompts=(*who.now.prompts, prompt))
        # That a foe may yet shrug it off is the GM's to know.
        with self.scene.secretly(roll is not None):
            self._tell_test(threat, who, "asked", roll, test=kind)

    def settle_test(self, threat: Threat, who: Actor, roll: D20) -> None:
        action = threat.action
        if action.save and not roll.passed and counters.can_pay(who.now, LEGENDARY_RESISTANCE, 1) and _has_room(who):
            self._ask(threat, who, PromptKind.LEGENDARY_RESISTANCE, roll)
            return
        self._tell_test(threat, who, "rolled" if action.dc is None else "passed" if roll.passed else "failed", roll)
        self.land(threat, who, roll.passed or action.dc is None)

    def settle_resistance(self, threat: Threat, who: Actor, used: bool) -> None:
        if used:
            counters.spend(who, LEGENDARY_RESISTANCE, 1, Rule.LEGENDARY_RESISTANCE)
        self._tell_test(threat, who, "passed" if used else "failed")
        self.land(threat, who, used)

    def _tell_test(
        self,
        threat: Threat,
        who: Actor,
        outcome: str,
        roll: D20 | None = None,
        *,
        test: PromptKind | None = None,
        immune: bool = False,
    ) -> None:
        action, rules = threat.action, who.rules
        told = facts.Tested(
            action=action.name,
            outcome=outcome,
            shown=threat.shown,
            test=(test or (PromptKind.SAVE if action.save else PromptKind.CHECK)).value,
            against=action.tests,
            dc=action.dc,
            secret_dc=not self.scene.options.show_dcs,
            immune=immune,
        )
        if roll:
            known = check_against(rules, without_secrets(who.now), action)
            told = self._with_roll(told, roll, check_against(rules, who.now, action), known)
        rule = Rule.SAVING_THROW if action.save else Rule.CHECK
        by = threat.source if self._creature(threat.source) else None
        who.tell(
            told,
            Rule.LEGENDARY_RESISTANCE if test is PromptKind.LEGENDARY_RESISTANCE else rule,
            by,
            rolls=roll.rolls if roll else (),
        )

    # What lands

    def land(self, threat: Threat, who: Actor, passed: bool, halved: bool = False) -> None:
        action, source = threat.action, self._creature(threat.source)
        by = source.id if source else None
        if action.parts and (not passed or (action.save and action.save.success == "half")):
            parts = tuple((n // 2 if halved else n, kind) for n, kind in landing.typed(action, threat.amounts.parts))
            strike(who, landing.blow_of(action, parts, by), passed, self.caught.get(threat.line))
        landing.give_help(who, action, threat.amounts, by, saved=passed)
        if not passed:
            landing.afflict(who, action, source)
            self._follow_up(threat.line, by, action, who)

    def _follow_up(self, line: str, source: str | None, action: Action, who: Actor) -> None:
        landing.put_effect(who, action, self._creature(source))
        settle(self.scene)
        for number, rider in enumerate(action.riders, 1):
            if not who.now.dead:
                self.play(f"{line}.{number}", source, rider, who)


def answer_threat(who: Actor, kind: PromptKind, threat: Threat, roll: D20) -> None:
    deed = Deed(who.scene, shown=threat.shown)
    with who.scene.on_line(threat.line):
        if kind is PromptKind.LEGENDARY_RESISTANCE:
            deed.settle_resistance(threat, who, roll.passed)
        else:
            deed.settle_test(threat, who, roll)


def _has_room(who: Actor) -> bool:
    return len(who.now.prompts) < limits.PROMPTS
