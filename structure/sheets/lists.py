"""Rows from typed lines, and from tables that have no headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from structure.planning.rows import (
    LARGEST_FIGURE,
    MOST_MINUTES,
    MOST_ROWS,
    Break,
    Level,
    usual_ante_kind,
)
from structure.sheets.bare_figures import label_figures, unclear_blinds
from structure.sheets.breaks import is_break, read_break
from structure.sheets.figures import LENGTH_WITH_UNIT, are_blinds, are_decimals, read_length
from structure.sheets.items import LONGEST_TYPED_LINE, PAIR, dashed_levels, items_of
from structure.sheets.lengths import is_timetable, statements
from structure.sheets.misread_signs import is_a_fresh_start
from structure.sheets.phrases import Phrase, read_phrase
from structure.sheets.records import too_many_rows
from structure.sheets.sheet import NO_LENGTH, Finding, Line
from structure.sheets.timetables import with_ranges_marked
from structure.sheets.tokens import CLOCK
from structure.sheets.vocabulary import (
    BREAK,
    DATE,
    HOUSEKEEPING,
    LEVEL,
    MINUTE,
    TOTAL,
    Role,
    fold,
    says,
)

MOST_WORDS_BEFORE = 3
MOST_FIGURES_IN_A_LINE = 20
LAST_DAY = 31
# Both blinds, and a length or a number.
FIGURES_OF_A_LEVEL = 3

# "Levels 1-3: 25/50" and "25/50 x2".
_SEVERAL_LEVELS = re.compile(
    rf"^\W*(?:{LEVEL} ?)?\d\d?(?:-\d\d? | ?(?:-|to|&) ?\d\d?: )(?=\W*\d[\d.,k]* ?/)"
    r"|/ ?[\d.,k]+[ (]+(?:[x×] ?\d|\d ?[x×])\W*$"
)
# "Levels 1-4, 20-30 min" and "8-10 players" are titles: each range says what it counts.
_RANGE = r"\d+(?:-| to )\d+"
_RANGE_OF = rf"{_RANGE} ?(?:{MINUTE}|players|joueurs|spieler|jugadores)"
_RANGE_OF_LEVELS = rf"{LEVEL} ?{_RANGE}(?= ?[,:;(])"
# One blind, beside a cell that is empty or holds a spreadsheet's error.
_LOST = r"(?:#[\w/!?]+|n/?a|nan|\?*)"
_HALF_A_LEVEL = re.compile(rf"\d+ ?[/,;\t] ?{_LOST}|{_LOST} ?[/,;] ?\d+", re.I)
# "10 x 25" counts chips, unless the sheet writes all its blinds that way.
_SO_MANY_CHIPS = re.compile(r"^[^/]*?\d[^\d/]{0,12}?(?<![a-z])[x×@] ?[^\d/]{0,2}\d[^/]*$", re.I)
_TIME = re.compile(rf"(?:^\W*|(?<=\D) )({CLOCK}(?: ?- ?{CLOCK})?)|\((\d+-\d+ min)\)", re.I)


def list_findings(lines: Sequence[Line], order: Sequence[Role] = ()) -> list[Finding]:
    items = _items(lines, order)
    if "small" in order and "ante" in order:
        # With a column for each blind, a dash is an empty cell and not a link between them.
        items = [(line, re.sub(r"(?<=[\w.'] )\s*-+(?= |$)", "0", item)) for line, item in items]
    if sum(bool(re.search(r"\d\D+\d", item)) for _line, item in items) > 2 * MOST_ROWS:
        raise too_many_rows()
    findings = [Finding(line=line) for line, _item in items]
    phrases = {}
    for at, (line, item) in enumerate(items):
        try:
            if phrase := _level_phrase(line, item):
                phrases[at] = phrase
        except Problem as doubt:
            findings[at] = _unread(line, item, doubt)
    _label_clock_lengths(list(phrases.values()))
    doubts = label_figures(list(phrases.values()), order)
    for index, (at, phrase) in enumerate(phrases.items()):
        is_bare = any(one.value and not (one.is_chained or one.is_added) for one in phrase.figures)
        finding = _level(*items[at], phrase, doubts.get(index))
        findings[at] = replace(finding, is_inferred=is_bare and not order)
    findings = _wary_of_strays(list(_wary_of_unnumbered(findings)))
    return list(_with_breaks(findings, [item for _line, item in items]))


def _items(lines: Sequence[Line], order: Sequence[Role]) -> list[tuple[Line, str]]:
    # In a longer sheet, two such pairs may be a level's minutes and its blinds.
    runs_dashes = any(len(dashed_levels(line.plain)) > min(len(lines), 2) for line in lines)
    found = [(line, item) for line in lines for item in items_of(line, runs_dashes=runs_dashes)]
    texts = with_ranges_marked(_without_decimals([item for _line, item in found], order))
    if any(re.match(r"\D*\d+\D+\d", text) and not _SO_MANY_CHIPS.search(text) for text in texts):
        texts = ["" if _SO_MANY_CHIPS.search(text) else text for text in texts]
    return [(line, text) for (line, _item), text in zip(found, texts, strict=True)]


def _without_decimals(texts: list[str], order: Sequence[Role]) -> list[str]:
    """A further column, such as the depth of a stack, is left to be marked as not used."""
    figures = [_figures_in(text[:LONGEST_TYPED_LINE]) for text in texts]
    widths = Counter(len(found) for found in figures if len(found) > FIGURES_OF_A_LEVEL)
    width = max(widths, key=widths.__getitem__, default=0)
    spare = [width - 1] if width else []
    if len(order) == width:
        spare = [at for at, role in enumerate(order) if role in ("other", "note")]
    rows = [index for index, found in enumerate(figures) if len(found) == width]
    for at in reversed(spare):
        column = {index: figures[index][at] for index in rows}
        if are_decimals([figure[0] for figure in column.values()]):
            for index, figure in column.items():
                texts[index] = texts[index][: figure.start()] + texts[index][figure.end() :]
    return texts


def _figures_in(text: str) -> list[re.Match[str]]:
    """With its word or its slash, so that only a bare figure is taken for a decimal."""
    marks = ".," if re.search(r"\d[\s;|]+\d", text) else "."
    return list(re.finditer(rf"(?:/ ?)?\d+(?:[{marks}]\d+)*(?: ?[^\W\d]+)?", text))


def _level_phrase(line: Line, item: str) -> Phrase | None:
    if len(item) > LONGEST_TYPED_LINE or not _may_be_a_level(item):
        return None
    is_paired = PAIR.search(re.sub(DATE, "", item))
    if is_break(item) and not (is_paired and not says(BREAK, item[: is_paired.start()])):
        return None
    if not is_paired and any(statement.levels for statement in statements(line)):
        return None
    if len(re.findall(r"\d+", item)) > MOST_FIGURES_IN_A_LINE:
        raise unclear_blinds()
    phrase = read_phrase(item)
    if says(f"{HOUSEKEEPING}|{TOTAL}", " ".join(phrase.preamble)):
        return None
    if len(phrase.preamble) > MOST_WORDS_BEFORE or not phrase.has_blinds:
        is_labelled = phrase.number is not None and phrase.figures
        if is_paired or is_labelled or _HALF_A_LEVEL.fullmatch(item):
            raise Problem("no_blinds", _("A level needs a small and a big blind."))
        return None
    _refuse_several_rows(item, phrase)
    return phrase


def _may_be_a_level(item: str) -> bool:
    """It has two figures, or one beside the place of another."""
    rest, ranges = re.subn(_RANGE_OF, "", fold(item))
    if ranges and not re.search(r"\d", re.sub(_RANGE_OF_LEVELS, "", rest)):
        return False
    return bool(re.search(r"\d\D+\d|\d\D*/", item) or _HALF_A_LEVEL.fullmatch(item))


def _refuse_several_rows(item: str, phrase: Phrase) -> None:
    if phrase.chains > 1 or _SEVERAL_LEVELS.search(fold(item)):
        text = _("Give each level a line of its own, with one pair of blinds.")
        raise Problem("several_levels", text)
    if re.search(rf"{LENGTH_WITH_UNIT} {BREAK}|{BREAK}\W*{LENGTH_WITH_UNIT}", fold(item)):
        raise Problem("break_in_level", _("Put the break on a line of its own."))


def _unread(line: Line, item: str, doubt: Problem) -> Finding:
    """A line that starts like a level is in doubt. Any other is talk about the evening."""
    start = re.match(rf"\W*(?:{LEVEL}\W*)?\d[^a-z]*(?:[a-z]\b[^a-z]*)*", fold(item))
    if not ((start and re.search(r"/|\d\D+\d", start[0])) or _HALF_A_LEVEL.fullmatch(item)):
        return Finding(line=line)
    number = re.match(rf"\W*(?:{LEVEL}\W*)?(\d{{1,3}})\b", fold(item))
    return Finding(line=line, doubt=doubt, number=int(number[1]) if number else None)


def _label_clock_lengths(phrases: list[Phrase]) -> None:
    """ "20:00" on every line is a length. Times that run on are when the levels start."""
    timed = [phrase for phrase in phrases if phrase.time and "minutes" not in phrase.labelled]
    times = [phrase.time for phrase in timed]
    if not is_timetable(times) and (len(set(times)) < len(times) or len(times) == 1):
        for phrase in timed:
            try:
                phrase.labelled["minutes"], phrase.time = read_length(phrase.time), ""
            except Problem:
                continue


def _level(line: Line, item: str, phrase: Phrase, doubt: Problem | None) -> Finding:
    small, big = phrase.labelled.get("small", 0), phrase.labelled.get("big", 0)
    minutes = phrase.labelled.get("minutes", NO_LENGTH)
    if not small and not big and not doubt and minutes:
        return Finding(line=line, row=Break(minutes=min(minutes, MOST_MINUTES)), tentative=True)
    if not doubt and (not are_blinds(small, big) or minutes > MOST_MINUTES):
        doubt = unclear_blinds()
    if doubt:
        return _unread(line, item, doubt)
    ante = phrase.labelled.get("ante", big if phrase.is_big_blind_ante else 0)
    level = Level(
        small=small,
        big=big,
        ante=ante,
        ante_kind="big_blind"
        if ante and phrase.is_big_blind_ante
        else usual_ante_kind(small, ante),
        minutes=minutes,
        note=phrase.note,
    )
    may_be_a_day = big <= LAST_DAY and big != 2 * small
    is_a_pair = re.search(r"\d ?[/-] ?\W?\d", item) and not may_be_a_day
    is_wordy = phrase.preamble or (phrase.note and not (is_a_pair or minutes or item.endswith(")")))
    is_tentative = bool(is_wordy) and phrase.number is None
    return Finding(
        line=line, row=level, number=phrase.number, time=phrase.time, tentative=is_tentative
    )


def _wary_of_unnumbered(findings: list[Finding]) -> Iterator[Finding]:
    """Blinds above level 1 may be a title, and a lower "1/2" after it may count the pages."""
    numbers = [one.number for one in findings if isinstance(one.row, Level) and one.number]
    highest = LARGEST_FIGURE + 1 if numbers[:2] == [1, 2] else 0
    for finding in findings:
        big = finding.row.big if isinstance(finding.row, Level) else highest
        if finding.row and finding.number is not None:
            highest = big
        yield replace(finding, tentative=True) if big < highest else finding


def _wary_of_strays(findings: list[Finding]) -> list[Finding]:
    """Above a gap, "25 - 8" is no level of a sheet that writes its blinds as "25/50"."""
    levels = [at for at, finding in enumerate(findings) if isinstance(finding.row, Level)]
    first = next((at for at in levels if "/" in findings[at].line.text), 0)
    if not first or not is_a_fresh_start(findings, first) or levels.index(first) * 2 > len(levels):
        return findings
    return [replace(finding, tentative=True) for finding in findings[:first]] + findings[first:]


def _with_breaks(findings: list[Finding], items: list[str]) -> Iterator[Finding]:
    numbered = any(finding.row and finding.number is not None for finding in findings)
    is_timed = any(finding.time for finding in findings)
    ordinal = 1
    for finding, item in zip(findings, items, strict=True):
        if finding.row or finding.doubt or len(item) > LONGEST_TYPED_LINE or not is_break(item):
            yield finding
            continue
        time = _TIME.search(item) if is_timed else None
        try:
            pause = read_break(
                item.replace(time[0], " ") if time else item, ordinal=ordinal, numbered=numbered
            )
        except Problem as doubt:
            yield replace(finding, doubt=doubt)
        else:
            yield replace(
                finding, row=pause, time=time[1] or time[2] if time else "", tentative=True
            )
            ordinal += 1
