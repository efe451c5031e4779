import pytest
from django.test import Client

from blindup.hosting import owner
from tests.clock.conftest import game, send, wait  # noqa: F401 (fixtures)


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path_factory):
    settings.DATA_DIR = tmp_path_factory.mktemp("data")


@pytest.fixture
def owners():
    """The owner's browser."""
    browser = Client()
    browser.get("/owner/", {"key": owner.key()})
    return browser


@pytest.fixture
def script():
    return Client(headers={"Authorization": f"Bearer {owner.key()}"})
