"""Files of formats 1 and 2 as ledgers. `tests/computer/test_upgrading.py` has the databases."""

import json

import pytest

from blindup.common.problems import Problem
from clock.game.cash.accounts import cash_of
from clock.game.floor.choosing import find
from clock.game.ledger.facts import Balance
from clock.storage.game_files.loading import read_game
from clock.storage.game_files.saving import write_game
from tests.clock.game.refused import refused
from tests.clock.storage.game_files.nights import do, loaded
from tests.clock.storage.game_files.tangled import (
    FIGURES_OF_1_1_0,
    FIXTURES,
    figures_back_to_the_start,
    figures_of,
)

pytestmark = pytest.mark.django_db

AT = 1_772_830_800_000


def tangled(name="tangled-2.json"):
    return loaded((FIXTURES / name).read_bytes())


def file_of(version, roster, log=(), **settings):
    """With no bounty, unless the settings give one."""
    file = json.loads((FIXTURES / f"file-{version}.json").read_bytes())
    file["opening"]["settings"] |= {"bounty": "0", **settings}
    file["opening"]["roster"], file["log"] = roster, [{"at": AT, **record} for record in log]
    return json.dumps(file).encode()


def players(**first):
    return [{"id": 1, **first}, *({"id": number} for number in (2, 3, 4))]


def balances(game):
    return [fact for fact in game.state.ledger.facts if isinstance(fact, Balance)]


def bounties_won(game):
    return {one.name: str(one.bounties_won) for one in game.state.roster if one.bounties_won}


def test_each_undo_gives_the_figures_of_1_1_0():
    assert figures_back_to_the_start(tangled()) == FIGURES_OF_1_1_0


def test_so_it_does_once_saved_in_todays_format():
    assert figures_back_to_the_start(loaded(write_game(tangled()))) == FIGURES_OF_1_1_0


def test_so_it_does_in_a_file_that_opens_in_the_middle_of_the_night():
    figures = figures_back_to_the_start(tangled("tangled-2-cut.json"))
    assert 5 < len(figures) < len(FIGURES_OF_1_1_0)
    assert figures == FIGURES_OF_1_1_0[: len(figures)]


def test_purchases_before_the_opening_keep_their_own_prices():
    game = do(tangled("tangled-2-cut.json"), "take_back", player="Flo", what="rebuy", force=True)
    assert find(game.state, "Flo").spent["rebuy"] == 20  # The second cost 15.


class TestBalancingFacts:
    """Ed won Gus's bounty, went out, and was then put in the last place, which moved no money."""

    @pytest.mark.parametrize(
        ("kind", "fields"),
        [
            ("set_knockout", {"player": "Di", "by": "Ann"}),
            ("take_back", {"player": "Flo", "what": "rebuy"}),
        ],
    )
    def test_correcting_earlier_play_asks_and_then_leaves_only_what_the_busts_give(
        self, kind, fields
    ):
        game = tangled()
        assert balances(game)
        with refused("bounties_reworked"):
            do(game, kind, **fields)
        game = do(game, kind, force=True, **fields)
        assert balances(game) == []
        held = sum(one.bounty + one.bounties_won for one in game.state.roster)
        assert held == cash_of(game.state).counters.bounties
        assert figures_of(do(game, "undo")) == FIGURES_OF_1_1_0[0]

    def test_what_moves_no_bounty_leaves_them(self):
        game = tangled()
        after = do(game, "take_back", player="Ann", what="addon", force=True)
        after = do(after, "pay", player="Di", amount=5)
        assert (balances(after), bounties_won(after)) == (balances(game), bounties_won(game))

    def test_there_are_none_where_the_busts_give_the_figures(self):
        assert [balances(tangled(f"file-{version}.json")) for version in (1, 2)] == [[], []]


def test_a_winner_whom_1_0_0_removed_is_no_longer_named():
    out = {"id": 1, "exit": {"order": 1, "at": AT, "level": 1}}
    log = [
        {"type": "roster_changed", "cause": "eliminate", "players": [out, {"id": 2}]},
        {"type": "roster_changed", "cause": "remove", "removed": [2]},
    ]
    state = read_game(file_of(1, players(), log)).state
    assert ([one.id for one in state.roster], state.roster[0].exit.by) == ([1, 3, 4], ())


def test_rebuys_of_1_0_0_keep_their_chips_under_later_terms():
    file = file_of(2, players(rebuys=2, spent_on_rebuys="20"), rebuy_chips=50_000)
    assert read_game(file).state.books.chips_in_play == 6 * 20_000


def test_1_0_0_could_reprice_rebuys_in_a_game_planned_without_them():
    repriced = [{"id": 1, "rebuys": 1, "spent_on_rebuys": "4"}]
    log = [{"type": "prices_set", "rebuy_price": "4", "addon_price": "15", "repriced": repriced}]
    file = file_of(1, players(rebuys=1, spent_on_rebuys="10"), log, rebuys="none", rebuy_price="4")
    assert read_game(file).state.roster[0].spent["rebuy"] == 4


@pytest.mark.parametrize("version", [1, 2])
def test_a_small_file_cannot_stand_for_a_great_many_facts(version):
    log = [{"type": "roster_changed", "cause": "bonus", "players": [{"id": 1, "bonuses": 9_000}]}]
    for file in (file_of(version, players(bonuses=9_000)), file_of(version, players(), log)):
        with pytest.raises(Problem, match="damaged"):
            read_game(file)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("size", "rule"), [(6, 6), (9, None)])
def test_a_table_size_becomes_the_house_rule(version, size, rule):
    file = json.loads(file_of(version, players()))
    file["opening"]["seating"] = {"table_size": size}
    assert loaded(json.dumps(file).encode()).state.settings.table_size == rule
