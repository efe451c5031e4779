"""A deal by secret vote. Its terms are public, and stand in the snapshot. No vote is stored."""

from collections.abc import Sequence
from decimal import Decimal
from uuid import uuid4

from blindup.common.problems import gettext_noop as _
from clock.game.cash.deals import RecordDeal
from clock.game.floor.choosing import find, find_several, label
from clock.game.floor.roster import still_in
from clock.game.public_view import Json, as_amount
from clock.game.refusals import Refusal, game_over
from clock.game.rights import HOST, VOTE, Actor, NotAllowed
from clock.game.snapshot import Outcome
from clock.game.state import State
from clock.models import Ballot, Game
from clock.now import now
from clock.phones import granting, holders, stacks
from clock.phones.rules import offers as rules
from clock.phones.rules.claims import check_phones_on
from clock.storage import writer


def open_id(game: Game) -> int | None:
    return game.side["offer_details"]["id"] if game.side["offer"] else None


def answered(game: Game) -> list[int]:
    ballot = Ballot.objects.filter(game=game).first() if game.side["offer"] else None
    return ballot.answered if ballot else []


def yet_to_answer(game: Game) -> list[int]:
    done = set(answered(game))
    return [one for one in (game.side["offer"] or {}).get("players", ()) if one not in done]


def left_to_the_host(game: Game) -> list[int]:
    """The players who have no phone to answer on, and no answer yet."""
    claimed = holders.claimed(game)
    return [one for one in yet_to_answer(game) if one not in claimed]


def make(game: Game, deal: RecordDeal, chips: Sequence[int] = ()) -> int:
    """The offer's id. The same terms again are the same offer, which keeps its answers."""
    # Before the turn, since ICM is slow in a large field.
    basis, (offer, details) = rules.basis(game.state), _terms(game, deal, chips)
    with writer.turn(game) as game:
        if rules.basis(game.state) != basis:
            raise Refusal("game_changed", _("The game has changed in the meantime. Try again."))
        if not _is_open(game, offer, details):
            Ballot.objects.filter(game=game).delete()
            Ballot.objects.create(game=game)
            heading = {"id": game.side_version + 1, "at": now(), "outcome": None}
            writer.touch(game, offer={**offer, "answered": 0}, offer_details=heading | details)
        return open_id(game) or 0


def vote(game: Game, actor: Actor, who: int | str, *, agree: bool, offer_id: int | None) -> None:
    """For a player themselves, or for one without a phone by the host."""
    with writer.turn(game) as game:
        player, offer = find(game.state, who), game.side["offer"]
        if player.id in holders.claimed(game) and actor == HOST:
            raise NotAllowed(VOTE)
        if offer is None or offer_id not in (None, open_id(game)):
            raise Refusal("no_offer", _("That deal is no longer on offer."))
        if player.id not in offer["players"]:
            raise Refusal("already_out", _("%(name)s is already out."), name=label(player))
        ballot = Ballot.objects.get(game=game)
        ballot.answered = sorted({*ballot.answered, player.id})
        ballot.is_refused |= not agree
        if len(ballot.answered) < len(offer["players"]):
            ballot.save()
            writer.touch(game, offer={**offer, "answered": len(ballot.answered)})
        elif ballot.is_refused:
            close(game, "no_deal")
        else:
            _record(game, offer)


def close(game: Game, outcome: Outcome) -> None:
    """Call it in the writer's turn."""
    if game.side["offer"]:
        Ballot.objects.filter(game=game).delete()
        _conclude(game, game.side["offer_details"], outcome)


def follow(game: Game, before: State) -> None:
    if game.side["offer"] and rules.basis(before) != rules.basis(game.state):
        close(game, "cancelled")
    if before.deal not in (None, game.state.deal):
        unknown = {"left_to_play_for": as_amount(Decimal(0)), "chips": None, "icm": None}
        _conclude(game, {"id": game.side_version + 1, **unknown}, "deal_cancelled")


def _conclude(game: Game, details: Json, outcome: Outcome) -> None:
    writer.touch(game, offer=None, offer_details={**details, "at": now(), "outcome": outcome})


def _terms(game: Game, deal: RecordDeal, chips: Sequence[int]) -> tuple[Json, Json]:
    state = game.state
    check_phones_on(state)
    if state.finished_at is not None:
        raise game_over()
    granting.forced(state, deal)
    players = [one.id for one in find_several(state, deal.players) or still_in(state.roster)]
    if not chips:
        counted = {one["player"]: one["chips"] for one in stacks.counts(game)}
        chips = [counted[one] for one in players] if counted.keys() >= set(players) else ()
    worth = rules.worth_by_icm(state, chips)
    offer = {"players": players, "amounts": list(map(as_amount, deal.amounts))}
    return offer, {
        "left_to_play_for": as_amount(deal.left_to_play_for),
        "chips": list(chips) or None,
        "icm": worth and list(map(as_amount, worth)),
        **({} if deal.even is None else {"even": deal.even}),
    }


def _is_open(game: Game, offer: Json, details: Json) -> bool:
    shown = game.side["offer"] and game.side["offer"] | game.side["offer_details"]
    terms = {"even": None} | offer | details
    return bool(shown) and all(shown.get(key) == value for key, value in terms.items())


def _record(game: Game, offer: Json) -> None:
    deal = RecordDeal.model_construct(
        id=uuid4().hex,
        type="deal",
        players=tuple(offer["players"]),
        amounts=tuple(map(Decimal, offer["amounts"])),
        left_to_play_for=Decimal(game.side["offer_details"]["left_to_play_for"]),
        even=game.side["offer_details"].get("even"),
    )
    details = game.side["offer_details"]
    close(game, "deal")
    # Again, since a deal that this one replaces has been announced as cancelled.
    _conclude(writer.carry_out(game, deal, HOST), details, "deal")
