"""Where one place ends and the next begins, in a typed or pasted list of prizes."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from blindup.common.problems import Problem
from blindup.common.typed_input import read_money
from payouts.rules.places import MOST_PLACES

# What stands in quotes is one thing, whatever it looks like.
QUOTED = re.compile(r'["“„«] ?(?P<thing>[^"“”„«»]+?) ?["”“»]')

_PLACE_WORD = r"(?:places?|prizes?|prix|platz|plätze|preis|puestos?|premios?|lugar(?:es)?)"
ORDINAL = r"(?:st|nd|rd|th|er|[èe]?re|[èe]me|e|\.?[ºª°o])"
_WORDS_END = rf"\.? {_PLACE_WORD}\b ?[:=–—-]?| ?[:=)]"
_LABEL_END = rf"(?:{_WORDS_END}|\. | [–—-] )"
_MONEY = r"(?=[€$£]? ?\d)"
_PLACE = r"\d{1,3}"
_TO = r"(?: ?[–—-] ?| (?:to|through|à|au|bis|al?) )"
_AND = r"(?: ?[&/] ?| (?:and|et|und|y) )"
_FIRST = rf"(?:{_PLACE_WORD} )?#?(?P<first>{_PLACE})"
_LABELS = [
    re.compile(rf"{label} ?(?=\S)", re.IGNORECASE)
    for label in (
        # In "1 - 600" and "1st-600" the second figure is the prize, so a range has to show itself.
        rf"{_FIRST}(?:{ORDINAL}|\.)?(?:{_TO}|(?P<pair>{_AND}))(?P<last>{_PLACE})"
        rf"(?:{ORDINAL}(?:{_LABEL_END}| (?!\+))|{_WORDS_END}|\. {_MONEY})",
        rf"{_FIRST}(?:[–-]| to )(?P<last>{_PLACE})(?: [–—-])? {_MONEY}",
        # Unmarked, "2nd" is a label before money, but not in "2nd chance ticket".
        rf"{_FIRST}(?:{ORDINAL}?{_LABEL_END}|{ORDINAL}[ –-]{_MONEY})",
    )
]
_PLACES_CELL = re.compile(rf"{_PLACE}(?:{ORDINAL}|\.)?(?:{_TO}{_PLACE}(?:{ORDINAL}|\.)?)?", re.I)
_BARE_ORDINAL = re.compile(rf"^({_PLACE}{ORDINAL}) ", re.IGNORECASE)
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\ud800-\udfff\ufeff]")
_BULLET = re.compile(r"^[-–*•] ")
_BETWEEN_PLACES = re.compile(r" ?[;·|] ?| / |, |(?<=%)[,/]|(?<=%) (?=[\d.,]+ ?%)")
_BARE_LIST = re.compile(r"[\d.]+(?:[,/ ][\d.]+)+")


class Label(NamedTuple):
    """The places that a text starts by naming, and where their prize begins."""

    places: range
    end: int


def label_at(text: str, start: int = 0) -> Label | None:
    """
    >>> label_at("3rd-5th 200"), label_at("1 - 600")
    (Label(places=range(3, 6), end=8), Label(places=range(1, 2), end=4))
    """
    for pattern in _LABELS:
        if match := pattern.match(text, start):
            parts = match.groupdict()
            places = range(int(parts["first"]), int(parts.get("last", parts["first"])) + 1)
            if len(places) == 2 or not parts.get("pair"):
                return Label(places, match.end())
    return None


def entries_of(text: str, has_money: Callable[[str], bool]) -> list[str]:
    """Where every entry is numbered from the first, "3rd Hamper" is too."""
    entries = list(islice(_entries(text, has_money), MOST_PLACES + 1))
    marked = [one if label_at(one) else _BARE_ORDINAL.sub(r"\1: ", one) for one in entries]
    labels = [label_at(one) for one in marked]
    is_numbered = len(labels) > 1 and all(labels) and labels[0] and 1 in labels[0].places
    return marked if is_numbered else entries


def _entries(text: str, has_money: Callable[[str], bool]) -> Iterator[str]:
    """Each place's text. A comma parts places only beside money: "Wine, red" is one prize."""
    place = 1
    for typed in _with_places_marked(list(filter(str.strip, text.splitlines()))):
        for run in _numbered_runs(_plain_line(typed, place)):
            parts, label = _split(run), label_at(run)
            if not label and _BARE_LIST.fullmatch(run) and not _is_one_amount(run):
                parts = re.split("[,/ ]", run)
            yield from filter(None, parts if any(map(has_money, parts[:MOST_PLACES])) else [run])
            place = label.places.stop if label else place + 1


def _with_places_marked(lines: list[str]) -> list[str]:
    """Lines that count 1, 2, 3 are numbered: "1 600" above "2 300" is not 1,600."""
    counted = [re.match(rf"\s*#?{at}[ -]+(?=[€$£]?\d)", line) for at, line in enumerate(lines, 1)]
    if len(lines) < 2 or not all(counted[:2]):
        return lines
    return [
        f"{at}: {line[count.end() :]}" if count and not label_at(line.strip()) else line
        for at, (line, count) in enumerate(zip(lines, counted, strict=True), 1)
    ]


def _plain_line(typed: str, place: int) -> str:
    """Pasted from a spreadsheet, a line has cells, of which the first may be its place."""
    first, *rest = (" ".join(_INVISIBLE.sub("", cell).split()) for cell in typed.split("\t"))
    if rest and _PLACES_CELL.fullmatch(first) and (first == str(place) or not first.isdecimal()):
        prize = " + ".join(filter(None, rest))
        return prize and f"{first.removesuffix('.')}: {prize}"
    return _BULLET.sub("", " + ".join(filter(None, (first, *rest))))


def _numbered_runs(line: str) -> Iterator[str]:
    """A line such as "1st 600 2nd 300", cut before each place that follows the last."""
    start, label = 0, label_at(line)
    for space in re.finditer(" ", _masked(line)):
        if label and space.start() > label.end and (following := label_at(line, space.end())):
            is_ordinal = re.match(rf"\d+{ORDINAL}\b", line[space.end() : following.end], re.I)
            if is_ordinal or following.places.start == label.places.stop:
                yield line[start : space.start()].rstrip(" ,;·|/–-")
                start, label = space.end(), following
    yield line[start:]


def _split(run: str) -> list[str]:
    cuts = [cut.span() for cut in _BETWEEN_PLACES.finditer(_masked(run))]
    starts, ends = [0, *(end for _start, end in cuts)], [*(start for start, _end in cuts), None]
    return [run[start:end] for start, end in zip(starts, ends, strict=True)]


def _masked(text: str) -> str:
    return QUOTED.sub(lambda quoted: "x" * len(quoted[0]), text)


def _is_one_amount(text: str) -> bool:
    """Whether figures with no space after their commas can be one amount, as "1,500" can."""
    groups = text.split(" ")
    if all(re.fullmatch(r"[1-9]\d\d", one) for one in groups) and sorted(groups)[::-1] == groups:
        return len(groups) == 1  # "600 300 100" falls as prizes do.
    try:
        read_money(text)
    except Problem as problem:
        return problem.code != "not_number"
    return True
