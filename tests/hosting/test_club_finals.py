"""A final that is started from several devices at once, on SQLite and on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

from tests.support.clubs import RemoteClub


def test_starts_at_once_make_one_final_and_pay_the_pot_once(servers):
    club = RemoteClub(servers[0], final={"base": 10_000})
    club.play(["Ann", "Bo", "Cy"], buy_in=20, cut_per_entry=5)
    assert club.season()["pot"] == "15.00"
    # Little enough that the pot could pay them all.
    body = {"club": club.code, "final": True, "buy_in": 0, "from_pot": 2}

    def start(server):
        return server.request("/api/games", body, club.key)[0]

    with ThreadPoolExecutor(6) as devices:
        statuses = sorted(devices.map(start, islice(cycle(servers), 6)))

    assert statuses == [201, 400, 400, 400, 400, 400]
    season = club.season()
    assert (season["pot"], len(season["unfinished"])) == ("13.00", 1)
