"""Plays tests/cases/ through the API.

"@a" stands for the id of creature a, and a step's `do` is the command's type. `expect` maps a creature, or `table`, to
the fields that must hold; `has` and `lacks` list conditions, and `results` an action's outcomes.
`refused` is the status of a refusal. Every accepted step
is also undone and redone, and every refused one must change nothing.
"""

import tomllib
from pathlib import Path

import pytest


def cases():
    for file in sorted((Path(__file__).parent.parent / "cases").glob("*.toml")):
        suite = tomllib.loads(file.read_text(encoding="utf-8"))
        for case in suite["case"]:
            for ruleset in case.get("rulesets", suite["rulesets"]):
                yield pytest.param(ruleset, case, id=f"{ruleset}: {case['name']}")


def with_ids(value, ids):
    if isinstance(value, dict):
        return {with_ids(key, ids): with_ids(item, ids) for key, item in value.items()}
    if isinstance(value, list):
        return [with_ids(item, ids) for item in value]
    return ids[value[1:]] if isinstance(value, str) and value.startswith("@") else value


def position(table):
    state = table.state()
    return {part: state[part] for part in ("clock", "encounter", "creatures")}


def facts_of(state, creature_id):
    if creature_id is None:
        return {"clock": state["clock"], "round": 0, **(state["encounter"] or {})}
    [creature] = (creature for creature in state["creatures"] if creature["id"] == creature_id)
    return {
        **creature,
        **creature["death_saves"],
        **creature["figures"],
        "prompts": [prompt["kind"] for prompt in creature["prompts"]],
        "dc": next((prompt["dc"] for prompt in creature["prompts"]), None),
        "left": {counter["name"]: counter["left"] for counter in creature["counters"]},
        "effects": sorted(effect["name"] for effect in creature["effects"]),
    }


def play(table, before, type, fields, refused):
    if refused:
        answer = table.send(type, **fields)
        assert (answer.status, bool(answer.json["message"])) == (refused, True)
        assert position(table) == before
        return before
    wanted = fields.pop("results", None)
    outcomes = [result["outcome"] for result in table.do(type, **fields)["results"]]
    assert wanted in (None, outcomes), outcomes
    after = position(table)
    if after != before and type not in ("undo", "redo"):
        for move, wanted in (("undo", before), ("redo", after)):
            table.do(move)
            assert position(table) == wanted, move
    return after


@pytest.mark.parametrize(("ruleset", "case"), list(cases()))
def test_case(local, ruleset, case):
    table = local.campaign(ruleset, **case.get("options", {}))
    ids = {label: table.add(label, **sheet) for label, sheet in case["creatures"].items()}
    state = position(table)
    for number, step in enumerate(with_ids(case["steps"], ids), 1):
        expected, refused, type = step.pop("expect", {}), step.pop("refused", None), step.pop("do", None)
        if type:
            state = play(table, state, type, step, refused)
        for label, wanted in expected.items():
            facts = facts_of(state, ids.get(label))
            conditions = set(facts.get("conditions", ()))
            assert set(wanted.pop("has", ())) <= conditions, f"step {number}"
            assert conditions.isdisjoint(wanted.pop("lacks", ())), f"step {number}"
            for field, value in wanted.items():
                value = pytest.approx(value, abs=1e-4) if isinstance(value, float) else value
                assert facts[field] == value, f"step {number}: {label}.{field}"
