"""From a sheet's records to its nights. One that has a fault gives its faults, and no night."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from blindup.cells.tables import at_line
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import same_name_key
from clubs.importing.readers import found
from clubs.importing.readers.awards import add_award, winners_of
from clubs.importing.readers.blocks import blocks_of
from clubs.importing.readers.dates import read_dates, time_in, years_in
from clubs.importing.readers.figures import Figures, is_blank, is_figure, place_in, read_place
from clubs.importing.readers.found import Finding, FoundNight, Note, Person, Sums
from clubs.importing.readers.headings import is_an_occasion
from clubs.importing.readers.records import Record, unfold
from clubs.importing.readers.sheet import Block, Labels, Line, Sheet
from clubs.rules.nights import Night, Result

MOST_NOTES = 20
_ADDED_UP = ("knockouts", "rebuys", "addons", "buyin_cost", "prize")


def read_sheet(sheet: Sheet, chosen: Labels, most_cells_kept: int) -> Iterator[Finding]:
    """The sheet itself comes first, with its labels, unless it is too large to be shown."""
    reader = _Reader(sheet, chosen)
    try:
        findings = reader.findings()
    except Problem as problem:
        findings = []
        reader.faults.append(problem)
    if replace(sheet, labels=reader.labels).size <= most_cells_kept:
        yield reader.without_contacts()
    faults = {str(fault): fault for fault in reader.faults}
    notes = [Note(sheet.name, fault, True) for fault in faults.values()] or reader.notes
    yield from notes[:MOST_NOTES]
    if more := len(notes[MOST_NOTES:]):
        rest = Problem("more", _("Further lines like these: %(count)s."), count=more)
        yield Note(sheet.name, rest, is_left_out=True)
    yield from [] if reader.faults else findings


class _Reader:
    def __init__(self, sheet: Sheet, chosen: Labels) -> None:
        self.sheet, self.chosen = sheet, chosen
        self.blocks, self.labels = blocks_of(sheet, chosen)
        self.records = list(unfold(sheet, self.blocks, self.labels))
        self.notes: list[Note] = []
        self.faults: list[Problem] = []
        cells = (one[label] for one in self.records for label in ("points", "figure", "total"))
        self.figures = Figures.of(cells, "." * sheet.has_commas)

    def findings(self) -> list[Finding]:
        if not any(record.name or record["awarded"] for record in self.records):
            raise Problem("no_players", _("No players were found."))
        for block in self.blocks:
            self._check(block)
        results = [one for one in self._without_absences() if self._is_result(one)]
        days = read_dates({one.when.day: one.line.line for one in results[::-1] if one.when})
        by_night: dict[Any, list[Record]] = defaultdict(list)
        for record, when in ((one, one.when) for one in results if one.when):
            by_night[when.part, days.get(when.day), when.name, when.season].append(record)
        sums = self._sums()
        for record in [] if sums.totals else results:
            if (cell := record["points"] or record["figure"]).startswith("("):
                text = _("“%(cell)s” may be a dropped score or a minus. Write it without brackets.")
                problem = Problem("brackets", text, cell=found.quoted(cell))
                self.faults.append(at_line(record.line.line, problem))
        # Each night's records make room for it, since a reader's memory is limited.
        del results, self.records
        nights = [
            self._night(game, *(key[1] or (None, None)))
            for key in sorted(by_night, key=lambda key: key[0])
            for game in _games(by_night.pop(key))
        ]
        is_guessed = {"night", "points"}.isdisjoint(self.chosen.values())
        if is_guessed and (table := _standings_among(nights)):
            nights.remove(table)
            sums.totals.extend(table.points.items())
            text = _("“%(name)s” adds up the other nights, so it is taken as their totals.")
            self._note(None, Problem("standings", text, name=table.name))
        if not nights and not (sums.totals and not self.sheet.is_alone):
            self.faults += [note.problem for note in self.notes if note.problem.code == "empty"]
            raise Problem("no_results", _("No places or points were found."))
        return [*nights, *([sums] if sums.totals or sums.bonuses else [])]

    def without_contacts(self) -> Sheet:
        lines = []
        for block in self.blocks:
            hidden = {column.at for column in block.columns if column.role == "contact"}
            for line in block.lines:
                private = () if line in block.headings else hidden
                shown = ("" if at in private else cell for at, cell in enumerate(line.cells))
                lines.append(replace(line, cells=tuple(map(found.without_contacts, shown))))
        return replace(self.sheet, lines=lines, labels=self.labels)

    @contextmanager
    def _reading(self, line: Line) -> Iterator[None]:
        """Keeps the row's fault, so that one look at the sheet finds them all."""
        try:
            yield
        except Problem as problem:
            self.labels.setdefault(str(line.line), "results")
            self.faults.append(at_line(line.line, problem))

    def _note(self, line: Line | None, problem: Problem, *, is_left_out: bool = False) -> None:
        said = at_line(line.line, problem) if line else problem
        self.notes.append(Note(self.sheet.name, said, is_left_out))

    def _check(self, block: Block) -> None:
        rows = [line for line in block.lines if str(line.line) not in self.labels]
        filled = {one.at for one in block.columns if any(line[one.at] for line in rows)}
        for one in block.wide("points", "total"):
            if one.at not in filled:
                text = _("The column “%(name)s” is empty. If it has formulas, save it again first.")
                self._note(None, Problem("empty", text, name=found.quoted(one.heading)))
        if unused := [one for one in block.having("unused") if one.at in filled]:
            names = [found.quoted(one.heading) or one.letter for one in unused[:MOST_NOTES]]
            text = _("These columns are not used: %(names)s.")
            self._note(None, Problem("unused", text, names=", ".join(names)))
        for line in (one for one in block.lines if self.labels.get(str(one.line)) == "unused"):
            self._note(line, Problem("row", _("This row is not used.")), is_left_out=True)
        # An unquoted comma in a name or an amount pushes the cells after it along.
        width = max((len(line.cells) for line in block.headings), default=0)
        if self.sheet.has_commas and width and width in [column.at for column in unused]:
            for line in (one for one in rows if is_figure(one[width])):
                with self._reading(line):
                    raise Problem("wide", _("This row has more cells than there are headings."))
        for column in block.wide("date", "points") if block.having("place") else []:
            gaps = [line for line in rows if not line[column.at] and line.said[1:]]
            text = _("It has no date, so it takes that of the row above.")
            text = text if column.label == "date" else _("It has no points, so it gets none.")
            for line in gaps if len(gaps) * 4 < len(rows) else []:
                self._note(line, Problem("gap", text))

    def _without_absences(self) -> list[Record]:
        """A grid with no empty cell can only mark a missed night with a 0."""
        cells = [one for one in self.records if not is_blank(one["figure"]) and one.when]
        zeros = {id(one) for one in cells if re.fullmatch(r"0(?:[.,]0+)?", one["figure"])}
        played = {one.when for one in cells if id(one) not in zeros}
        cells = [one for one in cells if one.when in played]
        is_full = len(cells) >= len(played) * len({same_name_key(one.name) for one in cells})
        if is_full and zeros:
            text = _("No cell is empty, so a 0 is taken to be a missed night.")
            self._note(None, Problem("zeros", text))
        return [
            one
            for one in self.records
            if one.when and (id(one) not in zeros or (one.when in played and not is_full))
        ]

    def _is_result(self, record: Record) -> bool:
        points = record["points"] or record["figure"]
        has_none = is_blank(points) or (points == "0" and "place" in record.cells)
        if "awarded" in record.cells:
            return bool(record["awarded"])
        if (is_blank(record["place"]) or record["place"] == "0") and has_none:
            if not record.is_whole_row:
                return not all(is_blank(record[label]) for label in ("prize", "knockouts"))
            text = _("This row has neither a place nor points.")
        elif not record.name and (not record["place"] or record.line.said[0] == record["place"]):
            text = _("This row has no player.")
        else:
            return True
        if not self.notes or self.notes[-1].problem.values.get("line") != record.line.line:
            self._note(record.line, Problem("row", text), is_left_out=True)
        return False

    def _night(self, records: list[Record], day: Any, month_first: Any) -> FoundNight:
        entries: dict[str, tuple[str, Result]] = {}
        players, winners = 0, sum(place_in(one["place"]) == 1 for one in records)
        for record, names in zip(records, winners_of(records), strict=True):
            with self._reading(record.line):
                if names:
                    add_award(entries, record, names, self.figures)
                    continue
                name, result = found.person_name(record.name), self._result(record)
                players = max(players, self.figures.count(record["field"]))
                if earlier := entries.get(same_name_key(name)):
                    name, result = earlier[0], self._either(record, *earlier, result, winners)
                entries[same_name_key(name)] = name, result
        if len(entries) > found.MOST_PLAYERS:
            raise found.too_many_players()
        keeps_points = any(one.brought for _name, one in entries.values())
        results = [
            replace(one, member=at, brought=(one.brought or 0) + one.adjustment, adjustment=0)
            if keeps_points and one.adjustment
            else replace(one, member=at, brought=one.brought if keeps_points else None)
            for at, (_name, one) in enumerate(entries.values())
        ]
        buy_ins = [one.buyin_cost / (1 + one.reentries) for one in results] or [Night(()).buy_in]
        when = records[0].when
        assert when
        years = "/".join(map(str, years_in(self.sheet.tab) or years_in(self.sheet.file)))
        return FoundNight(
            self.sheet.name,
            tuple(Person(name) for name, _result in entries.values()),
            Night(tuple(results), buy_ins[0], players=players or None, keeps_points=keeps_points),
            date=day,
            month_first_date=month_first,
            name=found.label(when.name),
            season=found.label(when.season),
            started_at=time_in(when.day),
            is_in_doubt=any(one["figure"] for one in records),
            book=self.sheet.file,
            columns=tuple(records[0].cells),
            title=found.label(when.title if years_in(when.title) else years or when.title),
        )

    def _result(self, record: Record) -> Result:
        figures, points = self.figures, record["points"]
        result = Result(
            member=0,
            place=read_place(record["place"]),
            brought=figures.units(points or record["figure"], ordinals=not points),
            adjustment=sum(figures.units(cell) or 0 for _heading, cell in record.bonuses),
            knockouts=figures.units(record["knockouts"]) or 0,
            rebuys=figures.count(record["rebuys"]),
            addons=figures.count(record["addons"]),
            buyin_cost=figures.money(record["buy_in"]),
            prize=figures.money(record["prize"]),
        )
        if result.prize and any(record.line[at] is record["prize"] for at in record.line.merged):
            # They may have won it each, or between them.
            text = _("This prize is merged over several players. Give each their own.")
            raise Problem("merged_prize", text)
        return result

    def _either(
        self, record: Record, name: str, one: Result, other: Result, winners: int
    ) -> Result:
        """Of someone who is listed twice in a night."""
        first, second = vars(one), vars(other)
        if one == other:
            text = _("This row repeats an earlier one.")
            self._note(record.line, Problem("row", text), is_left_out=True)
        elif not any(first[key] and second[key] for key in first):
            return replace(one, **{key: value for key, value in second.items() if value})
        elif one.place and other.place and winners < 2:
            text = _("%(name)s is listed twice, and keeps the better place.")
            self._note(record.line, Problem("reentry", text, name=name))
            sums = {key: first[key] + second[key] for key in _ADDED_UP}
            better = one if one.place <= other.place else other
            return replace(better, reentries=one.reentries + 1, **sums)
        else:
            text = _(
                "%(name)s has two results in one night. If these are two nights, add a column "
                "“Night” that names them."
            )
            raise Problem("twice", text, name=name)
        return one

    def _sums(self) -> Sums:
        sums, bonuses = Sums(self.sheet.name, self.sheet.file), Counter[tuple[str, str]]()
        tab = "" if self.sheet.is_alone else f" ({found.label(self.sheet.tab)})"
        for record in self.records:
            given = [] if record.when else record.bonuses
            if (given or is_figure(record["total"])) and record.name:
                with self._reading(record.line):
                    name = found.person_name(record.name)
                    if is_figure(record["total"]):
                        sums.totals.append((name, self.figures.units(record["total"]) or 0))
                    for why, cell in given:
                        bonuses[name, found.quoted(why) + tab] += self.figures.units(cell) or 0
        sums.bonuses.extend((*key, units) for key, units in bonuses.items())
        return sums


def _standings_among(nights: list[FoundNight]) -> FoundNight | None:
    """Whatever it is called, a table gives most players the sum of their other points."""
    whole = Counter[str]()
    for night in nights:
        whole.update(night.points)
    for night in nights if nights[2:] else []:
        if not night.date and not is_an_occasion(night.name):
            agreeing = sum(0 < 2 * own == whole[name] for name, own in night.points.items())
            if 2 * agreeing > max(len(whole), 2):
                return night
    return None


def _games(records: list[Record]) -> list[list[Record]]:
    """A day has a second game where the time changes, or where the places start again."""
    by_time: dict[int, list[Record]] = defaultdict(list)
    runs: list[list[Record]] = []
    for before, record in zip([None, *records], records, strict=False):
        by_time[time_in(record.when.day if record.when else "")].append(record)
        if not before or place_in(record["place"]) == 1 != place_in(before["place"]):
            runs.append([])
        runs[-1].append(record)
    for games, in_order in ((list(by_time.values()), sorted), (runs, list)):
        places = [in_order(place_in(one["place"]) or 0 for one in game) for game in games]
        are_whole = all(place <= at for game in places for at, place in enumerate(game, start=1))
        if are_whole and len(games) > 1 and all(game[1:] for game in games):
            return games
    return [records]
