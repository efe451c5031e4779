"""Places, points and amounts, as a sheet of results writes them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from blindup.common.typed_input import read_decimal, read_money, tidy
from clubs.importing.readers.found import MOST_FIGURE, quoted
from clubs.rules.nights import NOTHING
from clubs.rules.points import to_units
from payouts.rules.money import CENT

LAST_PLACE = 100_000

_BLANKS = {"", "-", "--", "–", "—", ".", "n/a", "na", "null", "none", "dnp", "abs", "absent"}
_BLANKS |= {"x", "dns", "dnf", "dq", "np", "nc", "ns", "/", "?", "away", "no show", "ausente"}
_FIGURE = re.compile(r"[-–+(]?[$€£]?\d[\d.,' \xa0\u202f]{0,18}(?<![ .])(?: ?[$€£)]| ?pts)?")
_PLACE = re.compile(
    r"(?:[t=#]-? ?)?(\d{1,6})(?:[.,]0+|\.?(?:st|nd|rd|th|[eè](?:re?|me)?|[oa°])?)"
    r"(?: ?(?:[t=]|\((?:t|=|tied?)\)))?(?: (?:place|platz|puesto|lugar))?"
)
_SHOWS_ITS_MARK = re.compile(r"\d([.,])(?:\d\d?|\d{4,})(?![\d.,])|(?<![\d.,])0([.,])\d")


def is_blank(cell: str) -> bool:
    return not cell or cell.casefold().strip("$€£ ") in _BLANKS


def is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell)) and not re.fullmatch(r"\d\d?\.\d\d?\.\d+", cell)


def roughly(cell: str) -> float:
    """Near enough to guess by."""
    plain = re.sub(r"[ ,](?=\d{3}\b)", "", cell).replace(",", ".")
    return float(plain) if re.fullmatch(r"-?\d+(?:\.\d+)?", plain) else 0


@lru_cache(maxsize=4_096)
def place_in(cell: str) -> int | None:
    """
    >>> [place_in(cell) for cell in ("3", "3rd Place", "T3", "3.", "3ème", "3.º", "Bounty")]
    [3, 3, 3, 3, 3, 3, None]
    """
    match = _PLACE.fullmatch(tidy(cell))
    return int(match[1]) if match and 1 <= int(match[1]) <= LAST_PLACE else None


def read_place(cell: str) -> int | None:
    if (place := place_in(cell)) or is_blank(cell) or cell == "0":
        return place
    raise Problem("not_a_place", _("“%(cell)s” is not a place."), cell=quoted(cell))


@dataclass(frozen=True)
class Figures:
    """Reads the figures of one sheet, whose decimal mark settles "1.250"."""

    mark: str

    @classmethod
    def of(cls, cells: Iterable[str], usual_mark: str) -> "Figures":
        """Where no figure has decimals, "5,000" beside "750" is five thousand."""
        texts = set(cells)
        marks = {m[1] or m[2] for cell in texts if (m := _SHOWS_ITS_MARK.search(cell))}
        if not marks and any(re.fullmatch(r"[1-9]\d\d", cell) for cell in texts):
            grouped = (re.fullmatch(r"\d{1,3}([.,])\d{3}", cell) for cell in texts)
            marks = {"." if match[1] == "," else "," for match in grouped if match}
        return cls(marks.pop() if len(marks) == 1 else usual_mark)

    def units(self, cell: str, *, ordinals: bool = False) -> int | None:
        if ordinals and not is_figure(cell) and (place := place_in(cell)):
            return to_units(place)
        return None if is_blank(cell) else to_units(_read(_signed, cell, self.mark))

    def count(self, cell: str) -> int:
        if is_blank(cell):
            return 0
        number = _read(_signed, cell, self.mark)
        if number < 0 or number % 1:
            raise _unreadable(cell, Problem("not_whole", _("Enter a whole number.")))
        return int(number)

    def money(self, cell: str) -> Decimal:
        return NOTHING if is_blank(cell) else _read(_money, cell, self.mark)


@lru_cache(maxsize=4_096)
def _read(read: Callable[[str, str], Decimal], cell: str, mark: str) -> Decimal:
    try:
        number = read(tidy(cell), mark)
    except Problem as problem:
        raise _unreadable(cell, problem) from None
    if abs(number) > MOST_FIGURE:
        raise _unreadable(cell, Problem("too_long", _("That is too long to be a number here.")))
    return number


def _signed(text: str, mark: str) -> Decimal:
    if re.fullmatch(r"-?\d(?:[.,]\d+)?e[-+]?\d\d?", text):
        return Decimal(text.replace(",", "."))
    text = re.sub(r"^\((.*)\)$", r"-\1", text)
    digits = re.sub(r"^[-–] ?| ?(?:pts?|points?)$", "", text)
    if mark and re.fullmatch(r"\d{1,3}[.,]\d{3}", digits):
        number = Decimal(re.sub("[.,]", "." * (mark in digits), digits))
    else:
        number = read_decimal(digits.replace("%", "?"))
    return -number if text.startswith(("-", "–")) else number


def _money(text: str, _mark: str) -> Decimal:
    # A spreadsheet's formula leaves fractions of a cent. Three decimals are thousands.
    if re.fullmatch(r"\d{1,10}[.,]\d{4,20}|\d(?:[.,]\d+)?e[-+]?0?\d", text):
        return Decimal(text.replace(",", ".")).quantize(CENT)
    return read_money(text, thousands_mark=",.")


def _unreadable(cell: str, cause: Problem) -> Problem:
    text = _("“%(cell)s” cannot be read. %(cause)s")
    return Problem(cause.code, text, cell=quoted(cell), cause=cause)
