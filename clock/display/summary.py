"""A night in a few lines, for the group's chat. A script draws the same lines as a picture."""

import datetime
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from blindup.common import formats

# What the picture has room for.
MOST_ROWS = 9
MOST_WINNERS = 3


@dataclass(frozen=True, slots=True)
class Row:
    place: int | None
    name: str
    note: str = ""
    figure: str = ""
    mark: str = ""

    def __str__(self) -> str:
        place = f"{self.place}." if self.place else "–"
        note = f"({self.note})" if self.note else ""
        return " ".join(filter(None, [place, _isolated(self.name), self.mark, self.figure, note]))


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    title: str
    details: str
    # The names as they stand in the headline, where a picture may have to shorten them.
    winners: str
    headline: str
    finishers: Sequence[Row]
    leaders_title: str = ""
    leaders: Sequence[Row] = ()
    footer: str = ""

    @property
    def text(self) -> str:
        parts: list[Sequence[object]] = [
            [" · ".join(filter(None, [_isolated(self.title), self.details])), self.headline],
            self.finishers,
            [self.leaders_title, *self.leaders] if self.leaders else [],
            [self.footer] if self.footer else [],
        ]
        return "\n\n".join("\n".join(map(str, lines)) for lines in parts if lines)


def summarise(title: str, day: datetime.date | None, players: int, rows: Sequence[Row]) -> Summary:
    """`rows` come best first."""
    first = [_isolated(row.name) for row in rows if row.place == 1]
    winners = formats.listing(first) if 0 < len(first) <= MOST_WINNERS else ""
    wins = ngettext("%(names)s wins", "%(names)s win", len(first))
    field = ngettext("%(players)s player", "%(players)s players", players)
    date = formats.day(day, "MMMMd") if day else ""
    return Summary(
        title=title,
        details=" · ".join(filter(None, [date, field % {"players": formats.number(players)}])),
        winners=winners,
        headline=wins % {"names": winners} if winners else _("Results"),
        finishers=rows[:MOST_ROWS],
    )


def knockouts_note(knockouts: float) -> str:
    """A shared knock-out leaves a fraction, whose plural the catalogues cannot choose."""
    if knockouts % 1:
        return _("Knock-outs: %(count)s") % {"count": formats.number(knockouts, 2)}
    text = ngettext("%(number)s knock-out", "%(number)s knock-outs", int(knockouts))
    return text % {"number": formats.number(knockouts)} if knockouts else ""


def _isolated(name: str) -> str:
    """A name that is read from the right would take the figures beside it along."""
    is_from_the_right = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return (
        f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if is_from_the_right else name
    )
