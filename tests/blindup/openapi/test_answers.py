"""Real answers fit the description where they are fullest, emptiest or refusals.

tests/manual/test_examples.py holds a plain answer of every operation to it.
"""

import uuid

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from jsonschema import ValidationError

from clock.game.commands import COMMANDS
from tests.blindup.openapi.described import check, validate

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("wait")]

NAMES = ["Ann", "Bo", "Cy", "Dee", "Ed"]
LEVEL = {"kind": "level", "small": 100, "big": 200, "minutes": 20, "note": "Welcome"}
NIGHT = [
    ("set_rows", {"rows": [LEVEL, {"kind": "break", "minutes": 10, "note": "Pizza"}, LEVEL]}),
    ("undo", {"version": 1}),
    ("set_ending", {"keep_time": True, "hard_stop": True}),
    ("set_phones", {"phones": "trust"}),
    ("correct", {"entries": "6"}),
    ("add_names", {"names": "Flo"}),
    ("rename", {"player": 6, "name": "Fay"}),
    ("enter", {"name": "Gus", "chips": "10k"}),
    ("remove", {"player": "Gus"}),
    ("draw_seats", {"table_size": 5}),
    ("swap", {"players": ["Ann", 2]}),
    ("move", {"player": "Ann", "table": 1, "seat": 9}),
    ("fix_seat", {"player": "Ann", "fixed": False}),
    ("set_terms", {"tables": ["Red", "Blue"]}),
    ("add_names", {"names": "V, W, X, Y, Z, Zed"}),
    ("leave_queue", {"player": "Zed"}),
    ("set_terms", {"tables": ""}),
    ("seat_next", {"method": "cash"}),
    *(("remove", {"player": name, "force": True}) for name in "VWXYZ"),
    ("resume", {}),
    ("adjust", {"seconds": -60}),
    ("next", {"from_row": 0}),
    ("previous", {}),
    ("jump", {"level": 2}),
    ("replan", {"end": "1:30", "tz": "UTC", "level_minutes": 20}),
    ("steer", {}),
    ("hand_for_hand", {"on": True}),
    ("next_hand", {"from_hand": 1}),
    ("note", {"player": "Ann", "text": "One round"}),
    ("hand_for_hand", {"on": False}),
    ("pause", {}),
    ("set_prices", {"rebuy_price": "7,50", "addon_price": 5}),
    ("set_terms", {"cut_percent": 12.5, "extras_cut_percent": "100", "cut_label": "Pot"}),
    ("set_prizes", {"shares": [70, 30], "rounding": 5}),
    ("set_prizes", {"prize_list": ["100%", "Hamper"], "rounding": "auto"}),
    ("bonus", {"player": "Fay"}),
    ("rebuy", {"player": "Bo", "by": ["Ann"]}),
    ("addon", {"everyone": True}),
    ("take_back", {"player": "Bo", "what": "addon"}),
    ("eliminate", {"players": ["Fay", "Ed"], "tie": True, "by": ["Ann", "Bo", "Cy"]}),
    ("put_off", {}),
    ("break_table", {}),
    ("eliminate", {"player": "Dee", "by": ["Ann"]}),
    ("set_knockout", {"player": "Dee", "by": ["Bo"]}),
    ("set_terms", {"reentries": 1, "charges": [{"name": "Tip", "price": 1, "with": "none"}]}),
    ("reenter", {"player": "Dee", "take": ["Tip"], "method": "cash"}),
    ("set_entry", {"player": "Dee", "price": 0}),
    ("buy", {"player": "Ann", "item": "Tip"}),
    ("eliminate", {"player": "Dee", "by": ["Ann"]}),
    ("reinstate", {"player": "Dee"}),
    ("disqualify", {"player": "Dee", "chips": 1_000}),
    ("mark_paid", {"player": "Ann"}),
    ("pay", {"player": "Ann", "amount": "-1"}),
    ("amend", {"fact": 1, "amount": "9", "onward": False}),
    ("bonus", {"player": "Ann", "before": 2, "preview": True}),
    ("strike", {"fact": 999}),
    ("deal", {"amounts": "to be read from the snapshot"}),
    ("finish", {}),
    ("set_place", {"player": "Dee", "place": 1}),
    ("pay_out", {"player": "Dee", "method": "transfer"}),
    ("cash_in", {"player": "Bo", "amount": 20, "method": "cash"}),
    ("cash_out", {"player": "Bo", "amount": "19,50"}),
    ("share_gap", {"gap": 0.5}),
    ("award", {"pot": "No such pot", "players": ["Bo"]}),
    ("spend", {"name": "Pizza", "amount": 999}),
    ("settle", {"payer": "Bo", "amount": "999"}),
]
REFUSED = {"move": 409, "settle": 409, "strike": 409, "award": 409, "spend": 409, "steer": 403}


@pytest.fixture
def ask(client):
    def ask(method, address, body=None, token=None, status=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        sent = {} if body is None else {"data": body, "content_type": "application/json"}
        response = getattr(client, method)(address, headers=headers, **sent)
        assert response.status_code == status if status else response.status_code < 400, (
            body,
            response.content,
        )
        return check(response, body)

    return ask


@pytest.fixture
def club(ask):
    return ask("post", "/api/clubs", {"name": "Thursday"})


def test_every_command_of_a_clubs_night(ask, club):
    assert {kind for kind, _fields in NIGHT} == COMMANDS.keys()
    terms = {"club": club["code"], "names": NAMES, "bounty": 2, "bounty_kind": "progressive"}
    game = ask("post", "/api/games", terms | {"phones": "trust"}, club["token"])
    address, snapshot = f"/api/games/{game['code']}", {}
    ann = ask("post", f"{address}/claims", {"player": 1})["token"]
    ask("post", f"{address}/stacks", {"colours": {"100": 8}}, ann)
    assert ask("get", f"{address}/me", None, ann)["season"]
    for kind, fields in NIGHT:
        command = {"id": uuid.uuid4().hex, "type": kind, "force": True, **fields}
        if kind == "deal":
            command["amounts"] = [snapshot["prizes"][0], 0, 0]
        answer = ask("post", f"{address}/commands", command, game["token"], REFUSED.get(kind))
        snapshot = snapshot if kind in REFUSED else answer
        ask("get", f"{address}/me", token=ann)
    assert all(snapshot[key] for key in ("players", "seating", "results"))
    assert ask("get", f"{address}/log", token=game["token"])["undo"]
    facts = ask("get", f"{address}/facts", token=game["token"])["facts"]
    assert {fact["kind"] for fact in facts} >= {"sale", "bust", "payment", "payout", "gap_shared"}
    (season,) = ask("get", f"/api/clubs/{club['code']}")["seasons"]
    scored = ask("get", f"/api/clubs/{club['code']}/seasons/{season['id']}", token=club["token"])
    assert "spent" in scored["nights"][0]["results"][0]


def test_an_offer_with_every_stack_and_a_claim_that_waits(ask):
    game = ask("post", "/api/games", {"admin_code": "aces", "names": NAMES[:2], "phones": "ask"})
    address, host = f"/api/games/{game['code']}", game["token"]
    late = ask("post", f"{address}/claims", {"name": "Cy"})["token"]
    assert ask("get", f"{address}/me", token=late)["requests"]
    assert ask("get", f"{address}/me", token=host)["role"] == "host"
    assert ask("get", f"{address}/requests", token=host)["requests"][0]["player"] is None
    assert ask("get", f"{address}/log?before=9", token=host) == {"log": [], "undo": None}
    ask("post", f"{address}/offer", {"amounts": [12, 8], "stacks": [36_000, 20_000]}, host)
    assert ask("get", address)["offer_details"]["icm"]


def test_a_season_with_an_unfinished_night_and_a_formula_that_fails(client, ask, club):
    address, key = f"/api/clubs/{club['code']}", club["token"]
    season = ask("post", f"{address}/seasons", {"name": "2024", "formula": "1 / (r - 1)"}, key)
    rows = [
        "2024-01-04,John Smith,1",
        "2024-01-04,Bo,2",
        "2024-01-11,Jon Smith,1",
        "2024-01-11,Bo,2",
    ]
    upload = {
        "text": "\n".join(["Date,Player,Place", *rows]),
        "file": SimpleUploadedFile("notes.txt", b"nothing"),
    }
    headers = {"Authorization": f"Bearer {key}"}
    imported = check(client.post(f"{address}/imports", upload, headers=headers))
    assert imported["alike"]
    assert imported["skipped"]
    ask("post", "/api/games", {"club": club["code"], "names": NAMES}, key)
    scored = ask("patch", f"{address}/seasons/{season['id']}", {"best": None}, key)
    assert scored["unfinished"]
    assert scored["nights"][0]["fault"]
    assert ask("get", f"{address}/file", token=key)["imports"]


@pytest.mark.parametrize(
    ("query", "key"),
    [
        ("/structure/?case=25x10&level_minutes=2&prize_list=100%25&prize_list=Hamper", "warnings"),
        ("/structure/?buy_in=0&rebuys=none&addon_chips=0&break_every=3&ante=big_blind", "rows"),
        ("/payouts/?pool=100&prize_list=200&prize_list=Hamper&cut_percent=5", "warnings"),
        ("/payouts/?pool=0", "places"),
        ("/deal/?stack=9000&stack=1&prize=60&prize=40&name=Ann&left_to_play_for=5", "warnings"),
        ("/worksheets/posting/?profile=unknown", "profile"),
        ("/worksheets/blinds/?ante=on&factor=1.7", "passes_total_at"),
    ],
)
def test_calculators(ask, query, key):
    assert ask("get", f"{query}&format=json")[key]


@pytest.mark.parametrize(
    ("text", "status"), [("25/50\nBreak\n50/100 20 min", 200), ("50/100\n25/", 400)]
)
def test_a_sheet_with_its_grid(client, text, status):
    response = client.post("/api/structures/import", {"text": text, "grid": "1"})
    assert response.status_code == status
    assert check(response)["grid"]


@pytest.mark.parametrize(
    ("method", "address", "status"),
    [
        ("get", "/api/games/K7M4QX", 404),
        ("get", "/api/games/{game}/file", 401),
        ("get", "/api/games/{game}/claims", 409),
        ("post", "/api/games", 400),
        ("get", "/api/clubs/NONE", 404),
        ("get", "/deal/?format=json", 400),
        ("get", "/join/?format=json&code=0", 400),
    ],
)
def test_refusals(ask, method, address, status):
    game = ask("post", "/api/games", {"admin_code": "aces"})["code"]
    assert ask(method, address.format(game=game), status=status)["errors"]


@pytest.mark.parametrize("answer", [{}, {"server_time": "9"}, {"server_time": 9, "more": 1}])
def test_an_answer_that_differs_is_noticed(answer):
    with pytest.raises(ValidationError):
        validate(answer, {"$ref": "#/components/schemas/ServerTime"})
