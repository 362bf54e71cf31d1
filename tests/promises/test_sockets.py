"""Who may open a page's socket on a real server, what it carries, and that it closes when its link goes."""

import socket
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.promises.visitors import ENDINGS
from tests.servers import HOST_KEY, pushed

CSRF = "x" * 32


def watch(table, slot, token):
    host = f"127.0.0.1:{table.server.port}"
    return connect(
        f"ws://{host}/c/{table.id}/{slot}/live",
        sock=socket.create_connection(("127.0.0.1", table.server.port)),
        origin=f"http://{host}",
        additional_headers={"Cookie": f"bloodied_{slot}={token}; bloodied_host={token}"},
    )


def post_as_gm(table, address, **form):
    headers = {
        "Cookie": f"bloodied_gm={table.tokens['gm']}; bloodied_csrf={CSRF}",
        "X-CSRFToken": CSRF,
        "Content-Type": "application/x-www-form-urlencoded",
    }
    assert table.server.request(f"/c/{table.id}/gm/{address}", urlencode(form), headers).status == 200


@pytest.fixture
def table(server):
    """Its `seats` are the token of each slot, and `mira` is a player's slot."""
    table = server.campaign(secret_death_saves=True)
    heroes = [table.add(name, max_hp=30) for name in ("Mira", "Tor")]
    table.seats = table.tokens | {f"player-{hero}": table.join(hero)["token"] for hero in heroes}
    table.mira = f"player-{heroes[0]}"
    return table


def test_a_socket_opens_only_to_its_own_seats_token(table):
    tokens = [*table.seats.values(), HOST_KEY, table.server.campaign().tokens["gm"], ""]
    opened = set()
    for slot in table.seats:
        for token in tokens:
            try:
                with watch(table, slot, token):
                    opened.add((slot, token))
            except InvalidStatus as refusal:
                assert refusal.response.status_code == 403  # noqa: PT017
    assert opened == {(slot, token) for slot, token in table.seats.items() if slot != "join"}


def test_secrets_travel_on_the_gms_socket_alone(table):
    with ExitStack() as stack:
        slots = ("gm", table.mira, "screen", "overlay")
        pages = {slot: stack.enter_context(watch(table, slot, table.seats[slot])) for slot in slots}
        spy = table.add("zqSpy", kind="monster", max_hp=9, hidden=True)
        ogre = table.add("zqOni", alias="Ogre", kind="monster", max_hp=98_765)
        table.do("start_encounter", name="zqAmbush", initiative={spy: 20, ogre: 10}, reminders=[{"name": "zqLair"}])
        table.do("add_effect", targets=[table.mira.removeprefix("player-"), ogre], name="zqCurse", hidden=True)
        table.do("next_turn")
        table.do("end_encounter")
        table.add("Latecomer", max_hp=5)
        for slot, page in pages.items():
            heard = ""
            while "Latecomer" not in heard:
                heard += page.recv(20)
            secrets = [spy, "zqSpy", "zqOni", "98765", "zqAmbush", "zqLair", "zqCurse"]
            assert [secret for secret in secrets if secret in heard] == (secrets if slot == "gm" else []), slot


@pytest.mark.parametrize("loss", ["replaced link", "freed seat", "deleted campaign"])
def test_a_seat_that_is_taken_away_loses_its_socket_and_hears_nothing_more(table, loss):
    slot = "screen" if loss == "replaced link" else table.mira
    address, form = {
        "replaced link": ("invite/replace", {"slot": slot}),
        "freed seat": ("invite/free", {"character": slot.removeprefix("player-")}),
        "deleted campaign": ("settings/delete", {}),
    }[loss]
    with watch(table, slot, table.seats[slot]) as page, table.watch("overlay") as bystander:
        post_as_gm(table, address, **form)
        if loss != "deleted campaign":
            table.add("Afterwards", max_hp=5)
            pushed(bystander, "Afterwards")
        with pytest.raises(ConnectionClosed):
            pushed(page, "Afterwards", seconds=10)
    with pytest.raises(InvalidStatus), watch(table, slot, table.seats[slot]):
        pass
    assert table.server.api(f"/campaigns/{table.id}", table.seats[slot]).status in (401, 404)


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_seat_whose_hero_has_left_loses_its_socket_until_an_undo(table, ending):
    with watch(table, table.mira, table.seats[table.mira]) as page:
        ENDINGS[ending](table, table.mira.removeprefix("player-"))
        table.add("Afterwards", max_hp=5)
        with pytest.raises(ConnectionClosed):
            pushed(page, "Afterwards", seconds=10)
    with pytest.raises(InvalidStatus), watch(table, table.mira, table.seats[table.mira]):
        pass
    table.do("undo")
    table.do("undo")
    with watch(table, table.mira, table.seats[table.mira]) as page:
        pushed(page, "Mira")
