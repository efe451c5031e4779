"""A game that 1.0.0 saved. Ann rebought (Bo won her bounty), paid, and knocked Ed and Flo out."""

from pathlib import Path

import pytest

from clock.display.log_lines import log_lines
from clock.game.cash.accounts import cash_of
from clock.game.rights import HOST
from clock.storage import writer
from tests.clock.game.refused import refused
from tests.clock.storage.game_files.nights import do, loaded

FILE = Path(__file__).parents[1] / "storage/game_files/fixtures/file-1.json"


@pytest.fixture
def game(db):
    return loaded(FILE.read_bytes())


def test_it_has_the_figures_that_it_had(game):
    books = cash_of(game.state)
    assert (books.counters.prize_pool, books.counters.bounties, books.counters.cut) == (81, 16, 0)
    assert (books.in_box, books.owed) == (22, 75)


def test_its_log_knows_whom_each_line_is_about(game):
    about = {line.text: line.players for line in log_lines(game, HOST)}
    assert (about["Knock-out recorded: Ed, Flo"], about["Rebuy recorded: Ann"]) == ((5, 6), (1,))


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("reinstate", {"player": "Ed"}),
        ("set_knockout", {"player": "Ed", "by": "Bo"}),
        ("take_back", {"player": "Ann", "what": "rebuy"}),
        ("take_back", {"player": "Cy", "what": "addon"}),
        ("disqualify", {"player": "Ed", "chips": 0}),
    ],
)
def test_a_correction_that_lacks_its_facts_says_so_and_changes_nothing(game, kind, fields):
    with refused("facts_lacking"):
        do(game, kind, force=True, **fields)
    assert writer.find(game.code).state == game.state


def test_what_needs_no_facts_or_has_happened_since_can_be_corrected(game):
    before = game.state.roster
    game = do(do(game, "eliminate", player="Bo", by="Ann"), "reinstate", player="Bo")
    assert game.state.roster == before
    game = do(do(game, "set_place", player="Flo", place=6), "mark_paid", player="Ann", paid=False)
    books = cash_of(game.state)
    assert (books.in_box, books.accounts[-1].player.name) == (0, "Ed")
