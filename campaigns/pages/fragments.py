"""Pages as trees of fragments. The same fragment serves the first render and every update.

A page says only what it shows now. What to push is the difference between two such trees, so a page that has
followed every push equals one that has just loaded.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.template import engines
from markupsafe import Markup
from msgspec import Struct

from campaigns.audience.creatures import CreatureView

P = ParamSpec("P")


class Fragment(Struct, frozen=True):
    """One element of a page.

    The template renders a single element with `id`, from `context` alone. It gets `children` too, which must be the
    only things inside that element when there are any to come and go.
    """

    id: str
    template: str
    context: Mapping[str, Any] = {}
    children: Sequence["Fragment"] = ()

    def __html__(self) -> Markup:
        template = engines["jinja2"].env.get_template(self.template)  # type: ignore[attr-defined]
        return Markup(template.render(self.context, id=self.id, children=self.children))


def kept_with_the_view(
    draw: Callable[Concatenate[CreatureView, P], Fragment],
) -> Callable[Concatenate[CreatureView, P], Fragment]:
    """A creature that a command left alone keeps its view, and so its fragment while the other arguments are equal."""
    name = f"{draw.__module__}.{draw.__name__}"

    @wraps(draw)
    def kept(creature: CreatureView, /, *args: P.args, **kwargs: P.kwargs) -> Fragment:
        last: tuple[object, Fragment] | None = vars(creature).get(name)
        if last is None or last[0] != (args, kwargs):
            last = vars(creature)[name] = (args, kwargs), draw(creature, *args, **kwargs)
        return last[1]

    return kept


def whole(fragments: Sequence[Fragment]) -> str:
    return "".join(_partial(fragment.id, "outerMorph", fragment) for fragment in fragments)


def difference(old: Sequence[Fragment], new: Sequence[Fragment]) -> str:
    """The htmx partials that turn one state of a page into another. A page's top fragments never come or go."""
    return "".join(partial for pair in zip(old, new, strict=True) for partial in _updates(*pair))


def _updates(old: Fragment, new: Fragment) -> Iterator[str]:
    if old == new:
        return
    if (old.template, old.context) != (new.template, new.context):
        yield _partial(new.id, "outerMorph", new)
    elif [child.id for child in old.children] == [child.id for child in new.children]:
        for was, child in zip(old.children, new.children, strict=True):
            if was is not child:
                yield from _updates(was, child)
    else:
        yield from _comings_and_goings(old, new)


def _comings_and_goings(old: Fragment, new: Fragment) -> Iterator[str]:
    before = {child.id: child for child in old.children}
    after = {child.id: child for child in new.children}
    if [key for key in before if key in after] != [key for key in after if key in before]:
        yield _partial(new.id, "outerMorph", new)
        return
    # htmx finds every target before it swaps any, so a run of newcomers goes in as one, after a child that stays.
    anchor, swap = new.id, "afterbegin"
    newcomers: list[Fragment] = []
    for child in new.children:
        if child.id not in before:
            newcomers.append(child)
            continue
        if newcomers:
            yield _partial(anchor, swap, *newcomers)
        anchor, swap, newcomers = child.id, "afterend", []
    if newcomers:
        yield _partial(anchor, swap, *newcomers)
    for key, child in before.items():
        if key not in after:
            yield _partial(key, "delete")
        elif child != after[key]:
            yield from _updates(child, after[key])


def _partial(target: str, swap: str, *content: Fragment) -> str:
    html = "".join(fragment.__html__() for fragment in content)
    return f'<hx-partial id="{target}" hx-swap="{swap}">{html}</hx-partial>'
