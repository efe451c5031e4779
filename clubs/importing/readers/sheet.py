"""A table under its headings, and what its three layouts share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from blindup.cells.tables import Row, at_line
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.importing.readers import found
from clubs.importing.readers.figures import Figures
from clubs.importing.readers.found import FoundNight, Note, Person
from clubs.importing.readers.headings import meaning
from clubs.rules.nights import Night, Result

MOST_NOTES = 20


@dataclass
class Sheet:
    file: str
    titles: list[Row]
    headings: Row
    rows: list[Row]
    columns: dict[str, int]
    usual_mark: str
    notes: list[Note] = field(default_factory=list)
    faults: list[Problem] = field(default_factory=list)

    def cell(self, row: Row, role: str) -> str:
        return row[self.columns[role]] if role in self.columns else ""

    def name_in(self, row: Row) -> str:
        """The player's name, from one column or two. "Nom" and "Nombre" may be half of it."""
        first, player, last = (self.cell(row, role) for role in ("first", "player", "last"))
        if "first" in self.columns and "last" in self.columns:
            return player or f"{first} {last}".strip()
        return " ".join(filter(None, (first, player, last)))

    def figures(self, columns: Iterable[int | None]) -> Figures:
        cells = (row[column] for column in columns if column is not None for row in self.rows)
        return Figures.of(cells, self.usual_mark)

    @contextmanager
    def reading(self, row: Row) -> Iterator[None]:
        """Keeps the row's fault, so that one look at the sheet finds them all."""
        try:
            yield
        except Problem as problem:
            self.faults.append(at_line(row.line, problem))

    def check_width(self, row: Row) -> None:
        """An unquoted comma in a name or an amount pushes the cells after it along."""
        if len(row.cells) > len(self.headings.cells):
            raise Problem("too_wide", _("This row has more cells than there are headings."))

    def leave_out(self, row: Row, text: str) -> None:
        self.notes.append(Note(self.file, at_line(row.line, Problem("row", text)), True))

    def remark_on_columns(self, used: Iterable[int | None]) -> None:
        unused = set(range(len(self.headings.cells))) - set(used)
        names = [found.quoted(self.headings[at]) for at in sorted(unused) if self.headings[at]]
        if names:
            text = _("These columns are not used: %(names)s.")
            listed = ", ".join(names[:MOST_NOTES]) + "…" * (len(names) > MOST_NOTES)
            self.notes.append(Note(self.file, Problem("unused", text, names=listed)))

    def night_of(self, entries: Sequence[tuple[str, Result]], players: int = 0) -> FoundNight:
        if len(entries) > found.MOST_PLAYERS:
            raise found.too_many_players()
        results = tuple(replace(result, member=at) for at, (_name, result) in enumerate(entries))
        night = Night(
            results,
            buy_in=results[0].buyin_cost,
            players=players or None,
            keeps_points=any(result.brought for result in results),
        )
        return FoundNight(self.file, tuple(Person(name) for name, _result in entries), night)


def is_summary(cell: str) -> bool:
    """Whether a row that begins so is a total.

    >>> [is_summary(cell) for cell in ("TOTAL:", "Average points", "Mean Joe", "Best")]
    [True, True, False, False]
    """
    roles = [meaning(word)[0] for word in cell.removeprefix("Grand ").split()[:4]]
    return roles[:1] == ["summary"] and all(roles) and cell.casefold() not in ("best", "n", "no")
