"""People acting at the same moment. On PostgreSQL, each pair goes to two different processes."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import pytest

from tests.servers import POSTGRESQL

pytestmark = pytest.mark.storage

ROUNDS = 10


@pytest.fixture(scope="module")
def second_server(shared_server, tmp_path_factory):
    if POSTGRESQL:
        with shared_server.twin(tmp_path_factory.mktemp("twin")) as twin:
            yield twin
    else:
        yield shared_server


@pytest.fixture
def table(server):
    return server.campaign()


@pytest.fixture
def at_once(table, second_server):
    """Runs each function with the table at the same moment, and returns their answers."""
    servers = [table, replace(table, server=second_server)]

    def race(*acts):
        start = Barrier(len(acts))

        def run(n):
            start.wait()
            return acts[n](servers[n % 2])

        with ThreadPoolExecutor(len(acts)) as pool:
            return list(pool.map(run, range(len(acts))))

    return race


def command(type, **fields):
    return lambda table: table.send(type, **fields)


def statuses(answers):
    return sorted(answer.status for answer in answers)


def test_hits_at_once_all_land(table, at_once):
    ogre = table.add("Ogre", kind="monster", max_hp=1000)
    for _ in range(ROUNDS):
        answers = at_once(*[command("damage", targets=[ogre], amount=amount) for amount in (1, 2, 4, 8)])
        assert len({answer.json["version"] for answer in answers}) == 4
    assert table.creature(ogre)["hp"] == 1000 - 15 * ROUNDS


def test_a_retry_that_overtakes_its_original_lands_once(table, at_once):
    ogre = table.add("Ogre", kind="monster", max_hp=1000)
    for n in range(ROUNDS):
        first, second = at_once(*[command("damage", targets=[ogre], amount=3, key=str(n))] * 2)
        assert (first.status, first.json) == (200, second.json)
    assert table.creature(ogre)["hp"] == 1000 - 3 * ROUNDS


def test_two_taps_on_next_turn_advance_once(table, at_once):
    order = [table.add(name, max_hp=10) for name in ("Mira", "Tor", "Ash")]
    table.do("start_encounter", initiative=dict(zip(order, (20, 15, 10), strict=True)))
    for n in range(ROUNDS):
        encounter = table.state()["encounter"]
        assert (encounter["round"], encounter["turn"]) == (1 + n // 3, order[n % 3])
        answers = at_once(*[command("next_turn", seen={"round": encounter["round"], "turn": encounter["turn"]})] * 2)
        assert statuses(answers) == [200, 409]
        assert "stale" in [answer.json.get("error") for answer in answers]


def test_a_prompt_answered_from_two_devices_rolls_once(table, at_once):
    mira, tor = table.add("Mira", max_hp=10), table.add("Tor", max_hp=10)
    phone = table.join(mira)["token"]
    table.do("start_encounter", initiative={tor: 20, mira: 10})
    table.do("damage", targets=[mira], amount=10)
    table.do("next_turn")
    for _ in range(ROUNDS):
        [prompt] = table.creature(mira)["prompts"]
        save = {"target": mira, "prompt": "death_save", "seen": prompt["id"], "rolls": [5]}
        assert statuses(at_once(command("answer", **save), command("answer", token=phone, **save))) == [200, 409]
        assert table.creature(mira)["death_saves"] == {"successes": 0, "failures": 1}
        table.do("undo")


def test_an_undo_never_takes_back_a_hit_that_was_not_seen(table, at_once):
    ogre = table.add("Ogre", kind="monster", max_hp=10_000)
    for _ in range(ROUNDS):
        before = table.creature(ogre)["hp"]
        seen = table.do("damage", targets=[ogre], amount=1)["version"]
        undo, hit = at_once(command("undo", seen=seen), command("damage", targets=[ogre], amount=100))
        assert hit.status == 200
        assert (undo.status, table.creature(ogre)["hp"]) in [(200, before - 100), (409, before - 101)]


def test_two_undos_of_the_same_hit_take_back_one(table, at_once):
    ogre = table.add("Ogre", kind="monster", max_hp=100)
    table.do("damage", targets=[ogre], amount=10)
    for _ in range(ROUNDS):
        seen = table.do("damage", targets=[ogre], amount=1)["version"]
        assert statuses(at_once(*[command("undo", seen=seen)] * 2)) == [200, 409]
        assert table.creature(ogre)["hp"] == 90


def test_one_of_two_phones_gets_the_seat(table, at_once):
    for n in range(ROUNDS):
        claim = {"character": table.add(f"Hero {n}", max_hp=10)}

        def join(via, claim=claim):
            return via.server.api(f"/campaigns/{via.id}/join", via.tokens["join"], claim)

        assert statuses(at_once(join, join)) == [200, 409]
