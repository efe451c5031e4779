"""A sheet with a row for each result."""

from collections import defaultdict
from dataclasses import replace
from datetime import date

from blindup.cells.tables import Copy, Row, at_line
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import same_name_key
from clubs.importing.readers import found
from clubs.importing.readers.dates import looks_like_a_date, read_dates
from clubs.importing.readers.figures import Figures, is_blank, read_place
from clubs.importing.readers.found import FoundNight, Note
from clubs.importing.readers.headings import names_a_night
from clubs.importing.readers.sheet import Sheet, is_summary
from clubs.rules.nights import Result

_FIGURES = ("points", "prize", "buy_in", "rebuys", "addons", "knockouts", "field")
_LABELS = ("date", "night", "season")
_USED = (*_FIGURES, *_LABELS, "player", "first", "last", "place")

# A night's date as it is written, its name and its season.
Labels = tuple[str, str, str]


def read_listing(sheet: Sheet) -> list[FoundNight]:
    if not sheet.columns.keys() & {"player", "first", "last"}:
        raise Problem("no_players", _("No column is headed “Player”."))
    _remark_on_gaps(sheet)
    sheet.remark_on_columns(map(sheet.columns.get, _USED))
    labelled = _labelled(sheet)
    dates = read_dates({day: row.line for (day, *_rest), row in reversed(labelled) if day})
    nights: dict[tuple[tuple[date | None, date | None], str, str], list[Row]] = defaultdict(list)
    for (day, name, season), row in labelled:
        nights[dates.get(day, (None, None)), name, season].append(row)
    figures = sheet.figures(map(sheet.columns.get, _FIGURES))
    return [
        replace(
            night,
            date=days[0],
            month_first_date=days[1],
            name=found.label(name),
            season=found.label(season),
        )
        for (days, name, season), rows in nights.items()
        if (night := _night(sheet, rows, figures))
    ]


def _remark_on_gaps(sheet: Sheet) -> None:
    """In a column that is otherwise full, an empty cell may be a slip."""
    rows = [row for row in sheet.rows if sheet.cell(row, "place") and sheet.name_in(row)]
    for role, text in (
        ("date", _("It has no date, so it takes that of the row above.")),
        ("points", _("It has no points, so it gets none.")),
    ):
        gaps = [row for row in rows if is_blank(sheet.cell(row, role))]
        for row in gaps if len(gaps) * 4 < len(rows) else []:
            sheet.notes.append(Note(sheet.file, at_line(row.line, Problem("gap", text))))


def _labelled(sheet: Sheet) -> list[tuple[Labels, Row]]:
    """Each result's row, with its night. A label may stand once, beside or above its rows."""
    day = name = season = ""
    labelled = []
    has_labels = "date" in sheet.columns or "night" in sheet.columns
    for row in sheet.rows if has_labels else [*sheet.titles[-1:], *sheet.rows]:
        own_day, own_name, own_season = (sheet.cell(row, role) for role in _LABELS)
        said = row.own_text
        is_label = len(said) == 1 and not said[0].isdigit() and names_a_night(said[0])
        if is_label and not has_labels:
            own_name = said[0]
        elif row.line < sheet.headings.line:
            continue
        elif not is_label and not _is_result(sheet, row):
            if said == [own_name]:
                name = own_name
            continue
        if "date" not in sheet.columns and looks_like_a_date(own_name):
            own_day, own_name = own_name, ""
        if own_day:
            day, name = own_day, own_name or (name if own_day == day else "")
        elif own_name and own_name != name:
            day, name = day if "date" in sheet.columns else "", own_name
        season = own_season or season
        if not is_label:
            labelled.append(((day, name, season), row))
    return labelled


def _is_result(sheet: Sheet, row: Row) -> bool:
    name, place = sheet.name_in(row), sheet.cell(row, "place")
    first = row.own_text[0]
    if (is_summary(first) or is_summary(name)) and not (name and place[:1].isdigit()):
        sheet.leave_out(row, _("This is a total."))
    elif (is_blank(place) or place == "0") and is_blank(sheet.cell(row, "points")):
        sheet.leave_out(row, _("This row has neither a place nor points."))
    elif not name and (first == place or is_blank(place)) and not first.isdigit():
        sheet.leave_out(row, _("This row has no player."))
    else:
        return True
    return False


def _night(sheet: Sheet, rows: list[Row], figures: Figures) -> FoundNight | None:
    entries: dict[str, tuple[str, Result]] = {}
    players = 0
    for row in rows:
        with sheet.reading(row):
            sheet.check_width(row)
            name, result = found.person_name(sheet.name_in(row)), _result(sheet, row, figures)
            players = max(players, figures.count(sheet.cell(row, "field")))
            earlier = entries.setdefault(same_name_key(name), (name, result))[1]
            if earlier != result:
                text = _(
                    "%(name)s has two results in one night. If these are two nights, add a column "
                    "“Night” that names them."
                )
                raise Problem("twice", text, name=name)
            if earlier is not result:
                sheet.leave_out(row, _("This row repeats an earlier one."))
            elif result.prize and isinstance(sheet.cell(row, "prize"), Copy):
                # They may have won it each, or between them.
                text = _("This prize is merged over several players. Give each their own.")
                raise Problem("merged_prize", text)
    return sheet.night_of(list(entries.values()), players) if entries else None


def _result(sheet: Sheet, row: Row, figures: Figures) -> Result:
    return Result(
        member=0,
        place=read_place(sheet.cell(row, "place")),
        brought=figures.units(sheet.cell(row, "points")),
        knockouts=figures.units(sheet.cell(row, "knockouts")) or 0,
        rebuys=figures.count(sheet.cell(row, "rebuys")),
        addons=figures.count(sheet.cell(row, "addons")),
        buyin_cost=figures.money(sheet.cell(row, "buy_in")),
        prize=figures.money(sheet.cell(row, "prize")),
    )
