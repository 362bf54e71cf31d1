"""The template environment. Jinja compiles to Python, which keeps a fragment's render to tens of microseconds."""

import re
import time
import zlib
from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django_htmx.jinja import htmx_script
from jinja2 import Environment, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup

from campaigns.audience import line_text
from campaigns.play import action_texts
from campaigns.seats.links import url_of
from campaigns.wording import action_summary, choices, events, terms
from campaigns.wording.demand_words import save_example
from rules.registry import RULESETS

THEME_COOKIE = "bloodied_theme"


class Unindented(Extension):
    """Indentation is for those who read templates, and would be a third of every push."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"\n[ ]+", "\n", source)


class SettledEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        # Every render copies these, which from Jinja's own ChainMap takes longer than a small fragment does.
        return {**self.globals, **(d or {})}


def theme(request: HttpRequest) -> str:
    return "light" if request.COOKIES.get(THEME_COOKIE) == "light" else "dark"


@lru_cache(256)
def qr_code(url: str, title: str) -> Markup:
    import segno

    code = segno.make(url, micro=False)
    return Markup(code.svg_inline(border=3, omitsize=True, svgclass="qr", lineclass=None, title=title))


def environment(**options: Any) -> Environment:
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "extensions": ["jinja2.ext.i18n", Unindented]}
    env = SettledEnvironment(**options)
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.policies["ext.i18n.trimmed"] = True
    env.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    env.globals |= {
        "static": static,
        "url": lambda name, *arguments: reverse(name, args=arguments),
        "htmx_script": htmx_script,
        "language": translation.get_language,
        "direction": lambda: "rtl" if translation.get_language_bidi() else "ltr",
        "theme": theme,
        "now": lambda: round(time.time() * 1000),
        "hue": lambda name: zlib.crc32(name.encode()) % 8,
        "qr_code": qr_code,
        "url_of": url_of,
        "rulesets": RULESETS,
        "action_summary": action_summary,
        "action_texts": action_texts,
        "choices": choices,
        "terms": terms,
        "events": events,
        "save_example": save_example,
        "line_text": line_text.line_text,
    }
    return env
