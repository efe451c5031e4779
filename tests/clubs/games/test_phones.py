from django.test import Client

from tests.clock.views.phones.table import Phone, ok


def test_a_player_sees_their_season(secretary):
    secretary.change_season(table=[10, 6, 3], rest=1)
    secretary.type_in("Di", "Eve", "Ann")
    game = secretary.start()
    game.do("set_phones", phones="trust")
    guest = Phone(game.code)
    ann = Phone(game.code, ok(guest.post("/claims", name="Ann"))["token"])
    assert ann.me()["season"]["next_place_worth"] == "2"
    game.knock_out("Di")
    season = ann.me()["season"]
    assert season.pop("name")
    assert season == {"rank": 3, "points": "6", "behind": "0", "next_place_worth": "3"}


def test_a_games_code_lists_no_absent_member_but_a_typed_name_finds_its_own(secretary):
    secretary.type_in("Di", "Zoë Quade", "Ann")
    game = secretary.start()
    game.do("set_phones", phones="ask")
    guest = Phone(game.code)
    seen = [guest.send("GET", path) for path in ("", "/claims", "/stacks")]
    seen += [Client().get(f"/g/{game.code}{page}") for page in ("", "/share", "/results")]
    assert not [one for one in seen if one.status_code != 200 or "Quade" in one.text]
    zoe = Phone(game.code, ok(guest.post("/claims", name="zoe quade"))["token"])
    assert zoe.me()["label"] == "Zoë Quade"
