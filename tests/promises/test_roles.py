"""Every address and every command against every role. test_sockets.py does the same for the socket."""

from collections import defaultdict
from contextlib import contextmanager

import msgspec
import pytest
from django.db import connection
from django.urls import URLResolver, get_resolver, resolve

from campaigns.library import entries, prepared
from campaigns.play.submissions import COMMANDS
from campaigns.state import snapshots
from tests.promises.routes import ROLES, ROUTES, SEATS, Route
from tests.promises.visitors import ENDINGS, Furnished, Visitor, forgotten

REFUSED = (401, 403)
ANY_PLAYER = {"undo"}
OWNER = {
    *("damage", "heal", "temp_hp", "answer", "spend_hit_die", "strenuous_action", "add_effect", "remove_effect"),
    *("afflict", "set_initiative", "edit_creature", "next_turn", "level_up", "take_form", "end_form"),
    *("end_concentration", "use_counter", "delay", "ready", "act_now", "offer", "accept_offer", "decline_offer"),
    "act",
}
NEWCOMER = {"add_creature"}


@pytest.fixture
def world(local):
    world = Furnished(local)
    world.foreign = local.campaign()
    world.visitors["foreign_gm"] = Visitor(world.table.id, world.foreign.tokens["gm"])
    return world


@contextmanager
def writes():
    made = []

    def note(execute, sql, *arguments):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            made.append(sql)
        return execute(sql, *arguments)

    with forgotten(), connection.execute_wrapper(note):
        yield made


def patterns(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern).removeprefix("^" if prefix else "")
        yield from patterns(entry, route) if isinstance(entry, URLResolver) else [route]


def pattern_of(route):
    address = route._replace(address=route.address.partition("?")[0].format_map(defaultdict(lambda: "1")))
    return resolve(address.path("/c/1/gm/")).route


def test_every_address_has_a_row():
    assert set(patterns(get_resolver())) == set(map(pattern_of, ROUTES))


def test_an_address_takes_no_method_that_has_no_row(world):
    listed = {(route.method, pattern_of(route)) for route in ROUTES}
    for route in ROUTES:
        for method in ("GET", "POST", "PUT", "DELETE"):
            if (method, pattern_of(route)) not in listed:
                asker = world.visitors[min(route.roles & {*SEATS, "host"})]
                assert asker.ask(route._replace(method=method), world.values).status_code == 405, (method, route)


@pytest.mark.parametrize("role", ROLES)
def test_a_role_gets_in_where_the_table_says_and_elsewhere_is_refused_with_nothing_changed(world, role):
    visitor, wrong = world.visitors[role], []
    for route in ROUTES:
        # Under its own seat, and under each of the seats that the address is meant for.
        slots = {visitor.slot, *(world.visitors[seat].slot for seat in route.roles if route.seated)}
        for slot in slots - {None} if route.seated else slots:
            with writes() as written:
                status = visitor.ask(route, world.values, slot).status_code
            if role in route.roles and slot == visitor.slot:
                right = status < 400 if route.method == "GET" else status < 500 and status not in (*REFUSED, 405)
            else:
                right = status in REFUSED and not written
            if not right:
                wrong.append(f"{route} as {slot}: {status}")
    assert wrong == []


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_seat_whose_hero_has_left_is_refused_everywhere_with_nothing_changed_until_an_undo(world, ending):
    player = world.visitors["player"]
    routes = [route for route in ROUTES if route.seated or route.address.startswith("/api/campaigns/{campaign}")]
    ENDINGS[ending](world.table, world.hero)
    with writes() as written:
        assert [str(route) for route in routes if player.ask(route, world.values).status_code != 401] == []
    assert written == []
    assert world.table.send("undo", player.token).json["error"] == "seat_ended"
    world.table.do("undo")
    world.table.do("heal", player.token, targets=[world.hero], amount=1)


def test_the_api_ignores_cookies_and_pages_ignore_bearer_tokens(world):
    client, table = world.visitors["nobody"].client, world.table
    assert (
        client.get(f"/c/{table.id}/gm/", headers={"Authorization": f"Bearer {table.tokens['gm']}"}).status_code == 401
    )
    client.cookies["bloodied_gm"] = table.tokens["gm"]
    assert client.get(f"/c/{table.id}/gm/").status_code == 200
    assert client.get(f"/api/campaigns/{table.id}").status_code == 401


def test_another_campaigns_ids_and_library_reach_nothing_from_ones_own_addresses(world):
    def kept():
        snapshot = snapshots.current(world.table.id)
        return snapshot, prepared.plans(snapshot.id), list(entries.entries(snapshot).values())

    gm = Visitor(world.foreign.id, world.foreign.tokens["gm"], "gm")
    values, before = world.values | {"effect": "none"}, kept()
    form = dict.fromkeys(["character", "target", "targets", "items.0.to"], world.hero)
    form |= {"entry": values["entry"], "slot": f"player-{world.hero}", "typed": "1"}
    for route in (route for route in ROUTES if route.seated and "gm" in route.roles):
        for fields in (form, {"name": "Taken", "max_hp": 1}, {"name": "Taken"}, {}):
            with forgotten():
                answer = gm.ask(route, values, form=fields)
                assert kept() == before, route
            assert answer.status_code < 500, route
            assert b"Umber" not in answer.content, route
            assert not answer.get("Content-Type", "").startswith("image/"), route
            if route.method == "GET":
                break


def least_body(command, hero):
    """The fields that a command cannot do without, aimed at the hero."""
    fields = {
        **dict.fromkeys(["target", "source"], hero),
        **dict.fromkeys(["amount", "hp", "total", "entry"], 1),
        **dict.fromkeys(["name", "spell", "offer", "action", "line"], "Umber"),
        "targets": [hero],
        "kind": "heal",
        "outcome": "miss",
        "energy": "positive",
        "prompt": "death_save",
    }
    needed = {"source": hero} if command is COMMANDS["act"] else {}
    return {field.name: fields[field.name] for field in msgspec.structs.fields(command) if field.required} | needed


@pytest.mark.parametrize("role", ROLES)
def test_a_role_sends_only_its_commands_through_every_door(world, role):
    visitor, table = world.visitors[role], world.table
    expected = {"gm": set(COMMANDS), "player": OWNER | ANY_PLAYER, "other": ANY_PLAYER, "join": NEWCOMER}
    page = Route("POST", "seats/new" if role == "join" else "do", frozenset())
    ways_in = {
        "api": lambda body: table.send(token=visitor.token, **body).status,
        "page": lambda body: visitor.ask(page, {}, visitor.slot or "gm", body).status_code,
    }
    for way_in, send in ways_in.items():
        let_in = set()
        for name, command in COMMANDS.items():
            with writes() as written:
                status = send({"type": name, **least_body(command, world.hero)})
            assert status < 500, (way_in, name)
            assert status < 400 or not written, (way_in, name)
            let_in |= set() if status in REFUSED else {name}
        assert let_in == expected.get(role, set()), way_in
