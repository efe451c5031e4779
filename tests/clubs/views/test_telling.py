"""What leaves the club: a night's summary, and the club as one file."""

import datetime
import re

import pytest
from django.test import Client
from django.utils import timezone

from clubs.views import one_file
from tests.clubs.secretary import PLAYERS

MARKUP = '<script>x</script>" href="/'


@pytest.fixture
def game(secretary):
    return secretary.start(buy_in=137).knock_out("Di", "Cy", "Bo", by="Ann")


def publish_money(secretary):
    assert secretary.submit("settings", money_is_public="on").status_code == 302


def plan_a_night(secretary, place):
    day = timezone.localdate() + datetime.timedelta(days=7)
    secretary.club.dates.create(date=day, start=datetime.time(19, 30), tz="UTC", place=place)


def text_of(page):
    return page.context["summary"].text


def test_a_night_is_told_with_its_points_and_the_season(secretary, game):
    head, finishers, season = text_of(secretary.get("share-night", game.night_id)).split("\n\n")
    assert re.fullmatch(r"Thursday Club · .+ · 4 players\nAnn wins", head)
    assert finishers == "1. Ann +4 (3 knock-outs)\n2. Bo +3\n3. Cy +2\n4. Di +1"
    assert season == "The season\n1. Ann 4\n2. Bo 3\n3. Cy 2"


def test_an_earlier_night_has_the_season_as_it_then_stood(secretary):
    first = secretary.type_in("Ann", "Bo")
    second = secretary.type_in("Bo", "Cy", "Ann")
    assert text_of(secretary.get("share-night", first)).endswith("1. Ann 2\n2. Bo 1")
    assert "1. Bo ▲ 4" in text_of(secretary.get("share-night", second))


def test_even_the_secretary_passes_on_only_published_money(secretary, game):
    secretary.submit("pot", secretary.season_id, amount="55")
    for route in (["share-night", game.night_id], ["site"]):
        assert "€" not in secretary.get(*route).text
    publish_money(secretary)
    for route in (["share-night", game.night_id], ["site"]):
        assert "€" in secretary.get(*route).text


def test_a_games_code_alone_tells_nothing_of_its_club(secretary, game):
    publish_money(secretary)
    plan_a_night(secretary, "Elm Street")
    address = f"/g/{game.code}/results/share"
    assert text_of(Client().get(address)).endswith("1. Ann (3 knock-outs)\n2. Bo\n3. Cy\n4. Di")
    assert text_of(game.sign_in(Client()).get(address)).endswith("Elm Street")


def test_a_night_in_play_is_not_shared(secretary):
    game = secretary.start()
    assert Client().get(f"/g/{game.code}/results/share").url == f"/g/{game.code}/results"
    assert secretary.get("share-night", game.night_id).status_code == 404


def test_the_file_holds_no_code_and_links_only_to_itself(secretary, game):
    playing = secretary.start()
    secretary.club.nights.update(remark="Owes a tenner")
    answer = secretary.get("site")
    assert answer["Content-Disposition"] == 'attachment; filename="thursday-club.html"'
    private = [secretary.code, secretary.key, game.code, game.token, playing.code, "tenner"]
    for text in [*private, "testserver", "csrf", "<script", "<form", "<button", "<link", "src="]:
        assert text not in answer.text
    ids = re.findall(r' id="([^"]+)"', answer.text)
    assert len(ids) == len(set(ids))
    links = set(re.findall(r'href="([^"]+)"', answer.text))
    assert links <= {"#", *(f"#{one}" for one in ids)}
    members = {f"#members-{secretary.member(name)}" for name in PLAYERS}
    assert links >= {f"#nights-{game.night_id}", f"#seasons-{secretary.season_id}", *members}


def test_the_file_has_the_place_only_if_the_secretary_ticks_it(secretary):
    plan_a_night(secretary, MARKUP + "Elm Street")
    secretary.type_in(MARKUP, "Bo")
    ticked = secretary.get("site", place="on").text
    assert "Elm Street" in ticked
    assert "<script" not in ticked
    assert "&lt;script&gt;x&lt;/script&gt;&quot; href=&quot;/</a>" in ticked
    for answer in (secretary.get("site"), Client().get(secretary.url("site"), {"place": "on"})):
        assert "19:30" in answer.text
        assert "Elm Street" not in answer.text


def test_a_large_clubs_file_has_its_latest_nights_and_says_so(secretary, monkeypatch):
    monkeypatch.setattr(one_file, "MOST_RESULTS", 5)
    nights = [secretary.type_in("Ann", "Bo") for _night in range(2)]
    assert "left out" not in secretary.get("site").text
    nights.append(secretary.type_in("Ann", "Bo"))
    file = secretary.get("site").text
    assert [f'id="nights-{night}"' in file for night in nights] == [False, True, True]
    assert "left out" in file
