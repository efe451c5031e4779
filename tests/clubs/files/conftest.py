import pytest

from clubs import changes
from clubs.files import copies
from tests.clubs.secretary import Secretary


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def secretary(transactional_db, monkeypatch):
    """Of a club whose every change has its copy by the time that it is answered."""
    monkeypatch.setattr(changes, "keep_copy", copies.try_to_copy)
    return Secretary()
