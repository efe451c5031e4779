"""A game that 1.0.0 saved. Ann rebought (Bo won her bounty), paid, and knocked Ed and Flo out."""

from pathlib import Path

import pytest

from clock.display.log_lines import log_lines
from clock.game.cash.accounts import cash_of
from clock.game.rights import HOST
from tests.clock.storage.game_files.nights import do, loaded

FILE = Path(__file__).parents[1] / "storage/game_files/fixtures/file-1.json"


@pytest.fixture
def game(db):
    return loaded(FILE.read_bytes())


def test_it_has_the_figures_that_it_had(game):
    books = cash_of(game.state)
    assert (books.counters.prize_pool, books.counters.bounties, books.counters.cut) == (81, 16, 0)
    assert (books.in_box, books.owed) == (22, 75)


def won(game):
    return {player.name: player.bounties_won for player in game.state.roster if player.bounties_won}


def test_its_log_says_who_won_each_bounty(game):
    texts = [line.text for line in log_lines(game, HOST)]
    assert "Knock-out recorded: Ed, Flo · chips to Ann (€4)" in texts
    assert "Rebuy recorded: Ann · chips to Bo (€2)" in texts


def test_it_counted_no_knock_outs_and_has_none(game):
    assert not any(player.knockouts for player in game.state.roster)


@pytest.mark.parametrize(
    ("kind", "fields", "bounties"),
    [
        ("reinstate", {"player": "Ed"}, {"Ann": 2, "Bo": 2}),
        ("set_knockout", {"player": "Ed", "by": "Bo"}, {"Ann": 2, "Bo": 4}),
        ("take_back", {"player": "Ann", "what": "rebuy"}, {"Ann": 4}),
        ("take_back", {"player": "Cy", "what": "addon"}, {"Ann": 4, "Bo": 2}),
        ("disqualify", {"player": "Ed", "chips": 0}, {"Ann": 2, "Bo": 2}),
    ],
)
def test_its_play_can_be_corrected(game, kind, fields, bounties):
    assert won(do(game, kind, force=True, **fields)) == bounties


def test_so_can_its_places_its_paid_marks_and_what_has_happened_since(game):
    before = game.state.roster
    game = do(do(game, "eliminate", player="Bo", by="Ann"), "reinstate", player="Bo")
    assert game.state.roster == before
    game = do(do(game, "set_place", player="Flo", place=6), "mark_paid", player="Ann", paid=False)
    books = cash_of(game.state)
    assert (books.in_box, books.accounts[-1].player.name) == (0, "Ed")
