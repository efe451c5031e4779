"""What the tokens of one typed line say: labelled values, bare figures and a note."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from structure.sheets.breaks import as_note
from structure.sheets.figures import are_blinds, read_chain, read_chips, read_length
from structure.sheets.tokens import Token, groupings, tokenise
from structure.sheets.vocabulary import BIG_BLIND_ANTE

MOST_TOKENS = 40
_LABELS = ("small", "big", "ante", "minutes")
_CELL_EDGE = re.compile(r"[\t|;]|  |^,+$")


@dataclass(frozen=True, slots=True)
class Figure:
    value: int
    # Written with a slash or a dash to its neighbour, as blinds are.
    is_chained: bool = False
    # Written in brackets or after a plus, as an ante is.
    is_added: bool = False
    is_joined: bool = False
    # Written after the blinds, once those are known.
    is_trailing: bool = False


@dataclass(slots=True)
class Phrase:
    labelled: dict[str, int] = field(default_factory=dict)
    figures: list[Figure] = field(default_factory=list)
    number: int | None = None
    time: str = ""
    is_big_blind_ante: bool = False
    # How many runs of figures, such as 25/50, it has.
    chains: int = 0
    # The words before the first figure, and those after.
    preamble: list[str] = field(default_factory=list)
    note: str = ""

    @property
    def has_blinds(self) -> bool:
        return len(self.figures) + len(self.labelled.keys() & {"small", "big"}) >= 2


def read_phrase(text: str) -> Phrase:
    """The reading of a line in which its blinds make most sense.

    >>> [[figure.value for figure in read_phrase(text).figures]
    ...  for text in ("1 200 / 400", "1 200 / 2 400")]
    [[1, 200, 400], [1200, 2400]]
    """
    plainest, *others = groupings(_with_remarks_as_words(tokenise(text)[:MOST_TOKENS]))
    readings = []
    for tokens in others:
        with suppress(Problem):
            readings.append(_phrase(tokens, text))
    return min([_phrase(plainest, text), *readings], key=_strain)


def _with_remarks_as_words(tokens: list[Token]) -> list[Token]:
    """After the blinds, words among which there is no figure label nothing: "(a big step)"."""
    marked: list[Token] = []
    for has_figures, group in groupby(tokens, lambda token: bool(re.search(r"\d", token.text))):
        run, before = list(group), [token.kind for token in marked]
        if not has_figures and before.count("figure") > 1:
            after = tokens[len(marked) + len(run) :]
            run = _as_remark(run, before, is_last=not after or after[0].kind != "figure")
        marked += run
    return marked


def _as_remark(run: list[Token], before: list[str], *, is_last: bool) -> list[Token]:
    kinds = [token.kind for token in run]
    is_lone = len({"small", "big"} & {*before, *kinds}) == 1
    if "word" not in kinds and not (is_lone and {"small", "big"} & {*kinds}):
        return run
    # A label may still touch a figure, as in "25 SB 50 BB rebuys" and "25/50 NLH ante 5".
    labels = [token for token in run if _is_big_blind_ante(token) or token.kind == "no_ante"]
    is_second_blind = kinds[0] in ("small", "big") and bool({"small", "big"} & {*before})
    if not run[0].gap.strip() and (is_second_blind or kinds[0] in ("ante", "minutes")):
        labels.append(run[0])
    if not is_last and kinds[-1] != "filler":
        labels.append(run[-1])
    return [token if token in labels else replace(token, kind="word") for token in run]


def _is_big_blind_ante(token: Token) -> bool:
    return token.kind == "ante" and bool(re.search(BIG_BLIND_ANTE, token.text))


def _strain(phrase: Phrase) -> tuple[int, int]:
    """How far into the line the first sound blinds come, and how many figures there are."""
    figures = phrase.figures
    if are_blinds(phrase.labelled.get("small", 0), phrase.labelled.get("big", 0)):
        return 0, len(figures)
    is_chain = any(figure.is_chained for figure in figures)
    for at, (small, big) in enumerate(pairwise(figures)):
        if are_blinds(small.value, big.value) and is_chain == (small.is_chained and big.is_chained):
            is_round = all(_is_round(figure.value) for figure in figures if figure.is_joined)
            is_modest = all(figure.value <= 2 * big.value for figure in figures if figure.is_joined)
            if is_round and is_modest and (is_chain or not any(f.is_joined for f in figures[:at])):
                return 0 if is_chain else at, len(figures)
    return MOST_TOKENS, 0


def _is_round(chips: int) -> bool:
    """Nobody plays blinds of 40,100, so "40 100" is two figures."""
    return chips % (25 if chips < 10_000 else 250 if chips < 100_000 else 2_500) == 0


def _phrase(tokens: Sequence[Token], text: str) -> Phrase:
    phrase = Phrase()
    kept, phrase.note = _without_note(tokens, text, phrase.preamble)
    for token in kept:
        if token.kind == "number" and phrase.number is None:
            phrase.number = int(re.sub(r"\D", "", token.text))
        elif token.kind == "time":
            phrase.time = phrase.time or token.text
        elif token.kind == "length":
            if "minutes" in phrase.labelled and any(other.kind == "figure" for other in kept):
                raise Problem("two_lengths", _("It gives two lengths."))
            phrase.labelled["minutes"] = read_length(token.text)
        elif token.kind == "no_ante":
            phrase.labelled["ante"] = 0
    chains = _chains(_without_labelled(kept, phrase))
    phrase.figures = [figure for chain in chains for figure in chain]
    phrase.chains = sum(chain[0].is_chained for chain in chains)
    return phrase


def _without_note(
    tokens: Sequence[Token], text: str, preamble: list[str]
) -> tuple[list[Token], str]:
    """A word after the figures starts a note, which only a cell or a clear label breaks off."""
    kept: list[Token] = []
    note: list[str] = []
    is_in_note, figures = False, 0
    ends = [token.start for token in tokens[1:]] + [len(text)]
    for at, (token, end) in enumerate(zip(tokens, ends, strict=False)):
        is_started = figures >= 2
        is_ante = bool(kept) and kept[-1].kind == "ante"
        misspelt = r"\d" if is_ante else r"\d+[^\W\d]*$(?<!s)"
        if token.kind == "word" and not is_in_note and re.match(misspelt, token.text):
            raise Problem(
                "not_chips", _("“%(text)s” is not a whole number of chips."), text=token.text
            )
        if token.kind == "word" and not is_started:
            preamble.append(token.text)
            continue
        is_in_note = token.kind == "word" or (is_in_note and not _ends_note(tokens, at, kept, note))
        if is_in_note:
            bracket = "" if note else re.sub(r".*?([(\[{]?)\s*$", r"\1", token.gap)
            note.append(bracket + text[token.start : end])
        else:
            kept.append(token)
            figures += token.kind == "figure"
    return kept, as_note("".join(note))


def _ends_note(tokens: Sequence[Token], at: int, kept: list[Token], note: list[str]) -> bool:
    token, following = tokens[at], tokens[at + 1 : at + 2]
    if token.kind == "length":
        is_first = all(other.kind != "length" for other in kept)
        return is_first and (len(note) <= 2 or bool(token.gap.strip()))
    if token.kind == "ante":
        return any(other.kind == "figure" for other in following)
    is_cell = all(_CELL_EDGE.search(other.gap) for other in (token, *following))
    return token.kind == "figure" and (is_cell or any(t.kind == "ante" for t in following))


def _without_labelled(tokens: list[Token], phrase: Phrase) -> list[Token]:
    """Move figures that have a label, before them or after, into the phrase."""
    tokens = [token for token in tokens if token.kind in (*_LABELS, "figure", "length")]
    kinds = " ".join(token.kind for token in tokens)
    if "small big" in kinds:
        tokens = [token for token in tokens if token.kind not in ("small", "big")]
    labels_follow = "figure small figure big" in kinds and "big figure" not in kinds
    taken: set[int] = set()
    for at, label in enumerate(tokens):
        if label.kind not in _LABELS or label.kind in phrase.labelled:
            continue
        phrase.is_big_blind_ante |= _is_big_blind_ante(label)
        for near in (at - 1,) if labels_follow and label.kind != "ante" else (at + 1, at - 1):
            if 0 <= near < len(tokens) and tokens[near].kind == "figure" and near not in taken:
                if near < at and label.kind != "small" and _is_big_blind(tokens, near, label):
                    continue
                read = read_length if label.kind == "minutes" else read_chips
                phrase.labelled[label.kind] = read(tokens[near].text)
                taken.add(near)
                break
    return [token for at, token in enumerate(tokens) if token.kind == "figure" and at not in taken]


def _is_big_blind(tokens: list[Token], at: int, label: Token) -> bool:
    """In "100/200 BB ante" and "3 100 200 BB ante", the 200 is not the label's."""
    before = [token.text for token in tokens[:at] if token.kind == "figure"]
    if len(before) < 2:
        return label.kind != "big"
    if not _is_big_blind_ante(label):
        return False
    *earlier, figure = map(read_chips, (*before, tokens[at].text))
    return figure > max(earlier) and are_blinds(earlier[-1], figure)


def _chains(tokens: list[Token]) -> list[list[Figure]]:
    link = "/" if any(token.gap.strip() == "/" for token in tokens[1:]) else "-"
    # In "25-50 - 20" only the closer dash links.
    is_tight = link == "-" and any(token.gap == link for token in tokens[1:])
    chains: list[list[Token]] = []
    for token in tokens:
        if chains and (token.gap if is_tight else token.gap.strip()) == link:
            chains[-1].append(token)
        else:
            chains.append([token])
    figures = []
    for chain in chains:
        values = read_chain([token.text for token in chain])
        # A dash also stands between things that have nothing to do with each other.
        is_chain = any(link == "/" or are_blinds(*pair) for pair in pairwise(values))
        figures.append(
            [
                Figure(value, is_chain, bool(re.search(r"[(\[+]", token.gap)), token.is_joined)
                for token, value in zip(chain, values, strict=True)
            ]
        )
    return figures
