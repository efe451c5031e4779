"""Games with payments get the time to settle. The few that are settled merely stay longer once."""

from typing import Any

from django.db import migrations, models

from clock.storage.expiry import time_to_settle


def keep_open_money(apps: Any, schema_editor: Any) -> None:
    payments = apps.get_model("clock", "LogEntry").objects.filter(
        event_json__regex=r'"(cause|type)": ?"(pay|mark_paid|settled)"'
    )
    games = apps.get_model("clock", "Game").objects.filter(pk__in=payments.values("game"))
    games.update(expires_at=models.F("expires_at") + time_to_settle())


class Migration(migrations.Migration):
    dependencies = [("clock", "0005_screen")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="restored_at",
            field=models.PositiveBigIntegerField(default=0, db_default=0),
        ),
        migrations.RunPython(keep_open_money, migrations.RunPython.noop),
    ]
