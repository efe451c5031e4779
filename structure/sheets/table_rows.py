"""One row of cells under its headings, and the level that it holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from structure.planning.rows import LONGEST_NOTE, AnteKind, Level, usual_ante_kind
from structure.sheets import vocabulary as words
from structure.sheets.columns import Columns
from structure.sheets.figures import (
    LENGTH_WITH_UNIT,
    is_nothing,
    read_chain,
    read_chips,
    read_length,
)
from structure.sheets.records import tidy_note
from structure.sheets.sheet import Line
from structure.sheets.vocabulary import Role, clean, fold, says

_ANTE_WORDS = rf"{words.ANTE}|{words.BIG_BLIND_ANTE}|{words.BLINDS}|[():+=]"
_CHIPS = ("small", "big", "blinds", "ante")
_LENGTH_BESIDE = rf"(?<=\d)[\s(\[,:@-]\D*?({LENGTH_WITH_UNIT})\D*$"
_LEVEL_LABEL = re.compile(r"\W*(?:[^\W\d]{1,12}\W{0,2})?(\d{1,4})(?:[.,]0+|st|nd|rd|th)?\W*")


@dataclass(frozen=True, slots=True)
class TableRow:
    line: Line
    columns: Columns
    cells: Sequence[str]

    def __getitem__(self, role: Role) -> str:
        return next((cell for _name, cell in self.named(role)), "")

    def named(self, role: Role) -> list[tuple[str, str]]:
        found = zip(self.columns.roles, self.columns.names, self.cells, strict=False)
        return [(name, cell) for held, name, cell in found if held == role and cell]

    @property
    def blinds(self) -> list[str]:
        return [cell for role in ("small", "big", "blinds") for _name, cell in self.named(role)]

    @property
    def number(self) -> int | None:
        label = _LEVEL_LABEL.fullmatch(clean(_with_length_apart(self)[0]["number"]))
        return int(label[1]) if label else None

    @property
    def note(self) -> str:
        return tidy_note(self["note"])[:LONGEST_NOTE].strip()


def _with_length_apart(record: TableRow) -> tuple[TableRow, str]:
    """The row without a length that is written beside its number or blinds, and that length."""
    for at, (role, cell) in enumerate(zip(record.columns.roles, record.cells, strict=False)):
        found = re.search(_LENGTH_BESIDE, fold(clean(cell)))
        # Among blinds, "2m" is two million.
        if found and (role == "number" or (role in _CHIPS and not re.search(r"\dm$", found[1]))):
            cells = [*record.cells[:at], clean(cell)[: found.start()], *record.cells[at + 1 :]]
            return replace(record, cells=cells), found[1]
    return record, ""


def level_of(record: TableRow) -> Level:
    record, length = _with_length_apart(record)
    small, big, *more = _blinds(record)
    together = " ".join(record.blinds)
    ante, payer = _ante(record, big) or (sum(more) or big * says("bba", together), together)
    return Level(
        small=small,
        big=big,
        ante=ante,
        ante_kind=_ante_kind(record["ante_kind"], payer, small, ante),
        minutes=read_length(record["minutes"] or length, record.columns.per_minute),
        overtime=bool(words.YES.fullmatch(fold(record["overtime"]))),
        note=record.note,
    )


def _blinds(record: TableRow) -> list[int]:
    """The small blind, the big one, and an ante if it is written with them."""
    if record["small"] and record["big"]:
        figures = [read_chips(record["small"]), read_chips(record["big"])]
    else:
        text = fold(clean("/".join(record.blinds)))
        if re.match(r"\d{4}-\d\d-\d\d|\d\d?[ -][a-z]{3}|[a-z]{3}[ -]\d\d$", text):
            raise Problem("date", _("A spreadsheet has turned these blinds into a date."))
        text = re.sub(rf"{words.ANTE}|\b[sb]b\b|\)", " ", text)
        parts = [
            part for part in re.split(r"(?<=[^/(+-])[/(+-]+|, | {2,}", text) if part.strip(" /")
        ]
        figures = read_chain([part.strip(" :/") for part in parts])
    if len(figures) not in (2, 3) or not all(figures[:2]):
        raise Problem("no_blinds", _("A level needs a small and a big blind."))
    return figures


def _ante(record: TableRow, big: int) -> tuple[int, str] | None:
    """The ante, and the words around it that may say who pays."""
    for name, cell in record.named("ante"):
        figure = re.sub(_ANTE_WORDS, " ", fold(clean(cell))).strip()
        if says(words.BIG_BLIND_ANTE, cell) and (not figure or re.fullmatch(r"1 ?bb", fold(cell))):
            return big, cell
        if says(words.BIG_BLIND_ANTE, name) and says(r"^(?:yes|oui|ja|si)$", cell):
            return big, name
        if not is_nothing(cell) and (ante := read_chips(figure or cell)):
            return ante, f"{words.heading_words(name)} {cell}"
    return None


def _ante_kind(stated: str, around: str, small: int, ante: int) -> AnteKind:
    if not is_nothing(stated):
        return "big_blind" if says(words.BIG_BLIND_ANTE, stated) else "everyone"
    if ante and says(words.BIG_BLIND_ANTE, around):
        return "big_blind"
    return usual_ante_kind(small, ante)
