"""Every address. A seat's whole pages are one step deep, so that fragments' links can be relative."""

from importlib import import_module
from pkgutil import iter_modules

from django.urls import URLPattern, include, path

from campaigns import views
from campaigns.api import calls
from campaigns.views import table

# Each module in `views` lists its own addresses. The table's come first, since every tap is matched against them.
modules = dict.fromkeys(
    [table, *(import_module(f"{views.__name__}.{found.name}") for found in iter_modules(views.__path__))]
)


def listed(name: str) -> list[URLPattern]:
    return [pattern for module in modules for pattern in getattr(module, name, ())]


urlpatterns = [
    path("c/<slug:campaign_id>/<slug:slot>/", include(listed("seat_patterns"))),
    *listed("urlpatterns"),
    *calls.urlpatterns,
]

handler400 = "campaigns.problems.bad_request"
handler404 = "campaigns.problems.not_found"
handler500 = "campaigns.problems.server_error"
