"""The Tournament Director's export of one night: a row for each prize, and who got it."""

from dataclasses import replace

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import same_name_key
from clubs.importing.readers import found
from clubs.importing.readers.figures import place_in
from clubs.importing.readers.found import FoundNight
from clubs.importing.readers.sheet import Sheet
from clubs.rules.nights import Result
from payouts.rules.money import split_evenly


def read_awards(sheet: Sheet) -> list[FoundNight]:
    figures = sheet.figures(map(sheet.columns.get, ("points", "prize")))
    given = [row for row in sheet.rows if sheet.cell(row, "awarded")]
    # Where most names have a comma, it is that of "Lee, Ann". Otherwise it parts those who tied.
    has_lists = 2 * sum("," in sheet.cell(row, "awarded") for row in given) < len(given)
    results: dict[str, Result] = {}
    spellings: dict[str, str] = {}
    for row in given:
        with sheet.reading(row):
            sheet.check_width(row)
            awarded = sheet.cell(row, "awarded")
            names = list(map(found.person_name, awarded.split(",") if has_lists else [awarded]))
            # Its column "Name" names the prize.
            place = place_in(sheet.cell(row, "player"))
            points = (figures.units(sheet.cell(row, "points")) or 0) // len(names)
            shares = split_evenly(figures.money(sheet.cell(row, "prize")), len(names))
            for typed, share in zip(names, shares, strict=True):
                name = spellings.setdefault(same_name_key(typed).rstrip("."), typed)
                won = results.get(name, Result(0, None))
                if place and won.place and len(names) == 1:
                    raise Problem("twice", _("%(name)s has two places."), name=name)
                results[name] = replace(
                    won,
                    place=won.place or place,
                    brought=(won.brought or 0) + points,
                    prize=won.prize + (share if place else 0),
                    bounties=won.bounties + (0 if place else share),
                )
    return [sheet.night_of(list(results.items()))] if results else []
