"""The host's chip case, and how it is written: `25x120,100x120:black,500x50:7d3fb2`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from blindup.common.typed_input import read_whole, tidy
from structure.planning.chips import usual_colour, values_from
from structure.planning.settings import MOST_CHIPS, MOST_OF_A_VALUE, OwnedChips

MOST_VALUES = 12

# By the number of players that each is put together for.
USUAL_CASES = {
    10: "25x120,100x120,500x50,1000x75,5000x35",
    20: "25x160,100x160,500x80,1000x140,5000x60",
}
COLOURS = {
    _("white"): usual_colour(1),
    _("red"): usual_colour(5),
    _("blue"): usual_colour(10),
    _("green"): usual_colour(25),
    _("black"): usual_colour(100),
    _("purple"): usual_colour(500),
    _("yellow"): usual_colour(1_000),
    _("orange"): usual_colour(5_000),
    _("pink"): usual_colour(25_000),
    _("grey"): usual_colour(20),
    _("brown"): usual_colour(500_000),
    _("light blue"): usual_colour(50),
    _("teal"): usual_colour(100_000),
}

_LONGEST_TEXT = 600
# The values that unmarked chips are given start here, as in most tournament sets.
_FIRST_PROPOSED = 25
_FIGURE = r"(?:0|[1-9]\d*(?:[ ,.']\d{3})*|\d+(?:[.,]\d+)? ?[km])"
_COUNT = re.compile(rf"(?P<count>{_FIGURE})(?:(?: ?: ?| (?=\D))(?P<colour>#?\w+|light.blue))?")
_VALUE = re.compile(rf"{_FIGURE}|\??")
# From the surest separator to the least sure: a comma or a space can also mark thousands.
_SEPARATORS = (" ?, ", " ?,", " ")


class TypedChips(NamedTuple):
    """One value of a case as it was typed, right or wrong."""

    value: str = ""
    number: str = ""
    colour: str = ""

    @property
    def is_unmarked(self) -> bool:
        return self.value in ("", "?")


def write_case(case: Iterable[OwnedChips]) -> str:
    names = {code: name.replace(" ", "") for name, code in COLOURS.items()}
    return ",".join(
        f"{chips.value}x{chips.count}:{names.get(chips.colour, chips.colour[1:])}".rstrip(":")
        for chips in case
    )


def split_case(text: str) -> list[TypedChips]:
    """Cut a written case into its values.

    >>> [tuple(chips) for chips in split_case("500x50,1,000 × 75 red")]
    [('500', '50', ''), ('1,000', '75', 'red')]
    """
    plain = tidy(";".join(text.splitlines()))
    if len(plain) > _LONGEST_TEXT:
        raise _unreadable()
    runs = (run.strip(", ") for run in re.split("[;|]", plain))
    return [chips for run in runs if run for chips in _split_run(run)]


def read_case(typed: Sequence[TypedChips]) -> tuple[OwnedChips, ...]:
    """The case from its smallest value up. Chips of one value in two colours are added together."""
    case: dict[int, OwnedChips] = {}
    for row in with_values(typed):
        chips = _read_chips(row)
        earlier = case.get(chips.value, replace(chips, count=0))
        case[chips.value] = _checked(replace(earlier, count=earlier.count + chips.count))
    if len(case) > MOST_VALUES:
        raise _too_many_values()
    return tuple(case[value] for value in sorted(case) if case[value].count)


def with_values(typed: Sequence[TypedChips]) -> list[TypedChips]:
    """Propose a value for each unmarked row: the more chips there are, the less each is worth.

    >>> [row.value for row in with_values(split_case("50 blue, 150 white, 100 red"))]
    ['500', '25', '100']
    """
    taken = {_whole(row.value) or 0 for row in typed} - {0}
    free = (
        value for value in values_from(min(taken, default=_FIRST_PROPOSED)) if value not in taken
    )
    unmarked = [index for index, row in enumerate(typed) if row.is_unmarked]
    if len(unmarked) > MOST_VALUES:
        raise _too_many_values()
    rows = list(typed)
    for index in sorted(unmarked, key=lambda index: -(_whole(typed[index].number) or 0)):
        rows[index] = typed[index]._replace(value=str(next(free)))
    return rows


def read_colour(text: str) -> str:
    """A name or a hex code as "#rrggbb". Nothing stays nothing.

    >>> [read_colour(text) for text in ("Gray", "#0F8", "1c1c1e", "")]
    ['#8a9099', '#00ff88', '#1c1c1e', '']
    """
    bare = re.sub("[ #_-]", "", tidy(text)).replace("gray", "grey")
    if re.fullmatch("[0-9a-f]{3}|[0-9a-f]{6}", bare):
        return "#" + "".join(digit * (6 // len(bare)) for digit in bare)
    for name, code in {**COLOURS, "": ""}.items():
        if bare == name.replace(" ", ""):
            return code
    raise Problem("not_colour", _("Enter a colour such as red, or a code such as #d0312d."))


def _split_run(run: str) -> Iterator[TypedChips]:
    value, *pieces = re.split(" ?[x×*] ?", run)
    if not pieces:
        yield from _counts_and_colours(run)
        return
    for piece in pieces[:-1]:
        count, following = _count_and_next_value(piece)
        yield _typed(value, count)
        value = following
    yield _typed(value, pieces[-1])


def _counts_and_colours(run: str) -> list[TypedChips]:
    """Unmarked chips, as in "150 white, 100 red"."""
    rows = [_typed("", piece.strip()) for piece in re.split(r"(?<=\D),", run)]
    if not all(row.colour and _whole(row.number) for row in rows):
        raise _unreadable()
    return rows


def _count_and_next_value(piece: str) -> tuple[str, str]:
    for separator in _SEPARATORS:
        cuts = ((piece[: cut.start()], piece[cut.end() :]) for cut in re.finditer(separator, piece))
        readings = [
            (count, value)
            for count, value in cuts
            if _COUNT.fullmatch(count) and _VALUE.fullmatch(value)
        ]
        if len(readings) == 1:
            return readings[0]
        if readings:
            break
    raise _unreadable()


def _typed(value: str, rest: str) -> TypedChips:
    if match := _COUNT.fullmatch(rest):
        return TypedChips(value, match["count"], match["colour"] or "")
    count, _colon, colour = rest.partition(":")
    return TypedChips(value, count, colour)


def _read_chips(row: TypedChips) -> OwnedChips:
    value = _whole(row.value)
    if value is None or not 1 <= value <= MOST_CHIPS:
        message = _("Give each chip a value: a whole number from 1 to %(most)s.")
        raise Problem("chip_value", message, most=MOST_CHIPS)
    count = _whole(row.number)
    if count is None:
        message = _("Enter how many chips of %(value)s you have, as a whole number.")
        raise Problem("chip_count", message, value=value)
    return OwnedChips(value, count, read_colour(row.colour))


def _checked(chips: OwnedChips) -> OwnedChips:
    if chips.count > MOST_OF_A_VALUE:
        message = _("Enter at most %(most)s chips of %(value)s.")
        raise Problem("chip_count", message, most=MOST_OF_A_VALUE, value=chips.value)
    return chips


def _whole(text: str) -> int | None:
    with suppress(Problem):
        return read_whole(text)
    return None


def _unreadable() -> Problem:
    return Problem("not_case", _("Enter each value and how many you have, as in 25x120,100x120."))


def _too_many_values() -> Problem:
    return Problem("too_many_values", _("Enter at most %(most)s values."), most=MOST_VALUES)
