"""The manual's limits are the code's, and a real server with little memory holds to them while another table plays.

Bodies and socket messages are tried in tests/hosting, and the insides of files in tests/importers.
"""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from io import BytesIO
from threading import Event
from typing import get_args

import pytest
from django.conf import settings
from PIL import Image
from websockets.exceptions import InvalidStatus

from campaigns.hosting import limits as sizes
from campaigns.hosting.limits import MB
from campaigns.library import entries, importing, prepared
from campaigns.library.importers import reading
from campaigns.live.consumer import SOCKETS_PER_SEAT
from campaigns.play import permissions
from campaigns.seats import lifecycle, portraits, rates
from campaigns.seats.rates import HEAVY_AT_ONCE, SEATS, STRANGERS, WORK
from rules.model import limits
from tests.campaigns.tables import Page
from tests.importers import samples
from tests.servers import HOST_KEY, REPO, Server, wait_for

resource = pytest.importorskip("resource")

MEMORY = 512 * MB
CSRF = "x" * 32
# As the manual gives them.
FULL, TOO_LARGE, BAD_FIELD, TOO_FAST = 409, 413, 422, 429


def test_the_manuals_figures_are_the_codes():
    table = (REPO / "docs" / "promises.md").read_text(encoding="utf-8").partition("## Limits")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| ([^|]+) \| ([^|]*\d[^|]*) \|$", table, re.MULTILINE)
    stated = [[int(figure.replace(",", "")) for figure in re.findall(r"\d+(?:,\d{3})*", limit)] for _, limit in rows]
    [name_length] = {get_args(name)[1].max_length for name in (lifecycle.CampaignName, prepared.PlanName)}
    [file_size] = {sizes.UPLOADS["read"], reading.MAX_BYTES, reading.MAX_UNPACKED_BYTES}
    assert stated == [
        *([sizes.BODY / MB], [file_size / MB], [settings.DATA_UPLOAD_MAX_NUMBER_FILES]),
        [sizes.UPLOADS["import"] / MB],
        [sizes.UPLOADS["portrait"] / MB, portraits.JPEG_MEGAPIXELS, portraits.OTHER_MEGAPIXELS],
        [sizes.UPLOADS_AT_ONCE / MB],
        [HEAVY_AT_ONCE, importing.LARGE / 1000, importing.LARGE_FOR_PLAYERS / 1000],
        *([sizes.FORM_FIELDS, sizes.BODY / MB], [sizes.IDLE_SECONDS], [sizes.SOCKET_MESSAGE], [SOCKETS_PER_SEAT]),
        [SEATS.burst, SEATS.per_second],
        [WORK.burst, WORK.per_second * 100],
        [STRANGERS.burst, STRANGERS.per_second],
        *([limits.NAME], [name_length], [limits.PHRASE], [limits.NOTES], [limits.STAT_BLOCK]),
        *([limits.CREATURES], [limits.COPIES], [permissions.PARTY], [limits.AMOUNT], [limits.LEVEL], [limits.BONUS]),
        *([limits.EFFECTS], [limits.MODIFIERS], [limits.SKILLS]),
        *([limits.DEFENSES], [limits.POOLS], [limits.COUNTERS], [limits.PROMPTS]),
        *([limits.OFFERS_PER_SOURCE], [limits.REMINDERS], [limits.PARTS], [limits.DICE, limits.DIE_FACES]),
        *([limits.ACTIONS], [limits.STEPS, limits.RIDERS], [limits.ROLLS_PER_ACTION], [limits.ACTION_TEXT]),
        *([limits.DICE_PER_COMMAND], [limits.DAYS, limits.EVENTFUL_ROUNDS]),
        *([reading.MAX_CREATURES], [entries.MAX_ENTRIES], [reading.MAX_NESTING], [reading.MAX_VALUES]),
        *([reading.MAX_LINES], [reading.MAX_PREAMBLE], [reading.MAX_ARCHIVE_MEMBERS]),
    ]


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("capped")) as server:
        if hasattr(resource, "prlimit"):
            resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))
        yield server


@pytest.fixture
def table(capped):
    """With a seated `hero`. Another table takes a hit every moment of the test, and all must land."""
    table, neighbour = capped.campaign("pf1"), capped.campaign()
    table.hero = table.add("Mira", max_hp=limits.AMOUNT)
    table.player = table.join(table.hero)["token"]
    ogre, hits, over = neighbour.add("Ogre", max_hp=limits.AMOUNT), [], Event()

    def play():
        while not hits or not over.wait(0.1):
            hits.append(neighbour.do("damage", targets=[ogre], amount=1))

    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(play)
        yield table
        over.set()
        playing.result()
    assert neighbour.creature(ogre)["hp"] == limits.AMOUNT - len(hits)
    assert "Traceback" not in capped.log, capped.log


def assert_refused(answer, limit, status):
    assert answer.status == status, (limit, answer.body)
    assert str(limit) in answer.body.decode().replace(",", ""), answer.body


def post(table, slot, token, address, body, kind):
    headers = {"Cookie": f"bloodied_{slot}={token}; bloodied_csrf={CSRF}", "X-CSRFToken": CSRF, "HX-Request": "true"}
    return table.server.request(f"/c/{table.id}/{slot}/{address}", body, headers | {"Content-Type": kind})


def upload(table, address, **parts):
    """A form from the player. Bytes go as a file."""
    body = b""
    for name, part in parts.items():
        heading = f'--x\r\nContent-Disposition: form-data; name="{name}"' + '; filename="f"' * isinstance(part, bytes)
        body += heading.encode() + b"\r\n\r\n" + (part if isinstance(part, bytes) else part.encode()) + b"\r\n"
    kind = "multipart/form-data; boundary=x"
    return post(table, f"player-{table.hero}", table.player, address, body + b"--x--\r\n", kind)


def test_each_size_is_taken_at_its_limit_and_refused_just_past_it(table):
    def sheet(**fields):
        return table.send("add_creature", **{"name": "Ogre", "kind": "monster", "max_hp": 9} | fields)

    def hit(**fields):
        return table.send("damage", targets=[table.add("Ogre", kind="monster", max_hp=9)], **fields)

    for limit, send in [
        (limits.NAME, lambda n: sheet(name="x" * n)),
        (limits.PHRASE, lambda n: sheet(creature_type="x" * n)),
        (limits.NOTES, lambda n: sheet(notes="x" * n)),
        (limits.STAT_BLOCK, lambda n: sheet(stat_block="x" * n)),
        (100, lambda n: table.server.api("/campaigns", HOST_KEY, {"name": "x" * n, "ruleset": "pf1"})),
        (limits.COPIES, lambda n: sheet(count=n)),
        (limits.AMOUNT, lambda n: sheet(max_hp=n)),
        (limits.AMOUNT, lambda n: hit(amount=n)),
        (limits.LEVEL, lambda n: sheet(classes=[{"hit_die": 8, "levels": n - 1}, {"hit_die": 6}])),
        (limits.BONUS, lambda n: sheet(con_save=n)),
        (limits.DEFENSES, lambda n: sheet(defenses=[{"kind": "dr"}] * n)),
        (limits.COUNTERS, lambda n: sheet(counters=[{"name": f"Use {k}"} for k in range(n)])),
        (limits.ACTIONS, lambda n: sheet(actions=[{"name": f"Bite {k}"} for k in range(n)])),
        (limits.STEPS, lambda n: sheet(actions=[{"name": "Bite"}, {"name": "Frenzy", "sequence": ["Bite"] * n}])),
        (limits.RIDERS, lambda n: sheet(actions=[{"name": "Bite", "then": [{"name": "Venom"}] * n}])),
        (limits.ACTION_TEXT, lambda n: sheet(actions=[{"name": "Bite", "left_to_you": "x" * n}])),
        (limits.PARTS, lambda n: hit(parts=[{"amount": 1}] * n)),
        (limits.DICE, lambda n: hit(amount=f"{n - 1}d6+1d4")),
        (limits.DIE_FACES, lambda n: hit(amount=f"1d{n}")),
        (limits.DAYS, lambda n: table.send("pass_time", days=n)),
        (limits.REMINDERS, lambda n: table.send("start_encounter", initiative={table.hero: 1}, reminders=lairs(n))),
    ]:
        assert_refused(send(limit + 1), limit, BAD_FIELD)
        assert send(limit).status < 300, limit


def test_an_action_of_too_many_steps_is_refused(table):
    actions = [{"name": "Bite", "attack": 0}, {"name": "Frenzy", "sequence": ["Bite"] * 20}]
    count = limits.ROLLS_PER_ACTION // 20 + 1
    first, *rats = table.do("add_creature", name="Rat", kind="monster", max_hp=1, count=count, actions=actions)[
        "created"
    ]
    frenzy = {"source": first, "action": "Frenzy", "targets": [table.hero]}
    assert_refused(table.send("act", group=rats, **frenzy), limits.ROLLS_PER_ACTION, BAD_FIELD)
    assert len(table.do("act", group=rats[1:], **frenzy)["results"]) == limits.ROLLS_PER_ACTION


def lairs(count):
    return [{"name": f"Lair {number}"} for number in range(count)]


def test_what_adds_up_stops_at_its_limit(table):
    def as_player(type, **fields):
        return table.send(type, table.player, targets=[table.hero], **fields)

    table.do("start_encounter", initiative={table.hero: 1})
    for limit, send in [
        (limits.POOLS, lambda n: as_player("temp_hp", amount=1, source=f"Pool {n}")),
        (limits.EFFECTS, lambda n: as_player("add_effect", name=f"Effect {n}")),
        (limits.COUNTERS, lambda n: table.send("set_counter", target=table.hero, name=f"Use {n}")),
        (limits.REMINDERS, lambda n: table.send("add_reminder", name=f"Lair {n}")),
    ]:
        assert {send(number).status for number in range(limit)} == {200}
        assert_refused(send(limit), limit, FULL)
    assert as_player("add_effect", name="Effect 0", defenses=[{"kind": "dr"}] * limits.DEFENSES).status == 200
    assert_refused(as_player("add_effect", name="Effect 1", defenses=[{"kind": "dr"}]), limits.DEFENSES, FULL)
    table.do("end_encounter")
    archmage = table.add("Archmage", kind="monster", classes=[{"hit_die": 6, "levels": limits.LEVEL}])
    assert_refused(table.send("level_up", target=archmage), limits.LEVEL, FULL)
    table.do("remove_creature", target=archmage)

    for _ in range(limits.OFFERS_PER_SOURCE + 1):
        table.do("offer", table.player, source=table.hero, target=table.hero, kind="heal", amount=1)
    assert len(table.creature(table.hero)["offers"]) == limits.OFFERS_PER_SOURCE

    table.add("Hero", max_hp=5, count=permissions.PARTY - 2)
    table.do("add_creature", table.tokens["join"], name="Last", max_hp=5)
    assert_refused(table.send("add_creature", table.tokens["join"], name="Late", max_hp=5), permissions.PARTY, FULL)
    for room in range(limits.CREATURES - permissions.PARTY, 0, -limits.COPIES):
        table.add("Rat", kind="monster", max_hp=1, count=min(room, limits.COPIES))
    assert_refused(table.send("add_creature", name="Rat", kind="monster", max_hp=1), limits.CREATURES, FULL)


@pytest.mark.parametrize(
    ("amount", "healing", "answer"),
    [(1, 0, (FULL, "too_eventful")), (1, limits.AMOUNT, (200, None)), (f"{limits.DICE}d2", limits.AMOUNT, (200, None))],
)
def test_a_player_cannot_make_the_gms_rest_run_for_ever(table, amount, healing, answer):
    """Rounds that change nothing are skipped, and too many that change something are refused."""
    defenses = [{"kind": "dr", "amount": 1, "unless": "silver and magic or good"}] * limits.DEFENSES
    table.do("edit_creature", table.player, target=table.hero, fast_healing=healing, defenses=defenses)
    for number in range(limits.EFFECTS):
        ongoing = {"amount": amount, "damage_type": "fire"}
        table.do("add_effect", table.player, targets=[table.hero], name=f"Flame {number}", ongoing=ongoing)
    rest = table.send("rest", kind="night")
    assert (rest.status, rest.json.get("error")) == answer


def test_forms_files_and_pictures_that_would_swell_in_memory_are_refused(table):
    form = "application/x-www-form-urlencoded"
    assert post(table, "gm", "a stranger", "import", b"a=" + b"%41" * 8 * MB, form).status == TOO_LARGE
    fields = post(table, "gm", table.tokens["gm"], "do", b"a=1&" * (sizes.FORM_FIELDS + 1), form)
    assert_refused(fields, sizes.FORM_FIELDS, TOO_LARGE)
    most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
    assert_refused(upload(table, "import/read", **{f"file{n}": b"Orc" for n in range(most + 1)}), most, TOO_LARGE)
    lists = '{"name": [' + "[]," * 5 * MB + "[]]}"
    item = {"key": "k", "items.0.take": "on", "items.0.ruleset": "pf1", "items.0.sheet": lists}
    assert_refused(upload(table, "import", **item), importing.SHEET_LENGTH, BAD_FIELD)
    assert upload(table, "import", **{"key": "k", "fights.0.take": "on", "fights.0.plan": lists}).status == 403
    assert upload(table, "import/read", file=lists.encode()).status == TOO_LARGE
    picture = BytesIO()
    Image.new("1", (4000, portraits.OTHER_MEGAPIXELS * 250 + 1)).save(picture, "PNG")
    answer = upload(table, f"creatures/{table.hero}/portrait", picture=picture.getvalue())
    assert_refused(answer, portraits.OTHER_MEGAPIXELS, TOO_LARGE)


@pytest.mark.parametrize(
    ("limit", "file"),
    [
        (reading.MAX_CREATURES, lambda n: b"name,hp\n" + b"a,1\n" * n),
        (entries.MAX_ENTRIES, lambda n: b'{"format": "bloodied-library", "creatures": [' + b"0," * n + b"0]}"),
        (reading.MAX_NESTING, lambda n: b"[" * n + b"]" * n),
        (reading.MAX_VALUES, lambda n: b"[" * n),
        (reading.MAX_LINES, lambda n: b"a\n" * n),
        (reading.MAX_PREAMBLE, lambda n: (b"It was a dark night. " * 50 + b"\n") * (n // 1000)),
        (reading.MAX_ARCHIVE_MEMBERS, lambda n: b"PK\x03\x04" + b"PK\x01\x02" * n),
        (reading.MAX_UNPACKED_BYTES // MB, lambda n: samples.portfolio(hero=bytes(n * MB))),
    ],
)
def test_a_file_that_holds_too_much_is_too_large(party, limit, file):
    answer = party.table.server.api(f"/campaigns/{party.table.id}/read", party.table.tokens["gm"], file(limit + 1))
    assert_refused(answer, limit, TOO_LARGE)


def test_a_full_library_and_a_third_large_file_are_refused(party, monkeypatch):
    monkeypatch.setattr(entries, "MAX_ENTRIES", 0)
    item = {"key": "k", "items.0.take": "on", "items.0.ruleset": "pf1", "items.0.sheet": '{"name":"Orc","max_hp":9}'}
    assert Page(party.table.links["gm"]).post("import", item).status_code == FULL
    large, local = b" " * (importing.LARGE + 1), party.table.server
    with rates.heavy_work(), rates.heavy_work():
        assert local.api(f"/campaigns/{party.table.id}/read", party.table.tokens["gm"], large).status == TOO_FAST
        assert local.api("/campaigns/import", HOST_KEY, large).status == TOO_FAST


def test_a_seat_has_only_so_many_sockets_and_gets_them_back(table):
    def opens():
        try:
            with table.watch():
                return True
        except InvalidStatus:
            return False

    with ExitStack() as stack:
        for _ in range(SOCKETS_PER_SEAT):
            stack.enter_context(table.watch(max_queue=None))
        assert not opens()
        stack.enter_context(table.watch("screen"))
    wait_for(opens, "a socket to be given back")


def test_players_and_strangers_are_slowed_but_never_the_gm_or_the_host(table):
    def until_slowed(token):
        answers = (table.server.api(f"/campaigns/{table.id}", token) for _ in range(10_000))
        return next((count, answer.json) for count, answer in enumerate(answers) if answer.status == TOO_FAST)

    for token, rate in ((table.player, SEATS), ("a guess", STRANGERS)):
        count, refusal = until_slowed(token)
        assert (count >= rate.burst - 5, refusal["error"]) == (True, "too_many_requests")
    # All of these come from the stranger's address.
    assert table.server.campaign().state()["creatures"] == []
    assert table.state(table.tokens["screen"])["id"] == table.id
    wait_for(lambda: table.server.api(f"/campaigns/{table.id}", table.player).status == 200, "the player's next turn")


def test_the_gm_is_not_counted_and_a_seat_that_has_used_its_processor_time_waits_alone(party, monkeypatch):
    monkeypatch.setattr(rates, "WORK", rates.Rate(burst=0, per_second=0))
    mira = Page(party.miras["link"])
    assert [mira.get().status_code, mira.get("alive").status_code] == [200, 429]
    assert party.as_tor("heal", targets=[party.tor], amount=1).status == 200
    monkeypatch.setattr(rates, "SEATS", rates.Rate(burst=0, per_second=0))
    assert [party.table.send("heal", targets=[party.tor], amount=1).status for _ in range(2)] == [200, 200]
