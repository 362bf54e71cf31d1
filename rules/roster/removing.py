"""Taking creatures off the table, and bringing one back."""

from collections.abc import Sequence

from rules.kernel.max_hp import max_hp
from rules.kernel.scene import Actor, Scene
from rules.mechanics.consequences import settle
from rules.mechanics.expiry import break_concentration, release
from rules.model import commands, facts
from rules.model.events import Rule
from rules.model.refusals import Reason, Refusal
from rules.model.values import replace
from rules.roster.adding import require_room
from rules.roster.names import renumber_if_taken
from rules.roster.returning import catch_up
from rules.time.initiative import leave, rejoin


def remove_creature(scene: Scene, command: commands.RemoveCreature) -> None:
    remove(scene, [scene.actor(command.target)])


def remove_creatures(scene: Scene, command: commands.RemoveCreatures) -> None:
    remove(scene, scene.each(command.targets))


def remove(scene: Scene, leaving: Sequence[Actor]) -> None:
    gone = {who.id for who in leaving}
    for who in leaving:
        who.tell(facts.Removed())
        break_concentration(who, Rule.CONCENTRATION_BROKEN)
        for effect in who.now.effects:
            release(who, effect)
        # Passing its turn on must play nothing more for it.
        who.now = replace(who.now, effects=(), temp=(), archived=True, concealed=False)
        who.settled = who.now
    leave(scene, leaving)
    settle(scene)
    for creature_id in gone:
        del scene.creatures[creature_id]
    for creature in [c for c in scene.creatures.values() if c.owner in gone or c.offers]:
        other = scene.actor(creature.id)
        other.now = replace(
            other.now,
            owner=None if creature.owner in gone else creature.owner,
            offers=tuple(offer for offer in creature.offers if offer.terms.source not in gone),
        )


def bring_back(scene: Scene, command: commands.BringBack) -> None:
    past = scene.past(command.entry, command.target)
    if past.after or command.target in scene.creatures:
        raise Refusal(Reason.NOT_REMOVED)
    require_room(scene, 1)
    creature, numbers = past.before, {other.added for other in scene.creatures.values()}
    place = past.fight and past.fight.places.get(creature.id)
    scene.creatures[creature.id] = replace(
        creature,
        added=max(numbers) + 1 if creature.added in numbers else creature.added,
        owner=creature.owner if creature.owner in scene.creatures else None,
        offers=(),
        prompts=creature.prompts if place else (),
        yet_to_act=creature.yet_to_act and bool(place),
        surprised=creature.surprised and bool(place),
        concealed=creature.concealed and scene.options.secret_death_saves,
    )
    scene.creatures = dict(sorted(scene.creatures.items(), key=lambda item: item[1].added))
    who = scene.actor(creature.id)
    who.tell(facts.Added(hp=creature.hp, max_hp=max_hp(scene.rules, creature)))
    if not creature.hidden:
        renumber_if_taken(who)
    for other in scene.each(c.id for c in past.bystanders.values() if c.owner == who.id):
        other.now = replace(other.now, owner=other.now.owner or who.id)
    if past.fight and who.id in past.fight.order:
        rejoin(who, place or None)
    catch_up(who, past)
