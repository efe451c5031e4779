"""One typed line taken apart: into tokens to be read, or into pieces for the columns of a grid."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import Literal, NamedTuple, cast

from structure.sheets import vocabulary as words
from structure.sheets.figures import CURRENCY, LENGTH_WITH_UNIT
from structure.sheets.sheet import LONGEST_LINE, Line
from structure.sheets.vocabulary import MINUTE, fold

MOST_JOINTS = 4

_TIME = r"\d{1,2}(?:[:h]\d\d(?::\d\d)?(?: ?[ap]m)?| ?[ap]m)\b(?! ?[/,.]\d{3}| ?/)"
_FILLER = (
    r"with|an?|for|and|of|each|at|are|is|chips?|avec|et|de|mit|und|fur|con|y|por|play|false"
    r"|time|durante|pendant|[lt](?=\d)"
)
_KINDS = {
    "date": words.DATE,
    "number": rf"(?:{words.LEVEL}|\bl(?=\d)|#)[.:]? ?#?\d{{1,3}}\b"
    rf"(?! ?/|[.']\d{{3}}| ?{words.MINUTE})"
    rf"|\b\d{{1,3}}(?:st|nd|rd|th|er?|eme|o)\b(?: {words.LEVEL})?|^\W*\d{{1,3}}(?:\)|[.:](?!\d))",
    "time": rf"{_TIME}(?: ?- ?{_TIME})?|(?<=\()\d{{1,3}} ?- ?\d{{1,3}} ?{words.MINUTE}",
    "length": rf"(?:{LENGTH_WITH_UNIT})\.?|\d{{1,3}} hands",
    "no_ante": rf"\b(?:no|sans|ohne|keine?|sin) {words.ANTE}|{words.ANTE}\W{{0,3}}(?:none|no)\b",
    "ante": rf"(?:\b(?:bb|big blind|button)[ -])?{words.ANTE}|(?<=\d)a\b|\ba(?=:? ?\d+\W*$)",
    "small": rf"ciega {words.SMALL}|{words.SMALL}(?: {words.BLINDS})?",
    "big": rf"ciega {words.BIG}|{words.BIG}(?: {words.BLINDS})?",
    "minutes": rf"{words.LENGTH}|{words.MINUTE}",
    "filler": rf"{words.LEVEL}|{words.BLINDS}|\b(?:{_FILLER})(?![^\W\d])",
    "figure": r"\d++(?:[.']\d+)*+(?: ?[kmк](?![^\W\d])\d?)?(?![^\W\d]{2}|[^\W\da]|%)",
    "word": r"[^\W_]+%?",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
_LONE_DASH = re.compile(r"(?: *\t *|  +)-(?: *\t|  )")
# On such a line "2m" is two million, and not two minutes.
_MILLIONS = re.compile(r"(?:\dm|\d{3}k|\d{3}[,. ]?000) ?[/ -] ?[\d.,]+m\b")

Shape = Literal["clock", "span", "pair", "length", "figure", "words"]

CLOCK = r"(?<![\d:.,/])\d{1,2}(?:[:h]\d\d(?: ?[ap]\.?m\b\.?)?| ?[ap]\.?m\b\.?)"

# A space is a thousands mark only where no figure could begin, as in "1 000".
_CHIPS = rf"(?:{CURRENCY}|\bt)?\d++(?:[.']\d+|,\d{{3}}\b|,\d\d?(?=[km])| 0\d\d\b)*+(?:[km]\b)?"
_SHAPES: dict[Shape, str] = {
    "clock": rf"{CLOCK}(?: ?- ?{CLOCK})?",
    "span": rf"\d{{1,3}}-\d{{1,3}} ?{MINUTE}",
    "pair": rf"{_CHIPS}(?:(?: ?/ ?|-|x(?=\d))(?!\d+ ?{MINUTE}){_CHIPS})+",
    "length": LENGTH_WITH_UNIT,
    # A dash holds the place of a figure, and a slip such as "5O" stays in one piece.
    "figure": rf"{_CHIPS}[\w%]*|(?<!\S)-(?!\S)",
    "words": r"[^\W\d]+(?:[ '-][^\W\d]+\b)*",
}
_PIECE = re.compile("|".join(f"(?P<{shape}>{pattern})" for shape, pattern in _SHAPES.items()))


@dataclass(frozen=True, slots=True)
class Token:
    kind: str
    text: str
    # The spaces and punctuation before it.
    gap: str
    start: int
    is_joined: bool = False


def tokenise(text: str) -> list[Token]:
    folded = fold(text)
    in_millions = _MILLIONS.search(folded)
    tokens: list[Token] = []
    end = 0
    for match in _TOKEN.finditer(folded):
        kind = match.lastgroup or "word"
        if kind == "length" and in_millions and re.fullmatch(r"[\d.,]+m", match[0]):
            kind = "figure"
        gap = re.sub(CURRENCY, "", folded[end : match.start()])
        # A dash after a length, or in a cell of its own, links no figures.
        if (tokens and tokens[-1].kind in ("length", "time")) or _LONE_DASH.match(gap):
            gap = gap.replace("-", " ")
        tokens.append(Token(kind, match[0], gap, match.start()))
        end = match.end()
    return list(_with_labels_first(tokens))


def _with_labels_first(tokens: list[Token]) -> Iterator[Token]:
    """In "Ante: 10 Minutes: 20" the 10 is the ante's, and no length."""
    kinds = ["", *(token.kind for token in tokens), ""]
    for token, before, after in zip(tokens, kinds, kinds[2:], strict=False):
        parts = re.fullmatch(rf"(\d+) ({words.MINUTE})", token.text)
        if parts and before in ("small", "big", "ante") and after == "figure":
            yield replace(token, kind="figure", text=parts[1])
            yield Token("minutes", parts[2], " ", token.start + parts.start(2))
        else:
            yield token


def groupings(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Each way to read a space or a comma between figures: "1 500" is one figure or two.

    The first way joins only what must be joined, as in "1 000".
    """
    joints = [at for at in range(1, len(tokens)) if _may_join(tokens[at - 1], tokens[at])]
    certain = {at for at in joints if tokens[at].text.startswith("0")}
    open_joints = [at for at in joints if at not in certain][:MOST_JOINTS]
    # Where spaces part the figures, there is nothing doubtful about a comma inside one.
    is_spaced = any(
        head.kind == tail.kind == "figure" and tail.gap.isspace() for head, tail in pairwise(tokens)
    )
    doubtful = {at for at in open_joints if not (is_spaced and tokens[at].gap == ",")}
    for choice in product((False, True), repeat=len(open_joints)):
        chosen = {at for at, is_chosen in zip(open_joints, choice, strict=True) if is_chosen}
        if _mixes_marks(tokens, chosen, certain):
            continue
        grouped: list[Token] = []
        for at, token in enumerate(tokens):
            if at in certain or at in chosen:
                head = grouped.pop()
                text = head.text + token.gap + token.text
                is_joined = head.is_joined or at in doubtful
                grouped.append(replace(head, text=text, is_joined=is_joined))
            else:
                grouped.append(token)
        yield grouped


def _mixes_marks(tokens: Sequence[Token], chosen: set[int], certain: set[int]) -> bool:
    """No figure has both spaces and commas in it: "22 100,000" is two."""
    return any(
        near in chosen | certain and tokens[near].gap != tokens[at].gap
        for at in chosen
        for near in (at - 1, at + 1)
    )


def _may_join(head: Token, tail: Token) -> bool:
    if not head.kind == tail.kind == "figure" or not re.fullmatch(r"\d{1,3}", head.text):
        return False
    is_decimal = tail.gap == "," and re.fullmatch(r"\d\d? ?[km]", tail.text)
    return bool(is_decimal or (tail.gap in (" ", ",") and re.fullmatch(r"\d{3}", tail.text)))


class Piece(NamedTuple):
    shape: Shape
    text: str


def pieces(line: Line) -> list[Piece]:
    """
    >>> [piece.text for piece in pieces(Line(1, "Level 3: 500 / 1 000, 20 min"))]
    ['Level', '3', '500 / 1 000', '20 min']
    """
    text = line.plain[:LONGEST_LINE]
    found = _PIECE.finditer(fold(text))
    return [Piece(cast("Shape", one.lastgroup), text[slice(*one.span())]) for one in found]
