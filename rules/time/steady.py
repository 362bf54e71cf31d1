"""Rounds that change nothing for good, as when a troll regenerates all that it bleeds."""

from collections.abc import Callable, Sequence

from rules.kernel.scene import Actor, Scene
from rules.model.dice import ExtremeDice
from rules.model.table import Table


def are_steady(scene: Scene, busy: Sequence[Actor], play_turn: Callable[[Actor], None]) -> bool:
    """Whether each round would leave them as the one before did, with the least damage and with the most."""
    table = Table(scene.before.ruleset, scene.options, scene.clock, None, scene.creatures)
    for high in (True, False):
        dice = ExtremeDice(high=high)
        trial: Scene = Scene(table, scene.rules, dice)
        trial.time_passing = True
        for who in busy:
            double = trial.actor(who.id)
            play_turn(double)
            first = double.now
            play_turn(double)
            if (
                dice.rolled_a_test
                or double.now != first
                or (first.status, first.effects) != (who.now.status, who.now.effects)
            ):
                return False
        if not dice.rolled_an_amount:
            break
    return True
