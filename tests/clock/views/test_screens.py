import json
import re
from decimal import Decimal
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.utils.html import strip_tags

from clock.access import admin_codes
from clock.game.commands import read_command
from clock.game.rights import HOST
from clock.storage import writer
from tests.clock.night import NINE_PM, plan_of
from tests.support.server import ADMIN_CODE

SCREENS = ["", "/tv", "/admin"]


@pytest.fixture
def admin(client, game):
    client.cookies[f"admin_{game.code}"] = admin_codes.token(game)
    return client


def shown(response, key):
    return re.search(f'data-show="{key}"[^>]*>([^<]*)', response.text)[1]


@pytest.mark.parametrize("screen", SCREENS)
def test_the_html_holds_the_clock_as_it_stands(admin, game, send, wait, screen):
    send("resume")
    wait(minutes=16, seconds=5)
    page = admin.get(f"/g/{game.code}{screen}")
    assert re.search(r'role="timer"[^>]*>13:55<', page.text)
    assert shown(page, "level").startswith("Level 2 of")
    assert shown(page, "blinds") == "200 / 400"
    assert shown(page, "until-break") == "1 h 14 min"
    assert "no-store" in page["Cache-Control"]


def test_share_leads_to_the_poster(admin, game):
    assert f'href="/g/{game.code}/share" target="_blank"' in admin.get(f"/g/{game.code}/admin").text


def test_without_scripts_a_guest_sees_the_coming_rows_and_the_prizes(client, game, send, wait):
    send("resume")
    wait(minutes=76)
    page = client.get(f"/g/{game.code}")
    lists = " ".join(
        strip_tags(re.findall("<noscript>(.*?)</noscript>", page.text, re.S)[1]).split()
    )
    assert "6 600 / 1,200 15 22:30 Break 15 22:45 7" in lists
    assert page.context["face"].prizes[0] in lists


def text_of(response):
    without_snapshot = re.sub(r"(?s)<script.*?</script>", "", response.text)
    return " ".join(strip_tags(without_snapshot.replace("</td>", " ")).split())


@pytest.mark.parametrize("screen", ["", "/tv"])
def test_without_scripts_a_screen_shows_things_the_cause_and_the_prices(client, game, send, screen):
    send("set_terms", cut_per_entry=2, cut_label="<b>Hospice")
    send("set_prizes", prize_list=["100% + trophy", "Hamper"])
    page = client.get(f"/g/{game.code}{screen}")
    if screen != "/tv":
        assert "&lt;b&gt;Hospice</dt> <dd>€16" in page.text
    assert "1 €64 + trophy 2 Hamper" in text_of(page)
    assert shown(page, "prices") == "Buy-in €10 · Rebuy €10 · Add-on €15"


def test_the_tv_shows_a_shown_charge_and_each_cause_with_its_own_sum(client, game, send):
    charges = [{"name": "Roof", "price": 1, "shown": True}]
    send("set_terms", charges=charges, cut_percent=10, extras_cut_label="Hospice")
    send("rebuy")
    assert "Hospice €1 Roof €8" in text_of(client.get(f"/g/{game.code}/tv/parts?turn=1"))


@pytest.mark.parametrize("screen", SCREENS)
def test_without_scripts_a_free_game_shows_no_pool(admin, game, send, screen):
    assert 'data-when="has-pool" hidden' not in admin.get(f"/g/{game.code}{screen}").text
    send("set_terms", buy_in=0)
    assert 'data-when="has-pool" hidden' in admin.get(f"/g/{game.code}{screen}").text


def test_without_scripts_a_deal_is_shown_by_name(client, db, wait):
    plan = plan_of(players=2, buy_in=Decimal(50))
    game = writer.create(plan, admin_code=ADMIN_CODE, names=["Ann", "Bo"])
    deal = {"players": ["Bo", "Ann"], "amounts": [35, 55], "left_to_play_for": 10}
    writer.execute(game, read_command({"id": "deal", "type": "deal", **deal}), HOST)
    text = text_of(client.get(f"/g/{game.code}/tv"))
    assert all(line in text for line in ("Bo €35", "Ann €55", "Left to play for €10"))


def test_a_time_on_another_day_has_its_date(client, game, send, wait):
    send("finish", force=True)
    assert shown(client.get(f"/g/{game.code}"), "finished-at") == "21:00"
    wait(hours=20)
    assert (
        shown(client.get(f"/g/{game.code}"), "finished-at")
        == f"21:00 ({NINE_PM:%a, %b} {NINE_PM.day})"
    )


def test_the_page_carries_the_snapshot(client, game):
    embedded = re.search(r'id="snapshot"[^>]*>(.*?)</script>', client.get(f"/g/{game.code}").text)
    assert json.loads(embedded[1]) == client.get(f"/api/games/{game.code}").json()


def test_a_break_shows_the_level_that_follows(client, game, send, wait):
    send("resume")
    wait(minutes=91)
    page = client.get(f"/g/{game.code}/tv")
    assert (shown(page, "blinds"), shown(page, "level")) == ("Break", "Level 7 is next")


def test_the_last_row_has_nothing_next(client, game, send, wait):
    send("resume")
    wait(days=3)
    assert shown(client.get(f"/g/{game.code}"), "next") == ""


def test_a_finished_game_shows_its_results_without_scripts(client, game, send):
    send("add_names", names=["Ann"])
    send("finish", force=True)
    assert "<bdi>Ann</bdi>" in client.get(f"/g/{game.code}/tv").text


@pytest.mark.parametrize("screen", ["", "/tv"])
def test_a_viewers_page_holds_no_controls_and_no_secrets(admin, game, screen):
    page = admin.get(f"/g/{game.code}{screen}").text
    for secret in ("data-command", admin_codes.token(game), admin_codes.second_code(game)):
        assert secret not in page


@pytest.mark.parametrize("path", ["/admin", "/admin/log"])
def test_the_admins_pages_need_the_code(client, game, path):
    assert client.get(f"/g/{game.code}{path}").url == f"/g/{game.code}/login"


@pytest.mark.parametrize("screen", SCREENS)
def test_an_unknown_code_gets_a_friendly_page(client, db, screen):
    page = client.get(f"/g/ABCDEF{screen}")
    assert page.status_code == 404
    assert "There is no game with that code" in page.text


def test_a_name_stays_text(client, db):
    game = writer.create(plan_of(), name="</script><b>", admin_code=ADMIN_CODE)
    assert "</script><b>" not in client.get(f"/g/{game.code}").text


def test_the_log_names_the_action_that_undo_takes_back(admin, game, send):
    for command in ("rebuy", "eliminate", "undo", "resume"):
        send(command, id=f"the {command}")
    log = admin.get(f"/g/{game.code}/admin/log").text
    assert 'data-undoes="the rebuy">Rebuy recorded' in log
    assert '<s class="quiet">Knock-out recorded</s>' in log


def test_the_tvs_styles_keep_to_chromium_68(client, game):
    sheets = re.findall(r'/(css/[^"]+\.css)"', client.get(f"/g/{game.code}/tv").text)
    assert "css/game-tv.css" in sheets
    too_new = r"\b(?:clamp|min|max)\(|:(?:is|where|has)\(|[{;]\s*(?:gap|inset|aspect-ratio):"
    for sheet in sheets:
        rules = re.sub(r"(?s)/\*.*?\*/", "", Path(finders.find(sheet)).read_text(encoding="utf-8"))
        assert re.findall(too_new, rules) == [], sheet


@pytest.mark.parametrize("case", ["", "100x200:red,500x100:1f9255,1000x100:white,5000x100"])
def test_the_checklist_deals_the_chips_that_the_planner_showed(client, db, case):
    planned = client.get("/structure/", {"format": "json", "case": case}).json()
    made = client.post("/api/games", {"case": case}, content_type="application/json").json()
    client.cookies[f"admin_{made['code']}"] = made["token"]
    page = " ".join(strip_tags(client.get(f"/g/{made['code']}/admin").text).split())
    colours = ["red", "green", "white"] if case else ["black", "purple", "yellow"]
    for chip, colour in zip(planned["chips"], [*colours, "orange"], strict=False):
        assert f"{chip['per_player']} × {chip['value']:,} {colour}" in page
