"""The live pages. Each is a function from a viewer's TableView to fragments, and a template that lays them out."""

from campaigns.audience.tables import TableView
from campaigns.live.fragments import Fragment
from campaigns.models import Role
from campaigns.pages import gm, screen, sheet

PAGES = {
    Role.GM: ("gm/page.html", gm.fragments),
    Role.PLAYER: ("sheet/page.html", sheet.fragments),
    Role.SCREEN: ("screen/page.html", screen.fragments),
    Role.OVERLAY: ("screen/overlay.html", screen.overlay_fragments),
}


def template_of(view: TableView) -> str:
    return PAGES[view.viewer.role][0]


def fragments_of(view: TableView) -> dict[str, Fragment]:
    return {fragment.id: fragment for fragment in PAGES[view.viewer.role][1](view)}
