"""Prizes, places and who has won what."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from clock.game.cash.counters import pool_steps
from clock.game.cash.icm_split import icm_split
from clock.game.floor.roster import Player, places_by_rank, places_of_players_out, still_in
from clock.game.state import Deal, Share, State
from payouts.rules.awards import Awards, award_prizes
from payouts.rules.money import NOTHING, split_evenly, to_cents


@dataclass(frozen=True, slots=True)
class Standing:
    """A player still in has no place and no prize until the game ends."""

    player: Player
    place: int | None
    prize: Decimal
    bounties: Decimal
    item: str = ""
    # Things are never split, so those of a tie wait for the host.
    tied_for: tuple[str, ...] = ()


def awards(state: State, pool: Decimal) -> Awards:
    """The prizes as listed, before any deal or tie."""
    return award_prizes(pool, state.books.entries, state.settings, len(state.roster))


def places_paid(state: State) -> int:
    return awards(state, pool_steps(state).pool).places


def prizes(state: State, pool: Decimal) -> tuple[Decimal, ...]:
    """Money by place. A place that is decided has what its player gets."""
    listed = awards(state, pool).prizes
    deal = _agreed(state, listed)
    if not deal and state.finished_at is None and state.books.players_left >= len(listed):
        return listed  # Most of a night: nobody who is out has won anything.
    won = _prizes_won(places(state), listed, deal)
    open_places = len(state.roster) - len(won)
    if deal and open_places:
        waiting = sorted((s.amount for s in deal.shares if s.player not in won), reverse=True)
        to_win = [waiting[0] + deal.left_to_play_for, *waiting[1:]]
    else:
        to_win = [*listed[:open_places], *[NOTHING] * (open_places - len(listed))]
    by_place = [*to_win, *won.values()]
    last_paid = max((place for place, prize in enumerate(by_place, 1) if prize), default=0)
    return tuple(by_place[: max(last_paid, len(listed), len(deal.shares) if deal else 0)])


def to_money(players_left: int, by_place: tuple[Decimal, ...]) -> int | None:
    """How many must still go out before everyone left is paid. None in a game with no prizes."""
    return max(players_left - len(by_place), 0) if by_place else None


def places(state: State) -> dict[int, int]:
    """Places by player id. Those in at the end rank by a count or a deal, or else tie."""
    found = places_of_players_out(state.roster)
    if state.finished_at is None:
        return found
    if state.final_count:
        worth = {stack.player: stack.chips for stack in state.final_count.stacks}
    elif state.deal and state.deal.is_even:
        worth = dict.fromkeys(state.dealt, 1)
    else:
        worth = {player_id: to_cents(amount) for player_id, amount in state.dealt.items()}
    return found | places_by_rank({p.id: (worth.get(p.id, 0),) for p in still_in(state.roster)})


def standings(state: State, pool: Decimal) -> list[Standing]:
    """Everyone, best first."""
    place_of, listed = places(state), awards(state, pool)
    won = _prizes_won(place_of, listed.prizes, _agreed(state, listed.prizes))
    things = _things_won(place_of, listed.things)
    is_over = state.finished_at is not None
    return [
        Standing(
            player,
            place_of.get(player.id),
            won.get(player.id, NOTHING),
            # At the end a bounty that nobody won, such as the champion's, goes to its owner.
            player.bounties_won + (player.bounty if is_over else NOTHING),
            *things.get(player.id, ("", ())),
        )
        for player in sorted(state.roster, key=lambda player: place_of.get(player.id, 0))
    ]


def sharers(state: State) -> set[int]:
    """The players whose money a deal or an ICM split has fixed."""
    count = state.final_count
    counted = count.stacks if count and count.split == "icm" else ()
    return {*state.dealt, *(stack.player for stack in counted)}


def sharers_lead(state: State) -> bool:
    """Whether those players have the top places to themselves, as their shares suppose."""
    ids = sharers(state)
    place_of = places(state)
    top = {player.id for player in state.roster if place_of.get(player.id, 0) <= len(ids)}
    return not ids or ids == top


def _agreed(state: State, listed: tuple[Decimal, ...]) -> Deal | None:
    """The recorded deal, or the one that an ICM split at the end amounts to."""
    count = state.final_count
    if count is None or count.split != "icm":
        return state.deal
    at_stake = (state.deal.left_to_play_for,) if state.deal else listed[: len(count.stacks)]
    chips = tuple(stack.chips for stack in count.stacks)
    amounts = defaultdict(lambda: NOTHING, state.dealt)
    split = icm_split(chips, at_stake, state.settings.rounding)
    for stack, amount in zip(count.stacks, split, strict=True):
        amounts[stack.player] += amount
    return Deal(tuple(Share(*share) for share in amounts.items()), NOTHING)


def _tied_at(place_of: dict[int, int]) -> list[tuple[int, list[int]]]:
    """Each place and its players, best first."""
    tied_at = defaultdict(list)
    for player_id, place in place_of.items():
        tied_at[place].append(player_id)
    return sorted(tied_at.items())


def _prizes_won(
    place_of: dict[int, int], listed: tuple[Decimal, ...], deal: Deal | None
) -> dict[int, Decimal]:
    """By player id, in order of place."""
    dealt = {share.player: share.amount for share in deal.shares} if deal else {}
    won: dict[int, Decimal] = {}
    for place, tied in _tied_at(place_of):
        if deal and tied[0] in dealt:
            shared = deal.left_to_play_for if place == 1 else NOTHING
        else:
            shared = sum(listed[place - 1 : place - 1 + len(tied)], NOTHING)
        shares = split_evenly(shared, len(tied)) if shared else [NOTHING] * len(tied)
        for player_id, share in zip(tied, shares, strict=True):
            won[player_id] = dealt.get(player_id, NOTHING) + share
    return won


def _things_won(
    place_of: dict[int, int], things: tuple[str, ...]
) -> dict[int, tuple[str, tuple[str, ...]]]:
    """A thing of their own and the things that they tie for, by player id."""
    won: dict[int, tuple[str, tuple[str, ...]]] = {}
    for place, tied in _tied_at(place_of) if any(things) else ():
        theirs = things[place - 1 : place - 1 + len(tied)]
        # Three equal tickets for three tied players leave nothing to settle.
        is_clear = len(theirs) == len(tied) and len(set(theirs)) == 1
        outcome = (theirs[0], ()) if is_clear else ("", tuple(filter(None, theirs)))
        won |= dict.fromkeys(tied, outcome)
    return won
