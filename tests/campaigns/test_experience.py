from campaigns.audience.viewer import Viewer
from campaigns.history.experience import earnings
from campaigns.history.recap import recap
from campaigns.models import Role
from tests.campaigns.tables import Page


def win(party, name, cr, *heroes):
    """A fight in which one foe falls and another gets away."""
    foes = [party.table.add(foe, kind="monster", max_hp=9, cr=cr) for foe in ("Bandit", "Coward")]
    party.table.do("start_encounter", name=name, initiative=dict.fromkeys([*heroes, *foes], 10))
    party.table.do("damage", targets=foes[:1], amount=20)
    return foes[0]


def totals(party):
    return {total.hero.name: total.total for total in earnings(party.snapshot).totals}


def test_each_hero_totals_the_recaps_of_the_fights_that_it_took_part_in(party):
    win(party, "The ford", "2", party.mira, party.tor)
    party.table.do("end_encounter", clear=True)
    bandit = win(party, "The mill", "1", party.mira)
    party.table.do("end_encounter", clear=False)
    party.table.do("edit_creature", target=bandit, cr="20")
    assert totals(party) == {"Mira": 425, "Tor": 225}
    rows = earnings(party.snapshot).page.rows
    assert [(row.name, row.each) for row in rows] == [("The mill", 200), ("The ford", 225)]
    assert [recap(party.snapshot, Viewer(Role.GM), row.fight).experience.each for row in rows] == [200, 225]
    assert "425 XP" in Page(party.table.links["gm"]).get("experience").text


def test_a_fight_counts_only_while_its_end_stands(party):
    win(party, "The ford", "2", party.mira, party.tor)
    assert totals(party) == {"Mira": 0, "Tor": 0}
    party.table.do("end_encounter", clear=True)
    assert totals(party) == {"Mira": 225, "Tor": 225}
    party.table.do("undo")
    assert (totals(party), earnings(party.snapshot).page.rows) == ({"Mira": 0, "Tor": 0}, [])
