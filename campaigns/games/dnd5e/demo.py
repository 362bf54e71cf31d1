"""A fight in progress for each edition."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.games.demo import Demo, Gm


def _old_road(gm: Gm) -> None:
    borin = gm.hero("Borin", "fighter", 10, str=16, con=16, dex=12, ac=18)
    mira = gm.hero("Mira", "rogue", 8, con=12, dex=18, ac=15)
    tamsin = gm.hero("Tamsin", "cleric", 8, wis=16, con=14, ac=18)
    oren = gm.hero("Oren", "wizard", 6, int=16, con=12, dex=14, ac=12)
    [ogre] = gm.monsters(_("Ogre"), "srd-ogre")
    goblins = gm.monsters(_("Goblin"), "srd-goblin", count=4)
    [bugbear] = gm.monsters(_("Bugbear"), "srd-bugbear", hidden=True)
    order = {oren: 20, ogre: 18, **dict.fromkeys(goblins, 14), mira: 12, borin: 10, tamsin: 8, bugbear: 4}
    gm.begin(order)
    gm.do("damage", targets=[ogre, *goblins[:3]], saved=list(goblins[1:3]), amount=11, damage_type="fire")
    gm.next_turn()
    gm.hit(mira, 19, "bludgeoning")
    gm.next_turn()
    gm.hit(borin, 9, "slashing")
    gm.hit(mira, 10, "piercing")
    gm.next_turn()
    gm.do("answer", target=mira, prompt="death_save", rolls=[6])
    gm.next_turn()
    gm.hit(ogre, 17, "slashing")
    gm.do("add_effect", targets=[ogre], name="frightened", source=borin, duration={"rounds": 3})
    gm.next_turn()
    gm.do("add_effect", targets=[borin], preset="shield of faith", source=tamsin)
    gm.next_turn()
    gm.next_turn()
    gm.hit(ogre, 12, "force")


def _crypt(gm: Gm) -> None:
    borin = gm.hero("Borin", "paladin", 10, str=16, cha=14, con=14, ac=18)
    mira = gm.hero("Mira", "ranger", 10, con=12, dex=18, ac=16)
    tamsin = gm.hero("Tamsin", "cleric", 8, wis=16, con=14, ac=18)
    oren = gm.hero("Oren", "warlock", 8, cha=16, con=12, dex=14, ac=13)
    [wight] = gm.monsters(_("Wight"), "srd-wight", alias=_("Crowned figure"))
    skeletons = gm.monsters(_("Skeleton"), "srd-skeleton", count=3)
    [ghoul] = gm.monsters(_("Ghoul"), "srd-ghoul")
    order = {wight: 19, mira: 17, ghoul: 14, borin: 13, **dict.fromkeys(skeletons, 11), oren: 8, tamsin: 5}
    gm.do("temp_hp", targets=[oren], amount=12, source=_("False life"))
    gm.begin(order)
    gm.hit(borin, 13, "necrotic")
    gm.next_turn()
    gm.hit(wight, 14, "piercing")
    gm.next_turn()
    gm.hit(mira, 9, "slashing")
    repeated = {"ability": "con", "dc": 10}
    gm.do("add_effect", targets=[mira], name="paralyzed", source=ghoul, duration={"minutes": 1}, save=repeated)
    gm.next_turn()
    gm.hit(skeletons[0], 8, "bludgeoning")
    gm.next_turn()
    gm.hit(oren, 5, "piercing")
    gm.next_turn()
    gm.hit(ghoul, 12, "force")
    gm.next_turn()
    gm.do("add_effect", targets=list(skeletons[1:]), name="frightened", source=tamsin, duration={"minutes": 1})
    gm.next_turn()
    gm.hit(borin, 11, "slashing")


DEMOS = {
    "5e2014": Demo(gettext_lazy("Ambush on the Old Road"), _old_road),
    "5e2024": Demo(gettext_lazy("The Restless Crypt"), _crypt),
}
