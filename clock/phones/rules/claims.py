"""Which entry a guest means by a name, and the command that lists a new one."""

from collections.abc import Iterable

from blindup.common.problems import gettext_noop as _
from clock.game.cash.purchases import bonus_is_due
from clock.game.command import Command
from clock.game.floor.choosing import find
from clock.game.floor.entries import Enter, Remove, Rename
from clock.game.floor.names import same_name_key, without_accents
from clock.game.floor.queue import waiting_as
from clock.game.floor.roster import Player, still_in, with_id
from clock.game.floor.waiting import LeaveQueue
from clock.game.refusals import Refusal
from clock.game.state import State


def check_phones_on(state: State) -> None:
    if state.phones == "off":
        raise Refusal("phones_off", _("Players’ phones are switched off in this game."))


def name_taken(name: str) -> Refusal:
    text = _("Another phone has checked in as %(name)s. If that is somebody else, add an initial.")
    return Refusal("name_taken", text, name=name)


def chosen_player(state: State, who: int | str) -> Player:
    """Unnamed entries stand in for each other, so nobody can be one of them."""
    arrival = waiting_as(state, who)
    player = (arrival and with_id(state.listed, arrival.id)) or find(state, who)
    if not player.name:
        raise Refusal("no_name", _("This entry has no name."))
    return player


def players_called(state: State, name: str) -> list[Player]:
    key = same_name_key(name)
    return [player for player in state.listed if same_name_key(player.name) == key]


def unnamed_entries(state: State) -> list[Player]:
    """Those that a typed name can fill."""
    return [player for player in still_in(state.roster) if not player.name]


def expects_more(state: State) -> bool:
    """At a door, those who are still to come stand where unnamed entries would."""
    return state.door and len(state.listed) < state.settings.players


def as_spelt(typed: str, known: Iterable[str]) -> str:
    """The one known name that differs from it only in capitals and accents, if there is one.

    >>> as_spelt("zoe", ["Zoë", "Zoey"]), as_spelt("Zo", ["Zoë"])
    ('Zoë', 'Zo')
    """
    alike = {name for name in known if without_accents(name) == without_accents(typed)}
    return alike.pop() if len(alike) == 1 else typed


def listing(state: State, name: str, mistyped: Player | None) -> Rename | Enter:
    if spare := [mistyped] if mistyped else unnamed_entries(state):
        return Rename(id="claim", type="rename", player=spare[0].id, name=name)
    return Enter(id="claim", type="enter", name=name, bonus=_earns_bonus(state))


def unlisting(state: State, mistyped: Player, *, is_added: bool) -> Command | None:
    """What takes a listing back. None once the entry has been used."""
    if not _is_unused(state, mistyped):
        return None
    if with_id(state.roster, mistyped.id) is None:
        return LeaveQueue(id="claim", type="leave_queue", player=mistyped.id)
    if is_added:
        return Remove(id="claim", type="remove", player=mistyped.id)
    return Rename.model_construct(id="claim", type="rename", player=mistyped.id, name="")


def _is_unused(state: State, player: Player) -> bool:
    return state.finished_at is None and not (player.paid or player.has_played)


def _earns_bonus(state: State) -> bool:
    """A bonus that everyone has is for being on time. Without a door, the host gives others."""
    if state.door:
        return bonus_is_due(state)
    is_for_all = all(player.bonuses for player in state.roster)
    return state.status == "ready" and bool(state.settings.bonus_chips) and is_for_all
