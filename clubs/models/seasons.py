from django.db import models
from django.urls import reverse

from clock.game.floor.names import LONGEST_NAME
from clubs.models import columns
from clubs.models.club import Club


class SeasonQuerySet(models.QuerySet["Season"]):
    def kept(self) -> "SeasonQuerySet":
        return self.filter(deleted_at=None)


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=LONGEST_NAME)

    # The fields of `clubs.rules.scoring.Scoring`.
    method = models.CharField(max_length=20, default="beaten")
    formula = models.TextField(blank=True)
    table = models.JSONField(default=list, blank=True)
    rest = columns.units()
    turning_up = columns.units()
    knockout = columns.units()
    ties = models.CharField(max_length=20, default="mean")
    guests = models.CharField(max_length=20, default="counted")
    doubling = models.CharField(max_length=20, default="all")

    # The fields of `clubs.rules.standings.Ranking`.
    # None counts every night.
    best = models.PositiveIntegerField(null=True, blank=True)
    least_nights = models.PositiveIntegerField(default=0)
    rank_by = models.CharField(max_length=20, default="total")
    missed = columns.units()

    # The fields of `clubs.rules.finals.Final` that were given. None is a season with no final.
    final = models.JSONField(null=True, blank=True)

    imported = columns.from_import("seasons")
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = SeasonQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:season", args=[self.club.code, self.pk])


class PotEntry(models.Model):
    """The secretary's own addition to the season pot, or with a minus a payment out of it."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="pot_entries")
    date = models.DateField()
    amount = columns.money()
    note = models.CharField(max_length=columns.LONGEST_NOTE, blank=True)
    # The season whose pot it came out of.
    carried_from = models.ForeignKey(
        Season, models.SET_NULL, null=True, blank=True, related_name="carried_over"
    )

    def __str__(self) -> str:
        return self.note
