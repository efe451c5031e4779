"""Rows from a table whose headings say what each column holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from blindup.common.problems import Problem
from structure.planning.rows import Break
from structure.sheets import vocabulary as words
from structure.sheets.breaks import is_break, read_break
from structure.sheets.columns import Columns, blocks, with_thousands_joined
from structure.sheets.figures import are_decimals, is_nothing, read_length
from structure.sheets.headings import Headings
from structure.sheets.sheet import NO_LENGTH, Finding, Line
from structure.sheets.table_rows import TableRow, level_of
from structure.sheets.vocabulary import clean, fold, says

_DITTO_MARKS = ('"', "”", "''", "〃", "idem")


def table_findings(headings: Headings, lines: Sequence[Line]) -> Iterator[Finding]:
    """What each line under the headings holds. Tables side by side are read one after another."""
    split = [(line, headings.cells(line)) for line in lines]
    split = [(line, cells) for line, cells in split if tuple(cells) != headings.names]
    width = len(headings.names)
    if are_decimals([cells[width] for _line, cells in split if len(cells) == width + 1]):
        # A column with no heading, and not the thousands of a figure that has spilled over.
        split = [(line, cells[: max(width, len(cells) - 1)]) for line, cells in split]
    for (_above, earlier), (_line, cells) in pairwise(split):
        for at, role in enumerate(headings.roles[: min(len(earlier), len(cells))]):
            if role != "note" and cells[at] in _DITTO_MARKS:
                cells[at] = earlier[at]
    for columns in blocks(headings, [cells for _line, cells in split]):
        breaks = 0
        for line, cells in split:
            for finding in _findings(line, columns, cells, headings, ordinal=breaks + 1):
                breaks += isinstance(finding.row, Break)
                yield finding


def _findings(
    line: Line, columns: Columns, cells: list[str], headings: Headings, ordinal: int
) -> list[Finding]:
    record = TableRow(line, columns, columns.of(cells))
    if not any(record.cells):
        return []
    found = Finding(
        line=line, number=record.number, time=columns.time_in(record.cells), spent=_spent(record)
    )
    if any(
        re.match(rf"\W*{words.TOTAL}", fold(cell)) for cell in (record["number"], record.cells[0])
    ):
        return [Finding(line=line)]
    try:
        if pause := _break(record, ordinal):
            return [replace(found, row=pause, tentative=not _is_named_break(record))]
        if not any(re.search(r"\d", cell) for cell in record.blinds) and not _is_damaged(record):
            return [Finding(line=line)]
        if headings.separator == ",":
            record = replace(
                record, cells=columns.of(with_thousands_joined(cells, headings, columns))
            )
        # A word where the number should be may be "Final", or the start of a table of chips.
        is_named = says(r"^\D*[^\W\d]\D*$", record["number"])
        return [replace(found, row=level_of(record), tentative=is_named), *_break_after(record)]
    except Problem as doubt:
        return [replace(found, doubt=doubt) if _looks_like_a_row(record) else Finding(line=line)]


def _spent(record: TableRow) -> tuple[str, ...]:
    """Our own export adds what follows from its rows, and any sheet may write "yes" as 1."""
    if "ante_kind" in record.columns.roles:
        return tuple(
            cell for role in ("ends", "other", "note") for _name, cell in record.named(role)
        )
    return tuple(cell for _name, cell in record.named("break") if cell == "1")


def _is_damaged(record: TableRow) -> bool:
    return any(cell.startswith("#") for cell in record.blinds)


def _looks_like_a_row(record: TableRow) -> bool:
    is_prose = any(len(re.findall(r"[^\W\d]{2,}", cell)) > 1 for cell in record.blinds)
    is_labelled = record.number is not None or not record["number"] or is_break(record["number"])
    return is_labelled and not is_prose


def _has_blinds(record: TableRow) -> bool:
    """Figures that are not zero, with no words among them."""
    plain = [cell for cell in record.blinds if not re.search(r"[^\W\d]{3}|=|->", cell)]
    return plain == record.blinds and any(re.search(r"[1-9]", cell) for cell in plain)


def _is_named_break(record: TableRow) -> bool:
    flags = [name for name, cell in record.named("break") if words.YES.fullmatch(fold(cell))]
    if any(words.heading_words(name).startswith("is ") for name in flags):
        return True
    labels = (fold(clean(record[role])) for role in ("number", "kind"))
    is_labelled = any(re.fullmatch(rf"b|\W*(?:\w+ )?{words.BREAK}[\W\d]*", text) for text in labels)
    starts_so = len(record.cells) > 1 and is_break(record.cells[0])
    return is_labelled or (not _has_blinds(record) and (bool(flags) or starts_so))


def _break(record: TableRow, ordinal: int) -> Break | None:
    if _has_blinds(record) and not _is_named_break(record):
        return None
    asides = ("minutes", "time", "starts", "ends", "break", "overtime", "other", "ante_kind")
    pairs = list(zip(record.columns.roles, record.cells, strict=False))
    loose = [
        cell
        for role, cell in pairs
        if role != "note"
        and (role not in asides or is_break(cell))
        and not (role == "number" and cell.isdecimal())
        and not is_nothing(cell)
        and fold(cell) != "b"
    ]
    length = record["minutes"] if not says(words.BREAK, record["minutes"]) else ""
    length = length or next((cell for _name, cell in record.named("break") if _is_span(cell)), "")
    is_named = _is_named_break(record) or is_break("\t".join([*loose, record["note"]]))
    if not is_named and not (re.search(r"[1-9]", length) and _may_be_a_break(record, loose)):
        return None
    said = read_break("\t".join(dict.fromkeys(loose)), ordinal=ordinal)
    minutes = read_length(length, record.columns.per_minute) or said.minutes
    if minutes == NO_LENGTH and record.note:
        minutes = read_break(record.note, ordinal=ordinal).minutes
    return Break(minutes=minutes, note=record.note or said.note)


def _may_be_a_break(record: TableRow, cells: list[str]) -> bool:
    """A row that takes time and has no blinds is a break, in whatever language it says so."""
    text = " ".join(cells)
    is_a_name = record.number is None and not re.search(r"[\d#]", text)
    return is_a_name or not re.search(r"[^\W0]", text) or says(words.COLOUR_UP, text)


def _is_span(cell: str) -> bool:
    return bool(re.search(r"[2-9]|\d\d", cell))


def _break_after(record: TableRow) -> list[Finding]:
    """A column of breaks beside the levels gives the one that follows each."""
    for _name, cell in record.named("break"):
        if _is_span(cell) or words.YES.fullmatch(fold(cell)):
            minutes = read_length(cell, record.columns.per_minute) if _is_span(cell) else NO_LENGTH
            return [Finding(line=record.line, row=Break(minutes=minutes))]
    return []
