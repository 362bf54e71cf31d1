"""The one door into the rules."""

from rules import (
    casting,
    clock,
    corrections,
    counters,
    encounters,
    experience,
    expiry,
    hit_points,
    initiative,
    life,
    offers,
    prompts,
    refunds,
    roster,
    turns,
)
from rules.commands import Command
from rules.consequences import settle
from rules.dice import Dice
from rules.events import Event
from rules.past import Past, no_past
from rules.refusals import Reason, Refusal
from rules.ruleset import by_name
from rules.rulesets import RULESETS
from rules.scene import Scene
from rules.table import Table

SHARED_COMMANDS = by_name(
    *(roster.add_creature, roster.edit_creature, roster.remove_creature, roster.remove_creatures),
    *(roster.set_hidden, roster.level_up, roster.set_options, experience.award_experience),
    *(hit_points.damage, hit_points.heal, hit_points.temp_hp),
    *(prompts.answer, life.kill, life.reveal_death_saves),
    *(casting.add_effect, casting.edit_effect, expiry.remove_effect, expiry.end_concentration),
    *(counters.set_counter, counters.use_counter, counters.remove_counter),
    *(clock.rest, clock.pass_time),
    *(encounters.start_encounter, encounters.begin_encounter, encounters.reinforce, encounters.end_encounter),
    *(initiative.set_initiative, initiative.reorder, initiative.leave_encounter, initiative.ready, initiative.act_now),
    *(initiative.add_reminder, initiative.remove_reminder, turns.next_turn),
    *(corrections.set_hp, corrections.correct, corrections.set_turn, refunds.refund, roster.bring_back),
    *(offers.offer, offers.accept_offer, offers.decline_offer),
)


def apply(table: Table, command: Command, dice: Dice, past: Past = no_past) -> tuple[Table, tuple[Event, ...]]:
    """Play a command, or raise a `Refusal`. Whatever it leaves unchanged is the same object as before."""
    rules = RULESETS[table.ruleset]
    play = SHARED_COMMANDS.get(command.type) or rules.commands.get(command.type)
    if play is None:
        raise Refusal(Reason.NOT_IN_THIS_GAME)
    scene = Scene(table, rules, dice, past)
    play(scene, command)
    settle(scene)
    prompts.stand_prompts(scene)
    return scene.table(), tuple(scene.events)
