import html
import re

import pytest

from clock.access import admin_codes
from clock.storage import writer
from tests.clock.night import plan_of
from tests.clock.views.tv.conftest import upload
from tests.support.server import ADMIN_CODE

NAMES = ["Gus", "Fay", "Eli", "Di", "Cy", "<b>Bo", "Ann"]


@pytest.fixture
def game(db, wait):
    plan = plan_of(players=len(NAMES))
    return writer.create(plan, name="Friday", admin_code=ADMIN_CODE, names=NAMES)


@pytest.fixture
def parts(client, game):
    return lambda turn=0: client.get(f"/g/{game.code}/tv/parts?turn={turn}").text


def panels_in(page):
    return re.findall(r'data-panel="(\w+)"', page)


def words_in(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def test_the_usual_tv_has_its_two_panels_and_nothing_to_turn(client, game, parts):
    assert panels_in(parts(0)) == panels_in(parts(1)) == ["counters", "prizes"]
    assert 'data-sides="0" data-turn-ms=""' in parts()
    assert "look.css" not in client.get(f"/g/{game.code}/tv").text


def test_panels_take_turns_in_order_and_an_empty_one_is_passed_over(set_screen, send, parts):
    set_screen(panels=["levels", "knockouts", "prizes", "leaders", "counters", "raised"])
    assert [panels_in(parts(turn)) for turn in range(3)] == [
        ["levels", "prizes"],
        ["counters", "prizes"],
        ["levels", "prizes"],
    ]
    send("eliminate", player="Cy")
    send("eliminate", player="<b>Bo")
    assert "Latest knock-outs <b>Bo Place 6 Cy Place 7" in words_in(parts())


def test_the_chip_leaders_say_how_old_their_counts_are(client, game, parts, wait):
    for name, chips in (("Ann", 9_000), ("Di", 31_000)):
        client.post(
            f"/api/games/{game.code}/stacks",
            {"player": name, "chips": chips},
            content_type="application/json",
            headers={"Authorization": f"Bearer {admin_codes.token(game)}"},
        )
        wait(minutes=5)
    assert "1 Di 31,000 2 Ann 9,000 Counted in the last 11 min" in words_in(parts(1))


def test_seats_and_pictures_show_their_next_page_at_each_turn(set_screen, send, parts):
    send("draw_seats")
    send("resume")
    sponsors = [upload("red"), upload("blue")]
    screen = set_screen(multipart=True, pictures=sponsors, panels="seats,pictures").json()["screen"]
    for turn, names in enumerate([["&lt;b&gt;Bo", "Ann", "Cy", "Di", "Eli"], ["Fay", "Gus"]]):
        assert re.findall("<bdi>(.*?)</bdi>", parts(turn)) == names
        assert re.findall(r'/pictures/(\w+)"', parts(turn)) == [screen["pictures"][turn]]


def test_bounties_and_the_sum_raised_have_their_panels(client, db, wait):
    plan = {"names": NAMES[:3], "buy_in": 20, "bounty": 4, "bounty_kind": "progressive"}
    plan |= {"cut_per_entry": 2, "cut_label": "Lifeboat", "currency": "EUR", "admin_code": "abcd"}
    made = client.post("/api/games", plan, content_type="application/json").json()
    host = {"content_type": "application/json", "HTTP_AUTHORIZATION": f"Bearer {made['token']}"}
    api = f"/api/games/{made['code']}"
    client.post(f"{api}/screen", {"panels": ["bounties", "raised"]}, **host)
    knockout = {"id": "1", "type": "eliminate", "player": "Gus", "by": ["Eli"]}
    client.post(f"{api}/commands", knockout, **host)
    page = words_in(client.get(f"/g/{made['code']}/tv/parts").text)
    assert "Biggest bounties Eli €6 Fay €4 Lifeboat €6" in page


def test_before_the_start_the_tv_counts_down_and_names_who_has_checked_in(client, game, send, wait):
    wait(minutes=-12)
    assert "Starts in 12:00" in words_in(client.get(f"/g/{game.code}/tv").text)
    send("set_phones", phones="trust")
    for name in ("Di", "Ann"):
        client.post(f"/api/games/{game.code}/claims", {"name": name}, "application/json")
    assert "Checked in: 2 of 7 Ann Di" in words_in(client.get(f"/g/{game.code}/tv").text)
    send("resume")
    assert "Checked in" not in client.get(f"/g/{game.code}/tv").text


def test_joint_winners_share_the_top_step(send, parts):
    send("finish", force=True)
    assert parts().count("step__name") == 3
    assert words_in(parts()).endswith("+ 4 1")


@pytest.mark.parametrize("screen_name", ["", "/tv"])
def test_without_scripts_a_screen_shows_the_notices_as_text(
    client, game, set_screen, wait, screen_name
):
    set_screen(message="</script><b>Pizza", countdown_seconds=30)
    wait(seconds=10.5)
    page = client.get(f"/g/{game.code}{screen_name}").text
    assert "</script><b>" not in page
    assert "&lt;/script&gt;&lt;b&gt;Pizza</bdi>" in page
    assert 'data-show="to-act">20<' in page


@pytest.mark.parametrize("path", ["", "/share"])
def test_the_house_rules_are_on_the_phones_and_the_poster(client, game, set_screen, path):
    assert "css/room" not in client.get(f"/g/{game.code}{path}").text
    set_screen(rules="No <phones>\nBe kind")
    assert "No &lt;phones&gt;\nBe kind</p>" in client.get(f"/g/{game.code}{path}").text


def test_the_style_sheet_holds_only_colours_that_it_has_read(client):
    sheet = client.get("/look.css", {"theme": "light", "accent": "red;}body{display:none"})
    assert "--accent: #0f6b47;" in sheet.text
    assert "--accent: #ff8800;" in client.get("/look.css?theme=x&accent=%23f80").text


def test_only_the_snapshot_answers_other_sites(host, game):
    api, origin = f"/api/games/{game.code}", {"Origin": "https://stream.example"}
    for answer in (host.get(api, headers=origin), host.options(api), host.get("/api/games/ZZZZZZ")):
        assert answer["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in answer
    for path in (f"{api}/me", f"{api}/file", f"{api}/screen", f"{api}/commands", f"/g/{game.code}"):
        for ask in (host.get, host.options):
            assert "Access-Control-Allow-Origin" not in ask(path, headers=origin)


def test_near_the_money_the_next_prize_shows_until_a_deal_settles_it(send, parts):
    def next_prize():
        found = re.search(r"Next prize: place \d+ \S+", words_in(parts()))
        return found and found[0]

    send("set_prizes", prize_list=["50", "20"])
    send("resume")
    seen = []
    for name in NAMES[:5]:
        send("eliminate", player=name)
        seen.append(next_prize())
    assert [bool(one) for one in seen] == [False, False, True, True, True]
    assert re.fullmatch(r"Next prize: place 2 \D*20", seen[-1])
    send("deal", amounts=[35, 35])
    assert not next_prize()


def test_the_tv_shows_a_cut_only_once_the_host_chooses_its_panel(client, game, send, set_screen):
    def shows():
        page = client.get(f"/g/{game.code}/tv").text.partition('<script id="snapshot"')[0]
        return "Season pot" in page

    send("set_terms", cut_per_entry="2", cut_label="Season pot")
    assert not shows()
    set_screen(panels=["raised"])
    assert shows()
