"""A fight in progress for each game, played like any other, so that its log and undo are real."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.library import bestiary
from campaigns.models import Role
from campaigns.play.playing import play
from campaigns.play.submissions import read_order
from campaigns.seats import lifecycle
from campaigns.seats.access import Visit
from campaigns.state.snapshots import Snapshot
from rules.registry import RulesetName

TITLES = {
    "pf1": gettext_lazy("The Toll Bridge"),
    "5e2014": gettext_lazy("Ambush on the Old Road"),
    "5e2024": gettext_lazy("The Restless Crypt"),
}
TROLL = """## Offense
**Melee** bite +8 (1d8+5 piercing), 2 claws +8 (1d6+5 slashing)
## Statistics
**Saves** Fort +11, Ref +2, Will +3
**Abilities** Str 20, Dex 10, Con 22, Int 7, Wis 9, Cha 6"""


class Gm:
    """Plays commands as the API takes them. Every die is given, so that the demo is the same each time."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot

    def do(self, type: str, **fields: Any) -> tuple[str, ...]:
        self.snapshot, entry = play(
            Visit(self.snapshot, self.snapshot.links[Role.GM]), read_order({"type": type, **fields})
        )
        return entry.record.created

    def hero(self, name: str, career: str, hit_die: int, **sheet: Any) -> str:
        classes = [{"name": career, "hit_die": hit_die, "levels": 4}]
        return self.do("add_creature", name=name, classes=classes, **sheet)[0]

    def monsters(self, name: str, srd: str = "", **sheet: Any) -> tuple[str, ...]:
        printed = bestiary.monsters()[bestiary.PREFIX + srd] if srd else {}
        return self.do("add_creature", **printed | sheet | {"name": name, "kind": "monster"})

    def hit(self, target: str, amount: int, damage_type: str) -> None:
        self.do("damage", targets=[target], amount=amount, damage_type=damage_type)

    def next_turn(self) -> None:
        self.do("next_turn", groups=True)


def start(ruleset: RulesetName) -> Snapshot:
    gm = Gm(lifecycle.create_campaign(lifecycle.NewCampaign(str(TITLES[ruleset]), ruleset, library="shared")))
    gm.do("pass_time", hours=17, minutes=40)
    {"pf1": _toll_bridge, "5e2014": _old_road, "5e2024": _crypt}[ruleset](gm)
    return gm.snapshot


def _toll_bridge(gm: Gm) -> None:
    borin = gm.hero("Borin", "fighter", 10, con=16, dex=12, ac=20)
    mira = gm.hero("Mira", "rogue", 8, con=14, dex=18, ac=17, traits=["evasion"])
    tamsin = gm.hero("Tamsin", "cleric", 8, con=12, ac=18)
    oren = gm.hero("Oren", "wizard", 6, con=12, dex=14, ac=13)
    regeneration = {"amount": 5, "stopped_by": ["acid", "fire"]}
    [troll] = gm.monsters(
        _("Bridge troll"), max_hp=60, con=22, ac=16, cr="5", regeneration=regeneration, stat_block=TROLL
    )
    goblins = gm.monsters(_("Goblin"), count=3, max_hp=9, con=12, dex=15, ac=15, cr="1/3")
    [lurker] = gm.monsters(_("Lurking archer"), max_hp=18, dex=16, ac=15, cr="1", hidden=True)
    order = {mira: 21, troll: 17, oren: 15, **dict.fromkeys(goblins, 12), borin: 9, tamsin: 7, lurker: 3}
    gm.do("temp_hp", targets=[oren], amount=8, source=_("False life"), duration={"hours": 4})
    gm.do("start_encounter", name=str(TITLES["pf1"]), initiative=order, groups=True)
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


def _old_road(gm: Gm) -> None:
    borin = gm.hero("Borin", "fighter", 10, con=16, dex=12, ac=18)
    mira = gm.hero("Mira", "rogue", 8, con=12, dex=18, ac=15)
    tamsin = gm.hero("Tamsin", "cleric", 8, con=14, ac=18)
    oren = gm.hero("Oren", "wizard", 6, con=12, dex=14, ac=12)
    [ogre] = gm.monsters(_("Ogre"), "ogre")
    goblins = gm.monsters(_("Goblin"), "goblin", count=4)
    [bugbear] = gm.monsters(_("Bugbear"), "bugbear", hidden=True)
    order = {oren: 20, ogre: 18, **dict.fromkeys(goblins, 14), mira: 12, borin: 10, tamsin: 8, bugbear: 4}
    gm.do("start_encounter", name=str(TITLES["5e2014"]), initiative=order, groups=True)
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
    gm.do(
        "add_effect",
        targets=[borin],
        name=_("Shield of faith"),
        ac=2,
        source=tamsin,
        concentration=True,
        duration={"minutes": 10},
    )
    gm.next_turn()
    gm.next_turn()
    gm.hit(ogre, 12, "force")


def _crypt(gm: Gm) -> None:
    borin = gm.hero("Borin", "paladin", 10, con=14, ac=18)
    mira = gm.hero("Mira", "ranger", 10, con=12, dex=18, ac=16)
    tamsin = gm.hero("Tamsin", "cleric", 8, con=14, ac=18)
    oren = gm.hero("Oren", "warlock", 8, con=12, dex=14, ac=13)
    [wight] = gm.monsters(_("Wight"), "wight", alias=_("Crowned figure"))
    skeletons = gm.monsters(_("Skeleton"), "skeleton", count=3)
    [ghoul] = gm.monsters(_("Ghoul"), "ghoul")
    order = {wight: 19, mira: 17, ghoul: 14, borin: 13, **dict.fromkeys(skeletons, 11), oren: 8, tamsin: 5}
    gm.do("temp_hp", targets=[oren], amount=12, source=_("False life"))
    gm.do("start_encounter", name=str(TITLES["5e2024"]), initiative=order, groups=True)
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
