"""What to call a field in a message about it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

LABELS = {
    "name": gettext_lazy("The name"),
    "amount": gettext_lazy("The amount"),
    "targets": gettext_lazy("The choice of targets"),
    "hp": gettext_lazy("The number of hit points"),
    "max_hp": gettext_lazy("The hit point maximum"),
    "level": gettext_lazy("The level"),
    "levels": gettext_lazy("The level"),
    "count": gettext_lazy("The count"),
    "total": gettext_lazy("The total"),
    "bonus": gettext_lazy("The bonus"),
    "rolls": gettext_lazy("The roll"),
    "initiative": gettext_lazy("The initiative"),
    "con": gettext_lazy("Constitution"),
    "dex": gettext_lazy("Dexterity"),
    "ac": gettext_lazy("Armour class"),
}


def field_label(name: str) -> str:
    return str(LABELS[name]) if name in LABELS else _("The field “%(field)s”") % {"field": name}
