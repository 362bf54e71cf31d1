import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_claims_and_imports"),
    ]

    operations = [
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
    ]
