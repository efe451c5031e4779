"""Rebuys, add-ons and bonuses, with their windows and limits."""

from dataclasses import replace
from typing import ClassVar, Literal

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Turn
from clock.game.corrections.checks import checked
from clock.game.events.night import Recorded
from clock.game.floor.choosing import best_unnamed, find, latest_out
from clock.game.floor.knockouts import check_not_disqualified, find_winners
from clock.game.floor.queue import has_no_seat, joining
from clock.game.floor.roster import Arrival, Player
from clock.game.floor.seating import seat_arrivals, seats_changed
from clock.game.ledger.facts import Bust, Fact, ItemName, Sale, puts_in
from clock.game.ledger.recording import Recording, was_out, were_in
from clock.game.refusals import Objection, Refusal
from clock.game.state import State
from clock.game.timing import windows
from structure.planning import estimates

# An objection's code, and its words for a named player and for the unnamed.
_AT_THE_LIMIT: dict[ItemName, tuple[str, str, str]] = {
    "reentry": (
        "reentry_cap",
        _("%(name)s has reached the limit of %(cap)s on re-entries."),
        _("Every player has reached the limit of %(cap)s on re-entries."),
    ),
    "rebuy": (
        "rebuy_cap",
        _("%(name)s has reached the rebuy cap of %(cap)s."),
        _("Every player has reached the rebuy cap of %(cap)s."),
    ),
    "addon": (
        "addon_taken",
        _("%(name)s has had the add-on."),
        _("Every player has had the add-on."),
    ),
    "bonus": (
        "bonus_taken",
        _("%(name)s has had the bonus."),
        _("Every player has had the bonus."),
    ),
}


class Rebuy(Recording):
    SENDER = "helper"
    WORDS: ClassVar = {"rebuy": _("Rebuy recorded")}

    type: Literal["rebuy"]
    player: inputs.Who | None = None
    returning: bool = False
    by: inputs.Few = ()

    def decide(self, turn: Turn) -> Recorded:
        state, player = turn.state, self._buyer(turn.state)
        is_forgotten = self.before is not None
        if not is_forgotten:
            check_not_disqualified(player)
        turn.ask(_too_late_to_rebuy(state, None if is_forgotten else turn.now))
        turn.ask(at_the_limit(state, "rebuy", player))
        stamped = self.stamps_for(turn, player)
        stamp, facts = next(stamped), list[Fact]()
        if not (is_return := was_out(state, player, stamp["moment"])):
            by = find_winners(turn, self, [player], self.by)
            facts.append(Bust(**stamp, player=player.id, outcome="rebuy", hand=stamp["id"], by=by))
            stamp["id"] = next(stamped)["id"]
        facts.append(Sale(**stamp, player=player.id, item="rebuy"))
        if is_return and not is_forgotten:
            # Unlike a re-entry, it keeps a player's seat from those who wait, while that is free.
            if player.exit and has_no_seat(state):
                return joining(turn, Arrival(id=player.id, item="rebuy"))
            people = seat_arrivals(state, [player.person], turn.chance)
            return replace(seats_changed(turn, "rebuy", people), facts=tuple(facts)).about(player)
        event = Recorded(at=turn.now, cause="rebuy", facts=tuple(facts)).about(player)
        return checked(turn, event) if self.is_backdated else event

    def _buyer(self, state: State) -> Player:
        if self.player is not None:
            return find(state, self.player)
        return latest_out(state) if self.returning else best_unnamed(state, lambda p: p.rebuys)


class AddOn(Recording):
    SENDER = "helper"
    WORDS: ClassVar = {"addon": _("Add-on recorded")}

    type: Literal["addon"]
    player: inputs.Who | None = None
    players: inputs.Several = ()
    everyone: bool = False

    def decide(self, turn: Turn) -> Recorded:
        state = turn.state
        if not state.settings.addon_chips:
            raise Refusal("no_addon", _("This game has no add-on."))
        buyers = self._asker_while_in(state) or self._buyers(turn)
        if self.before is None:
            turn.ask(_wrong_time_for_addon(state, turn.now))
        return _sold(turn, self, "addon", buyers)

    def _asker_while_in(self, state: State) -> list[Player]:
        """Whoever has gone out since they asked had the chips before that."""
        if not self._reported or self.player is None:
            return []
        player = find(state, self.player)
        has_gone_since = player.exit and player.exit.moment > self._reported
        is_late = was_out(state, player, self._reported_gap(state, player))
        return [player] if has_gone_since and not is_late else []

    def _leads_up_to_it(self, fact: Fact) -> bool:
        return puts_in(fact)

    def _buyers(self, turn: Turn) -> list[Player]:
        state = turn.state
        if not self.everyone:
            several = self.find_at_the_table(state, self.players)
            return several or [self.chosen(state, self.player, lambda player: player.addons)]
        moment = next(self.stamps_for(turn))["moment"]
        if buyers := [player for player in were_in(state, moment) if not player.addons]:
            return buyers
        raise Refusal("addon_taken", _("Every player has had the add-on."))


class Bonus(Recording):
    SENDER = "helper"
    WORDS: ClassVar = {"bonus": _("Bonus recorded")}

    type: Literal["bonus"]
    player: inputs.Who | None = None

    def decide(self, turn: Turn) -> Recorded:
        check_has_bonus(turn.state)
        buyer = self.chosen(turn.state, self.player, lambda player: player.bonuses)
        return _sold(turn, self, "bonus", [buyer])


def bonus_is_due(state: State) -> bool:
    """At a door, the planned bonuses are for the first to come, until the clock starts."""
    planned = estimates.bonuses(state.settings)
    given = state.books.count("bonus") + sum(one.has_bonus for one in state.waiting)
    is_left = given < planned or planned == state.settings.players
    return state.door and state.status == "ready" and is_left


def check_has_bonus(state: State) -> None:
    if not state.settings.bonus_chips:
        raise Refusal("no_bonus", _("This game has no bonus."))


def _sold(turn: Turn, command: Recording, item: ItemName, buyers: list[Player]) -> Recorded:
    # Of several buyers, one who has had it is the one to ask about.
    turn.ask(at_the_limit(turn.state, item, max(buyers, key=lambda one: one.bought.get(item, 0))))
    stamped = zip(buyers, command.stamps_for(turn, *buyers), strict=False)
    sales = tuple(Sale(**stamp, player=buyer.id, item=item) for buyer, stamp in stamped)
    event = Recorded(at=turn.now, cause=item, facts=sales).about(*buyers)
    return checked(turn, event) if command.is_backdated else event


def at_the_limit(state: State, item: ItemName, player: Player) -> Objection | None:
    """Whether one more would be too many."""
    if (limit := state.items[item].limit) is None:
        return None
    # Nobody knows which unnamed player is which, and any may rebuy, so they share their rebuys.
    is_shared = item in ("rebuy", "reentry") and not player.name
    sharers = [one for one in state.roster if not one.name] if is_shared else [player]
    if sum(one.bought.get(item, 0) for one in sharers) < limit * len(sharers):
        return None
    code, for_one, for_all = _AT_THE_LIMIT[item]
    return Objection(code, for_one if player.name else for_all, name=player.name, cap=limit)


def _too_late_to_rebuy(state: State, now: int | None) -> Objection | None:
    """With no time, only whether the game has rebuys at all."""
    if (last_level := state.structure.last_rebuy_level) is None:
        return Objection("no_rebuys", _("This game has no rebuys."))
    if now is None or state.position(now).row in windows.rebuy_rows(state):
        return None
    return Objection("rebuys_closed", _("Rebuys closed after level %(level)s."), level=last_level)


def _wrong_time_for_addon(state: State, now: int) -> Objection | None:
    row, window = state.position(now).row, windows.addon_rows(state)
    level = state.structure.addon_level
    if row < window.start:
        return Objection("addon_early", _("The add-on comes after level %(level)s."), level=level)
    if row not in window:
        return Objection("addon_closed", _("The time for the add-on has passed."))
    return None
