"""How much a club holds. What is deleted counts for as long as it can be restored."""

from django.utils.translation import gettext_lazy

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from blindup.hosting.rates import Allowance
from clubs.models import Club, Result

MOST_MEMBERS = 2_000
MOST_SEASONS = 200
MOST_NIGHTS = 5_000
MOST_RESULTS = 200_000
MOST_SETUPS = 100
MOST_SPELLINGS = 50
MOST_SERIES = 10
MOST_DATES = 500
# For one date.
MOST_PENDING = 100
# In one season.
MOST_ADJUSTMENTS = MOST_POT_ENTRIES = 2_000

NEW_CLUBS = Allowance(
    "clubs",
    most=30,
    seconds=3_600,
    refusal=gettext_lazy("Too many clubs have been started from your network."),
)
REPLIES = Allowance(
    "replies",
    most=120,
    seconds=3_600,
    refusal=gettext_lazy("Too many replies have come from your network."),
)


def check_room(
    club: Club, *, members: int = 0, seasons: int = 0, nights: int = 0, results: int = 0
) -> None:
    """Raises `Problem` unless so many more fit."""
    all_results = Result.objects.filter(night__club=club)
    for more, held, most, text in (
        (members, club.members, MOST_MEMBERS, _("A club has at most %(most)s members.")),
        (seasons, club.seasons, MOST_SEASONS, _("A club has at most %(most)s seasons.")),
        (nights, club.nights, MOST_NIGHTS, _("A club has at most %(most)s nights.")),
        (results, all_results, MOST_RESULTS, _("A club has at most %(most)s results.")),
    ):
        if more > 0 and held.count() + more > most:
            raise Problem("club_full", text, most=most)
