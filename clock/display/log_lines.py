"""The log of a game in words, for its admins."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from blindup.common import formats
from clock.game.commands import COMMANDS
from clock.game.events import Event
from clock.game.events.night import PhonesSet, Recorded
from clock.game.events.timing import EndingSet, Steered
from clock.game.floor.choosing import find, label
from clock.game.rights import CASH, Actor, may
from clock.game.state import State
from clock.models import Game, LogEntry
from clock.storage import undoing, writer

_CASH_WORDS = {cause: words for one in COMMANDS.values() for cause, words in one.CASH_WORDS.items()}
WORDS = {
    "clock_stepped": _("The computer's clock was changed"),
    **{cause: words for one in COMMANDS.values() for cause, words in one.WORDS.items()},
    **_CASH_WORDS,
}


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
    hidden = {one.version for one in (*entries, *undone) if _kind(one.event) in _CASH_WORDS}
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
    text = " · ".join([text, *_details(event, game.state)])
    players = event.subjects if isinstance(event, Recorded) else ()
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
    if isinstance(event, Recorded) and len(event.subjects) > 1 and not names:
        return f"× {formats.number(len(event.subjects) + event.more_subjects)}"
    if more := getattr(event, "more_subjects", 0):
        return f"{names} + {formats.number(more)}"
    return names


def _details(event: Event, state: State) -> Iterator[str]:
    currency = state.settings.currency
    if isinstance(event, EndingSet):
        yield from [gettext("blinds steered to end on time")] * event.keep_time
        yield from [gettext("hard stop")] * event.hard_stop
    if isinstance(event, Recorded):
        if event.place:
            yield gettext("Place %(place)s") % {"place": formats.number(event.place)}
        elif wins := [win for win in state.books.wins if win.fact in {f.id for f in event.facts}]:
            winners = ", ".join(_win(label(find(state, w.player)), w.cash, currency) for w in wins)
            yield gettext("chips to %(winners)s") % {"winners": winners}
        if event.amount:
            yield formats.money(event.amount, currency)
    if getattr(event, "cancels_deal", False):
        yield gettext("deal cancelled")


def _win(name: str, cash: Decimal, currency: str) -> str:
    return f"{name} ({formats.money(cash, currency)})" if cash else name
