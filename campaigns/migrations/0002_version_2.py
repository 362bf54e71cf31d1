"""From release 1.0.0, in one transaction: if it fails, that release still opens the database.

Its steps read plain JSON, a batch at a time, since today's structs may yet change.
"""

import unicodedata
from collections.abc import Iterator
from datetime import datetime
from functools import cache, partial
from typing import Any

import django.db.models.deletion
import msgspec
from django.db import migrations, models
from django.utils.dateparse import parse_datetime

from campaigns.library.importers.figures import figures_in
from campaigns.state import version_1
from campaigns.state.version_1 import Conversion

BATCH = 200
LIBRARY_COLUMNS = ("max_hp", "ac", "xp")
PUT_ENTRY = (
    "UPDATE campaigns_logentry SET record = %s, change = %s, at = %s, names = %s, type = %s, refund_of = %s "
    "WHERE id = %s"
)


def batches(rows: Any, order: str, *columns: str) -> Iterator[list[Any]]:
    """Each row begins with the unique column that gives the `order`."""
    rows = rest = rows.order_by(order).values_list(order, *columns)
    while batch := list(rest[:BATCH]):
        yield batch
        rest = rows.filter(**{f"{order}__gt": batch[-1][0]})


def each(rows: Any, order: str, *columns: str) -> Iterator[Any]:
    return (row for batch in batches(rows, order, *columns) for row in batch)


def convert_campaigns(apps: Any, schema_editor: Any) -> None:
    for campaign in list(apps.get_model("campaigns", "Campaign").objects.only("ruleset")):
        conversion = Conversion(campaign.ruleset, figures_in)
        for key, state in each(campaign.characters.exclude(state=""), "key", "state"):
            converted = version_1.as_text(partial(conversion.creature, key), state.encode())
            campaign.characters.filter(key=key).update(state=converted.decode())
        for plan_id, creatures in each(campaign.encounters, "id", "creatures"):
            campaign.encounters.filter(id=plan_id).update(creatures=conversion.sheets(creatures))
        convert_log(campaign.log, conversion, schema_editor.connection)


def convert_log(entries: Any, conversion: Conversion, connection: Any) -> None:
    for batch in batches(entries, "version", "id", "record", "change"):
        rows = []
        for version, entry_id, record, change in batch:
            at, *others = log_columns(version, record)
            texts = version_1.record(record.encode()), version_1.as_text(conversion.change, change.encode())
            rows.append((*map(bytes.decode, texts), connection.ops.adapt_datetimefield_value(at), *others, entry_id))
        with connection.cursor() as cursor:
            cursor.executemany(PUT_ENTRY, rows)


def log_columns(version: int, text: str) -> tuple[datetime | None, str, str, int | None]:
    """What `log.columns` gives new entries."""
    record = msgspec.json.decode(text)
    cast = record.get("cast", {}).values()
    names = "\n".join(name for part in cast for name in (part["name"], part.get("alias")) if name)
    hit = record["command"].get("entry") if record["type"] == "refund" else None
    return (
        parse_datetime(record["at"]),
        unicodedata.normalize("NFKC", names).casefold().replace("\0", ""),
        record["type"],
        hit if hit and 0 < hit < version else None,
    )


def convert_libraries(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("campaigns", "LibraryEntry").objects
    conversion = cache(partial(Conversion, figures_in=figures_in))
    for entry_id, ruleset, body in each(entries, "id", "ruleset", "body"):
        columns = {name: body.get(name) for name in LIBRARY_COLUMNS}
        entries.filter(id=entry_id).update(body=conversion(ruleset).sheet(body), **columns)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="importing_at",
            field=models.DateTimeField(help_text="When its unfinished import last wrote anything.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="claimed",
            field=models.BooleanField(default=True, help_text="False while nobody has come by its link yet."),
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.IntegerField(help_text="Of the entry that gave it, or of its fight's first.")),
                ("fight", models.CharField(default="", max_length=32)),
                ("starting", models.BooleanField(default=False)),
                ("name", models.TextField()),
                ("clock", models.BigIntegerField()),
                ("heroes", models.TextField(help_text="The ids of those who get it.")),
                ("each", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Chapter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("last", models.IntegerField(help_text="The version that it ends with.")),
                ("creatures", models.TextField()),
                ("names", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Fight",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(help_text="The encounter's id.", max_length=32)),
                ("version", models.IntegerField(help_text="Of its first entry.")),
                ("name", models.TextField()),
                ("clock", models.BigIntegerField()),
                (
                    "plans",
                    models.TextField(help_text="The ids of the prepared encounters that were played in it."),
                ),
                ("defeated", models.TextField(help_text="The ids of the foes who fell in it.")),
                ("opening", models.TextField(help_text="The fields of its creatures as it found them, by id.")),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="tallied",
            field=models.IntegerField(
                db_default=0, help_text="The version up to which its fights and awards are written."
            ),
        ),
        migrations.AddField(
            model_name="logentry",
            name="at",
            field=models.DateTimeField(help_text="When it was played.", null=True),
        ),
        migrations.AddField(
            model_name="logentry",
            name="names",
            field=models.TextField(db_default="", help_text="What they were called, as `log.folded` writes it."),
        ),
        migrations.AddField(
            model_name="logentry",
            name="refund_of",
            field=models.IntegerField(help_text="The version of the entry whose hit it gives back.", null=True),
        ),
        migrations.AddField(
            model_name="logentry",
            name="type",
            field=models.CharField(db_default="", help_text="The command's.", max_length=32),
        ),
        migrations.AddIndex(
            model_name="logentry",
            index=models.Index(
                condition=models.Q(("refund_of__isnull", False)), fields=["campaign", "refund_of"], name="refunds"
            ),
        ),
        migrations.AddField(
            model_name="award",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="awards",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="chapter",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="chapters",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="fight",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="fights",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddIndex(
            model_name="award",
            index=models.Index(fields=["campaign", "version"], name="awards_in_order"),
        ),
        migrations.AddConstraint(
            model_name="chapter",
            constraint=models.UniqueConstraint(fields=("campaign", "last"), name="one_chapter_per_stretch"),
        ),
        migrations.AddIndex(
            model_name="fight",
            index=models.Index(fields=["campaign", "version"], name="fights_in_order"),
        ),
        migrations.AddConstraint(
            model_name="fight",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="one_row_per_fight"),
        ),
        *(
            migrations.AddField(model_name="libraryentry", name=name, field=models.IntegerField(null=True))
            for name in LIBRARY_COLUMNS
        ),
        migrations.AlterModelTable("Knock", "campaigns_knock"),
        migrations.AlterModelTable("Encounter", "campaigns_encounter"),
        migrations.RenameModel("Knock", "Applicant"),
        migrations.RenameModel("Encounter", "PreparedEncounter"),
        migrations.AlterField(
            model_name="applicant",
            name="campaign",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="applicants",
                to="campaigns.campaign",
            ),
        ),
        migrations.RunPython(convert_campaigns),
        migrations.RunPython(convert_libraries),
    ]
