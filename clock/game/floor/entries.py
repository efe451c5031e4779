"""Who is in the game: late entries, names, no-shows and corrected numbers."""

from collections.abc import Sequence
from dataclasses import replace

from blindup.common.problems import gettext_noop as _
from clock.game import commands
from clock.game.events import RosterChanged
from clock.game.floor.choosing import find, label, names_of
from clock.game.floor.names import objection_to_names
from clock.game.floor.roster import Player, Roster, has_names, still_in, updated
from clock.game.floor.seating import Chance, after_changes, seat_arrivals
from clock.game.refusals import Objection, Refusal, as_one, game_over, object_unless
from clock.game.state import State
from clock.game.timing import windows
from structure.planning.settings import MOST_PLAYERS


def enter(state: State, command: commands.Enter, now: int, chance: Chance) -> RosterChanged:
    name = command.name or command.player
    objection = _objection(state, [name], now, are_entries=True)
    if not name and has_names(state.roster):
        objection = as_one(objection, Objection("no_name", _("This entry has no name.")))
    object_unless(command.force, objection)
    [player] = _newcomers(state, [name], chance)
    if command.chips:
        player = replace(player, extra_chips=command.chips - state.settings.stack)
    if command.bonus:
        check_has_bonus(state)
        player = replace(player, bonuses=1)
    seating = after_changes(state.seating, [player], now)
    return RosterChanged(at=now, cause="enter", players=(player,), seating=seating).about(player)


def add_names(state: State, command: commands.AddNames, now: int, chance: Chance) -> RosterChanged:
    unnamed = [player for player in state.roster if not player.name]
    unnamed.sort(key=lambda player: player.exit is not None)
    named = [replace(one, name=name) for one, name in zip(unnamed, command.names, strict=False)]
    added = _newcomers(state, command.names[len(named) :], chance)
    if added and state.finished_at is not None:
        raise game_over()
    object_unless(command.force, _objection(state, command.names, now, are_entries=bool(added)))
    seating = after_changes(state.seating, added, now)
    return RosterChanged(at=now, cause="add_names", players=(*named, *added), seating=seating)


def rename(state: State, command: commands.Rename, now: int) -> RosterChanged:
    player = replace(find(state, command.player), name=command.name)
    others = updated(state.roster, [], [player.id])
    object_unless(command.force, objection_to_names([player.name], names_of(*others)))
    seating = after_changes(state.seating, [player], now) if command.arrived else None
    return RosterChanged(at=now, cause="rename", players=(player,), seating=seating).about(player)


def remove(state: State, command: commands.Remove, now: int) -> RosterChanged:
    player = find(state, command.player)
    if not could_be_no_show(state, player):
        raise Refusal("has_played", _("%(name)s has played, so stays listed."), name=label(player))
    _check_enough_remain(state, 1)
    objection = None
    if player.paid:
        text = _("%(name)s is marked as paid. Hand the money back first.")
        objection = Objection("has_paid", text, name=label(player))
    if state.started_at is not None:
        text = _("The game has started. Removing %(name)s takes their buy-in and chips out of it.")
        objection = as_one(objection, Objection("game_started", text, name=label(player)))
    object_unless(command.force, objection)
    return RosterChanged(at=now, cause="remove", removed=(player.id,)).about(player)


def correct(state: State, command: commands.Correct, now: int, chance: Chance) -> RosterChanged:
    """Set the numbers of entries and bonuses, by adding or dropping unnamed entries."""
    missing = (command.entries or len(state.roster)) - len(state.roster)
    added = _newcomers(state, [""] * missing, chance)
    removed = _unnamed_no_shows(state, -missing) if missing < 0 else ()
    roster = updated(state.roster, added, removed)
    rewarded = [] if command.bonuses is None else _with_bonuses(state, roster, command.bonuses)
    seating = after_changes(state.seating, added, now)
    return RosterChanged(
        at=now, cause="correct", players=(*added, *rewarded), removed=removed, seating=seating
    )


def _newcomers(state: State, names: Sequence[str], chance: Chance) -> list[Player]:
    if len(state.roster) + len(names) > MOST_PLAYERS:
        raise Refusal("too_many", _("A game has at most %(most)s players."), most=MOST_PLAYERS)
    players = [
        Player(id=number, name=name, bounty=state.settings.bounty)
        for number, name in enumerate(names, start=state.last_player_id + 1)
    ]
    return seat_arrivals(state, players, chance)


def could_be_no_show(state: State, player: Player) -> bool:
    has_bought = player.rebuys or player.addons
    has_won = player.knockout_parts or player.bounties_won or player.bounty != state.settings.bounty
    if has_bought or has_won or player.exit:
        return False
    return not any(player.id in (one.payer, one.payee) for one in state.handovers)


def _unnamed_no_shows(state: State, wanted: int) -> tuple[int, ...]:
    spare = [one for one in state.roster if not one.name and could_be_no_show(state, one)]
    if len(spare) < wanted:
        raise Refusal(
            "entries_in_use",
            _("The entries cannot go below %(least)s: the others have a name or have played."),
            least=len(state.roster) - len(spare),
        ).about("entries")
    _check_enough_remain(state, wanted)
    spare.sort(key=lambda player: (player.paid, player.bonuses, -player.id))
    return tuple(player.id for player in spare[:wanted])


def _check_enough_remain(state: State, leaving: int) -> None:
    if len(state.roster) - leaving < 2 or len(still_in(state.roster)) <= leaving:
        raise Refusal("too_few", _("That would leave too few players for a game."))


def check_has_bonus(state: State) -> None:
    if not state.settings.bonus_chips:
        raise Refusal("no_bonus", _("This game has no bonus."))


def _with_bonuses(state: State, roster: Roster, wanted: int) -> list[Player]:
    """The players who change so that this many have a bonus. Those who had one keep it first."""
    if wanted:
        check_has_bonus(state)
    if wanted > len(roster):
        text = _("There cannot be more bonuses than players.")
        raise Refusal("too_many_bonuses", text).about("bonuses")
    ranked = sorted(roster, key=lambda player: not player.bonuses)
    return [
        replace(player, bonuses=int(rank < wanted))
        for rank, player in enumerate(ranked)
        if player.bonuses != int(rank < wanted)
    ]


def _objection(
    state: State, names: Sequence[str], now: int, *, are_entries: bool
) -> Objection | None:
    late = _too_late(state, now) if are_entries else None
    duplicate = objection_to_names(names, names_of(*state.roster))
    if late and duplicate:
        text = _(
            "Late entry closed after level %(level)s, and two players would be called %(name)s."
        )
        return Objection(late.code, text, **late.values, **duplicate.values)
    return late or duplicate


def _too_late(state: State, now: int) -> Objection | None:
    if state.position(now).row in windows.entry_rows(state):
        return None
    text = _("Late entry closed after level %(level)s.")
    return Objection("entry_closed", text, level=windows.last_entry_level(state))
