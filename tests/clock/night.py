"""A game in memory, with a clock that the test moves."""

import random
from dataclasses import replace
from datetime import UTC, datetime

from pydantic import TypeAdapter

from blindup.common.instants import HOUR_MS, MINUTE_MS, to_instant
from clock.game.cash.counters import count
from clock.game.commands import read_command
from clock.game.decisions import decide
from clock.game.floor.seating import with_door
from clock.game.public_view import public_view
from clock.game.rights import HOST
from clock.game.snapshot import NOTHING_BESIDE, Snapshot
from clock.game.state import opening_state
from structure.planning.plan import make_plan
from structure.planning.settings import Settings

NINE_PM = datetime(2026, 3, 6, 21, tzinfo=UTC)
EVENING = Settings(starts_at=to_instant(NINE_PM), ends_at=to_instant(NINE_PM) + 11 * HOUR_MS // 2)
SNAPSHOT = TypeAdapter(Snapshot)


def assert_fits_the_definition(view):
    heading = {"code": "FRDAY2", "name": ""}
    heading |= dict.fromkeys(["version", "side_version", "restored_at", "expires_at"], 0)
    SNAPSHOT.validate_python(heading | NOTHING_BESIDE | view, strict=True, extra="forbid")


def plan_of(rows=None, **settings):
    """The default night, 21:00 to 02:30, with these changes."""
    players = settings.get("players", EVENING.players)
    return make_plan(replace(EVENING, **{"bonus_players": min(5, players), **settings}), rows)


class Night:
    def __init__(self, rows=None, names=(), seed=0, door=False, **settings):
        plan = plan_of(rows, **({"players": len(names)} if names else {}) | settings)
        values = tuple(chips.value for chips in plan.chips)
        self.state = opening_state(
            plan.settings, plan.structure, own_rows=plan.own_rows, chip_values=values
        )
        self.now = EVENING.starts_at
        self.chance = random.Random(seed)
        if door:
            self.state = with_door(self.state, self.chance)
        if names:
            self.do("add_names", names=list(names))

    def do(self, kind, **fields):
        command = read_command({"id": "any", "type": kind, **fields})
        self.state = decide(self.state, command, self.now, self.chance, HOST).apply(self.state)
        return self

    def wait(self, minutes=0, seconds=0):
        self.now += minutes * MINUTE_MS + seconds * 1000
        return self

    def player(self, name):
        return next(player for player in self.state.roster if player.name == name)

    @property
    def clock(self):
        """The row, and its seconds left."""
        position = self.state.position(self.now)
        return position.row, position.remaining_ms / 1000

    @property
    def counters(self):
        return count(self.state)

    @property
    def view(self):
        return public_view(self.state, self.now)
