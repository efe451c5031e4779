"""A house's own shares for each size of field."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import Annotated, NamedTuple

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from blindup.common.ranges import MOST_COUNT, between
from blindup.common.typed_input import as_typed, tidy
from payouts.rules.money import PrizeShare
from payouts.rules.shares import read_shares

MOST_BANDS = 100
_LONGEST_TABLE = 30_000

_SIZE = r"\d{1,6}"
_WORDS = r"[^\d:=]{0,30}"
_BAND = re.compile(
    rf"(?:(?:up to|jusqu'à|bis|hasta|<=|≤) ?(?P<only_last>{_SIZE})"
    rf"|(?:(?:from|de|dès|von|ab|desde) )?(?P<first>{_SIZE})"
    rf"(?:(?: ?[-–—] ?| (?:to|à|bis|a) )(?P<last>{_SIZE})| ?\+)?)"
    rf"{_WORDS}[:=] ?(?P<shares>.+)"
)


@dataclass(frozen=True, slots=True)
class Band:
    """The shares from this many entries on, until the next band. Games store it."""

    entries: Annotated[int, between(1, MOST_COUNT)]
    shares: tuple[PrizeShare, ...]


class _Line(NamedTuple):
    band: Band
    # Where it says that it ends.
    last: int | None


def shares_at(table: Sequence[Band], entries: int) -> tuple[Decimal, ...]:
    """There are none below the first band."""
    return next((band.shares for band in reversed(table) if band.entries <= entries), ())


def read_prize_table(typed: str, _thousands_mark: str = ",") -> tuple[Band, ...]:
    """A band to a line. The last goes on for any larger field.

    >>> [write_band(band) for band in read_prize_table("2-4: 100\\n5 to 7 players: 60% 40%")]
    ['2+: 100', '5+: 60 40']
    """
    texts = [text for text in typed[: _LONGEST_TABLE + 1].splitlines() if text.strip()]
    if len(typed) > _LONGEST_TABLE or len(texts) > MOST_BANDS:
        raise Problem("too_many", _("List at most %(most)s."), most=MOST_BANDS)
    lines = []
    for number, text in enumerate(texts, start=1):
        try:
            lines.append(_read_line(text))
        except Problem as problem:
            words = _("Line %(number)s: %(problem)s")
            raise Problem(problem.code, words, number=number, problem=problem) from problem
    lines.sort(key=lambda line: line.band.entries)
    for (band, last), (following, _last) in pairwise(lines):
        if following.entries <= (last or band.entries):
            words = _("Two lines are for %(entries)s entries.")
            raise Problem("bands_overlap", words, entries=following.entries)
        if last and last + 1 < following.entries:
            raise Problem("bands_gap", _("No line is for %(entries)s entries."), entries=last + 1)
    return tuple(line.band for line in lines)


def _read_line(text: str) -> _Line:
    # A spreadsheet's first cell is the size of the field.
    match = _BAND.fullmatch(tidy(text if ":" in text else text.strip().replace("\t", ":", 1)))
    if match:
        first, last = int(match["first"] or 1), match["last"] or match["only_last"]
        if 1 <= first <= int(last or first) <= MOST_COUNT:
            return _Line(Band(first, read_shares(match["shares"])), int(last) if last else None)
    raise Problem("not_a_band", _("Enter the entries and then the shares, such as 5-7: 60 40."))


def write_band(band: Band, decimal_mark: str = ".") -> str:
    shares = " ".join(f"{share.normalize():f}" for share in band.shares)
    return f"{band.entries}+: {shares.replace('.', decimal_mark)}"


def line_of(sent: object) -> str:
    """A script may send a band as `{from, shares}`."""
    if not isinstance(sent, Mapping):
        return as_typed(sent)
    shares = sent.get("shares", "")
    typed = map(as_typed, shares if isinstance(shares, list) else [shares])
    return f"{as_typed(sent.get('from', ''))}: {'; '.join(typed)}"


def is_prize_table(table: Sequence[Band]) -> bool:
    is_in_order = all(one.entries < other.entries for one, other in pairwise(table))
    return is_in_order and len(table) <= MOST_BANDS and all(sum(one.shares) == 100 for one in table)
