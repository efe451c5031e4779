"""The manual's backup and restore of a hosted site, with its own commands."""

import re
import shlex

from tests.hosting.conftest import started_together
from tests.manual.pages import reference, text_of
from tests.support.clubs import RemoteClub
from tests.support.command import output_of
from tests.support.server import RemoteGame

NAMES = [f"Player {number}" for number in range(14)]


def as_in_the_manual(command, folder):
    """The arguments of `blindup` in the container, whose /data is this folder."""
    [line] = re.findall(rf"exec -T app1 blindup ({command} \S+)", text_of(reference("server")))
    return [word.replace("/data/", f"{folder}/") for word in shlex.split(line)]


def finish(game, order):
    for losers in (order[7:], order[1:7]):
        game.do("eliminate", players=losers, force=True)
    game.do("finish")


def test_a_backup_brings_every_result_back_into_a_started_site(tmp_path, postgresql, redis):
    old, new = tmp_path / "old", tmp_path / "new"
    sites = {}
    for folder in (old, new):
        folder.mkdir()
        sites[folder] = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
        sites[folder]["BLINDUP_SECRET_KEY"] = "the same on both"

    with started_together(old, 1, **sites[old]) as [server]:
        club = RemoteClub(server)
        for night in range(18):
            finish(club.start(NAMES), NAMES[night % 14 :] + NAMES[: night % 14])
        game = club.start(NAMES)
        game.do("resume")
        season = club.season()
        backing_up = as_in_the_manual("backup", old)
        output_of(old, *backing_up, **sites[old])

    with started_together(new, 2, **sites[new]) as servers:
        stray = servers[0].new_game()
        with (old / backing_up[1]).open("rb") as backup:
            output_of(new, *as_in_the_manual("restore", new), stdin=backup, **sites[new])
        for club.server in servers:
            assert club.season() == season
        assert sum(len(night["results"]) for night in season["nights"]) == 252
        assert stray.send("resume")[0] == 404

        finish(RemoteGame(servers[1], game.code, game.token), NAMES)
        finish(club.start(NAMES), NAMES)
        assert len(club.season()["nights"]) == 20
