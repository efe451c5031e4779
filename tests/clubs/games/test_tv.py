import re

from django.test import Client

from clock.models import Game
from clubs.games import tv
from tests.clock.views.tv.conftest import upload
from tests.clubs.secretary import Secretary, bearer, post_json


def dress(game):
    fields = {"theme": "velvet", "rules": "Be kind", "logo": upload("red")}
    fields |= {"message": "Pizza", "message_minutes": 0}
    answer = Client().post(f"/api/games/{game.code}/screen", fields, headers=bearer(game.token))
    return answer.json()["screen"]


def start_from(secretary, setup):
    secretary.submit("tonight", setup=setup.pk, newcomers="Eve\nFay")
    return Game.objects.latest("pk").side["screen"]


def a_setup(secretary):
    secretary.post("setups", name="Turbo", address="?stack=5000")
    return secretary.club.setups.get()


def test_a_clubs_tv_shows_the_standings_as_they_change(secretary):
    secretary.type_in("Di", "Cy", "Bo", "Ann")
    game = secretary.start()

    def standings():
        page = Client().get(f"/g/{game.code}/tv/parts?turn=1").text
        assert secretary.code not in page
        panel = page.partition('data-panel="standings"')[2]
        return re.findall(r"<bdi>(\w+)</bdi></span>\s*<b data-fit>([\d.]+)", panel)

    before = standings()
    assert [name for name, _points in before] == ["Di", "Cy", "Bo", "Ann"]
    game.knock_out("Di", "Cy", "Bo")
    assert standings() != before
    assert {name: float(points) for name, points in standings()} == {
        name: float(points) for name, points in secretary.points().items()
    }


def test_a_setup_keeps_the_look_without_the_message(secretary):
    game, setup = secretary.start(), a_setup(secretary)
    look = dress(game)
    page = f"/g/{game.code}/admin/screen"
    assert "Keep the look" not in game.sign_in(Client()).get(page).text
    assert "Keep the look" in game.sign_in(secretary.browser).get(page).text

    secretary.post("keep-look", game=game.code, setup=setup.pk)
    Game.objects.all().delete()
    assert start_from(secretary, setup) == look | {"message": "", "message_at": None}
    assert Game.objects.get().pictures.count() == 1


def test_a_clubs_first_game_gives_its_look_to_its_first_setup(secretary):
    made = post_json("/api/games", {"admin_code": "abcd"}).json()
    post_json(f"/api/games/{made['code']}/screen", {"theme": "black"}, made["token"])
    secretary.browser.cookies[f"admin_{made['code']}"] = made["token"]
    secretary.browser.post(f"/g/{made['code']}/admin/club", {"club": secretary.code})
    assert secretary.club.setups.get().look == {"theme": "black"}


def test_a_club_with_no_setup_gets_one_by_keeping_a_look(secretary):
    game = secretary.start(stack=5_000)
    dress(game)
    assert (
        "Keep the look" in game.sign_in(secretary.browser).get(f"/g/{game.code}/admin/screen").text
    )
    for _tap in range(2):
        secretary.post("keep-look", game=game.code)
    setup = secretary.club.setups.get()
    assert "stack=5000" in setup.query
    assert start_from(secretary, setup)["theme"] == "velvet"


def test_only_the_secretary_keeps_a_look_and_only_of_the_clubs_own_game(secretary):
    game, setup, other = secretary.start(), a_setup(secretary), Secretary("Friday Club").start()
    dress(game), dress(other)
    game.sign_in(Client()).post(secretary.url("keep-look"), {"game": game.code, "setup": setup.pk})
    assert secretary.post("keep-look", game=other.code, setup=setup.pk).status_code == 404
    assert secretary.club.setups.get().look == {}


def test_looks_never_outgrow_the_clubs_file(secretary, monkeypatch):
    monkeypatch.setattr(tv, "MOST_CHARACTERS", 100)
    game, setup = secretary.start(), a_setup(secretary)
    dress(game)
    assert secretary.post("keep-look", game=game.code, setup=setup.pk).status_code == 409
    assert secretary.club.setups.get().look == {}


def test_a_damaged_look_does_not_hold_up_the_night(secretary):
    setup = a_setup(secretary)
    secretary.club.setups.update(look={"theme": "plaid"})
    assert start_from(secretary, setup)["theme"] == "dark"
