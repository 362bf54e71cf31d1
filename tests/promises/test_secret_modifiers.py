"""A hidden effect moves a hero's roll, and its player is told the die and the bonus that they know of."""

import pytest

HEX = [{"to": "saves", "by": -3}, {"to": "saves", "by": "-1d4"}, {"to": "saves", "roll": "disadvantage"}]


@pytest.mark.parametrize("prompt", ["save", "concentration", "death_save"])
def test_no_roll_shows_what_a_hidden_effect_added(local, prompt):
    table = local.campaign("5e2024")
    mira = table.add("Mira", max_hp=30, con_save=2, wis_save=2)
    table.do("add_effect", targets=[mira], name="hex", modifiers=HEX, hidden=True)
    if prompt == "save":
        table.do("add_effect", targets=[mira], name="hold", save={"ability": "wis", "dc": 10})
        table.do("start_encounter", initiative={mira: 10})
    else:
        table.do("add_effect", targets=[mira], name="bless", source=mira, concentration=True)
        table.do("damage", targets=[mira], amount=30 if prompt == "death_save" else 1)
    token, known = table.join(mira)["token"], 0 if prompt == "death_save" else 2
    told = table.do("answer", token, target=mira, prompt=prompt, rolls=[15, 12, 4])["events"][0]
    assert told["rolls"] == [{"die": 20, "result": 12, "typed": True}]
    assert (told["figures"]["modifier"], told["figures"]["total"], told["figures"]["passed"]) == (
        known,
        12 + known,
        False,
    )
