"""Campaigns without a server, and the cast that most tests share."""

import json
from itertools import count
from urllib.parse import urlsplit

from django.test import Client

from campaigns.state import snapshots
from tests.servers import Answer, Server

_addresses = count(1)


def new_client(**headers):
    """Each has an address of its own, so that no test spends another's allowance of requests."""
    return Client(REMOTE_ADDR=f"127.0.{(number := next(_addresses)) // 250}.{number % 250 + 1}", headers=headers)


class InProcess:
    campaign = Server.campaign

    def __init__(self):
        self.client = new_client()

    def api(self, path, token, body=None):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        response = self.client.generic(
            "GET" if data is None else "POST",
            f"/api{path}",
            data or b"",
            "application/json",
            headers={"Authorization": f"Bearer {token}"},
        )
        return Answer(response.status_code, response.headers, response.content)


class Page:
    """A browser that has opened a link."""

    def __init__(self, link):
        self.client = new_client()
        self.base = self.client.get(urlsplit(link).path)["Location"]

    def get(self, address="", **query):
        return self.client.get(self.base + address, query)

    def post(self, address, form, **headers):
        return self.client.post(self.base + address, form, headers={"HX-Request": "true", **headers})

    def do(self, type, headers=None, **form):
        return self.post("do", {"type": type, **form}, **headers or {})


class Party:
    """Mira and Tor have players. The Ogre is in plain sight, and the Assassin is hidden."""

    def __init__(self, table):
        self.table = table
        self.mira = table.add("Mira", max_hp=30)
        self.tor = table.add("Tor", max_hp=40)
        self.ogre = table.add("Ogre", kind="monster", max_hp=59)
        self.assassin = table.add("Assassin", kind="monster", max_hp=78, hidden=True)
        self.miras, self.tors = table.join(self.mira), table.join(self.tor)

    def as_mira(self, type, **fields):
        return self.table.send(type, self.miras["token"], **fields)

    def as_tor(self, type, **fields):
        return self.table.send(type, self.tors["token"], **fields)

    def hp(self, creature):
        return self.table.creature(creature)["hp"]

    def seen_by_tor(self, creature):
        creatures = self.table.state(self.tors["token"])["creatures"]
        return next((seen for seen in creatures if seen["id"] == creature), None)

    @property
    def snapshot(self):
        return snapshots.current(self.table.id)
