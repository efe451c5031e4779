import pytest

from tests.clock.views.phones.table import ok, refusal


def leaders(host):
    return [(one["player"], one["chips"]) for one in host.viewer.get()["leaders"]]


def test_a_count_is_no_event_and_shows_in_big_blinds(host):
    [ann], game = host.check_in("Ann"), host.get()
    big = game["rows"][0]["big"]
    counted = ok(ann.post("/stacks", chips=f"{big * 26:,}"))
    assert (counted["big_blinds"], ann.me()["stack"]["chips"]) == (26, big * 26)
    assert host.get()["leaders"] == [{"player": 1, "chips": big * 26, "at": game["server_time"]}]
    assert (host.get()["version"], host.log()) == (0, [])


def test_a_count_by_colour(host):
    [ann], (small, large, *_rest) = host.check_in("Ann"), host.get()["chips"]
    colours = {str(small["value"]): "8", str(large["value"]): 3, "7": ""}
    total = 8 * small["value"] + 3 * large["value"]
    assert ok(ann.post("/stacks", colours=colours))["chips"] == total


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "chips"),
        ({"chips": -1}, "chips"),
        ({"chips": 1.5}, "chips"),
        ({"chips": 10**30}, "chips"),
        ({"colours": {"7": 1}}, "colours"),
        ({"colours": {"red": 1}}, "colours"),
        ({"colours": [1]}, "colours"),
        ({"colours": dict.fromkeys(range(101), 1)}, "colours"),
    ],
)
def test_a_bad_count_is_refused_at_its_field(host, body, field):
    assert list(host.post("/stacks", player=1, **body).json()["errors"]) == [field]


def test_a_player_counts_only_their_own_and_staff_anyones(host):
    [ann] = host.check_in("Ann")
    assert ann.post("/stacks", chips=1, player="Bo").status_code == 403
    assert list(host.post("/stacks", chips=1).json()["errors"]) == ["player"]
    ok(ann.post("/stacks", chips=100, player=1))
    ok(host.helper().post("/stacks", chips=300, player="Bo"))
    counts = host.viewer.get("/stacks")
    assert (counts["total"], counts["uncounted"]) == (400, [3, 4, 5])
    assert counts["chips_in_play"] == host.get()["counters"]["chips_in_play"]


def test_the_leaders_are_the_top_ten_still_in_even_with_phones_off(new_host):
    host = new_host(names=None, players=12, phones="off")
    for player in range(1, 13):
        ok(host.post("/stacks", player=player, chips=player * 100))
    assert [player for player, _chips in leaders(host)] == [*range(12, 2, -1)]
    host.do("eliminate", player=12)
    host.do("rebuy", player=11)
    assert [player for player, _chips in leaders(host)] == [*range(10, 0, -1)]
    assert refusal(host.post("/stacks", player=12, chips=1)) == "already_out"
    host.do("undo"), host.do("undo")
    assert leaders(host)[:2] == [(12, 1_200), (11, 1_100)]


def test_the_count_of_an_undone_entry_is_not_the_next_ones(host):
    host.do("enter", name="Fay")
    ok(host.post("/stacks", player="Fay", chips=100))
    host.do("undo")
    host.do("enter", name="Gus")
    assert leaders(host) == []


@pytest.mark.parametrize("chips", [450_000, 999_999_999, 45])
def test_a_count_that_cannot_be_right_is_marked_and_leads_only_on_the_word_of_staff(host, chips):
    [ann] = host.check_in("Ann")
    assert ok(ann.post("/stacks", chips=chips, preview=True))["doubt"]
    assert ann.me()["stack"] is None
    doubt = ok(ann.post("/stacks", chips=chips, force=True))["doubt"]
    assert f"{chips:,}" in doubt
    counts = host.get("/stacks")
    assert [(one["player"], one["doubt"]) for one in counts["doubtful"]] == [(1, doubt)]
    assert (leaders(host), counts["total"], 1 in counts["uncounted"]) == ([], 0, True)
    assert "doubt" not in ok(host.post("/stacks", player="Ann", chips=chips, force=True))
    assert leaders(host) == [(1, chips)]


def test_a_count_grows_by_an_add_on_that_is_bought_after_it(new_host):
    host = new_host(addon_chips=10_000)
    [ann] = host.check_in("Ann")
    ok(ann.post("/stacks", chips=5_000))
    host.do("addon", player="Ann", force=True)
    assert (leaders(host), ann.me()["stack"]["chips"]) == ([(1, 15_000)], 15_000)
    host.do("undo")
    assert leaders(host) == [(1, 5_000)]
    host.do("addon", player="Ann", force=True)
    assert ok(ann.post("/stacks", chips=14_000))["chips"] == 14_000


@pytest.mark.parametrize("item", ["addon", "bonus", "rebuy"])
def test_a_count_stands_when_a_purchase_before_it_is_put_right(new_host, wait, item):
    host = new_host(addon_chips=10_000, bonus_chips=1_000, bonus_players=0)
    host.do(item, player="Bo", force=True)
    host.do("eliminate", player="Eve")
    *_earlier, sale, bust = (fact["id"] for fact in host.get("/facts")["facts"])
    wait(minutes=5)
    for player, chips in (("Ann", 6_000), ("Bo", 5_000)):
        ok(host.post("/stacks", player=player, chips=chips))
    for kind, fields in (
        (item, {"player": "Ann", "before": bust}),
        ("amend", {"fact": sale, "player": "Ann"}),
        ("strike", {"fact": sale}),
    ):
        host.do(kind, **fields)
        assert leaders(host) == [(1, 6_000), (2, 5_000)]
        host.do("undo")
        assert leaders(host) == [(1, 6_000), (2, 5_000)]
    host.do("strike", fact=sale)
    host.do("addon", player="Bo", force=True)
    assert leaders(host) == [(2, 15_000), (1, 6_000)]
