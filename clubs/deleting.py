"""Deleting, in a way that can be taken back. Call these inside `changing`."""

from datetime import datetime, timedelta

from django.utils import timezone

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.models import Adjustment, Club, Night, Result, Season

RESTORABLE_FOR = timedelta(days=30)


def cut_off() -> datetime:
    """What was deleted before this is gone."""
    return timezone.now() - RESTORABLE_FOR


def delete(row: Night | Season) -> None:
    """A finished night comes back as it was. An unfinished one goes on following its game."""
    if isinstance(row, Night):
        row.edited = row.edited or row.finished
    elif row.nights.unfinished().exists():
        text = _("This season has an unfinished night. Count that night or delete it first.")
        raise Problem("unfinished", text)
    row.deleted_at = row.deleted_at or timezone.now()
    row.save()


def restore(row: Night | Season) -> None:
    """A night brings back its season, if that was deleted too."""
    row.deleted_at = None
    row.save()
    if isinstance(row, Night):
        restore(row.season)


def delete_club(club: Club) -> None:
    """For good. The results go first, or Django would load each one to see if its member may go."""
    Result.objects.filter(night__club=club).delete()
    Adjustment.objects.filter(season__club=club).delete()
    Club.objects.filter(pk=club.pk).delete()


def forget_the_old(club: Club) -> None:
    club.nights.but_replaced().filter(deleted_at__lt=cut_off()).delete()
    club.seasons.filter(deleted_at__lt=cut_off()).delete()
