"""A season as the JSON interface gives it."""

from collections import defaultdict
from typing import Any

from clubs import scores, seasons
from clubs.display.champions import champions
from clubs.display.finals import stacks_of
from clubs.display.rows import named
from clubs.display.tables import table_of
from clubs.models import Result, Season
from clubs.rules.points import as_number
from clubs.rules.standings import Standing

Json = dict[str, Any]

_IN_POINTS = ("rest", "turning_up", "knockout", "missed")
_AS_STORED = ("best", "least_nights", "rank_by", "ties", "guests", "doubling")


def season_as_json(season: Season, with_money: bool) -> Json:
    table, played = table_of(season), season.nights.played()
    names = {member.pk: str(member) for member in season.club.members.only("name", "club")}
    results, stacks = defaultdict(list), stacks_of(season)
    for result in played.members_results().best_first():
        name = names.get(result.member_id or 0, "")
        results[result.night_id].append(_result(result, name, with_money))
    nights = [
        {
            "id": night.pk,
            "date": night.date,
            "name": night.name,
            "weight": night.weight,
            **({"final": True} if night.is_final else {}),
            "fault": scores.explain_fault(night) or None,
            "results": results[night.pk],
        }
        for night in played
    ]
    return {
        "id": season.pk,
        "name": season.name,
        **_scoring(season),
        "final": season.final,
        "champion": ", ".join(champions(season, table)) or None,
        "standings": [
            _standing(name, one) | ({"stack": stacks.get(one.member)} if season.final else {})
            for name, one in named(table)
        ],
        "nights": nights,
        "unfinished": list(season.nights.unfinished().values("id", "date", "name")),
        "disputed": list(season.nights.disputed().values("id", "date", "name")),
        "pot": seasons.pot_of(season),
    }


def _scoring(season: Season) -> Json:
    return {
        "method": season.method,
        "formula": season.formula if season.method == "formula" else "",
        "table": [as_number(points) for points in season.table if season.method == "table"],
        **{name: as_number(getattr(season, name)) for name in _IN_POINTS},
        **{name: getattr(season, name) for name in _AS_STORED},
    }


def _standing(name: str, standing: Standing) -> Json:
    return {
        "rank": standing.rank,
        "name": name,
        "points": as_number(standing.points),
        "total": as_number(standing.total),
        "nights": standing.nights,
        "wins": standing.wins,
        "knockouts": as_number(standing.knockouts),
        "movement": standing.movement,
    }


def _result(result: Result, name: str, with_money: bool) -> Json:
    return {
        "name": name,
        "place": result.place,
        "points": as_number(result.points),
        "knockouts": as_number(result.knockouts),
        **({"won": result.won, "spent": result.spent} if with_money else {}),
    }
