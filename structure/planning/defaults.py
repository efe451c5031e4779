"""Values for the fields that the host has not typed, and the evenings that one tap sets up.

On the page, such fields follow the typed ones. The add-on's time follows the rebuys. With a chip
case, the amounts are those of the best night that it can play. Without one the stack stays as it
is, and the other amounts follow it.
"""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from math import gcd
from typing import Any
from zoneinfo import ZoneInfo

from blindup.common.problems import gettext_noop as _
from payouts.rules.money import AUTO
from structure.planning import night
from structure.planning.chip_case.fitting import best_fit
from structure.planning.chip_case.shortage import least_to_buy
from structure.planning.levels import in_chips
from structure.planning.rows import amounts_of, levels_in, planned_minutes
from structure.planning.settings import (
    EXTRA_CHIPS,
    FEWEST_CHIPS,
    MOST_CHIPS,
    USUAL_SMALLEST_CHIPS,
    Settings,
)

USUAL = Settings(starts_at=0, ends_at=0)

FOLLOW_THE_CASE = ("stack", "smallest_chip", "addon_chips", "bonus_chips")
_SHAPE_THE_DEAL = (
    *("charges", "reentries", "reentries_expected"),
    *(*FOLLOW_THE_CASE, "case", "players", "depth", "bonus_players", "addon_share"),
    *("rebuys", "rebuy_cap", "rebuys_expected", "rebuy_chips"),
)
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


def followed(values: Mapping[str, Any], following: Collection[str]) -> dict[str, int]:
    """What the `following` fields become, given the values of the form."""
    free = [name for name in FOLLOW_THE_CASE if name in following]
    typed = {name: values[name] for name in values if name not in free and values[name] is not None}
    if typed.get("rebuys") == "none":
        typed.pop("rebuy_chips", None)
    stack = values.get("stack", USUAL.stack)
    found = {
        "addon_minutes": values.get("rebuy_minutes", USUAL.rebuy_minutes),
        "stack": stack,
        **in_proportion(stack, typed),
        **(_from_case(typed, free) if free and typed.get("case") else {}),
    }
    return {name: value for name, value in found.items() if name in following}


def seem_to_follow(values: Mapping[str, Any]) -> list[str]:
    """The fields that hold what `followed` would give. An address does not say which were typed."""

    def stand(names: Collection[str]) -> bool:
        return all(values[name] == value for name, value in followed(values, names).items())

    names = ["addon_minutes"] if stand(["addon_minutes"]) else []
    if values["case"]:
        # An add-on or bonus of nothing may have been dropped to fit the case, or switched off.
        for group in (FOLLOW_THE_CASE, tuple(name for name in FOLLOW_THE_CASE if values[name])):
            if stand(group):
                return [*names, *group]
    elif _has_ready_made_stack(values):
        names.append("stack")
    return names + [name for name in FOLLOW_THE_CASE[1:] if stand([name])]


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
    """In minutes. Own rows give it only if the game must end on time."""
    if named.get("rows") and (named.get("keep_time") or named.get("hard_stop")):
        return planned_minutes(named["rows"])
    return named.get("length")


def _smallest_chip(named: Mapping[str, Any]) -> int:
    """Own rows may need a smaller chip than the usual one, but never get a larger."""
    if "smallest_chip" in named or not named.get("rows"):
        return int(named.get("smallest_chip", USUAL.smallest_chip))
    stack = named.get("stack", USUAL.stack)
    return chip_paying(_step(stack, named), min(USUAL.smallest_chip, stack // FEWEST_CHIPS))


def _step(stack: int, named: Mapping[str, Any]) -> int:
    """The largest amount that divides the stack and the other chips on offer."""
    of_charges = (charge.chips for charge in named.get("charges", ()))
    return gcd(stack, *of_charges, *(named.get(name, 0) for name in EXTRA_CHIPS))


def _extras(chip: int, scale: Fraction) -> dict[str, int]:
    most = MOST_CHIPS // chip * chip
    return {
        "addon_chips": min(in_chips(USUAL.addon_chips * scale, chip), most),
        "bonus_chips": min(in_chips(USUAL.bonus_chips * scale, chip), most),
    }


def _from_case(typed: Mapping[str, Any], free: Collection[str]) -> dict[str, int]:
    """A case that can play no night gets the one for which there is least to buy."""
    usual = in_proportion(typed.get("stack", USUAL.stack), typed)
    shaping: dict[str, Any] = {name: typed[name] for name in _SHAPE_THE_DEAL if name in typed}
    wish = replace(USUAL, **{**usual, **shaping})
    own = typed.get("rows", ()) if levels_in(typed.get("rows", ())) else ()
    night = best_fit(wish, free, own)
    if not night and "stack" in free and (least := least_to_buy(wish, free, own)):
        night = least[0]
    return {name: getattr(night, name) for name in free} if night else {}


def _has_ready_made_stack(values: Mapping[str, object]) -> bool:
    """Whether the stack is the usual one, or a preset's at that preset's depth."""
    return values["stack"] == USUAL.stack or any(
        all(values[name] == preset.values[name] for name in ("stack", "depth"))
        for preset in PRESETS
    )
