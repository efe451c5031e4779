"""Sheets that do not have a row on each line, laid out so that they do."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile, zip_longest

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from structure.planning.rows import MOST_ROWS
from structure.sheets.breaks import is_break
from structure.sheets.figures import LENGTH_WITH_UNIT, is_nothing
from structure.sheets.headings import ALIGNED, SEPARATORS, SPACED, split
from structure.sheets.sheet import Line, UnclearLine
from structure.sheets.timetables import from_timetable_columns
from structure.sheets.tokens import pieces, tokenise
from structure.sheets.vocabulary import BREAK, LEVEL, clean, fold, role_of, says

LONGEST_FACT = 40

_LABEL = re.compile(rf"\W*(?:{LEVEL}\W*)?(\d{{1,3}})\W*")
_BLINDS_ALONE = re.compile(r"\W*\d[\d.,k]* ?/ ?\W?\d[\d.,k]*\W*")

LONGEST_PRINTED_LINE = 160

_NUMBERED = re.compile(rf"(?:{LEVEL} ?)?(\d{{1,3}})[.:)]? (?=\D*\d+\D+\d)")
_TIMED_BREAK = rf"(?:{LENGTH_WITH_UNIT} )?{BREAK}"

MOST_LINES_ACROSS = 40

Rows = dict[Line, list[str]]


def laid_out(lines: list[Line]) -> list[Line]:
    """Each layout gives nothing unless the sheet is of its kind."""
    return (
        _from_levels_across(lines)
        or _from_cards(lines)
        or from_timetable_columns(lines)
        or _from_two_printed_columns(lines)
        or lines
    )


def _from_cards(lines: Sequence[Line]) -> list[Line]:
    """One fact on each line.

    That is how cards, and tables that have lost their columns, are copied from a web page.
    """
    texts = [fold(clean(line.text[: LONGEST_FACT + 1])) for line in lines]
    heads = _numbered_heads(texts) or _blinds_as_heads(texts)
    if not heads:
        return []
    above = lines[: heads[0]]
    headings = list(takewhile(lambda line: role_of(line.text) != "other", reversed(above)))[::-1]
    if len(headings) > 1:
        above = [*above[: -len(headings)], _joined(headings, " ")]
    return [*above, *_cards(lines, texts, heads)]


def _cards(lines: Sequence[Line], texts: list[str], heads: list[int]) -> list[Line]:
    """Each fact joins the level or break above it. After the last level, other words end it."""
    cards: list[list[Line]] = []
    card = None
    for at, line in enumerate(lines[heads[0] :], start=heads[0]):
        if at in heads or is_break(texts[at]):
            cards.append(card := [line])
        elif card and _is_fact(texts[at]):
            card.append(line)
        else:
            cards.append([line])
            card = card if at < heads[-1] else None
    return [_joined(facts, "\t") for facts in cards]


def _numbered_heads(texts: list[str]) -> list[int]:
    """The lines that hold only "Level 1", "Level 2" and so on, each with a fact under it."""
    heads: list[int] = []
    for at, text in enumerate(texts[:-1]):
        label = _LABEL.fullmatch(text)
        is_next = label and int(label[1]) == len(heads) + 1
        if is_next and (not heads or _shape(text) == _shape(texts[heads[0]])):
            heads.append(at)
    return heads if len(heads) > 1 and all(_is_fact(texts[at + 1]) for at in heads) else []


def _blinds_as_heads(texts: list[str]) -> list[int]:
    """The lines that hold only blinds, if the rest of each level is on the lines under them."""
    heads = [at for at, text in enumerate(texts) if _BLINDS_ALONE.fullmatch(text)]
    under = {at + 1 for at in heads}
    if len(heads) < 2 or not under.isdisjoint([*heads, len(texts)]):
        return []
    return heads if all(_is_fact(texts[at]) for at in under) else []


def _shape(text: str) -> str:
    return re.sub(r"\d+", "0", text)


def _is_fact(text: str) -> bool:
    """Figures and their labels, such as "Ante: 25" or "20 min", with no other words."""
    return len(text) <= LONGEST_FACT and all(token.kind != "word" for token in tokenise(text))


def _joined(lines: Sequence[Line], separator: str) -> Line:
    return Line(lines[0].number, separator.join(line.text.strip() for line in lines))


def _from_two_printed_columns(lines: Sequence[Line]) -> list[Line]:
    """A PDF in two columns gives lines that run across both: all the left, then all the right."""
    texts = [clean(line.text[:LONGEST_PRINTED_LINE]) for line in lines]
    levels = _counting_up([fold(text) for text in texts])
    if not 2 <= len(levels) <= MOST_ROWS or any(
        re.search(r"[\t|;]|  ", texts[at]) for at in levels
    ):
        return []
    # The left column may end with a break, beside the right one's last level.
    ends_beside = texts[levels[-1] + 1 :] and says(BREAK, texts[levels[-1] + 1])
    page = range(levels[0], levels[-1] + (2 if ends_beside else 1))
    left: list[Line] = []
    right: list[Line] = []
    number = len(levels) + 1
    for at in page:
        cut = _start_of_level(fold(texts[at]), number)
        number += cut is not None
        if cut is None:
            first_level = fold(left[0].text) if left else ""
            cut = _start_of_words(fold(texts[at]), first_level, is_level=at in levels)
        left.append(replace(lines[at], text=texts[at][:cut].strip()))
        right.append(replace(lines[at], text=texts[at][cut:]))
    if not _NUMBERED.match(fold(right[0].text)) or number < len(levels) + 3:
        return []
    above = [replace(line, text=_said_once(line.text)) for line in lines[: page.start]]
    return [*above, *left, *(half for half in right if half.text), *lines[page.stop :]]


def _counting_up(texts: list[str]) -> list[int]:
    levels: list[int] = []
    for at, text in enumerate(texts):
        if (label := _NUMBERED.match(text)) and int(label[1]) == len(levels) + 1:
            levels.append(at)
    return levels


def _start_of_level(text: str, number: int) -> int | None:
    """A length may be the same figure as the number, which is then the one nearer the middle."""
    starts = [
        label.start()
        for label in _NUMBERED.finditer(text)
        if int(label[1]) == number and text[: label.start()].endswith(" ")
    ]
    return min(starts, key=lambda at: abs(2 * text[:at].count(" ") - text.count(" ")), default=None)


def _start_of_words(text: str, first_level: str, *, is_level: bool) -> int:
    """Where a break or a remark begins on the right, beside a level or another break."""
    if not is_level:
        # In "Break 10 min Break 15 min", a length follows its word.
        starts = list(re.finditer(_TIMED_BREAK if text[:1].isdecimal() else BREAK, text))
        return starts[1].start() if starts[1:] else len(text)
    tokens = tokenise(text)
    at = next((at for at, token in enumerate(tokens) if token.kind == "word"), None)
    if at is None:
        return len(text)
    lengths = [token for token in tokens[:at] if token.kind == "length"]
    has_one_to_spare = len(lengths) > len(re.findall(LENGTH_WITH_UNIT, first_level))
    return (lengths[-1] if has_one_to_spare else tokens[at]).start


def _said_once(text: str) -> str:
    words = text.split()
    half = words[: len(words) // 2]
    return " ".join(half) if words == half * 2 else text


def _from_levels_across(lines: Sequence[Line]) -> list[Line]:
    """A level in each column, with the headings down the side."""
    for separator in SEPARATORS:
        cut = {line: _cells(line, separator) for line in lines[:MOST_LINES_ACROSS]}
        rows = {line: row for line, row in cut.items() if row[2:] and role_of(row[0]) != "other"}
        if not _name_the_blinds(list(rows.values())):
            continue
        bands = _bands(rows)
        if len(bands) > 1 and len(next(iter(rows.values()))) < 4:
            continue
        if separator in (ALIGNED, SPACED):
            bands = list(map(_lined_up, bands))
        others = [line for line in lines if line not in rows]
        return [*others, *_turn(bands)]
    return []


def _cells(line: Line, separator: str) -> list[str]:
    if separator != SPACED or line.cells:
        return split(line, separator)
    found = pieces(line)
    first = next((at for at, piece in enumerate(found) if piece.shape != "words"), len(found))
    cells = [piece.text for piece in found[first:]]
    has_words = any(
        piece.shape == "words" and not (is_break(piece.text) or is_nothing(piece.text))
        for piece in found[first:]
    )
    return [] if has_words else [" ".join(piece.text for piece in found[:first]), *cells]


def _name_the_blinds(rows: list[list[str]]) -> bool:
    of_figures = {role_of(row[0]) for row in rows if re.search(r"\d", row[1])}
    has_pairs = any(
        role_of(row[0]) == "blinds" and all(re.search(r"\d.*[/-].*\d", cell) for cell in row[1:3])
        for row in rows
    )
    return {"small", "big"} <= of_figures or (has_pairs and len(of_figures) > 1)


def _bands(rows: Rows) -> list[Rows]:
    """A wide sheet is wrapped, and its labels then come round again."""
    bands: list[Rows] = [{}]
    for line, row in rows.items():
        if row[0] in (other[0] for other in bands[-1].values()):
            bands.append({})
        bands[-1][line] = row
    return bands


def _lined_up(band: Rows) -> Rows:
    """Spaces leave no trace of an empty cell, so only those under a break can be put back."""
    widest = max(band.values(), key=len)
    breaks = [at for at, cell in enumerate(widest) if at and is_break(cell)]
    breaks = breaks or [at for row in band.values() for at, c in enumerate(row) if is_break(c)]
    lined_up = {}
    for line, cells in band.items():
        row = lined_up[line] = list(cells)
        for at in breaks if len(row) + len(breaks) == len(widest) else ():
            row.insert(at, "")
        if len(row) != len(widest):
            text = _("It has fewer figures than the other lines. Write 0 where a level has none.")
            raise UnclearLine(line, Problem("ragged", text))
    return lined_up


def _turn(bands: list[Rows]) -> list[Line]:
    labels = list(dict.fromkeys(row[0] for band in bands for row in band.values()))
    columns = [labels]
    for band in bands:
        by_label = {label: cells for label, *cells in band.values()}
        rows = (by_label.get(label, []) for label in labels)
        columns += map(list, zip_longest(*rows, fillvalue=""))
    return [Line.of_cells(number, cells) for number, cells in enumerate(columns, start=1)]
