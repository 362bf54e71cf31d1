"""Random games in each ruleset, which must hold the invariants after every command."""

from contextlib import suppress

import msgspec
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from campaigns.wording.events import headline, working
from rules.engine import SHARED_COMMANDS
from rules.model.commands import COMMANDS
from rules.model.refusals import Refusal
from rules.registry import RULESETS
from tests.rules.chaos import random_fields, random_sheet
from tests.rules.invariants import check_step, check_table
from tests.rules.table import Game, Luck

COMMON = (
    ["damage"] * 8
    + ["act"] * 10
    + ["accept_offer"] * 2
    + ["next_turn"] * 8
    + ["add_effect"] * 5
    + ["start_encounter", "answer", "heal"] * 3
)
CHANCE = st.randoms(use_true_random=True)


def without_prompt_ids(table):
    state = msgspec.to_builtins(table)
    for creature in state.get("creatures", {}).values():
        creature["prompts"] = [prompt["kind"] for prompt in creature.get("prompts", ())]
    return state


class RandomGame(RuleBasedStateMachine):
    def __init__(self, ruleset):
        super().__init__()
        self.game = Game(ruleset)
        self.rules = RULESETS[ruleset]
        self.types = [*COMMON, *SHARED_COMMANDS, *self.rules.commands]
        self.history = []

    @initialize(rng=CHANCE)
    def gather(self, rng):
        self.game.luck = Luck(rng.random())
        for _ in range(3):
            self.game.do("add_creature", **random_sheet(rng, self.rules))

    @rule(rng=CHANCE)
    def play_a_few_commands(self, rng):
        for _ in range(8):
            self.play(rng, rng.choice(self.types))

    def play(self, rng, type):
        game, before = self.game, self.game.table
        if not before.creatures:
            game.do("add_creature", **random_sheet(rng, self.rules))
            return
        self.history.append((before, msgspec.json.encode(before)))
        with suppress(Refusal):
            game.do(type, **random_fields(rng, before, type))
            assert "?" not in headline(game.events, game.names)
            assert not any("?" in step.text for step in working(game.events, game.names))
        check_table(game.table)
        check_step(before, type, game.table)

    @precondition(lambda self: self.history)
    @rule(steps=st.integers(1, 3))
    def undo_is_exact(self, steps):
        """Undo puts an earlier table back, so no later command may have changed any part of it."""
        table, as_it_was = self.history[-min(steps, len(self.history))]
        assert msgspec.json.encode(table) == as_it_was
        self.game.table = table

    @precondition(lambda self: self.game.table.encounter is None)
    @rule(seed=st.integers(0, 999), steps=st.lists(st.sampled_from([1, 2, 9, 599, 600, 4801]), min_size=2, max_size=4))
    def time_passes_the_same_in_one_step_as_in_several(self, seed, steps):
        results = []
        with suppress(Refusal):
            for plan in ([sum(steps)], steps):
                game = Game(self.rules.name, seed)
                game.table = self.game.table
                for rounds in plan:
                    game.do("pass_time", rounds=rounds)
                results.append(without_prompt_ids(game.table))
            assert results[0] == results[1]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_random_games_hold_the_invariants(ruleset):
    quick = settings(
        max_examples=30,
        stateful_step_count=25,
        deadline=None,
        derandomize=True,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: RandomGame(ruleset), settings=quick)


def test_some_game_plays_every_command():
    assert set(COMMANDS) == {*SHARED_COMMANDS, *(type for rules in RULESETS.values() for type in rules.commands)}
