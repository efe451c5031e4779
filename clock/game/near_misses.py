"""Unknown fields are ignored, so a misspelt one would have a command do what nobody meant."""

from collections.abc import Collection, Iterator
from itertools import islice, takewhile

_MOST_LOOKED_AT = 50
# A slip in a shorter name is more often another word: "time" is not "tie".
_SHORTEST_WITH_SLIPS = 4


def near_misses(sent: Collection[str], fields: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each unknown name that is nearly that of a field which was not sent, with that field.

    >>> list(near_misses(["payed", "source", "preveiw"], ["force", "paid", "preview"]))
    [('payed', 'paid'), ('preveiw', 'preview')]
    """
    absent = [field for field in fields if field not in sent]
    for name in islice((name for name in sent if name not in fields), _MOST_LOOKED_AT):
        if meant := next((field for field in absent if _is_near(name, field)), None):
            yield name, meant


def _is_near(name: str, field: str) -> bool:
    typed, real = ("".join(filter(str.isalnum, one[:64].lower())) for one in (name, field))
    start = _in_common(typed, real)
    end = _in_common(typed[start:][::-1], real[start:][::-1])
    wrong, right = typed[start : len(typed) - end], real[start : len(real) - end]
    if len(right) <= 2 and wrong == right[::-1]:
        return True
    if len(real) < _SHORTEST_WITH_SLIPS:
        return start == len(real) == len(typed) - 1
    # One letter may slip after the first, and two well inside the word.
    letters = 2 if start >= 2 and end else 1 if start else 0
    return max(len(wrong), len(right)) <= letters


def _in_common(one: str, other: str) -> int:
    """How many letters they start with alike."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))
