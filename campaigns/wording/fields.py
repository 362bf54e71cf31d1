"""What to say about a field that is wrong. The API names it. A page gets advice, and puts its own label in front."""

from django.utils.translation import gettext as _
from msgspec import inspect

from campaigns.wording.text import number
from rules.model import limits

EVERYDAY = 200  # A limit beyond this is a safeguard, and tells a person nothing until they pass it.


def requirement(name: str, options: list[inspect.Type], *, missing: bool) -> str:
    wanted = _(", or ").join(filter(None, map(_wanted, options)))
    message = _("%(field)s is missing. Give %(wanted)s.") if missing else _("%(field)s must be %(wanted)s.")
    return message % {"field": _("The field “%(field)s”") % {"field": name}, "wanted": wanted}


def advice(options: list[inspect.Type], given: object) -> str:
    """What to do about a field that takes one of `options`, and was `given` something else."""
    for option in options:
        match option, given:
            case inspect.CollectionType(max_length=int(most)), list() | tuple() if given:
                return _("That would pass the limit of %(limit)s. Remove some first.") % {"limit": most}
            case inspect.CollectionType(), _:
                return _("Choose at least one.")
            case _, None | "":
                return _("Fill this in.")
            case inspect.StrType(max_length=int(most)), str(text) if len(text) > most:
                return _("Shorten this to %(most)s characters. It has %(now)s.") % {"most": most, "now": len(text)}
            case inspect.IntType(ge=low, le=high), _:
                return _whole_number(low, high, given)
    return _("That cannot be used here. Choose or type something else.")


def too_long_a_time() -> str:
    return _("Enter a time of at most %(years)s years.") % {"years": limits.DAYS // 365}


def _whole_number(low: int | None, high: int | None, given: object) -> str:
    if low is not None and high is not None and high <= EVERYDAY:
        return _("Enter a whole number from %(low)s to %(high)s.") % {"low": number(low), "high": number(high)}
    if isinstance(given, int) and high is not None and given > high:
        return _("Enter %(high)s or less.") % {"high": number(high)}
    if low is not None and (low >= 0 or isinstance(given, int)):
        return _("Enter a whole number, %(low)s or more.") % {"low": number(low)}
    return _("Enter a whole number.")


def _wanted(shape: inspect.Type) -> str:
    match shape:
        case inspect.IntType(ge=int(low), le=int(high)):
            return _("a whole number from %(low)s to %(high)s") % {"low": low, "high": high}
        case inspect.IntType():
            return _("a whole number")
        case inspect.StrType(min_length=least, max_length=int(most)):
            if least:
                return _("text that is not blank, up to %(most)s characters long") % {"most": most}
            return _("text up to %(most)s characters long") % {"most": most}
        case inspect.StrType():
            return _("text")
        case inspect.BoolType():
            return _("true or false")
        case inspect.EnumType(cls=choices):
            return _("one of: %(choices)s") % {"choices": ", ".join(choice.value for choice in choices)}
        case inspect.LiteralType(values=values):
            return _("one of: %(choices)s") % {"choices": ", ".join(map(str, values))}
        case inspect.CollectionType(min_length=least, max_length=int(most)):
            return _("a list of %(least)s to %(most)s") % {"least": least or 0, "most": most}
        case inspect.CollectionType():
            return _("a list")
        case inspect.NoneType():
            return ""
    return _("a JSON object")
