"""Whatever is typed in any field of any form, a refusal is in the page's words and leads to a labelled field."""

import re
from pathlib import Path
from urllib.parse import urljoin

import pytest
from jinja2 import Environment

from campaigns.seats import rates
from campaigns.seats.access import HOST_COOKIE
from campaigns.views.creature_actions import FORMS
from tests.campaigns.html_forms import parsed
from tests.campaigns.tables import Page
from tests.promises.routes import ROUTES
from tests.promises.visitors import Furnished, forgotten
from tests.servers import HOST_KEY

TEMPLATES = Path(__file__).parents[2] / "templates"
TYPED_IN = re.compile(r"ui\.(number|text)\(|parts\.amount\(|<textarea|<input (?![^>]*type=)[^>]*name=")
MISTAKES = ("", "9" * 15, "?" * 201)
ACTIONS = [
    {"name": "Sword", "attack": 5, "parts": [{"amount": "1d8"}], "effect": {"name": "prone"}},
    {"name": "Cure", "heal": "1d8"},
]
INTERNAL = re.compile(r"\w_\w|\bfield (called )?“|JSON|to \d{6}|\d{10}|525600000|true or false|one of: ")


@pytest.fixture
def drawn(monkeypatch):
    """The names of the templates that have been used."""
    names, load = set(), Environment.get_template
    monkeypatch.setattr(Environment, "get_template", lambda *a, **k: names.add(str(a[1])) or load(*a, **k))
    for name in ("SEATS", "STRANGERS", "WORK"):
        monkeypatch.setattr(rates, name, rates.Rate(burst=10**9, per_second=0))
    return names


def visits(local, ruleset):
    """Each page and dialog that is listed or that another one opens, in a fight, after it and as the next is set up."""
    world = Furnished(local, ruleset=ruleset)
    table, hero = world.table, world.hero
    table.do("edit_creature", target=hero, actions=ACTIONS)
    pages = {role: Page(link) for role, link in table.links.items() if role in ("gm", "join")}
    pages["player"] = Page(f"/link/{world.visitors['player'].token}")
    pages["gm"].client.cookies[HOST_COOKIE] = HOST_KEY
    values = world.values | {"own": hero, "campaign": table.id}
    actions = [f"creatures/{world.friend}/actions/{name}" for name in FORMS]
    for role, page in pages.items():
        listed = [r.path("", **values) for r in ROUTES if r.method == "GET" and role in r.roles and r.seated]
        yield from crawl(page, [*listed, "/host/", *actions] if role == "gm" else listed)
    attack = {"source": table.add("Duellist", max_hp=9, actions=ACTIONS), "action": "Sword", "targets": world.foe}
    [calls] = parsed(pages["gm"].do("act", {"Bloodied-Own-Dice": "true"}, **attack).text).all("form")
    yield pages["gm"], pages["gm"].base, calls
    table.do("kill", target=world.friend)
    table.do("end_encounter")
    yield from crawl(pages["gm"], ["time", "fight/start?unprepared", f"creatures/{world.friend}/actions/revive"], 1)
    table.do("start_encounter", initiative={hero: None, world.foe: None}, gather=True)
    yield from crawl(pages["gm"], ["fight/begin"], 1)
    yield from crawl(pages["player"], [""], 1)


def crawl(page, addresses, depth=3):
    seen = set()
    for _ in range(depth):
        opened = []
        for address in addresses:
            kind = re.sub(r"(?<=conditions/).*|srd-[\w-]+|(?<=log/)\d+|(?<=creatures/)\w+(?=/)", "", address)
            if kind in seen:
                continue
            seen.add(kind)
            response = page.client.get(urljoin(page.base, address), headers={"HX-Request": "true"})
            if response.status_code == 200 and response["Content-Type"].startswith("text/html"):
                root = parsed(response.text)
                opened += [element.get("hx-get") for element in root.all() if element.has("hx-get")]
                base = address if address.startswith("/") else page.base
                yield from ((page, base, unfolded(page, form)) for form in root.all("form") if form.has("hx-post"))
        addresses = opened


def unfolded(page, form):
    """With all the fields of its first action."""
    if "actions.0.was" in (sent := form.filled()):
        rest = parsed(page.post("action-fields", sent | {"row": "actions.0"}).text)
        rest.parent = form
        form.children.append(rest)
    return form


def attempts(form, field):
    """The form with one mistake in it, and its other required fields filled in."""
    sent = form.filled(showing=field)
    for other in form.fields():
        if sent.get(other.get("name")) == [""] and (other.has("required") or other.get("name") == "name"):
            sent[other.get("name")] = ["1"]
    button = next((button for button in form.all("button") if button.has("name")), None)
    pressed = {button.get("name"): [button.value]} if button else {}
    for_scripts = ("tab", "search", "unit") if form.parent.get("id") == "conditions" else ("tab",)
    for mistake in {"select": [""], "textarea": ["?" * 30_001]}.get(field.tag, MISTAKES):
        if mistake != field.value or field.tag == "select" or field.has("required"):
            whole = pressed | sent | {field.get("name"): [mistake]}
            yield {name: values for name, values in whole.items() if name not in for_scripts}


def test_every_field_of_every_form(local, drawn):
    tried, faults = set(), []
    for ruleset in ("pf1", "5e2024"):
        for page, base, form in visits(local, ruleset):
            address = form.get("hx-post")
            purpose = (re.sub(r"\w*\d\w*", "", address), *form.filled().get("type", ()))
            labelled = {field.get("name") for field in form.fields() if field.label}
            for field in form.fields():
                name = field.get("name")
                if field.get("type") in ("hidden", "checkbox", "radio", "file") or (purpose, name) in tried:
                    continue
                tried.add((purpose, name))
                if field.tag == "select" and all(option.get("value", "x") for option in field.all("option")):
                    continue
                if not field.label and form.parent.get("id") != "conditions":  # That one's script labels its figure.
                    faults.append((purpose, name, "has no label"))
                for sent in attempts(form, field):
                    with forgotten():
                        answer = page.client.post(urljoin(base, address), sent, headers={"HX-Request": "true"})
                    if answer.status_code < 400:
                        continue
                    about = re.sub(r"^rolls\.\d+$", "rolls", answer.get("Bloodied-Field", ""))
                    text = re.sub("“[?9]*…?”", "", answer.text)
                    elsewhere = about not in ("", "targets", *labelled, name)  # A script adds the targets.
                    if answer.status_code >= 500 or INTERNAL.search(text) or len(text) > 300 or elsewhere:
                        faults.append((purpose, name, about, answer.text[:200]))
    assert not faults, "\n".join(map(str, faults))
    with_fields = {str(p.relative_to(TEMPLATES)) for p in TEMPLATES.rglob("*.html") if TYPED_IN.search(p.read_text())}
    # One is drawn from an upload, and tried below. The other has no form: a script adds its fields to an action.
    assert with_fields - drawn <= {"library/preview.html", "gm/acting/aim.html"}


@pytest.mark.parametrize(
    ("address", "form", "field", "advice"),
    [
        (
            "do",
            {"type": "add_creature", "name": "A", "classes.1001.name": "x"},
            "classes.1001.hit_die",
            "Fill this in.",
        ),
        ("do", {"type": "pass_time", "rounds": "999999999"}, "rounds", "Enter a time of at most 100 years."),
        ("do", {"type": "pass_time", "rounds": "soon"}, "rounds", "Enter a whole number, 0 or more."),
        ("do", {"type": "add_creature", "name": "A", "max_hp": "200000"}, "max_hp", "Enter 100000 or less."),
        ("do", {"type": "add_creature", "name": "A" * 90}, "name", "Shorten this to 80 characters. It has 90."),
        ("do", {"type": "edit_creature", "target": "a", "name": "  "}, "name", "Fill this in."),
        ("do", {"type": "energy", "energy": "positive", "amount": "3"}, "targets", "Choose at least one."),
        (
            "do",
            {"type": "correct", "target": "a", "hit_dice.d6": "1", "hit_dice.d8": "-1"},
            "hit_dice.d8",
            "Enter a whole number from 0 to 200.",
        ),
        ("time/pass", {"amount": "40000", "unit": "days"}, "amount", "Enter a time of at most 100 years."),
        ("do", {"type": "undo", "rolls": ["3", "0"], "rolls.0": "1"}, "rolls.1", "Enter a whole number, 1 or more."),
        ("settings/change", {"name": "  "}, "name", "Fill this in."),
        (
            "import",
            {"key": "k", "items.3.ruleset": "pf1", "items.3.sheet": "{}", "items.3.max_hp": "0"},
            "items.3.max_hp",
            "Enter a whole number, 1 or more.",
        ),
    ],
)
def test_a_page_is_told_what_to_do_and_about_which_field(party, address, form, field, advice):
    answer = Page(party.table.links["gm"]).post(address, form)
    assert (answer.status_code, answer["Bloodied-Field"], answer.text) == (422, field, advice)


def test_the_api_names_its_fields(party):
    answer = party.table.send("add_creature", name="A", classes=[{"name": "x"}])
    assert answer.json["message"] == "The field “hit_die” is missing. Give a whole number from 2 to 100."
