"""However play goes, the rows that are kept up bit by bit equal those written afresh, and agree with the recaps."""

import random

import pytest

from campaigns.audience.viewer import Viewer
from campaigns.history import browsing, tally
from campaigns.history.recap import recap
from campaigns.models import Award, Campaign, Fight, Role
from tests.campaigns.tables import Page, Party


def rows():
    fights = Fight.objects.order_by("version").values_list("key", "defeated", "opening")
    return list(fights), list(Award.objects.order_by("version").values_list("version", "heroes", "each"))


def play(party, gm, luck, hits):
    """One command, which may well be refused."""
    table = party.snapshot.table
    everyone = list(table.creatures)
    anyone = luck.choice(everyone)
    match luck.choice(
        ["fight", "fight", "hit", "hit", "hit", "refund", "move", "undo", "redo", "heal", "turn", "award"]
    ):
        case "fight" if table.encounter:
            party.table.send("end_encounter", clear=luck.random() < 0.3)
        case "fight":
            orc = {"name": "Orc", "kind": "monster", "max_hp": 9, "xp": luck.randint(1, 999)}
            fighters = [key for key in everyone if luck.random() < 0.8]
            party.table.send("start_encounter", initiative=dict.fromkeys(fighters, 5), creatures=[orc])
        case "hit":
            party.table.send("damage", targets=[anyone], amount=luck.randint(5, 25))
            hits.append((party.snapshot.version, anyone))
        case "refund" | "move" as how if hits:
            version, target = luck.choice(hits[-6:])
            gm.post(f"log/{version}/refund", {"target": target, "move_to": anyone if how == "move" else ""})
            hits.append((party.snapshot.version, anyone))
        case "undo" | "redo" as move:
            party.table.send(move if party.snapshot.to_undo.version > 4 else "redo")
        case "heal":
            party.table.send("set_hp", target=anyone, hp=9)
        case "turn":
            party.table.send("next_turn")
        case "award":
            party.table.send("award_experience", targets=[party.mira], amount=7)


@pytest.mark.parametrize(("seed", "ruleset"), list(enumerate(["pf1", "5e2014"])))
def test_random_play(local, seed, ruleset):
    party, luck, hits = Party(local.campaign(ruleset)), random.Random(seed), []
    gm = Page(party.table.links["gm"])
    for _ in range(70):
        play(party, gm, luck, hits)
        if luck.random() < 0.5:
            tally.catch_up(party.snapshot)
    tally.catch_up(party.snapshot)
    kept = rows()
    Fight.objects.all().delete()
    Award.objects.all().delete()
    Campaign.objects.update(tallied=0)
    fights = browsing.fights(party.snapshot)
    assert fights
    assert rows() == kept
    shares = dict(Award.objects.values_list("fight", "each"))
    for fight in fights:
        story = recap(party.snapshot, Viewer(Role.GM), fight.id)
        assert shares.get(fight.id) == (getattr(story.experience, "each", 0) if story.over else None)
        assert Page(party.table.links["screen"]).get(f"recap/{fight.id}").status_code == 200
