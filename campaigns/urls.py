"""Every address. A seat's whole pages are one step deep, so that fragments' links can be relative."""

from django.urls import include, path

from campaigns.api import calls
from campaigns.views import (
    action_editor,
    aiming,
    arrivals,
    creature_actions,
    creatures,
    encounters,
    exports,
    figures,
    gm_actions,
    gm_amounts,
    gm_fight,
    gm_monsters,
    gm_panel,
    history,
    home_screen,
    host,
    imports,
    invites,
    library,
    links,
    portraits,
    reference,
    settings,
    table,
    time,
)

seat_patterns = [
    *table.seat_patterns,  # First, since every tap is matched against these.
    *gm_amounts.seat_patterns,
    *gm_actions.seat_patterns,
    *gm_panel.seat_patterns,
    *gm_fight.seat_patterns,
    *gm_monsters.seat_patterns,
    *creatures.seat_patterns,
    *figures.seat_patterns,
    *creature_actions.seat_patterns,
    *action_editor.seat_patterns,
    *aiming.seat_patterns,
    *portraits.seat_patterns,
    *time.seat_patterns,
    *history.seat_patterns,
    *encounters.seat_patterns,
    *library.seat_patterns,
    *imports.seat_patterns,
    *exports.seat_patterns,
    *reference.seat_patterns,
    *settings.seat_patterns,
    *invites.seat_patterns,
    *arrivals.seat_patterns,
    *home_screen.seat_patterns,
]

urlpatterns = [
    path("c/<slug:campaign_id>/<slug:slot>/", include(seat_patterns)),
    path("", include(arrivals)),
    path("", include(links)),
    path("", include(host)),
    path("", include(exports)),  # Before the API's own, which would take "import" for a campaign's id.
    path("", include(imports)),
    path("", include(calls)),
]

handler400 = "campaigns.problems.bad_request"
handler404 = "campaigns.problems.not_found"
handler500 = "campaigns.problems.server_error"
