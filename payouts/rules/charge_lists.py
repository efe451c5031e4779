"""A list of charges, as a script or the rows of a form give it, and as it is written back."""

import json
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any, TypeVar, get_args

from blindup.common import typed_input
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from payouts.rules.charges import (
    LONGEST_CHARGE_NAME,
    MOST_CHARGES,
    MOST_CHIPS,
    Charge,
    Destination,
    Occasion,
)

FIELDS = ("name", "price", "to", "with", "optional", "chips", "shown")
# Those that are typed, and so can be wrong.
_LABELS = {"name": _("Name"), "price": _("Price"), "chips": _("Chips that it adds")}
_MOST_PRICE = Decimal(10**9)
_LONGEST_TEXT = 20_000
_YES, _NO = ("on", "true", "yes", "1"), ("", "off", "false", "no", "0")
_Option = TypeVar("_Option", bound=str)
_Value = TypeVar("_Value")


def rows_in(sent: object) -> list[Mapping[str, Any]]:
    """From a list of objects, or from its JSON, which is how an address holds it."""
    if isinstance(sent, str):
        try:
            sent = json.loads(sent[:_LONGEST_TEXT] or "[]")
        except (ValueError, RecursionError):
            sent = None
    if not (isinstance(sent, list | tuple) and all(isinstance(row, Mapping) for row in sent)):
        raise Problem("not_charges", _("Charges are a list, each with a name and a price."))
    return list(sent)


def read_charges(sent: object, thousands_mark: str = ",") -> tuple[Charge, ...]:
    """
    >>> [(one.name, str(one.price)) for one in read_charges([{"name": " Hall ", "price": "5"}])]
    [('Hall', '5.00')]
    """
    rows = rows_in(sent)
    if len(rows) > MOST_CHARGES:
        raise Problem("too_many", _("A game has at most %(most)s charges."), most=MOST_CHARGES)
    charges: dict[str, Charge] = {}
    for index, row in enumerate(rows):
        charge = _charge(index, row, thousands_mark)
        if name_key(charge.name) in charges:
            raise name_taken(index, charge.name)
        charges[name_key(charge.name)] = charge
    return tuple(charges.values())


def name_taken(index: int, name: str) -> Problem:
    taken = Problem("duplicate_charge", _("Another charge is called %(name)s."), name=name)
    return about_charge(index, "name", taken)


def about_charge(index: int, key: str, problem: Problem) -> Problem:
    """The editor finds the input by the number and the label that its message begins with."""
    if key not in _LABELS:
        text = _("Charge %(number)s: %(problem)s")
        return Problem(problem.code, text, number=index + 1, problem=problem)
    text, label = _("Charge %(number)s, %(label)s: %(problem)s"), Problem(key, _LABELS[key])
    return Problem(problem.code, text, number=index + 1, label=label, problem=problem)


def name_key(name: str) -> str:
    """Names that differ only in capitals and spaces are one name."""
    return typed_input.tidy(name)


def as_row(charge: Charge) -> dict[str, Any]:
    price = f"{charge.price:.2f}"
    values = (charge.name, price, charge.to, charge.sold_with, charge.optional, charge.chips)
    return dict(zip(FIELDS, (*values, charge.shown), strict=True))


def rows_as_text(rows: Sequence[Mapping[str, Any]]) -> str:
    return json.dumps(rows, ensure_ascii=False, separators=(",", ":"), default=str) if rows else ""


def _charge(index: int, row: Mapping[str, Any], thousands_mark: str) -> Charge:
    def read(key: str, reader: Callable[[str], _Value]) -> _Value:
        try:
            return reader("" if row.get(key) is None else typed_input.as_typed(row[key]))
        except Problem as problem:
            raise about_charge(index, key, problem) from None

    for unknown in row.keys() - set(FIELDS):
        problem = Problem("no_such_field", _("There is no field “%(name)s”."), name=unknown[:40])
        raise about_charge(index, unknown, problem)
    return Charge(
        read("name", _name),
        read("price", lambda text: _price(text, thousands_mark)),
        read("to", lambda text: _one_of(text or "house", get_args(Destination))),
        read("with", lambda text: _one_of(text or "entry", get_args(Occasion))),
        read("optional", _switch),
        read("chips", _chips),
        read("shown", _switch),
    )


def _name(text: str) -> str:
    start = unicodedata.normalize("NFC", text[: 10 * LONGEST_CHARGE_NAME])
    # Joiners stay, since Persian and emoji need them.
    kept = (char if char.isprintable() or char in "\u200c\u200d" else " " for char in start)
    name = " ".join("".join(kept).split())
    if not name_key(name):
        raise Problem("no_name", _("Enter a name."))
    if len(name) > LONGEST_CHARGE_NAME:
        raise Problem("too_long", _("Enter at most %(most)s characters."), most=LONGEST_CHARGE_NAME)
    return name


def _price(text: str, thousands_mark: str) -> Decimal:
    if not text:
        raise Problem("no_price", _("Enter a price."))
    if (price := typed_input.read_money(text, thousands_mark)) > _MOST_PRICE:
        raise Problem("too_much", _("That amount is too large."))
    return price


def _chips(text: str) -> int:
    if not 0 <= (chips := typed_input.read_whole(text or "0")) <= MOST_CHIPS:
        message = _("Enter a number from %(least)s to %(most)s.")
        raise Problem("out_of_range", message, least=0, most=MOST_CHIPS)
    return chips


def _switch(text: str) -> bool:
    if text.lower() not in (*_YES, *_NO):
        _one_of(text, ("true", "false"))
    return text.lower() in _YES


def _one_of(text: str, options: Sequence[_Option]) -> _Option:
    if found := next((option for option in options if option == text), None):
        return found
    raise Problem("no_such_choice", _("Choose one of: %(options)s."), options=", ".join(options))
