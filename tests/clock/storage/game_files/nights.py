"""A night with every kind of event in it, and the ways to carry on from one."""

import uuid
from contextlib import suppress
from decimal import Decimal

from pydantic import ValidationError

from clock.game.cash.deals import still_to_win
from clock.game.commands import read_command
from clock.game.floor.roster import still_in
from clock.game.refusals import Refusal
from clock.game.rights import HOST
from clock.storage import writer
from clock.storage.game_files.loading import read_game
from structure.planning.rows import rows_as_json
from structure.planning.settings import OwnedChips
from tests.clock.night import plan_of
from tests.support.server import ADMIN_CODE

CASE = (OwnedChips(100, 300, "#112233"), OwnedChips(500, 300), OwnedChips(5_000, 300))
NAMES = ["Ann", "Bo", "Cy", "Dí", "Ed", "Flo", "Gus"]


def do(game, kind, **fields):
    return writer.execute(
        game, read_command({"id": uuid.uuid4().hex, "type": kind, **fields}), HOST
    )


def loaded(content):
    return writer.restore(read_game(content), admin_code="other1")


def even_deal(state):
    others = [0] * (len(still_in(state.roster)) - 1)
    return {"amounts": [str(still_to_win(state)), *others]}


def full_night(wait):
    shares = (Decimal(60), Decimal(40))
    plan = plan_of(bounty=Decimal(2), case=CASE, shares=shares, ante="percent", level_minutes=40)
    game = writer.create(plan, name="Friday", admin_code=ADMIN_CODE, names=NAMES)
    for kind, fields in [
        ("draw_seats", {"table_size": 5}),
        ("resume", {}),
        ("next", {}),
        ("rebuy", {"player": "Ann", "by": "Bo"}),
        ("addon", {"player": "Cy", "force": True}),
        ("set_prices", {"rebuy_price": 12}),
        ("set_prizes", {"rounding": 5}),
        ("remove", {"player": "Gus", "force": True}),
        ("pause", {}),
        ("replan", {"level_minutes": 30}),
        ("resume", {}),
        ("mark_paid", {"player": "Ann"}),
        ("eliminate", {"players": ["Ed", "Flo"], "by": "Ann"}),
        ("put_off", {}),
        ("break_table", {}),
        ("deal", None),
        ("finish", {}),
        ("undo", {}),
        ("undo", {}),
        ("deal", None),
    ]:
        game = do(game, kind, **(even_deal(game.state) if fields is None else fields))
        wait(seconds=45)
    return game


def carry_on(game):
    """Try every command, and undo the whole night. Only a refusal may come of it."""
    commands = [
        *((kind, {}) for kind in ("resume", "next", "previous", "replan", "pause", "break_table")),
        *((kind, {}) for kind in ("rebuy", "addon", "bonus", "enter", "draw_seats", "eliminate")),
        ("jump", {"level": 3}),
        ("set_rows", {"rows": rows_as_json(game.state.rows)[:400]}),
        ("set_prices", {"addon_price": 1}),
        ("correct", {"entries": 12, "bonuses": 2}),
        ("move", {"player": 1, "table": 1, "seat": 5}),
        ("finish", {}),
    ]
    for undos in (0, 1, 5, 12):
        for _ in range(undos):
            with suppress(Refusal):
                yield (game := do(game, "undo", force=True))
        for kind, fields in commands:
            with suppress(Refusal, ValidationError):
                yield do(game, kind, force=True, preview=True, **fields)
