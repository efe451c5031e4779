"""A season's table for a download or a chat."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from blindup.common.spreadsheets import headings
from clock.game.floor.names import same_name_key
from clubs.display import words
from clubs.display.tables import Table
from clubs.models import Season
from clubs.rules.points import from_units
from clubs.rules.standings import Standing

# Beyond this, a download leaves out the columns of the single nights.
MOST_CELLS = 250_000


def named(table: Table) -> list[tuple[str, Standing]]:
    """Those who share a rank are in the order of their names."""
    names = table.history.names()
    first: dict[tuple[int | None, int], int] = {}
    for index, one in enumerate(table.standings):
        first.setdefault((one.rank, one.points), index)
    pairs = [(names.get(one.member, ""), one) for one in table.standings]
    return sorted(
        pairs, key=lambda pair: (first[pair[1].rank, pair[1].points], same_name_key(pair[0]))
    )


def sheet_of(table: Table) -> Iterator[Sequence[object]]:
    nights = table.history.nights
    nights = nights if len(nights) * len(table.standings) <= MOST_CELLS else []
    yield [
        *headings(rank=_("Rank"), name=_("Member"), points=_("Points"), total=_("All nights")),
        *headings(nights=_("Nights"), wins=_("Wins"), knockouts=_("Knock-outs")),
        *(str(night.date or night.name) for night in nights),
    ]
    columns = range(len(nights))
    for name, one in named(table):
        scores = {at: from_units(score.points) for at, score in one.scores(columns).items()}
        figures = (from_units(one.points), from_units(one.total), one.nights, one.wins)
        by_night = map(scores.get, columns)
        yield [one.rank, name, *figures, from_units(one.knockouts), *by_night]


def summary_of(season: Season, table: Table) -> str:
    count = len(table.history.nights)
    texts = [(ngettext("After %(count)d night.", "After %(count)d nights.", count), count)]
    if best := season.best:
        texts += [(ngettext("The best %(count)d counts.", "The best %(count)d count.", best), best)]
    if (least := season.least_nights) > 1:
        texts += [(_("It takes %(count)d nights to qualify."), least)]
    sentences = [text % {"count": figure} for text, figure in texts]
    if season.rank_by == "mean":
        sentences += [_("Points are an average.")]
    if season.missed:
        worth = words.points(season.missed)
        sentences += [_("A missed night scores %(points)s.") % {"points": worth}]
    return " ".join(sentences)


def chat_text(season: Season, table: Table) -> str:
    lines = [f"{season.club.name} · {season.name}", summary_of(season, table), ""]
    for name, one in named(table):
        moved = f" {'▲' if one.movement > 0 else '▼'}{abs(one.movement)}" if one.movement else ""
        rank = f"{one.rank}." if one.rank else "–"
        lines.append(f"{rank} {name}: {words.points(one.points, table.decimals)}{moved}")
    return "\n".join(lines)
