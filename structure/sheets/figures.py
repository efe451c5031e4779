"""Chips and lengths, as a cell or a line of a sheet gives them."""

import re
from decimal import Decimal

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from blindup.common.typed_input import ON_A_CLOCK, read_minutes, read_row_minutes, read_whole
from structure.planning.rows import LARGEST_FIGURE, MOST_MINUTES
from structure.sheets.sheet import NO_LENGTH
from structure.sheets.vocabulary import HOUR, MINUTE, SECOND, clean, fold

WIDEST_BLINDS_RATIO = 5
CURRENCY = r"[$€£¥₽₹]"

_AMOUNT = r"(?<![\d.:])(?:(?<![\d,])\d{1,2},5|\d{1,5}(?:\.\d{1,2})?)"
# A length that carries its unit, such as "20 min", "20-minute", "20'" or "1 h 30 min".
LENGTH_WITH_UNIT = (
    rf"(?:{_AMOUNT}[ -]?{HOUR}(?: ?\d\d ?(?:{MINUTE}|m\b))?(?! ?\d\d\b)"
    rf"|{_AMOUNT}[ -]?(?:{MINUTE}|m\b|'(?!\w)|{SECOND}(?<!\ds)))"
)

_NOTHING = re.compile(r"[\W_]*|n/?a|n\.a\.|x|none|null|nil|no(?:ne)?(?: antes?)?|aucune?|non|sans"
                      r"|keine?|nein|ohne|sin(?: ante)?|нет|false")  # fmt: skip
_DECIMAL = re.compile(r"\d+[.,](?!\d{3}$)\d*[1-9]\d*")
_TRIMMINGS = re.compile(
    rf"{CURRENCY}|^'|^t(?=\d)|\b(?:chips?|jetons?|fichas?|pts?|eur|usd)\b|[.,]-$"
)


def is_nothing(text: str) -> bool:
    """Whether a cell is empty, or says in a word or a dash that it is."""
    return bool(_NOTHING.fullmatch(fold(clean(text))))


def read_chips(text: str) -> int:
    """
    >>> [read_chips(text) for text in ("$1,500", "1.5K", "1k5", "T1500", "1 500,00 €")]
    [1500, 1500, 1500, 1500, 1500]
    """
    typed = _TRIMMINGS.sub("", fold(clean(text))).strip()
    typed = re.sub(r"^(\d+)([km])(\d{1,2})$", r"\1.\3\2", typed).replace("к", "k")
    if re.fullmatch(r"\d(?:[.,]\d{1,9})?e\+?\d\d?", typed):
        typed = f"{Decimal(typed.replace(',', '.')).normalize():f}"
    try:
        chips = read_whole(typed)
    except Problem:
        chips = None
    if chips is None or chips > LARGEST_FIGURE or re.match(r"0\d\d$", typed):
        raise Problem("not_chips", _("“%(text)s” is not a whole number of chips."), text=text[:30])
    return chips


def read_chain(parts: list[str]) -> list[int]:
    """Figures written together, of which only the last may carry the "k" of them all.

    >>> read_chain(["1", "2k"]), read_chain(["500", "1k"])
    ([1000, 2000], [500, 1000])
    """
    if len(parts) > 1 and (suffix := re.search(r"[km]$", parts[1].strip().lower())):
        shared = parts[0].strip() + suffix[0]
        if re.fullmatch(r"\d{1,3}(?:[.,]\d)?[km]", shared) and are_blinds(
            read_chips(shared), read_chips(parts[1])
        ):
            parts = [shared, *parts[1:]]
    return [read_chips(part) for part in parts]


def are_blinds(small: int, big: int) -> bool:
    return 0 < small <= big <= WIDEST_BLINDS_RATIO * small


def are_decimals(cells: list[str]) -> bool:
    """Whether a column holds fractions. One alone may be a slip, and three digits are thousands."""
    return sum(bool(_DECIMAL.fullmatch(cell)) for cell in cells) > 1


def read_length(text: str, per_minute: int = 1) -> int:
    """Minutes. A bare figure counts in units of which `per_minute` make one.

    >>> [read_length(text) for text in ("20", "20m", "20:00", "0:20", "00:20:00", "1200 sec")]
    [20, 20, 20, 20, 20, 20]
    """
    typed = fold(clean(text)).lstrip("'")
    if not re.search(r"\d", typed) or re.search(r"hands?|mains|hande|manos|orbits?", typed):
        return NO_LENGTH
    try:
        minutes = _minutes(re.sub(r"(?<=\d)-(?=[^\W\d])", " ", typed), per_minute)
    except Problem:
        minutes = None
    if minutes is None or minutes % 1 or minutes > MOST_MINUTES:
        raise Problem(
            "not_length",
            _("“%(text)s” is not a clear length. Write it in whole minutes, such as “20 min”."),
            text=text[:30],
        )
    return int(minutes)


def _minutes(typed: str, per_minute: int) -> Decimal | None:
    if clock := ON_A_CLOCK.fullmatch(re.sub(rf" ?(?:{MINUTE}|{HOUR})\.?$", "", typed)):
        return Decimal(read_row_minutes(clock[0]))
    if seconds := re.fullmatch(rf"([\d.,]+) ?{SECOND}\.?", typed):
        return Decimal(read_whole(seconds[1])) / 60
    if re.fullmatch(r"[\d., ]+", typed):
        return Decimal(read_whole(typed)) / per_minute
    lengths = re.findall(LENGTH_WITH_UNIT, typed)
    if len(lengths) == 1 and not re.search(r"\d|^-", typed.replace(lengths[0], "")):
        typed = lengths[0]
    return Decimal(read_minutes(re.sub(MINUTE, "min", typed)))
