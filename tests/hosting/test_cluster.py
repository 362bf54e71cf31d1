"""Several processes on one PostgreSQL and one Redis."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace

import psycopg
import pytest
import redis

from tests.hosting.helpers import one_sentence, printed
from tests.servers import Server, free_port, pushed, wait_for

pytestmark = pytest.mark.cluster


class OwnRedis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        arguments = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(["redis-server", *arguments], stdout=subprocess.DEVNULL)
        wait_for(lambda: self.ask("PING"), "Redis")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def ask(self, *command):
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.execute_command(*command)


@pytest.fixture
def own_redis():
    own = OwnRedis()
    own.start()
    yield own
    own.kill()


@pytest.fixture
def pair(own_redis, new_server, tmp_path):
    """Two processes that start together on an empty database, and one campaign seen through each."""
    first = new_server(REDIS_URL=own_redis.url)
    with ExitStack() as stack:
        second = stack.push(first.twin(tmp_path))
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, [first, second]))
        table = first.campaign()
        yield table, replace(table, server=second)


def announcements_flow(own_redis, here, screen):
    """The heartbeat would bring every change within a second even with no Redis, so look at Redis itself."""
    group = f"bloodied:group:campaign.{here.id}"
    wait_for(lambda: own_redis.ask("EXISTS", group), "the other process to subscribe")
    own_redis.ask("CONFIG", "RESETSTAT")
    here.add("Announced", max_hp=1)
    pushed(screen, "Announced")

    def sent_and_taken():
        sent = any("cmdstat_eval" in name for name in own_redis.ask("INFO", "commandstats"))
        return sent and "cmdstat_zrange" in own_redis.ask("INFO", "commandstats") and not own_redis.ask("KEYS", "*!")

    return wait_for(sent_and_taken, "the announcement to pass through Redis")


def test_a_change_on_one_process_reaches_pages_on_the_other(pair, own_redis):
    here, there = pair
    with there.watch("screen") as screen:
        mira = here.add("Mira", max_hp=3000)
        there.do("damage", token=there.join(mira)["token"], targets=[mira], amount=2123)
        pushed(screen, "877")
        assert here.state() == there.state()
        assert announcements_flow(own_redis, here, screen)


def test_killing_one_process_loses_nothing(pair):
    here, there = pair
    mira = here.add("Mira", max_hp=1000)
    with there.watch("screen") as screen:
        first = here.do("damage", targets=[mira], amount=123, key="axe")
        here.server.kill()
        pushed(screen, "877")
        assert there.do("damage", targets=[mira], amount=123, key="axe") == first
        there.do("damage", targets=[mira], amount=100)
        pushed(screen, "777")
    here.server.start()
    with here.watch("screen") as screen:
        pushed(screen, "777")


def test_play_goes_on_while_redis_is_down_and_uses_it_again_afterwards(pair, own_redis):
    here, there = pair
    mira = here.add("Mira", max_hp=1000)
    with there.watch("screen") as screen:
        pushed(screen, "Mira")
        own_redis.kill()
        here.do("damage", targets=[mira], amount=123)
        pushed(screen, "877")
        own_redis.start()
        here.do("damage", targets=[mira], amount=100)
        pushed(screen, "777")
        assert announcements_flow(own_redis, here, screen)


def test_play_goes_on_after_postgresql_drops_every_connection(pair):
    here, there = pair
    mira = here.add("Mira", max_hp=1000)
    with there.watch("screen") as screen:
        pushed(screen, "Mira")
        with psycopg.connect(here.server.environment["DATABASE_URL"], autocommit=True) as database:
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            database.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}")
        here.do("damage", targets=[mira], amount=123)
        pushed(screen, "877")


def test_processes_agree_on_a_generated_host_key(new_server, tmp_path):
    first = new_server(BLOODIED_HOST_KEY="").start()
    key = printed(first.run("links")).strip().rpartition("/")[2]
    with first.twin(tmp_path) as second:
        assert second.api("/campaigns", key, {"name": "Ambush", "ruleset": "pf1"}).status == 201


def test_backups_point_to_postgresqls_own_tools(server):
    assert "pg_dump" in one_sentence(server.run("backup"))
    assert "pg_restore" in one_sentence(server.run("restore"))
