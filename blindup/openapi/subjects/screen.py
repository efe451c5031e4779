from http import HTTPMethod

from blindup.openapi.fields import FILE, TEXT, or_typed, record, several
from blindup.openapi.operations import Operation
from blindup.openapi.subjects.games import GAME
from clock.forms.screen import ScreenForm
from clock.game.snapshot import Snapshot
from clock.tv.settings import PANELS


def operations() -> list[Operation]:
    fields = ScreenForm.base_fields
    settings = {name: field for name, field in fields.items() if name not in ("logo", "pictures")}
    lists = {
        "panels": or_typed(several({"enum": list(PANELS)})),
        "remove_pictures": or_typed(several(TEXT)),
    }
    return [
        Operation(
            "set_screen",
            HTTPMethod.POST,
            f"{GAME}/screen",
            "Change the TV's message or look",
            {200: Snapshot},
            token="needed",
            body=record(settings, **lists),
            multipart=record(fields, pictures=several(FILE), **lists),
        )
    ]
