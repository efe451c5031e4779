import io
import os

import pytest
import zxingcpp
from django.template.loader import render_to_string
from PIL import Image
from playwright.sync_api import expect

from clock.models import Game
from tests.browser.conftest import CHROMIUM_FLAGS
from tests.support.needs import program
from tests.support.network import pretend_adapters
from tests.support.pages import PHONE, SMALL_PHONE, assert_accessible, assert_no_sideways_scroll
from tests.support.pictures import photo_of, qr_picture, saved, y4m_film

# Debian's Chromium has no detector of its own.
DETECTOR = """window.BarcodeDetector = class {
  static async getSupportedFormats() { return ["qr_code"]; }
  async detect() { return window.inView.map((rawValue) => ({ rawValue })); }
}; window.inView = [];"""


@pytest.fixture(scope="module")
def game(server):
    return server.new_game(name="Friday <at> the Anchor")


def photo_file(text):
    content = saved(photo_of(qr_picture(text)))
    return {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": content}


def test_a_guest_corrects_a_code_and_finds_the_game_again_later(server, game, device):
    page = device(SMALL_PHONE)
    page.goto(f"{server.url}/join/")
    page.get_by_label("Game code").fill("zzz-zzz")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="There is no game with that code")).to_be_visible()
    expect(page.get_by_label("Game code")).to_have_value("ZZZZZZ")

    page.get_by_label("Game code").fill(f"{game.code[:3]} {game.code[3:]}".lower())
    page.keyboard.press("Enter")
    page.wait_for_url(game.url)

    page.goto(f"{server.url}/join/")
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    page.get_by_role("link", name="Friday <at> the Anchor").click()
    expect(page).to_have_url(game.url)


def test_over_plain_http_a_photo_stands_in_for_the_camera(server, game, device):
    page = device(PHONE)
    page.goto(f"{server.url}/join/")
    expect(page.get_by_role("button", name="Use the camera")).to_be_hidden()

    def take_photo(text):
        with page.expect_file_chooser() as chooser, page.expect_navigation():
            page.get_by_role("button", name="Take a photo").click()
            chooser.value.set_files(photo_file(text))

    take_photo("https://menu.example/")
    expect(page.get_by_role("alert")).to_have_text("That QR code does not belong to a game.")
    take_photo(f"https://elsewhere.example/g/{game.code}")
    expect(page).to_have_url(game.url)


def test_a_photo_works_without_scripts(server, game, device):
    page = device(PHONE, java_script_enabled=False)
    page.goto(f"{server.url}/join/")
    page.get_by_label("Picture of the QR code").set_input_files(photo_file(game.url))
    page.get_by_role("button", name="Read the picture").click()
    expect(page).to_have_url(game.url)


def test_the_server_reads_the_live_camera(server, game, browser, tmp_path):
    film = tmp_path / "camera.y4m"
    film.write_bytes(y4m_film(photo_of(qr_picture(game.url), size=(640, 480))))
    flags = [*CHROMIUM_FLAGS, f"--use-file-for-fake-video-capture={film}"]
    chromium = os.environ.get("CHROMIUM") or program(
        "chromium", "chromium-browser", "google-chrome"
    )
    with browser.browser_type.launch(executable_path=chromium, args=flags) as filming:
        page = filming.new_page(permissions=["camera"])
        page.add_init_script("delete window.BarcodeDetector")
        page.goto(f"{server.local_url}/join/")
        page.get_by_role("button", name="Use the camera").click()
        expect(page).to_have_url(f"{server.local_url}/g/{game.code}")


def test_a_browsers_own_detector_gives_only_a_game_code(server, game, device):
    page = device(PHONE, permissions=["camera"])
    page.add_init_script(DETECTOR)
    page.goto(f"{server.local_url}/join/")
    page.get_by_role("button", name="Use the camera").click()
    page.evaluate("inView = ['https://menu.example/']")
    expect(page.get_by_role("status")).to_have_text("That QR code does not belong to a game.")

    camera = page.evaluate_handle("document.querySelector('video').srcObject")
    page.get_by_role("button", name="Stop the camera").click()
    expect(page.get_by_role("button", name="Use the camera")).to_be_focused()
    assert not camera.evaluate("stream => stream.active")

    page.evaluate("link => inView.push(link)", f"https://elsewhere.example/g/{game.code}")
    page.get_by_role("button", name="Use the camera").click()
    expect(page).to_have_url(f"{server.local_url}/g/{game.code}")


def test_a_refused_camera_offers_a_photo(server, device):
    page = device(PHONE)
    refusal = "Promise.reject(new DOMException('', 'NotAllowedError'))"
    page.add_init_script(f"navigator.mediaDevices.getUserMedia = () => {refusal}")
    page.goto(f"{server.local_url}/join/")
    page.get_by_role("button", name="Use the camera").click()
    expect(page.get_by_role("status")).to_contain_text("could not be opened")
    expect(page.get_by_role("button", name="Take a photo")).to_be_visible()


def scanned(page):
    picture = Image.open(io.BytesIO(page.locator("svg.qr:visible").screenshot()))
    return zxingcpp.read_barcode(picture).text


def test_the_shared_code_scans_and_the_link_is_copied_over_plain_http(game, device):
    page = device(SMALL_PHONE, color_scheme="dark")
    page.goto(f"{game.url}/share")
    assert scanned(page) == game.url

    page.get_by_role("button", name="Copy the link for guests").click()
    expect(page.get_by_role("status")).to_have_text("Link copied.")
    page.get_by_role("link", name="Join", exact=True).click()
    page.get_by_label("Game code").press("ControlOrMeta+v")
    expect(page.get_by_label("Game code")).to_have_value(game.url)


def test_other_windows_follow_the_address_chosen_on_this_device(server, device, rf, monkeypatch):
    # Drawn here, because the real server has only the interfaces that this machine has.
    pretend_adapters(monkeypatch, {"wlan0": "192.168.1.20", "eth0": "10.0.0.7"})
    request = rf.get("/", headers={"Host": "localhost:8000"})
    html = render_to_string("clock/share.html", {"game": Game(code="K7M4QX")}, request)
    laptop = device()
    laptop.context.route(
        "**/share", lambda route: route.fulfill(body=html, content_type="text/html")
    )
    tv = laptop.context.new_page()
    for window in (laptop, tv):
        window.goto(f"{server.local_url}/share")
    assert scanned(tv) == "http://192.168.1.20:8000/g/K7M4QX"

    laptop.get_by_label("This computer’s address").select_option("10.0.0.7:8000")
    expect(tv.get_by_role("link", name="http://10.0.0.7:8000/g/K7M4QX/tv")).to_be_visible()
    assert scanned(tv) == "http://10.0.0.7:8000/g/K7M4QX"
    laptop.reload()
    assert scanned(laptop) == "http://10.0.0.7:8000/g/K7M4QX"


def test_a_server_started_on_loopback_shares_no_address_that_it_does_not_serve(game, device):
    page, link = device(), f"{game.server.local_url}/g/{game.code}"
    page.goto(f"{link}/share")
    assert scanned(page) == link
    expect(page.get_by_text("start it again without --host")).to_be_visible()
