"""What must hold after any command at all."""

import msgspec

from rules.kernel.resolver import figures_of, resolve
from rules.kernel.time_left import time_left
from rules.model.effects import ROUND
from rules.model.modifiers import ABILITIES
from rules.model.order import who_is_next
from rules.model.values import replace
from rules.queries.vitals import vitals
from rules.queries.workings import max_hp_working
from rules.registry import RULESETS, table_class

LEAVES_DEATH = {"revive", "set_hp", "correct", "refund"}


def check_table(table):
    assert msgspec.json.decode(msgspec.json.encode(table), type=table_class(table.ruleset)) == table
    assert table.clock % ROUND == 0
    added = [creature.added for creature in table.creatures.values()]
    assert added == sorted(set(added))
    for creature in table.creatures.values():
        check_creature(table, creature)
    if table.encounter:
        check_encounter(table, table.encounter)


def check_creature(table, creature):
    facts = vitals(table, creature)
    assert facts.max_hp == max_hp_working(table, creature).total
    assert all(pool.amount > 0 for pool in creature.temp)
    assert creature.dead == (creature.death is not None)
    assert (facts.death_odds is not None) == (creature.status == "dying")
    assert 0 <= (facts.death_odds or 0) <= 1
    if creature.dead:
        assert creature.hp <= 0
        assert (creature.temp, creature.prompts, creature.concentration) == ((), (), None)
    else:
        assert creature.hp <= facts.max_hp
        (check_pathfinder if table.ruleset == "pf1" else check_fifth)(creature, facts)
    kind = RULESETS[table.ruleset].dying_prompt(creature)
    dying_prompts = [p.kind for p in creature.prompts if p.kind in ("death_save", "stabilize")]
    assert dying_prompts == [kind] * bool(kind) or (table.encounter and not dying_prompts)
    if creature.concealed:
        assert table.options.secret_death_saves
        assert not facts.conscious
    check_effects(table, creature, facts)
    check_figures(RULESETS[table.ruleset], creature, facts)


def check_figures(rules, creature, facts):
    assert all(0 <= facts.totals[track.name] <= track.most for track in rules.tracks)
    assert min(facts.figures[name] for name in (*ABILITIES, "speed")) >= 0
    # A copy shares no remembered figures with it, and the order in which effects came must not matter.
    sheet = msgspec.convert(msgspec.to_builtins(creature.sheet), type(creature.sheet))
    copy = replace(creature, sheet=sheet, effects=creature.effects[::-1])
    assert figures_of(rules, copy).shown == facts.figures
    if not (creature.effects or facts.conditions or creature.shape or any(facts.totals.values())):
        assert all(facts.figures[name] == resolve(rules, creature, name).printed for name in facts.figures)
    hidden = {effect.name for effect in creature.effects if effect.hidden}
    shown = {effect.name for effect in creature.effects if not effect.hidden}
    for name in facts.figures:
        lines = [line for line in resolve(rules, creature, name).lines if line.origin == "effect"]
        assert all(line.name in (hidden if line.secret else shown) for line in lines)


def check_pathfinder(creature, facts):
    allowed = {1: {"up"}, 0: {"disabled"}, -1: {"disabled", "dying", "stable"}}
    assert creature.status in allowed[(creature.hp > 0) - (creature.hp < 0)]
    assert creature.hp > facts.dies_at or (creature.sheet.regeneration and not creature.regeneration_off)
    assert creature.permanent_levels <= creature.negative_levels


def check_fifth(creature, facts):
    assert creature.hp >= 0
    assert (creature.status == "up") == (creature.hp > 0)
    assert max(creature.successes, creature.failures) <= (2 if creature.status == "dying" else 0)
    assert (creature.wakes_at is not None) == (creature.status == "stable")
    assert all(0 <= left <= facts.hit_dice_total[die] for die, left in facts.hit_dice.items())


def check_effects(table, creature, facts):
    names = [(effect.name, effect.hidden) for effect in creature.effects]
    assert len(names) == len(set(names))
    for effect in creature.effects:
        assert (time_left(table, effect) is None) == (effect.ending is None)
        if effect.concentration:
            assert creature.id in table.creatures[effect.source].concentration.targets
    if held := creature.concentration:
        for target in held.targets:
            assert any(e.concentration and e.source == creature.id for e in table.creatures[target].effects)


def check_encounter(table, fight):
    assert set(fight.places) <= set(fight.order) <= set(table.creatures)
    places = [fight.places[who] for who in fight.order if who in fight.places]
    assert places == sorted(set(places))
    if not fight.gathering:
        assert len(places) == len(fight.order)
        assert fight.turn == fight.acting[0]
        assert set(fight.acting) <= set(fight.order)
        assert who_is_next(table) in {None, *fight.order}


def holds_on_unconscious(table, creature):
    """Only a correction leaves a rage or concentration on someone who has fallen."""
    held = creature.concentration or any(effect.ends_when_unconscious for effect in creature.effects)
    return held and not vitals(table, creature).conscious


def check_step(before, type, after):
    """The dead stay as they were, and whatever is unchanged is the same object."""
    for creature in after.creatures.values():
        earlier = before.creatures.get(creature.id)
        assert (creature is earlier) == (creature == earlier)
        if holds_on_unconscious(after, creature) and type != "correct":
            assert holds_on_unconscious(before, earlier)
        if earlier and earlier.dead and type not in LEAVES_DEATH:
            assert (creature.dead, creature.hp, creature.death) == (True, earlier.hp, earlier.death)
    assert (after.encounter is before.encounter) == (after.encounter == before.encounter)
