"""The log of a game in words, for its admins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from blindup.common import formats
from clock.display.fact_words import FactWords, chips_to, kind_of, title_of, with_names
from clock.game.commands import COMMANDS
from clock.game.events import Event
from clock.game.events.night import MOST_SUBJECTS, PhonesSet, Recorded
from clock.game.events.notes import NoteMade
from clock.game.events.timing import EndingSet, HandSet, Steered
from clock.game.floor.choosing import find, names_of
from clock.game.ledger.facts import Bust, Fact, Payout, Sale
from clock.game.rights import CASH, Actor, may
from clock.models import Game, LogEntry
from clock.storage import undoing, writer
from payouts.rules.money import NOTHING

_CASH_WORDS = {cause: words for one in COMMANDS.values() for cause, words in one.CASH_WORDS.items()}
WORDS = {
    "clock_stepped": _("The computer's clock was changed"),
    **{cause: words for one in COMMANDS.values() for cause, words in one.WORDS.items()},
    **_CASH_WORDS,
}
# The lines that follow their facts through later corrections.
_RECORDS = {
    *("eliminate", "rebuy", "addon", "bonus", "enter", "enter_on_time", "disqualify"),
    *("pay", "refund", "mark_paid", "transfer_made", "pay_out", "pay_back"),
    *("award", "spend", "cash_in", "cash_out", "gap_shared"),
    *("reenter", "buy"),
}


@dataclass(frozen=True, slots=True)
class LogLine:
    version: int
    at: int
    text: str
    undone: bool
    # The ids of the facts that it recorded, changed or struck.
    facts: tuple[int, ...] = ()
    # Whether any of them is still part of the game, so that a correction can start from it.
    opens: bool = False
    # Whether a correction has taken back all that it recorded.
    is_struck: bool = False
    # Why it no longer fits the night.
    doubt: str = ""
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
    words = FactWords(game.state)
    return [line for entry in entries if (line := _line(game, entry, reader, words))]


def next_undo(game: Game, reader: Actor) -> LogLine | None:
    """None too where the latest action is not the reader's to undo."""
    entry = writer.latest_action(game)
    if entry is None or not undoing.may_undo(game, entry, reader):
        return None
    return _line(game, entry, reader, FactWords(game.state))


def own_ids(event: Event) -> set[int]:
    return {fact.id for fact in _own_facts(event)}


def _own_facts(event: Event) -> Sequence[Fact]:
    """Those that its line is about, as they then were. It may have moved others to make room."""
    if not isinstance(event, Recorded):
        return ()
    if event.former:
        changed = {fact.id: fact for fact in event.facts}
        return [changed.get(one.id, one) for one in event.former if one.id not in event.struck]
    is_about_all = event.more_subjects or not event.subjects
    facts = (fact for fact in event.facts if is_about_all or fact.player in event.subjects)
    # A helper may read the line of an entry, but not whether it was paid at once.
    hidden = ("balance", "payment") if event.cause in ("enter", "reenter") else ("balance",)
    theirs = [fact for fact in facts if fact.kind not in hidden]
    # Play that is put before its player's entry brings that entry forward.
    has_entry = bool(theirs) and kind_of(theirs[0]) == "entry"
    return [fact for fact in theirs if has_entry or kind_of(fact) != "entry"]


def _without_payments(game: Game, entries: list[LogEntry]) -> list[LogEntry]:
    """Nor the undoing of one."""
    undone = game.log.filter(version__in=[entry.undoes for entry in entries if entry.undoes])
    hidden = {one.version for one in (*entries, *undone) if _kind(one.event) in _CASH_WORDS}
    return [entry for entry in entries if hidden.isdisjoint((entry.version, entry.undoes))]


def _line(game: Game, entry: LogEntry, reader: Actor, words: FactWords) -> LogLine | None:
    event = entry.event
    kind, started_at = _kind(event), game.state.started_at
    if kind == "enter" and (started_at is None or event.at < started_at):
        kind = "enter_on_time"
    if kind not in WORDS:
        return None
    own, by_id = _own_facts(event), game.state.ledger.by_id
    today = [] if entry.undone else [by_id[fact.id] for fact in own if fact.id in by_id]
    # A correction's line says what it did. Any other says what stands today.
    is_record = kind in _RECORDS
    names, details = "", list(_notes(event))
    if isinstance(event, Recorded):
        if event.former:
            names, *changes = _changes(event, own, words)
        elif is_record and today:
            names, *changes = _as_it_stands(event, today, words)
        else:
            names, *changes = _as_recorded(event, own, words)
        details = [*changes, *details]
    elif isinstance(event, NoteMade):
        names, details = event.name, [event.text]
    return LogLine(
        entry.version,
        event.at,
        " · ".join([with_names(gettext(WORDS[kind]), names), *details]),
        entry.undone,
        facts=tuple(fact.id for fact in own) or getattr(event, "struck", ()),
        opens=bool(today),
        is_struck=is_record and bool(own) and not (today or entry.undone),
        doubt=words.doubt(today) if is_record else "",
        by=entry.actor.label,
        is_own=undoing.is_own(game, entry, reader),
        command_id=entry.command_id,
    )


def _kind(event: Event) -> str:
    if isinstance(event, PhonesSet):
        return f"phones_{event.phones}"
    if isinstance(event, Steered) and event.structure:
        return "steered_up" if event.is_faster else "steered_down"
    return getattr(event, "cause", event.type)


def _as_it_stands(event: Recorded, facts: Sequence[Fact], words: FactWords) -> Iterator[str]:
    """The names, and then each detail."""
    ids = list(dict.fromkeys(fact.player for fact in facts if fact.player))
    if isinstance(first := facts[0], Payout):
        sides = [first.payer, first.player]
        ids = list(filter(None, sides if first.amount > 0 else sides[::-1]))
    elif isinstance(first, Bust):
        ids.reverse()  # The largest stack went out last.
    named = names_of(*(find(words.state, one) for one in ids[:MOST_SUBJECTS]))
    yield _names(named, len(ids)) if ids else words.subject(first)
    yield from words.winners(facts)
    if not isinstance(first, Sale) and words.amount(first) is not None:
        paid = [words.amount(fact) or NOTHING for fact in facts if fact.kind == first.kind]
        is_reversed = event.cause == "refund" or (isinstance(first, Payout) and first.amount < 0)
        yield words.money(-sum(paid, NOTHING) if is_reversed else sum(paid, NOTHING))
        yield from words.notes(facts[-1])
    sales = [fact for fact in facts if isinstance(fact, Sale)]
    if len(ids) == 1 and sales and sales[0].price is not None:
        yield words.money(words.amount(sales[0]))
    yield from dict.fromkeys(title_of(one) for one in sales if one.item in ("charge", "bounty"))


def _as_recorded(event: Recorded, facts: Sequence[Fact], words: FactWords) -> Iterator[str]:
    """The names, and then each detail. No bounty is among them: it may never have been won."""
    yield _names(event.names, len(event.subjects) + event.more_subjects)
    if event.place:
        places = filter(None, [event.former_place, event.place])
        yield gettext("Place %(place)s") % {"place": " → ".join(map(formats.number, places))}
    elif winners := _winners(facts, words):
        yield chips_to(winners)
    yield from dict.fromkeys(one.charge for one in facts if isinstance(one, Sale) and one.charge)
    if event.amount:
        yield words.money(event.amount)


def _changes(event: Recorded, facts: Sequence[Fact], words: FactWords) -> Iterator[str]:
    """The names, and then each thing that a correction changed into another."""
    was, now = event.former[-1], facts[-1]
    yield " → ".join(map(words.subject, {was.player: was, now.player: now}.values()))
    winners = [_winners(one, words) or gettext("Nobody") for one in (event.former, facts)]
    if winners[0] != winners[1]:
        yield chips_to(" → ".join(winners))
    amounts = [words.amount(was), words.amount(now)]
    if None not in amounts and amounts[0] != amounts[1]:
        yield " → ".join(map(words.money, amounts))
    if words.notes(was) != words.notes(now):
        yield from words.notes(now) or [gettext("in cash")]
    own = {fact.id for fact in event.former}
    if any(
        fact.id not in own and kind_of(fact) not in ("entry", "payment") for fact in event.facts
    ):
        yield gettext("swapped from then on")


def _winners(facts: Sequence[Fact], words: FactWords) -> str:
    ids = (winner for fact in facts if isinstance(fact, Bust) for winner in fact.by)
    return ", ".join(map(words.name, dict.fromkeys(ids)))


def _names(first: Sequence[str], count: int) -> str:
    """Of that many players, the names among the first few."""
    if count > 1 and not first:
        return f"× {formats.number(count)}"
    more = f" + {formats.number(count - MOST_SUBJECTS)}" * (count > MOST_SUBJECTS)
    return ", ".join(first) + more


def _notes(event: Event) -> Iterator[str]:
    if isinstance(event, HandSet) and event.hand:
        yield gettext("Hand %(hand)s") % {"hand": event.hand.number}
    if isinstance(event, EndingSet):
        yield from [gettext("blinds steered to end on time")] * event.keep_time
        yield from [gettext("hard stop")] * event.hard_stop
    if getattr(event, "cancels_deal", False):
        yield gettext("deal cancelled")
