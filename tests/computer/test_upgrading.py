"""A database of 1.1.0: a club's tangled night, and a game in which a knock-out waits."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command
from django.forms.models import model_to_dict

from clock.game.cash.standings import places
from clock.game.rights import HOST
from clock.models import Checkpoint, Game, LogEntry
from clock.phones import requests
from clock.storage import writer
from clock.storage.encoding import FORMAT_VERSION
from clock.storage.stored_formats import upgrade_games
from clubs.models import Result
from computer import past_games
from computer.models import PastGame
from tests.clock.storage.game_files.nights import do
from tests.clock.storage.game_files.tangled import (
    FIGURES_OF_1_1_0,
    FIXTURES,
    figures_back_to_the_start,
    figures_of,
)


def named(name):
    return writer.find(Game.objects.get(name=name).code)


def rows_of(*models):
    return [model_to_dict(row) for model in models for row in model.objects.order_by("pk")]


def results():
    return [{**row, "id": None} for row in rows_of(Result)]


@pytest.mark.django_db(transaction=True)
def test_it_plays_on_as_it_would_have_in_1_1_0(tmp_path, wait):
    dump = Path(__file__).with_name("fixtures") / "tangled-1.1.0.sql"
    with closing(sqlite3.connect(tmp_path / "poker.backup")) as database:
        database.executescript(dump.read_text("utf-8"))
    wait(hours=1)
    call_command("restore", tmp_path / "poker.backup")

    # Ann and Bo said that they were out, the host recorded Di, and then granted Ann's.
    game = named("Waiting")
    requests.answer(game, game.requests.waiting().get().pk, HOST, approve=True)
    assert places(named("Waiting").state) == {5: 5, 1: 4, 2: 3, 4: 2}

    of_1_1_0 = results()
    assert len(of_1_1_0) == 9
    Result.objects.update(rebuys=7)  # So that it shows that they are written again.
    game = do(do(named("Tangled"), "take_back", player="Ann", what="bonus"), "undo")
    assert results() == of_1_1_0

    assert figures_back_to_the_start(game) == FIGURES_OF_1_1_0


def test_a_game_that_cannot_be_upgraded_stays_as_it_was(game, caplog):
    file = json.loads((FIXTURES / "tangled-2.json").read_bytes())
    Game.objects.update(opening_json=json.dumps(file["opening"]), format_version=2)
    log = [*file["log"], {"type": "roster_changed", "at": file["saved_at"], "removed": [99]}]
    for version, record in enumerate(log, start=1):
        text = json.dumps(record)
        game.log.create(version=version, command_id=version, event_json=text, undoable=True)
    game.checkpoints.create(version=0, state_json=json.dumps(file["opening"]))
    sound = Game.objects.get()
    sound.pk, sound.code = None, "SECND2"
    sound.save()
    before = rows_of(LogEntry, Checkpoint), model_to_dict(Game.objects.get(pk=game.pk))

    upgrade_games()

    assert "Could not upgrade" in caplog.text
    assert Game.objects.get(code="SECND2").format_version == FORMAT_VERSION
    sound.delete()
    assert (rows_of(LogEntry, Checkpoint), model_to_dict(Game.objects.get())) == before


def test_a_past_game_that_was_kept_in_an_older_format_loads(game, send, wait, owners):
    send("resume")
    past_games.keep(Game.objects.get())
    Game.objects.all().delete()
    PastGame.objects.update(file=(FIXTURES / "tangled-2.json").read_bytes())
    owners.post(f"/computer/past/{game.code}")
    assert figures_of(named("Tangled")) == FIGURES_OF_1_1_0[0]
