import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from clock.access import admin_codes
from tests.support.pictures import saved


def upload(colour, name="logo.png"):
    return SimpleUploadedFile(name, saved(Image.new("RGB", (60, 30), colour), "PNG"))


@pytest.fixture
def set_screen(client, game):
    """Posts JSON, or a multipart form, as the host or with another token."""

    def post(token=None, multipart=False, **fields):
        headers = {"Authorization": f"Bearer {token or admin_codes.token(game)}"}
        kind = {} if multipart else {"content_type": "application/json"}
        return client.post(f"/api/games/{game.code}/screen", fields, headers=headers, **kind)

    return post


@pytest.fixture
def screen(client, game):
    return lambda code=game.code: client.get(f"/api/games/{code}").json()["screen"]


@pytest.fixture
def host(client, game):
    client.cookies[f"admin_{game.code}"] = admin_codes.token(game)
    return client
