"""Random actions, of every shape that a sheet or a command can hold."""

from rules.model.modifiers import ABILITIES


def random_action(rng, rules, name="Bite", depth=0):
    def maybe(**fields):
        return {field: value for field, value in fields.items() if rng.randint(0, 3) == 0}

    conditions = [name for name, condition in rules.conditions.items() if not condition.status]
    save = {"ability": rng.choice(ABILITIES), "dc": rng.randint(8, 18), "success": rng.choice(["half", "none"])}
    attack = {"attack": rng.randint(0, 9)} | maybe(range="ranged", touch=True, threat=15, iteratives=[1])
    roll = rng.choice(
        [attack, attack, {"save": save}, {"save": save}, {"check": {"skill": "stealth"} | maybe(dc=12)}, {}]
    )
    effects = [
        {"name": rng.choice(conditions)} | maybe(duration={"until": "end_of_turn", "of": "source"}),
        {"preset": rng.choice(list(rules.presets))},
        {"name": "hold", "concentration": True, "save": {"ability": "wis", "dc": 13}, "duration": {"rounds": "1d4"}},
    ]
    harms = [
        {"parts": [{"amount": "2d6+1", "damage_type": "slashing"}, {"amount": 2, "damage_type": "fire"}]},
        {"parts": [{"amount": rng.choice([12, "1d4-2"]), "damage_type": "fire"}], "tags": ["area"]},
        {"heal": "1d8"} | (maybe(energy="positive") if "energy" in rules.commands else {}),
        {"temp_hp": 5},
        {},
    ]
    if "str_damage" in rules.track_names:
        harms += [{"ability_damage": {rng.choice(ABILITIES): "1d6"}}, {"negative_levels": 1, "level_save_dc": 14}]
    riders = maybe(then=random_action(rng, rules, "Rider", depth + 1)) if depth < 2 else {}
    return {"name": name} | roll | rng.choice(harms) | maybe(effect=rng.choice(effects)) | riders


def random_actions(rng, rules):
    """The part of a sheet that lets it act."""
    return {
        "actions": [
            random_action(rng, rules, "Bite"),
            random_action(rng, rules, "Claw"),
            random_action(rng, rules, "Breath") | {"cost": {"counter": "breath"}},
            {"name": "Multiattack", "sequence": ["Bite", "Claw", "Claw", "Breath"]},
        ],
        "counters": [
            {"name": "breath"} | rng.choice([{"refill": "recharge"}, {"cooldown": "1d4"}]),
            *([{"name": "Legendary Resistance"}] if rng.randint(0, 3) == 0 else []),
        ],
    }


def random_act(rng, rules, table):
    ids = list(table.creatures)
    source = rng.choice([*table.creatures.values(), None])
    named = source and source.sheet.actions and rng.randint(0, 2)
    action = rng.choice(source.sheet.actions).name if named else random_action(rng, rules)
    targets = rng.sample(ids, rng.randint(1, 1 if action == "Multiattack" else min(len(ids), 3)))
    ways = {"roll_all": True, "proposed": True, "advantage": True, "outcome": "critical", "shown": True, "free": True}
    act = {"source": source.id if source else None, "action": action, "targets": targets}
    return act | {field: value for field, value in ways.items() if rng.randint(0, 4) == 0}
