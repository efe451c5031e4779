"""Replies that arrive at once, on SQLite and on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from tests.support.clubs import RemoteClub

NAMES = [f"Player {number}" for number in range(24)]


def test_replies_at_once_fill_the_seats_and_no_more(servers):
    club = RemoteClub(servers[0])
    club.start(NAMES)
    date = {"date": "2099-01-15", "start": "19:30", "tz": "UTC", "seats": 9}
    date_id = club.server.request(f"{club.api}/dates", date, club.key)[1]["id"]

    def reply(server, name):
        body = {"name": name, "coming": True}
        status, answer = server.request(f"{club.api}/dates/{date_id}/replies", body)
        assert status == 201, answer
        return answer

    with ThreadPoolExecutor(12) as phones:
        answers = list(phones.map(reply, cycle(servers), sorted(2 * NAMES)))

    [listed] = club.server.request(f"{club.api}/dates")[1]["dates"]
    assert (len(listed["coming"]), len(listed["waiting"])) == (9, 15)
    assert {one["name"] for one in answers if one["status"] == "coming"} == set(listed["coming"])
    assert sorted(one["name"] for one in answers if one["token"]) == sorted(NAMES)
