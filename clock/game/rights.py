"""Who acts on a game, and what each role may do. What the table does not grant is denied."""

from dataclasses import dataclass
from typing import Literal

from blindup.common.problems import gettext_noop as _
from blindup.common.ranges import Serial
from clock.game.command import Sender
from clock.game.commands import COMMANDS
from clock.game.floor.names import PlayerName

# A cashier is a helper whom the host trusts with the cash too.
Role = Literal["host", "cashier", "helper", "player", "viewer", "server"]


@dataclass(frozen=True, slots=True)
class Actor:
    role: Role
    # A helper's pass, or a player.
    id: Serial | None = None
    # The name that the log shows, as it was at the time.
    label: PlayerName = ""


HOST = Actor("host")
VIEWER = Actor("viewer")
BLIND_UP = Actor("server", label="Blind Up")

# A right is the type of a command, or one of those beside them.
WATCH = "watch"
# The admin's screen and the log.
STAFF = "staff"
# Claims and requests.
ANSWER = "answer"
COUNT_ANY = "count_any"
# A message on the TV.
MESSAGE = "message"
# Seeing who has paid.
CASH = "cash"
# A deal for the players to vote on, and the vote of anyone who has no phone.
OFFER = "offer"
# Without it, "undo" is for one's own action.
UNDO_ANY = "undo_any"
# The levels' editor, the game's file, its codes and passes, and deleting it.
MANAGE = "manage"
# Any command that upsets a deal or moves a prize: see prize_rights.py.
PRIZES = "prizes"
# For oneself alone.
REQUEST, COUNT, VOTE = "request", "count", "vote"


def _commands_of(sender: Sender) -> frozenset[str]:
    return frozenset(kind for kind, command in COMMANDS.items() if sender == command.SENDER)


_HELPERS = _commands_of("helper") | {WATCH, STAFF, ANSWER, COUNT_ANY, MESSAGE}
_CASHIERS = _HELPERS | _commands_of("cashier") | {CASH}

RIGHTS: dict[Role, frozenset[str]] = {
    "host": _CASHIERS | _commands_of("host") | {OFFER, UNDO_ANY, MANAGE, PRIZES},
    "cashier": _CASHIERS,
    "helper": _HELPERS,
    "player": frozenset({WATCH, REQUEST, COUNT, VOTE}),
    "viewer": frozenset({WATCH}),
    "server": _commands_of("server"),
}


class NotAllowed(Exception):
    """The actor's role lacks the right."""

    text = _("You are not allowed to do that in this game.")


class NeedsHost(NotAllowed):
    """The actor may do this at other times, but not with a deal or a prize at stake."""

    text = _("Only the host can do that now, since it affects a deal or a prize.")


def may(actor: Actor, right: str) -> bool:
    """
    >>> may(HOST, "rebuy"), may(VIEWER, "rebuy"), may(HOST, "anything else")
    (True, False, False)
    """
    return right in RIGHTS.get(actor.role, ())


def require(actor: Actor, right: str) -> None:
    if not may(actor, right):
        raise NotAllowed(right)


def shown_role(actor: Actor) -> Role:
    """To people and scripts, a cashier is a helper with one more right."""
    return "helper" if actor.role == "cashier" else actor.role
