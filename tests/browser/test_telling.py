"""A night's picture, the club as one file, and a set-up's way through the planner."""

from PIL import Image
from playwright.sync_api import expect

from tests.support.clubs import RemoteClub
from tests.support.pages import SMALL_PHONE, assert_no_sideways_scroll
from tests.support.screens import press


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def test_over_plain_http_a_night_is_downloaded_as_a_picture_and_copied(device, server):
    club, phone = RemoteClub(server), device(SMALL_PHONE)
    club.play(["Ann", "Bo"])
    phone.goto(club.url)
    follow(phone, "Share")
    with phone.expect_download() as download:
        follow(phone, "Download the picture")
    picture = Image.open(download.value.path()).convert("RGB")
    assert picture.size == (1280, 1600)
    headline = picture.crop((0, 150, 1280, 260)).getcolors(10_000)
    assert (255, 194, 71) in [colour for _count, colour in headline]
    expect(phone.get_by_role("button", name="Share the picture")).to_be_hidden()
    assert_no_sideways_scroll(phone)

    phone.evaluate("addEventListener('copy', () => (window.copied = document.activeElement.value))")
    press(phone, "Copy the text")
    expect(phone.get_by_role("button", name="Copied")).to_be_visible()
    assert "Ann wins" in phone.evaluate("copied")


def test_a_phone_that_can_share_is_handed_a_games_picture(device, server):
    game, phone = RemoteClub(server).play(["Ann", "Bo"]), device(SMALL_PHONE)
    phone.add_init_script("""
        navigator.canShare = () => true;
        navigator.share = async ({ files }) => (window.shared = files[0].type);
    """)
    phone.goto(game.url)
    follow(phone, "Share")
    press(phone, "Share the picture")
    assert phone.evaluate("shared") == "image/png"


def test_the_file_opens_with_no_network_and_no_script(device, server, tmp_path):
    club, laptop = RemoteClub(server), device()
    club.play(["Ann", "<i>Bo</i>"])
    with laptop.expect_download() as download:
        laptop.goto(club.url)
        laptop.get_by_text("Download", exact=True).click()
        follow(laptop, "The club as one page")
    download.value.save_as(file := tmp_path / "club.html")

    phone, asked = device(SMALL_PHONE, java_script_enabled=False, offline=True), []
    phone.on("request", lambda request: asked.append(request.url))
    phone.goto(file.as_uri())
    follow(phone, "Ann won, of 2")
    expect(phone.get_by_role("heading", name="Season 2030")).to_be_hidden()
    follow(phone, "<i>Bo</i>")
    expect(phone.get_by_role("heading", name="<i>Bo</i>")).to_be_in_viewport()
    assert asked == [file.as_uri()]


def test_a_plan_is_saved_to_the_club_and_edited_there(device, server):
    club, laptop = RemoteClub(server), device()
    club.sign_in(laptop)
    laptop.goto(server.url)
    press(laptop, "Save to the club")
    laptop.get_by_label("Name of this set-up").fill("Turbo")
    press(laptop, "Save the set-up")
    follow(laptop, "Edit")
    laptop.locator("#id_buy_in").fill("35")
    press(laptop, "Save to the club")
    expect(laptop.get_by_label("Name of this set-up")).to_have_value("Turbo")
    press(laptop, "Save the set-up")
    expect(laptop.locator("#club-setups li")).to_have_count(1)
    follow(laptop, "Edit")
    expect(laptop.locator("#id_buy_in")).to_have_value("35")
