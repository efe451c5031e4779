"""A club's night that 1.1.0 played, saved and then undid, writing down its figures at each step.

It has prices from now, progressive bounties, an undone action, a place in another order than its
bust, every correction, a deal, a count and transfers.
"""

from pathlib import Path

from clock.game.cash.accounts import cash_of
from clock.storage import writer
from tests.clock.storage.game_files.nights import do

FIXTURES = Path(__file__).with_name("fixtures")
FIGURES_OF_1_1_0 = (FIXTURES / "tangled-figures.txt").read_text("utf-8").splitlines()


def figures_back_to_the_start(game):
    figures = [figures_of(game)]
    while writer.latest_action(game):
        game = do(game, "undo", force=True)
        figures.append(figures_of(game))
    return figures


def figures_of(game):
    cash = cash_of(game.state)
    counters = cash.counters
    totals = (counters.chips_in_play, counters.prize_pool, counters.bounties, cash.paid)
    players = (
        f"{one.player.name} {one.standing.place or '-'} {one.player.knockout_count:g} "
        f"{one.cost:.2f} {one.player.bounty:.2f} {one.won:.2f} {one.balance:.2f}"
        for one in cash.accounts
    )
    return " | ".join([" ".join(f"{total:.2f}" for total in totals), *players])
