import json
from urllib.parse import urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clock.models import Game
from clock.tv.settings import USUAL
from tests.clock.views.tv.conftest import upload
from tests.support.server import ADMIN_CODE


@pytest.fixture
def look(set_screen):
    """A game with everything set, and what should arrive elsewhere: all but the countdown."""
    fields = {"theme": "velvet", "accent": "#ff8800", "rules": "Be kind", "message": "Pizza"}
    pictures = {"logo": upload("red"), "pictures": [upload("blue"), upload("green")]}
    screen = set_screen(multipart=True, **fields, **pictures).json()["screen"]
    set_screen(countdown_seconds=60)
    return screen


def load(client, document):
    file = SimpleUploadedFile("game.json", json.dumps(document).encode())
    return client.post("/api/saved-games", {"file": file, "admin_code": ADMIN_CODE})


def file_of(host, game):
    return json.loads(host.get(f"/g/{game.code}/admin/file").content)


def play_again(client, game):
    query = urlsplit(client.get(f"/g/{game.code}/again").url).query
    client.post(f"/start/?{query}", {"admin_code": ADMIN_CODE})
    return Game.objects.exclude(pk=game.pk).get().code


def test_the_look_travels_in_the_file_with_its_pictures(host, game, look, screen):
    code = load(host, file_of(host, game)).json()["code"]
    assert screen(code) == look
    for digest in (look["logo"], *look["pictures"]):
        there, here = (host.get(f"/g/{one}/pictures/{digest}") for one in (code, game.code))
        assert (there.status_code, there.content) == (200, here.content)


def test_the_usual_look_adds_nothing_to_the_file_or_to_play_again(host, game, screen):
    assert "screen" not in file_of(host, game)
    assert "look=" not in host.get(f"/g/{game.code}/again").url
    assert screen(load(host, file_of(host, game)).json()["code"]) == USUAL


@pytest.mark.parametrize(
    "damage",
    [
        {"theme": "plaid"},
        {"accent": "red;}"},
        {"panels": ["__class__"]},
        {"logo": "PHN2Zy8+"},
        {"pictures": ["é"]},
        {"message": "W" * 201},
        {"message_at": "noon"},
    ],
    ids=lambda damage: next(iter(damage)),
)
def test_a_damaged_look_is_refused_and_makes_no_game(host, game, damage):
    answer = load(host, file_of(host, game) | {"screen": damage})
    assert "The TV’s settings in that file are damaged" in answer.json()["errors"]["file"][0]
    assert Game.objects.count() == 1


def test_play_again_has_the_look_but_not_the_pizza(client, game, look, screen, wait):
    wait(days=1)
    no_message = {"message": "", "message_minutes": 0, "message_at": None}
    assert screen(play_again(client, game)) == look | no_message
