"""The folded part of an action in a sheet's form. It is fetched when asked for, as a dragon's would fill a book."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.models import Role
from campaigns.play.action_rows import original
from campaigns.problems import bad_field
from campaigns.seats.access import Visit, seated
from rules.registry import RULESETS

ROW = re.compile(r"actions\.\d{1,9}(\.then\.\d{1,9}){0,9}")
COUNTER = re.compile(r"counters\.\d+\.name")


@require_POST
@seated(Role.GM, Role.PLAYER)
def more(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = request.POST
    row = form.get("row", "")
    if not ROW.fullmatch(row):
        raise bad_field(_("There is nothing at this address."), "row")
    context = {
        "rules": RULESETS[visit.snapshot.table.ruleset],
        "row": row,
        "action": original(form, row),
        "roll": form.get(f"{row}.roll", ""),
        "counters": [text for name, text in form.items() if COUNTER.fullmatch(name)],
    }
    return render(request, "creature/action_more.html", context)


seat_patterns = [path("action-fields", more, name="action-fields")]
