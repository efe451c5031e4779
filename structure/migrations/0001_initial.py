import uuid

from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Shelf",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("holder", models.CharField(max_length=64, unique=True)),
                ("setups", models.JSONField(default=dict)),
                ("case", models.TextField(blank=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("seen_on", models.DateField(db_index=True)),
            ],
        ),
    ]
