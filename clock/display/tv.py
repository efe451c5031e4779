"""What the TV shows around the clock. The server draws it, so it needs no script."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from django.http import HttpRequest

from blindup.common.instants import HOUR_MS, SECOND_MS
from clock.display.face import time_left
from clock.display.listings import name_of
from clock.display.money_words import MoneyWords
from clock.display.panels import Panel, Panels
from clock.game.floor.roster import with_id
from clock.models import Game
from clock.phones import holders

TURN_MS = 12 * SECOND_MS
# The page's own scripts keep these current.
LIVE_PANELS = ("counters", "prizes")

_MOST_ARRIVALS = 40
_MOST_ON_A_STEP = 3
# The money is near with this many still to go out before it, or with a fifth of the places paid.
_NEAR_THE_MONEY = 2


class Step(NamedTuple):
    """A place on the podium, with the name and the prize of each who shares it."""

    place: int
    winners: list[tuple[str, str]]
    others: int


class NextPrize(NamedTuple):
    place: int
    prize: str


class Arrivals(NamedTuple):
    names: list[str]
    total: int
    are_checking_in: bool


@dataclass(frozen=True)
class Tv:
    request: HttpRequest
    game: Game
    snapshot: Mapping[str, Any]
    asked_turn: int | None = None

    turn_ms = TURN_MS
    counted_down_ms = 12 * HOUR_MS

    @cached_property
    def left(self) -> Panel | None:
        """The panels are dealt to the two sides in turn. At the end the podium has this one."""
        return None if self._status == "finished" else self._whose_turn(self._panels[::2])

    @cached_property
    def right(self) -> Panel | None:
        return self._whose_turn(self._panels if self._status == "finished" else self._panels[1::2])

    @property
    def resting(self) -> list[str]:
        showing = {panel.name for panel in (self.left, self.right) if panel}
        return [name for name in LIVE_PANELS if name not in showing]

    @property
    def has_players_aside(self) -> bool:
        """Whether the players left stand at the top, since their panel is not showing."""
        return "counters" in self.resting and self._status != "finished"

    @cached_property
    def next_prize(self) -> NextPrize | None:
        """The next to be paid, once the money is near. A deal has settled who gets what."""
        if self._status in ("ready", "finished") or self.snapshot["deal"]:
            return None
        money = MoneyWords(self.snapshot)
        prizes = [prize for _place, prize in money.prize_lines()]
        left, paid = self.snapshot["counters"]["players_left"], len(prizes)
        if not paid or left < 2 or left - paid > max(_NEAR_THE_MONEY, paid // 5):
            return None
        place = min(left, paid)
        return None if prizes[place - 1] == money.prize("") else NextPrize(place, prizes[place - 1])

    @property
    def sides_for_a_break(self) -> int:
        """How many panels a break gives the screen to. The usual two leave it to the clock."""
        is_usual = all(panel.name in LIVE_PANELS for panel in self._panels)
        return 0 if is_usual else min(len(self._panels), 2)

    @property
    def starts_at(self) -> int | None:
        return self.game.state.settings.starts_at if self._status == "ready" else None

    @property
    def starts_in(self) -> str:
        wait = (self.starts_at or 0) - self.snapshot["server_time"]
        return time_left(wait) if 0 < wait <= self.counted_down_ms else ""

    @cached_property
    def arrivals(self) -> Arrivals | None:
        """Before the start: who has checked in by phone, or else is listed. The latest first."""
        if self._status != "ready":
            return None
        state = self.game.state
        players, by_phone = state.roster[::-1], state.phones != "off"
        if by_phone:
            ids = holders.players(self.game).order_by("-pk").values_list("player", flat=True)
            players = tuple(filter(None, (with_id(state.roster, one or 0) for one in ids)))
        names = [player.name for player in players if player.name]
        return Arrivals(names[:_MOST_ARRIVALS], len(names), by_phone) if names else None

    @property
    def starting_stacks(self) -> list[tuple[str, int]]:
        """Before a final, they stand in place of the arrivals."""
        return [
            (name_of(player), stack["chips"])
            for stack in self.snapshot.get("starting_stacks", ())[:_MOST_ARRIVALS]
            if (player := with_id(self.game.state.roster, stack["player"]))
        ]

    @cached_property
    def steps(self) -> list[Step]:
        steps = []
        best = [result for result in MoneyWords(self.snapshot).results() if result["place"] <= 3]
        for place, sharing in groupby(best, key=lambda result: result["place"]):
            winners = [(result["name"], result["prize"]) for result in sharing]
            steps.append(Step(place, winners[:_MOST_ON_A_STEP], len(winners[_MOST_ON_A_STEP:])))
        return steps

    @property
    def changes_with_time(self) -> bool:
        panels, sides = self._panels, 1 if self._status == "finished" else 2
        moves = any(panel.age or len(panel.pages or panel.pictures) > 1 for panel in panels)
        return len(panels) > sides or moves

    @cached_property
    def _panels(self) -> list[Panel]:
        return Panels(self.request, self.game, self.snapshot).filled()

    @property
    def _status(self) -> str:
        return str(self.snapshot["status"])

    def _whose_turn(self, panels: Sequence[Panel]) -> Panel | None:
        """With only the page or the picture that is due."""
        if not panels:
            return None
        now = self.snapshot["server_time"]
        turn = now // TURN_MS if self.asked_turn is None else self.asked_turn
        rounds, index = divmod(turn, len(panels))
        panel = panels[index]
        due = rounds % max(len(panel.pages or panel.pictures), 1)
        return replace(
            panel, pages=panel.pages[due : due + 1], pictures=panel.pictures[due : due + 1]
        )
