"""Rebuys, the add-on and the bonus as switches. They store nothing: each changes its settings."""

from collections.abc import Collection, Mapping
from typing import Any

from structure.planning.defaults import USUAL, in_proportion

SWITCHES = ("rebuys", "addon", "bonus")
# The chips of each extra, and the settings that show that a host has thought about it.
_EXTRAS = {
    "addon_chips": ("addon_price", "addon_share", "addon_break_minutes"),
    "bonus_chips": ("bonus_players",),
}


def is_on(switch: str, values: Mapping[str, Any]) -> bool:
    if switch == "rebuys":
        return bool(values["rebuys"] != "none")
    return bool(values[f"{switch}_chips"] and (switch == "addon" or values["bonus_players"]))


def flipped(switch: str, values: Mapping[str, Any], following: Collection[str]) -> dict[str, Any]:
    """The settings that a tap changes. Rebuys take the extras that nobody chose with them."""
    chips = f"{switch}_chips"
    if switch == "rebuys":
        if is_on(switch, values):
            return {"rebuys": "none", **dict.fromkeys(untouched_extras(values, following), 0)}
        return {"rebuys": USUAL.rebuys}
    if is_on(switch, values):
        return {chips: 0}
    usual = in_proportion(values["stack"], {"smallest_chip": values["smallest_chip"]})
    if switch == "bonus" and not values["bonus_players"]:
        return {chips: usual[chips], "bonus_players": USUAL.bonus_players}
    return {chips: usual[chips]}


def untouched_extras(values: Mapping[str, Any], following: Collection[str]) -> list[str]:
    """The chips' fields of an add-on and a bonus that are only there because they are usual."""
    return [
        chips
        for chips, details in _EXTRAS.items()
        if (chips in following or values[chips] == getattr(USUAL, chips))
        and all(values[name] == getattr(USUAL, name) for name in details)
    ]
