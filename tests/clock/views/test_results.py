import re
from decimal import Decimal

import pytest

from clock.game.floor.roster import still_in
from clock.storage import writer
from payouts.rules.prize_list import read_prize_list
from tests.clock.night import plan_of
from tests.clock.storage.game_files.nights import do
from tests.clock.views.test_floor_pages import rows_of, workbook_of
from tests.support.server import ADMIN_CODE


@pytest.fixture
def game(db, wait):
    things = read_prize_list(["<i>Hamper", "Wine"])
    plan = plan_of(players=4, buy_in=Decimal(0), prize_list=things, credit_knockouts=True)
    return writer.create(plan, admin_code=ADMIN_CODE, names=["Ann", "Bo", "Cy", "Di"])


@pytest.fixture
def url(game, send):
    send("disqualify", player="Di", chips=20_000)
    send("rebuy", player="Cy", by=["Ann", "Bo"], force=True)
    send("take_back", player="Cy", what="bonus")
    send("set_prices", rebuy_price=0)
    send("eliminate", players=["Bo", "Cy"], tie=True, by="Ann")
    send("finish")
    return f"/g/{game.code}/results"


def test_a_free_game_shows_its_things_and_knock_outs_and_no_pool(client, url):
    page = client.get(url).text
    for words in ("&lt;i&gt;Hamper", "Tied for: Wine", "Knock-outs: 2.5", "Disqualified"):
        assert words in page
    assert "Prize pool" not in page


def test_the_downloads_have_them_in_their_last_columns(client, url):
    assert [row[-2:] for row in rows_of(client.get(url, {"format": "csv"}))[1:]] == [
        ["2.50", "<i>Hamper"],
        ["0.50", "Tied for: Wine"],
        ["0", "Tied for: Wine"],
        ["0", ""],
    ]
    workbook = workbook_of(client.get(url, {"format": "xlsx"}, headers={"accept-language": "de"}))
    assert (workbook["B1"].value, workbook["G2"].value) == ("Spieler", 2.5)


def test_players_with_no_names_keep_the_numbers_that_they_counted_off(client, db, wait):
    game = do(writer.create(plan_of(players=4), admin_code=None), "eliminate")
    counted = zip(still_in(game.state.roster), [10_000, 40_000, 40_000], strict=True)
    stacks = [{"player": player.id, "chips": chips} for player, chips in counted]
    do(game, "finish", stacks=stacks, force=True)
    tv = client.get(f"/g/{game.code}/tv").text
    assert re.findall(r'class="step__name" dir="auto">([^<]+)', tv)[:2] == ["Player 2", "Player 3"]
    assert "Joint winner" not in tv
    sheet = rows_of(client.get(f"/g/{game.code}/results", {"format": "csv"}))
    assert [row[1] for row in sheet[1:]] == ["Player 2", "Player 3", "Player 1", "Player 4"]
