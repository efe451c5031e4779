"""Values for the fields that a request leaves out, and the evenings that one tap sets up."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from fractions import Fraction
from math import gcd
from typing import Any
from zoneinfo import ZoneInfo

from blindup.common.problems import gettext_noop as _
from payouts.rules.money import AUTO
from structure.planning import night
from structure.planning.levels import in_chips
from structure.planning.rows import amounts_of, planned_minutes
from structure.planning.settings import (
    EXTRA_CHIPS,
    FEWEST_CHIPS,
    MOST_CHIPS,
    USUAL_SMALLEST_CHIPS,
    Settings,
)

USUAL = Settings(starts_at=0, ends_at=0)


def defaults_for(named: Mapping[str, Any], now: int) -> dict[str, Any]:
    """The usual value of every field, with the add-on and bonus rounded to the smallest chip."""
    chip = _smallest_chip(named)
    zone = ZoneInfo(named.get("tz", USUAL.tz))
    end = named.get("end", night.USUAL_END)
    start = night.usual_start(now, end, zone, named.get("level_minutes", 1))
    if length := _length(named):
        end = night.later_by(named.get("start", start), length)
    return {
        **asdict(USUAL),
        **_extras(chip, Fraction(1)),
        "smallest_chip": chip,
        "rounding": AUTO,
        "start": start,
        "end": end,
    }


def in_proportion(stack: int, named: Mapping[str, Any]) -> dict[str, int]:
    """A chip for this stack's first small blind, and an add-on and bonus in the usual proportion.

    >>> in_proportion(5_000, {})
    {'smallest_chip': 25, 'addon_chips': 15000, 'bonus_chips': 2000}
    """
    scale = Fraction(stack, USUAL.stack)
    small_blind = Fraction(stack, 2 * named.get("depth", USUAL.depth))
    chip = named.get("smallest_chip") or chip_paying(
        gcd(_step(stack, named), *amounts_of(named.get("rows", ()))), small_blind
    )
    return {"smallest_chip": chip, **_extras(chip, scale)}


def chip_paying(amount: int, at_most: Fraction | int) -> int:
    """The largest usual chip in which this amount can be paid."""
    chips = (chip for chip in USUAL_SMALLEST_CHIPS if chip <= at_most and amount % chip == 0)
    return max(chips, default=1)


def _length(named: Mapping[str, Any]) -> int | None:
    """The end of own rows is shown only where the host may promise another."""
    if named.get("rows") and (named.get("keep_time") or named.get("hard_stop")):
        return planned_minutes(named["rows"])
    return named.get("length")


def _smallest_chip(named: Mapping[str, Any]) -> int:
    """Own rows come with chips of their own, so beside them the usual one is only the largest."""
    if "smallest_chip" in named or not named.get("rows"):
        return int(named.get("smallest_chip", USUAL.smallest_chip))
    stack = named.get("stack", USUAL.stack)
    return chip_paying(_step(stack, named), min(USUAL.smallest_chip, stack // FEWEST_CHIPS))


def _step(stack: int, named: Mapping[str, Any]) -> int:
    """The largest amount that divides the stack and the other chips on offer."""
    return gcd(stack, *(named.get(name, 0) for name in EXTRA_CHIPS))


def _extras(chip: int, scale: Fraction) -> dict[str, int]:
    most = MOST_CHIPS // chip * chip
    return {
        "addon_chips": min(in_chips(USUAL.addon_chips * scale, chip), most),
        "bonus_chips": min(in_chips(USUAL.bonus_chips * scale, chip), most),
    }


_SET_BY_EVERY_PRESET = (
    *("stack", "smallest_chip", "depth", "level_minutes", "speed", "ante", "ante_from"),
    *("break_every", "break_minutes", "rebuys", "rebuy_minutes", "rebuys_expected"),
    *("addon_chips", "addon_minutes", "addon_break_minutes", "addon_share", "bonus_chips"),
)
_FREEZEOUT = {"rebuys": "none", "addon_chips": 0, "bonus_chips": 0}


@dataclass(frozen=True, slots=True)
class Preset:
    label: str
    # None leaves the end alone.
    minutes: int | None
    values: Mapping[str, object]


def _preset(label: str, minutes: int | None, **own: object) -> Preset:
    usual = {name: getattr(USUAL, name) for name in _SET_BY_EVERY_PRESET}
    return Preset(label, minutes, usual | own)


PRESETS = (
    _preset(_("Two-hour turbo"), 120, **_FREEZEOUT, stack=10_000, depth=50, level_minutes=10),
    _preset(_("Four hours, no rebuys"), 240, **_FREEZEOUT, level_minutes=20, break_every=4),
    _preset(_("Rebuy night"), None, break_every=6, break_minutes=15),
    _preset(
        _("Deep stack"),
        370,
        **_FREEZEOUT,
        stack=50_000,
        depth=250,
        level_minutes=20,
        break_every=5,
        ante="big_blind",
    ),
)


def has_ready_made_stack(values: Mapping[str, object]) -> bool:
    """Whether the stack is the usual one, or a preset's at that preset's depth."""
    return values["stack"] == USUAL.stack or any(
        all(values[name] == preset.values[name] for name in ("stack", "depth"))
        for preset in PRESETS
    )
