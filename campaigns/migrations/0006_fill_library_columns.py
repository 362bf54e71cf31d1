from typing import Any

from django.db import migrations
from django.db.models import IntegerField, Value
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, NullIf


def fill(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("campaigns", "LibraryEntry").objects.using(schema_editor.connection.alias)
    # SQLite reads a JSON null as the word.
    figures = {name: NullIf(KT(f"body__{name}"), Value("null")) for name in ("max_hp", "ac", "xp")}
    entries.update(**{name: Cast(figure, IntegerField()) for name, figure in figures.items()})


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_library_columns")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
