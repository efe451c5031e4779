"""Which bare figure is which, told from how each behaves down the sheet.

Blinds come in a pair, level numbers count up, an ante keeps pace with the big blind, and a
length does not. Where that leaves two readings, nothing is guessed.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, pairwise, permutations

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from structure.planning.rows import MOST_ROWS
from structure.sheets.figures import are_blinds
from structure.sheets.phrases import Figure, Phrase
from structure.sheets.vocabulary import Role

LONGEST_BARE_LEVEL = 120
SMALLEST_ANTE_SHARE = 25

MOST_FIGURES = 8
LONGEST_STEADY_LENGTH = 90

Pair = tuple[int, int]
# A figure's place on its line, and its value.
Steady = set[tuple[int, int]]


def label_figures(phrases: Sequence[Phrase], order: Sequence[Role] = ()) -> dict[int, Problem]:
    """Give every figure its label, in place. Returns why some phrases, by index, got none.

    `order` is that of the headings, if the sheet has any.
    """
    doubts: dict[int, Problem] = {}
    steady = _steady_figures(phrases)
    for group in _alike(phrases):
        is_minority = len(group) * 2 < len(phrases)
        if not _label_blinds(list(group.values()), order, steady if is_minority else set()):
            doubts |= dict.fromkeys(group, unclear_blinds())
    sound = [phrase for at, phrase in enumerate(phrases) if at not in doubts]
    _label_numbers(sound, order)
    # A column that some levels leave empty is the ante: every level has a length, or none has.
    is_sparse = any(not phrase.figures and "minutes" not in phrase.labelled for phrase in sound)
    has_pairs = any(len(phrase.figures) > 1 for phrase in sound)
    leaning = 3 if is_sparse else -3 if has_pairs else 0
    for group in sorted(_alike(phrases), key=lambda group: len(next(iter(group.values())).figures)):
        lengths = {phrase.labelled.get("minutes", 0) for phrase in sound}
        members = [phrase for at, phrase in group.items() if at not in doubts]
        if members and not _label_rest(members, order, leaning, lengths):
            doubts |= {at: _unlabelled(phrase) for at, phrase in group.items()}
    return doubts


def _alike(phrases: Sequence[Phrase]) -> list[dict[int, Phrase]]:
    groups: defaultdict[object, dict[int, Phrase]] = defaultdict(dict)
    for at, phrase in enumerate(phrases):
        shape = tuple(figure.is_chained for figure in phrase.figures)
        groups[shape, frozenset(phrase.labelled)][at] = phrase
    return list(groups.values())


def _label_numbers(phrases: list[Phrase], order: Sequence[Role]) -> None:
    """Small antes count up too, so figures after the blinds must count from 1."""
    unnumbered = [
        phrase
        for phrase in phrases
        if phrase.number is None and phrase.figures and phrase.figures[0].value <= MOST_ROWS
    ]
    numbers = [phrase.figures[0].value for phrase in unnumbered]
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    counts_up = sum(step in (1, 2) for step in steps) * 3 >= len(steps) * 2
    if all(phrase.figures[0].is_trailing for phrase in unnumbered):
        are_numbers = numbers == list(range(1, len(phrases) + 1))
    elif order:
        is_expected = order[0] == "number" and len(steps) > 0
        are_numbers = counts_up and (numbers[0] <= 1 or is_expected)
    else:
        are_numbers = counts_up and (numbers[0] <= 1 or (len(steps) > 1 and numbers[0] < 100))
    if are_numbers:
        for phrase in unnumbered:
            phrase.number = phrase.figures.pop(0).value


def _label_rest(
    group: list[Phrase], order: Sequence[Role], leaning: int, lengths: set[int]
) -> bool:
    first = group[0]
    used = [at for at in range(len(first.figures)) if any(p.figures[at].value for p in group)]
    if order:
        free = [role for role in order if role in ("ante", "minutes", "other")]
        free = [role for role in free if role not in first.labelled]
        used = list(range(len(first.figures)))
        ways = set(combinations(free[:MOST_FIGURES], len(used)))
        if leaning <= 0 and not first.time:
            ways = {way for way in ways if "minutes" in way} or ways
    else:
        free = [role for role in ("ante", "minutes") if role not in first.labelled]
        ways = set(permutations(free, len(used)))
    scores = {}
    for way in ways:
        fits = [_fit(role, group, at, leaning) for role, at in zip(way, used, strict=True)]
        if None not in fits or (order and len(free) == len(used)):
            # Other levels having these lengths is the best sign that they are lengths.
            at = used[way.index("minutes")] if "minutes" in way else None
            is_known = at is not None and all(p.figures[at].value in lengths for p in group)
            scores[way] = 2 * sum(filter(None, fits)) + 8 * is_known + (way == ("ante", "minutes"))
    best = [way for way, score in scores.items() if score == max(scores.values())]
    if len(best) != 1:
        return False
    for phrase in group:
        phrase.labelled |= {
            role: phrase.figures[at].value for role, at in zip(best[0], used, strict=True)
        }
    return True


def _fit(role: Role, group: list[Phrase], at: int, leaning: int) -> int | None:
    """How well a column suits a role, or None if it cannot have it."""
    values = [phrase.figures[at].value for phrase in group]
    blinds = [(phrase.labelled["small"], phrase.labelled["big"]) for phrase in group]
    rows = list(zip(values, blinds, strict=True))
    if role == "minutes":
        if not all(values[:-1] or values) or max(values) > LONGEST_BARE_LEVEL:
            return None
        never_grows = values == sorted(values, reverse=True)
        return (2 if len(values) > 2 else 1) if never_grows and len(values) > 1 else 0
    if role != "ante":
        return -1
    if not all(not ante or big / SMALLEST_ANTE_SHARE <= ante <= 2 * big for ante, (_, big) in rows):
        return None
    is_a_blind = all(not ante or ante in pair for ante, pair in rows)
    is_added = all(phrase.figures[at].is_added for phrase in group)
    return 3 * is_a_blind + 2 * is_added + (leaning if len(group[0].figures) == 1 else 0)


def unclear_blinds() -> Problem:
    return Problem("unclear_blinds", _("It is not clear which figures are the blinds."))


def _unlabelled(phrase: Phrase) -> Problem:
    return Problem(
        "unclear_figure",
        _(
            "It is not clear what %(figures)s stands for. Write “ante” or “min” beside it, or "
            "add a line of headings."
        ),
        figures=", ".join(str(figure.value) for figure in phrase.figures),
    )


def _steady_figures(phrases: Sequence[Phrase]) -> Steady:
    """Those that most lines share, as they share a length."""
    seen = Counter(
        (at, figure.value) for phrase in phrases for at, figure in enumerate(phrase.figures)
    )
    return {
        (at, value)
        for (at, value), lines in seen.items()
        if lines * 3 > max(len(phrases), 3) * 2 and 0 < value <= LONGEST_STEADY_LENGTH
    }


def _label_blinds(group: list[Phrase], order: Sequence[Role], steady: Steady) -> bool:
    """Label them in place, in phrases of one shape. Returns whether they could be told."""
    first = group[0]
    if first.labelled.keys() & {"small", "big"} or len(first.figures) > MOST_FIGURES:
        return first.labelled.keys() >= {"small", "big"}
    chained = [at for at, figure in enumerate(first.figures) if figure.is_chained]
    if chained:
        best = max(pairwise(chained), key=lambda pair: _score(group, pair), default=None)
    else:
        best = _by_headings(group, order) or _by_ratio(group, steady)
    if best is None:
        return False
    for phrase in group:
        small, big = (phrase.figures[at].value for at in best)
        phrase.labelled |= {"small": small, "big": big}
        rest = [(at, figure) for at, figure in enumerate(phrase.figures) if at not in best]
        phrase.figures = [
            Figure(
                figure.value,
                is_added=figure.is_chained or (at > best[1] and figure.is_added),
                is_trailing=at > min(best),
            )
            for at, figure in rest
        ]
    return True


def _by_headings(group: list[Phrase], order: Sequence[Role]) -> Pair | None:
    """Where there is a figure for each heading, or for each but the ante."""
    first = group[0]
    wanted = {"number", "small", "big", "ante", "minutes"} - first.labelled.keys()
    wanted -= {"number"} if first.number is not None else set()
    wanted -= {"minutes"} if first.time else set()
    for held in (wanted, wanted - {"ante"}):
        roles = [role for role in order if role in held]
        if len(roles) == len(first.figures) and {"small", "big"} <= set(roles):
            pair = roles.index("small"), roles.index("big")
            return pair if all(are_blinds(*blinds) for blinds in _values(group, pair)) else None
    return None


def _by_ratio(group: list[Phrase], steady: Steady) -> Pair | None:
    figures = group[0].figures
    # In "30 100 100", alone of its shape for want of an ante, the 30 is still the length.
    start = next((at + 1 for at, one in enumerate(figures) if (at, one.value) in steady), 0)
    if start + 1 >= len(figures) or not _score(group, (start, start + 1)):
        start = 0
    scores = {pair: _score(group, pair) for pair in permutations(range(start, len(figures)), 2)}
    best = [pair for pair, score in scores.items() if score == max(scores.values())]
    return best[0] if len({_values(group, pair) for pair in best}) == 1 else None


def _values(group: list[Phrase], pair: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(phrase.figures[at].value for at in pair) for phrase in group)


def _score(group: list[Phrase], pair: Sequence[int]) -> int:
    score = sum(
        4 if big == 2 * small else 1 if big == small else 3
        for small, big in _values(group, pair)
        if are_blinds(small, big)
    )
    return score * (2 if pair[1] == pair[0] + 1 else 1)
