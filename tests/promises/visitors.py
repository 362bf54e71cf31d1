"""A campaign with one of everything that an address can name, and a visitor in each role."""

from contextlib import contextmanager
from io import BytesIO

from django.db import transaction
from PIL import Image

from campaigns.library import entries, prepared
from campaigns.seats import lifecycle, portraits
from campaigns.seats.access import HOST_COOKIE, page_of
from campaigns.state import snapshots
from rules.model.commands import AddCreature
from rules.model.sheet import Kind
from tests.campaigns.tables import new_client
from tests.servers import HOST_KEY

# The ways in which a hero stops being a player character at the table.
ENDINGS = {
    "removed": lambda table, hero: table.do("remove_creature", target=hero),
    "archived": lambda table, hero: table.do("edit_creature", target=hero, archived=True),
    "made an ally": lambda table, hero: table.do("edit_creature", target=hero, kind="ally"),
    "made a monster": lambda table, hero: table.do("edit_creature", target=hero, kind="monster"),
}


class Visitor:
    """Offers its one token in every way that the server might take it: as a bearer token, and in every cookie."""

    def __init__(self, campaign, token, slot=None):
        self.campaign, self.token, self.slot = campaign, token, slot
        self.client = new_client(Authorization=f"Bearer {token}")
        self.values = {"campaign": campaign, "token": token, "own": (slot or "none").removeprefix("player-")}

    def ask(self, route, values, slot=None, form=None, htmx=True):
        slot = slot or self.slot
        self.client.cookies.clear()
        self.client.cookies.load(dict.fromkeys([HOST_COOKIE, f"bloodied_{slot}"], self.token))
        path = route.path(page_of(self.campaign, slot), **self.values | values)
        headers = {"HX-Request": "true"} if htmx else {}
        if route.method == "POST":
            return self.client.post(path, form or {}, headers=headers)
        return self.client.generic(route.method, path, headers=headers)


def seated(table, **characters):
    """A visitor for each of the campaign's shared links, and for the player of each character that is named."""
    visitors = {role: Visitor(table.id, token, role) for role, token in table.tokens.items()}
    for role, character in characters.items():
        visitors[role] = Visitor(table.id, table.join(character)["token"], f"player-{character}")
    return visitors


def paint(table, creature, colour):
    """Give a creature a portrait, and return its digest."""
    picture = BytesIO()
    Image.new("RGB", (8, 8), colour).save(picture, "PNG")
    portraits.keep(table.id, creature, picture.getvalue())
    return snapshots.current(table.id).portraits[creature]


class Furnished:
    """In mid-fight, with the hero dying and about to roll. Every text in it is `text`."""

    def __init__(self, local, text="Umber", ruleset="5e2024", campaign=None):
        table = self.table = local.campaign(ruleset, campaign or text)
        described = {
            "stat_block": f"## {text}\n**Bite.** {text}\n**{text}**",
            "origin": text,
            "creature_type": text,
            "cr": text,
        }
        sheet = {"name": text, "notes": text, "counters": [{"name": text}], **described}
        sheet["defenses"] = [{"kind": "resist", "to": text, "amount": 2, "unless": text}]
        hero = self.hero = table.add(**sheet, max_hp=20, classes=[{"name": text, "hit_die": 8}])
        self.friend = table.add(**sheet, max_hp=30)
        self.foe = table.add(**sheet, alias=text, kind="monster", max_hp=40)
        self.visitors = seated(table, player=hero, other=self.friend) | {
            "host": Visitor(table.id, HOST_KEY),
            "nobody": Visitor(table.id, "no-token"),
        }
        order = {self.foe: 20, hero: 10, self.friend: 5}
        table.do("start_encounter", name=text, initiative=order, reminders=[{"name": text, "count": 15}])
        table.do("add_effect", targets=list(order), name=text, source=self.friend, concentration=True)
        table.do("temp_hp", targets=[self.friend], amount=3, source=text)
        table.do("offer", source=hero, target=self.friend, kind="temp_hp", amount=5, name=text)
        hit = table.do("damage", targets=[hero], amount=22)
        table.do("next_turn")
        snapshot = snapshots.current(table.id)
        text = snapshot.table.creatures[hero].name  # As it was stored.
        entries.add(snapshot, [(ruleset, sheet | {"name": text, "kind": "monster", "max_hp": 9, "stat_block": text})])
        foes = (AddCreature(name=text, kind=Kind.MONSTER, max_hp=9),)
        deleted = local.campaign(ruleset, campaign or text).id
        lifecycle.delete(deleted)
        self.values = {
            "deleted": deleted,
            "hero": hero,
            "digest": paint(table, hero, "red"),
            "figure": "ac",
            "fight": snapshot.table.encounter.id,
            "prompt": table.creature(hero)["prompts"][0]["id"],
            "effect": text,
            "version": hit["version"],
            "entry": entries.entries(snapshot).get().id,
            "plan": prepared.create(table.id, prepared.Plan(name=text, notes=text, creatures=foes)),
        }


@contextmanager
def forgotten():
    """Whatever is done meanwhile is taken back."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
