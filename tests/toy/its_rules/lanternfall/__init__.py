"""Nobody rolls against death. Each fall leaves a scar, and the third kills. A heavy hit rattles."""

from collections.abc import Sequence
from pathlib import Path

from rules.kernel.max_hp import max_hp
from rules.kernel.rulebook import Condition, Debt, Track
from rules.kernel.scene import Actor, Ruleset, Scene
from rules.mechanics.death import die
from rules.mechanics.hit_points import restore
from rules.mechanics.temp_hp import spend_temp_hp
from rules.mechanics.tracks import add_to_totals, recover
from rules.model.commands import Rest
from rules.model.creature import Creature
from rules.model.defenses import Blow, Wound
from rules.model.effects import HOUR
from rules.model.events import Rule
from rules.model.modifiers import Modifier
from rules.model.sheet import Status
from rules.model.values import replace
from rules.time.clock import elapse
from rules.time.rests import each_day, end_long_rest

SCARRED, LAST_SCAR, RATTLED = Rule.own("scarred"), Rule.own("last_scar"), Rule.own("rattled")
FATAL_SCARS = 3
HEAVY_HIT = 10


class Wanderer(Creature, frozen=True, kw_only=True):
    scars: int = 0
    rattled: int = 0


class Lanternfall(Ruleset[Wanderer]):
    name = family = "lanternfall"
    creature = Wanderer

    conditions = {
        "rattled": Condition(track="rattled"),
        "snared": Condition(modifiers=(Modifier("speed", times=0),)),
        "unconscious": Condition(),
    }
    tracks = (
        Track("scars", FATAL_SCARS, SCARRED, recovery=1, modifiers=lambda total: [Modifier("speed", -5 * total)]),
        Track("rattled", 4, RATTLED, recovery=4, modifiers=lambda total: [Modifier("ac", -total)]),
    )
    saves = {"con": "con_save", "wis": "wis_save"}
    damage_types = ("slashing", "fire")
    preset_files = (Path(__file__).with_name("presets.toml"),)
    rests = {"vigil": 6 * HOUR}
    options = ("bloodied",)

    def hp_modifier(self, creature: Wanderer) -> int:
        return 0

    def defend(self, wound: Wound) -> None:
        wound.save(evasion=False, improved=False)

    def statuses(self, creature: Wanderer) -> tuple[Status, ...]:
        return (Status.UP,) if creature.hp else (Status.STABLE,)

    def fatal(self, creature: Wanderer, maximum: int) -> Rule | None:
        return LAST_SCAR if creature.scars >= FATAL_SCARS else None

    def suffer(self, who: Actor[Wanderer], damage: int, blow: Blow) -> None:
        if not (left := spend_temp_hp(who, damage)):
            return
        self.set_hp(who, max(who.now.hp - left, 0))
        if who.now.hp == 0 and not who.now.in_party:
            die(who, Rule.MONSTER_DIES)
        elif who.now.hp == 0:
            add_to_totals(who, [("scars", 1)])
        elif left >= HEAVY_HIT:
            add_to_totals(who, [("rattled", 2)])

    def heal(self, who: Actor[Wanderer], amount: int, rule: Rule) -> None:
        self.set_hp(who, min(who.now.hp + amount, max_hp(self, who.now)))

    def set_hp(self, who: Actor[Wanderer], hp: int) -> None:
        who.now = replace(who.now, hp=hp, status=Status.UP if hp else Status.STABLE)

    def resize(self, who: Actor[Wanderer], before: Wanderer, gain: int) -> None:
        if not who.now.dead:
            self.heal(who, gain, Rule.MAXIMUM)

    def repay(self, who: Actor[Wanderer], debt: Debt[Wanderer]) -> None:
        who.now = replace(who.now, scars=max(who.now.scars - debt.after.scars + debt.before.scars, 0))
        super().repay(who, debt)

    def has_upkeep(self, creature: Wanderer) -> bool:
        return creature.rattled > 0

    def end_turn(self, who: Actor[Wanderer]) -> None:
        add_to_totals(who, [("rattled", -1)])

    def rest(self, scene: Scene[Wanderer], command: Rest, resting: Sequence[Actor[Wanderer]]) -> None:
        for _ in each_day(scene, command):
            elapse(scene, self.rests[command.kind])
            for who in scene.living(each.id for each in resting):
                end_long_rest(who)
                recover(who)
                restore(who, max_hp(self, who.now), Rule.HEALING)


RULESETS = (Lanternfall(),)
