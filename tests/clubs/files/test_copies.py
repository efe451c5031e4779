from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from clubs import changes
from clubs.changes import changing, create_club
from clubs.files import copies, recovery
from clubs.files.loading import load_club
from clubs.files.shelves import Copy, Folder, shelf_of


def contents(code):
    shelf = shelf_of(code)
    return [shelf.read(copy).decode() for copy in shelf.copies()]


def forget_after(**time):
    with time_machine.travel(timezone.now() + timedelta(**time)):
        copies.forget_old_copies()


@pytest.mark.django_db(transaction=True)
def test_a_change_leaves_a_copy_that_loads():
    club, _key = create_club("Thursday Poker", "EUR")
    with changing(club):
        club.members.create(name="Ann")
    copies.wait_for_copies()
    loaded = load_club(contents(club.code)[-1].encode())[0]
    copies.wait_for_copies()
    assert loaded.members.get().name == "Ann"


def test_the_last_ten_stay_and_one_a_day_for_thirty_days(secretary):
    shelf = shelf_of(secretary.code)
    shelf.remove(shelf.copies())
    first = datetime(2024, 1, 1, 20, tzinfo=UTC)
    moments = [first + timedelta(days, hours=hours) for days in (0, 5, 21) for hours in (0, 1)]
    moments += [first + timedelta(40, minutes=minutes) for minutes in range(12)]
    for moment in moments:
        with time_machine.travel(moment, tick=False), changing(secretary.club):
            secretary.club.members.create(name=str(moment))
    with time_machine.travel(moments[-1]):
        copies.forget_old_copies()
    assert [copy.name[:15] for copy in shelf.copies()] == [
        "2024-01-06T2100",  # The club was still like this 30 days ago.
        "2024-01-22T2100",
        *(f"2024-02-10T20{minute:02}" for minute in range(2, 12)),
    ]


def test_a_copy_says_what_changed_and_one_that_alters_nothing_is_not_written(secretary):
    secretary.post("new-members", names="Ann")
    with changing(secretary.club):
        pass
    secretary.submit("settings", name="Friday Club")
    changed = [copy.changed for copy in shelf_of(secretary.code).copies()]
    assert changed[-2:] == [("members",), ("settings",)]


def test_an_erased_name_leaves_in_thirty_days_though_nothing_more_is_written(secretary):
    secretary.type_in("Ann", "Eve")
    secretary.post("erase", secretary.member("Eve"))
    forget_after(days=29)
    assert "Eve" in "".join(contents(secretary.code))
    forget_after(days=31)
    [only] = contents(secretary.code)
    assert ("Ann" in only, "Eve" in only) == (True, False)


def test_an_erased_name_leaves_though_its_copy_could_not_be_written_then(secretary, monkeypatch):
    secretary.type_in("Ann", "Eve")
    monkeypatch.setattr(changes, "keep_copy", lambda pk: None)
    secretary.post("erase", secretary.member("Eve"))
    forget_after(days=0)
    forget_after(days=31)
    assert "Eve" not in "".join(contents(secretary.code))


def test_a_deleted_club_leaves_in_thirty_days(secretary, tmp_path):
    secretary.type_in("Ann", "Eve")
    secretary.post("delete", name="Thursday Club")
    forget_after(days=29)
    assert len(contents(secretary.code)) == 1
    forget_after(days=31)
    assert contents(secretary.code) == []
    left = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert not any(name in left for name in (b"Eve", b"Thursday"))


def test_a_club_that_an_older_release_deleted_has_thirty_days_from_when_it_is_missed(db):
    shelf = shelf_of("ABCDEFGH2345")
    shelf.add(Copy(1, timezone.now() - timedelta(days=300)), b"{}")
    forget_after(days=0)
    forget_after(days=29)
    assert shelf.copies()
    forget_after(days=31)
    assert not shelf.copies()


def test_a_wrong_date_neither_takes_the_newest_copy_nor_upsets_their_order(secretary):
    with time_machine.travel(timezone.now() + timedelta(days=3_000)), changing(secretary.club):
        secretary.club.members.create(name="Eve")
    secretary.post("erase", secretary.member("Eve"))
    secretary.post("new-members", names="Ann")
    assert "Ann" in contents(secretary.code)[-1]
    for days in (31, 9_000):
        forget_after(days=days)
        [only] = contents(secretary.code)
        assert "Ann" in only


def test_the_start_catches_up_after_a_kill(secretary, monkeypatch):
    monkeypatch.setattr(changes, "keep_copy", lambda pk: None)
    secretary.type_in("Ann", "Bo")
    assert "Ann" not in contents(secretary.code)[-1]
    recovery.catch_up()
    assert "Ann" in contents(secretary.code)[-1]


def test_a_large_club_takes_little_more_of_the_disk_than_its_file():
    folder, content = Folder("ABCDEFGH2345"), b'{"remark":"A long night."},\n' * 20_000
    for number in range(1, 11):
        folder.add(Copy(number, timezone.now()), content)
    assert sum(path.stat().st_size for path in folder.path.iterdir()) < 1.1 * len(content)
    assert list(map(folder.read, folder.copies())) == [content] * 10


def test_a_copy_that_is_dated_long_ago_takes_no_others_with_it(secretary):
    secretary.type_in("Ann", "Bo")
    with time_machine.travel(timezone.now() - timedelta(days=400)), changing(secretary.club):
        secretary.club.members.create(name="Eve")
    secretary.post("new-members", names="Fay")
    before = contents(secretary.code)
    for days in (0, 0, 29):
        forget_after(days=days)
    assert contents(secretary.code) == before
