"""A game's state, copied into a night."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count as counting

from clock.game.cash.accounts import Account, cash_of
from clock.game.cash.counters import check_sums, count
from clock.game.cash.funds import funds_of
from clock.game.cash.standings import prizes
from clock.game.floor.names import LONGEST_NAME
from clock.game.state import State
from clock.models import Game
from clubs import limits, scores
from clubs.bulk import replace_results
from clubs.members import Directory
from clubs.models import Member, Night, Result
from clubs.rules.points import to_units
from payouts.rules.money import NOTHING


def read(night: Night, state: State, directory: Directory) -> list[Result]:
    """Sets the night's figures and gives its results, best first. Nothing is stored.

    An unfinished game is read as if it ended here, so those still in tie for first and share the
    prizes left. A name that the club does not know has no member yet, and a guest has none.
    """
    state = replace(state, finished_at=state.finished_at or state.settings.ends_at)
    counters = count(state)
    night.buy_in, night.pot = state.settings.buy_in, counters.prize_pool
    night.cut = sum((fund.amount for fund in funds_of(state) if fund.to == "season"), NOTHING)
    night.players, night.paid_places = None, len(prizes(state, counters.prize_pool))
    results = [_result(night, account) for account in cash_of(state).accounts]
    guests = guests_in(state)
    _find_members(night, [one for one in results if one.player_id not in guests], directory)
    return results


def guests_in(state: State) -> set[int]:
    return {person.id for person in state.ledger.people if person.is_guest}


def store(night: Night, game: Game, *, counted: bool = False) -> None:
    """Call it inside `changing`. It ignores the club's limits, so that a game can always end."""
    check_sums(game.state)
    directory = Directory(night.club)
    results = read(night, game.state, directory)
    guests = guests_in(game.state)
    for result in results:
        is_new = result.member is None and result.entered_as and result.player_id not in guests
        if is_new and len(directory.by_id) < limits.MOST_MEMBERS:
            name = next(one for one in _variants(result.entered_as) if not directory.find(one))
            result.member = directory.add(Member(club=night.club, name=name, came_with=night))
    replace_results(night, results)
    night.finished = counted or game.state.finished_at is not None
    night.game_code, night.game_version = game.code, game.version
    night.started_at = game.state.started_at or game.state.settings.starts_at
    night.keeps_points = night.edited = False
    night.save()
    scores.rescore([night])


def _result(night: Night, account: Account) -> Result:
    """The cash table is no part of it."""
    player, standing = account.player, account.standing
    rebuys, addons = (player.spent.get(item, NOTHING) for item in ("rebuy", "addon"))
    return Result(
        night=night,
        player_id=player.id,
        entered_as=player.name,
        place=standing.place,
        knockouts=to_units(float(player.knockouts)),
        reentries=player.reentries,
        rebuys=player.rebuys,
        addons=player.addons,
        round_out=player.exit.level if player.exit else 0,
        buyin_cost=player.cost - rebuys - addons,
        rebuy_cost=rebuys,
        addon_cost=addons,
        prize=standing.prize,
        bounties=standing.bounties,
        side_pots=account.from_side_pots,
    )


def _find_members(night: Night, results: Sequence[Result], directory: Directory) -> None:
    """A player stays the same member until the game renames them, and no member plays twice."""
    known = night.results.exclude(member=None).values_list("player_id", "entered_as", "member")
    before = {player: (name, directory.by_id.get(member)) for player, name, member in known}
    for result in results:
        name, member = before.get(result.player_id, ("", None))
        if member and member.is_erased:
            result.member, result.entered_as = member, ""
        elif name == result.entered_as:
            result.member = member
    taken = {result.member_id for result in results}
    for result in results:
        member = None if result.member else directory.find(result.entered_as)
        if member and member.pk not in taken:
            result.member = member
            taken.add(member.pk)


def _variants(name: str) -> Iterator[str]:
    yield name
    for number in counting(2):
        ending = f" ({number})"
        yield name[: LONGEST_NAME - len(ending)] + ending
