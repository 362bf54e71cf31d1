"""All the attacks, saves and targets of an action in a sentence or two."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from campaigns.wording import terms
from campaigns.wording.sentences import sentence
from campaigns.wording.text import isolate, listed, name_of, number
from rules.model.events import LINES, Event, Rule
from rules.model.events import EventKind as Kind
from rules.model.values import replace

MOST_NAMED = 2


def is_action(event: Event) -> bool:
    return event.kind in (Kind.ACTION_TAKEN, Kind.OVERRULED, *LINES) or event.figures.get("offer") == "act"


class Summary:
    """`sentences` tell what was done and how it went. `rest` is the events that they leave untold."""

    def __init__(self, events: Sequence[Event], names: Mapping[str, str]) -> None:
        self.names, self.rest = names, list(events)
        self._take(Kind.COUNTER_CHANGED, lambda event: event.rule is not Rule.LEGENDARY_RESISTANCE)
        taken = next(iter(self._take(Kind.ACTION_TAKEN)), None)
        opening = [sentence(event, names) for event in self._take(Kind.OVERRULED)]
        self.sentences = [*opening, *self._offer(), *self._deed(taken), *self._tests()]
        self.rest = _merged(self.rest)

    def _take(self, kind: Kind, wanted: Callable[[Event], bool] = lambda _event: True) -> list[Event]:
        taken = [event for event in self.rest if event.kind is kind and wanted(event)]
        gone = set(map(id, taken))
        self.rest = [event for event in self.rest if id(event) not in gone]
        return taken

    def _whom(self, events: Iterable[Event]) -> str:
        keys = list(dict.fromkeys(event.creature for event in events))
        if len(keys) <= MOST_NAMED:
            return listed(name_of(key, self.names) for key in keys)
        return ngettext("%(count)s creature", "%(count)s creatures", len(keys)) % {"count": len(keys)}

    def _offer(self) -> Iterator[str]:
        if offers := self._take(Kind.OFFERED, is_action):
            by, action = name_of(offers[0].by, self.names), isolate(str(offers[0].figures.get("effect", "")))
            yield _("%(by)s aims %(effect)s at %(name)s.") % {"by": by, "effect": action, "name": self._whom(offers)}
        if aimed := self._take(Kind.AIMED):
            yield _("To hit: %(totals)s.") % {"totals": listed(number(event.number("total")) for event in aimed)}

    def _deed(self, taken: Event | None) -> Iterator[str]:
        attacks = self._take(Kind.ATTACKED)
        attackers = list(dict.fromkeys(attack.by for attack in attacks))
        words = {"name": name_of(attackers[0] if attacks else taken.creature if taken else None, self.names)}
        action = str(taken.figures.get("action", "")) if taken else ""
        words["action"] = isolate(action)
        if attacks:
            words["result"] = self._attacks(attacks)
            if len(attackers) > 1:
                opening = ngettext(
                    "%(count)s attacker: %(result)s.", "%(count)s attackers: %(result)s.", len(attackers)
                )
            elif attackers[0] is None:
                opening = _("%(action)s: %(result)s.") if taken else _("An attack: %(result)s.")
            else:
                opening = _("%(name)s uses %(action)s: %(result)s.") if taken else _("%(name)s attacks: %(result)s.")
            yield opening % (words | {"count": str(len(attackers))})
        elif taken and taken.creature and not any(event.kind is Kind.TESTED for event in self.rest):
            same = action.casefold()
            given = self._take(Kind.EFFECT_ADDED, lambda event: str(event.figures.get("effect")).casefold() == same)
            words["whom"] = self._whom(given)
            yield _("%(name)s uses %(action)s on %(whom)s.") % words if given else sentence(taken, self.names)
        elif taken:
            yield sentence(taken, self.names)

    def _attacks(self, attacks: Sequence[Event]) -> str:
        targets = _grouped(attacks, lambda attack: attack.creature)
        return pgettext("between the parts of a sentence", "; ").join(
            map(self._volley, targets if len(targets) <= MOST_NAMED else [attacks])
        )

    def _volley(self, attacks: Sequence[Event]) -> str:
        outcomes = Counter(str(attack.figures.get("outcome")) for attack in attacks)
        hits = len(attacks) - outcomes["miss"]
        words = {"hits": hits, "all": len(attacks), "name": self._whom(attacks)}
        if len(attacks) > 1:
            text = ngettext("%(hits)s of %(all)s hits %(name)s", "%(hits)s of %(all)s hit %(name)s", hits)
            text = text if hits else _("none of %(all)s hits %(name)s")
        elif outcomes["critical"]:
            text = _("a critical hit on %(name)s")
        else:
            text = _("a hit on %(name)s") if hits else _("a miss on %(name)s")
        struck = {attack.creature for attack in attacks}
        wounds = self._take(Kind.DAMAGED, lambda event: event.creature in struck and _is_direct(event))
        if not wounds or any("amount" not in wound.figures for wound in wounds):
            return text % words
        amount = sum(wound.number("amount") for wound in wounds)
        return _("%(result)s, for %(amount)s") % {"result": text % words, "amount": amount}

    def _tests(self) -> Iterator[str]:
        for tests in _grouped(self._take(Kind.TESTED), lambda test: (_is_check(test), test.figures.get("against"))):
            told = [sentence(test, self.names) for test in tests[: MOST_NAMED + 1]]
            yield from told if len(tests) == len(set(told)) <= MOST_NAMED else [self._crowd(tests)]

    def _crowd(self, tests: Sequence[Event]) -> str:
        outcomes = Counter(str(test.figures.get("outcome")) for test in tests)
        counts = (
            (outcomes["failed"], ngettext("%(count)s fails", "%(count)s fail", outcomes["failed"])),
            (outcomes["passed"], ngettext("%(count)s passes", "%(count)s pass", outcomes["passed"])),
            (
                outcomes["asked"],
                ngettext("%(count)s is still to roll", "%(count)s are still to roll", outcomes["asked"]),
            ),
        )
        results = [text % {"count": count} for count, text in counts if count]
        if rolled := [test for test in tests if test.figures.get("outcome") == "rolled"]:
            totals = [test.number("total") for test in rolled if "total" in test.figures]
            results.append(
                _("the best is %(total)s") % {"total": number(max(totals))} if totals else self._whom(rolled)
            )
        words = {"against": terms.tested(str(tests[0].figures.get("against", ""))), "result": listed(results)}
        tested = {test.creature for test in tests}
        if len(tested) > MOST_NAMED:
            wounds = self._take(Kind.DAMAGED, lambda event: event.creature in tested and _is_direct(event))
            if len(dealt := {wound.number("dealt") for wound in wounds} - {0}) == 1:
                words["dealt"] = str(dealt.pop())
                return _("Saves (%(against)s) against %(dealt)s damage: %(result)s.") % words
        if _is_check(tests[0]):
            return _("Checks (%(against)s): %(result)s.") % words
        return _("Saves (%(against)s): %(result)s.") % words


def _is_check(test: Event) -> bool:
    return test.figures.get("test") == "check"


def _is_direct(wound: Event) -> bool:
    return wound.rule not in (Rule.SHARED_DAMAGE, Rule.ONGOING_DAMAGE, Rule.BLEED)


def _grouped(events: Iterable[Event], key: Callable[[Event], object]) -> list[list[Event]]:
    groups: dict[str, list[Event]] = {}
    for event in events:
        groups.setdefault(repr(key(event)), []).append(event)
    return list(groups.values())


def _merged(events: Iterable[Event]) -> list[Event]:
    """What several steps did to one creature is told once: the last of each kind, with the amounts of all."""
    merged = []
    for alike in _grouped(
        events, lambda e: (e.kind, e.creature, e.rule, *map(e.figures.get, ("effect", "affliction")))
    ):
        last = alike[-1]
        if last.kind in (Kind.DAMAGED, Kind.HEALED, Kind.DEATH_SAVE_FAILED) and "amount" in last.figures:
            last = replace(last, figures=last.figures | {"amount": sum(event.number("amount") for event in alike)})
        merged.append(last)
    return merged
