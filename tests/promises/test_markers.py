"""Random games in which every secret is a marker, and no marker may reach a seat that was not told it."""

import os
import random
import re
from itertools import count

import pytest

from campaigns.play.submissions import COMMANDS
from campaigns.seats import lifecycle
from campaigns.state import snapshots
from rules.registry import RULESETS
from tests.promises.visitors import paint, seated
from tests.promises.watching import Watcher, load_dice
from tests.rules.chaos import random_fields
from tests.rules.random_actions import random_action

GAMES = int(os.environ.get("BLOODIED_TEST_GAMES", "1"))
STEPS = 180
CRAWL_EVERY = 60
COMMON = ["damage", "damage", "add_effect", "next_turn", "next_turn", "offer", "start_encounter", "undo"] * 3
COMMON += ["act", "act", "act", "accept_offer"] * 6
PLAYERS = ["damage", "heal", "add_effect", "remove_effect", "answer", "next_turn", "offer", "accept_offer", "undo"]
PLAYERS += ["act"] * 3
# No clock or count in these games comes near a giant's hit points, which fall from just under 98,800.
GIANT = {"max_hp": 98_799, "ac": 187, "touch_ac": 186, "con_save": 185, "str": 185, "speed": 186}
MARKER = re.compile(r"marker\d+marker|(?<![\w.#-])98[67]\d\d(?!\w)|(?<![\w.#-])18[567](?![\w.%])", re.IGNORECASE)
# The party has a giant too, whose figures the screen and the overlay may read only while they are set to show them.
FRIENDLY_GIANT = {"max_hp": 87_699, "ac": 177}
PARTY_FIGURE = re.compile(r"(?<![\w.#-])(87[56]\d\d|177)(?![\w.%])")
DISPLAYS = ("words", "bars", "figures")


class Game:
    def __init__(self, local, ruleset, rng):
        self.rng, self.numbers, self.fights = rng, count(), {}
        table = self.table = local.campaign(ruleset, secret_death_saves=True)
        self.heroes = [table.add(name, max_hp=25, notes=self.mark()) for name in ("Mira", "Tor")]
        table.add(**self.marked({"kind": "ally", "max_hp": 12, "owner": self.heroes[1]}))
        table.add(**self.marked({"kind": "monster"}) | GIANT)
        for kind in ("monster", "npc", "pc"):
            lurker = table.add(**self.marked({"kind": kind, "max_hp": 30}) | {"hidden": True})
            paint(table, lurker, (next(self.numbers), 0, 0))
        for sheet in ({"kind": "npc", "max_hp": 30}, {"kind": "pc"} | FRIENDLY_GIANT):
            masked = table.add(**self.marked(sheet) | {"hidden": False, "alias": self.mark()})
            paint(table, masked, (0, 10 * next(self.numbers) % 256, 0))
        self.show(DISPLAYS[0])
        visitors = seated(table, player=self.heroes[0])
        self.watchers = [Watcher(role, visitor) for role, visitor in visitors.items() if role != "gm"]
        self.ids = set()  # Of every creature and portrait that there has been.
        self.known = {watcher.role: {watcher.visitor.token} for watcher in self.watchers}
        self.known["screen"].add(table.tokens["join"])
        self.tokens = {*table.tokens.values(), visitors["player"].token, table.join(self.heroes[1])["token"]}

    def show(self, display):
        self.display = display
        lifecycle.amend(self.table.id, hero_display=display)

    def mark(self):
        return f"marker{next(self.numbers)}marker"

    def marked(self, sheet):
        """A new creature's every text is a marker of its own."""
        marks = {name: self.mark() for name in ("name", "notes", "stat_block", "origin", "cr")}
        marks["counters"] = [{"name": self.mark(), "refill": "recharge"}]
        marks["defenses"] = [*sheet.get("defenses", ()), {"kind": "resist", "to": "cold", "unless": self.mark()}]
        marks |= {"skills": {self.mark(): 3}, "included": [{"to": "ac", "by": 1, "type": self.mark()}]}
        marks["actions"] = self.marked_actions() if sheet.get("kind") in ("monster", "npc") else []
        if self.rng.randint(0, 1):
            marks["alias"] = self.mark()
        return sheet | marks | {"hidden": self.rng.randint(0, 2) == 0}

    def marked_actions(self):
        save = {"ability": "dex", "dc": 186, "success": "half"}
        breath = {"name": self.mark(), "save": save, "parts": [{"amount": "1d4"}], "left_to_you": self.mark()}
        rider = breath | {"name": self.mark(), "effect": {"name": "stuck", "save": {"ability": "con", "dc": 187}}}
        bite = {"name": self.mark(), "attack": 185, "parts": [{"amount": 1}], "tags": [self.mark()], "then": rider}
        return [bite, breath, {"name": self.mark(), "sequence": [bite["name"]] * 2}]

    def foes_act(self, source, table):
        ways = self.rng.choice([{}, {}, {"roll_all": True}, {"proposed": True}])
        target = self.rng.choice([*self.heroes * 4, *table.creatures])
        return {"source": source.id, "action": self.rng.choice(source.sheet.actions).name, "targets": [target]} | ways

    def body(self, type, table):
        body = {} if type in ("undo", "redo") else random_fields(self.rng, table, type)
        if type == "act" and (foes := [c for c in table.creatures.values() if c.sheet.actions and not c.in_party]):
            return self.foes_act(self.rng.choice(foes), table)
        if type == "add_creature":
            return self.marked(body)
        if type == "reinforce":
            return {"creatures": [self.marked(sheet) for sheet in body["creatures"]]}
        if type == "add_effect" and self.rng.randint(0, 1):
            hidden = {"name": self.mark(), "hidden": True, "temp_hp": 2, "save": {"ability": "con", "dc": 18}}
            hidden["modifiers"] = [
                {"to": to, "by": 1, "type": self.mark(), "only": only}
                for to in ("ac", "saves", "dex", "attack", "checks", "speed")
                for only in (None, self.mark())
            ]
            return body | hidden | self.rng.choice([{}, {"ongoing": {"amount": "1d4"}}])
        if type in ("start_encounter", "add_reminder", "set_counter"):
            return (
                body | {"name": self.mark()} | ({"reminders": [{"name": self.mark()}]} if "reminders" in body else {})
            )
        return body

    def step(self, type, by_player):
        """Play one command, and return the answer if it went to the player."""
        table = snapshots.current(self.table.id).table
        if not table.creatures:
            type, by_player = "add_creature", False
        if not by_player:
            body = self.body(type, table)
            # The heroes stay, so that their players have something to see.
            if not (
                type.startswith("remove_creature") and set(self.heroes) & {*body.get("targets", [body.get("target")])}
            ):
                assert self.table.send(type, **body).status < 500
            return ""
        body = {} if type == "undo" else random_fields(self.rng, table, type)
        own = {"target": self.heroes[0], "targets": self.heroes[:1]}
        if type in ("offer", "act"):
            own = {"source": self.heroes[0], "action": random_action(self.rng, RULESETS[table.ruleset])}
        body |= {name: value for name, value in own.items() if name in body and self.rng.randint(0, 3)}
        player = next(watcher.visitor for watcher in self.watchers if watcher.role == "player")
        answer = self.table.send(type, player.token, **body)
        assert answer.status < 500
        return answer.body.decode()

    def learn(self):
        """Note what each seat may now know. This repeats the promise, and shares no code with what keeps it."""
        snapshot = snapshots.current(self.table.id)
        if snapshot.table.encounter:
            self.fights[snapshot.table.encounter.id] = None
        self.ids |= {*snapshot.table.creatures, *snapshot.portraits.values()}
        for role, known in self.known.items():
            for c in snapshot.table.creatures.values():
                own = role == "player" and c.in_party and self.heroes[0] in (c.id, c.owner)
                if own or not c.hidden:
                    shown = [c.alias or c.name, [(e.name, e.modifiers) for e in c.effects if not e.hidden]]
                    shown += [c.name, c.sheet] if own else [c.sheet.counters] if c.in_party else []
                    known |= {c.id, *MARKER.findall(repr(shown))}
                    if own or not c.alias:
                        known.add(snapshot.portraits.get(c.id))

    def check(self, role, where, text):
        found = {*MARKER.findall(text.lower()), *(secret for secret in self.ids | self.tokens if secret in text)}
        if role in ("screen", "overlay") and self.display != "figures":
            found |= set(PARTY_FIGURE.findall(text))
        leaked = found - self.known[role]
        assert not leaked, f"{role} got {leaked} in {where}: {text}"

    def crawl(self, watcher):
        creatures = list(snapshots.current(self.table.id).table.creatures)
        tried = {self.heroes[0], *self.rng.sample(creatures, min(len(creatures), 4))}
        return watcher.crawl(sorted(tried), list(self.fights)[-2:])


@pytest.mark.parametrize("seed", range(GAMES))
@pytest.mark.parametrize("ruleset", ["pf1", "5e2014", "5e2024"])
def test_no_marker_reaches_a_player_the_join_page_a_screen_or_an_overlay(local, monkeypatch, ruleset, seed):
    rng = random.Random(f"{ruleset} {seed}")
    load_dice(monkeypatch, lambda: rng)
    game = Game(local, ruleset, rng)
    plan = [(type, False) for type in [*COMMANDS, *rng.choices([*COMMANDS, *COMMON], k=STEPS // 2)]]
    plan += [(type, True) for type in rng.choices(PLAYERS, k=STEPS - len(plan))]
    rng.shuffle(plan)
    game.learn()
    for number, (type, by_player) in enumerate(plan, 1):
        answer = game.step(type, by_player)
        game.learn()
        game.check("player", f"the answer to {type}", answer)
        for watcher in game.watchers:
            game.check(watcher.role, f"the push after {type}", watcher.push())
            for address, values, text in game.crawl(watcher) if number % CRAWL_EVERY == 0 else ():
                if "digest" in values and text.startswith("200"):
                    game.check(watcher.role, address, values["digest"])
                # A search's own links repeat what was searched for.
                game.check(watcher.role, address, text.replace(f"creature={values.get('hero')}", ""))
        if number % CRAWL_EVERY == 0:
            game.show(DISPLAYS[number // CRAWL_EVERY % len(DISPLAYS)])


def test_the_search_finds_every_kind_of_marker_in_what_the_gm_is_sent(local):
    game = Game(local, "5e2024", random.Random(0))
    game.learn()
    creatures = game.table.state()["creatures"]
    giant, lurker = creatures[3], creatures[4]
    for secret in (
        giant["hp"],
        giant["ac"],
        giant["notes"],
        giant["sheet"]["stat_block"],
        lurker["id"],
        lurker["name"],
        creatures[-1]["hp"],
        snapshots.current(game.table.id).portraits[creatures[-1]["id"]],
    ):
        with pytest.raises(AssertionError, match="screen got"):
            game.check("screen", "a page", f"<b>{secret}</b>")
