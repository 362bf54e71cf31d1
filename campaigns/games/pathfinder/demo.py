"""A troll, its goblins, and a rogue who is dying."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.games.demo import Demo, Gm

TROLL: dict[str, Any] = {
    "str": 20,
    "dex": 10,
    "con": 22,
    "int": 7,
    "wis": 9,
    "cha": 6,
    "con_save": 11,
    "dex_save": 2,
    "wis_save": 3,
    "ac": 16,
    "included": [{"to": "ac", "by": 7, "type": "natural armor"}, {"to": "ac", "by": -1, "type": "size"}],
    "stat_block": "## Offense\n**Melee** bite +8 (1d8+5 piercing), 2 claws +8 (1d6+5 slashing)",
}


def _toll_bridge(gm: Gm) -> None:
    borin = gm.hero("Borin", "fighter", 10, str=18, con=16, dex=12, ac=20, con_save=7, dex_save=2, wis_save=1)
    mira = gm.hero("Mira", "rogue", 8, con=14, dex=18, ac=17, con_save=3, dex_save=8, wis_save=1, traits=["evasion"])
    tamsin = gm.hero("Tamsin", "cleric", 8, con=12, wis=18, ac=18, con_save=5, dex_save=1, wis_save=8)
    oren = gm.hero("Oren", "wizard", 6, con=12, dex=14, int=18, ac=13, con_save=2, dex_save=3, wis_save=4)
    regeneration = {"amount": 5, "stopped_by": ["acid", "fire"]}
    [troll] = gm.monsters(_("Bridge troll"), max_hp=60, cr="5", regeneration=regeneration, **TROLL)
    goblins = gm.monsters(_("Goblin"), count=3, max_hp=9, con=12, dex=15, ac=15, cr="1/3")
    [lurker] = gm.monsters(_("Lurking archer"), max_hp=18, dex=16, ac=15, cr="1", hidden=True)
    order = {mira: 21, troll: 17, oren: 15, **dict.fromkeys(goblins, 12), borin: 9, tamsin: 7, lurker: 3}
    gm.do("temp_hp", targets=[oren], amount=8, source=_("False life"), duration={"hours": 4})
    gm.begin(order)
    gm.hit(troll, 14, "piercing")
    gm.next_turn()
    gm.hit(mira, 19, "slashing")
    gm.next_turn()
    gm.do("damage", targets=[troll, *goblins[:2]], saved=[goblins[1]], amount=8, damage_type="fire")
    gm.next_turn()
    gm.hit(borin, 11, "piercing")
    gm.next_turn()
    gm.hit(troll, 26, "slashing")
    gm.next_turn()
    gm.do("add_effect", targets=[troll], name="shaken", source=tamsin, duration={"rounds": 3})
    gm.next_turn()
    gm.next_turn()
    gm.hit(goblins[0], 14, "piercing")
    gm.next_turn()
    gm.hit(mira, 15, "slashing")


DEMOS = {"pf1": Demo(gettext_lazy("The Toll Bridge"), _toll_bridge)}
