"""A season's final, from its rules to the pot."""

from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from clock.storage import writer
from clock.views.rematch import rematch_of
from clubs import seasons
from clubs.changes import changing
from clubs.files.loading import load_club
from clubs.files.writing import write_club
from clubs.games import linking
from tests.clubs.secretary import Host, Secretary, bearer, errors_of, fields_of, post_json

RULES = {"top": 3, "base": 10_000, "per_point": 100, "per_win": 2_000}


class Finalists(Secretary):
    def ask(self, **plan):
        return post_json(
            "/api/games", {"club": self.code, "final": True, "buy_in": 0, **plan}, self.key
        )

    def pay(self, amount, direction=1):
        entry = {"direction": direction, "amount": amount, "date": "2026-01-01"}
        return self.post("pot", self.season_id, **entry)

    def load(self, content):
        sent = {"file": SimpleUploadedFile("game.json", content)}
        return Host(Client().post("/api/saved-games", sent, headers=bearer(self.key)))

    @property
    def pot(self):
        return self.season()["pot"]

    @property
    def final(self):
        return self.club.nights.finals().get()


@pytest.fixture
def club(db):
    club = Finalists(table=[42, 30.5, 20, 10], final=RULES)
    club.type_in("Ann", "Bo", "Cy", "Di")
    club.pay(270)
    return club


def snapshot(code):
    return Client().get(f"/api/games/{code}").json()


def stacks_in(code):
    game = snapshot(code)
    names = {player["id"]: player["name"] for player in game["players"]}
    return {names[one["player"]]: one["chips"] for one in game["starting_stacks"]}


def add(game, club, season_id):
    with changing(club.club):
        linking.link(writer.find(game.code), club.club.seasons.get(pk=season_id))


def saved(game):
    return Client().get(f"/api/games/{game.code}/file", headers=bearer(game.token)).content


def test_the_standings_show_the_line_and_the_stacks(club):
    season = club.season()
    assert (season["final"], season["champion"]) == (RULES, None)
    assert [row["stack"] for row in season["standings"]] == [16_200, 13_050, 12_000, None]
    above, below = Client().get(club.url("club")).text.split("The top 3 play the final, for €270")
    assert "16,200" in above
    assert ">Cy</a>" in above
    assert ">Di</a>" in below

    club.club.members.filter(name="Bo").update(retired=True)
    post_json(f"{club.api}/members/{club.member('Ann')}", {"guest": True}, club.key, "patch")
    assert [row["name"] for row in club.season()["standings"] if row["stack"]] == ["Cy", "Di"]


def test_played_undone_saved_loaded_and_ended_it_is_paid_once(club):
    points, game = club.points(), Host(club.ask())
    assert stacks_in(game.code) == {"Ann": 16_200, "Bo": 13_100, "Cy": 12_000}
    counters = game.do("resume")["counters"]
    assert (counters["chips_in_play"], counters["prize_pool"]) == (41_300, "270.00")
    assert writer.find(game.code).state.settings.stack == 13_800
    assert (club.ask().status_code, club.pot) == (400, "0.00")

    game.knock_out("Bo", "Cy")
    assert (club.season()["champion"], club.pot) == ("Ann", "0.00")
    game.do("undo")
    game.do("undo")
    assert (club.season()["champion"], club.pot) == (None, "0.00")

    content = saved(game)
    writer.delete(writer.find(game.code))
    copies = club.load(content), club.load(content)
    for copy in copies:
        copy.knock_out("Ann")
    season = club.season()
    assert (season["champion"], season["pot"], club.points()) == ("Cy", "0.00", points)
    assert [night.get("final") for night in season["nights"]] == [None, True]
    assert sum(result.prize for result in club.final.results.all()) == 270
    assert club.ask().status_code == 400
    assert "270" not in rematch_of(writer.find(copies[0].code)).query


def test_a_final_whose_game_was_deleted_starts_again_for_the_same_money(club):
    first = Host(club.ask())
    abandoned, content = club.final, saved(first)
    writer.delete(writer.find(first.code))
    second = Host(club.ask())
    assert snapshot(second.code)["counters"]["prize_pool"] == "270.00"
    club.load(content).knock_out("Ann", "Bo")
    assert club.post("restore-night", abandoned.pk).status_code == 409
    assert (club.season()["champion"], club.pot) == (None, "0.00")


def test_deleting_its_night_gives_the_money_back_unless_that_is_spent(club):
    Host(club.ask()).knock_out("Ann", "Bo")
    night = club.final.pk
    club.post("delete-night", night)
    assert club.pot == "270.00"
    club.pay(1, -1)
    assert club.post("restore-night", night).status_code == 409
    club.pay(1)
    club.post("restore-night", night)
    assert (club.season()["champion"], club.pot) == ("Cy", "0.00")


def test_added_money_that_is_lowered_stays_in_the_pot(club):
    game = Host(club.ask())
    game.do("set_terms", added_money=200)
    game.knock_out("Ann", "Bo")
    assert club.pot == "70.00"


def test_editing_the_final_gives_it_no_points(club):
    points = club.points()
    Host(club.ask()).knock_out("Ann", "Bo")
    assert club.submit("edit-night", club.final.pk, weight=2, name="Cup").status_code == 302
    assert (club.final.name, club.points(), club.pot) == ("Cup", points, "0.00")


def test_a_script_chooses_the_players_their_stacks_and_the_money(club):
    own = [{"player": "di", "chips": 7_300}]
    game = Host(club.ask(absent=["Bo"], stacks=own, smallest_chip=500, from_pot=200, added_money=5))
    assert stacks_in(game.code) == {"Ann": 16_000, "Cy": 12_000, "Di": 7_500}
    assert (snapshot(game.code)["counters"]["prize_pool"], club.pot) == ("205.00", "70.00")


@pytest.mark.parametrize(
    ("plan", "field"),
    [
        ({"from_pot": 271}, "__all__"),
        ({"absent": ["Ann", "Bo", "Cy"]}, "__all__"),
        ({"smallest_chip": 5_000}, "__all__"),
        ({"absent": ["Zed"]}, "absent"),
        ({"stacks": [{"player": "Di", "chips": 5}]}, "stacks"),
        ({"names": ["Ann", "Di"]}, "names"),
        ({"added_money": "lots"}, "added_money"),
        ({"final": "perhaps"}, "final"),
        ({"club": None}, "club"),
    ],
)
def test_a_wrong_request_starts_nothing(club, plan, field):
    answer = club.ask(**plan)
    assert (answer.status_code, list(answer.json()["errors"]), club.pot) == (400, [field], "270.00")


def test_the_rules_stay_until_they_are_replaced(club):
    for wrong in ({}, {"base": -1}, {"base": 100, "tops": 2}, {"base": 100, "top": 1}, [], 5):
        assert list(club.change_season(final=wrong).json()["errors"]) == ["final"]
    club.submit("scoring", club.season_id, turning_up=1)
    assert club.change_season(best=3).json()["final"] == RULES
    assert club.change_season(final=None).json()["final"] is None
    assert list(club.ask().json()["errors"]) == ["final"]


def test_a_page_left_open_follows_the_club_or_says_that_the_players_have_changed(club):
    page = fields_of(club.get("final", club.season_id))
    club.club.members.filter(name="Bo").update(retired=True)
    assert "have changed" in str(errors_of(club.post("final", club.season_id, **page)))
    club.club.members.update(retired=False)
    club.type_in("Ann", "Bo")
    club.pay(30)
    club.post("final", club.season_id, **page | {f"stack_{club.member('Cy')}": "9k"})
    code = club.final.games.get().code
    assert stacks_in(code) == {"Ann": 22_400, "Bo": 16_100, "Cy": 9_000}
    assert snapshot(code)["counters"]["prize_pool"] == "300.00"
    assert club.post("final", club.season_id, **page).url == club.final.get_absolute_url()


def test_the_pot_pays_out_no_more_than_it_holds(club):
    assert errors_of(club.pay(271, -1)) == {"amount": ["The pot holds only €270."]}
    after = club.browser.get(club.pay(70, -1).url)
    assert (fields_of(after)["direction"], club.pot) == ("-1", "200.00")
    paid_in = club.club.seasons.get().pot_entries.get(amount=270)
    assert club.post("remove-pot-entry", club.season_id, paid_in.pk).status_code == 409


def test_what_is_left_is_carried_over_once_and_all_of_it_is_in_the_file(club):
    Host(club.ask(from_pot=200)).knock_out("Ann", "Bo")
    autumn = club.new_season("Autumn")
    for _twice in range(2):
        club.post("pot", club.season_id, to=autumn)
    assert (club.pot, club.season(autumn)["pot"]) == ("0.00", "70.00")

    copy, _key = load_club(write_club(club.club.pk))
    seasons = [
        Client().get(f"/api/clubs/{copy.code}/seasons/{one.pk}").json()
        for one in copy.seasons.order_by("pk")
    ]
    assert [(one["pot"], one["final"], one["champion"]) for one in seasons] == [
        ("0.00", RULES, "Cy"),
        ("70.00", None, None),
    ]

    club.post("remove-pot-entry", autumn, club.club.seasons.get(pk=autumn).pot_entries.get().pk)
    assert club.pot == "70.00"


@pytest.mark.parametrize(("is_free", "pool"), [("on", "280.00"), ("", "322.00")])
def test_a_set_up_gives_the_chips_and_unless_it_is_free_the_prices(club, is_free, pool):
    terms = {
        "buy_in": 20,
        "bounty": 5,
        "cut_per_entry": 1,
        "added_money": 10,
        "shares": "40,30,20,10",
    }
    chips = {"smallest_chip": 500, "stack": 50_000, "charges": '[{"name": "Food", "price": 3}]'}
    club.club.setups.create(name="Usual", query=urlencode(terms | chips))
    answer = club.submit("final", club.season_id, is_free=is_free)
    assert answer.status_code == 302, errors_of(answer)
    code = club.final.games.get().code
    assert stacks_in(code) == {"Ann": 16_000, "Bo": 13_000, "Cy": 12_000}
    game = snapshot(code)
    assert (game["counters"]["chips_in_play"], game["counters"]["prize_pool"]) == (41_000, pool)
    assert bool(game["terms"]["charges"]) != bool(is_free)


def test_a_side_season_crowns_nobody_until_the_pot_is_carried_over(club):
    club.change_season(final=None)
    side = club.new_season("Side games")
    club.type_in("Bo", "Ann", season=side)
    assert club.season()["champion"] is None
    club.post("pot", club.season_id, to=side)
    assert club.season()["champion"] == "Ann"


def test_a_cut_that_has_been_spent_stays_until_the_difference_is_paid_in(club):
    night, other = club.type_in("Ann", "Bo", cut=30), club.new_season("Other")
    club.ask(season=club.season_id)
    for change in ({"cut": 29}, {"cut_is_for_pot": ""}, {"season": other}):
        assert "more than it holds" in str(errors_of(club.submit("edit-night", night, **change)))
    assert (club.post("delete-night", night).status_code, club.pot) == (409, "0.00")
    club.pay(30)
    assert (club.post("delete-night", night).status_code, club.pot) == (302, "0.00")


def test_a_game_that_leaves_the_pot_short_is_told_of(club):
    game = club.start(["Ann", "Bo"], buy_in=20, cut_per_entry=5)
    game.knock_out("Bo")
    club.ask()
    game.do("undo")
    assert club.pot == "-10.00"
    for page in (club.get("club"), club.get("pot", club.season_id)):
        assert "paid out more than it now holds" in page.text


def test_a_final_that_is_added_again_stays_in_its_season_and_scores_in_no_other_club(club):
    game = Host(club.ask())
    game.knock_out("Ann", "Bo")
    content = saved(game)
    club.post("delete-night", club.final.pk)
    other = club.new_season("Other")
    add(game, club, other)
    assert (club.final.season_id, club.pot) == (club.season_id, "0.00")
    assert club.season(other)["champion"] is None

    neighbours = Finalists()
    add(neighbours.load(content), neighbours, neighbours.season_id)
    assert (neighbours.club.nights.get().weight, neighbours.pot) == (0, "0.00")


def test_a_pot_that_is_already_short_holds_up_nothing_that_takes_nothing(club):
    club.club.seasons.get().pot_entries.create(amount=-400, date="2026-01-02")
    night = club.type_in("Ann", "Bo")
    assert club.submit("edit-night", night, cut=10).status_code == 302
    spare = club.type_in("Bo", "Ann")
    for action in ("delete-night", "restore-night"):
        assert club.post(action, spare).status_code == 302
    assert club.pay(20).status_code == 302
    Host(club.ask()).knock_out("Ann", "Bo")
    for action in ("delete-season", "restore-season"):
        assert club.post(action, club.season_id).status_code == 302
    assert (club.season()["champion"], club.pot) == ("Cy", "-100.00")
    copy, _key = load_club(write_club(club.club.pk))
    assert seasons.pot_of(copy.seasons.get()) == -100


def test_a_final_that_is_paid_for_can_be_added_again_while_the_pot_is_short(club):
    game = Host(club.ask())
    club.club.seasons.get().pot_entries.create(amount=-10, date="2026-01-02")
    add(game, club, club.season_id)
    assert club.pot == "-10.00"


def test_a_night_brings_back_no_season_whose_carried_money_is_spent(club):
    autumn = club.new_season("Autumn")
    night = club.type_in("Ann", "Bo", season=autumn)
    club.post("pot", club.season_id, to=autumn)
    club.post("delete-night", night)
    club.post("delete-season", autumn)
    club.pay(270, -1)
    assert (club.post("restore-night", night).status_code, club.pot) == (409, "0.00")


def test_a_pot_that_was_carried_over_twice_is_never_in_two_seasons(club):
    autumn, winter = club.new_season("Autumn"), club.new_season("Winter")
    club.post("pot", club.season_id, to=autumn)
    club.post("pot", autumn, to=winter)
    assert club.post("delete-season", autumn).status_code == 409
    assert (club.pot, club.season(winter)["pot"]) == ("0.00", "270.00")


def test_the_one_page_club_tells_nothing_private_of_a_final(club):
    game = Host(club.ask())
    pages = [club.get("site").text]
    game.knock_out("Ann", "Bo")
    for page in (*pages, club.get("site").text):
        assert "16,200" in page or "Champion" in page
        for private in ("€", club.code, club.key, game.code, game.token):
            assert private not in page


def test_the_final_takes_the_least_nights_and_pays_for_each_rank_above_the_line(club):
    club.type_in("Di", "Bo", "Cy")
    club.change_season(final={"least_nights": 2, "base": 10_000, "per_rank": 1_000})
    # Ann, who is third, has played too little.
    assert stacks_in(Host(club.ask()).code) == {"Bo": 13_000, "Di": 12_000, "Cy": 10_000}


def test_a_season_whose_cuts_have_been_paid_out_can_be_deleted(club):
    club.type_in("Ann", "Bo", cut=30)
    club.pay(300, -1)
    assert club.post("delete-season", club.season_id).status_code == 302
