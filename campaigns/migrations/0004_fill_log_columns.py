"""Gives older entries what `log.columns` gives new ones. It reads plain JSON, since `log.Record` may yet change."""

import json
import unicodedata
from datetime import datetime
from typing import Any

from django.db import migrations
from django.utils.dateparse import parse_datetime

BATCH = 2_000
FILL = "UPDATE campaigns_logentry SET at = %s, names = %s, type = %s, refund_of = %s WHERE id = %s"


def columns(version: int, text: str) -> tuple[datetime | None, str, str, int | None]:
    record = json.loads(text)
    cast = record.get("cast", {}).values()
    names = "\n".join(name for part in cast for name in (part["name"], part.get("alias")) if name)
    hit = record["command"].get("entry") if record["type"] == "refund" else None
    return (
        parse_datetime(record["at"]),
        unicodedata.normalize("NFKC", names).casefold().replace("\0", ""),
        record["type"],
        hit if hit and 0 < hit < version else None,
    )


def fill(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    entries = apps.get_model("campaigns", "LogEntry").objects.using(connection.alias).order_by("id")
    reached = 0
    while batch := list(entries.filter(id__gt=reached).values_list("id", "version", "record")[:BATCH]):
        rows = []
        for reached, version, text in batch:
            at, *others = columns(version, text)
            rows.append((connection.ops.adapt_datetimefield_value(at), *others, reached))
        with connection.cursor() as cursor:
            cursor.executemany(FILL, rows)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_log_columns_and_tallies")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
