"""A club copies a night's results: games are purged, and their prizes follow today's rules."""

import datetime
from decimal import Decimal
from typing import Any
from uuid import uuid4

from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse

from clock.game.floor.names import LONGEST_NAME
from clubs.models import columns
from clubs.models.club import Club, Member
from clubs.models.seasons import Season

# Begins the identity of a night as it was before an import corrected it. It counts as deleted,
# and stays for as long as that import can be taken back.
REPLACED = "was:"


def new_identity() -> str:
    return f"typed:{uuid4()}"


class NightQuerySet(models.QuerySet["Night"]):
    def kept(self) -> "NightQuerySet":
        return self.filter(deleted_at=None, season__deleted_at=None)

    def played(self) -> "NightQuerySet":
        return self.kept().filter(finished=True)

    def unfinished(self) -> "NightQuerySet":
        return self.kept().filter(finished=False)

    def counted(self) -> "NightQuerySet":
        return self.played().exclude(weight=0)

    def finals(self) -> "NightQuerySet":
        return self.kept().filter(is_final=True)

    def replaced(self) -> "NightQuerySet":
        return self.filter(identity__startswith=REPLACED)

    def but_replaced(self) -> "NightQuerySet":
        return self.exclude(identity__startswith=REPLACED)

    def disputed(self) -> "NightQuerySet":
        other = models.F("disputed_by")
        return self.played().filter(edited=False, games__code=other).exclude(game_code=other)

    def members_results(self) -> "ResultQuerySet":
        return Result.objects.filter(night__in=self.values("pk")).exclude(member=None)


class Night(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="nights")
    season = models.ForeignKey(Season, models.CASCADE, related_name="nights")
    # What makes it the same night when it comes again: "game:…", "td:…", "sheet:…", "typed:…".
    identity = models.CharField(max_length=100, default=new_identity)
    # None where a sheet gave only a name. It then stands among the nights of the day it `follows`.
    date = models.DateField(null=True, blank=True)
    follows = models.DateField(null=True, blank=True)
    # An instant or a count that orders the nights of one day, or 0.
    started_at = models.BigIntegerField(default=0)
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    remark = models.TextField(blank=True)
    # An unfinished night is kept and asked about, but scores nothing.
    finished = models.BooleanField(default=True)
    # 2 counts double, and 0 not at all.
    weight = models.PositiveSmallIntegerField(default=1)

    # The formula that came with it. It and the points brought stand while `keeps_points`.
    formula = models.TextField(blank=True)
    keeps_points = models.BooleanField(default=False)
    # Why its formula gives no points: the text and values of a `Problem`.
    fault = models.JSONField(null=True, blank=True)

    # None leaves each of these three to be counted from the results.
    players = models.PositiveIntegerField(null=True, blank=True)
    paid_places = models.PositiveIntegerField(null=True, blank=True)
    pot = models.DecimalField(max_digits=columns.DIGITS, decimal_places=2, null=True, blank=True)
    buy_in = columns.money()
    cut = columns.money()
    cut_is_for_pot = models.BooleanField(default=True)
    # A final has no weight. What it took from the season pot is recorded only here.
    is_final = models.BooleanField(default=False)
    from_pot = columns.money()
    figures = columns.figures()

    # The games that may write its results: the first, and the copies that the secretary trusts.
    # No constraint: it would lock the club and then the game, and deadlock with the game's writer.
    games = models.ManyToManyField("clock.Game", db_constraint=False, related_name="nights")
    # The game that wrote them last, and its version then.
    game_code = models.CharField(max_length=6, blank=True)
    game_version = models.PositiveIntegerField(default=0)
    # Another of its games, which had these same results until its end was taken back.
    reopened_in = models.CharField(max_length=6, blank=True)
    # One that has other results, about which the secretary is asked.
    disputed_by = models.CharField(max_length=6, blank=True)
    # Once the secretary has edited the results, the game no longer writes them.
    edited = models.BooleanField(default=False)
    imported = columns.from_import("nights")
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = NightQuerySet.as_manager()

    class Meta:
        ordering = [Coalesce("date", "follows").asc(nulls_first=True), "started_at", "pk"]
        # The identity leads, so that a loaded game finds its night in any club.
        constraints = [models.UniqueConstraint(fields=["identity", "club"], name="each_night_once")]

    def __str__(self) -> str:
        return self.name or str(self.date or "")

    def get_absolute_url(self) -> str:
        return reverse("clubs:night", args=[self.club.code, self.pk])

    def mark_worked_on(self) -> None:
        """So that an imported night can still be restored after its import is taken back."""
        Night.objects.filter(pk=self.pk).exclude(imported=None).update(edited=True)

    @property
    def position(self) -> tuple[datetime.date, int, int]:
        """Sorts as the database does."""
        return self.date or self.follows or datetime.date.min, self.started_at, self.pk or 2**63

    @property
    def is_deleted(self) -> bool:
        return bool(self.deleted_at or self.season.deleted_at)

    @property
    def has_own_points(self) -> bool:
        return bool(self.formula) or self.results.exclude(brought=None).exists()


class ResultQuerySet(models.QuerySet["Result"]):
    def best_first(self) -> "ResultQuerySet":
        return self.order_by(models.F("place").asc(nulls_last=True), "-points", "pk")

    def with_is_guest(self) -> Any:
        """For reading as rows, which lack the property."""
        return self.annotate(is_guest=Coalesce("member__guest", "entered_as_guest"))


class Result(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="results", db_index=False)
    # None is an entry that was never named. It takes its place, and is in no table.
    member = models.ForeignKey(
        Member, models.RESTRICT, null=True, blank=True, related_name="results"
    )
    # Tied players share the best of their places. None where a sheet gave only points.
    place = models.PositiveIntegerField(null=True, blank=True)
    # The night's score, which `clubs.scores.rescore` works out from all the rest.
    points = columns.units()
    # Points that came with the night.
    brought = models.BigIntegerField(null=True, blank=True)

    knockouts = columns.units()
    reentries = models.PositiveIntegerField(default=0)
    rebuys = models.PositiveIntegerField(default=0)
    addons = models.PositiveIntegerField(default=0)
    round_out = models.PositiveIntegerField(default=0)
    # With their re-entries, their bounty and all charges.
    buyin_cost = columns.money()
    rebuy_cost = columns.money()
    addon_cost = columns.money()
    prize = columns.money()
    bounties = columns.money()
    # With any other winnings.
    side_pots = columns.money()
    figures = columns.figures()

    # Who this was in the game, so that a member who is renamed or merged keeps the result.
    player_id = models.PositiveIntegerField(null=True, blank=True)
    entered_as = models.CharField(max_length=LONGEST_NAME, blank=True)
    entered_as_guest = models.BooleanField(default=False)

    objects = ResultQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "member"], name="one_result_each")]

    def __str__(self) -> str:
        return f"place {self.place}"

    @property
    def is_guest(self) -> bool:
        return self.member.guest if self.member else self.entered_as_guest

    @property
    def spent(self) -> Decimal:
        return self.buyin_cost + self.rebuy_cost + self.addon_cost

    @property
    def won(self) -> Decimal:
        return self.prize + self.bounties + self.side_pots


class Adjustment(models.Model):
    """Points added or taken. With a night they are part of its score, and else of the season's."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="adjustments")
    night = models.ForeignKey(
        Night, models.CASCADE, null=True, blank=True, related_name="adjustments"
    )
    member = models.ForeignKey(Member, models.RESTRICT, related_name="adjustments")
    points = columns.units()
    reason = models.CharField(max_length=columns.LONGEST_NOTE)
    imported = columns.from_import("adjustments")

    def __str__(self) -> str:
        return self.reason
