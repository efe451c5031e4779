"""A club's results under real processes, on SQLite and on PostgreSQL."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException
from itertools import cycle, islice
from uuid import uuid4

from tests.support.club_importing import post_files
from tests.support.clubs import RemoteClub
from tests.support.server import RemoteGame, Server, wait_until

NAMES = [f"Player {number}" for number in range(41)]


def test_a_kill_as_games_end_leaves_each_with_all_its_results_or_none(servers):
    server, ended = servers[0], []
    club = RemoteClub(server)
    games = {name: club.start(NAMES, name=name) for name in "ABC"}
    for game in games.values():
        for first in (31, 21, 11, 1):
            game.do("eliminate", players=NAMES[first : first + 10], force=True)

    def end_and_reopen_until_killed(game):
        try:
            while True:
                ended.append(game.do("finish"))
                game.do("undo")
        except (OSError, HTTPException):
            return

    with ThreadPoolExecutor(len(games)) as hosts:
        playing = hosts.map(end_and_reopen_until_killed, games.values())
        wait_until(lambda: len(ended) > 6, "the games have ended a few times")
        server.kill()
        list(playing)
    server.start()

    over = {name for name, game in games.items() if game.snapshot()["status"] == "finished"}
    season = club.season()
    assert {night["name"] for night in season["nights"]} == over
    assert {night["name"] for night in season["unfinished"]} == set(games) - over
    for name in set(games) - over:
        games[name].do("finish")
    for night in club.season()["nights"]:
        assert [result["points"] for result in night["results"]] == list(range(41, 0, -1))


def test_games_that_end_at_once_share_their_newcomers_and_lose_nothing(servers):
    club = RemoteClub(servers[0])
    games = []
    for server in islice(cycle(servers), 6):
        game = club.start(["Ann", "Bo"])
        game.do("enter", name="Late", force=True)
        game.do("eliminate", players=["Ann", "Bo"], force=True)
        games.append(RemoteGame(server, game.code, game.token))
    with ThreadPoolExecutor(len(games)) as hosts:
        list(hosts.map(lambda game: game.do("finish"), games))
    for club.server in servers:
        points = [(row["name"], row["points"]) for row in club.season()["standings"]]
        assert points == [("Late", 18), ("Ann", 12), ("Bo", 6)]


def test_a_clubs_file_goes_from_a_laptop_to_a_site_and_back_with_its_standings(laptop, site):
    club = RemoteClub(laptop, formula="10 * sqrt(n / r) + nh + pw / 7", best=2)
    for names in (NAMES[:5], NAMES[4::-1], NAMES[2:9]):
        club.play(names, buy_in="12.50", cut_per_entry="1.25")
    before = club.season()
    for server in (site[0], laptop):
        file = json.dumps(club.server.request(f"{club.api}/file", token=club.key)[1]).encode()
        loaded = post_files(server, "/api/saved-clubs", [file])[1]
        club.server, club.api, club.key = server, f"/api/clubs/{loaded['code']}", loaded["token"]
        club.season_id = server.request(club.api)[1]["seasons"][0]["id"]
        after = club.season()
        assert (after["standings"], after["pot"]) == (before["standings"], "21.25")


def test_the_start_writes_the_copy_that_a_kill_prevented(tmp_path):
    with Server(tmp_path) as server:
        club = RemoteClub(server)
        server.kill()
        [database] = tmp_path.rglob("*.sqlite3")
        with closing(sqlite3.connect(database)) as connection, connection:
            connection.execute("UPDATE clubs_club SET name = 'Friday', revision = ?", [uuid4().hex])
        server.start()
        latest = max((database.parent / "clubs" / club.code).glob("*.json"))
        assert json.loads(latest.read_bytes())["name"] == "Friday"


def test_going_back_shows_on_every_process(servers):
    club = RemoteClub(servers[0])
    club.play(["Ann", "Bo"])
    right, copies = club.season(), f"{club.api}/copies"
    copy = servers[0].request(copies, token=club.key)[1]["copies"][0]
    club.play(["Cy", "Ann"])
    assert club.season() != right
    assert servers[-1].request(f"{copies}/{copy['id']}", {}, club.key)[0] == 204
    assert club.season() == right
