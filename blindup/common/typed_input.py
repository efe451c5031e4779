"""Numbers, money, times and zones, read the way people type them."""

import re
import unicodedata
from datetime import time
from decimal import Decimal
from functools import cache
from zoneinfo import available_timezones

from babel.numbers import is_currency

from blindup.common.problems import Figure, Problem
from blindup.common.problems import gettext_noop as _

LONGEST_NUMBER = 24
MULTIPLIERS = {"": 1, "k": 1_000, "m": 1_000_000}

GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[ ,.'])\d{3}(?:(?P=mark)\d{3})*")
FRACTION = re.compile(r"(?P<whole>.*)(?P<mark>[.,])(?P<fraction>\d*)")
CURRENCY_NAME = re.compile(
    r"euros?|dollars?|d[oó]lar(?:es)?|dll?s|bucks|pounds?|quid|livres?|libras?|pfund|pesos?"
    r"|francs?|franken|s?frs?|[dns]?kr|z[lł]|kč|yen|won|le[iuv]|rmb|nis|rs"
)
CURRENCY_WORD = r"(?P<word>[^\W\d_]{2,})\.?"
# Written so, an amount groups its thousands by commas in Mexico as it does in Texas.
GROUPS_BY_COMMAS = re.compile(r"^[a-z]{0,3} ?[$£]|mxn")
NO_CENTS = re.compile(r"(?<=\d)[.,] ?[-–—]{1,2}$")
SIGN_AS_POINT = re.compile(r"(?P<whole>\d+) ?\$ ?(?P<cents>\d{2})")
MINUTES = re.compile(r"(?P<minutes>[\d .,]+?) ?(?:m|mn|mins?|minut[a-z]*|')?\.?")
HOURS = re.compile(
    r"(?P<hours>\d+(?:[.,]\d+)?) ?(?:h|hrs?|hours?|heures?|horas?|std|stunden?|:)\.? ?"
    r"(?:(?P<minutes>[0-5]?\d) ?(?:m|mn|mins?|minut[a-z]*)?\.?)?"
)
ON_A_CLOCK = re.compile(r"(\d{1,3}):(\d\d)(?::(\d\d))?")
O_CLOCK = r"(?:hr?s?|uhr|heures?|horas?|hours|o'clock)\.?"
TIME_OF_DAY = re.compile(
    rf"(?P<hour>\d{{1,2}}?)(?: ?(?:[:., ]|{O_CLOCK})? ?(?P<minute>\d{{2}})(?::00)?)? ?"
    rf"(?:(?P<half>[ap])\.? ?(?:m\.?)?|{O_CLOCK})?"
)


def tidy(text: str) -> str:
    """Fold the spaces, digits, dashes and apostrophes of every keyboard into plain ones."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'").replace("−", "-")
    visible = "".join(char for char in plain if unicodedata.category(char) != "Cf")
    return " ".join(visible.split())


def as_typed(value: object) -> str:
    """A JSON value as the text that a person would have typed for it."""
    if isinstance(value, float):
        # With exactly three decimals, 1.125 would read as a thousand and more.
        whole, _point, decimals = f"{Decimal(repr(value)):f}".partition(".")
        return f"{whole}.{decimals:0<4}"
    return str(value).strip()


def without_zero_cents(amount: Decimal) -> Decimal:
    """An amount as people write it: 7.50, but 20."""
    return Decimal(f"{amount:.2f}".removesuffix(".00"))


def read_whole(text: str) -> int:
    """Read a count of chips or players.

    >>> [read_whole(text) for text in ("20 000", "20,000", "20.000", "20k", "1,5k")]
    [20000, 20000, 20000, 20000, 1500]
    """
    digits, multiplier = _split_multiplier(tidy(text))
    # Three digits after a mark can only be thousands in a whole number, unless a "k" follows.
    number = _read(digits, thousands_marks=",." if multiplier == 1 else "", scale=multiplier)
    if number != number.to_integral_value():
        raise Problem("not_whole", _("Enter a whole number."))
    return int(number)


def read_decimal(text: str, *, below_a_thousand: bool = False) -> Decimal:
    """Read a figure that may have decimals, after a point or a comma.

    "1.125" has two readings, unless the figure is known to be small.

    >>> read_decimal("1,5"), read_decimal("12.5 %")
    (Decimal('1.5'), Decimal('12.5'))
    """
    typed = tidy(text).removesuffix("%").strip()
    if below_a_thousand and re.fullmatch(r"\d{1,3}[.,]\d{3}", typed):
        return Decimal(typed.replace(",", "."))
    return _read(typed, thousands_marks="")


def read_money(text: str, thousands_mark: str = ",") -> Decimal:
    """Read an amount. `thousands_mark` is the reader's own, which settles "1,500".

    >>> [str(read_money(text)) for text in ("7,50", "€7.50", "1,500", "1.234,5 EUR")]
    ['7.50', '7.50', '1500.00', '1234.50']
    """
    typed = tidy(text)
    digits, multiplier = _split_multiplier(_without_currency(typed))
    marks = thousands_mark + ("," if GROUPS_BY_COMMAS.search(typed) else "")
    amount = _read(digits, thousands_marks=marks if multiplier == 1 else "", scale=multiplier)
    if amount * 100 != (amount * 100).to_integral_value():
        raise Problem("too_precise", _("Enter an amount with at most two decimals."))
    return Decimal(f"{amount:.2f}")


def read_minutes(text: str) -> int:
    """Read a length of time.

    >>> [read_minutes(text) for text in ("15", "15 min", "1h30", "1.5 hours")]
    [15, 15, 90, 90]
    """
    typed = tidy(text)
    if len(typed) <= LONGEST_NUMBER:
        if match := HOURS.fullmatch(typed):
            minutes = Decimal(match["hours"].replace(",", ".")) * 60 + int(match["minutes"] or 0)
            return read_whole(f"{minutes.normalize():f}")
        if match := MINUTES.fullmatch(typed):
            return read_whole(match["minutes"])
    raise Problem("not_minutes", _("Enter a number of minutes, such as 15."))


def read_row_minutes(text: str) -> int:
    """Read the minutes of a level or a break. None lasts three hours, and "2:00" could be either.

    >>> [read_row_minutes(text) for text in ("20", "20:00", "0:20", "0:20:00", "1:30", "3h")]
    [20, 20, 20, 20, 90, 180]
    """
    if not (clock := ON_A_CLOCK.fullmatch(tidy(text))):
        return read_minutes(text)
    first, second, third = int(clock[1]), int(clock[2]), clock[3]
    is_clear = third in (None, "00") and second < 60 and (first, third) != (2, None)
    if not is_clear or (first > 2 and second):
        raise Problem("not_minutes", _("Enter a number of minutes, such as 15."))
    return first * 60 + second if first <= 2 else first


def read_time(text: str) -> time:
    """Read a time of day, on the 24-hour clock unless it says am or pm.

    >>> {str(read_time(text)) for text in ("2:30", "2h30", "0230", "2:30 am")}
    {'02:30:00'}
    """
    if match := TIME_OF_DAY.fullmatch(tidy(text)):
        hour, minute, half = int(match["hour"]), int(match["minute"] or 0), match["half"]
        if half and hour <= 12:
            hour = hour % 12 + (12 if half == "p" else 0)
        if minute < 60 and hour <= 24 and not (half == "a" and hour > 12):
            return time(hour % 24, minute)
    raise Problem("not_time", _("Enter a time, such as 21:30 or 9:30 pm."))


def read_zone(text: str) -> str:
    """Read the name of a time zone.

    >>> read_zone("america/new york")
    'America/New_York'
    """
    # An address that was not escaped turns the plus of "Etc/GMT+5" into a space.
    for space in "_+":
        if zone := _zones_by_lower_name().get(text.lower().replace(" ", space)):
            return zone
    raise Problem("not_zone", _("Enter a time zone, such as Europe/Paris."))


@cache
def _zones_by_lower_name() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def _without_currency(typed: str) -> str:
    # The cent sign is left in, to be refused: without it 50¢ would be a hundred times as much.
    marked = "".join(
        "$" if unicodedata.category(char) == "Sc" and char != "¢" else char for char in typed
    )
    if len(marked) > 2 * LONGEST_NUMBER:
        return marked
    if match := SIGN_AS_POINT.fullmatch(marked):
        return f"{match['whole']}.{match['cents']}"
    bare = re.sub(r"^(?:[a-z]{1,2} ?)?\$|\$(?: ?[a-z]{2})?$", "", marked).strip()
    for beside_figures in (rf"^{CURRENCY_WORD} ?\$? ?(?=.*\d)", rf" ?\$? ?{CURRENCY_WORD}$"):
        bare = re.sub(beside_figures, _drop_currency_word, bare)
    return NO_CENTS.sub("", bare).replace("-$", "-")


def _drop_currency_word(match: re.Match[str]) -> str:
    """Any other word, such as "mil" or "cts", may change what the figures are worth."""
    word = match["word"]
    if CURRENCY_NAME.fullmatch(word) or is_currency(word.upper()):
        return ""
    if word[0] in MULTIPLIERS and is_currency(word[1:].upper()):  # As in "20kEUR".
        return word[0]
    if not re.search(r"\d", match.string):
        raise Problem("not_number", _("Enter a number."))
    message = _("Enter the amount in figures alone: “%(word)s” is not a currency.")
    raise Problem("not_currency", message, word=word[:LONGEST_NUMBER])


def _split_multiplier(typed: str) -> tuple[str, int]:
    suffix = typed[-1:] if typed[-1:] in MULTIPLIERS else ""
    return typed.removesuffix(suffix).strip(), MULTIPLIERS[suffix]


def _read(typed: str, *, thousands_marks: str, scale: int = 1) -> Decimal:
    if len(typed) > LONGEST_NUMBER:
        raise Problem("too_long", _("That is too long to be a number here."))
    if re.match(r"- ?\d", typed):
        raise Problem("negative", _("Enter a number that is not negative."))
    typed = typed.removeprefix("+")
    whole, fractional = _as_whole(typed), _as_fractional(typed)
    if whole is not None and fractional is not None and typed[-4] not in thousands_marks:
        raise Problem(
            "two_readings",
            _("This could mean %(first)s or %(second)s. Type the one you mean."),
            first=Figure((fractional * scale).normalize()),
            second=Figure(whole * scale),
        )
    number = fractional if whole is None else whole
    if number is None:
        raise Problem("not_number", _("Enter a number."))
    return number * scale


def _as_whole(typed: str) -> Decimal | None:
    if typed.isdecimal():
        return Decimal(typed)
    if match := GROUPED.fullmatch(typed):
        return Decimal(typed.replace(match["mark"], ""))
    return None


def _as_fractional(typed: str) -> Decimal | None:
    match = FRACTION.fullmatch(typed)
    if not match or match["mark"] in match["whole"] or typed == match["mark"]:
        return None
    whole = _as_whole(match["whole"] or "0")
    return None if whole is None else Decimal(f"{whole}.{match['fraction'] or 0}")
