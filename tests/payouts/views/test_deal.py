import pytest
from pytest_django.asserts import assertContains, assertNotContains

from tests.blindup.common.workbooks import rows_of

TABLE = "stack=55k&stack=35,000&stack=10000&prize=5000&prize=3000&prize=2000&currency=EUR"
IN_PLACE = {"X-Requested-With": "fetch"}


def ask(client, query):
    return client.get(f"/deal/?{query}&format=json")


def test_json_gives_each_method_in_the_order_of_the_stacks(client):
    answer = ask(client, "stack=20&stack=50&stack=30&prize=50&prize=30&prize=20&rounding=1").json()
    assert answer["icm"] == ["29.00", "38.00", "33.00"]
    assert answer["chip_chop"] == ["20.00", "50.00", "30.00"]
    assert answer["even"] == ["33.00", "34.00", "33.00"]
    assert answer["exact"]["icm"] == ["28.86", "38.39", "32.75"]
    assert answer["steps"] == {"icm": "1.00", "chip_chop": "1.00", "even": "1.00"}
    assert (answer["left_to_play_for"], answer["warnings"]) == ("0.00", [])


def test_the_chip_chop_warns_until_everyone_takes_the_lowest_prize_first(client):
    assert [note["message"] for note in ask(client, f"{TABLE}&name=Ann").json()["warnings"]] == [
        "The chip chop pays Ann more than first prize.",
        "The chip chop pays Player 3 less than the lowest prize.",
    ]
    answer = ask(client, f"{TABLE}&lowest_first=on").json()
    assert (answer["chip_chop"], answer["warnings"]) == (["4200.00", "3400.00", "2400.00"], [])


@pytest.mark.parametrize("no", ["", "off", "0", "false"])
def test_an_option_that_is_switched_off_stays_off(client, no):
    assert ask(client, f"{TABLE}&lowest_first={no}").json()["chip_chop"][0] == "5500.00"


def test_a_warning_about_many_players_counts_the_rest(client):
    answer = ask(client, "stack=1000" + "&stack=1" * 8 + "&prize=10" * 9).json()
    assert "Player 6, and 3 others less" in answer["warnings"][1]["message"]


@pytest.mark.parametrize(("in_play", "note"), [(101_000, "1,000 fewer"), (99_500, "500 more")])
def test_stacks_that_miss_the_chips_in_play_are_noted(client, in_play, note):
    assertContains(client.get(f"/deal/?{TABLE}&chips_in_play={in_play}"), note)


def test_stacks_that_match_the_chips_in_play_are_not_noted(client):
    assertNotContains(client.get(f"/deal/?{TABLE}&chips_in_play=100000"), "add up to")


def test_names_stay_text_in_the_page_and_in_csv(client):
    query = f"{TABLE}&name==1%2B1&name=&name=<i>Bo"
    assertNotContains(client.get(f"/deal/?{query}"), "<i>")
    lines = client.get(f"/deal/?{query}&format=csv").content.decode("utf-8-sig").splitlines()
    assert lines[:2] == [
        "player,stack,icm,chip_chop,even,icm_exact,chip_chop_exact,even_exact",
        "'=1+1,55000,4007.26,5500.00,3333.34,4007.26,5500.00,3333.33",
    ]


def test_empty_rows_at_the_end_are_left_out(client):
    assert ask(client, f"{TABLE}&stack=&prize=+").json() == ask(client, TABLE).json()


@pytest.mark.parametrize(
    ("query", "field", "message"),
    [
        ("prize=5", "stack", "a stack for each player"),
        ("stack=5&stack=0&prize=5", "stack", "Player 2: A player with a stack of zero"),
        ("stack=5&stack=&stack=5&prize=5", "stack", "Player 2: Enter a stack"),
        ("stack=5&name=Ann&name=Bo&prize=5", "stack", "Bo: Enter a stack"),
        ("stack=%00&prize=5", "stack", "Enter a number"),
        ("stack=5&name=%00&prize=5", "stack", "Null characters"),
        ("stack=5&name=100%25s&prize=x", "prize", "Place 1: Enter a number"),
        ("stack=x&name=100%25s&prize=5", "stack", "100%s: Enter a number"),
        ("stack=5&" * 201 + "prize=5", "stack", "at most 200 players"),
        ("stack=5&" * 2000 + "prize=5", "stack", "at most 200 players"),
        ("stack=5&prize=5&prize=5", "prize", "more prizes than players"),
        ("stack=5", "prize", "at least one prize"),
        (f"{TABLE}&left_to_play_for=2001", "left_to_play_for", "at most 2000"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input_gets_a_message_that_names_it(client, query, field, message):
    answer = ask(client, query)
    assert answer.status_code == 400
    assert message in answer.json()["errors"][field][0]
    assertContains(client.get(f"/deal/?{query}"), message, status_code=400)


@pytest.mark.parametrize(
    ("edit", "stacks", "prizes"),
    [
        ("add_player=1", ["3", "2", "1", ""], ["9", "5"]),
        ("remove_player=2", ["3", "1"], ["9", "5"]),
        ("add_prize=1", ["3", "2", "1"], ["9", "5", ""]),
        ("remove_prize=1", ["3", "2", "1"], ["5"]),
        ("remove_player=x", ["3", "2", "1"], ["9", "5"]),
    ],
)
def test_buttons_add_and_remove_rows(client, edit, stacks, prizes):
    form = client.get(f"/deal/?stack=3&stack=2&stack=1&prize=9&prize=5&{edit}").context["form"]
    assert [row.data["stack"] for row in form.player_rows] == stacks
    assert [row.data["prize"] for row in form.prize_rows] == prizes


def test_the_address_bar_follows_the_page_but_never_the_frame(client):
    query = "name=&name=&stack=3&stack=2&prize=9&remove_player=1"
    page = client.get(f"/deal/?{query}", headers=IN_PLACE)
    assert page["Content-Location"] == "/deal/?stack=2&prize=9"
    assert "Content-Location" not in client.get(f"/deal/?{query}&embed=1", headers=IN_PLACE)


@pytest.mark.parametrize(
    ("query", "header", "ancestors"),
    [
        (TABLE, "DENY", "'none'"),
        (f"{TABLE}&embed=1", "SAMEORIGIN", "'self'"),
        ("stack=0&embed=1", "SAMEORIGIN", "'self'"),
    ],
)
def test_only_the_embedded_page_may_be_framed_and_only_by_us(client, query, header, ancestors):
    response = client.get(f"/deal/?{query}")
    assert response["X-Frame-Options"] == header
    assert f"frame-ancestors {ancestors}" in response["Content-Security-Policy"].split("; ")


@pytest.mark.parametrize(
    ("flags", "count"), [("embed=1&record=1", 4), ("embed=1", 0), ("record=1", 0)]
)
def test_only_the_admins_frame_offers_to_record(client, flags, count):
    assertContains(client.get(f"/deal/?{TABLE}&{flags}"), "Record this deal", count=count)


def test_downloads_hold_the_money_left_to_play_for(client):
    address = f"/deal/?{TABLE}&left_to_play_for=500"
    lines = client.get(f"{address}&format=csv").text.splitlines()
    assert lines[-1] == "left_to_play_for," + ",500.00" * 6
    rows = rows_of(client.get(f"{address}&format=xlsx", headers={"Accept-Language": "fr"}))
    assert (rows[0][0], sum(row[2] for row in rows[1:])) == ("Joueur", 10_000)


def test_too_many_players_are_refused_before_any_is_checked(client):
    errors = ask(client, "stack=x&" * 2000 + "prize=5").json()["errors"]
    assert errors == {"stack": ["A deal takes at most 200 players."]}


def test_a_games_players_cannot_be_added_or_removed(client):
    page = client.get(f"/deal/?{TABLE}&embed=1&record=1")
    assertNotContains(page, "add_player")
    assertNotContains(page, "remove_player")


@pytest.mark.parametrize(
    ("agreed", "says", "settled"),
    [
        ("", "Still to share: €10,000", False),
        ("agreed=4k&agreed=3500&agreed=2,499.50", "Still to share: €0.50", False),
        ("agreed=4k&agreed=3500&agreed=2600", "That is €100 too much.", False),
        ("agreed=6k&agreed=&agreed=4k", 'data-amounts="6000.00 0.00 4000.00 "', True),
        ("agreed=10k&agreed=-1", "not negative", False),
    ],
)
def test_a_haggled_deal_can_be_recorded_once_nothing_is_left(client, agreed, says, settled):
    page = client.get(f"/deal/?{TABLE}&embed=1&record=1&{agreed}")
    assertContains(page, says)
    assertContains(page, 'data-typed="" disabled', count=0 if settled else 1)
