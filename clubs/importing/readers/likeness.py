"""Names that look like one person."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from itertools import islice

from clubs.importing.readers.found import folded

MOST_PAIRS = 100
# A slip of one letter tells too little in a shorter name: Ann and Dan.
SHORTEST_WITH_A_SLIP = 5
_MOST_IN_A_BUCKET = 10


def alike_pairs(
    new: Collection[str], known: Iterable[str], nights: Mapping[str, Set[int]]
) -> list[tuple[str, str]]:
    """Each a new name and the one that it may mean. Two who played one night are two people.

    >>> alike_pairs(["Lee, Ann", "Jon Smith", "Seat 2"], ["Ann Lee", "John Smith", "Seat 1"], {})
    [('Lee, Ann', 'Ann Lee'), ('Jon Smith', 'John Smith')]
    """
    # Of two new names, the one that played more is kept.
    ordered = [*known, *sorted(new, key=lambda name: -len(nights.get(name, ())))]
    by_form: dict[str, list[str]] = defaultdict(list)
    by_shortening: dict[str, list[str]] = defaultdict(list)
    pairs: dict[tuple[str, str], None] = {}
    for name in ordered:
        forms, shortenings = _forms(name), set(_shortenings(name))
        if name in new:
            others = [by_form[key] for key in sorted(forms | shortenings)]
            others += [by_shortening[key] for key in sorted(forms)]
            for other in (one for bucket in others for one in bucket[:_MOST_IN_A_BUCKET]):
                if nights.get(name, set()).isdisjoint(nights.get(other, ())):
                    pairs[name, other] = None
        for key in forms:
            by_form[key].append(name)
        for key in shortenings:
            by_shortening[key].append(name)
    return list(islice(pairs, MOST_PAIRS))


def _forms(name: str) -> set[str]:
    """What it shares with another way to write it. A slip is a letter missing, wrong or swapped."""
    words = folded(name).split()
    joined = "".join(words)
    forms = {joined, "".join(sorted(words))}
    if len(joined) >= SHORTEST_WITH_A_SLIP and not re.search(r"\d", joined):
        letters = joined[:-1] if len(words[-1]) == 1 else joined
        forms |= {
            joined[:at] + joined[at + 1 :] for at in range(1, len(letters) - (letters != joined))
        }
    return forms - {""}


def _shortenings(name: str) -> Iterator[str]:
    """Ann Lee may also be written Ann, Ann L or A Lee."""
    first, *others = folded(name).split() or [""]
    if others and not re.search(r"\d", name):
        yield from (first, first + others[-1][0], first[0] + others[-1])
