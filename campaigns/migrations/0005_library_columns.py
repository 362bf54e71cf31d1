from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_fill_log_columns")]

    operations = [
        migrations.AddField(model_name="libraryentry", name=name, field=models.IntegerField(null=True))
        for name in ("max_hp", "ac", "xp")
    ]
