"""A sheet as plain cells, for a host to label when the reader refuses it or gets it wrong."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from blindup.common.typed_input import GROUPED
from structure.planning.rows import MOST_ROWS
from structure.sheets.headings import split
from structure.sheets.records import MOST_OVERTIME_ROWS
from structure.sheets.sheet import LONGEST_LINE, MOST_COLUMNS, Line
from structure.sheets.tokens import pieces
from structure.sheets.vocabulary import ANTE, says

MOST_GRID_LINES = MOST_ROWS + MOST_OVERTIME_ROWS
MOST_CELLS = 10_000

_WORDS = ("words", 0)
_COMMA_BETWEEN_CELLS = r'^[\d,]+$|",|,"|\d,(?! |\d{3}\b|\d\d?[kKmM])|\D,(?! )'


@dataclass(frozen=True, slots=True)
class Grid:
    """Lines that all have the same number of cells."""

    lines: tuple[Line, ...]

    @property
    def columns(self) -> list[tuple[str, ...]]:
        return list(zip(*(line.cells for line in self.lines), strict=True))

    def facing(self, across: bool) -> "Grid":
        """With a level on each line: where they run across, each column becomes a line."""
        if not across:
            return self
        columns = (list(cells[:MOST_COLUMNS]) for cells in self.columns)
        return Grid(tuple(Line.of_cells(at, cells) for at, cells in enumerate(columns, start=1)))


def grid_of(lines: Sequence[Line]) -> Grid | None:
    """Nothing, if there is no figure to label or too much to show."""
    with_figures = [line for line in lines if re.search(r"\d", line.text)]
    if not with_figures or len(lines) > MOST_GRID_LINES:
        return None
    # Counted first, since cutting is slow. Few cells hold more than a pair of figures.
    if sum(len(re.findall(r"\d[\d.]*", line.text)) for line in lines) > 2 * MOST_CELLS:
        return None
    separator = _separator(with_figures)
    rows = [split(line, separator) for line in lines] if separator else _by_shape(lines)
    columns = [cells for cells in zip_longest(*rows, fillvalue="") if any(cells)][:MOST_COLUMNS]
    if not 0 < len(columns) * len(lines) <= MOST_CELLS:
        return None
    return Grid(
        tuple(
            replace(Line.of_cells(line.number, list(cells)), text=line.text[:LONGEST_LINE])
            for line, cells in zip(lines, zip(*columns, strict=True), strict=True)
        )
    )


def _separator(lines: Sequence[Line]) -> str:
    """The mark that parts the cells of most lines, if there is one."""
    if lines[0].cells:
        return "\t"
    texts = [line.text.strip() for line in lines]
    if any(map(str.isdecimal, texts)) and all(t.isdecimal() or GROUPED.fullmatch(t) for t in texts):
        return ""
    patterns = {"\t": "\t", "|": "[|│┃║]", ";": ";", ",": _COMMA_BETWEEN_CELLS}
    for separator, pattern in patterns.items():
        if sum(bool(re.search(pattern, text)) for text in texts) * 2 >= len(lines):
            return separator
    return ""


def _by_shape(lines: Sequence[Line]) -> list[list[str]]:
    """Typed lines are ragged, so what looks alike goes in one column: all lengths, all blinds."""
    placed = [dict(_places(line)) for line in lines]
    order = [_WORDS] if any(next(iter(cells), None) == _WORDS for cells in placed) else []
    for cells in sorted(placed, key=len, reverse=True):
        order += [place for place in cells if place not in order][: MOST_COLUMNS - len(order)]
    return [[cells.get(place, "") for place in order] for cells in placed]


def _places(line: Line) -> Iterator[tuple[tuple[str, int], str]]:
    found = pieces(line)
    has_pair = any(piece.shape == "pair" for piece in found)
    words = " ".join(piece.text for piece in found if piece.shape == "words")
    seen = Counter[str]()
    for before, piece in zip([None, *found], found, strict=False):
        is_ante = has_pair and piece.shape == "figure" and before and says(f"{ANTE}$", before.text)
        shape = "ante" if is_ante else piece.shape
        if shape == "words":
            yield _WORDS, words
        else:
            yield (shape, seen[shape]), piece.text
            seen[shape] += 1
