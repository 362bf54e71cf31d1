"""What was typed in a form is kept, and what was chosen is what happens."""

import pytest

from campaigns.library import entries, prepared
from campaigns.library.stat_blocks import restated
from campaigns.play.edits import merged
from campaigns.state import storage
from rules.model.sheet import Sheet
from rules.queries.difficulty import worth
from tests.campaigns.html_forms import form_in, parsed
from tests.campaigns.tables import Page
from tests.campaigns.test_archive import exported, imported

FIGHTER = {"classes.0.name": "fighter", "classes.0.hit_die": "10"}


@pytest.fixture
def gm(party):
    return Page(party.table.links["gm"])


@pytest.fixture
def plan(gm):
    return gm.post("encounters/new", {"name": "Ambush"})["HX-Redirect"].replace("encounter-", "encounters/")


def only_plan(party):
    return next(iter(prepared.plans(party.table.id).values()))


def names(party):
    return [creature["name"] for creature in party.table.state()["creatures"][4:]]


def test_rolls_outlast_a_level_that_is_being_retyped(gm):
    rolls = {"classes.0.rolls.2": "9", "classes.0.rolls.4": "10"}
    for level in ("", "1", "12", "4"):
        preview = parsed(gm.post("working", FIGHTER | rolls | {"classes.0.levels": level}).text)
        rolls = {field.get("name"): field.value for field in preview.fields() if field.value}
    assert rolls == {"classes.0.rolls.2": "9", "classes.0.rolls.4": "10"}


@pytest.mark.parametrize(
    ("form", "rolls"),
    [
        ({"classes.0.levels": "3", "classes.0.rolls.3": "9", "classes.0.rolls.4": "15"}, [None, 9]),
        ({"classes.0.levels": "2", "classes.0.rolls.1": "3", "classes.0.rolls.2": "4", "classes.5.rolls.2": "1"}, [4]),
    ],
    ids=["a lowered level", "a class that became the first"],
)
def test_only_the_rolls_of_levels_that_it_has_are_saved(party, gm, form, rolls):
    gm.do("edit_creature", target=party.mira, **FIGHTER, **form)
    assert [taken["rolls"] for taken in party.table.creature(party.mira)["sheet"]["classes"]] == [rolls]


def test_the_preview_and_the_library_refuse_a_roll_as_the_table_does(party, gm):
    form = {"classes.0.hit_die": "12", "classes.0.levels": "2", "classes.0.rolls.2": "15"}
    refusal = gm.do("edit_creature", target=party.mira, **form).text
    assert "cannot show 15" in refusal
    preview = gm.post("working", form).text
    assert refusal in preview
    assert "Maximum hit points" not in preview
    assert gm.post("library/new/edit", form | {"name": "Brute"}).text == refusal


@pytest.mark.parametrize(
    ("was", "mine", "theirs", "both"),
    [
        ("", "mine", "theirs", "theirs\nmine"),
        ("a\nb\nc", "A\nb\nc", "a\nb\nC", "A\nb\nC"),
        ("a\nb\nc", "a\nc", "a\nb\nc\n\nd", "a\nc\n\nd"),
        ("a\nb", "b\na", "a\nb\nc", "b\na\nc"),
        ("a", "", "a\nb", "b"),
        ("a", "a", "b", "b"),
    ],
)
def test_two_edits_of_one_text_are_both_kept(was, mine, theirs, both):
    assert sorted(merged(was, mine, theirs).split("\n")) == sorted(both.split("\n"))


def test_a_second_tab_keeps_an_encounters_notes(party, gm, plan):
    gm.post(f"{plan}/describe", {"was": "", "notes": "They flee at dawn."})
    gm.post(f"{plan}/describe", {"name": "The ford"})
    answer = gm.post(f"{plan}/describe", {"was": "", "notes": "One has the key."})
    assert answer.text == only_plan(party).notes == "They flee at dawn.\nOne has the key."
    gm.post(f"{plan}/describe", {"was": answer.text, "notes": ""})
    assert (only_plan(party).name, only_plan(party).notes) == ("The ford", "")


def test_a_second_tab_keeps_how_many_foes_there_are(party, gm, plan):
    gm.post(f"{plan}/foes", {"query": "goblin"})
    page = parsed(gm.get(plan.replace("encounters/", "encounter-")).text)
    stale = next(form.filled() for form in page.all("form") if "hidden" in form.filled())
    gm.post(f"{plan}/foes/0", {"name": "Goblin", "count": "5"})
    gm.post(f"{plan}/foes/0", stale | {"hidden": "true"})
    assert [(foe.count, foe.hidden) for foe in only_plan(party).creatures] == [(5, True)]


def test_reinforcements_bring_their_notes_and_undo_takes_them_away(party, gm, plan):
    gm.post(f"{plan}/foes", {"query": "goblin"})
    gm.post(f"{plan}/describe", {"notes": "They flee at dawn."})
    party.table.do("start_encounter", initiative={party.mira: 1})
    gm.post(f"{plan}/reinforce", {})
    gm.post(f"{plan}/reinforce", {})
    assert gm.get("encounters/notes").text.count("<details") == 1
    party.table.do("undo")
    party.table.do("undo")
    assert "flee" not in gm.get("encounters/notes").text


def test_the_notes_of_reinforcements_survive_an_export(local, party, gm, plan):
    gm.post(f"{plan}/foes", {"query": "goblin"})
    gm.post(f"{plan}/describe", {"notes": "They flee at dawn."})
    party.table.do("start_encounter", initiative={party.mira: 1})
    gm.post(f"{plan}/reinforce", {})
    assert "flee" in Page(imported(local, exported(party.table)).links["gm"]).get("encounters/notes").text


def copied(party, gm, **changes):
    address = "library/srd-troll/edit?copy"
    gm.post(address, form_in(gm.get(address)).filled() | changes)
    return entries.entries(party.snapshot).get()


def test_a_second_tab_keeps_a_library_entry(party, gm):
    address = f"library/{copied(party, gm).id}/edit"
    stale = {"Bloodied-Seen": form_in(gm.get(address)).get("data-seen")}
    assert gm.post(address, {"ac": "18"}, **stale).status_code == 200
    assert gm.post(address, {"ac": "18"}, **stale).status_code == 200
    assert gm.post(address, {"max_hp": "99"}, **stale).status_code == 200
    clash = gm.post(address, {"ac": "12"}, **stale)
    assert (clash.status_code, clash["Bloodied-Field"]) == (409, "ac")
    assert entries.entries(party.snapshot).values_list("ac", "max_hp", "cr").get() == (18, 99, "5")


def test_a_second_tab_keeps_a_sheet(party, gm):
    stale = {"Bloodied-Seen": form_in(gm.get(f"creatures/{party.ogre}/edit")).get("data-seen")}
    party.table.do("edit_creature", target=party.ogre, notes="Owes Mira a favour.")
    assert gm.do("edit_creature", stale, target=party.ogre, ac="12").status_code == 204
    assert gm.do("edit_creature", stale, target=party.ogre, notes="Hungry.").status_code == 409
    assert party.table.creature(party.ogre)["notes"] == "Owes Mira a favour."


def test_a_players_form_has_no_digest_of_the_gms_notes(party):
    seen = form_in(Page(party.miras["link"]).get(f"creatures/{party.mira}/edit")).get("data-seen")
    assert ("classes=" in seen, "notes=" in seen) == (True, False)


@pytest.mark.parametrize(("changes", "xp"), [({"cr": "8"}, 3900), ({"cr": "8", "xp": "7"}, 7), ({}, 1800)])
def test_experience_follows_the_challenge_rating(party, gm, changes, xp):
    entry = copied(party, gm, **changes)
    assert worth("5e2024", Sheet(cr=entry.cr, xp=entry.xp)) == xp


def test_a_stat_block_follows_its_sheet(party, gm):
    body = copied(party, gm, cr="8", ac="10", hp_dice="10d10+50", con="22").body
    for line in ("**AC** 10\n", "**HP** 105 (10d10+50)\n", "**Challenge** 8\n", "Dex 13, Con 22, Int 7"):
        assert line in body["stat_block"]


def test_a_pathfinder_block_keeps_its_own_wording_around_new_figures():
    block = "**XP** {}\n**AC** {}, touch {}, flat-footed 17 (+2 Dex)\n**hp** {} (8d10+24); regeneration 3\n**hp** 52"
    sheet = Sheet(stat_block=block.format("2,400", 19, 11, 68), cr="7", ac=21, touch_ac=13, max_hp=80)
    assert restated(sheet, "pf1") == block.format("3,200", 21, 13, 80)


def test_a_block_is_believed_over_a_figure_that_was_never_filled_in():
    assert restated(Sheet(stat_block="**AC** 15"), "pf1") == "**AC** 15"


@pytest.mark.parametrize(
    ("form", "added"),
    [
        ({"name": "Bandit 2"}, ["Bandit 2"]),
        ({"name": "band 12", "entry": "srd-bandit-captain"}, ["Bandit Captain 12"]),
        ({"name": "Guard 7", "hp": "9"}, ["Guard 7"]),
        ({"name": "undead 21"}, ["Lich"]),
    ],
)
def test_a_number_after_a_name_is_part_of_it(party, gm, form, added):
    gm.post("monsters/add", form)
    assert names(party) == added


@pytest.mark.parametrize(
    "given",
    [
        {"name": "Hex", "duration.minutes": "10", "concentration": "true"},
        {"preset": "hold person", "amount": "15", "duration.until": "end_of_turn"},
        {"name": "prone", "save.dc": "12", "save.ability": "wis", "save.when": "start_of_turn"},
    ],
)
def test_more_options_starts_from_what_was_typed(party, gm, given):
    given = given | {"hidden": "true", "source": party.mira}
    form = form_in(gm.get(f"creatures/{party.ogre}/actions/add_effect", targets=party.tor, **given))
    sent = {name: values[-1] for name, values in form.filled().items()}
    default = next(form.all("button"))
    assert given.items() <= (sent | {default.get("name"): default.value}).items()
    assert not sent.get("duration.of")


def test_an_import_writes_a_little_at_a_time_and_compares_beforehand(party, monkeypatch):
    sizes, transaction = [], storage.transaction
    monkeypatch.setattr(
        storage, "transaction", lambda: sizes.append(entries.entries(party.snapshot).count()) or transaction()
    )
    newts = [("5e2024", {"name": f"Newt {number % 50}", "max_hp": 5}) for number in range(100)]
    assert entries.add(party.snapshot, newts) == 50
    assert entries.add(party.snapshot, newts) == 0
    assert sizes == [0, 20, 40]


def test_a_player_can_offer_exhaustion_with_its_figure(party):
    phone = Page(party.miras["link"])
    dialog = parsed(phone.get(f"creatures/{party.ogre}/offer", source=party.mira).text)
    assert [field.get("data-figure-of") for field in dialog.fields() if field.has("data-figure-of")] == ["exhaustion"]
    phone.do("offer", source=party.mira, target=party.ogre, kind="add_effect", name="exhaustion", amount="2")
    party.table.do("accept_offer", target=party.ogre, offer=party.table.creature(party.ogre)["offers"][0]["id"])
    assert party.table.creature(party.ogre)["exhaustion"] == 2


def test_a_harmful_spell_from_the_long_form_is_held_by_whoever_acts(party, gm):
    party.table.do("start_encounter", initiative={party.mira: 9, party.ogre: 1})
    gm.post("do", form_in(gm.get(f"creatures/{party.ogre}/actions/add_effect", preset="bane")).filled() | {"tab": ""})
    assert party.table.creature(party.mira)["concentrating"] == "bane"
