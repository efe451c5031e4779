"""What the readers find. Nothing else of a file goes further, so no contact details do."""

import datetime
import re
from dataclasses import dataclass

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import LONGEST_NAME, clean_name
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


@dataclass(frozen=True)
class Note:
    file: str
    problem: Problem
    is_left_out: bool = False


@dataclass(frozen=True)
class Guess:
    """Of a file that is not Unicode, whose names may therefore have the wrong letters."""

    encoding: str


Finding = FoundNight | Note | Guess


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
