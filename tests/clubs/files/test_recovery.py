"""After an older database has been put in place."""

from hashlib import sha256

import pytest
from django.apps import apps
from django.core import serializers
from django.core.management.color import no_style
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from clubs.files.recovery import after_restore, catch_up
from clubs.files.shelves import Copy, Folder, shelf_of
from clubs.files.writing import write_club
from clubs.models import Club, ShelvedFile
from tests.clubs.secretary import Secretary, post_json


def restored_models():
    found = (apps.get_app_config(name).get_models(True) for name in ("clock", "clubs"))
    return [model for models in found for model in models if model is not ShelvedFile]


def backup():
    models = [model for model in restored_models() if not model._meta.auto_created]
    return serializers.serialize("json", [row for one in models for row in one.objects.all()])


def put_back(rows="[]"):
    tables = [model._meta.db_table for model in restored_models()]
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), tables, reset_sequences=True):
            cursor.execute(statement)
        for row in serializers.deserialize("json", rows):
            row.save()
        for statement in connection.ops.sequence_reset_sql(no_style(), restored_models()):
            cursor.execute(statement)


def opens(secretary, key):
    return Client().get(f"{secretary.api}/file", headers={"Authorization": f"Bearer {key}"})


RESTORES = {
    "damage": lambda: after_restore(newer_copies=True),
    "chosen": lambda: after_restore(newer_copies=False),
    "by hand": catch_up,
}


@pytest.mark.parametrize("restore", RESTORES.values(), ids=RESTORES)
def test_no_restore_revives_a_replaced_key_or_a_deleted_club(secretary, restore):
    other, game = Secretary("Another"), secretary.start()
    earlier = backup()
    key = secretary.post("new-key").context["key"]
    other.post("delete", name="Another")
    put_back(earlier)
    restore()
    assert [opens(secretary, one).status_code for one in (secretary.key, key)] == [403, 200]
    assert secretary.get("settings").status_code == 200
    command = {"id": "a", "type": "start"}
    assert post_json(f"/api/games/{game.code}/commands", command, game.token).status_code == 403
    assert Club.objects.get().code == secretary.code


@pytest.mark.parametrize("is_empty", [False, True])
def test_after_damage_clubs_come_back_from_newer_copies_as_they_were(secretary, is_empty):
    game = secretary.start().knock_out("Di")
    earlier = "[]" if is_empty else backup()
    game.knock_out("Cy", "Bo")
    newer = Secretary("Started since")
    newer.type_in("Eve", "Fay")
    secretary.type_in("Zoe", "Ann")
    before = secretary.season(), newer.season()
    put_back(earlier)
    assert after_restore(newer_copies=True) == []
    assert (secretary.season(), newer.season()) == before
    assert [opens(one, one.key).status_code for one in (secretary, newer)] == [200, 200]


def test_an_unreadable_copy_gives_way_to_the_one_before(secretary):
    secretary.type_in("Ann", "Bo")
    shelf = shelf_of(secretary.code)
    shelf.add(Copy(99, timezone.now()), b"\0" * 100)
    put_back()
    after_restore(newer_copies=True)
    assert secretary.points() == {"Ann": 2, "Bo": 1}


def test_a_database_that_is_ahead_of_the_copies_keeps_what_it_has(secretary):
    secretary.club.members.create(name="Ann")
    after_restore(newer_copies=True)
    assert secretary.names() == ["Ann"]


def test_a_chosen_backup_stands_and_a_later_damage_does_not_undo_the_choice(secretary):
    earlier = backup()
    secretary.type_in("Ann", "Bo")
    Secretary("Started since")
    put_back(earlier)
    after_restore(newer_copies=False)
    assert (secretary.points(), Club.objects.count()) == ({}, 1)
    put_back()
    after_restore(newer_copies=True)
    assert (secretary.points(), Club.objects.get().code) == ({}, secretary.code)


def test_a_club_that_one_backup_lacks_is_not_taken_for_deleted(secretary):
    whole = backup()
    for rows in ("[]", whole):
        put_back(rows)
        after_restore(newer_copies=False)
    assert opens(secretary, secretary.key).status_code == 200


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite had copies.")
def test_a_folder_with_no_key_beside_it_is_reported_and_not_revived(secretary):
    folder = Folder("ABCDEFGH2345")
    folder.add(Copy(0, timezone.now()), write_club(secretary.club.pk))
    assert after_restore(newer_copies=True) == [folder.code]
    assert (Club.objects.count(), len(folder.copies())) == (1, 1)


def test_a_backup_from_before_keys_were_counted_revives_none_either(secretary):
    Club.objects.update(key_hash=sha256(b"leaked").hexdigest())
    put_back(backup())
    after_restore(newer_copies=False)
    assert [opens(secretary, one).status_code for one in ("leaked", secretary.key)] == [403, 200]
