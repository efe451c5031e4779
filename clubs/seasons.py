"""Which season is the present one, and what its pot holds."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import date, timedelta
from decimal import Decimal

from django.db.models import Max, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from blindup.common import formats
from blindup.common.problems import Problem, gettext_noop
from clubs import limits, scores
from clubs.display.tables import ranking_of
from clubs.models import Club, Night, PotEntry, Season
from payouts.rules.money import CENT, NOTHING


def latest_first(club: Club) -> list[Season]:
    """By their last nights. One with no dates leads while it is the newest."""
    seasons = list(club.seasons.kept().order_by("-pk"))
    dated = club.nights.kept().exclude(date=None).order_by()
    last = dict(dated.values_list("season").annotate(Max("date")))
    if seasons:
        last.setdefault(seasons[0].pk, date.max)
    return sorted(seasons, key=lambda season: last.get(season.pk, date.min), reverse=True)


def this_years_name() -> str:
    return _("Season %(year)s") % {"year": timezone.localdate().year}


def on_offer(club: Club) -> list[tuple[int, str]]:
    """Ids and names for a new night, the likeliest first. 0 is one for `chosen_or_new` to make."""
    kept, name = latest_first(club), this_years_name()
    offered = [(season.pk, season.name) for season in kept]
    this_years = next((one for one in offered if one[1] == name), None)
    this_years = this_years or (0, _("%(season)s (new)") % {"season": name})
    is_first = not kept or is_over(kept[0])
    return list(dict.fromkeys([this_years, *offered] if is_first else [*offered, this_years]))


def is_over(season: Season) -> bool:
    """Past its final, unplayed for a year, or named after a past year, as an import names them."""
    if season.nights.finals().played().exists():
        return True
    last, today = season.nights.kept().exclude(date=None).last(), timezone.localdate()
    if not (last and last.date):
        is_past = season.name.isdecimal() and int(season.name) < today.year
        return is_past and season.nights.exists()
    is_a_past_year = season.name == str(last.date.year) and last.date.year < today.year
    return is_a_past_year or today - last.date > timedelta(days=365)


def next_season(club: Club) -> Season:
    """A season for this year, still to be saved, that is scored as the present one is."""
    last = next(iter(latest_first(club)), Season())
    return Season(
        club=club,
        name=this_years_name(),
        final=last.final,
        **asdict(ranking_of(last)),
        **asdict(scores.scoring_of(last)),
    )


def chosen_or_new(club: Club, chosen: int | None) -> Season:
    """Call it inside `changing`. Asking twice for a new one gives the same."""
    if chosen:
        return club.seasons.kept().get(pk=chosen)
    if season := club.seasons.kept().filter(name=this_years_name()).first():
        return season
    limits.check_room(club, seasons=1)
    season = next_season(club)
    season.save()
    return season


def pot_of(season: Season) -> Decimal:
    cuts = season.nights.played().filter(cut_is_for_pot=True).aggregate(sum=Sum("cut"))["sum"]
    entered = season.pot_entries.aggregate(sum=Sum("amount"))["sum"]
    carried = carried_out_of(season).aggregate(sum=Sum("amount"))["sum"]
    final = final_of(season)
    paid_out = (carried or NOTHING) + (final.from_pot if final else NOTHING)
    return Decimal((cuts or NOTHING) + (entered or NOTHING) - paid_out).quantize(CENT)


def carried_out_of(season: Season) -> QuerySet[PotEntry]:
    return season.carried_over.filter(season__deleted_at=None)


def final_of(season: Season) -> Night | None:
    """One night stands for the final, whatever becomes of its games. So the pot pays once."""
    return season.nights.finals().order_by("pk").last()


def check_holds(season: Season, pot: Decimal, amount: Decimal) -> None:
    if amount > max(pot, NOTHING):
        held = formats.money(pot, season.club.currency)
        raise Problem("pot_short", gettext_noop("The pot holds only %(amount)s."), amount=held)


def check_not_overdrawn(season: Season) -> None:
    """Call it inside `changing`, after the change, which a refusal takes back."""
    if pot_of(season) < 0:
        text = gettext_noop(
            "The pot of %(season)s would have paid out more than it holds."
            " First record the difference as paid in, or take back a payment."
        )
        raise Problem("pot_short", text, season=season.name)


@contextmanager
def not_overdrawing(season: Season) -> Iterator[None]:
    """Inside `changing`. A pot that a game has left short holds up no change that takes nothing."""
    before = pot_of(season)
    yield
    if pot_of(season) < before:
        check_not_overdrawn(season)


def check_passed_nothing_on(season: Season) -> None:
    """Deleting it gives back what was carried in, which the next season would hold as well."""
    if season.pot_entries.exclude(carried_from=None).exists() and carried_out_of(season).exists():
        text = gettext_noop(
            "An earlier pot was carried over through this season."
            " First remove that line from the pot of the later one."
        )
        raise Problem("pot_passed_on", text)


def check_final(night: Night, already_paid: Decimal = NOTHING) -> None:
    """Inside `changing`, for a night that has come or come back."""
    if night.is_final and night.season.nights.finals().count() > 1:
        raise Problem(
            "two_finals", gettext_noop("This season has another final. Delete that one first.")
        )
    if night.from_pot > already_paid:
        check_not_overdrawn(night.season)
