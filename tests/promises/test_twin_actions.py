"""Twin games again, with an evening of attacks and saves. Every die shows 5, and no secret changes an outcome."""

import pytest

from campaigns.state import snapshots
from tests.promises.test_twins import Cast, evening, modifiers, nothing

SWORD = {"name": "Sword", "attack": 15, "parts": [{"amount": "1d8+9", "damage_type": "slashing"}]}
BLAST = {"name": "Blast", "save": {"ability": "dex", "dc": 30}, "parts": [{"amount": "1d6", "damage_type": "cold"}]}
CURE = {"name": "Cure", "temp_hp": "1d4"}


def arsenal(name, bonus, dc, dice, **more):
    save = {"ability": "con", "dc": dc}
    venom = {"name": f"{name} venom", "save": save, "tags": ["poison"], "parts": [{"amount": dice}]}
    venom["effect"] = {"name": "queasy", "save": save, "duration": {"rounds": dice}}
    claw = {"name": f"{name} claw", "attack": bonus, "parts": [{"amount": dice}], "then": venom} | more
    breath = {"name": f"{name} breath", "save": save | {"success": "half"}, "parts": [{"amount": dice}]}
    return [{"name": name, "sequence": [claw["name"]] * 2}, breath, claw]


class Actors(Cast):
    def __init__(self, local, ruleset):
        super().__init__(local, ruleset)
        self.table.do("edit_creature", target=self.ogre, actions=arsenal("Maul", 20, 25, "1d4+1"))
        self.table.do("edit_creature", target=self.tor, max_hp=200, actions=[SWORD, BLAST, CURE])
        self.table.do("heal", targets=[self.tor], amount=200)

    def play_on(self):
        send, gm, token = self.table.send, self.table.do, self.visitors["player"].token
        tor, mira, ogre = self.tor, self.mira, self.ogre
        creatures = snapshots.current(self.table.id).table.creatures
        routine, breath, _ = (action.name for action in creatures[ogre].sheet.actions)
        lurking = [self.spy] * creatures[self.spy].notes.startswith("Caught")
        for action, targets in (("Sword", [ogre]), ("Blast", [ogre, mira]), ("Sword", [mira])):
            yield send("act", token, source=tor, action=action, targets=targets)
            offers = snapshots.current(self.table.id).table.creatures[targets[0]].offers
            assert gm("accept_offer", target=targets[0], offer=offers[-1].id)
            yield None
        yield send("act", token, source=tor, action="Cure", targets=[mira, tor])
        for rolls in ([999], [3, 999]):
            probe = {"name": "Probe", "effect": {"preset": "bless", "duration": {"rounds": "1d4"}}}
            yield send("act", token, source=tor, action=probe, targets=[mira], rolls=rolls)
        mauled = gm("act", source=ogre, action=routine, targets=[tor])
        yield None
        line = next(result["line"] for result in mauled["results"][1:] if result["outcome"] == "hit")
        gm("overrule", target=tor, entry=mauled["version"], line=line, outcome="miss")
        yield None
        yield send("answer", token, target=tor, prompt="save", rolls=[3])
        gm("refund", target=tor, entry=mauled["version"], line=mauled["results"][0]["line"])
        yield None
        gm("act", source=ogre, action=breath, targets=[*lurking, tor, mira])
        yield None
        gm("act", source=ogre, action=routine, targets=[tor], proposed=True)
        yield None
        for _ in range(4):
            gm("next_turn")
            yield None


def secrets(cast):
    """Hidden modifiers stay off the foe's damage, which a hero's hit points would rightly show."""
    type, hex = modifiers(cast)
    moved = [each | {"only": "poison"} if each["to"] == "saves" else each for each in hex["modifiers"]]
    yield type, hex | {"targets": [cast.tor], "modifiers": moved, "conditions": []}
    dice = [{"to": "damage", "by": "1d6", "damage_type": "acid"}, {"to": "saves", "by": "1d4", "only": "poison"}]
    yield type, {"targets": [cast.tor], "hidden": True, "name": "boon", "modifiers": dice}
    yield type, {"targets": [cast.ogre], "hidden": True, "name": "mark", "modifiers": [{"to": "attacked", "by": 2}]}
    sheet = {"actions": arsenal("Rend", 27, 29, "1d6", tags=["silver"], enhancement=2), "ac": 4, "dex_save": 9}
    yield "edit_creature", {"target": cast.ogre, "defenses": [{"kind": "resist", "to": "cold"}], **sheet}
    yield "edit_creature", {"target": cast.spy, "notes": "Caught in the breath."}
    yield "kill", {"target": cast.mira}


def all_of(commands):
    def secret(cast):
        for type, fields in commands:
            cast.table.do(type, **fields)
        return nothing(cast)

    return secret


@pytest.mark.parametrize("ruleset", ["pf1", "5e2024"])
def test_no_secret_changes_what_others_are_sent_of_an_action(local, monkeypatch, ruleset):
    cast = Actors(local, ruleset)
    commands = list(secrets(cast))
    plain = evening(cast, all_of([nothing(cast)] * len(commands)), monkeypatch)
    assert any("2 of 2 hit" in text for *_, text in plain)
    for sent, expected in zip(evening(cast, all_of(commands), monkeypatch), plain, strict=True):
        assert sent[2].split("<") == expected[2].split("<"), sent[:2]
