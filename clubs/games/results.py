"""A game's state, copied into a night."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count as counting
from itertools import takewhile

from clock.game.cash.accounts import Account, cash_of
from clock.game.cash.counters import check_sums, count
from clock.game.cash.funds import funds_of
from clock.game.cash.standings import prizes
from clock.game.floor.names import LONGEST_NAME
from clock.game.state import State
from clock.models import Game
from clubs import limits, scores
from clubs.adjustments import follow_players
from clubs.bulk import replace_results
from clubs.games import figures
from clubs.members import Directory
from clubs.models import Member, Night, Result
from clubs.rules.points import to_units
from payouts.rules.money import NOTHING

_WHO = ("night", "member", "player_id", "entered_as", "entered_as_guest")
_NOBODY = Result()


def read(
    night: Night, state: State, directory: Directory, earlier: Night | None = None
) -> list[Result]:
    """Sets the night's figures and gives its results, best first. Nothing is stored.

    An unfinished game is read as if it ended here, so those still in tie for first and share the
    prizes left. A name that the club does not know has no member yet.
    """
    state = replace(state, finished_at=state.finished_at or state.settings.ends_at)
    counters = count(state)
    night.buy_in, night.pot = state.settings.buy_in, counters.prize_pool
    night.cut = sum((fund.amount for fund in funds_of(state) if fund.to == "season"), NOTHING)
    night.from_pot = state.pot_played_for if night.is_final else NOTHING
    night.players, night.paid_places = None, len(prizes(state, counters.prize_pool))
    results = [_result(night, account) for account in cash_of(state).accounts]
    # One that an earlier release stored has no figures, and keeps the points that it had without.
    if night.figures or not (night.pk and night.results.exists()):
        night.figures, by_player = figures.of_the_night(state), figures.of_the_players(state)
        for result in results:
            result.figures = by_player[result.player_id or 0]
    _find_members(night, results, directory, earlier)
    return results


def guests_of(night: Night, state: State) -> set[int]:
    """The ids of the players whom the club takes for guests, whatever their ticks say."""
    results = [
        Result(player_id=one.id, entered_as=one.name, entered_as_guest=one.person.is_guest)
        for one in state.roster
    ]
    _find_members(night, results, Directory(night.club))
    return {result.player_id or 0 for result in results if result.is_guest}


def store(night: Night, game: Game, *, counted: bool = False, earlier: Night | None = None) -> None:
    """Call it inside `changing`. It ignores the club's limits, so that a game can always end."""
    check_sums(game.state)
    directory = Directory(night.club)
    were_guests = {member for member in directory.by_id.values() if member.guest}
    results = read(night, game.state, directory, earlier)
    for member in directory.by_id.values():
        if member.guest != (member in were_guests):
            member.save(update_fields=["guest"])
    for result in results:
        is_new = result.member is None and result.entered_as
        if is_new and len(directory.by_id) < limits.MOST_MEMBERS:
            name = next(one for one in _variants(result.entered_as) if not directory.find(one))
            newcomer = Member(club=night.club, name=name, guest=result.is_guest, came_with=night)
            result.member = directory.add(newcomer)
    follow_players(night, results, by="player_id")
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
        entered_as_guest=player.person.is_guest,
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


def _find_members(
    night: Night, results: Sequence[Result], directory: Directory, earlier: Night | None = None
) -> None:
    """A player stays the same member until the game changes their name or their tick as a guest.

    No member plays twice. A tick carried over from an `earlier` night means the member that it
    meant then, who may have joined since.
    """
    before = {one.player_id: one for one in night.results.exclude(member=None).only(*_WHO)}
    if earlier:
        ticked = earlier.results.filter(entered_as_guest=True).exclude(member=None)
        by_name = {one.entered_as: one for one in ticked.exclude(entered_as="")}
        before = {one.player_id: by_name.pop(one.entered_as, _NOBODY) for one in results}
    for result in results:
        was = before.get(result.player_id, _NOBODY)
        member = directory.by_id.get(was.member_id or 0)
        if member and member.is_erased:
            result.member, result.entered_as = member, ""
        elif (was.entered_as, was.entered_as_guest) == (result.entered_as, result.entered_as_guest):
            result.member = member
    taken = {result.member_id for result in results}
    for result in results:
        member = None if result.member else _meant_by(result, night, directory)
        if member and member.pk not in taken:
            result.member = member
            taken.add(member.pk)
            was = before.get(result.player_id, _NOBODY)
            is_unticked = was.member_id == member.pk and was.entered_as_guest
            if result.entered_as_guest or (is_unticked and not _has_a_past(member, night)):
                member.guest = result.entered_as_guest


def _meant_by(result: Result, night: Night, directory: Directory) -> Member | None:
    """A tick at the door never takes a regular out of the tables: that guest is a namesake."""
    if not result.entered_as_guest:
        return directory.find(result.entered_as)
    namesakes = filter(None, takewhile(bool, map(directory.find, _variants(result.entered_as))))
    return next((one for one in namesakes if one.guest or not _has_a_past(one, night)), None)


def _has_a_past(member: Member, night: Night) -> bool:
    return any(rows.exclude(night=night).exists() for rows in (member.results, member.adjustments))


def _variants(name: str) -> Iterator[str]:
    yield name
    for number in counting(2):
        ending = f" ({number})"
        yield name[: LONGEST_NAME - len(ending)] + ending
