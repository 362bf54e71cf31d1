import re

import pytest

from campaigns.audience.tables import ViewBuilder
from campaigns.library.stat_blocks import paragraphs
from campaigns.pages.fragments import difference
from campaigns.pages.gm import action_cards, page
from campaigns.pages.gm.stat_block import playable
from campaigns.seats.access import Visit
from campaigns.state import snapshots
from rules.model.actions import Action
from rules.model.hits import DamagePart
from rules.model.sheet import Sheet
from rules.model.values import replace
from rules.registry import RULESETS
from tests.campaigns.bestiary import Lair, attack
from tests.campaigns.tables import Page

OWN_DICE = {"Bloodied-Own-Dice": "true"}


@pytest.fixture
def lair(local):
    return Lair(local.campaign("5e2024"))


def view_of(table):
    snapshot = snapshots.current(table.id)
    return ViewBuilder(Visit(snapshot, snapshot.links["gm"]).viewer).look(snapshot)


def shown(table, name):
    return next(fragment for fragment in page.fragments(view_of(table)) if fragment.id == name).__html__()


def outcomes(table):
    [card] = action_cards.cards(view_of(table))
    return [(row.told.figures["outcome"], row.entry) for row in card.rows()]


def test_a_table_without_actions_is_shown_none(party):
    party.table.do("start_encounter", initiative={party.ogre: 20, party.mira: 10})
    party.table.do("damage", targets=[party.mira], amount=7)
    assert [re.sub("<.*?>", "", shown(party.table, name)).strip() for name in ("acts", "cards")] == ["", ""]


def test_a_hit_sends_no_buttons_and_a_buff_does(lair):
    def pushed(*command, **fields):
        before = page.fragments(view_of(lair.table))
        lair.table.do(*command, targets=[lair.dragon], **fields)
        return difference(before, page.fragments(view_of(lair.table)))

    assert "data-action" not in pushed("damage", amount=7)
    assert "+16" in pushed("add_effect", name="Fury", modifiers=[{"to": "attack", "by": 2}])


def test_legendary_actions_are_offered_during_a_heros_turn_and_just_after(lair):
    offered = []
    for _ in range(7):
        offered.append("Tail Attack" in shown(lair.table, "acts"))
        lair.move_on()
    assert offered == [False, True, True, True, True, True, False]


def test_the_card_gathers_answers_and_changes_each_in_the_entry_that_told_it(lair):
    table, (kyra, seelah, *_) = lair.table, lair.heroes
    targets = [kyra, seelah, lair.goblins[0]]
    act = table.do("act", source=lair.dragon, action="Fire Breath", targets=targets, amount=20)["version"]
    answer = table.do("answer", target=seelah, prompt="save", outcome="fail")["version"]
    assert outcomes(table) == [("asked", act), ("failed", answer), ("failed", act)]
    assert "Roll" not in shown(table, "waiting")

    row = action_cards.cards(view_of(table))[0].rows()[1]
    last = table.do("overrule", target=seelah, entry=row.entry, line=row.line, outcome="passed")["version"]
    assert outcomes(table)[1] == ("passed", answer)
    assert "−10" in shown(table, "cards")

    for _retry in range(2):
        assert Page(table.links["gm"]).post("act/undo", {"seen": last}, **{"Bloodied-Key": "a"}).status_code == 204
    assert [(c["hp"], c["prompts"]) for c in map(table.creature, targets)] == [(400, []), (400, []), (7, [])]
    assert table.state()["encounter"]


def test_a_card_stays_while_it_waits_and_goes_with_the_turn(lair):
    lair.table.do("act", source=lair.dragon, action="Fire Breath", targets=lair.heroes[:1])
    lair.table.do("act", source=lair.dragon, action="Claw", targets=lair.heroes[1:2])
    assert [card.can_undo for card in action_cards.cards(view_of(lair.table))] == [True, False]
    lair.move_on()
    assert action_cards.cards(view_of(lair.table)) == []


def test_chances_follow_the_options(lair):
    form = {"source": lair.dragon, "action": "Full attack", "targets": lair.heroes[1]}
    gm = Page(lair.table.links["gm"])
    assert "60%–70% to hit" in gm.post("act/aim", form).text
    assert "91%–96% to hit" in gm.post("act/aim", form | {"advantage": "true", "bonus": 2}).text


def test_own_dice_are_asked_for_only_where_the_gm_has_one_to_throw(lair):
    gm, kyra = Page(lair.table.links["gm"]), lair.heroes[0]
    assert gm.do("damage", OWN_DICE, typed="7", targets=kyra).status_code == 204
    assert gm.do("damage", OWN_DICE, typed="28 fire dex 15", targets=kyra).status_code == 204
    version = lair.table.state()["version"]
    assert "calls.0.die" in gm.do("damage", OWN_DICE, typed="wis 14", targets=lair.goblins[0]).text
    assert lair.table.state()["version"] == version


def test_an_action_that_cannot_be_paid_is_refused_before_its_dice_are_asked_for(lair):
    breath = {"source": lair.dragon, "action": "Fire Breath", "targets": lair.heroes}
    lair.table.do("act", **breath)
    assert Page(lair.table.links["gm"]).do("act", OWN_DICE, **breath).status_code == 409


def test_the_second_part_of_a_blast_can_be_thrown_too(lair):
    strike = attack("Flame Strike", None, ("4d6", "fire"), ("4d6", "radiant"))
    lair.table.do("act", action=strike, targets=lair.heroes[:2], amount=100, calls=[{"second": 50}])
    assert [lair.table.creature(hero)["hp"] for hero in lair.heroes[:2]] == [250, 250]


def pieces(line, *actions):
    [paragraph] = paragraphs(line)
    found = playable(paragraph, Sheet(max_hp=1, actions=actions), RULESETS["pf1"]).pieces
    return [piece.plays or "+" * piece.adds + piece.amount for piece in found if piece.plays or piece.amount]


def test_a_line_of_attacks_plays_them_and_keeps_their_dice_apart():
    line = "**Melee** bite +25 (2d8+15 plus 1d6 fire), 2 claws +25 (2d6+10)"
    claw = Action(name="Claw", attack=25, parts=(DamagePart("2d6+10", "slashing"),), tags=("silver",))
    assert pieces(line, claw) == ["2d8+15 bludgeoning", "+1d6 fire", "Claw", "2d6+10 slashing silver"]


def test_ability_damage_in_a_stat_block_is_not_for_hit_points():
    assert pieces("**Melee** incorporeal touch +4 (1d8 Strength damage)") == ["1d8 str"]
    assert pieces("**Melee** touch +6 (1d6 negative energy plus 1d6 Con drain)") == ["1d6 negative", "1d6 con drain"]
    assert pieces("**Drain.** Its Strength score is reduced by 1d4.") == ["1d4 str"]


def test_an_imported_entry_that_lacks_its_figures_still_has_a_card(lair):
    lair.table.do("act", source=lair.dragon, action="Full attack", targets=lair.heroes[:1], outcome="hit")
    [card] = action_cards.cards(view_of(lair.table))
    bare = tuple(replace(event, figures={"total": "?"}) for event in card.lines[0].events)
    card = replace(card, lines=(replace(card.lines[0], events=bare),))
    assert action_cards.fragment([card]).__html__().count('id="row-') == 6
