"""How one snapshot's long lists differ from the next's, for `?v=2`. deltas.js is the other half."""

from itertools import groupby

from clock.game.public_view import Json

# A shift takes about as many bytes as a player, and each is tried on every player.
_LEAST_SHIFTED = 3
_MOST_SHIFTS = 5


def shortened(changed: Json, before: Json) -> Json:
    """These changes to a snapshot, with the players and the seating only where they differ."""
    short = dict(changed)
    if before.get("players") and changed.get("players"):
        short["player_changes"] = _player_changes(before["players"], short.pop("players"))
    if before.get("seating") and changed.get("seating"):
        short["seating_changes"] = _seating_changes(before["seating"], short.pop("seating"))
    return short


def _player_changes(old: list[Json], new: list[Json]) -> Json:
    shifts = _shifts(old, new)
    moved = [_shifted(player, shifts) for player in old] if shifts else old
    return {"shifts": shifts, **_list_changes(moved, new, "id")}


def _seating_changes(old: Json, new: Json) -> Json:
    changed = {key: value for key, value in new.items() if old.get(key) != value}
    return {**changed, "buttons": _list_changes(old["buttons"], new["buttons"], "table")}


def _list_changes(old: list[Json], new: list[Json], key: str) -> Json:
    known = {item[key]: item for item in old}
    return {
        "changed": [item for item in new if known.get(item[key]) != item],
        "removed": sorted(known.keys() - {item[key] for item in new}),
    }


def _shifts(old: list[Json], new: list[Json]) -> list[Json]:
    """The spans of places that move together, as when a late entry renumbers all who are out."""
    places = {player["id"]: player["place"] for player in old}
    moves = sorted(
        (was, player["place"] - was)
        for player in new
        if player["place"] and (was := places.get(player["id"]))
    )
    spans = ((by, list(span)) for by, span in groupby(moves, key=lambda move: move[1]) if by)
    return [
        {"from": span[0][0], "to": span[-1][0], "by": by}
        for by, span in spans
        if len(span) >= _LEAST_SHIFTED
    ][:_MOST_SHIFTS]


def _shifted(player: Json, shifts: list[Json]) -> Json:
    for shift in shifts:
        if shift["from"] <= (player["place"] or 0) <= shift["to"]:
            return {**player, "place": player["place"] + shift["by"]}
    return player
