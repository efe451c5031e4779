"""What each of the TV's panels holds now. One with nothing to show is None, and takes no turn."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from heapq import nlargest
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _

from blindup.common import formats
from blindup.common.instants import MINUTE_MS
from clock import signals
from clock.display.ahead import Ahead
from clock.display.listings import name_of
from clock.display.money_words import MoneyWords
from clock.game.floor.names import same_name_key
from clock.game.floor.roster import places_of_players_out, still_in, with_id
from clock.models import Game
from clock.tv.settings import PANELS

# A break has room for all of them, and the margin for half.
MOST_LINES = 10


class Line(NamedTuple):
    name: str
    figure: str
    rank: str = ""


@dataclass(frozen=True, slots=True)
class Panel:
    """With several pages or pictures, it shows the next each time that its turn comes."""

    name: str
    title: str = ""
    pages: tuple[tuple[Line, ...], ...] = ()
    pictures: tuple[str, ...] = ()
    figure: str = ""
    age: str = ""
    html: str = ""


@dataclass(frozen=True)
class Panels:
    """A method for each name of `PANELS`."""

    request: HttpRequest
    game: Game
    snapshot: Mapping[str, Any]

    def filled(self) -> list[Panel]:
        """To have a charge shown is to ask for its panel."""
        is_asked_for = any(charge["shown"] for charge in self.snapshot["terms"]["charges"])
        names = dict.fromkeys([*self.snapshot["screen"]["panels"], *["raised"] * is_asked_for])
        return [one for name in names if (one := getattr(self, name)())]

    def counters(self) -> Panel | None:
        return None if self._is_over else Panel("counters")

    def prizes(self) -> Panel:
        return Panel("prizes")

    def leaders(self) -> Panel | None:
        counts = () if self._is_over else self.snapshot["leaders"]
        lines = (
            Line(name_of(player), formats.number(count["chips"]), str(rank))
            for rank, count in enumerate(counts, start=1)
            if (player := with_id(self.game.state.roster, count["player"]))
        )
        if (panel := _listing("leaders", lines)) is None:
            return None
        minutes = (self.snapshot["server_time"] - min(one["at"] for one in counts)) // MINUTE_MS
        age = _("Counted in the last %(time)s") % {"time": formats.duration(max(minutes, 0) + 1)}
        return replace(panel, age=age)

    def knockouts(self) -> Panel | None:
        roster = self.game.state.roster
        places = places_of_players_out(roster)
        out = [player for player in roster if player.name and player.id in places]
        latest = sorted(out, key=lambda player: places[player.id])[:MOST_LINES]
        place = _("Place %(place)s")
        lines = (Line(one.name, place % {"place": places[one.id]}) for one in latest)
        return _listing("knockouts", lines)

    def bounties(self) -> Panel | None:
        left = () if self._is_over else still_in(self.game.state.roster)
        wanted = [player for player in left if player.name and player.bounty]
        biggest = nlargest(MOST_LINES, wanted, key=lambda player: player.bounty)
        currency = self.snapshot["currency"]
        lines = (Line(player.name, formats.money(player.bounty, currency)) for player in biggest)
        return _listing("bounties", lines)

    def raised(self) -> Panel | None:
        """Each cause with its own sum, or with none named the cut."""
        cut = {"name": _(PANELS["raised"]), "amount": self.snapshot["counters"]["cut"]}
        funds = [fund for fund in self.snapshot["shown"] or [cut] if Decimal(fund["amount"])]
        lines = [
            Line(one["name"], MoneyWords(self.snapshot).amount(one["amount"])) for one in funds
        ]
        if len(lines) == 1:
            return Panel("raised", lines[0].name, figure=lines[0].figure)
        return _listing("raised", lines)

    def standings(self) -> Panel | None:
        answers = signals.additions_wanted.send(
            Game, game=self.game, request=self.request, place="standings"
        )
        return next((Panel("standings", html=html) for _sender, html in answers if html), None)

    def seats(self) -> Panel | None:
        left = () if self._is_over else still_in(self.game.state.roster)
        in_order = sorted(left, key=lambda player: (not player.name, same_name_key(player.name)))
        where, table_name = _("Table %(table)s, seat %(seat)s"), self.game.state.table_name
        lines = (
            Line(name_of(player), where % {"table": table_name(seat.table), "seat": seat.seat})
            for player in in_order
            if (seat := player.seat)
        )
        is_break = Ahead(self.snapshot).rows[0]["kind"] == "break"
        return _listing("seats", lines, MOST_LINES if is_break else MOST_LINES // 2)

    def levels(self) -> Panel | None:
        coming = () if self._is_over else Ahead(self.snapshot).rows[1:]
        return _listing("levels", map(_row_line, coming[:MOST_LINES]))

    def pictures(self) -> Panel | None:
        pictures = tuple(self.snapshot["screen"]["pictures"])
        return Panel("pictures", pictures=pictures) if pictures else None

    @property
    def _is_over(self) -> bool:
        return bool(self.snapshot["status"] == "finished")


def _listing(name: str, lines: Iterable[Line], per_page: int = MOST_LINES) -> Panel | None:
    listed = tuple(lines)
    pages = tuple(listed[start : start + per_page] for start in range(0, len(listed), per_page))
    return Panel(name, _(PANELS[name]), pages) if pages else None


def _row_line(row: Mapping[str, Any]) -> Line:
    if row["kind"] == "break":
        return Line(_("Break"), formats.duration(row["minutes"]))
    blinds = f"{formats.number(row['small'])} / {formats.number(row['big'])}"
    return Line(_("Level %(level)s") % {"level": row["number"]}, blinds)
