"""Two desks at once, on one process and on two."""

import uuid

from tests.hosting.test_phones import call, together


def test_two_desks_give_no_seat_twice_and_enter_nobody_twice(servers):
    game = servers[0].new_game(door=True, players=12, tables=2, table_size=4)
    desks = [game.token, call(servers[0], game, "/passes", {"label": "Mia"}, game.token)["token"]]

    def from_both_desks(kind, each):
        sent = [
            ("/commands", {"id": uuid.uuid4().hex, "type": kind, **fields}, token)
            for fields in each
            for token in desks
        ]
        return sorted(status for status, _answer in together(servers, game, sent))

    def seats():
        return sorted((p["table"], p["seat"]) for p in game.snapshot()["players"] if p["seat"])

    every_seat = [(table, seat) for table in (1, 2) for seat in (1, 2, 3, 4)]
    names = list("ABCDEFGHIJKL")
    assert from_both_desks("enter", [{"name": name} for name in names]) == [200] * 12 + [409] * 12
    full = game.snapshot()
    assert sorted(one["name"] for one in full["players"] + full["waiting"]) == names
    assert (seats(), full["counters"]["entries"]) == (every_seat, 8)

    game.do("eliminate", players=[one["id"] for one in full["players"][:2]])
    everybody = [{"player": one["id"]} for one in full["waiting"]]
    assert from_both_desks("seat_next", everybody) == [200] * 2 + [409] * 6
    assert (seats(), len(game.snapshot()["waiting"])) == (every_seat, 2)
