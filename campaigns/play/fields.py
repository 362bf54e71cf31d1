"""Checks input against a definition, and says in the reader's language which field is wrong and what it takes."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar

import msgspec
from django.utils.translation import gettext as _
from msgspec import inspect

from campaigns.problems import Problem, bad_field
from campaigns.wording.fields import requirement

T = TypeVar("T")
Path = list[str]
shape_of: Callable[[type], inspect.Type] = cache(inspect.type_info)

# Isolates and paragraph ends would let a name out of the isolate that keeps it from reordering the line around it.
# Half a surrogate pair cannot be stored or sent.
UNRULY = re.compile("[\u2066-\u2069\u2029\x85\x1c-\x1e\ud800-\udfff]")
DEEPEST = 32  # An action with all its riders, one inside the other, is not as deep.


class Misfit(Problem):
    """A field that its definition does not take. "..." in `path` stands for some key of a dictionary."""

    def __init__(self, path: Path, shape: inspect.Type, *, missing: bool) -> None:
        for step in path:
            shape = member(shape, step)
        self.path, self.options = path, list(alternatives(shape))
        name = next((step for step in reversed(path) if not step.isdigit() and step != "..."), "")
        super().__init__(422, "bad_field", requirement(name, self.options, missing=missing), ".".join(path))


def convert(body: Any, definition: type[T]) -> T:
    try:
        return msgspec.convert(_tamed(body), definition)
    except msgspec.ValidationError as error:
        raise _explain(str(error), shape_of(definition)) from None


def _tamed(value: Any, depth: int = 0) -> Any:
    if isinstance(value, str):
        return UNRULY.sub("", value)
    if depth > DEEPEST:
        raise bad_field(_("Lists and objects may be nested at most %(limit)s deep.") % {"limit": DEEPEST})
    if isinstance(value, dict):
        return {_tamed(name): _tamed(item, depth + 1) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_tamed(item, depth + 1) for item in value]
    return value


def json_object(data: bytes) -> dict[str, Any]:
    try:
        return msgspec.json.decode(data, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        message = _("The body must be one JSON object, in UTF-8: %(cause)s.") % {"cause": error}
        raise Problem(422, "bad_json", message) from None


def alternatives(shape: inspect.Type) -> Iterator[inspect.Type]:
    """The plain types that a field may take."""
    if isinstance(shape, inspect.Metadata):
        yield from alternatives(shape.type)
    elif isinstance(shape, inspect.UnionType):
        for option in shape.types:
            yield from alternatives(option)
    else:
        yield shape


def member(shape: inspect.Type, name: str) -> inspect.Type:
    """The type of one field, item or value."""
    for option in alternatives(shape):
        match option:
            case inspect.StructType(fields=fields):
                return next((field.type for field in fields if field.encode_name == name), inspect.AnyType())
            case inspect.CollectionType(item_type=item) | inspect.DictType(value_type=item):
                return item
    return inspect.AnyType()


def _explain(error: str, shape: inspect.Type) -> Problem:
    # msgspec reports only in English prose, with the path at the end.
    cause, found, place = error.rpartition(" - at `")
    path: Path = re.findall(r"\w+|\.\.\.", place.rpartition("$")[2]) if found else []
    named = re.fullmatch(r"Object (missing required|contains unknown) field `(.*)`", cause or error, re.DOTALL)
    if named and named[1] == "contains unknown":
        return bad_field(_("There is no field called “%(field)s”.") % {"field": named[2][:80]})
    return Misfit([*path, named[2]] if named else path, shape, missing=bool(named))
