"""The one door into the rules."""

from rules.kernel.scene import Scene, handlers
from rules.mechanics import counters, death, effects, expiry, hit_points, offers, prompts, temp_hp, tracks
from rules.mechanics.consequences import settle
from rules.model.commands import Command
from rules.model.dice import Dice
from rules.model.events import Event
from rules.model.past import Past, no_past
from rules.model.refusals import Reason, Refusal
from rules.model.table import Table
from rules.registry import RULESETS
from rules.roster import (
    adding,
    corrections,
    editing,
    encounters,
    experience,
    house_rules,
    levels,
    overruling,
    refunds,
    removing,
)
from rules.time import clock, giving_the_turn, initiative, rests, turns

SHARED_COMMANDS = handlers(
    *(adding.add_creature, editing.edit_creature, editing.set_hidden, levels.level_up, experience.award_experience),
    *(removing.remove_creature, removing.remove_creatures, removing.bring_back, house_rules.set_options),
    *(hit_points.damage, hit_points.heal, temp_hp.temp_hp, tracks.afflict),
    *(prompts.answer, death.kill, death.reveal_death_saves),
    *(effects.add_effect, effects.edit_effect, expiry.remove_effect, expiry.end_concentration),
    *(counters.set_counter, counters.use_counter, counters.remove_counter),
    *(rests.rest, clock.pass_time),
    *(encounters.start_encounter, encounters.begin_encounter, encounters.reinforce, encounters.end_encounter),
    *(initiative.set_initiative, initiative.reorder, initiative.leave_encounter, initiative.ready, initiative.act_now),
    *(initiative.add_reminder, initiative.remove_reminder, turns.next_turn, giving_the_turn.set_turn),
    *(corrections.set_hp, corrections.correct, refunds.refund),
    *(offers.act, overruling.overrule),
    *(offers.offer, offers.accept_offer, offers.decline_offer),
)


def apply(table: Table, command: Command, dice: Dice, past: Past = no_past) -> tuple[Table, tuple[Event, ...]]:
    """Play a command, or raise a `Refusal`. Whatever it leaves unchanged is the same object as before."""
    rules = RULESETS[table.ruleset]
    play = rules.commands.get(command.type) or SHARED_COMMANDS.get(command.type)
    if play is None:
        raise Refusal(Reason.NOT_IN_THIS_GAME)
    scene: Scene = Scene(table, rules, dice, past)
    play(scene, command)
    settle(scene)
    prompts.stand_prompts(scene)
    return scene.table(), tuple(scene.events)
