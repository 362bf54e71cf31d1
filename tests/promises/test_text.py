"""Whatever people type stays text: it makes no markup, breaks no header and turns no line around."""

import csv
import io
import json
import re
from html.parser import HTMLParser
from urllib.parse import quote

import pytest

from campaigns.state import snapshots
from tests.campaigns.tables import Page
from tests.promises.routes import ROUTES
from tests.promises.visitors import Furnished, forgotten
from tests.promises.watching import Watcher

MARKUP = "=</hx-partial><zq zq='\"' zq=\"'\">%(zq)s %s {0} {{7*7}} \\ &lt;\r\nZq: 1"
OVERRIDE, ISOLATE, END = "\u202e", "\u2068", "\u2069"
BLOCKS = {"p", "li", "div", "td", "th", "dd", "dt", "h1", "h2", "h3", "h4", "option", "textarea", "title", "button"}
BLOCKS |= {"summary", "label", "legend", "caption", "figcaption", "text", "section", "article", "br", "hx-partial"}


class Reader(HTMLParser):
    """A page's tags and attributes, and its lines of text with each isolating element as a pair of isolates."""

    def __init__(self, html):
        super().__init__()
        self.names, self.lines, self.labels, self.open = set(), [""], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.names |= {tag, *attributes}
        self.labels += filter(None, map(attributes.get, ("title", "aria-label", "alt", "placeholder")))
        for name in {"hx-vals", "hx-headers"} & attributes.keys():
            json.loads(attributes[name])
        isolates = tag != "html" and tag != "input" and (tag == "bdi" or "dir" in attributes)
        self.open.append((tag, isolates))
        if tag in BLOCKS:
            self.lines.append("")
        self.lines[-1] += ISOLATE * isolates

    def handle_endtag(self, tag):
        while self.open:
            opened, isolates = self.open.pop()
            self.lines[-1] += END * isolates
            if opened == tag:
                break
        if tag in BLOCKS:
            self.lines.append("")

    def handle_data(self, data):
        if not self.open or self.open[-1][0] != "textarea":  # That holds nothing but what was typed.
            self.lines[-1] += data


def turned_around(line):
    """Whether an override in a name, which ends in "zq", reaches any text that follows the name."""
    line = re.sub(r"(?<=zq) 2\b", "", line, flags=re.IGNORECASE)  # A namesake's number is part of its name.
    while (
        rest := re.sub(
            "[\u2066-\u2068][^\u2066-\u2069]*?(?<=zq)\\s*\u2069|[\u2066-\u2068][^\u2066-\u2069\u202e]*\u2069", "_", line
        )
    ) != line:
        line = rest
    return re.search(f"{OVERRIDE}zq.*[^\\s\u2066-\u2069]", line, re.DOTALL | re.IGNORECASE)


def everything_sent(world):
    """Every page and dialog, and the pushes of some play, for every seat."""
    visitors = {role: visitor for role, visitor in world.visitors.items() if visitor.slot}
    values = world.values | {"effect": quote(world.table.creature(world.friend)["effects"][0]["name"])}
    for role, visitor in visitors.items():
        for route in ROUTES:
            if route.method == "GET" and role in route.roles and route.seated and route.address != "rules":
                yield f"{role} {route}", visitor.ask(route, values, htmx=False)
    yield "host", world.visitors["host"].ask(next(route for route in ROUTES if route.address == "/host/"), {})
    watchers = [Watcher(role, visitor) for role, visitor in visitors.items()]
    for type, fields in [("kill", {"target": world.foe}), ("undo", {}), ("next_turn", {}), ("end_encounter", {})]:
        world.table.do(type, **fields)
        yield from ((f"{watcher.role}'s push after {type}", watcher.push()) for watcher in watchers)


def pages(world):
    for where, sent in everything_sent(world):
        if isinstance(sent, str):
            yield where, sent
            continue
        assert sent.status_code < 400, where
        assert "Zq" not in sent.headers, where
        assert all(value.isascii() and value.isprintable() for value in sent.headers.values()), where
        if sent.get("Content-Type", "").startswith("text/html"):
            yield where, sent.content.decode()


def test_markup_and_placeholders_in_every_text_stay_text(local):
    world, shown = Furnished(local, MARKUP, campaign=MARKUP.partition("\r")[0]), 0
    for where, html in pages(world):
        page = Reader(html)
        assert "zq" not in page.names, where
        assert html.count("<hx-partial") == html.count("</hx-partial>"), where
        shown += any("<zq zq='\"' zq=\"'\">%(zq)s %s {0} {{7*7}} \\ &lt;" in line for line in page.lines)
    assert shown > 40
    spreadsheet = Page(world.table.links["gm"]).get("log.csv")
    cells = [cell for row in csv.reader(io.StringIO(spreadsheet.content.decode("utf-8-sig"))) for cell in row]
    assert any("hx-partial" in cell for cell in cells)
    assert not any(cell.startswith("=") for cell in cells)
    assert re.fullmatch(r'attachment; filename="[\w.-]+"', spreadsheet["Content-Disposition"])


def test_direction_marks_in_a_name_reach_nothing_beyond_it(local):
    world = Furnished(local, f"{END}\u2029{OVERRIDE}zq")
    assert world.table.creature(world.hero)["name"] == f"{OVERRIDE}zq"
    assert turned_around(f"{OVERRIDE}zq takes 7 damage.")
    assert not turned_around(f"{ISOLATE}{OVERRIDE}zq{END} takes 7 damage.")
    turned = {}
    for where, html in pages(world):
        page = Reader(html)
        turned |= {" ".join(line.split()): where for line in page.lines + page.labels if turned_around(line)}
    assert turned == {}


@pytest.mark.storage
@pytest.mark.parametrize("text", ["a\x00b", "a\ud800b"], ids=["NUL", "half a surrogate pair"])
def test_text_that_cannot_be_stored_is_refused_or_made_plain_at_every_door(local, text):
    world = Furnished(local)
    names = ["name", "notes", "character", "code", "slot", "entry", "target", "targets", "typed", "text", "q", "query"]
    # UTF-7 is the one way in which a form can carry half a pair.
    encoded = quote(text.encode("utf-7"))
    for route in ROUTES:
        visitor = world.visitors[min(route.roles - {"foreign_gm"})]
        visitor.ask(route._replace(method="HEAD"), world.values, visitor.slot or "gm")  # Signs it in.
        path = route.path(f"/c/{world.table.id}/{visitor.slot}/", **world.values, **visitor.values)
        for fields in (["name"], names):
            query = "&".join(f"{name}={encoded}" for name in fields)
            parts = "".join(
                f'--x\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{text.encode("utf-7").decode()}\r\n'
                for name in fields
            )
            with forgotten():
                answer = visitor.client.generic(
                    route.method,
                    f"{path}{'&' if '?' in path else '?'}{query}",
                    f"{parts}--x--\r\n",
                    "multipart/form-data; boundary=x; charset=utf-7",
                    headers={"HX-Request": "true"},
                )
            assert answer.status_code < 500, route
    for fields in ({"name": text}, {"name": "Ana", "notes": text, "alias": text}, {"name": "Ana", "key": text}):
        assert world.table.send("add_creature", max_hp=5, **fields).status in (200, 422)
    assert local.api("/campaigns", world.visitors["host"].token, {"name": text, "ruleset": "pf1"}).status == 422
    assert local.api(f"/campaigns/{world.table.id}/join", world.table.tokens["join"], {"character": text}).status < 500
    assert dict(pages(world))


def test_no_token_is_in_an_export_a_referrer_or_another_seats_page(local):
    world = Furnished(local)
    tokens = {role: visitor.token for role, visitor in world.visitors.items() if role != "nobody"}
    assert all(len(link.token) >= 24 for link in snapshots.current(world.table.id).links.values())
    for where, sent in everything_sent(world):
        role = re.match("[a-z]+", where)[0]
        text = sent if isinstance(sent, str) else f"{sent.headers} {sent.content.decode('utf-8', 'replace')}"
        allowed = {"gm": {"gm", "join", "screen", "overlay"}, "screen": {"join"}}.get(role, set())
        allowed = {role} if "manifest" in where else set() if re.search("export|csv", where) else allowed
        assert {holder for holder, token in tokens.items() if token in text} <= allowed, where
        assert isinstance(sent, str) or sent["Referrer-Policy"] == "same-origin"
    for role, token in tokens.items():
        # A link only redirects, so no page has a token in its address to pass on.
        answer = world.visitors["nobody"].client.get(f"/{'host' if role == 'host' else 'link'}/{token}")
        assert (answer.status_code, token in answer["Location"]) == (302, False)
