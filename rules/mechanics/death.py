"""Death, and the two ways back from it."""

from rules.kernel.max_hp import Health, max_hp
from rules.kernel.rulebook import Revival
from rules.kernel.scene import Actor, Scene
from rules.mechanics.expiry import end_effects
from rules.model import facts
from rules.model.commands import Kill, RevealDeathSaves, Revive
from rules.model.creature import Death
from rules.model.events import Rule
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Status
from rules.model.table import Own
from rules.model.values import replace


def die(who: Actor, cause: Rule) -> None:
    """Death clears temporary hit points, and leaves hit points no higher than where death comes."""
    hp = min(who.now.hp, who.rules.dies_at(who.now) or 0)
    who.now = replace(
        who.now, status=Status.DEAD, death=Death(cause.value, who.scene.clock), hp=hp, temp=(), prompts=()
    )
    who.tell(facts.Died(health=Health.DEAD.value), cause)


def kill(scene: Scene, command: Kill) -> None:
    die(scene.alive(command.target), Rule.KILLED)


def begin_revival(scene: Scene[Own], command: Revive) -> tuple[Actor[Own], Revival, str]:
    who = scene.actor(command.target)
    spell = "_".join(command.spell.casefold().split())
    if spell not in scene.rules.revivals:
        raise Refusal(Reason.UNKNOWN_SPELL, found=command.spell, choices=list(scene.rules.revivals))
    if not who.now.dead:
        raise Refusal(Reason.NOT_DEAD)
    end_effects(who, lambda effect: effect.ends_when_healed, Rule.REVIVAL)
    who.now = replace(who.now, status=Status.UP, death=None, concealed=False)
    return who, scene.rules.revivals[spell], spell


def fatal(who: Actor) -> Rule | None:
    return who.rules.fatal(who.now, max_hp(who.rules, who.now))


def require_viable(who: Actor) -> None:
    if not who.now.dead and fatal(who):
        raise Refusal(Reason.WOULD_DIE_AGAIN)


def reveal_death_saves(scene: Scene, command: RevealDeathSaves) -> None:
    who = scene.actor(command.target)
    if not who.now.concealed:
        raise Refusal(Reason.NOT_CONCEALED)
    reveal_fate(who)


def reveal_fate(who: Actor) -> None:
    who.now = replace(who.now, concealed=False)
    who.tell(facts.FateRevealed(status=who.now.status.value))
