"""Which season is the present one, and what its pot holds."""

from dataclasses import asdict
from datetime import date, timedelta
from decimal import Decimal

from django.db.models import Max, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import limits, scores
from clubs.display.tables import ranking_of
from clubs.models import Club, Season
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
    """Unplayed for a year, or named after a year that has passed, as an import names them."""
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
    return Decimal((cuts or NOTHING) + (entered or NOTHING)).quantize(CENT)
