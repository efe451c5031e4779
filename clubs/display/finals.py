"""A season's final as its standings show it."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import ngettext

from blindup.common import formats
from clubs import seasons
from clubs.display.tables import table_of
from clubs.models import Season
from clubs.rules import finals


@dataclass(frozen=True, slots=True)
class Qualifiers:
    stacks: dict[int, int]
    # What stands on the line beneath the last of them.
    caption: str


def qualifiers_of(season: Season, with_pot: bool) -> Qualifiers:
    """Nobody once the final is over, since its night says who really played."""
    stacks = stacks_of(season)
    final, count = seasons.final_of(season) if stacks else None, len(stacks)
    if not stacks or (final and final.finished):
        return Qualifiers({}, "")
    pot = final.from_pot if final else seasons.pot_of(season)
    values = {"count": formats.number(count)}
    if with_pot and pot > 0:
        values["amount"] = formats.money(pot, season.club.currency)
        text = ngettext(
            "%(count)s player is in the final, for %(amount)s",
            "The top %(count)s play the final, for %(amount)s",
            count,
        )
    else:
        text = ngettext(
            "%(count)s player is in the final", "The top %(count)s play the final", count
        )
    return Qualifiers(stacks, text % values)


def stacks_of(season: Season, absent: Collection[int] = ()) -> dict[int, int]:
    """The chips of each who plays, by member. A guest is in no table, so never qualifies."""
    if season.final is None:
        return {}
    gone = season.club.members.filter(Q(retired=True) | Q(name="")).values_list("pk", flat=True)
    return finals.stacks(
        finals.Final(**season.final), table_of(season).standings, set(gone), absent
    )
