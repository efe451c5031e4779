from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="aliases",
            field=models.JSONField(blank=True, default=list),
        ),
    ]
