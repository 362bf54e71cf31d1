from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_fill_library_columns")]

    operations = [
        migrations.AlterModelTable("Knock", "campaigns_knock"),
        migrations.AlterModelTable("Encounter", "campaigns_encounter"),
        migrations.RenameModel("Knock", "Applicant"),
        migrations.RenameModel("Encounter", "PreparedEncounter"),
    ]
