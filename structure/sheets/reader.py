"""Any blind sheet, read into rows or refused with the reason.

A file becomes lines (`files`), with one row on each (`layouts`). Lines under headings are a table
(`tables`), and others a typed list (`lists`). Both say what each line seems to be, and `assembly`
makes the structure.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, islice

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from structure.planning.rows import Level
from structure.sheets.assembly import assemble
from structure.sheets.columns import unread_columns
from structure.sheets.figures import LENGTH_WITH_UNIT, are_blinds
from structure.sheets.headings import ALIGNED, SPACED, Headings, possible_headings
from structure.sheets.layouts import laid_out
from structure.sheets.lists import list_findings
from structure.sheets.sheet import (
    Finding,
    Line,
    Sheet,
    UnclearLine,
    share_of_work,
    too_much_else,
)
from structure.sheets.tables import table_findings
from structure.sheets.unused import unused_figures
from structure.sheets.vocabulary import clean, says

MOST_HEADINGS_TRIED = 8

# Not a name, as in "Day 1", and not a unit, as in "BB (x1000)".
_FIGURE_IN_HEADING = rf"{LENGTH_WITH_UNIT}|(?<!\d)(?!1?000)\d\d"


def read_part(lines: list[Line], parts: Sequence[list[Line]], outside: Sequence[Line]) -> Sheet:
    """One of a file's parts, with word of what else the file holds."""
    sheet = _read_lines(lines).with_unused(unused_figures(outside, {}))
    if any(_is_headed(part) for part in _affordable(parts) if part is not lines):
        text = _("The file holds several structures. This is the first.")
        return sheet.with_remark(Problem("several", text))
    if sum(map(bool, parts)) > 1:
        text = _("The file has other worksheets or lists, which were not read.")
        return sheet.with_remark(Problem("other_parts", text))
    return sheet


def chosen_part(parts: Sequence[list[Line]]) -> list[Line]:
    """Of several worksheets or lists, the first with levels, those with headings coming first."""
    small = _affordable(parts)
    if len(parts) == len(small) == 1:
        return small[0]
    for lines in sorted(small, key=lambda lines: not _is_headed(lines)):
        try:
            _read_lines(lines)
        except Problem as problem:
            if problem.code == "no_levels":
                continue
        return lines
    if len(small) < len(parts):
        raise too_much_else()
    return max(small, key=len, default=[])


def _affordable(parts: Sequence[list[Line]]) -> list[list[Line]]:
    """As many as one sheet's work allows. A long list of results gives way to the levels."""
    sizes = list(map(share_of_work, parts))
    order = sorted(range(len(parts)), key=sizes.__getitem__)
    totals = accumulate(sizes[at] for at in order)
    within = [at for at, total in zip(order, totals, strict=True) if total <= 1]
    return [parts[at] for at in sorted(within)]


def _is_headed(lines: list[Line]) -> bool:
    return any(headings.name_the_blinds for headings in _headings(lines))


def _headings(lines: list[Line]) -> list[Headings]:
    found = (headings for headings in possible_headings(lines) if _is_credible(headings))
    # Any sentence about blinds looks like headings with spaces between, so those come last.
    tried = islice(found, MOST_HEADINGS_TRIED)
    return sorted(tried, key=lambda headings: headings.separator == SPACED)


def _is_credible(headings: Headings) -> bool:
    if headings.separator == SPACED:
        return len(headings.known) > 1 and len(headings.known) * 2 >= len(headings.names)
    return True


def _read_lines(lines: list[Line]) -> Sheet:
    lines = laid_out(lines)
    for headings in _headings(lines):
        if sheet := _read_under(headings, lines):
            return sheet
    return assemble(list_findings(lines))


def _read_under(headings: Headings, lines: list[Line]) -> Sheet | None:
    above = [Finding(line=line) for line in lines[: lines.index(headings.lines[0])]]
    body = lines[lines.index(headings.lines[-1]) + 1 :]
    if not headings.name_the_blinds:
        _refuse_one_blind(headings, body)
        return None
    if headings.separator not in (ALIGNED, SPACED):
        findings = list(table_findings(headings, body))
    else:
        findings = _spaced_findings(headings, body)
    if not any(isinstance(finding.row, Level) or finding.doubt for finding in findings):
        return None
    seen = {finding.line.number for finding in findings}
    passed_over = [line for line in body if line.number not in seen]
    passed_over += [line for line in headings.lines if says(_FIGURE_IN_HEADING, line.text)]
    sheet = assemble(above + findings).with_unused(unused_figures(passed_over, {}))
    if names := unread_columns(headings, [found.line for found in findings if found.row]):
        text = _("These columns were not read: %(names)s.")
        return sheet.with_remark(Problem("unread_columns", text, names=", ".join(names)))
    return sheet


def _spaced_findings(headings: Headings, body: list[Line]) -> list[Finding]:
    """Columns of spaces are trusted only while they line up, which a chat message undoes."""
    if headings.separator == ALIGNED:
        findings = list(table_findings(headings, body))
        lengths = [found.row.minutes for found in findings if isinstance(found.row, Level)]
        first_has_slipped = any(lengths) and not lengths[0]
        if not (first_has_slipped or any(map(_is_out_of_line, findings))):
            return findings
    if " - " in clean(headings.lines[-1].text):
        # Dashes that part the headings part the cells too, and are neither links nor empty cells.
        body = [replace(line, text=re.sub(r" -(?= |$)", "  ", clean(line.text))) for line in body]
    roles = ["minutes" if role == "time" else role for role in headings.roles]
    return list_findings(body, roles)


def _is_out_of_line(finding: Finding) -> bool:
    if isinstance(finding.row, Level):
        return not are_blinds(finding.row.small, finding.row.big)
    has_figures = len(re.findall(r"\d+", finding.line.text[:200])) > 1
    return bool(finding.doubt) or (not finding.row and has_figures)


def _refuse_one_blind(headings: Headings, body: list[Line]) -> None:
    """Unless the figures show both blinds, under a heading in some other language."""
    first = headings.cells(body[0]) if body else []
    if len(headings.known) < 2 or not any(re.search(r"\d", cell) for cell in first):
        return
    if "other" in headings.roles:
        with suppress(Problem):
            assemble(list_findings(body))
            return
    cause = Problem("one_blind", _("The headings name only one of the two blinds."))
    raise UnclearLine(headings.lines[-1], cause)
