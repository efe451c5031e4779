"""Whether each value in a state or an event is one that a real game could hold."""

import re
from collections.abc import Callable
from dataclasses import is_dataclass
from decimal import Decimal
from functools import cache
from typing import Any, Literal, get_args, get_origin
from zoneinfo import available_timezones

from babel.numbers import is_currency

from blindup.common.fields import RangedField
from blindup.common.typed_input import LONGEST_NUMBER
from clock.game.events import Event
from clock.game.floor.names import LONGEST_NAME
from clock.game.inputs import EARLIEST_INSTANT, LARGEST_AMOUNT, LATEST_INSTANT
from clock.game.timing.controls import LONGEST_ROW_MS
from payouts.rules.money import STEPS
from payouts.rules.pool import LONGEST_CUT_LABEL
from payouts.rules.prize_list import LARGEST_PRIZE, LONGEST_THING
from structure.plan_fields import PlanFields
from structure.planning.chip_case.notation import MOST_OF_A_VALUE
from structure.planning.rows import LARGEST_FIGURE, LONGEST_NOTE, MOST_MINUTES
from structure.planning.settings import MOST_CHIPS

Check = Callable[[Any], object]

# Each is more than a game can reach, and small enough that sums of money stay exact.
_MOST_COUNT = 10**5
_MOST_ID = 10**9
_MOST_BLIND = 10**24
_MOST_SUM = LARGEST_AMOUNT * _MOST_COUNT

# What a database, a page or a workbook cannot hold.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def in_range(value: Any, name: str = "") -> bool:
    """Follows records and tuples down. A bare value needs the `name` of its check."""
    if value is None:
        return True
    if isinstance(value, tuple):
        return all(in_range(item, name) for item in value)
    record: type = type(value)
    if is_dataclass(record):
        return all(in_range(getattr(value, field), key) for field, key in checked(record))
    return bool(checks()[name](value))


@cache
def checked(record: Any) -> list[tuple[str, str]]:
    """Each field and the name of its check, but for those that parsing holds to their choices."""
    return [
        (name, f"{record.__name__}.{name}")
        for name, field in record.__dataclass_fields__.items()
        if field.type is not bool and get_origin(field.type) is not Literal
    ]


@cache
def checks() -> dict[str, Check]:
    """By `Record.field`: the same name means different things in different records."""
    found = {"at": _INSTANT, "name": _NAME}
    found |= {f"{event.__name__}.at": _INSTANT for event in get_args(Event)}
    for name, field in PlanFields.base_fields.items():
        if isinstance(field, RangedField):
            found[f"Settings.{name}"] = _between(field.min_value, field.max_value)
    for records, by_fields in _BY_RECORD.items():
        for names, check in by_fields.items():
            found |= {f"{one}.{name}": check for one in records.split() for name in names.split()}
    found["Replanned.level_minutes"] = found["Settings.level_minutes"]
    found["PrizesSet.places"] = found["Settings.places"]
    return found


def _between(least: int | Decimal, most: int | Decimal, decimals: int = LONGEST_NUMBER) -> Check:
    return lambda value: least <= value <= most and _decimals(value) <= decimals


def _decimals(value: int | Decimal) -> int:
    """Counted either way from the point, since 0E+99999 is in every range and is no number."""
    return abs(int(value.as_tuple().exponent)) if isinstance(value, Decimal) else 0


def _text(longest: int) -> Check:
    return lambda text: len(text) <= longest and not _NOT_TEXT.search(text)


_zones = cache(available_timezones)

_INSTANT = _between(EARLIEST_INSTANT, LATEST_INSTANT)
_MINUTES = _between(1, MOST_MINUTES)
_ID = _between(1, _MOST_ID)
_COUNT = _between(0, _MOST_COUNT)
_NAME = _text(LONGEST_NAME)
_CHIP_VALUE = _between(1, LARGEST_FIGURE)
_CHIPS = _between(0, LARGEST_FIGURE)
_EXTRA_CHIPS = _between(-2 * LARGEST_FIGURE, LARGEST_FIGURE)
_PRICE = _between(0, LARGEST_AMOUNT, decimals=2)
_SUM = _between(0, _MOST_SUM, decimals=2)
_SIGNED_SUM = _between(-_MOST_SUM, _MOST_SUM, decimals=2)
_PERCENT = _between(0, 100)

_BY_RECORD: dict[str, dict[str, Check]] = {
    "State": {
        "end_time stop_at started_at finished_at": _INSTANT,
        "chip_values": _CHIP_VALUE,
        "last_player_id box_holder": _ID,
        "last_fact_id": _between(0, _MOST_ID),
        "steered_level furthest_row": _COUNT,
    },
    "Settings": {
        "starts_at ends_at": _INSTANT,
        "currency": is_currency,
        "tz": lambda zone: zone in _zones(),
        "bounty": _PRICE,
    },
    "Settings HouseTerms": {
        "buy_in kept_back cut_per_entry added_money guarantee": _PRICE,
        "cut_percent extras_cut_percent": _PERCENT,
        "cut_label": _text(LONGEST_CUT_LABEL),
        "rebuy_chips": _between(1, MOST_CHIPS),
    },
    "Settings PricesSet": {"rebuy_price addon_price": _PRICE},
    "Settings PrizesSet": {
        "shares": _between(Decimal("0.000001"), 100, decimals=6),
        "rounding": lambda step: step in STEPS and _decimals(step) <= 2,
    },
    "ListedPrize": {
        "share": _PERCENT,
        "amount": _between(0, LARGEST_PRIZE, decimals=2),
        "thing": _text(LONGEST_THING),
    },
    "OwnedChips": {
        "value": _CHIP_VALUE,
        "count": _between(0, MOST_OF_A_VALUE),
        "colour": re.compile("(#[0-9a-fA-F]{6})?").fullmatch,
    },
    "Structure": {"last_rebuy_level addon_level": _COUNT},
    "Level": {"small big": _between(1, _MOST_BLIND), "ante": _between(0, _MOST_BLIND)},
    "Level Break": {"minutes": _MINUTES, "note": _text(LONGEST_NOTE)},
    "ColourUp": {"value": _CHIP_VALUE, "row": _COUNT},
    "Timer": {"running_since": _INSTANT},
    "Position": {"row": _COUNT, "remaining_ms": _between(1, LONGEST_ROW_MS)},
    "Replanned": {"end_time": _INSTANT},
    "Replanned EndingSet": {"stop_at": _INSTANT},
    "Steered": {"level": _COUNT, "basis": _between(0, 2**32)},
    "ClockStepped": {"was": _INSTANT},
    "Noted": {"paused_at": _INSTANT, "furthest_row": _COUNT},
    "Player": {
        "id": _ID,
        "name": _NAME,
        "rebuys addons bonuses rebuys_without_bounty": _COUNT,
        "knockout_parts": _between(0, _MOST_ID),
        "extra_chips": _EXTRA_CHIPS,
        "spent_on_rebuys spent_on_addons paid bounty bounties_won bounty_forfeited": _SUM,
    },
    "Seat": {"table seat": _between(1, _MOST_COUNT)},
    "Exit": {
        "order": _between(0, _MOST_ID),
        "finer": _between(-_MOST_COUNT, _MOST_ID),
        "at": _INSTANT,
        "level": _COUNT,
    },
    "Seating": {
        "table_size final_table_size": _between(2, 10),
        "balance_gap": _between(2, 3),
        "drawn_at": _INSTANT,
        "put_off_at": _COUNT,
    },
    "SeatChange": {"player": _ID, "at": _INSTANT},
    "Story": {"id": _ID},
    "Bust Purchase Payment": {"id player": _ID},
    "Bust": {"hand by": _ID, "at": _INSTANT, "bounty": _SUM, "chips_removed": _CHIPS},
    "Purchase": {"price bounty": _PRICE, "extra_chips": _EXTRA_CHIPS},
    "Payment": {"amount": _SIGNED_SUM},
    "Repricing": {"price": _PRICE, "last_fact_id": _between(0, _MOST_ID)},
    "Deal": {"left_to_play_for": _SUM},
    "Share": {"player": _ID, "amount": _SUM},
    "Stack": {"player": _ID, "chips": _CHIPS},
    "Handover": {"payer payee": _ID, "amount": _SUM},
    "Settled": {"box_holder": _ID, "names": _NAME},
    "Win": {"name": _NAME, "amount": _SUM},
    "RosterChanged": {
        "removed subjects": _ID,
        "names": _NAME,
        "more_subjects place": _COUNT,
        "amount": _SIGNED_SUM,
    },
}
