"""On the page, fields that the host has not typed follow the ones that they have.

The add-on's time follows the rebuys. With a chip case, the amounts are those of the best night
that it can play. Without one the stack stays as it is, and the other amounts follow it.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from structure.planning.chip_case.fitting import best_fit
from structure.planning.chip_case.shortage import least_to_buy
from structure.planning.defaults import USUAL, has_ready_made_stack, in_proportion
from structure.planning.rows import levels_in

FOLLOW_THE_CASE = ("stack", "smallest_chip", "addon_chips", "bonus_chips")

_SHAPE_THE_DEAL = (
    *(*FOLLOW_THE_CASE, "case", "players", "depth", "bonus_players", "addon_share"),
    *("rebuys", "rebuy_cap", "rebuys_expected", "rebuy_chips"),
)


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
    """The fields that stand where following would put them. An address says no more than that."""

    def stand(names: Collection[str]) -> bool:
        return all(values[name] == value for name, value in followed(values, names).items())

    names = ["addon_minutes"] if stand(["addon_minutes"]) else []
    if values["case"]:
        # An add-on or bonus of nothing may have been dropped to fit the case, or switched off.
        for group in (FOLLOW_THE_CASE, tuple(name for name in FOLLOW_THE_CASE if values[name])):
            if stand(group):
                return [*names, *group]
    elif has_ready_made_stack(values):
        names.append("stack")
    return names + [name for name in FOLLOW_THE_CASE[1:] if stand([name])]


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
