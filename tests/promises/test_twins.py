"""Two games that differ only in a secret look the same, byte for byte, to those who may not know it.

Markers cannot find a leak by order, count, colour or absence. This can.
"""

import random
import re
from types import SimpleNamespace

import pytest

from campaigns.seats import lifecycle
from campaigns.state import snapshots
from tests.promises.visitors import forgotten, paint, seated
from tests.promises.watching import Watcher, load_dice

# The time of day, and the mask that Django puts on each page's CSRF token.
INCIDENTAL = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.+]+|\b\d\d?:\d\d(:\d\d)?\b|\b\d{13}\b|\b[a-zA-Z0-9]{64}\b")


class Fives(random.Random):
    """Dice that do not depend on how many a secret has used up."""

    def randint(self, low, high):
        return min(5, high)


class Cast:
    def __init__(self, local, ruleset):
        table = self.table = local.campaign(ruleset, secret_death_saves=True)
        self.mira, self.tor = table.add("Mira", max_hp=30, con=30), table.add("Tor", max_hp=40)
        self.ogre = table.add("Ogre", alias="Shape", kind="monster", max_hp=500)
        self.spy = table.add("Spy", kind="monster", max_hp=20, hidden=True)
        rats = table.do("add_creature", name="Rat", kind="monster", max_hp=1, count=2)["created"]
        table.do("damage", targets=rats, amount=20)
        self.visitors = seated(table, player=self.tor)
        del self.visitors["gm"]
        table.do("start_encounter", initiative={self.tor: 20, self.ogre: 15, self.mira: 10})
        table.do("damage", targets=[self.mira], amount=35)
        # A player cannot undo a command that rolled dice, secret or not. So ending Tor's turn rolls some in both games.
        table.do("add_effect", targets=[self.ogre], name="acid", ongoing={"amount": "1d4"})
        table.do("add_effect", targets=[self.tor], name="hope", modifiers=[{"to": "saves", "by": 1, "type": "morale"}])
        self.dead = -10 if ruleset == "pf1" else 0
        self.fight = snapshots.current(table.id).table.encounter.id

    def play_on(self):
        """The same evening follows either secret. Yields what the player is answered."""
        gm, token, seen = self.table.send, self.visitors["player"].token, [self.mira, self.tor, self.ogre]
        for target in seen:
            yield gm("offer", token, source=self.tor, target=target, kind="first_aid", total=3)
            yield gm("damage", token, targets=[self.tor], amount=1, by=target)
        yield gm("remove_effect", token, target=self.tor, name="curse")
        yield gm("answer", token, target=self.tor, prompt="save")
        yield gm("end_concentration", token, target=self.tor)
        yield gm("add_effect", token, targets=[self.tor], name="curse")
        yield gm("undo", token)
        yield gm("next_turn", token, rolls=[999])
        yield gm("next_turn", token)
        for type, fields in [
            ("add_effect", {"targets": seen, "name": "burning", "ongoing": {"amount": 1}}),
            ("temp_hp", {"targets": seen, "amount": "1d4"}),
            ("damage", {"targets": seen, "amount": "1d6"}),
            *(("undo", {}), ("redo", {}), ("next_turn", {}), ("next_turn", {})),
            ("add_creature", {"name": "Spy", "kind": "monster", "max_hp": 5, "count": 2}),
            ("add_creature", {"name": "Oni", "kind": "monster", "max_hp": 5}),
        ]:
            assert gm(type, **fields).status == 200
            yield None


def nothing(cast):
    return "edit_creature", {"target": cast.spy, "notes": "Only the version moves."}


def curse(cast):
    fields = {"name": "curse", "conditions": ["deafened"], "ac": -2, "duration": {"rounds": 1}}
    fields |= {"defenses": [{"kind": "vulnerable", "to": "fire"}], "save": {"ability": "con", "dc": 30}}
    return "add_effect", {"targets": [cast.tor, cast.ogre], "hidden": True, **fields}


def modifiers(cast):
    """One for every figure that a page shows, and one of each kind. The first outdoes a bonus that Tor can see."""
    moved = [{"to": "saves", "by": 4, "type": "morale"}, {"to": "speed", "times": 0.5}, {"to": "attack", "by": "-1d4"}]
    moved += [
        {"to": to, "by": -4} for to in ("str", "dex", "int", "wis", "cha", "ac", "damage", "initiative", "checks")
    ]
    moved += [{"to": "saves", "roll": "disadvantage"}, {"to": "ac", "by": 2, "only": "ranged"}]
    fields = {"name": "hex", "modifiers": moved, "conditions": ["frightened"]}
    return "add_effect", {"targets": [cast.tor, cast.ogre], "hidden": True, **fields}


def concentration(cast):
    fields = {"name": "hex", "source": cast.tor, "concentration": True}
    return "add_effect", {"targets": [cast.ogre], "hidden": True, **fields}


def corpses(cast):
    return "add_creature", {"name": "Spy", "kind": "monster", "max_hp": 1, "count": 25, "hidden": True, "hp": cast.dead}


def stat_block(cast):
    sheet = {"max_hp": 900, "ac": 19, "dex": 18, "cr": "9", "stat_block": "Club", "creature_type": "giant"}
    sheet |= {"str": 21, "wis_save": 7, "speed": 40, "skills": {"Stealth": 9}, "included": [{"to": "ac", "by": 4}]}
    sheet |= {"defenses": [{"kind": "immune", "to": "fire"}], "counters": [{"name": "Roar", "refill": "recharge"}]}
    return "edit_creature", {"target": cast.ogre, "name": "Oni", "notes": "Lies.", **sheet}


SECRETS = {
    "hidden effect": curse,
    "hidden modifiers": modifiers,
    "hidden concentration": concentration,
    "hidden corpses": corpses,
    "true name, portrait and stat block": stat_block,
    "notes on a hero": lambda cast: ("edit_creature", {"target": cast.tor, "notes": "A changeling."}),
    "reminder": lambda cast: ("add_reminder", {"name": "Lair", "count": 17}),
    "hidden creature's offer": lambda cast: (
        "offer",
        {"source": cast.spy, "target": cast.tor, "kind": "heal", "amount": 1},
    ),
    "secretly dead": lambda cast: ("kill", {"target": cast.mira}),
    "secretly stable": lambda cast: ("stabilize", {"target": cast.mira}),
}


def evening(cast, secret, monkeypatch):
    """All that the seats are sent, from before the secret to the end of the evening."""
    sent = []

    def look(step):
        sent.extend((watcher.role, step, watcher.push()) for watcher in watchers)
        load_dice(monkeypatch, lambda: Fives(step))

    with forgotten():
        watchers = [Watcher(role, visitor) for role, visitor in cast.visitors.items()]
        # Both games get a portrait, so that their revisions agree. Only one has it behind the alias.
        paint(cast.table, cast.ogre if secret is stat_block else cast.spy, "green")
        type, fields = secret(cast)
        cast.table.do(type, **fields)
        look(0)
        for step, answer in enumerate(cast.play_on(), 1):
            sent.append(("player", step, answer.body.decode() if answer else ""))
            look(step)
        for watcher in watchers:
            crawled = watcher.crawl([cast.mira, cast.tor, cast.ogre], [cast.fight])
            # An address that only the truth could give must not answer.
            sent += [(watcher.role, f"{a} {v}", text) for a, v, text in crawled if not text.startswith(("404", "409"))]
    return [(role, where, INCIDENTAL.sub("", text)) for role, where, text in sent]


@pytest.mark.parametrize("ruleset", ["pf1", "5e2024"])
def test_a_secret_changes_nothing_that_others_are_sent(local, monkeypatch, ruleset):
    cast = Cast(local, ruleset)
    plain = evening(cast, nothing, monkeypatch)
    for name, secret in SECRETS.items():
        assert evening(cast, secret, monkeypatch) == plain, name


def bad_night(cast, scale, monkeypatch):
    """All that the screen and the overlay are sent of a fight, with the hero's figures `scale` times as large."""
    table, mira, sent = cast.table, cast.mira, []
    steps = [
        ("edit_creature", {"target": mira, "max_hp": 40 * scale, "con": 10 + 2 * scale, "ac": 10 + scale}),
        ("set_hp", {"target": mira, "hp": 40 * scale}),
        ("start_encounter", {"initiative": {cast.ogre: 20, mira: 10}}),
        ("temp_hp", {"targets": [mira], "amount": 4 * scale}),
        ("damage", {"targets": [mira], "amount": f"1d4+{30 * scale - 4}"}),
        *(("undo", {}), ("redo", {})),
        ("heal", {"targets": [mira], "amount": 6 * scale}),
        ("damage", {"targets": [mira], "amount": 22 * scale}),
        ("next_turn", {}),
        ("answer", {"target": mira, "prompt": cast.against_death}),
        ("stabilize", {"target": mira}),
        ("set_hp", {"target": mira, "hp": 2 * scale}),
        ("end_encounter", {}),
    ]
    with forgotten():
        watchers = [Watcher(role, cast.visitors[role]) for role in ("screen", "overlay")]
        for step, (type, fields) in enumerate(steps):
            load_dice(monkeypatch, lambda step=step: Fives(step))
            table.do(type, **fields)
            sent += [watcher.push() for watcher in watchers]
            if type == "start_encounter":
                fight = snapshots.current(table.id).table.encounter.id
            if type in ("answer", "end_encounter"):
                sent += [text for watcher in watchers for *_, text in watcher.crawl([mira], [fight])]
    return [INCIDENTAL.sub("", text) for text in sent]


@pytest.mark.parametrize("ruleset", ["pf1", "5e2024"])
def test_a_heros_figures_change_nothing_on_a_screen_or_overlay_set_to_bars_or_words(local, monkeypatch, ruleset):
    table = local.campaign(ruleset, public_odds=True)
    cast = SimpleNamespace(
        table=table,
        mira=table.add("Mira", max_hp=40),
        ogre=table.add("Ogre", kind="monster", max_hp=59),
        against_death="stabilize" if ruleset == "pf1" else "death_save",
        visitors=seated(table),
    )
    assert bad_night(cast, 1, monkeypatch) != bad_night(cast, 3, monkeypatch)
    for display in ("bars", "words"):
        lifecycle.amend(table.id, hero_display=display)
        assert bad_night(cast, 1, monkeypatch) == bad_night(cast, 3, monkeypatch), display
