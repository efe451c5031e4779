"""A first labelling of a block's columns, from their headings, their cells and their sums."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from clubs.importing.readers import headings
from clubs.importing.readers.dates import looks_like_a_date
from clubs.importing.readers.figures import is_blank, is_figure, place_in, roughly
from clubs.importing.readers.headings import NAMES, meaning, names_a_night, place_named
from clubs.importing.readers.sheet import FIGURES, OF_A_RESULT, Block, Column, Line

_MOST_IN_DOUBT = 12


def columns_of(block: Block) -> list[Column]:
    columns: list[Column] = []
    for at in range(max(len(line.cells) for line in block.lines)):
        *upper, lower = [line[at] for line in block.headings] or [""]
        texts = list(dict.fromkeys(filter(None, (*upper, *_halves(lower)))))
        roles = [meaning(text)[0] for text in texts if not names_a_night(text)]
        role = next(filter(None, reversed(roles)), "")
        about = tuple(text for text in texts if not meaning(text)[0] or names_a_night(text))
        if any(map(headings.is_standings, upper)) or {"total", "summary"} & set(roles[:-1]):
            role, about = "total" if roles == ["total", "points"] else "summary", ()
        elif upper and not any(upper) and columns and role in OF_A_RESULT:
            # A heading that is merged across, or only typed once, holds until its roles repeat.
            before = columns[-1].about
            about = () if (before, role) in [(one.about, one.role) for one in columns] else before
        elif upper and not any(upper) and columns and lower.isdecimal():
            about = (*filter(names_a_night, columns[-1].about[:-1]), lower)
        columns.append(Column(at, " ".join(texts), role, about))
    repeats = Counter(role for role, about in {(one.role, one.about) for one in columns} if about)
    for one in (column for column in columns if column.about and column.role in OF_A_RESULT):
        is_keyed = any(names_a_night(text) or place_named(text) for text in one.about)
        one.is_grouped = repeats[one.role] > 1 or is_keyed
    return columns


def _halves(heading: str) -> tuple[str, ...]:
    """Of "Week 1 points" and "1st prize". "1st place" is whole."""
    for rest, word in (heading.rpartition(" ")[::2], heading.partition(" ")[::-2]):
        is_a_figure = meaning(word)[0] in ("place", *FIGURES) and not place_named(heading)
        if is_a_figure and rest and (names_a_night(rest) or place_named(rest)):
            return rest, word
    return (heading,)


def guess_columns(block: Block, rows: Sequence[Line], is_alone: bool) -> None:
    columns, holds = _before_a_second_list(block.columns), partial(_holds, rows)
    _label_by_headings(block, columns, rows)
    free = [one for one in columns if not one.role and one.label == "unused"]
    nights = [one for one in free if any(map(names_a_night, one.about))]
    if not (nights or block.having("place", "points", "total")):
        _relabel([one for one in free if one.heading == "#"][:1], "place")
    named = [one for one in free if holds(one, _is_a_name)]
    figured = [one for one in free if holds(one, lambda cell: is_figure(cell) or place_in(cell))]
    finishers = [one for one in named if place_named(one.heading)]
    is_grouped, goes_down = any(one.is_grouped for one in columns), block.having("date", "name")
    has_results = block.having("place", "points", "awarded")
    is_list = named and goes_down and len({row[goes_down[0].at] for row in rows}) < len(rows)

    if len(finishers) > bool(block.having(*NAMES)) and (goes_down or not block.having("place")):
        _relabel(block.wide(*NAMES, "place", "points", "prize", "total"), "unused")
        _relabel(finishers, "finisher")
    elif not goes_down and [one for one in nights if one in named] and not block.having(*NAMES):
        _relabel([one for one in free if one in nights or one in named], "night")
        _relabel(block.wide("place") or [one for one in figured if one.at == 0], "place")
    elif goes_down and not block.having(*NAMES) and (is_grouped or not (has_results or is_list)):
        _relabel([one for one in figured if one.heading and not is_grouped], "member")
        _relabel(block.wide("total", "bonus", "prize"), "unused")
    else:
        if not block.having(*NAMES):
            _relabel(named[:1], "player")
        if is_grouped or (not goes_down and len(nights) >= 2 * bool(has_results)):
            _guess_nights(block, rows, nights, figured, is_alone)
        else:
            _guess_results(block, rows, figured)


def _label_by_headings(block: Block, columns: list[Column], rows: Sequence[Line]) -> None:
    about = [one.about for one in columns if one.about]
    across = sum(any(names_a_night(text) and not place_named(text) for text in a) for a in about)
    if columns[0].role in ("date", "name") and 2 * across > len(about):
        # In the corner, "Date" may be said of the headings beside it.
        columns[0].role = columns[0].role if _holds(rows, columns[0], _is_a_night) else ""
    for column in sorted(columns, key=lambda one: meaning(one.heading)[1]):
        if column.role == "player" and column.heading.lower().endswith("s"):
            column.role = "field" if _holds(rows, column, is_figure) else "player"
        is_first = column.is_grouped or column.role == "bonus" or not block.wide(column.role)
        if column.role not in ("", "summary", "contact") and is_first:
            column.label = column.role
    for column in (one for one in columns[:2] if not one.role and not names_a_night(one.heading)):
        if _holds(rows, column, _is_a_night) and not block.having("date", "name"):
            column.label = "date" if _holds(rows, column, looks_like_a_date) else "name"


def _holds(rows: Sequence[Line], column: Column, test: Callable[[str], object]) -> bool:
    cells = [row[column.at] for row in rows if not is_blank(row[column.at])][:20]
    return 2 * sum(map(bool, map(test, cells))) > len(cells)


def _before_a_second_list(columns: list[Column]) -> list[Column]:
    """The standings may stand beside the results, after a gap."""
    for gap in (one.at for one in columns if not one.heading):
        sides = columns[:gap], columns[gap:]
        if all(any(c.role == "player" and not c.is_grouped for c in side) for side in sides):
            return sides[0]
    return columns


def _guess_results(block: Block, rows: Sequence[Line], figured: list[Column]) -> None:
    """A row for each result."""
    if block.having("total") and not block.having("points"):
        _relabel(block.having("bonus"), "unused")
        _relabel(block.having("total"), "points")
    _fit_to_the_total(block, rows, [one for one in figured if one.label == "unused"])


def _guess_nights(
    block: Block, rows: Sequence[Line], nights: list[Column], figured: list[Column], is_alone: bool
) -> None:
    """Members against nights. What holds for a whole row is a summary."""
    if block.wide(*NAMES):
        _relabel(block.having("total") or block.wide("points"), "total")
        _relabel(block.wide("place", *set(FIGURES) - {"bonus"}), "unused")
    if any(one.is_grouped for one in block.columns):
        return
    others = [one for one in figured if one not in nights]
    takes_all = not nights and (is_alone or block.having("total"))
    for one in (one for one in others if any(map(str.isalpha, one.heading))):
        is_between = nights and nights[0].at < one.at < nights[-1].at
        is_a_night = takes_all or is_between or headings.is_an_occasion(one.heading)
        one.label = "night" if is_a_night else "unused"
    _relabel(nights, "night")
    run: list[Column] = []
    for column in block.having("night"):
        kind = [one.heading.strip("0123456789") for one in (*run[-1:], column)]
        is_odd = len(run) > 1 and kind[0] != kind[1] and not looks_like_a_date(column.heading)
        is_subtotal = is_odd and _agreeing(rows, run, column) > 0.75 * max(len(rows), 2)
        column.label, run = ("unused", []) if is_subtotal else ("night", [*run, column])
    _fit_to_the_total(block, rows, others)


def _fit_to_the_total(block: Block, rows: Sequence[Line], unknown: list[Column]) -> None:
    """A column that its heading does not explain counts if the sheet's own total counts it."""
    if not (totals := block.having("total")):
        return
    counted = block.having("night", "points", "bonus")
    unknown = [*unknown, *(one for one in block.columns if one.role == "knockouts")]
    turns = [[one] for one in unknown[:_MOST_IN_DOUBT]]
    turns += [[one for one in unknown if one not in counted]]

    def fit(trial: tuple[Column, list[Column]]) -> int:
        total, turned = trial
        summed = [one for one in block.columns if (one in counted) != (one in turned)]
        return (count := _agreeing(rows, summed, total)) * (2 * count > len(rows))

    totals += [one for one in block.columns if one.role == "total"][:_MOST_IN_DOUBT]
    total, turned = max(((one, turn) for turn in ([], *turns) for one in totals), key=fit)
    _relabel(block.having("total"), "unused")
    total.label = "total"

    def highest(column: Column) -> float:
        return max(roughly(row[column.at]) for row in rows)

    for one in turned:
        is_a_night = not one.role and any(highest(one) >= highest(n) for n in block.having("night"))
        one.label = "unused" if one in counted else "night" if is_a_night else "bonus"


def _agreeing(rows: Sequence[Line], parts: list[Column], whole: Column) -> int:
    sums = (sum(roughly(row[one.at]) for one in parts) - roughly(row[whole.at]) for row in rows)
    return sum(abs(off) < 0.05 for off in sums) * any(roughly(row[whole.at]) for row in rows)


def _is_a_night(cell: str) -> bool:
    """Jan and April are people."""
    return not is_figure(cell) and not cell.isalpha() and names_a_night(cell)


def _is_a_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not place_in(cell) and not meaning(cell)[0]


def _relabel(columns: list[Column], label: str) -> None:
    for column in columns:
        column.label = label
