"""Random commands of every type, aimed so that most of them make sense at the table."""

from rules.model.modifiers import ABILITIES, FACTORS, SAVES, TARGETS
from rules.model.qualities import Trait
from rules.registry import RULESETS
from tests.rules.random_actions import random_act, random_actions

ROLLED = (*SAVES, "saves", "attack", "checks", "initiative", "attacked")


def random_modifiers(rng, rules, flat=False):
    def one():
        typed = {"type": rng.choice([None, *rules.bonus_types[:6]]), "only": rng.choice([None, None, "melee", "fear"])}
        number = {"to": rng.choice(TARGETS), "by": rng.randint(-6, 6)} | typed
        others = [
            {"to": rng.choice(ABILITIES), "by": rng.randint(-20, 6), "type": typed["type"]},
            {"to": rng.choice(ROLLED), "by": rng.choice(["1d4", "-1d4"])} | typed,
            {"to": rng.choice(ROLLED), "roll": rng.choice(["advantage", "disadvantage", "fail"])},
            {"to": "speed", "times": rng.choice(FACTORS)},
        ]
        return number if flat else rng.choice([number, number, *others])

    return [one() for _ in range(rng.randint(1, 4))]


def random_sheet(rng, rules):
    sheet = {
        "name": rng.choice(["Mira", "Goblin"]),
        "kind": rng.choice(["pc", "pc", "ally", "npc", "monster"]),
        **{ability: rng.randint(6, 18) for ability in ABILITIES},
        rng.choice(SAVES): rng.randint(-2, 9),
        "count": rng.choice([1, 1, 1, 2]),
        "traits": rng.sample([t for t in rules.traits if t is not Trait.NO_HEALING], rng.randint(0, 2)),
    }
    if rng.randint(0, 1):
        sheet["classes"] = [{"hit_die": 8, "levels": rng.randint(1, 4)}]
    else:
        sheet |= {"max_hp": rng.randint(1, 30), "level": rng.randint(1, 4)}
    extras = [
        {"fast_healing": 2},
        {"regeneration": {"amount": 3, "stopped_by": ["fire"]}},
        {"creature_type": "undead"},
        {"defenses": [{"kind": "resist", "to": "fire", "amount": 3}, {"kind": "dr", "amount": 2, "unless": "magic"}]},
        {"counters": [{"name": "breath", "refill": "recharge"}]},
        {"included": random_modifiers(rng, rules, flat=True), "ac": 18, "speed": 20, "skills": {"Stealth": 5}},
        *[{}] * 5,
    ]
    return sheet | rng.choice([{}, random_actions(rng, rules)]) | rng.choice(extras)


def random_fields(rng, table, type):
    """The body of a command of this type, for a table that has creatures."""
    rules, ids = RULESETS[table.ruleset], list(table.creatures)
    fighting = list(table.encounter.order) if table.encounter and table.encounter.order else ids

    def some(among=ids):
        return rng.sample(among, rng.randint(1, min(len(among), 3)))

    def maybe(**fields):
        return {name: value for name, value in fields.items() if rng.randint(0, 3) == 0}

    def named(things, field="name"):
        return getattr(rng.choice(things), field) if things else "nothing"

    def duration():
        turn = {"until": rng.choice(["start_of_turn", "end_of_turn"]), "of": rng.choice(ids)}
        rest, own_turn = {"until": rng.choice(["short_rest", "long_rest"])}, {"until": turn["until"]}
        return rng.choice([{"rounds": rng.randint(1, 3)}, {"hours": 2}, {"rounds": "1d4"}, rest, turn, own_turn])

    def totals(tracks):
        chosen = rng.sample(tracks, min(len(tracks), rng.randint(1, 2)))
        most = {track.name: min(track.most, rng.choice([3, 6, 20])) for track in chosen}
        return {"tracks": {name: rng.randint(0, high) for name, high in most.items()}}

    def effect():
        conditions = [name for name, condition in rules.conditions.items() if not condition.status]
        return maybe(duration=duration(), hidden=True, source=rng.choice(ids)) | rng.choice(
            [
                {"name": rng.choice(conditions)},
                {"name": "sleep", "conditions": ["unconscious"]},
                {"preset": rng.choice(list(rules.presets))},
                {"name": "curse", "con": rng.randint(-6, 6), "max_hp": rng.randint(-10, 10)},
                {"name": "hex", "modifiers": random_modifiers(rng, rules)},
                {"name": "charm", "modifiers": random_modifiers(rng, rules)},
                {"name": "hold", "save": {"ability": rng.choice(ABILITIES), "dc": 12}},
                {"name": "bond", "source": rng.choice(ids), "shares": rng.choice(["half", "same"])},
                {"name": "wound", "bleed": 2, "duration": {"rounds": 3}},
                {"name": "bless", "source": rng.choice(ids), "concentration": True, "max_hp": 3},
            ]
        )

    hurt = [c for c in table.creatures.values() if c.status != "up" or c.prompts or c.offers]
    who = rng.choice(hurt) if hurt and rng.randint(0, 1) else table.creatures[rng.choice(ids)]
    target, amount = {"target": who.id}, rng.choice([rng.randint(0, 25), "2d6"])
    acting = {"target": (table.encounter and table.encounter.turn) or who.id}
    settable = [track for track in rules.tracks if track.settable]
    bodies = {
        "add_creature": lambda: random_sheet(rng, rules) | maybe(initiative=rng.randint(1, 20)),
        "edit_creature": lambda: (
            target
            | maybe(con=rng.randint(3, 20), max_hp=rng.randint(1, 30), absent=True, traits=[])
            | maybe(**{rng.choice(ABILITIES): rng.randint(1, 20)}, included=random_modifiers(rng, rules, flat=True))
        ),
        "remove_creatures": lambda: {"targets": some()},
        "set_hidden": lambda: {"targets": some(), "hidden": bool(rng.randint(0, 1))},
        "level_up": lambda: target | {"hit_die": 8} | maybe(roll=True),
        "award_experience": lambda: {"targets": some(), "amount": 50} | maybe(name="a riddle", starting=True),
        "bring_back": lambda: target | {"entry": 1},
        "set_options": lambda: (
            {"secret_death_saves": bool(rng.randint(0, 1))} | maybe(self_heal_keeps_awake=True, trust_players=True)
        ),
        "damage": lambda: (
            {"targets": some(), "amount": amount}
            | maybe(damage_type=rng.choice(["fire", "slashing"]), critical=True, nonlethal=True)
        ),
        "act": lambda: random_act(rng, rules, table),
        "overrule": lambda: target | {"entry": 1, "line": "none.1", "outcome": "miss"},
        "heal": lambda: {"targets": some(), "amount": amount},
        "temp_hp": lambda: {"targets": some(), "amount": amount} | maybe(source="aid", duration=duration()),
        "energy": lambda: {"targets": some(), "amount": amount, "energy": rng.choice(["positive", "negative"])},
        "afflict": lambda: target | totals([track for track in settable if track.rule]) | maybe(save_dc=12),
        "negative_level_save": lambda: target | {"dc": 12},
        "take_form": lambda: target | {"name": "wolf", "hp": 11},
        "answer": lambda: target | {"prompt": who.prompts[0].kind if who.prompts else "save"} | maybe(outcome="pass"),
        "first_aid": lambda: target | {"total": rng.randint(8, 25)},
        "strenuous_action": lambda: target | maybe(heal=3),
        "tend": lambda: {"targets": some()} | maybe(tended=False, total=15),
        "treat_wounds": lambda: target | {"total": 25},
        "revive": lambda: (
            target | {"spell": rng.choice(list(rules.revivals)), "amount": amount} | maybe(with_cost=False)
        ),
        "add_effect": lambda: {"targets": some()} | effect() | maybe(escalate=False),
        "remove_effect": lambda: target | {"name": named(who.effects)},
        "edit_effect": lambda: (
            target | {"name": named(who.effects)} | maybe(duration=duration(), hidden=not rng.randint(0, 1))
        ),
        "set_counter": lambda: target | {"name": "legendary", "maximum": 3, "refill": "turn"},
        "use_counter": lambda: target | {"name": named(who.sheet.counters)},
        "remove_counter": lambda: target | {"name": named(who.sheet.counters)},
        "rest": lambda: {"kind": rng.choice(list(rules.rests))} | maybe(targets=some(), days=2, ease_fatigue=False),
        "pass_time": lambda: {rng.choice(["rounds", "rounds", "hours"]): rng.randint(1, 9)},
        "start_encounter": lambda: (
            {"initiative": {c: rng.choice([None, 10]) for c in ids if rng.randint(0, 4)}}
            | maybe(gather=True, groups=True, surprised=some(), reminders=[{"name": "lair"}])
        ),
        "begin_encounter": dict,
        "reinforce": lambda: {"creatures": [random_sheet(rng, rules)]},
        "set_initiative": lambda: target | maybe(initiative=10, group=True),
        "reorder": lambda: {"targets": some(fighting)} | rng.choice([{}, {"before": rng.choice(fighting)}]),
        "leave_encounter": lambda: {"targets": [rng.choice(fighting)]},
        "next_turn": lambda: maybe(skip_fallen=True, groups=True),
        "delay": lambda: acting,
        "ready": lambda: acting,
        "act_now": lambda: {"target": next(iter(table.encounter.holds if table.encounter else ()), who.id)},
        "add_reminder": lambda: {"name": "lair", "count": rng.randint(1, 20)},
        "remove_reminder": lambda: {"name": "lair"},
        "end_encounter": lambda: maybe(clear=True),
        "set_hp": lambda: target | {"hp": rng.randint(-6, 6)},
        "correct": lambda: (
            target
            | maybe(hp=rng.randint(-3, 3), status=rng.choice(["up", "stable", "dying", "dead"]), temp_hp=4)
            | maybe(**totals(settable))
        ),
        "set_turn": lambda: {"target": rng.choice(fighting)} | maybe(round=rng.randint(1, 4)),
        "refund": lambda: target | maybe(hp=5, temp_hp=2, failures=1, nonlethal=2),
        "offer": lambda: (
            target
            | {"source": rng.choice(ids), "amount": amount, "total": 15, "name": "blinded"}
            | {"kind": rng.choice(["heal", "temp_hp", "first_aid", "stabilize", "damage", "add_effect"])}
            | maybe(duration=duration())
        ),
        "accept_offer": lambda: target | {"offer": named(who.offers, "id")},
        "decline_offer": lambda: target | {"offer": named(who.offers, "id")},
    }
    return bodies.get(type, lambda: target)()
