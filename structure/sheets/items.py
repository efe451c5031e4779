"""A typed line cut into items, each of which is one row at most."""

import re
from contextlib import suppress
from itertools import pairwise

from blindup.common.problems import Problem
from structure.sheets.breaks import is_break
from structure.sheets.figures import LENGTH_WITH_UNIT, are_blinds, read_chain
from structure.sheets.sheet import Line
from structure.sheets.tokens import tokenise
from structure.sheets.vocabulary import BREAK, HOUSEKEEPING, MINUTE, clean, fold, says

LONGEST_TYPED_LINE = 400

_CHAT_STAMP = re.compile(
    r"^(?:\[[\d/.,: apm-]{4,26}\]|[\d/.]{6,10},? [\d:]{4,8}(?: ?[ap]m)? -) [^:\d]{1,30}: ", re.I
)
PAIR = re.compile(r"\d[km]? ?/ ?\W?\d[\d.,km]*(?: ?/ ?\W?\d[\d.,km]*)*", re.I)
_BETWEEN_ITEMS = re.compile(
    r", |; ?|→|-?>|\bthen\b| and (?=\d+[km]?/)|,(?=\d+[km]?/)(?<!\b\d,)(?<!\b\d\d,)"
)
_BREAK_AFTER = rf"(?:, |[;(+]| - |\bthen\b|\bfollowed by)(?:(?! - )[^,;(+]){{0,30}}{BREAK}.*"
# A comma marks thousands, or else it parts the levels.
_DASHED = [
    re.compile(rf"(?<![\d:/.-])((?>{figure}(?: ?- ?{figure}){{1,2}}))(?![:/]| ?{MINUTE}),?", re.I)
    for figure in (r"[$€£]?\d+(?:[.,]\d+){0,4}k?", r"[$€£]?\d+(?:\.\d+)?k?")
]


def dashed_levels(text: str) -> list[re.Match[str]]:
    """The blinds of "20-40, 40-80, 60-120", if they all rise as levels do."""
    for pattern in _DASHED:
        found = list(pattern.finditer(text[: 10 * LONGEST_TYPED_LINE]))
        with suppress(Problem):
            blinds = [read_chain(one[1].split("-"))[:2] for one in found] if found[1:] else []
            rises = all(are_blinds(low[1], high[1]) for low, high in pairwise(blinds))
            if blinds and rises and all(are_blinds(*pair) for pair in blinds):
                return found
    return []


def items_of(line: Line, *, runs_dashes: bool = False) -> list[str]:
    """A line is one row, unless it runs several together or ends with the break that follows."""
    text = _CHAT_STAMP.sub("", clean(line.text[: 10 * LONGEST_TYPED_LINE]))
    text = re.sub(r"^'(.*)',?$", r"\1", text)
    for one in reversed(dashed_levels(text) if runs_dashes else []):
        comma = ", " if one[0].endswith(",") else ""
        text = text[: one.start()] + re.sub(" ?- ?", "/", one[1]) + comma + text[one.end() :]
    if line.cells or re.search(r'[\t|;"]', text):
        # A cell is one figure, whatever its thousands mark.
        cell = r'(?:^|(?<=[\t|;"]))([ $€£]*\d{1,3}(?:[ ,]\d{3})+)(?=[ €]*(?:$|[\t|;"]))'
        text = re.sub(cell, lambda match: re.sub(r"(?<=\d)[ ,]", "", match[1]), text).replace(
            '"', ""
        )
    pairs = len(PAIR.findall(text))
    if pairs > 1 and not says(r"limit|bets?\b|stakes", text):
        items = _BETWEEN_ITEMS.split(text)
        if len(items) == 1 and pairs > 2:
            items = re.split(r"(?<=[\dkK])\s+(?=\d[\d.,kK]*/)", text)
        return [part for item in _regrouped(items) for part in _without_lead_in(item)]
    tail = re.search(_BREAK_AFTER, fold(text[:LONGEST_TYPED_LINE]))
    if tail and PAIR.search(text[: tail.start()]) and re.search(LENGTH_WITH_UNIT, tail[0]):
        return [
            text[: tail.start()],
            re.sub(r"^\W*(?:then|followed by)?(?: an?\b)?", "", text[tail.start() :]),
        ]
    return [text]


def _regrouped(pieces: list[str]) -> list[str]:
    """A piece such as "ante 25" belongs to the level before it."""
    items: list[str] = []
    for piece in pieces:
        is_row = PAIR.search(piece) or is_break(piece)
        items.append(piece if is_row or not items else f"{items.pop()}, {piece}")
    return items


def _without_lead_in(item: str) -> list[str]:
    """The words of "Tonight we go up every 20 minutes: 25/50" are no part of that level."""
    first = re.search(rf"[\d.,]*{PAIR.pattern}", item, re.I)
    lead = item[: first.start()] if first else ""
    is_talk = any(token.kind == "word" for token in tokenise(lead[:LONGEST_TYPED_LINE]))
    if is_talk and not says(f"{HOUSEKEEPING}|{BREAK}", lead):
        return [lead, item[len(lead) :]]
    return [item]
