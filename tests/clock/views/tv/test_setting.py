import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clock.models.screen import Picture
from clock.phones import holders
from clock.storage import writer
from clock.tv.settings import USUAL
from tests.clock.views.tv.conftest import upload

LOOK = {"theme": "light", "accent": "#ff8800", "panels": ["levels", "prizes"], "rules": "One\nTwo"}


def test_the_snapshot_carries_what_was_sent_and_keeps_the_rest(set_screen, screen):
    assert screen() == USUAL
    assert set_screen(**LOOK).json()["screen"] == USUAL | LOOK
    set_screen(message="Pizza is here", message_minutes=2)
    assert screen().items() >= (LOOK | {"message": "Pizza is here"}).items()
    set_screen(theme=None, accent="", panels=[], rules="", message="")
    assert screen() == USUAL | {"panels": []}


def test_a_message_and_a_countdown_run_out_while_the_level_runs_on(set_screen, screen, send, wait):
    before = send("resume").json()
    set_screen(message="Pizza is here", message_minutes=2, countdown_seconds=30)
    wait(seconds=40)
    after = set_screen().json()
    assert (after["screen"]["message"], after["screen"]["countdown_seconds"]) == (
        "Pizza is here",
        0,
    )
    assert after["remaining_ms"] == before["remaining_ms"] - 40_000
    wait(seconds=80)
    assert screen() == USUAL


def test_the_settings_are_no_events_and_undo_leaves_them(set_screen, send):
    version = send("rebuy").json()["version"]
    assert set_screen(theme="black").json()["version"] == version
    undone = send("undo").json()
    assert (undone["counters"]["rebuys"], undone["screen"]["theme"]) == (0, "black")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("message", "W" * 201),
        ("message", ["Pizza"]),
        ("message_minutes", -1),
        ("message_minutes", "soon"),
        ("rules", "W" * 4_001),
        ("theme", "plaid"),
        ("accent", "red; }"),
        ("panels", ["prizes", "weather"]),
        ("panels", [{}]),
        ("countdown_seconds", 45),
        ("logo", "data:image/png;base64,AAAA"),
        ("pictures", ["x"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_field_is_named_and_nothing_is_changed(set_screen, screen, field, value):
    answer = set_screen(**{"message": "Pizza", field: value})
    assert (answer.status_code, list(answer.json()["errors"])) == (400, [field])
    assert screen() == USUAL


def test_a_helper_posts_a_message_and_calls_the_clock_but_no_more(client, game, set_screen, screen):
    _held, token = holders.add_helper(game, "Dee", cash=True)
    assert set_screen(token, message="Pizza", countdown_seconds=60).status_code == 200
    assert set_screen(token, message="Mine", theme="light").status_code == 403
    assert set_screen(token, multipart=True, logo=upload("red")).status_code == 403

    client.get(f"/g/{game.code}/helper?pass={token}")
    page = f"/g/{game.code}/admin/screen"
    assert "Show the message" in client.get(page).text
    assert "Save the colours" not in client.get(page).text
    assert client.post(page, {"rules": "Mine"}).status_code == 403
    assert (screen()["message"], screen()["theme"], screen()["rules"]) == ("Pizza", "dark", "")


def test_pictures_are_served_replaced_removed_and_deleted_with_the_game(client, game, set_screen):
    sponsors = [upload("blue"), upload("green"), upload("blue")]
    first = set_screen(multipart=True, logo=upload("red"), pictures=sponsors).json()["screen"]
    assert (len(first["pictures"]), first["panels"][-1]) == (2, "pictures")
    address = f"/g/{game.code}/pictures/{first['logo']}"
    assert client.get(address)["Content-Type"] == "image/png"

    set_screen(multipart=True, logo=upload("black"))
    left = set_screen(remove_pictures=first["pictures"][:1]).json()["screen"]
    assert left["pictures"] == first["pictures"][1:]
    assert (client.get(address).status_code, Picture.objects.count()) == (404, 2)
    writer.delete(game)
    assert not Picture.objects.exists()


def test_a_bad_picture_is_named_and_a_ninth_is_refused(set_screen, screen):
    files = [upload("red"), SimpleUploadedFile("menu.pdf", b"%PDF-1.7")]
    assert set_screen(multipart=True, pictures=files).json()["errors"] == {
        "pictures": ["menu.pdf: That file cannot be read as a picture. Use a JPEG, PNG or WebP."]
    }
    set_screen(multipart=True, pictures=[upload((shade, 0, 0)) for shade in range(8)])
    ninth = set_screen(multipart=True, pictures=[upload("blue")], theme="light")
    assert ninth.json()["errors"] == {"pictures": ["There is room for 8 sponsors’ pictures."]}
    assert (screen()["theme"], Picture.objects.count()) == ("dark", 8)


def test_the_page_saves_one_part_and_keeps_what_was_typed_beside_an_error(host, game, screen):
    page = f"/g/{game.code}/admin/screen"
    host.post(page, {"rules": "Be kind"})
    assert host.post(f"{page}?part=panels", {"panels": ["", "seats", "prizes"]}).status_code == 302
    refused = host.post(f"{page}?part=look", {"theme": "light", "accent": "reddish"})
    assert refused.status_code == 400
    for kept in ('value="reddish"', "Enter a colour such as", "Be kind", 'value="seats" checked'):
        assert kept in refused.text
    assert screen() == USUAL | {"rules": "Be kind", "panels": ["seats", "prizes"]}


def test_the_preview_shows_a_draft_and_changes_nothing(host, game, screen):
    page = host.get(f"/g/{game.code}/admin/screen/preview?theme=light&accent=x&message=Hello")
    assert "/look.css?theme=light" in page.text
    assert ">Hello</bdi>" in page.text
    assert page["X-Frame-Options"] == "SAMEORIGIN"
    assert screen() == USUAL
