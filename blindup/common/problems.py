"""How rules that know no Django, and no language, say what is wrong."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal


def gettext_noop(text: str) -> str:
    """Mark text for the catalogue. `formats.explain` translates it for whoever reads it."""
    return text


def pgettext_noop(context: str, text: str) -> tuple[str, str]:
    """Import it as `pgettext`, the name that the catalogue's tools look for."""
    return context, text


@dataclass(frozen=True, slots=True)
class Figure:
    """A number for a message that asks the reader to type it, and so must not group it."""

    number: Decimal

    def __str__(self) -> str:
        return f"{self.number:f}"


class Problem(ValueError):
    """Input that cannot be used, with a stable code and a message still to be translated."""

    def __init__(self, code: str, text: str, /, **values: object) -> None:
        super().__init__(text % values)
        self.code = code
        self.text = text
        self.values: Mapping[str, object] = values
