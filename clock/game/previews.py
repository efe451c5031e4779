"""What a preview showed, so that a command does that or nothing."""

import json
from hashlib import sha256

from blindup.common.problems import gettext_noop as _
from clock.game.command import Command
from clock.game.public_view import public_view
from clock.game.refusals import Refusal
from clock.game.state import State

# The levels and the money. Instants are left out, since no two moments would agree on them.
_SHOWN = ("row", "rows", "windows", "colour_ups", "counters", "prizes", "prize_items", "results")


def preview_key(state: State, now: int) -> str:
    view = public_view(state, now)
    return sha256(json.dumps([view.get(key) for key in _SHOWN]).encode()).hexdigest()[:16]


def check_as_previewed(command: Command, after: State, now: int) -> None:
    if command.preview_key and command.preview_key != preview_key(after, now):
        text = _("The game has moved on since the preview, so nothing was changed. Look again.")
        raise Refusal("not_as_previewed", text)
