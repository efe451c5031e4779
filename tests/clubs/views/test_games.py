import pytest
from django.test import Client

from clock.models import Game
from tests.clubs.secretary import errors_of, fields_of


def started():
    state = Game.objects.latest("pk").state
    return state.settings, [player.name for player in state.roster]


def test_the_tick_list_has_the_regulars_first_and_nobody_retired(secretary):
    secretary.post("new-members", names="Fay\nÉva\nabe\nOld")
    for names in (["Zoe", "Yan", "Bo"], ["Zoe", "Yan", "Cy"], ["Zoe", "Yan", "Cy"], ["Zoe", "Di"]):
        secretary.type_in(*names)
    secretary.submit("edit-member", secretary.member("Old"), retired="on")
    choices = secretary.get("tonight").context["form"].fields["members"].choices
    assert [name for _id, name in choices] == ["Yan", "Zoe", "Bo", "Cy", "Di", "abe", "Éva", "Fay"]


@pytest.mark.parametrize(
    ("name", "last_night", "goes_on"),
    [
        ("Winter", "2030-12-20", True),
        ("Winter", "2029-12-20", False),
        ("2030", "2030-12-20", False),
        ("2030", "2031-01-03", True),
    ],
)
def test_tonight_does_not_join_a_season_that_is_over(
    secretary, time_machine, name, last_night, goes_on
):
    time_machine.move_to("2031-01-10")
    secretary.post("sign-in", key=secretary.key)
    secretary.change_season(name=name)
    secretary.type_in("Ann", "Bo", date=last_night)
    secretary.submit("tonight", newcomers="Ann\nBo")
    assert secretary.club.nights.last().season.name == (name if goes_on else "Season 2031")


def test_start_makes_one_game_whose_host_is_the_secretary(secretary):
    secretary.post("new-members", names="Ann\nBo\nCy")
    ticks = {"members": [secretary.member("Ann")], "newcomers": "Eve, bo, ann", "tz": "Asia/Tokyo"}
    fields = fields_of(secretary.get("tonight")) | ticks
    first, second = (secretary.post("tonight", **fields) for _tap in range(2))
    assert first.url == second.url == f"/g/{Game.objects.get().code}/admin"
    assert secretary.browser.get(first.url).status_code == 200
    settings, names = started()
    assert (names, settings.tz, settings.currency) == (["Ann", "Eve", "Bo"], "Asia/Tokyo", "EUR")


def test_going_back_to_choose_another_setup_starts_another_game(secretary):
    secretary.post("setups", name="Turbo", address="?stack=5000")
    for setup in (0, secretary.club.setups.get().pk):
        secretary.submit("tonight", setup=setup, newcomers="Ann\nBo")
    assert started()[0].stack == 5000


def test_the_key_runs_the_game_from_another_device(secretary):
    game, phone = secretary.start(), Client()
    phone.post(secretary.url("sign-in"), {"key": secretary.key})
    page = phone.post(secretary.url("host-night", game.night_id), follow=True)
    assert page.redirect_chain == [(f"/g/{game.code}/admin", 302)]


def test_the_first_game_makes_the_first_season(secretary):
    secretary.post("delete-season", secretary.season_id)
    secretary.submit("tonight", newcomers="Ann\nBo", tz="Nowhere/Known")
    assert secretary.club.seasons.kept().get().name.startswith("Season 20")


def test_one_player_is_entered_and_the_others_come_through_the_door(secretary):
    secretary.submit("tonight", newcomers="Ann")
    assert (started()[1], Game.objects.get().state.door) == (["Ann"], True)


def test_last_times_setup_is_offered_and_fitted_to_who_came(secretary):
    address = "http://x/structure/?stack=5000&players=20&shares=50,30,20&date=2020-01-01&names=Old"
    secretary.post("setups", name="Turbo", address=address)
    secretary.post("setups", name="Deep", address="?stack=50000")
    turbo = secretary.club.setups.get(name="Turbo")
    secretary.submit("tonight", setup=turbo.pk, newcomers="Ann\nBo")
    settings, names = started()
    assert (settings.stack, settings.shares, names) == (5000, (), ["Ann", "Bo"])
    assert fields_of(secretary.get("tonight"))["setup"] == str(turbo.pk)
    assert "2020" not in turbo.query


def test_a_setup_of_the_same_name_is_replaced_and_keeps_the_tvs_look(secretary):
    secretary.post("setups", name="Turbo", address="?stack=5000")
    secretary.club.setups.update(look={"theme": "felt"})
    secretary.post("setups", name="Turbo", address="?stack=6000")
    setup = secretary.club.setups.get()
    assert (setup.query, setup.look) == ("stack=6000", {"theme": "felt"})
    secretary.post("delete-setup", setup.pk)
    assert not secretary.club.setups.exists()


@pytest.mark.parametrize("address", ["turbo", "http://x/?q=1", "?stack=lots"])
def test_what_is_no_plan_is_no_setup(secretary, address):
    assert "address" in errors_of(secretary.post("setups", name="Turbo", address=address))


def test_a_damaged_setup_from_a_file_is_named_as_the_fault(secretary):
    secretary.club.setups.create(name="Turbo", query="stack=lots")
    assert "Starting stack" in errors_of(secretary.submit("tonight", newcomers="A\nB"))["setup"][0]


def test_nobody_need_be_ticked_when_players_check_in_and_next_time_offers_that(secretary):
    secretary.post("new-members", names="Ann\nBo")
    secretary.post("setups", name="Small", address="?players=3")
    first, second = (secretary.submit("tonight", phones="trust") for _tap in range(2))
    assert first.url == second.url
    assert (started()[1], Game.objects.get().state.phones) == ([], "trust")
    assert (started()[0].players, Game.objects.get().state.door) == (3, True)
    assert fields_of(secretary.get("tonight"))["phones"] == "trust"


def test_the_planner_leads_a_secretary_to_the_clubs_setups(secretary):
    assert secretary.browser.get("/club/?page=setups").url == secretary.url("setups")
    assert Client().get("/club/?page=setups").url == "/clubs/"
