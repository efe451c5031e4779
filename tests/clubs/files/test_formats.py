"""A club's file as each format version wrote it. These are never rewritten: a version adds one."""

from pathlib import Path

import pytest

from clubs.files.loading import load_club
from clubs.files.records import FORMAT_VERSION
from clubs.importing import storing

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_file_opens_with_its_standings(db, client, version):
    club, _key = load_club((FIXTURES / f"club-{version}.json").read_bytes())
    spring, winter = (
        client.get(f"/api/clubs/{club.code}/seasons/{season.pk}").json()
        for season in club.seasons.exclude(name="Autumn").order_by("name")
    )
    assert [(row["name"], row["points"], row["total"]) for row in spring["standings"]] == [
        ("Ann", 31.5, 33.5),
        ("Bo", 26.5, 26.5),
        ("Cy", 20, 20),
        ("Zoë", 17.5, 21.5),
        ("Former member", 6, 6),
    ]
    assert [row["points"] for row in winter["standings"]] == [4, 2, 1]
    assert spring["pot"] == "24.50"
    assert club.setups.get().query == "stack=5000&level_minutes=8"
    assert club.members.get(name="Cy").retired

    storing.take_back(club, club.imports.get().pk)
    ann = club.members.get(name="Ann")
    assert (ann.spellings, ann.foreign_ids) == (["Annie"], [])
    assert not club.seasons.filter(name="Winter").exists()
