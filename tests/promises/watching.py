"""Everything that a seat without the GM's rights can make the server send it."""

import random
from itertools import product

from campaigns.live.rooms import Audience
from campaigns.play import playing
from campaigns.seats.access import Visit
from campaigns.state import snapshots
from tests.promises.routes import ROUTES

LINES_OPENED = 6


def load_dice(monkeypatch, generator):
    """Ids and dice come from `generator()` instead of the system's chance."""
    monkeypatch.setattr(playing, "random", type("random", (), {"SystemRandom": generator, "Random": random.Random}))


class Watcher:
    """One seat, with its page open."""

    def __init__(self, role, visitor):
        self.role, self.visitor = role, visitor
        snapshot = snapshots.current(visitor.campaign)
        self.page = None if role == "join" else Audience(Visit(snapshot, snapshot.links[visitor.slot]), "en", snapshot)

    def push(self):
        return self.page.advance(snapshots.current(self.visitor.campaign)) if self.page else ""

    def crawl(self, creatures, fights=()):
        """Each address and its answer. It tries these creatures' ids whether or not it could know them."""
        snapshot = snapshots.current(self.visitor.campaign)
        choices = {
            "version": [entry.version for entry in snapshot.recent[:LINES_OPENED]],
            "fight": list(fights),
            "hero": list(creatures),
        }
        for route in ROUTES:
            if (
                route.method != "GET"
                or self.role not in route.roles
                or not (route.seated or "{campaign}" in str(route))
            ):
                continue
            if route.address == "rules":
                continue  # The rulebook, which takes long to render and is the same in every game.
            for values in _filled(route, choices, snapshot):
                answer = self.visitor.ask(route, values, htmx=False)
                assert answer.status_code < 500, route
                yield route.address, values, f"{answer.status_code} {answer.content.decode('utf-8', 'replace')}"


def _filled(route, choices, snapshot):
    named = [name for name in choices if f"{{{name}}}" in route.address]
    for picked in product(*(choices[name] for name in named)):
        values = dict(zip(named, picked, strict=True))
        creature = snapshot.table.creatures.get(values.get("hero"))
        parts = {
            "figure": ["ac", "dex_save", "attack"],
            "digest": [snapshot.portraits.get(values.get("hero"))],
            "prompt": [prompt.id for prompt in creature.prompts] if creature else [],
            "effect": [e.name + "&hidden" * e.hidden for e in creature.effects] if creature else [],
        }
        more = next((name for name in parts if f"{{{name}}}" in route.address), None)
        yield from (values | {more: part} for part in parts[more] if part) if more else [values]
