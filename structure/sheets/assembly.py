"""From what each line seems to be, to one structure and an account of the rest."""

from collections.abc import Sequence
from dataclasses import replace

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from structure.planning.rows import MOST_ROWS, Break, Level
from structure.sheets.breaks import as_note, level_before
from structure.sheets.completion import completed
from structure.sheets.figures import are_blinds
from structure.sheets.misread_signs import STEEPEST_FALL, refuse_disorder, refuse_doubts
from structure.sheets.rebuy_notes import marks_in
from structure.sheets.records import MOST_OVERTIME_ROWS, too_many_rows
from structure.sheets.sheet import Finding, Line, Sheet, Skipped


def assemble(findings: Sequence[Finding]) -> Sheet:
    end = _end_of_first_structure(findings)
    kept = _kept(findings[:end])
    refuse_doubts(findings[:end], kept)
    if len(kept) > MOST_ROWS + MOST_OVERTIME_ROWS:
        raise too_many_rows()
    if not kept:
        raise no_levels()
    notes = _notes_between(findings, kept)
    taken = [_with_note(findings[at], notes.get(at + 1)) for at in kept]
    refuse_disorder(taken)
    lines = [finding.line for finding in findings]
    sheet, sources = completed(taken, lines[:end], later=lines[end:])
    used = {finding.line for finding in taken} | sources | set(notes.values())
    skipped = {
        finding.line: Skipped(finding.line, _reason(finding, is_later=at >= end))
        for at, finding in enumerate(findings)
        if at not in kept and (finding.row or finding.doubt or finding.line not in used)
    }
    return replace(sheet, skipped=tuple(skipped.values()))


def no_levels() -> Problem:
    return Problem(
        "no_levels",
        _("No levels were found. Give each a line of its own, such as “25/50 20 min”."),
    )


def _notes_between(findings: Sequence[Finding], kept: list[int]) -> dict[int, Line]:
    """A line such as "End of rebuys" among the rows, which is about the row above it."""
    under = (at + 1 for at in kept[:-1] if not findings[at + 1].row)
    lines = {at: findings[at].line for at in under if findings[at].line != findings[at - 1].line}
    return {at: line for at, line in lines.items() if marks_in(line.quote)}


def _with_note(finding: Finding, line: Line | None) -> Finding:
    if not (finding.row and line):
        return finding
    note = as_note(f"{finding.row.note} · {line.plain}")
    return replace(finding, row=replace(finding.row, note=note))


def _end_of_first_structure(findings: Sequence[Finding]) -> int:
    before: tuple[Finding, Level] | None = None
    end, count = 0, 0
    for at, finding in enumerate(findings):
        if not isinstance(level := finding.row, Level) or finding.tentative:
            continue
        if before and count > 1 and level.big < before[1].big:
            is_apart = any(not other.row for other in findings[end:at])
            is_apart |= not 0 <= finding.line.number - before[0].line.number <= at - end + 1
            is_renumbered = finding.number in (0, 1) and (before[0].number or 0) > 1
            runs_on = (finding.number or 0) > (before[0].number or MOST_ROWS)
            if is_renumbered or (
                is_apart and not runs_on and level.big * STEEPEST_FALL <= before[1].big
            ):
                return end
        before, end, count = (finding, level), at + 1, count + 1
    return len(findings)


def _kept(findings: Sequence[Finding]) -> list[int]:
    """The findings that are rows of the structure, by index."""
    levels = {at: f.row for at, f in enumerate(findings) if isinstance(f.row, Level)}
    firm = [at for at in levels if not findings[at].tentative]
    if len(firm) * 2 < len(levels):
        firm = [at for at in levels if _is_in_step(at, list(levels), levels)]
    accepted = [
        at for at in levels if at in firm or (firm and at > firm[0] and _fits(at, firm, levels))
    ]
    while len(accepted) > 1 and _is_footnote(findings, accepted[-1], levels):
        accepted.pop()
    if not accepted:
        return []
    breaks = [at for at in range(len(findings)) if _is_break_of(findings, at, accepted)]
    return sorted(accepted + breaks)


def _is_in_step(at: int, order: list[int], levels: dict[int, Level]) -> bool:
    """Where every line has words before its figures, a level is one that has a neighbour."""
    return any(
        abs(other - at) <= 2 and levels[min(at, other)].big <= levels[max(at, other)].big
        for other in order[max(order.index(at) - 1, 0) : order.index(at) + 2]
        if other != at
    )


def _fits(at: int, firm: list[int], levels: dict[int, Level]) -> bool:
    before = levels[max(other for other in firm if other < at)].big
    after = next((levels[other].big for other in firm if other > at), 3 * before)
    return before < levels[at].big <= after


def _is_footnote(findings: Sequence[Finding], at: int, levels: dict[int, Level]) -> bool:
    """Figures under other words, such as a table of prizes, that do not carry the blinds on."""
    last_words = max((index for index in range(at) if not findings[index].row), default=-1)
    earlier = [level for index, level in levels.items() if index < last_words]
    level = levels[at]
    if findings[at].tentative and any(not findings[index].tentative for index in levels):
        return bool(earlier) and all(
            findings[index].tentative for index in levels if index > last_words
        )
    return bool(earlier) and not (
        are_blinds(level.small, level.big) and level.big * 2 >= earlier[-1].big
    )


def _is_break_of(findings: Sequence[Finding], at: int, levels: list[int]) -> bool:
    finding = findings[at]
    if not isinstance(finding.row, Break):
        return False
    if not finding.tentative:
        return True
    if level_before(finding.line.text[:200]) not in (None, sum(level < at for level in levels)):
        return False
    is_plain_end = at == levels[-1] + 1 and not finding.row.note and finding.number is None
    return levels[0] < at < levels[-1] or is_plain_end


def _reason(finding: Finding, *, is_later: bool) -> Problem:
    if is_later and finding.row:
        return Problem("second_structure", _("It belongs to another structure."))
    if finding.row:
        return Problem("out_of_place", _("It does not fit in with the levels around it."))
    return finding.doubt or Problem("not_a_row", _("It is neither a level nor a break."))
