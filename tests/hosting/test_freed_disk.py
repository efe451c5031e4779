"""What is deleted gives its room back."""

from pathlib import Path

import pytest
from django.db import connection

from blindup.hosting import disk
from blindup.hosting.bodies import MEGABYTE
from clubs.models import SetUp
from tests.clubs.secretary import Secretary

pytestmark = pytest.mark.django_db(transaction=True)


def on_disk():
    database = Path(connection.settings_dict["NAME"])
    return b"".join(file.read_bytes() for file in database.parent.glob(f"{database.name}*"))


def test_a_deleted_club_leaves_neither_its_size_nor_its_names_in_the_database():
    secretary = Secretary("Thursday")
    secretary.type_in("Wilhelmina", "Bo")
    disk.give_back_space()
    before = len(on_disk())
    SetUp.objects.bulk_create(
        SetUp(club=secretary.club, name=str(number), query="x" * 100_000) for number in range(50)
    )
    assert len(on_disk()) > before + 4 * MEGABYTE
    assert b"Wilhelmina" in on_disk()
    assert secretary.submit("delete", name="Thursday").status_code == 302
    assert len(on_disk()) < before + MEGABYTE
    assert b"Wilhelmina" not in on_disk()
