"""Telling a break from a sentence about breaks, and finding its length."""

import re

from structure.planning.rows import LONGEST_NOTE, Break
from structure.sheets.figures import LENGTH_WITH_UNIT, read_length
from structure.sheets.records import tidy_note
from structure.sheets.sheet import NO_LENGTH
from structure.sheets.vocabulary import BREAK, COLOUR_UP, LENGTH, LEVEL, MINUTE, clean, fold

LONGEST_BARE_BREAK = 180

_ABOUT_BREAKS = re.compile(
    r"\b(?:until|till|before|during|after|at|no|through|jusqu\w*|avant|apres|pendant|sans|bis|vor"
    rf"|nach|keine|hasta|antes de|sin)\b[\w' ]{{0,20}}{BREAK}"
    r"|\b(?:every|each|toutes|chaque|alle|jede\w*|cada)\b|\bbreaks\b"
)
_AFTER_LEVEL = re.compile(
    rf"\b(?:after|apres|nach|despues|tras)\b[\w ]{{1,8}}?{LEVEL} ?(\d{{1,3}})"
)
_PLAIN_BREAK = (
    r"\b(?:\d(?:st|nd|rd|th) )?(?:break|pause|pausa|descanso|перерыв)\b(?: de| of| von)?\b"
)
_CLOCK = r"(?<![\d:])\d{1,2}:\d\d(?::\d\d)?"


def is_break(text: str) -> bool:
    """
    >>> [is_break(text) for text in ("Dinner", "Colour up, 5 min", "Rebuys until the break")]
    [True, True, False]
    """
    folded = fold(clean(text))
    if found := re.search(BREAK, folded):
        about = _ABOUT_BREAKS.search(folded)
        return not about or (about.start() > found.end() and bool(re.search(BREAK, about[0])))
    return bool(re.search(COLOUR_UP, folded) and re.search(LENGTH_WITH_UNIT, folded))


def level_before(text: str) -> int | None:
    """The level that "Break after level 4" names."""
    match = _AFTER_LEVEL.search(fold(clean(text)))
    return int(match[1]) if match else None


def read_break(text: str, *, ordinal: int, numbered: bool = False) -> Break:
    """A break in words. `ordinal` tells the second break, "Break 2", from one of two minutes.

    >>> read_break("BREAK, last rebuys (12 min)", ordinal=1)
    Break(kind='break', minutes=12, note='last rebuys')
    """
    text = clean(text)
    if numbered:
        text = re.sub(
            r"^\W*\d{1,3}(?=[.):]? *[\t|;,]| *[.):]|\s+(?!min|mn|m\b)\w)", "", text, flags=re.I
        )
    if label := re.search(rf"{BREAK} ?#?({ordinal})\b(?!:\d)", fold(text)):
        is_length = re.match(LENGTH_WITH_UNIT, fold(text)[label.start(1) :])
        text = text if is_length else _without(text, label.span(1))
    minutes = NO_LENGTH
    if span := _length_span(fold(text)):
        minutes, text = read_length(text[slice(*span)]), _without(text, span)
    if word := re.search(_PLAIN_BREAK, fold(text)):
        is_named = re.search(r"[^\W\d] $", text[: word.start()])
        text = text if is_named else _without(text, word.span())
    return Break(minutes=minutes, note=as_note(text))


def _length_span(folded: str) -> tuple[int, int] | None:
    if match := re.search(LENGTH_WITH_UNIT, folded):
        return match.span()
    alone = r"(?:^|[\t|;,(]|  )\s*([1-9]\d{0,2})\s*(?=$|[\t|;,)]|  )"
    beside = rf"{BREAK}[\s:=(-]*([1-9]\d{{0,2}})\b(?![:/'.,]\d| ?(?:chips?|s\b|=|-?>))"
    clock = rf"{BREAK}[\W0]*?({_CLOCK})(?<!:\d[1-46-9])(?! ?[ap]m| ?-)"
    labelled = rf"(?:{MINUTE}|{LENGTH})[ :=]+([1-9]\d{{0,2}})\b(?!:)"
    for pattern in (labelled, beside, alone, rf"^\W*([1-9]\d?) {BREAK}"):
        found = [m for m in re.finditer(pattern, folded) if int(m[1]) <= LONGEST_BARE_BREAK]
        if found:
            return found[-1].span(1)
    match = re.search(clock, folded)
    return match.span(1) if match and re.match(r"0?0:|\d\d?:00$", match[1]) else None


def _without(text: str, span: tuple[int, int]) -> str:
    return f"{text[: span[0]]} {text[span[1] :]}"


def as_note(text: str) -> str:
    """What is left of a line, without the punctuation that held the rest."""
    cells = re.split(r'[\t|;"]|,(?! |\d{3})|\(\s*\)|\[\s*\]', text)
    note = tidy_note(" ".join(cell for cell in cells if re.search(r"[^\W0_]", cell)))
    note = note.strip(" ,.:-=#>+_/&•·")
    for opening, closing in ("()", "[]", "{}"):
        if note.startswith(opening) and note.find(closing) == len(note) - 1:
            note = note[1:-1]
        if note.count(opening) != note.count(closing):
            note = note.strip(f"{opening}{closing} ,")
    return note[:LONGEST_NOTE].strip() if re.search(r"[^\W\d_]", note) else ""
