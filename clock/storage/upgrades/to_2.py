"""From format 1 to 2, over parsed JSON. The defaults of its other fields give the same figures."""

from typing import Any

_ABOUT_ITS_FIRST_PLAYER = ("rebuy", "addon", "bonus", "enter", "rename", "mark_paid", "move")


def event(record: dict[str, Any]) -> dict[str, Any]:
    """Say whom a line of the log is about."""
    cause, players = record.get("cause"), record.get("players", [])
    if cause == "eliminate":
        record["subjects"] = [one["id"] for one in reversed(players) if one.get("exit")]
    elif cause == "remove":
        record["subjects"] = record["removed"]
    elif cause in _ABOUT_ITS_FIRST_PLAYER:
        record["subjects"] = [players[0]["id"]]
    return record
