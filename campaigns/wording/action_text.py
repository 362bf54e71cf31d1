"""The sentences for an action and its lines. Those whom the viewer does not know of are left out of them."""

from collections.abc import Callable, Iterator

from django.utils.translation import gettext_lazy as _

from rules.model.events import Event
from rules.model.events import EventKind as Kind

Template = object  # A lazy translation, which `%` turns into text.

# With the attacker, and without.
_ATTACKS = {
    "hit": (_("%(by)s hits %(name)s."), _("An attack hits %(name)s.")),
    "miss": (_("%(by)s misses %(name)s."), _("An attack misses %(name)s.")),
    "critical": (_("%(by)s lands a critical hit on %(name)s."), _("A critical hit lands on %(name)s.")),
}
_TESTS = {
    ("save", "passed"): _("%(name)s saves (%(against)s)."),
    ("save", "failed"): _("%(name)s fails to save (%(against)s)."),
    ("save", "asked"): _("%(name)s has to save (%(against)s)."),
    ("check", "passed"): _("%(name)s passes a check (%(against)s)."),
    ("check", "failed"): _("%(name)s fails a check (%(against)s)."),
    ("check", "asked"): _("%(name)s has to make a check (%(against)s)."),
    ("check", "rolled"): _("%(name)s makes a check (%(against)s)."),
    ("legendary_resistance", "asked"): _("%(name)s fails to save, and may use Legendary Resistance."),
}
_RULINGS = {
    "hit": _("The GM rules a hit on %(name)s."),
    "miss": _("The GM rules a miss on %(name)s."),
    "critical": _("The GM rules a critical hit on %(name)s."),
    "passed": _("The GM rules that %(name)s passes."),
    "failed": _("The GM rules that %(name)s fails."),
}


def _tested(event: Event) -> Template:
    figures = event.figures
    if figures.get("immune"):
        return _("%(name)s is not affected.")
    if figures.get("outcome") == "rolled" and "total" in figures:
        return _("%(name)s rolls %(total)s (%(against)s).")
    test, outcome = str(figures.get("test", "save")), str(figures.get("outcome", "asked"))
    return _TESTS.get((test, outcome)) or _TESTS.get(("save", outcome), _TESTS["check", "rolled"])


CHOSEN: dict[Kind, Callable[[Event], Template]] = {
    Kind.ACTION_TAKEN: lambda event: _("%(name)s uses %(action)s.") if event.creature else _("%(action)s."),
    Kind.AIMED: lambda event: _("%(name)s rolls %(total)s to attack: %(action)s."),
    Kind.ATTACKED: lambda event: _ATTACKS.get(str(event.figures.get("outcome")), _ATTACKS["hit"])[event.by is None],
    Kind.TESTED: _tested,
    Kind.OVERRULED: lambda event: _RULINGS.get(str(event.figures.get("outcome")), _RULINGS["hit"]),
}


def details(event: Event) -> Iterator[Template]:
    figures = event.figures
    if event.kind is Kind.ATTACKED and "action" in figures:
        yield _("With: %(action)s.")
    if "total" in figures and "ac" in figures:
        yield _("Total %(total)s against AC %(ac)s.")
    elif "total" in figures and event.kind in (Kind.ATTACKED, Kind.TESTED) and "dc" not in figures:
        yield _("Total: %(total)s.")
    if figures.get("natural") == 1 and figures.get("outcome") == "miss":
        yield _("A natural 1 always misses.")
    if figures.get("overruled"):
        yield _("The GM ruled so.")
    if "confirmation" in figures:
        yield _("To confirm it: %(confirmation)s.")
    if "miss_chance" in figures:
        yield _("The miss chance is %(miss_chance)s in 100.")
    if figures.get("halved"):
        yield _("The GM halves the damage.")
    if figures.get("dropped"):
        yield _("Attacks not made, since the target fell: %(dropped)s.")
