"""A player's requests, and the answers that staff give to them and to claims.

A request is the player's, whichever phone made it. It waits until it is answered or withdrawn, or
until staff record the same thing themselves.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress

from django.db.models import Q, QuerySet

from blindup.common.problems import gettext_noop as _
from clock.access import passes
from clock.game.cash.charges import find_item, name_of_item
from clock.game.command import Command
from clock.game.floor.choosing import find_several
from clock.game.refusals import Refusal
from clock.game.rights import CASH, Actor, NotAllowed, may
from clock.game.state import State
from clock.models import Game, Pass, Request
from clock.now import now
from clock.phones import changes, claims, granting, holders
from clock.phones.rules import requests as rules
from clock.storage import writer

MOST_WAITING = 5
# Of one player's that have ended. An id is known again for as long as its request is kept.
MOST_KEPT = 50


def known_to(held: Pass) -> QuerySet[Request]:
    """What a player has bought on another phone is money too, so it needs a confirmed one."""
    players = Q(player=held.player or 0) & ~Q(kind__in=Request.OF_THE_PHONE)
    if not held.is_confirmed:
        players &= Q(status=Request.Status.WAITING)
    return Request.objects.filter(Q(holder=held) | players, game=held.game_id)


def ask(
    game: Game, held: Pass | None, key: str, wish: rules.Asked, staff: Actor | None = None
) -> Request:
    """`staff` is who else the asker is, if anybody."""
    with writer.turn(game) as game:
        held = holders.still_held(game, held)
        own = game.requests.filter(player=held.player).exclude(kind="claim")
        if earlier := own.filter(key=key).first():
            return earlier
        # Only a re-entry needs the player to be out, as they may have said that they are.
        counted = rules.ABOUT_CHIPS if wish.kind == "reenter" else rules.WAYS_BACK
        state = hoped_for(game, held.player or 0, counted)
        request = _store(game, held, own, key, wish)
        if command := rules.command_for(_wish(request)):
            granting.forced(state, command)
        is_trusted = command and game.state.phones == "trust"
        if staff and request.kind != "call" and may_answer(staff, request):
            granting.if_unquestioned(game, request, _grant, staff)
        elif is_trusted:
            granting.if_unquestioned(game, request, _grant, passes.actor_holding(game, held))
        if request.is_waiting and own.waiting().count() > MOST_WAITING:
            text = _("You have %(most)s requests waiting. Withdraw one first.")
            raise Refusal("too_many_requests", text, most=MOST_WAITING)
        return request


def withdraw(game: Game, held: Pass, request_id: int) -> None:
    with writer.turn(game) as game:
        request = known_to(held).filter(pk=request_id).first()
        if request and request.is_waiting:
            _end(game, request, Request.Status.WITHDRAWN)
        elif request and request.status != Request.Status.WITHDRAWN:
            raise _already_answered()


def may_answer(actor: Actor, request: Request) -> bool:
    """Whoever may not see a player's money may not show it to a phone, which could be their own."""
    return request.kind != "confirm" or may(actor, CASH)


def answer(
    game: Game, request_id: int, actor: Actor, *, approve: bool, force: bool = False
) -> Request:
    """The writer's turn puts answers that come together in order, so only the first one acts."""
    with writer.turn(game) as game:
        request = game.requests.filter(pk=request_id).first()
        wanted = Request.Status.DONE if approve else Request.Status.DECLINED
        if request is None or request.status not in (Request.Status.WAITING, wanted):
            raise _already_answered()
        if not may_answer(actor, request):
            raise NotAllowed(CASH)
        if request.status == wanted:
            return request
        if not approve:
            _end(game, request, wanted)
        elif request.kind == "claim":
            claims.grant(game, request, actor, force=force)
        else:
            _grant(game, request, actor, force=force)
        return request


def approve_claims(game: Game, actor: Actor, ids: Collection[int] | None = None) -> int:
    """How many were granted. One that is refused, or would sign a phone out, waits on."""
    done, plain = 0, claims.waiting(game).filter(takes_over=False)
    for request_id in list(plain.values_list("pk", flat=True)):
        if ids is None or request_id in ids:
            with suppress(Refusal, NotAllowed):
                answer(game, request_id, actor, approve=True)
                done += 1
    return done


def command_for(game: Game, request: Request) -> Command | None:
    """What Yes would run. Raises `Refusal` while an earlier one of the player's must come first."""
    own = game.requests.waiting().filter(player=request.player or 0, kind__in=rules.ABOUT_CHIPS)
    earlier = [_wish(one) for one in own if one.pk < request.pk]
    later = [_wish(one) for one in own if one.pk > request.pk]
    rules.check_turn(game.state, _wish(request), earlier)
    return rules.command_for(_wish(request), earlier, later)


def hoped_for(game: Game, player: int, kinds: Sequence[str] = rules.ABOUT_CHIPS) -> State:
    """The game as the player sees it, with their waiting requests granted."""
    state = game.state
    for request in game.requests.waiting().filter(player=player, kind__in=kinds):
        if command := rules.command_for(_wish(request)):
            with suppress(Refusal):
                event, _objection = granting.forced(state, command)
                state = event.apply(state)
    return state


def end_recorded(game: Game, before: State) -> None:
    """End those that the step from `before` to the game's state has recorded."""
    # The request that the latest command granted accounts for it, and so spares the next.
    just_granted = Q(status=Request.Status.DONE, version=game.version)
    is_new = before is not game.state
    unsettled = Q(status=Request.Status.WAITING) | (just_granted if is_new else Q())
    queue = list(game.requests.filter(unsettled, kind__in=rules.ABOUT_CHIPS).order_by("pk"))
    recorded = rules.recorded([_wish(one) for one in queue], before, game.state)
    if ended := [one for one in queue if one.is_waiting and _wish(one) in recorded]:
        ending = game.requests.filter(pk__in=[one.pk for one in ended])
        ending.update(status=Request.Status.RECORDED, version=game.version)
        changes.tell_of(game, ended)


def _grant(game: Game, request: Request, actor: Actor, *, force: bool = False) -> None:
    game = granting.grant(game, request, command_for(game, request), actor, force=force)
    if request.kind == "confirm":
        game.passes.filter(pk=request.holder_id or 0).update(is_confirmed=True)


def _end(game: Game, request: Request, status: Request.Status) -> None:
    granting.close(game, request, status)
    if request.kind == "claim" and status == Request.Status.DECLINED:
        # Whoever may not rename an entry may still make one of their own.
        game.passes.filter(pk=request.holder_id or 0).update(typed_entry=None)
    end_recorded(game, game.state)


def _wish(request: Request) -> rules.Wish:
    moment = request.last_fact, request.turn
    return rules.Wish(request.kind, request.player or 0, tuple(request.by), moment, request.item)


def _store(game: Game, held: Pass, own: QuerySet[Request], key: str, wish: rules.Asked) -> Request:
    ended = own.exclude(status=Request.Status.WAITING)
    if old := list(ended.order_by("-pk").values_list("pk", flat=True)[MOST_KEPT:]):
        own.filter(pk__in=old).delete()
    writer.touch(game)
    return game.requests.create(
        holder=held,
        key=key,
        kind=wish.kind,
        player=held.player,
        name=name_of_item(find_item(game.state, wish.item, "item")) if wish.kind == "buy" else "",
        by=[winner.id for winner in find_several(game.state, wish.by)],
        at=now(),
        last_fact=game.state.ledger.last_fact_id,
        turn=game.side_version,
    )


def _already_answered() -> Refusal:
    return Refusal("already_answered", _("That request has been dealt with already."))
