import json
from dataclasses import fields, is_dataclass
from decimal import Decimal
from functools import reduce
from operator import getitem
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
from tests.clock.night import plan_of
from tests.clock.storage.game_files.tangled import FIXTURES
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
        (("ledger", "people", 0, "name"), "Ann\n"),
        (("ledger", "people", 0, "name"), "A" * 61),
        (("settings", "kept_back"), "0E+99999"),
        (("settings", "cut_percent"), "101"),
        (("settings", "stack"), 1),
        (("structure", "rows", 0, "big"), 10**24 + 1),
    ],
)
def test_what_a_file_is_refused_for_still_opens_from_the_database(db, wait, path, value, stored_as):
    was_at = ("roster", *path[2:]) if stored_as == 1 and path[0] == "ledger" else path
    file = (FIXTURES / f"file-{stored_as}.json").read_bytes()
    content = with_value(file, ("opening", *was_at), value)
    with pytest.raises(Problem, match="damaged"):
        read_game(content)
    code = writer.create(plan_of(), admin_code=None).code
    Game.objects.update(
        opening_json=json.dumps(json.loads(content)["opening"]), format_version=stored_as
    )
    upgrade_games()
    state_cache.memory.clear()
    assert reduce(getitem, path, json.loads(encoding.dump_state(writer.find(code).state))) == value


def test_blinds_past_64_bits_load(game):
    content = with_value(write_game(game), ("opening", "structure", "rows", -1, "big"), 10**24)
    assert read_game(content).opening.rows[-1].big == 10**24
