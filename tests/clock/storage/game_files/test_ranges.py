import json
from dataclasses import fields, is_dataclass
from decimal import Decimal
from typing import Annotated, get_args, get_origin

import pytest
from pydantic import GetPydanticSchema

from blindup.common.declarations import Setting
from blindup.common.problems import Problem
from clock.game.events import Event
from clock.game.rights import Actor
from clock.game.state import State
from clock.models import Game
from clock.storage import encoding, state_cache, writer
from clock.storage.game_files.loading import read_game
from clock.storage.game_files.saving import write_game
from clock.storage.stored_formats import upgrade_games
from tests.clock.storage.game_files.test_loading import with_value


def without_a_range(kind, name=""):
    parts = get_args(kind)
    if get_origin(kind) is Annotated and isinstance(parts[1], GetPydanticSchema):
        return set()
    if get_origin(kind) is Annotated and isinstance(parts[1], Setting):
        return set() if parts[1].kind.range_in_a_file() else without_a_range(parts[0], name)
    if kind in (int, str, Decimal):
        return {name}
    if is_dataclass(kind):
        found = (without_a_range(one.type, f"{kind.__name__}.{one.name}") for one in fields(kind))
        return set().union(*found)
    return set().union(*(without_a_range(part, name) for part in parts))


def test_every_stored_field_has_a_range():
    assert without_a_range(State | Event | Actor) == set()


@pytest.mark.parametrize("stored_as", [1, encoding.FORMAT_VERSION])
@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("roster", 0, "paid"), "0E+99999"),
        (("roster", 0, "paid"), "-5"),
        (("roster", 0, "name"), "Ann\n"),
        (("roster", 0, "name"), "A" * 61),
        (("settings", "cut_percent"), "101"),
        (("settings", "stack"), 1),
        (("structure", "rows", 0, "big"), 10**24 + 1),
    ],
)
def test_what_a_file_is_refused_for_still_opens_from_the_database(game, path, value, stored_as):
    content = with_value(write_game(game), ("opening", *path), value)
    with pytest.raises(Problem, match="damaged"):
        read_game(content)
    Game.objects.update(
        opening_json=json.dumps(json.loads(content)["opening"]), format_version=stored_as
    )
    upgrade_games()
    state_cache.memory.clear()
    opened = json.loads(encoding.dump_state(state_cache.folded(writer.find(game.code), 0)))
    assert opened == json.loads(content)["opening"]


def test_blinds_past_64_bits_load(game):
    content = with_value(write_game(game), ("opening", "structure", "rows", -1, "big"), 10**24)
    assert read_game(content).opening.rows[-1].big == 10**24
