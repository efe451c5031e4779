import random
from urllib.parse import parse_qs, urlsplit

from clock.game.floor.names import read_names
from clock.models import Game
from clock.storage import writer
from structure.planning.rows import Level
from structure.query import as_query
from tests.clock.night import plan_of
from tests.support.server import ADMIN_CODE

NAMES = ["Ann", "Li, Bo", "=1+1", "سارة", "50 Cent"]


def names_offered_again(client, game):
    address = client.get(f"/g/{game.code}/again").url
    assert len(address) <= 4000
    assert client.get(address).status_code == 200
    start = client.get(f"/start/?{urlsplit(address).query}")
    return read_names(start.context["form"]["names"].value())


def test_play_again_has_the_name_times_settings_and_players_but_not_the_date(client, db, wait):
    plan = plan_of(players=4)
    game = writer.create(plan, admin_code=ADMIN_CODE, name="Fridays & co", names=NAMES)
    query = parse_qs(urlsplit(client.get(f"/g/{game.code}/again").url).query)
    planned = as_query(plan.settings)
    assert (query["start"], query["end"]) == ([planned["start"]], [planned["end"]])
    assert (query["name"], query["players"]) == (["Fridays & co"], ["5"])
    assert "date" not in query
    assert names_offered_again(client, game) == NAMES


def test_play_again_carries_two_thousand_names(client, db, wait):
    names = [f"Игрок {number}" for number in range(2000)]
    game = writer.create(plan_of(players=2000), admin_code=ADMIN_CODE, names=names)
    assert names_offered_again(client, game) == names


def game_of_own_levels(count):
    notes = random.Random(0)
    rows = [
        Level(small=number, big=2 * number, minutes=5, note=notes.randbytes(30).hex())
        for number in range(1, count + 1)
    ]
    game = writer.create(plan_of(rows), admin_code=ADMIN_CODE, names=NAMES)
    return game, game.state.rows[:count]


def test_play_again_keeps_the_organisers_own_levels(client, db, wait):
    game, rows = game_of_own_levels(3)
    planner = client.get(f"/g/{game.code}/again", follow=True)
    assert planner.context["plan"].structure.rows[:3] == rows


def test_own_levels_too_long_for_an_address_are_posted_to_the_start(client, db, wait):
    game, rows = game_of_own_levels(200)
    offer = client.get(f"/g/{game.code}/again").context
    start = client.post(f"/start/?{offer['query']}", {"rows": offer["rows"]})
    assert start.context["plan"].structure.rows[:200] == rows
    assert read_names(start.context["form"]["names"].value()) == NAMES


def test_a_game_with_a_door_is_played_again_with_one(client, db, wait):
    game = writer.create(plan_of(players=9), admin_code=ADMIN_CODE, names=NAMES, door=True)
    assert not names_offered_again(client, game)
    client.post(f"/start/?{urlsplit(client.get(f'/g/{game.code}/again').url).query}")
    state = Game.objects.exclude(pk=game.pk).get().state
    assert (state.door, len(state.roster), state.settings.players) == (True, 0, 5)
