"""The log of a game in words, for its admins."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from blindup.common import formats
from clock.game.events import EndingSet, Event, PhonesSet, RosterChanged, Settled, Steered, Win
from clock.game.rights import CASH, Actor, may
from clock.models import Game, LogEntry
from clock.storage import undoing, writer

WORDS = {
    "resumed": _("Clock started"),
    "paused": _("Clock paused"),
    "next": _("Moved to the next level"),
    "previous": _("Moved to the previous level"),
    "more_time": _("Time added"),
    "less_time": _("Time taken off"),
    "jump": _("Went to another level"),
    "replan": _("Levels planned again"),
    "set_rows": _("Levels edited"),
    "eliminate": _("Knock-out recorded"),
    "rebuy": _("Rebuy recorded"),
    "addon": _("Add-on recorded"),
    "bonus": _("Bonus recorded"),
    "enter": _("Late entry recorded"),
    "enter_on_time": _("Entry recorded"),
    "correct": _("Numbers corrected"),
    "add_names": _("Names added"),
    "rename": _("Name changed"),
    "remove": _("No-show removed"),
    "mark_paid": _("Paid mark changed"),
    "draw_seats": _("Seats drawn"),
    "move": _("Player moved"),
    "break_table": _("Table broken"),
    "final_table": _("Final table drawn"),
    "put_off": _("Seating change put off"),
    "prices_set": _("Prices changed"),
    "prizes_set": _("Prizes changed"),
    "deal_agreed": _("Deal recorded"),
    "finished": _("Game ended"),
    "pay": _("Payment recorded"),
    "refund": _("Refund recorded"),
    "transfer_made": _("Transfer ticked off"),
    "transfer_not_made": _("Tick taken off a transfer"),
    "terms_set": _("House rules changed"),
    "swap": _("Seats swapped"),
    "reinstate": _("Knock-out taken back"),
    "set_place": _("Place corrected"),
    "set_knockout": _("Knock-out corrected"),
    "rebuy_taken_back": _("Rebuy taken back"),
    "addon_taken_back": _("Add-on taken back"),
    "bonus_taken_back": _("Bonus taken back"),
    "disqualify": _("Player disqualified"),
    "ending_set": _("Ending changed"),
    "steered_up": _("Coming blinds raised to end on time"),
    "steered_down": _("Coming blinds eased"),
    "clock_stepped": _("The computer's clock was changed"),
    "phones_off": _("Players’ phones switched off"),
    "phones_ask": _("Players’ phones switched on: they ask"),
    "phones_trust": _("Players’ phones switched on: they are trusted"),
    "undo": _("Action undone"),
}

_PAYMENTS = ("mark_paid", "pay", "refund", "transfer_made", "transfer_not_made")


@dataclass(frozen=True, slots=True)
class LogLine:
    version: int
    at: int
    text: str
    undone: bool
    # The ids of those whom it is about, so that a correction can start from it.
    players: tuple[int, ...] = ()
    # Who did it, unless that was the host.
    by: str = ""
    # Whether that was the reader.
    is_own: bool = True
    # What an undo names it by. A loaded game gives its entries new ones.
    command_id: str = field(default="", compare=False)


def log_lines(
    game: Game, reader: Actor, limit: int = 100, before: int | None = None
) -> list[LogLine]:
    """Newest first."""
    log = game.log.all() if before is None else game.log.filter(version__lt=before)
    entries = list(log.order_by("-version")[:limit])
    if not may(reader, CASH):
        entries = _without_payments(game, entries)
    return [line for entry in entries if (line := _line(game, entry, reader))]


def next_undo(game: Game, reader: Actor) -> LogLine | None:
    """None too where the latest action is not the reader's to undo."""
    entry = writer.latest_action(game)
    return _line(game, entry, reader) if entry and undoing.may_undo(game, entry, reader) else None


def _without_payments(game: Game, entries: list[LogEntry]) -> list[LogEntry]:
    """Nor the undoing of one."""
    undone = game.log.filter(version__in=[entry.undoes for entry in entries if entry.undoes])
    hidden = {one.version for one in (*entries, *undone) if _kind(one.event) in _PAYMENTS}
    return [entry for entry in entries if hidden.isdisjoint((entry.version, entry.undoes))]


def _line(game: Game, entry: LogEntry, reader: Actor) -> LogLine | None:
    event = entry.event
    kind, started_at = _kind(event), game.state.started_at
    if kind == "enter" and (started_at is None or event.at < started_at):
        kind = "enter_on_time"
    if (words := WORDS.get(kind)) is None:
        return None
    text = gettext(words)
    if names := _names(event):
        text = gettext("%(action)s: %(names)s") % {"action": text, "names": names}
    text = " · ".join([text, *_details(event, game.state.settings.currency)])
    players = event.subjects if isinstance(event, RosterChanged) else ()
    by, is_own = entry.actor.label, undoing.is_own(game, entry, reader)
    return LogLine(
        entry.version, event.at, text, entry.undone, players, by, is_own, entry.command_id
    )


def _kind(event: Event) -> str:
    if isinstance(event, PhonesSet):
        return f"phones_{event.phones}"
    if isinstance(event, Steered) and event.structure:
        return "steered_up" if event.is_faster else "steered_down"
    return getattr(event, "cause", event.type)


def _names(event: Event) -> str:
    names = ", ".join(getattr(event, "names", ()))
    if isinstance(event, RosterChanged) and len(event.subjects) > 1 and not names:
        return f"× {formats.number(len(event.subjects) + event.more_subjects)}"
    if more := getattr(event, "more_subjects", 0):
        return f"{names} + {formats.number(more)}"
    return names


def _details(event: Event, currency: str) -> Iterator[str]:
    if isinstance(event, EndingSet):
        yield from [gettext("blinds steered to end on time")] * event.keep_time
        yield from [gettext("hard stop")] * event.hard_stop
    if isinstance(event, Settled):
        yield formats.money(event.handover.amount, currency)
    if isinstance(event, RosterChanged):
        if event.wins:
            winners = ", ".join(_win(win, currency) for win in event.wins)
            yield gettext("chips to %(winners)s") % {"winners": winners}
        if event.amount:
            yield formats.money(event.amount, currency)
        if event.place:
            yield gettext("Place %(place)s") % {"place": formats.number(event.place)}
    if getattr(event, "cancels_deal", False):
        yield gettext("deal cancelled")


def _win(win: Win, currency: str) -> str:
    return f"{win.name} ({formats.money(win.amount, currency)})" if win.amount else win.name
