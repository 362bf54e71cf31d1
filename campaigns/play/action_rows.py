"""The actions in a sheet's form.

Each row carries the action as it was, and only the fields that were changed are written over that. So nothing is lost
that the editor does not show, has left folded, or could not write exactly.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import Any

import msgspec
from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec import inspect

from campaigns.play import fields
from campaigns.play.action_texts import AS_THEY_ARE, OWN_MAKE, damage_text, texts_of
from campaigns.play.advising import advising
from campaigns.problems import Problem, bad_field
from campaigns.wording import refusals
from campaigns.wording.terms import amount_words
from rules.model import limits
from rules.model.actions import Action
from rules.model.amounts import formula, parse_amount
from rules.model.effects import UNITS
from rules.model.modifiers import ABILITIES
from rules.model.refusals import Refusal, TooLong
from rules.model.terms import term
from rules.model.values import replace

Body = dict[str, Any]
Shaped = Callable[[list[str], inspect.Type], Any]  # Turns a field's text into what its type takes.

BLANK = Action(name="")
OF_A_SEQUENCE = ("name", "timing", "sequence", "cost", "left_to_you")


def read_actions(form: QueryDict, shaped: Shaped) -> list[Body]:
    rows = [_Row(form, row, shaped) for row in _rows(form, "actions", limits.ACTIONS)]
    actions = [row.read() for row in rows]
    names = [term(action.name) for action in actions]
    renamed = {term(row.was.name): action.name for row, action in zip(rows, actions, strict=True)}
    found = []
    for row, action in zip(rows, actions, strict=True):
        if action.name != row.was.name and names.count(term(action.name)) > 1:
            raise bad_field(_("Another action has this name."), f"{row.prefix}.name")
        steps = tuple(step if term(step) in names else renamed.get(term(step), step) for step in action.sequence)
        if missing := [step for step in steps if term(step) not in names]:
            message = _("There is no action called “%(name)s” on this sheet.") % {"name": missing[0]}
            raise bad_field(message, f"{row.prefix}.sequence")
        found.append(msgspec.to_builtins(replace(action, sequence=steps)))
    return found


def original(form: QueryDict, prefix: str) -> Action:
    """The action with which a row was drawn."""
    was = form.get(f"{prefix}.was")
    return fields.convert(fields.json_object(was.encode()), Action) if was else BLANK


def _rows(form: QueryDict, prefix: str, most: int) -> list[str]:
    pattern = re.compile(rf"({re.escape(prefix)}\.\d+)\.")
    rows = list(dict.fromkeys(found[1] for name in form if (found := pattern.match(name))))
    if len(rows) > most:
        raise TooLong(most)
    return rows


def _items(text: str, between: str) -> list[str]:
    return [item.strip() for item in re.split(between, text) if item.strip()]


class _Row:
    def __init__(self, form: QueryDict, prefix: str, shaped: Shaped) -> None:
        self.form, self.prefix, self.shaped = form, prefix, shaped
        self.was = original(form, prefix)
        shown = texts_of(self.was)
        self.texts = {name: self._sent(name, text) for name, text in shown.items()}
        self.changed = {name for name, text in shown.items() if self.texts[name] != text.strip()}
        self.body: Body = msgspec.to_builtins(self.was)

    def _sent(self, name: str, otherwise: str = "") -> str:
        return self.form.get(f"{self.prefix}.{name}", otherwise).replace("\r\n", "\n").strip()

    def read(self) -> Action:
        if self._lists("then"):
            self._riders()
        with self._about():
            for name in self.changed.intersection(AS_THEY_ARE):
                self._put(name, self.texts[name])
            self._words()
            self._damage()
            self._cost()
            self._effect()
            self._roll()
            with advising(self.body, self.body):
                return fields.convert(self.body, Action)

    @contextmanager
    def _about(self, name: str = "") -> Iterator[None]:
        """Says which field a refusal is about. Without a `name` it says which row."""
        try:
            yield
        except Refusal as refusal:
            raise bad_field(refusals.message(refusal), name) from None
        except Problem as problem:
            if name:
                raise
            field = re.sub(r"^(tags|not_on|iteratives|sequence|parts)\..*", r"\1", problem.field or "name")
            field = "length" if field.startswith("effect.duration") else field
            raise bad_field(problem.message, f"{self.prefix}.{field}") from None

    def _lists(self, name: str) -> bool:
        """Whether the form has that list of rows, even with none left in it."""
        return f"{self.prefix}.{name}" in self.form.getlist("clearable")

    def _value(self, name: str, texts: Sequence[str], field: str = "") -> Any:
        shape = reduce(fields.member, name.split("."), fields.shape_of(Action))
        value = self.shaped(list(texts), shape)
        takes_dice = {inspect.IntType, inspect.StrType} <= {type(option) for option in fields.alternatives(shape)}
        if takes_dice and isinstance(value, str):
            with self._about(field or name):
                formula(value)
        return value

    def _put(self, name: str, text: str) -> None:
        """A blank field takes its default."""
        *branches, leaf = name.split(".")
        node = self.body
        for branch in branches:
            node[branch] = node.get(branch) or {}
            node = node[branch]
        node.pop(leaf, None)
        if text:
            node[leaf] = self._value(name, [text])

    def _words(self) -> None:
        for name, between in (("tags", "[,،]"), ("not_on", "[,،]"), ("iteratives", r"[/,،\s]"), ("sequence", "\n")):
            if name in self.changed:
                self.body[name] = self._value(name, _items(self.texts[name], between))
        if "tags" in self.changed:
            self.body["tags"] = [amount_words().get(tag, tag) for tag in self.body["tags"]]

    def _hit(self, name: str, text: str) -> Body:
        with self._about(name):
            hit: Body = msgspec.to_builtins(parse_amount(text, amount_words()))
        return hit

    def _damage(self) -> None:
        if "parts" in self.changed:
            hit = self._hit("parts", self.texts["parts"]) if self.texts["parts"] else {"parts": []}
            self.body |= {name: hit[name] for name in ("parts", "enhancement", "nonlethal") if name in hit}
            self.body["tags"] = list(dict.fromkeys([*self.body.get("tags", ()), *hit.get("tags", ())]))
        if self._lists("toggles"):
            rows = _rows(self.form, f"{self.prefix}.toggles", limits.RIDERS)
            self.body["toggles"] = [self._toggle(row.removeprefix(f"{self.prefix}.")) for row in rows]

    def _toggle(self, row: str) -> Body:
        text = self._sent(f"{row}.parts")
        kept = [toggle.parts for toggle in self.was.toggles if damage_text(toggle.parts) == text]
        return {
            "name": self._sent(f"{row}.name"),
            "parts": msgspec.to_builtins(kept[0]) if kept else self._hit(f"{row}.parts", text)["parts"],
            "instead": self._sent(f"{row}.instead") == "true",
        }

    def _riders(self) -> None:
        if self.prefix.count(".then.") >= limits.RIDERS:
            raise TooLong(limits.RIDERS)
        rows = _rows(self.form, f"{self.prefix}.then", limits.RIDERS)
        riders = tuple(_Row(self.form, row, self.shaped).read() for row in rows)
        if riders != self.was.riders:
            self.body["then"] = msgspec.to_builtins(riders) or None

    def _cost(self) -> None:
        if not self.texts["cost.counter"]:
            self.body["cost"] = None
        elif self.changed & {"pool", "cost.amount"}:
            self._put("cost.amount", "chosen" if self.texts["pool"] == "true" else self.texts["cost.amount"])

    def _effect(self) -> None:
        chosen = self.texts["effect"]
        effect = self.body["effect"] = (self.body.get("effect") or {}) if chosen else None
        if effect is None:
            return
        if "effect" in self.changed and chosen != OWN_MAKE:
            kind, _colon, name = chosen.partition(":")
            effect |= {"name": "", "preset": None, "conditions": None, kind: name}
        if not self.texts["effect.save.ability"]:
            effect["save"] = None
        if self.changed & {"lasts", "length"}:
            lasts, _colon, whose = self.texts["lasts"].partition(":")
            if lasts in UNITS:
                length = self._value(f"effect.duration.{lasts}", [self.texts["length"] or "1"], "length")
                effect["duration"] = {lasts: length}
            else:
                effect["duration"] = {"until": lasts, "of": whose or None} if lasts else None

    def _roll(self) -> None:
        roll, tests = self.texts["roll"], self.texts["tests"]
        for other in {"attack", "save", "check", "sequence"} - {roll}:
            self.body.pop(other, None)
        if roll == "attack" and self.body.get("attack") is None:
            raise bad_field(_("Enter a whole number."), "attack")
        if roll == "check" and "tests" in self.changed:
            self.body["check"] = {"dc": (self.body.get("check") or {}).get("dc")}
            self.body["check"]["ability" if tests in ABILITIES else "skill"] = tests
        if roll == "sequence":
            if not self.body.get("sequence"):
                raise bad_field(_("Name at least one action."), "sequence")
            self.body = {name: value for name, value in self.body.items() if name in OF_A_SEQUENCE}
