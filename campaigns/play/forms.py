"""Reads an HTML form against the same definitions as the API's JSON.

Names are dotted paths (`duration.rounds`, `classes.0.levels`), and a list may also repeat one name. An empty field is
sent as null, or empty, if the form lists its name under `clearable`, or if leaving it out would mean "no change". Any
other is left out.
"""

import re
from functools import cache
from typing import Any, TypeVar

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from msgspec import UNSET, inspect, structs, to_builtins

from campaigns.play import action_rows, demanding, fields, level_rolls
from campaigns.play.advising import advising
from campaigns.play.skill_rows import SkillRows
from campaigns.play.submissions import Envelope, Submission, command_named, read_submission
from campaigns.problems import bad_field
from campaigns.wording.terms import amount_words
from rules.model.amounts import parse_amount
from rules.model.table import Table

T = TypeVar("T")
Tree = dict[str, Any]

DEPTH = 6
WHOLE_NUMBER = re.compile(r"[+-]?\d{1,18}")  # \d and int() take Persian and Arabic digits.
FRACTION = re.compile(r"\d{1,18}\.\d{1,18}")
# Keyboards and pasted text bring other minus signs, and direction marks.
TYPED = str.maketrans("−–", "--", "\u200e\u200f\u2066\u2067\u2068\u2069 ")
NOT_FIELDS = {"csrfmiddlewaretoken", "clearable", "rolls", "typed", "avoid"}


def read_form(form: QueryDict, definition: type[T]) -> T:
    tree = _tree(form, definition)
    body = _body(form, tree, definition)
    with advising(body, tree):
        return fields.convert(body, definition)


def rows_in(form: QueryDict, name: str) -> list[dict[str, str]]:
    """The rows of one list just as they were typed, for another form to carry on from."""
    rows: dict[str, dict[str, str]] = {}
    for field, text in form.dict().items():
        if text and (place := re.fullmatch(rf"{name}\.(\d+)\.(\w+)", field)):
            rows.setdefault(place[1], {})[place[2]] = str(text)
    return list(rows.values())


def checked(body: Tree, definition: type[T], field: str = "") -> T:
    """For values that a view has put together from a form. A refusal is about that `field` of it."""
    with advising(body, body, field):
        return fields.convert(body, definition)


def submission_from(form: QueryDict, table: Table | None = None) -> Submission:
    """The command in a form. The field `typed` is the amount box: it stands for an amount with its types and tags.

    Given the `table`, that may end in a save, and so may an effect have one to `avoid` it. Either makes an action.
    """
    definition = command_named(form.get("type"))
    tree = _tree(form, definition)
    body = _body(form, tree, definition)
    rolls = [roll for roll in form.getlist("rolls") if roll.strip()]
    body["rolls"] = _shaped(rolls, fields.member(fields.shape_of(Envelope), "rolls"))
    if table and body["type"] == "damage" and (demand := demanding.demand_in(form.get("typed", ""), table)):
        body = demanding.damage_with(demand, _with_amount(body, demand.amount) if demand.amount else body, table)
    elif "typed" in form:
        body = _with_amount(body, str(form["typed"]))
    if table and body["type"] == "add_effect" and (avoid := form.get("avoid", "").strip()):
        body = demanding.effect_with(avoid, body, table)
    with advising(body, tree):
        return read_submission(body)


def posted_submission(request: HttpRequest, table: Table | None = None) -> Submission:
    return stamped(submission_from(request.POST, table), request)


def stamped(submission: Submission, request: HttpRequest) -> Submission:
    """The submission with the key and the deadline that the page gave this tap."""
    envelope = fields.convert({"key": request.headers.get("Bloodied-Key", "")}, Envelope)
    deadline = request.headers.get("Bloodied-Deadline", "")
    seconds = int(deadline) / 1000 if re.fullmatch(r"[0-9]{1,16}", deadline) else None
    return structs.replace(submission, key=envelope.key, deadline=seconds)


def _with_amount(body: Tree, text: str) -> Tree:
    hit: Tree = to_builtins(parse_amount(text, amount_words()))
    parts = hit.pop("parts")
    if body.get("kind", body["type"]) != "damage":
        if len(parts) > 1 or hit or parts[0].get("damage_type"):
            raise bad_field(_("Only damage has types and tags. Give just a number or dice."), "typed")
        return body | {"amount": parts[0]["amount"]}
    chosen = body.pop("damage_type", None)
    tags = [*hit.pop("tags", ()), *body.get("tags", ())]
    return body | hit | {"parts": [{"damage_type": chosen, **part} for part in parts], "tags": tags}


@cache
def _changes(definition: type) -> set[str]:
    """The fields that stay as they are when left out."""
    return {field.name for field in structs.fields(definition) if field.default is UNSET}


def _tree(form: QueryDict, definition: type) -> Tree:
    tree: Tree = {}
    clearable = form.getlist("clearable")
    for name in {**form, **dict.fromkeys(clearable)}:
        values = [value.strip() for value in form.getlist(name) if value.strip()]
        if name.partition(".")[0] == "actions":
            continue  # `_body` reads these rows, in which a blank field counts too.
        if name in NOT_FIELDS or not (values or name in clearable or name in _changes(definition)):
            continue
        *branches, leaf = name.split(".", DEPTH)
        node = tree
        for branch in branches:
            if not isinstance(node.get(branch), dict):
                node[branch] = {}
            node = node[branch]
        if values or leaf not in node:
            node[leaf] = values
    if isinstance(tree.get("classes"), dict):
        tree["classes"] = level_rolls.placed(tree["classes"], _whole_number)
    return tree


def _body(form: QueryDict, tree: Tree, definition: type) -> Tree:
    body: Tree = _shaped(tree, fields.shape_of(definition))
    if "actions" in form.getlist("clearable") or any(name.startswith("actions.") for name in form):
        body["actions"] = action_rows.read_actions(form, _shaped)
    if "skills" in tree:
        rows = _shaped({"skills": tree["skills"]}, fields.shape_of(SkillRows))
        with advising(rows, tree):
            body["skills"] = fields.convert(rows, SkillRows).by_name(tree["skills"])
    return body


def _whole_number(text: str) -> int | None:
    digits = text.translate(TYPED)
    return int(digits) if WHOLE_NUMBER.fullmatch(digits) else None


def _shaped(node: Tree | list[str], shape: inspect.Type) -> Any:
    """Turn text into what the definition takes. Whatever does not fit is passed on, to be refused by name."""
    options = list(fields.alternatives(shape))
    is_list = any(isinstance(option, inspect.CollectionType) for option in options)
    if isinstance(node, dict):
        members = {name: _shaped(child, fields.member(shape, name)) for name, child in node.items()}
        return list(members.values()) if is_list else members
    if is_list:
        return [_shaped([value], fields.member(shape, "")) for value in node]
    kinds = {type(option) for option in options}
    if not node:
        return None if inspect.NoneType in kinds else ""
    text = node[-1]  # A checkbox follows the hidden field that stands for "off".
    if inspect.IntType in kinds and (number := _whole_number(text)) is not None:
        return number
    if inspect.FloatType in kinds and FRACTION.fullmatch(text):
        return float(text)
    if inspect.BoolType in kinds:
        return {"true": True, "on": True, "false": False}.get(text, text)
    return text.replace("\r\n", "\n")
