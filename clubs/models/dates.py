"""Nights to come, and who is coming."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone

from clock.game.floor.names import LONGEST_NAME
from clubs.models.club import Club, Member, SetUp
from clubs.models.columns import LONGEST_NOTE

# Latecomers still answer, and the game may start late.
OPEN_AFTER_THE_START = timedelta(hours=6)
_SAME_EVENING = timedelta(hours=6)


class Arrangement(models.Model):
    """What a series hands on to each of its dates."""

    start = models.TimeField()
    tz = models.CharField(max_length=64)
    place = models.CharField(max_length=LONGEST_NOTE, blank=True)
    # None has room for everybody.
    seats = models.PositiveIntegerField(null=True, blank=True)
    setup = models.ForeignKey(SetUp, models.SET_NULL, null=True, blank=True, related_name="+")
    # The same in every copy of the club, so that calendars know an event again.
    identity = models.UUIDField(default=uuid4)

    class Meta:
        abstract = True


class Series(Arrangement):
    club = models.ForeignKey(Club, models.CASCADE, related_name="series")
    repeat = models.CharField(max_length=10)
    # The day of the date with this number, from which the later ones are counted.
    anchor = models.DateField()
    anchor_number = models.PositiveIntegerField(default=0)
    next_number = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.anchor} {self.repeat}"


class Date(Arrangement):
    club = models.ForeignKey(Club, models.CASCADE, related_name="dates")
    date = models.DateField()
    series = models.ForeignKey(Series, models.SET_NULL, null=True, blank=True, related_name="dates")
    number = models.PositiveIntegerField(default=0)
    called_off = models.BooleanField(default=False)
    # Called off with the rest of its series. Only calendars still hear of it.
    dropped = models.BooleanField(default=False)
    # A calendar takes a change only if this has risen.
    sequence = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.date)

    def get_absolute_url(self) -> str:
        return reverse("clubs:date", args=[self.club.code, self.pk])

    @property
    def starts_at(self) -> datetime:
        return datetime.combine(self.date, self.start, ZoneInfo(self.tz)).astimezone(UTC)

    @property
    def is_on_a_later_day(self) -> bool:
        """A start soon after midnight still belongs to tonight."""
        now = timezone.now()
        is_soon = self.starts_at - now <= _SAME_EVENING
        return self.date > now.astimezone(ZoneInfo(self.tz)).date() and not is_soon

    @property
    def is_over(self) -> bool:
        return self.starts_at + OPEN_AFTER_THE_START <= timezone.now()


class Reply(models.Model):
    """It holds no seat: those go to the first who are coming, so no night is overfilled."""

    to = models.ForeignKey(Date, models.CASCADE, related_name="replies")
    member = models.ForeignKey(
        Member, models.CASCADE, null=True, blank=True, related_name="replies"
    )
    # Only of somebody who is no member.
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    coming = models.BooleanField()
    # It counts for nothing until the secretary accepts it.
    pending = models.BooleanField(default=False)
    turn = models.PositiveIntegerField(default=0)
    at = models.DateTimeField(default=timezone.now)
    token_hash = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["to", "member"], condition=models.Q(pending=False), name="one_reply_each"
            )
        ]

    def __str__(self) -> str:
        return self.member.name if self.member else self.name
