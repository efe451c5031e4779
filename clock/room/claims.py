"""Checking in: a guest claims a name, and gets a pass that is a player's once that is granted."""

from dataclasses import dataclass

from django.db.models import QuerySet

from blindup.common.problems import gettext_noop as _
from clock.access import passes
from clock.game import commands
from clock.game.floor.names import same_name_key
from clock.game.floor.roster import Player
from clock.game.refusals import Refusal
from clock.game.rights import Actor
from clock.models import Game, Pass, Request
from clock.now import now
from clock.room import granting, holders
from clock.room.rules import claims as rules
from clock.storage import writer

MOST_WAITING = 200


@dataclass(frozen=True, slots=True)
class Claim:
    request: Request
    token: str


def waiting(game: Game) -> QuerySet[Request]:
    return game.requests.waiting().filter(kind="claim")


def free_players(game: Game) -> list[Player]:
    taken = holders.claimed(game) | set(waiting(game).values_list("player", flat=True))
    return [player for player in game.state.roster if player.name and player.id not in taken]


def claim(game: Game, who: int | str | None, name: str, *, kept: str, chosen: str) -> Claim:
    """Of a listed player, or else of a name.

    `kept` is the token that the browser has already, and `chosen` the one for its new pass. Either
    may be empty. A pass that has one of them is the claimant's own, and is given again or given up.
    """
    with writer.turn(game) as game:
        rules.check_phones_on(game.state)
        meant = _players_meant(game, who, name)
        for token in (chosen, kept):
            if earlier := passes.with_token(game, token):
                if own := _own_claim(game, earlier, meant, name):
                    return Claim(own, token)
                holders.revoke(game, [earlier])
        player = _first_free(game, meant, name)
        command = None if player else rules.listing(game.state, name)
        objection = command and granting.objection_to(game.state, command)
        request, token = _store(game, player, name, chosen)
        needs_staff = objection or isinstance(command, commands.Enter)
        if game.state.phones == "trust" and not needs_staff:
            grant(game, request, Actor("player", request.player, request.name))
        else:
            _check_room(game)
        return Claim(request, token)


def grant(game: Game, request: Request, actor: Actor, *, force: bool = False) -> None:
    """Call it in the writer's turn. A name that was typed may have been listed since."""
    meant = _players_meant(game, request.player, request.name)
    command = None if meant else rules.listing(game.state, request.name)
    taken = holders.claimed(game)
    player = next((one.id for one in meant if one.id not in taken), None)
    if meant and player is None:
        raise rules.name_taken(request.name)
    game = granting.grant(game, request, command, actor, force=force)
    player = player or rules.players_called(game.state, request.name)[0].id
    game.passes.filter(pk=request.holder_id).update(player=player)


def _players_meant(game: Game, who: int | str | None, name: str) -> list[Player]:
    if who is None:
        return rules.players_called(game.state, name)
    return [rules.chosen_player(game.state, who)]


def _own_claim(game: Game, held: Pass, meant: list[Player], name: str) -> Request | None:
    own = game.requests.filter(holder=held, kind="claim").select_related("holder").first()
    if own is None or not (own.holder.player or own.status == Request.Status.WAITING):
        return None
    if player := own.holder.player or own.player:
        return own if player in (one.id for one in meant) else None
    return own if same_name_key(own.name) == same_name_key(name) else None


def _first_free(game: Game, meant: list[Player], name: str) -> Player | None:
    """None for a name that is not listed."""
    name = meant[0].name if meant else name
    typed = waiting(game).filter(player=None).values_list("name", flat=True)
    free = {player.id for player in free_players(game)}
    player = next((one for one in meant if one.id in free), None)
    if (meant and player is None) or same_name_key(name) in map(same_name_key, typed):
        raise rules.name_taken(name)
    return player


def _store(game: Game, player: Player | None, name: str, token: str) -> tuple[Request, str]:
    _forget_old_refusals(game)
    player_id, name = (player.id, player.name) if player else (None, name)
    held, token = passes.issue(game, "player", name, token)
    request = game.requests.create(
        holder=held, key="", kind="claim", player=player_id, name=name, at=now()
    )
    writer.touch(game)
    return request, token


def _check_room(game: Game) -> None:
    if waiting(game).count() > MOST_WAITING:
        text = _("%(most)s people are waiting to check in. Try again once the host has answered.")
        raise Refusal("too_many_claims", text, most=MOST_WAITING)


def _forget_old_refusals(game: Game) -> None:
    """A pass that got no name is kept only so that its phone can learn that."""
    nameless = game.passes.filter(role="player", player=None)
    closed = nameless.exclude(pk__in=waiting(game).values("holder")).order_by("-pk")
    if old := list(closed.values_list("pk", flat=True)[MOST_WAITING:]):
        game.passes.filter(pk__in=old).delete()
