from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q

TRUSTED = '"phones":"trust"'


def confirm_those_let_in_by_staff(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Everyone who holds a name, unless `trust` or a helper without cash may have let them in."""
    games = apps.get_model("clock", "Game").objects
    unsure = games.filter(
        Q(opening_json__contains=TRUSTED)
        | Q(log__event_json__contains=TRUSTED)
        | Q(passes__role="helper")
    )
    named = apps.get_model("clock", "Pass").objects.filter(player__isnull=False)
    named.exclude(game__in=unsure).update(is_confirmed=True)


def drop_overtaken_requests(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Nobody was shown them, and they do not say why they ended."""
    apps.get_model("clock", "Request").objects.filter(status="overtaken").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("clock", "0007_requests_belong_to_players"),
    ]

    operations = [
        migrations.RunPython(confirm_those_let_in_by_staff, migrations.RunPython.noop),
        migrations.RunPython(drop_overtaken_requests, migrations.RunPython.noop),
    ]
