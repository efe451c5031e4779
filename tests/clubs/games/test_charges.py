from urllib.parse import urlencode

import pytest
from django.test import Client

from clock.storage import writer
from clubs import setups
from clubs.models import Night
from tests.clock.game.cash.test_charges import CHARGES
from tests.clubs.games.test_receivers import loose_game
from tests.clubs.secretary import fields_of


def test_a_night_has_each_person_once_with_their_whole_cost(secretary):
    secretary.change_season(method="formula", formula="buyins * 1000 + n * 100 + totalCost")
    game = secretary.start(buy_in=20, charges=CHARGES, reentries=1, cut_percent=10, cut_to="house")
    game.knock_out("Ann").do("reenter", player="Ann", take=["High hand"])
    game.do("enter", name="Visitor", guest=True)
    game.do("award", pot="High hand", players=["Bo"], force=True)
    game.knock_out("Di", "Visitor", "Ann", "Cy")
    night = Night.objects.get(pk=game.night_id)
    results = [(one.entered_as, one.place, one.spent) for one in night.results.best_first()]
    assert results == [
        ("Bo", 1, 27),
        ("Cy", 2, 27),
        ("Ann", 3, 55),
        ("Visitor", 4, 27),
        ("Di", 5, 27),
    ]
    assert (night.cut, night.results.get(place=1).side_pots) == (10, 3)
    assert secretary.points() == {"Ann": 6555, "Bo": 6527, "Cy": 6527, "Di": 6527}
    assert secretary.club.members.get(guest=True).name == "Visitor"


def questions(secretary):
    return [name for name in fields_of(secretary.get("tonight")) if name.startswith("cut_to")]


def test_an_answer_for_one_set_up_leaves_the_cut_of_another(secretary):
    for name in "League", "Charity":
        secretary.post("setups", name=name, address="/structure/?cut_percent=10")
    charity = secretary.club.setups.get(name="Charity").pk
    secretary.submit("tonight", newcomers="Ann\nBo", **{f"cut_to_{charity}": "house"})
    kept = {one.name: setups.fields_of(one.query)["cut_to"] for one in secretary.club.setups.all()}
    assert kept == {"League": "season", "Charity": "house"}


@pytest.mark.parametrize(("cuts", "is_asked"), [({"cut_percent": 10}, True), ({}, False)])
def test_tonight_asks_once_where_a_set_ups_cut_goes(secretary, cuts, is_asked):
    plan = Client().get("/structure/", cuts).context["address"]
    secretary.post("setups", name="Usual", address=plan)
    asked = questions(secretary)
    assert len(asked) == is_asked
    secretary.submit("tonight", newcomers="Ann\nBo", **dict.fromkeys(asked, "house"))
    assert not questions(secretary)
    game = writer.find(secretary.club.nights.get().game_code)
    assert game.state.settings.cut_to == ("house" if is_asked else "season")


def test_a_game_that_is_added_to_a_club_asks_where_its_cut_goes(secretary):
    game = loose_game(cut_percent=10).knock_out("Di", "Cy", "Bo")
    browser, address = game.sign_in(secretary.browser), f"/g/{game.code}/admin/club"
    assert fields_of(browser.get(address))["cut_to"] == "season"
    browser.post(address, {"club": secretary.code, "cut_to": "house"})
    assert secretary.club.nights.get().cut == 0
    assert not questions(secretary)


def test_a_set_up_keeps_charges_that_were_typed_with_no_script():
    query = urlencode({"charges": "", "charges-0-name": "Hall", "charges-0-price": "5"})
    assert setups.fields_of(query) == {"charges": '[{"name":"Hall","price":"5"}]'}
