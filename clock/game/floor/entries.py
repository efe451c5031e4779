"""Who is in the game: late entries, names, no-shows and corrected numbers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.cash.purchases import check_has_bonus
from clock.game.command import Command, Turn
from clock.game.corrections.checks import check_playable
from clock.game.events.night import Recorded, Stakes
from clock.game.floor.choosing import find, label
from clock.game.floor.entry_terms import EntryTerms
from clock.game.floor.names import objection_to_names
from clock.game.floor.queue import seats_for_newcomers, waiting_as
from clock.game.floor.roster import Arrival, Player, has_names
from clock.game.floor.seating import after_changes, seat_arrivals, seats_changed
from clock.game.ledger.facts import Sale
from clock.game.ledger.recording import stamps
from clock.game.refusals import Objection, Refusal, game_over
from clock.game.state import State
from clock.game.timing import windows
from structure.planning.settings import MOST_PLAYERS


class Enter(EntryTerms):
    SENDER = "helper"
    WORDS: ClassVar = {"enter": _("Late entry recorded"), "enter_on_time": _("Entry recorded")}

    type: Literal["enter"]
    player: inputs.Name = ""
    name: inputs.Name = ""
    chips: inputs.BoughtChips | None = None
    bonus: bool = False
    guest: bool = False

    def decide(self, turn: Turn) -> Recorded:
        state, name = turn.state, self.name or self.player
        turn.ask(windows.too_late_to_enter(state, turn.now))
        turn.ask(objection_to_names([name], names_taken(state)))
        if not name and has_names(state.roster):
            turn.ask(Objection("no_name", _("This entry has no name.")))
        if self.bonus:
            check_has_bonus(state)
        [arrival] = _arrivals(state, [name])
        chosen = replace(arrival, is_guest=self.guest, chips=self.chips, has_bonus=self.bonus)
        return self.arriving(turn, chosen)


class AddNames(Command):
    SENDER = "helper"
    AFTER_THE_END = True
    WORDS: ClassVar = {"add_names": _("Names added")}

    type: Literal["add_names"]
    names: inputs.Names

    def decide(self, turn: Turn) -> Recorded:
        state = turn.state
        unnamed = [player for player in state.roster if not player.name]
        unnamed.sort(key=lambda player: player.exit is not None)
        pairs = zip(unnamed, self.names, strict=False)
        named = [replace(player.person, name=name) for player, name in pairs]
        arrivals = _arrivals(state, self.names[len(named) :])
        seated = arrivals[: seats_for_newcomers(state)]
        event = replace(_entering(turn, "add_names", seated), queued=arrivals[len(seated) :])
        if arrivals:
            if state.finished_at is not None:
                raise game_over()
            turn.ask(windows.too_late_to_enter(state, turn.now))
        turn.ask(objection_to_names(self.names, names_taken(state)))
        return replace(event, people=(*named, *event.people))


class Rename(Command):
    SENDER = "helper"
    AFTER_THE_END = True
    WORDS: ClassVar = {"rename": _("Name changed")}

    type: Literal["rename"]
    player: inputs.Who
    name: inputs.Name
    arrived: bool = False

    def decide(self, turn: Turn) -> Recorded:
        state = turn.state
        if (arrival := waiting_as(state, self.player)) and arrival.item == "entry":
            turn.ask(objection_to_names([self.name], names_taken(state, but=arrival.id)))
            arrival = replace(arrival, name=self.name)
            event = Recorded(at=turn.now, cause="rename", queued=(arrival,))
            return event.about(state.person_of(arrival))
        player = find(state, self.player)
        turn.ask(objection_to_names([self.name], names_taken(state, but=player.id)))
        person = replace(player.person, name=self.name)
        is_told = self.arrived and player.is_in
        seating = after_changes(state.seating, [person], turn.now) if is_told else None
        event = Recorded(at=turn.now, cause="rename", people=(person,), seating=seating)
        return event.about(person)


class Remove(Command):
    # It hands a no-show's money back, and its question says whether they have paid.
    SENDER = "cashier"
    WORDS: ClassVar = {"remove": _("No-show removed")}

    type: Literal["remove"]
    player: inputs.Who

    def decide(self, turn: Turn) -> Recorded:
        return removal_of(turn, find(turn.state, self.player))


def removal_of(turn: Turn, player: Player) -> Recorded:
    state, name = turn.state, label(player)
    if player.has_played:
        raise Refusal("has_played", _("%(name)s has played, so stays listed."), name=name)
    _check_enough_remain(state, 1)
    if player.paid:
        text = _("%(name)s is marked as paid. Hand the money back first.")
        turn.ask(Objection("has_paid", text, name=name))
    if state.started_at is not None:
        text = _("The game has started. Removing %(name)s takes their buy-in and chips out of it.")
        turn.ask(Objection("game_started", text, name=name))
    stakes = Stakes(state.deal, state.count_without(player.id)) if state.final_count else None
    event = Recorded(at=turn.now, cause="remove", removed=(player.id,), stakes=stakes)
    check_playable(event.apply(state))
    return event.about(player)


class Correct(Command):
    """Sets the numbers of entries and bonuses, by adding or dropping unnamed entries."""

    WORDS: ClassVar = {"correct": _("Numbers corrected")}

    type: Literal["correct"]
    entries: Annotated[int, inputs.whole(2, MOST_PLAYERS)] | None = None
    bonuses: Annotated[int, inputs.whole(0, MOST_PLAYERS)] | None = None
    bonus_for: inputs.Several | None = None

    def decide(self, turn: Turn) -> Recorded:
        state, entries = turn.state, turn.state.books.entries
        missing = (self.entries or entries) - entries
        if missing > 0 and state.door:
            text = _("In this game, players are entered as they arrive.")
            raise Refusal("door", text).about("entries")
        event = _entering(turn, "correct", _arrivals(state, [""] * missing))
        if missing < 0:
            event = replace(event, removed=_unnamed_no_shows(state, -missing))
        given, struck = self._bonuses(event.apply(state))
        event = replace(event, facts=(*event.facts, *given), struck=struck)
        check_playable(event.apply(state))
        return event

    def _bonuses(self, state: State) -> tuple[list[Sale], tuple[int, ...]]:
        """Those to give and those to strike. No other bonus moves."""
        if self.bonus_for is not None:
            return _bonuses_only_for(state, {find(state, who).id for who in self.bonus_for})
        return ([], ()) if self.bonuses is None else _bonuses_changed(state, self.bonuses)


def names_taken(state: State, but: int = 0) -> list[str]:
    return [one.name for one in state.listed if one.id != but]


def _arrivals(state: State, names: Sequence[str]) -> tuple[Arrival, ...]:
    if len(state.listed) + len(names) > MOST_PLAYERS:
        raise Refusal("too_many", _("A game has at most %(most)s players."), most=MOST_PLAYERS)
    numbered = enumerate(names, start=state.ledger.last_person_id + 1)
    return tuple(Arrival(id=number, name=name) for number, name in numbered)


def _entering(turn: Turn, cause: str, arrivals: Sequence[Arrival]) -> Recorded:
    state = turn.state
    people = seat_arrivals(state, list(map(state.person_of, arrivals)), turn.chance)
    stamped = zip(people, stamps(state, turn.now), strict=False)
    sales = (Sale(**stamp, player=one.id, item="entry") for one, stamp in stamped)
    return replace(seats_changed(turn, cause, people), facts=tuple(sales))


def _unnamed_no_shows(state: State, wanted: int) -> tuple[int, ...]:
    spare = [player for player in state.roster if not (player.name or player.has_played)]
    if len(spare) < wanted:
        raise Refusal(
            "entries_in_use",
            _("The entries cannot go below %(least)s: the others have a name or have played."),
            least=state.books.entries - len(spare),
        ).about("entries")
    _check_enough_remain(state, wanted)
    spare.sort(key=lambda player: (player.paid, player.bonuses, -player.id))
    return tuple(player.id for player in spare[:wanted])


def _check_enough_remain(state: State, leaving: int) -> None:
    if state.door and state.started_at is None and state.books.players_left == len(state.roster):
        return
    if len(state.roster) - leaving < 2 or state.books.players_left <= leaving:
        raise Refusal("too_few", _("That would leave too few players for a game."))


def _bonuses_changed(state: State, wanted: int) -> tuple[list[Sale], tuple[int, ...]]:
    bonuses = _sales(state, "bonus")
    if wanted <= len(bonuses):
        # A player's second goes before anybody's first, and then those of the latest entries.
        firsts = {sale.player: sale.id for sale in reversed(bonuses)}
        bonuses.sort(key=lambda sale: (firsts[sale.player] != sale.id, sale.player))
        return [], tuple(sale.id for sale in bonuses[wanted:])
    check_has_bonus(state)
    if wanted > len(state.roster):
        text = _("There cannot be more bonuses than players.")
        raise Refusal("too_many_bonuses", text).about("bonuses")
    without = [one.id for one in state.roster if not one.bonuses]
    return _bonuses_for(state, without[: wanted - len(bonuses)]), ()


def _bonuses_only_for(state: State, players: set[int]) -> tuple[list[Sale], tuple[int, ...]]:
    without = [one.id for one in state.roster if one.id in players and not one.bonuses]
    if without:
        check_has_bonus(state)
    struck = tuple(sale.id for sale in _sales(state, "bonus") if sale.player not in players)
    return _bonuses_for(state, without), struck


def _bonuses_for(state: State, players: Sequence[int]) -> list[Sale]:
    """Each came with its entry, since the player may be out by now."""
    entries = {sale.player: sale for sale in reversed(_sales(state, "entry"))}
    return [
        replace(entries[player], id=number, item="bonus", price=None, chips=None, bounty=None)
        for number, player in enumerate(players, start=state.ledger.last_fact_id + 1)
    ]


def _sales(state: State, item: str) -> list[Sale]:
    return [fact for fact in state.ledger.facts if isinstance(fact, Sale) and fact.item == item]
