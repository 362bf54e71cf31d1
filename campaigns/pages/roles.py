"""Which page each role gets."""

from campaigns.audience.tables import TableView
from campaigns.models import Role
from campaigns.pages.fragments import Fragment
from campaigns.pages.gm import page as gm
from campaigns.pages.phone import page as phone
from campaigns.pages.screen import page as screen

PAGES = {
    Role.GM: ("gm/page.html", gm.fragments),
    Role.PLAYER: ("phone/page.html", phone.fragments),
    Role.SCREEN: ("screen/page.html", screen.fragments),
    Role.OVERLAY: ("screen/overlay.html", screen.overlay_fragments),
}


def template_of(view: TableView) -> str:
    return PAGES[view.viewer.role][0]


def fragments_of(view: TableView) -> dict[str, Fragment]:
    return {fragment.id: fragment for fragment in PAGES[view.viewer.role][1](view)}
