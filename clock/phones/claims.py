"""Checking in: a guest claims a name, and gets a pass that is a player's once that is granted."""

from dataclasses import dataclass

from django.db.models import QuerySet

from blindup.common.problems import gettext_noop as _
from clock.access import passes
from clock.game.command import Command
from clock.game.floor.entries import Enter
from clock.game.floor.names import same_name_key
from clock.game.floor.roster import Player, with_id
from clock.game.refusals import Refusal
from clock.game.rights import CASH, PRIZES, Actor, NeedsHost, may
from clock.models import Game, Pass, Request
from clock.now import now
from clock.phones import granting, holders
from clock.phones.rules import claims as rules
from clock.storage import writer

MOST_WAITING = 200


@dataclass(frozen=True, slots=True)
class Wanted:
    """A listed player, or else a name."""

    who: int | str | None
    name: str
    # Although another phone has it.
    takes_over: bool = False


@dataclass(frozen=True, slots=True)
class Claim:
    request: Request
    held: Pass
    token: str


def waiting(game: Game) -> QuerySet[Request]:
    return game.requests.waiting().filter(kind="claim")


def free_players(game: Game) -> list[Player]:
    taken = holders.claimed(game) | set(waiting(game).values_list("player", flat=True))
    return [player for player in game.state.listed if player.name and player.id not in taken]


def claim(game: Game, wanted: Wanted, *, kept: str, chosen: str, staff: Actor | None) -> Claim:
    """`kept` is the token that the browser has already, and `chosen` the one for its new pass.

    Either may be empty. A pass that has one of them is the claimant's own, and is given again or
    given up. `staff` is who else the claimant is, if anybody.
    """
    with writer.turn(game) as game:
        rules.check_phones_on(game.state)
        meant, former = _players_meant(game, wanted.who, wanted.name), None
        for token in (chosen, kept):
            if earlier := passes.with_token(game, token):
                if own := _own_claim(earlier, meant, wanted.name):
                    return Claim(own, earlier, token)
                holders.revoke(game, [earlier])
                former = former or earlier
        made = _store(game, wanted, _first_free(game, meant, wanted), chosen, former)
        request, command = made.request, command_for(game, made.request)
        if command:
            granting.forced(game.state, command)
        actor = staff or _trusted(game, request, command)
        # Only staff can tell a correction from a borrowed phone, which would unlist its owner.
        if actor and not left_behind(game, request):
            granting.if_unquestioned(game, request, grant, actor)
        if request.is_waiting:
            _check_room(game)
        return made


def grant(game: Game, request: Request, actor: Actor, *, force: bool = False) -> None:
    """Call it in the writer's turn. A name that was typed may have been listed since."""
    player, command = _player_to_get(game, request), command_for(game, request)
    # A phone that is let in now can vote in that player's name.
    if player in (game.side["offer"] or {}).get("players", ()) and not may(actor, PRIZES):
        raise NeedsHost(PRIZES)
    held = game.passes.get(pk=request.holder_id or 0)
    holders.revoke(game, holders.players(game).filter(player=player or 0))
    game = granting.grant(game, request, command, actor, force=force)
    if player is None:
        player = rules.players_called(game.state, request.name)[0].id
        if held.typed_entry != player:
            held.typed_entry, held.added_entry = player, isinstance(command, Enter)
    game.passes.filter(typed_entry=player).update(typed_entry=None)
    held.player, held.is_confirmed = player, may(actor, CASH)
    held.typed_entry = player if held.typed_entry == player else None
    held.save(update_fields=["player", "is_confirmed", "typed_entry", "added_entry"])
    game.requests.waiting().filter(player=player, holder=None).update(holder=held)


def command_for(game: Game, request: Request) -> Command | None:
    """What granting it does to the list. A name that a phone has typed follows that phone."""
    meant, mistyped = _players_meant(game, request.player, request.name), left_behind(game, request)
    if not meant:
        return rules.listing(game.state, request.name, mistyped)
    if mistyped is None or game.requests.waiting().filter(player=mistyped.id).exists():
        return None
    is_added = bool(request.holder and request.holder.added_entry)
    return rules.unlisting(game.state, mistyped, is_added=is_added)


def left_behind(game: Game, request: Request) -> Player | None:
    """The entry that this phone listed under another name than it now claims."""
    typed = request.holder.typed_entry if request.holder else None
    entry = with_id(game.state.listed, typed or 0)
    return None if entry in _players_meant(game, request.player, request.name) else entry


def _trusted(game: Game, request: Request, command: Command | None) -> Actor | None:
    """The claimant, if they need no Yes. An unexpected entry, or a taken name, is for staff."""
    is_unexpected = isinstance(command, Enter) and not rules.expects_more(game.state)
    if game.state.phones != "trust" or request.takes_over or is_unexpected:
        return None
    return Actor("player", request.player, request.name)


def _players_meant(game: Game, who: int | str | None, name: str) -> list[Player]:
    if who is None:
        return rules.players_called(game.state, name)
    return [rules.chosen_player(game.state, who)]


def _player_to_get(game: Game, request: Request) -> int | None:
    """None for a name that is not listed."""
    meant, taken = _players_meant(game, request.player, request.name), holders.claimed(game)
    player = next((one.id for one in meant if one.id not in taken or request.takes_over), None)
    if meant and player is None:
        raise rules.name_taken(request.name)
    return player


def _own_claim(held: Pass, meant: list[Player], name: str) -> Request | None:
    own = held.requests.filter(kind="claim").first()
    if own is None or not (held.player or own.is_waiting):
        return None
    if player := held.player or own.player:
        return own if player in (one.id for one in meant) else None
    return own if same_name_key(own.name) == same_name_key(name) else None


def _first_free(game: Game, meant: list[Player], wanted: Wanted) -> tuple[Player | None, bool]:
    """The player, who is None for a name that is not listed, and whether another phone has them."""
    name = meant[0].name if meant else wanted.name
    typed = waiting(game).filter(player=None).values_list("name", flat=True)
    free = {player.id for player in free_players(game)}
    player = next((one for one in meant if one.id in free), None)
    if not (meant and player is None) and same_name_key(name) not in map(same_name_key, typed):
        return player, False
    if not wanted.takes_over:
        raise rules.name_taken(name)
    return next(iter(meant), None), True


def _store(
    game: Game, wanted: Wanted, found: tuple[Player | None, bool], token: str, former: Pass | None
) -> Claim:
    _forget_old_refusals(game)
    player, is_taken = found
    player_id, name = (player.id, player.name) if player else (None, wanted.name)
    held, token = passes.issue(game, "player", name, token)
    if former and former.typed_entry:
        held.typed_entry, held.added_entry = former.typed_entry, former.added_entry
        held.save(update_fields=["typed_entry", "added_entry"])
    request = game.requests.create(
        holder=held, kind="claim", player=player_id, name=name, takes_over=is_taken, at=now()
    )
    writer.touch(game)
    return Claim(request, held, token)


def _check_room(game: Game) -> None:
    if waiting(game).count() > MOST_WAITING:
        text = _("%(most)s people are waiting to check in. Try again once the host has answered.")
        raise Refusal("too_many_claims", text, most=MOST_WAITING)


def _forget_old_refusals(game: Game) -> None:
    """A pass that got no name is kept only so that its phone can learn that."""
    nameless = game.passes.filter(role="player", player=None)
    closed = nameless.exclude(pk__in=waiting(game).values("holder")).order_by("-pk")
    if old := list(closed.values_list("pk", flat=True)[MOST_WAITING:]):
        holders.forget(game, old)
