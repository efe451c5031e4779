"""Figures over all of a club's seasons. A night that does not count is in none, but for a final."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db.models import Count, F, Min, Q, Sum

from clock.game.floor.names import same_name_key
from clubs.members import by_name
from clubs.models import Adjustment, Club, Member
from payouts.rules.money import CENT


@dataclass(frozen=True, slots=True, kw_only=True)
class Career:
    member: Member
    points: int
    nights: int
    wins: int
    best: int | None
    knockouts: int
    won: Decimal
    spent: Decimal

    @property
    def net(self) -> Decimal:
        return self.won - self.spent


@dataclass(frozen=True, slots=True)
class Rivalry:
    other: Member
    ahead: int
    behind: int
    level: int


def careers(club: Club, only: Member | None = None) -> list[Career]:
    """Most points first. A guest has one only on their own page."""
    results = club.nights.played().filter(Q(weight__gt=0) | Q(is_final=True)).members_results()
    sums = (
        (results.filter(member=only) if only else results.filter(member__guest=False))
        .values("member")
        .annotate(
            total=Sum("points"),
            played=Count("pk"),
            wins=Count("pk", filter=Q(place=1)),
            best=Min("place"),
            hits=Sum("knockouts"),
            winnings=Sum(F("prize") + F("bounties") + F("side_pots")),
            costs=Sum(F("buyin_cost") + F("rebuy_cost") + F("addon_cost")),
        )
    )
    loose = Adjustment.objects.filter(season__in=club.seasons.kept(), night=None)
    added = dict(loose.values_list("member").annotate(Sum("points")))
    members = club.members.in_bulk()
    found = [
        _career(members[row["member"]], row, int(added.get(row["member"], 0)))
        for row in sums
        if row["member"] in members
    ]
    return sorted(found, key=lambda one: (-one.points, -one.wins, same_name_key(one.member.name)))


def _career(member: Member, sums: Any, added: int) -> Career:
    return Career(
        member=member,
        points=int(sums["total"]) + added,
        nights=sums["played"],
        wins=sums["wins"],
        best=sums["best"],
        knockouts=int(sums["hits"]),
        won=sums["winnings"].quantize(CENT),
        spent=sums["costs"].quantize(CENT),
    )


def rivalries(member: Member) -> list[Rivalry]:
    """Who finished higher on the nights that both played. The most often met come first."""
    placed = member.club.nights.counted().members_results().exclude(place=None)
    own = placed.filter(member=member)
    own_places = dict(own.values_list("night", "place"))
    others = placed.filter(night__in=own.values("night")).exclude(member=member)
    tally: Counter[tuple[int, int]] = Counter()
    for night, other, place in others.values_list("night", "member", "place"):
        mine, theirs = own_places.get(night) or 0, place or 0
        tally[other, (mine < theirs) - (mine > theirs)] += 1
    found = [
        Rivalry(other, tally[other.pk, 1], tally[other.pk, -1], tally[other.pk, 0])
        for other in by_name(member.club.members.all())
    ]
    met = [one for one in found if one.ahead or one.behind or one.level]
    return sorted(met, key=lambda one: -(one.ahead + one.behind + one.level))
