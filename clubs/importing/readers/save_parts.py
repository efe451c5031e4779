"""The objects in a save of The Tournament Director."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from blindup.cells.literals import Value
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.importing.readers import found
from clubs.rules.nights import NOTHING

# The year 3000, in milliseconds.
LATEST_INSTANT = 32_503_680_000_000
_LONGEST_ID = 64


@dataclass(frozen=True)
class Part:
    """An object in a save. What is missing is empty or 0: versions differ in what they omit."""

    value: Value
    name: str = "T"

    def __getitem__(self, key: str) -> "Part":
        return Part(self.value.get(key) if isinstance(self.value, dict) else None, key)

    def __bool__(self) -> bool:
        return bool(self.value)

    def pairs(self) -> list[tuple["Part", "Part"]]:
        """Of a map, which is an object or a list of pairs. The keys of a list are empty."""
        pairs: Iterable[tuple[Value, Value]]
        if isinstance(self.value, dict):
            pairs = self.value.items()
        else:
            items = self.value if isinstance(self.value, list) else [self.value] if self else []
            pairs = map(_as_pair, items)
        return [(Part(key, self.name), Part(item, self.name)) for key, item in pairs]

    def items(self) -> list["Part"]:
        return [item for _key, item in self.pairs()]

    def id(self) -> str:
        return re.sub(r"[^\w-]", "", self.text()[:_LONGEST_ID]).lower()

    def ids(self) -> list[str]:
        return [name for item in self.items() if (name := item.id())]

    def text(self) -> str:
        return self.value.replace("\0", "").strip() if isinstance(self.value, str) else ""

    def number(self, most: int = found.MOST_FIGURE) -> Decimal:
        try:
            number = Decimal(str(self.value or 0))
            if abs(number) <= most:
                return number
        except ArithmeticError:
            pass
        text = _("%(name)s in this save is not a number that can be used.")
        raise Problem("damaged", text, name=self.name)

    def whole(self, most: int = found.MOST_FIGURE) -> int:
        return max(0, int(self.number(most)))

    def instant(self) -> int:
        return self.whole(LATEST_INSTANT)


def total(parts: Iterable[Part], key: str) -> Decimal:
    return sum((part[key].number() for part in parts), NOTHING)


def _as_pair(item: Value) -> tuple[Value, Value]:
    return (item[0], item[1]) if isinstance(item, list) and len(item) == 2 else (None, item)
