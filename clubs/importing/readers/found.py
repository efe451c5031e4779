"""What the readers find. Nothing else of a file goes further, and no contact details do."""

import datetime
import re
from dataclasses import dataclass, field, replace
from typing import Any

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import LONGEST_NAME, clean_name, without_accents
from clubs.importing.readers.sheet import Sheet
from clubs.rules.nights import Night

MOST_PLAYERS = 2_000
MOST_FIGURE = 1_000_000_000

_CONTACT = re.compile(
    r"[<(]?(?:[^\s<(@]{1,64}@[^\s@]+\.[a-z]{2,}|\+?\(?\d(?:[ ().-]{0,2}\d){8,})[>)]?", re.I
)


@dataclass(frozen=True)
class Person:
    name: str
    foreign_id: str = ""


@dataclass(frozen=True)
class FoundNight:
    file: str
    people: tuple[Person, ...]
    night: Night
    """The `member` of each result is an index into `people`."""
    date: datetime.date | None = None
    month_first_date: datetime.date | None = None
    """Given where the file's dates read two ways. `date` is then the one with the day first."""
    name: str = ""
    season: str = ""
    identity: str = ""
    started_at: int = 0
    still_in: int = 0
    """How many had not gone out, where a night was never finished."""
    is_in_doubt: bool = False
    """From a grid: what each result has `brought` may be its place, and not its points."""
    unknown_names: tuple[str, ...] = ()
    """Those in its own formula whose values the file does not give."""
    book: str = ""
    """The file of a worksheet, whose own name is in `file`."""
    title: str = ""
    """What the sheet says of its year. Once settled, the season's name if it has no other."""
    is_undated: bool = False
    """Even if it has been given a date, it is known by its season and name."""
    columns: tuple[str, ...] = ()
    """The labels of those that its sheet has."""

    def changed(self, **fields: Any) -> "FoundNight":
        """With these fields of its `night`."""
        return replace(self, night=replace(self.night, **fields))

    @property
    def points(self) -> dict[str, int]:
        """Those that it has brought, by name."""
        return {self.people[one.member].name: one.brought or 0 for one in self.night.results}

    @property
    def label(self) -> str:
        both = self.name and self.date
        return f"{self.name} ({self.date})" if both else self.name or str(self.date)


@dataclass(frozen=True)
class Sums:
    """What a sheet says of its members' whole season, in units."""

    file: str
    book: str
    totals: list[tuple[str, int]] = field(default_factory=list)
    bonuses: list[tuple[str, str, int]] = field(default_factory=list)
    """A name, what the bonus is called, and its points."""


@dataclass(frozen=True)
class Note:
    file: str
    problem: Problem
    is_left_out: bool = False


@dataclass(frozen=True)
class Guess:
    """Of a file that is not Unicode, whose names may therefore have the wrong letters."""

    encoding: str


Finding = FoundNight | Sums | Sheet | Note | Guess


def folded(text: str) -> str:
    """
    >>> folded("Soirée_N°3"), folded("KnockOuts")
    ('soiree n 3', 'knockouts')
    """
    return " ".join(re.findall(r"[^\W_]+", without_accents(text)))


def without_contacts(cell: str) -> str:
    """A date with its time, or a long fraction, has as many digits as a telephone number."""
    is_harmless = "@" not in cell and re.search(r"\d:\d\d|^-?\d+[.,]\d+$", cell)
    return cell if is_harmless else _CONTACT.sub("", cell).strip()


def quoted(cell: str) -> str:
    """A cell as a message may show it."""
    return label(_CONTACT.sub("…", cell[:200]))[:40]


def label(text: str) -> str:
    """The name of a night or a season, cut to fit."""
    return clean_name(" ".join(text[:200].split())[:LONGEST_NAME])


def person_name(text: str) -> str:
    """
    >>> person_name("Ann Lee <ann@example.org> +44 20 7946 0000")
    'Ann Lee'
    """
    text, contacts = _CONTACT.subn("", text[:200])
    if not (name := clean_name(text.strip(" ,;-/") if contacts else text)):
        raise Problem("no_name", _("A player has no name."))
    return name


def too_many_players() -> Problem:
    return Problem("too_many", _("A night has at most %(most)s players."), most=MOST_PLAYERS)
