import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clock", "0006_restores_and_open_money"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="request",
            name="each_request_once",
        ),
        migrations.AddField(
            model_name="chipcount",
            name="chips_added",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="chipcount",
            name="is_checked",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="pass",
            name="added_entry",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="pass",
            name="is_confirmed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="pass",
            name="typed_entry",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="request",
            name="takes_over",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="request",
            name="holder",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="requests",
                to="clock.pass",
            ),
        ),
        migrations.AlterField(
            model_name="request",
            name="status",
            field=models.CharField(
                choices=[
                    ("waiting", "Waiting"),
                    ("done", "Done"),
                    ("declined", "Declined"),
                    ("withdrawn", "Withdrawn"),
                    ("recorded", "Recorded"),
                ],
                default="waiting",
                max_length=16,
            ),
        ),
        migrations.AddConstraint(
            model_name="request",
            constraint=models.UniqueConstraint(
                condition=models.Q(("key", ""), _negated=True),
                fields=("game", "player", "key"),
                name="each_request_once",
            ),
        ),
    ]
