"""Who finished where, for everyone who has the game's code. Who has paid is not here."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from blindup.common import formats
from blindup.common.instants import MINUTE_MS, time_of_day, to_datetime
from clock import signals
from clock.display.listings import filled, money_writer, name_of, wanted_sheet
from clock.display.summary import MOST_ROWS, Row, Summary, knockouts_note, summarise
from clock.game.cash.counters import count
from clock.game.cash.funds import funds_of
from clock.game.cash.standings import Standing, standings
from clock.game.public_view import called_by
from clock.game.state import State
from clock.models import Game
from clock.views.guards import game_page
from clock.views.rematch import rematch_of
from clock.views.summary import shows_a_picture, summary_context

_LINE = (
    '<tr class="{}"><td class="ledger__place">{}</td>'
    '<th scope="row"><bdi>{}</bdi> <small>{}</small></th><td class="numeric ledger__prize">{}</td>'
)
_BOUNTIES_CELL = '<td class="numeric" data-label="{}">{}</td>'


@require_safe
@game_page
def results(request: HttpRequest, game: Game) -> HttpResponse:
    state, settings = game.state, game.state.settings
    counters = count(state)
    everyone = _as_counted_off(state, standings(state, counters.prize_pool))
    if sheet := wanted_sheet(request, _rows(everyone, settings.zone), f"results-{game.code}"):
        return sheet
    context = {
        "game": game,
        "state": state,
        "currency": settings.currency,
        "funds": funds_of(state),
        "counters": counters,
        "lines": _lines(state, everyone, has_bounties=bool(counters.bounties)),
        "played_on": _played_on(state),
    }
    return render(request, "clock/floor/results.html", context)


@require_safe
@shows_a_picture
@game_page
def share(request: HttpRequest, game: Game) -> HttpResponse:
    if game.state.finished_at is None or not game.state.roster:
        return redirect("clock:results", game.code)
    answers: Any = signals.summary_wanted.send(Game, game=game, request=request)
    summary = next((answer for _receiver, answer in answers if answer), None) or _summary(game)
    return render(request, "clock/floor/summary.html", {"game": game, **summary_context(summary)})


@require_safe
@game_page
def play_again(request: HttpRequest, game: Game) -> HttpResponse:
    again = rematch_of(game)
    if again.rows_left_out:
        context = {"query": again.query, "rows": again.rows_left_out}
        return render(request, "clock/floor/again.html", context)
    return redirect(f"{reverse('structure:planner')}?{again.query}")


def _played_on(state: State) -> date:
    return to_datetime(state.started_at or state.settings.starts_at, state.settings.zone).date()


def _summary(game: Game) -> Summary:
    """With no money, since only a club can choose to publish that."""
    state = game.state
    everyone = _as_counted_off(state, standings(state, count(state).prize_pool))
    rows = [
        Row(one.place, name_of(one.player), knockouts_note(one.player.knockout_count))
        for one in everyone[:MOST_ROWS]
    ]
    return summarise(game.name, _played_on(state), len(everyone), rows)


def _as_counted_off(state: State, everyone: list[Standing]) -> list[Standing]:
    """With the numbers that the screens gave to players with no names. The others follow on."""
    numbers = called_by(state)
    for player in state.roster:
        numbers.setdefault(player.id, len(numbers) + 1)
    name = _("Player %(number)s")
    return [
        one
        if (number := numbers[one.player.id]) == one.player.id
        else replace(one, player=replace(one.player, name=name % {"number": number}))
        for one in everyone
    ]


def _lines(state: State, everyone: list[Standing], *, has_bounties: bool) -> SafeString:
    money, zone = money_writer(state.settings.currency), state.settings.zone
    still_in, out_at = _("Still in"), _("Out in level %(level)s, at %(time)s")
    knockouts, thousands_mark = cache(_knockouts_in_words), formats.thousands_mark()
    bounties_label = _("Bounties")

    @cache
    def went_out(level: int, minute: int) -> str:
        return out_at % {"level": level, "time": time_of_day(minute * MINUTE_MS, zone)}

    def cells(standing: Standing) -> list[str]:
        player, place, out = standing.player, standing.place, standing.player.exit
        note = went_out(out.level, out.at // MINUTE_MS) if out else "" if place else still_in
        if player.is_disqualified:
            note = " · ".join([_("Disqualified"), note])
        if player.knockout_parts:
            note = " · ".join(filter(None, [note, knockouts(player.knockout_count)]))
        prize = money(standing.prize)
        if standing.item or standing.tied_for:
            prize = " + ".join(filter(None, [prize, _thing(standing)]))
        shown_place = f"{place:,}".replace(",", thousands_mark) if place else "–"
        line = ["highlight" if place == 1 else "", shown_place, name_of(player), note, prize]
        return [*line, bounties_label, money(standing.bounties)] if has_bounties else line

    return filled(f"{_LINE}{_BOUNTIES_CELL * has_bounties}</tr>", map(cells, everyone))


def _rows(everyone: list[Standing], zone: ZoneInfo) -> Iterator[list[object]]:
    won, exits = [_("Prize"), _("Bounties")], [_("Out in level"), _("Out at")]
    yield [_("Place"), _("Player"), *won, *exits, _("Knock-outs"), _("Other prize")]
    for one in everyone:
        out = one.player.exit
        when = [out.level, f"{to_datetime(out.at, zone):%Y-%m-%d %H:%M}"] if out else [None, None]
        extras = [_as_cell(one.player.knockout_count), _thing(one)]
        yield [one.place, name_of(one.player), one.prize, one.bounties, *when, *extras]


def _as_cell(number: float) -> int | Decimal:
    return number if isinstance(number, int) else round(Decimal(number), 2)


def _knockouts_in_words(knockouts: float) -> str:
    return _("Knock-outs: %(count)s") % {"count": formats.number(knockouts, 2)}


def _thing(standing: Standing) -> str:
    if standing.tied_for:
        return _("Tied for: %(things)s") % {"things": ", ".join(standing.tied_for)}
    return standing.item
