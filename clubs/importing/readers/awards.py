"""The Tournament Director's export of one night: a row for each prize, and who got it."""

from dataclasses import replace

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import same_name_key
from clubs.importing.readers.figures import Figures, place_in
from clubs.importing.readers.found import person_name
from clubs.importing.readers.records import Record
from clubs.rules.nights import Result
from payouts.rules.money import split_evenly


def winners_of(records: list[Record]) -> list[list[str]]:
    """Where most names have a comma, it is that of "Lee, Ann". Else it parts those who tied."""
    cells = [record["awarded"] for record in records]
    has_lists = 2 * sum("," in cell for cell in cells) < len(cells)
    return [(cell.split(",") if has_lists else [cell]) if cell else [] for cell in cells]


def add_award(
    entries: dict[str, tuple[str, Result]], record: Record, names: list[str], figures: Figures
) -> None:
    # Its column "Name" names the prize.
    place = place_in(record["player"])
    points = (figures.units(record["points"]) or 0) // len(names)
    shares = split_evenly(figures.money(record["prize"]), len(names))
    for typed, share in zip(map(person_name, names), shares, strict=True):
        key = same_name_key(typed).rstrip(".")
        name, won = entries.get(key, (typed, Result(0, None)))
        if place and won.place and len(names) == 1:
            raise Problem("twice", _("%(name)s has two places."), name=name)
        money = {"prize": won.prize + share} if place else {"bounties": won.bounties + share}
        won = replace(won, place=won.place or place, brought=(won.brought or 0) + points)
        entries[key] = name, replace(won, **money)  # type: ignore[arg-type]
