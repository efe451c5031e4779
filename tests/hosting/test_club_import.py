"""A history under real processes."""

from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request

from tests.support.club_importing import long_history, post_files
from tests.support.clubs import RemoteClub
from tests.support.server import Server, direct, wait_until

NIGHTS, PLAYERS = 300, 100


def test_a_killed_import_leaves_all_of_it_or_none(tmp_path):
    history = [long_history(NIGHTS, PLAYERS)]
    with Server(tmp_path) as server, ThreadPoolExecutor(1) as pool:
        club = server.request("/api/clubs", {"name": "Thursday Poker"})[1]
        address, key = f"/api/clubs/{club['code']}", club["token"]

        def stored():
            file = server.request(f"{address}/file", token=key)[1]
            return len(file["members"]), sum(len(night["results"]) for night in file["nights"])

        log = tmp_path / "blindup.sqlite3-wal"

        def log_size():
            return log.stat().st_size if log.exists() else 0

        # The write-ahead log grows once a large transaction no longer fits in SQLite's cache.
        before = log_size()
        upload = pool.submit(post_files, server, f"{address}/imports", history, key)
        wait_until(lambda: log_size() > before + 100_000 or upload.done(), "it is being stored")
        server.kill()
        upload.exception()
        server.start()
        assert stored() in [(0, 0), (PLAYERS, NIGHTS * PLAYERS)]

        assert post_files(server, f"{address}/imports", [long_history(1, 2)], key)[1]["nights"] == 1


def test_a_correction_of_undated_nights_is_stored_and_taken_back(servers):
    server, club = servers[0], RemoteClub(servers[0])

    def bring(rows):
        sheet = f"Name,Week 1,4 Jan 2030,Final,Bonus\n{rows}".encode()
        fields = {"grid": "points", "season": club.season_id}
        return post_files(server, f"{club.api}/imports", [sheet], club.key, **fields)[1]["id"]

    def shown():
        season = club.season()
        return [one["name"] for one in season["nights"]], season["standings"][0]["points"]

    bring("Ann,10,10,7,1\nBo,7,7,10,")
    corrected = bring("Ann,10,10,9,2\nBo,7,7,10,")
    assert shown() == (["Week 1", "", "Final"], 31)
    address, key = f"{server.local_url}{club.api}/imports/{corrected}", f"Bearer {club.key}"
    direct.open(Request(address, headers={"Authorization": key}, method="DELETE")).close()
    assert shown() == (["Week 1", "", "Final"], 28)
