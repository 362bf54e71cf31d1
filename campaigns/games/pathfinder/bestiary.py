"""Where a Pathfinder GM finds monsters. No package carries them, so none is built in."""

from django.utils.translation import gettext_lazy

from campaigns.library.bundled import Bestiary, Downloads, Tool

COMBAT_MANAGER = "https://github.com/KyleADOlson/CombatManager/blob/master/CombatManagerCore/"

BESTIARY = Bestiary(
    tools=(Tool("Hero Lab Classic", gettext_lazy("The portfolio itself (.por), or its XML export.")),),
    formats=gettext_lazy("Combat Manager's XML, PSRD's JSON, and the community's spreadsheets as CSV."),
    downloads=Downloads(
        gettext_lazy(
            "No Pathfinder monsters are built in. Combat Manager, a free program, publishes about 2,800 of them "
            "in two files. Download both, then import each one whole."
        ),
        {name: COMBAT_MANAGER + name for name in ("BestiaryShort.xml", "BestiaryShort2.xml")},
        gettext_lazy("On each page, choose “Download raw file”."),
    ),
)
