"""The kinds of value in a command, taken from JSON or as people type them."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import time
from decimal import Decimal
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel, BeforeValidator, Field, PlainValidator, ValidationInfo, create_model

from blindup.common import typed_input
from blindup.common.declarations import Choice, Kind, Length, Lines, Number, Switch, Text, Whole
from blindup.common.instants import EARLIEST_INSTANT, LATEST_INSTANT
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from blindup.common.ranges import MOST_ID
from clock.game.floor.names import check_name_count, clean_name, read_names
from clock.game.ledger.facts import MOST_WINNERS
from payouts.rules.charge_lists import read_charges
from payouts.rules.charges import MOST_CHARGES, Charge
from payouts.rules.kinds import Amount, Bands, Charges
from payouts.rules.money import LARGEST_AMOUNT, Rounding, read_rounding, read_step
from payouts.rules.places import MOST_PLACES
from payouts.rules.prize_list import ListedPrize
from payouts.rules.prize_table import Band
from payouts.rules.shares import read_shares
from payouts.rules.terms import HOUSE_RULES, PRIZE_LIST
from structure.planning.rows import LARGEST_FIGURE, Row
from structure.planning.settings import MOST_CHIPS, MOST_PLAYERS
from structure.sheets.records import rows_from_json

_MINUS = re.compile(r"^(\D{0,5}?)[-−–]")
_MOST_DECIMALS = 6


def whole(least: int, most: int, *, of_minutes: bool = False) -> PlainValidator:
    return _whole(Length(least, most) if of_minutes else Whole(least, most))


def _whole(kind: Whole) -> PlainValidator:
    def validate(value: object) -> int:
        number = value if type(value) is int else kind.read(typed_input.as_typed(value))
        _check_range(number, kind)
        return number

    return _read_by(validate, Annotated[int, Field(ge=kind.least, le=kind.most)] | str)


def _check_range(number: int | Decimal, kind: Whole | Number) -> None:
    if not kind.least <= number <= kind.most:
        text = _("Enter a number from %(least)s to %(most)s.")
        raise Problem("out_of_range", text, least=kind.least, most=kind.most)


def _read_by(read: Callable[..., object], sent: object) -> PlainValidator:
    """`sent` is what the interface's description says that a script may send."""
    return PlainValidator(read, json_schema_input_type=sent)


def listed(most: int) -> BeforeValidator:
    """One item or a list of them, counted before any is looked at."""

    def validate(value: Any) -> Any:
        return _items(value, most)

    return BeforeValidator(validate)


def _items(value: Any, most: int) -> list[Any] | tuple[Any, ...]:
    items = value if isinstance(value, list | tuple) else [value]
    if len(items) > most:
        raise Problem("too_many", _("List at most %(most)s."), most=most)
    return items


def _thousands_mark(info: ValidationInfo) -> str:
    return str((info.context or {}).get("thousands_mark", ","))


def _money(value: object, info: ValidationInfo) -> Decimal:
    amount = typed_input.read_money(typed_input.as_typed(value), _thousands_mark(info))
    if amount > LARGEST_AMOUNT:
        raise Problem("too_much", _("That amount is too large."))
    return amount


def _signed_money(value: object, info: ValidationInfo) -> Decimal:
    size, is_negative = _MINUS.subn(r"\1", typed_input.as_typed(value))
    return -_money(size, info) if is_negative else _money(size, info)


def _number(kind: Number) -> PlainValidator:
    def validate(value: object) -> Decimal:
        number = typed_input.read_decimal(typed_input.as_typed(value), below_a_thousand=True)
        _check_range(number, kind)
        return round(number, _MOST_DECIMALS)

    return _read_by(validate, str | float)


def _shares(value: object) -> tuple[Decimal, ...]:
    typed = "; ".join(map(typed_input.as_typed, _items(value, MOST_PLACES)))
    if len(typed) > MOST_PLACES * typed_input.LONGEST_NUMBER:
        raise Problem("too_many_shares", _("Enter at most %(most)s shares."), most=MOST_PLACES)
    return read_shares(typed) if typed else ()


def _lines(kind: Lines, item: Any = float) -> PlainValidator:
    def validate(value: object, info: ValidationInfo) -> tuple[Any, ...]:
        lines = map(kind.line_of, _items(value, kind.most))
        return kind.read("\n".join(lines), _thousands_mark(info))

    return _read_by(validate, list[str | item] | str)


def _text(kind: Text) -> PlainValidator:
    def validate(value: object) -> str:
        typed = typed_input.as_typed(value)
        if len(typed) > kind.longest:
            raise Problem("too_long", _("Enter at most %(most)s characters."), most=kind.longest)
        return clean_name(typed)[: kind.longest]

    return _read_by(validate, str)


def _charges(value: object, info: ValidationInfo) -> tuple[Charge, ...]:
    return read_charges(value, _thousands_mark(info))


def _charge_names(value: object) -> tuple[str, ...]:
    """A list, or the lines of a form's field."""
    return tuple(
        map(_name, _items(value.split("\n") if isinstance(value, str) else value, 2 * MOST_CHARGES))
    )


def _rounding(value: object) -> Rounding:
    return read_rounding(typed_input.as_typed(value))


def _step(value: object) -> Decimal:
    return read_step(typed_input.as_typed(value))


def _name(value: object) -> str:
    if not isinstance(value, str):
        raise Problem("not_a_name", _("Enter a name."))
    return clean_name(value)


def read_name_list(value: object) -> tuple[str, ...]:
    """Names from a list, or from pasted text."""
    if isinstance(value, str):
        names = read_names(value)
    else:
        items = value if isinstance(value, list | tuple) and value else [value]
        check_name_count(len(items))
        names = list(map(_name, items))
    if not any(names):
        raise Problem("no_names", _("Enter at least one name."))
    return tuple(filter(None, names))


def _player(value: object) -> int | str:
    return value if type(value) is int else _name(value)


def _end(value: object) -> int | time:
    with suppress(ValueError, OverflowError):
        if EARLIEST_INSTANT <= (instant := int(float(str(value)))) < LATEST_INSTANT:
            return instant
    return typed_input.read_time(str(value))


def _zone(value: object) -> ZoneInfo:
    return ZoneInfo(typed_input.read_zone(typed_input.as_typed(value)))


Money = Annotated[Decimal, _read_by(_money, str | float)]
SignedMoney = Annotated[Decimal, _read_by(_signed_money, str | float)]
Shares = Annotated[tuple[Decimal, ...], _read_by(_shares, list[str | float] | str)]
PrizeList = Annotated[tuple[ListedPrize, ...], _lines(PRIZE_LIST)]
PrizeTable = Annotated[tuple[Band, ...], _lines(Bands(), dict[str, Any])]
StepOrAuto = Annotated[Rounding, _read_by(_rounding, str | float)]
Step = Annotated[Decimal, _read_by(_step, str | float)]
Name = Annotated[str, _read_by(_name, str)]
Names = Annotated[tuple[str, ...], _read_by(read_name_list, list[str] | str)]
ChargeNames = Annotated[tuple[str, ...], _read_by(_charge_names, list[str] | str)]
End = Annotated[int | time, _read_by(_end, int | str)]
Zone = Annotated[ZoneInfo, _read_by(_zone, str)]
Rows = Annotated[tuple[Row, ...], _read_by(rows_from_json, list[dict[str, Any]])]
Index = Annotated[int, whole(0, 1_000_000)]
LevelNumber = Annotated[int, whole(1, 10_000)]
FactId = Annotated[int, whole(1, MOST_ID)]
BoughtChips = Annotated[int, whole(1, MOST_CHIPS)]
CountedChips = Annotated[int, whole(0, LARGEST_FIGURE)]
TableSize = Annotated[int, whole(2, 10)]
Who = Annotated[int | str, _read_by(_player, int | str)]
"""A player's id or name."""
Several = Annotated[tuple[Who, ...], listed(MOST_PLAYERS)]
Few = Annotated[tuple[Who, ...], listed(MOST_WINNERS)]
"""The players of one hand."""


def _sent_as(kind: Kind) -> Any:
    match kind:
        case Switch() | Choice():
            return kind.json_type()
        case Whole():
            return Annotated[int, _whole(kind)]
        case Number():
            return Annotated[Decimal, _number(kind)]
        case Amount():
            return Money
        case Text():
            return Annotated[str, _text(kind)]
        case Lines():
            return Annotated[tuple[Any, ...], _lines(kind)]
        case Charges():
            return Annotated[tuple[Charge, ...], _read_by(_charges, list[dict[str, Any]] | str)]
    raise TypeError(f"A command cannot read {kind}.")


_RULES: dict[str, Any] = {
    name: (_sent_as(rule.kind) | None, None) for name, rule in HOUSE_RULES.items()
}
# The fields of `set_terms`, each of which may be left out.
HouseRules: Any = create_model("HouseRules", **_RULES)
# An empty string resets a rule that starts empty.
EMPTY_RULES = {
    name: rule.default for name, rule in HOUSE_RULES.items() if rule.default in (None, "", ())
}


def rules_sent(command: BaseModel) -> dict[str, Any]:
    """The house rules that a `set_terms` changes, ready for `replace`."""
    return {name: getattr(command, name) for name in command.model_fields_set & HOUSE_RULES.keys()}
