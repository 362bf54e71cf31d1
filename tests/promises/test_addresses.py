"""Views list their own addresses, and `campaigns.urls` must take in every list."""

from importlib import import_module
from pkgutil import iter_modules

from django.urls import URLResolver, get_resolver

from campaigns import views


def served(patterns):
    for pattern in patterns:
        yield from served(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern]


def test_every_address_has_a_name_of_its_own():
    names = [pattern.name for pattern in served(get_resolver().url_patterns)]
    assert None not in names
    assert len(set(names)) == len(names)


def test_a_tap_is_matched_first():
    assert next(served(get_resolver().url_patterns)).name == "do"


def test_every_address_that_a_view_lists_is_served():
    modules = [import_module(f"{views.__name__}.{found.name}") for found in iter_modules(views.__path__)]
    listed = {p for module in modules for name in ("seat_patterns", "urlpatterns") for p in getattr(module, name, ())}
    assert listed - set(served(get_resolver().url_patterns)) == set()
