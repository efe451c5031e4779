"""Every command and every route of a game, for every role. A new one must be listed here."""

import re

import pytest
from django.urls import URLResolver, get_resolver

from clock.game import commands
from clock.phones import holders
from tests.clock.views.phones.table import Browser, Host, Phone

ROLES = ["viewer", "claimant", "player", "helper", "cashier", "host"]
ANYONE, SIGNED_IN = set(ROLES), set(ROLES[1:])
STAFF, CASH, HOST, PLAYER = set(ROLES[3:]), set(ROLES[4:]), {"host"}, {"player"}

ANN, NOBODY = {"player": 1}, set()
COMMANDS = {
    **dict.fromkeys(["pause", "resume", "draw_seats", "break_table", "put_off"], (STAFF, {})),
    **dict.fromkeys(["eliminate", "rebuy", "addon", "bonus"], (STAFF, ANN)),
    "undo": (STAFF, {}),
    "hand_for_hand": (STAFF, {"on": True}),
    "next_hand": (STAFF, {}),
    "note": (STAFF, {"text": "One round"}),
    "enter": (STAFF, {}),
    **dict.fromkeys(["reenter", "seat_next", "leave_queue", "fix_seat"], (STAFF, ANN)),
    "buy": (STAFF, {**ANN, "item": "Raffle"}),
    "set_entry": (CASH, {**ANN, "price": 0}),
    "add_names": (STAFF, {"names": ["Fay"]}),
    "rename": (STAFF, {**ANN, "name": "Fay"}),
    "move": (STAFF, {**ANN, "table": 1, "seat": 1}),
    "swap": (STAFF, {"players": [1, 2]}),
    **dict.fromkeys(["mark_paid", "pay", "remove"], (CASH, {**ANN, "amount": 1})),
    **dict.fromkeys(["pay_out", "cash_in", "cash_out"], (CASH, {**ANN, "amount": 1})),
    "share_gap": (CASH, {}),
    "award": (CASH, {"pot": "High hand", "players": [1]}),
    "spend": (CASH, {"name": "Pizza", "amount": 1}),
    "settle": (CASH, {"payer": 1, "amount": 1}),
    **dict.fromkeys(["next", "previous", "replan", "set_ending", "finish"], (HOST, {})),
    **dict.fromkeys(["correct", "set_prices", "set_terms", "set_prizes"], (HOST, {})),
    "adjust": (HOST, {"seconds": 60}),
    "jump": (HOST, {"level": 2}),
    "set_rows": (HOST, {"rows": [{"kind": "level", "small": 25, "big": 50, "minutes": 20}]}),
    "set_phones": (HOST, {"phones": "off"}),
    "deal": (HOST, {"amounts": [1]}),
    **dict.fromkeys(["amend", "strike"], (HOST, {"fact": 1})),
    "reinstate": (HOST, ANN),
    "set_place": (HOST, {**ANN, "place": 2}),
    "set_knockout": (HOST, {**ANN, "by": [2]}),
    "take_back": (HOST, {**ANN, "what": "rebuy"}),
    "disqualify": (HOST, {**ANN, "chips": 1}),
    "steer": (NOBODY, {}),
}

READ, FORM = "GET", "GET POST"
# By address, and then by method. Any other method must be refused to everybody.
ROUTES = {
    "/g/CODE": {READ: ANYONE},
    "/g/CODE/": {FORM: ANYONE},
    "/g/CODE/tv": {READ: ANYONE},
    "/g/CODE/tv/": {FORM: ANYONE},
    "/g/CODE/tv/parts": {READ: ANYONE},
    "/g/CODE/overlay": {READ: ANYONE},
    "/g/CODE/pictures/ID": {READ: ANYONE},
    "/g/CODE/share": {FORM: ANYONE},
    "/g/CODE/results": {READ: ANYONE},
    "/g/CODE/results/share": {READ: ANYONE},
    "/g/CODE/again": {READ: ANYONE},
    "/g/CODE/login": {FORM: ANYONE},
    # It goes by the pass in its query, whoever the browser is.
    "/g/CODE/helper": {READ: NOBODY},
    "/g/CODE/admin": {READ: STAFF},
    "/g/CODE/admin/": {FORM: ANYONE},
    "/g/CODE/admin/log": {READ: STAFF},
    "/g/CODE/admin/floor": {READ: STAFF},
    "/g/CODE/admin/desk": {READ: STAFF},
    "/g/CODE/admin/desk/card/ID": {READ: STAFF},
    "/g/CODE/admin/facts": {READ: HOST},
    "/g/CODE/admin/names": {"POST": STAFF},
    "/g/CODE/admin/passes": {READ: HOST},
    "/g/CODE/admin/ballots": {READ: HOST},
    "/g/CODE/admin/cash": {FORM: CASH},
    "/g/CODE/admin/account": {READ: CASH},
    "/api/games/CODE/account": {READ: CASH},
    # A message. The tests of the TV show that its look is the host's alone.
    "/g/CODE/admin/screen": {FORM: STAFF},
    "/g/CODE/admin/screen/preview": {READ: STAFF},
    "/api/games/CODE/screen": {"POST": STAFF},
    "/g/CODE/admin/tvs": {READ: HOST},
    "/api/games/CODE/tvs": {FORM: HOST},
    "/api/games/CODE/tvs/ID": {"POST DELETE": HOST},
    "/g/CODE/admin/levels": {FORM: HOST},
    "/g/CODE/admin/access": {FORM: HOST},
    "/g/CODE/admin/file": {READ: HOST},
    "/g/CODE/admin/delete": {FORM: HOST},
    "/g/CODE/admin/club": {FORM: HOST},
    "/api/games/CODE": {READ: ANYONE},
    "/api/games/CODE/login": {"POST": ANYONE},
    "/api/games/CODE/commands": {"POST": STAFF},
    "/api/games/CODE/name": {"POST": HOST},
    "/api/games/CODE/file": {READ: HOST},
    "/api/games/CODE/passes": {FORM: HOST},
    "/api/games/CODE/passes/ID": {"DELETE": HOST},
    "/api/games/CODE/claims": {FORM: ANYONE},
    "/api/games/CODE/claims/approve": {"POST": STAFF},
    "/api/games/CODE/me": {READ: SIGNED_IN, "DELETE": {"claimant", "player"}},
    "/api/games/CODE/requests": {READ: STAFF, "POST": PLAYER},
    # The request is the player's own.
    "/api/games/CODE/requests/ID": {"POST": STAFF, "DELETE": PLAYER},
    "/api/games/CODE/stacks": {READ: ANYONE, "POST": STAFF | PLAYER},
    "/api/games/CODE/offer": {"GET POST DELETE": HOST},
    "/api/games/CODE/offer/vote": {"POST": HOST | PLAYER},
    "/api/games/CODE/facts": {READ: STAFF},
    "/api/games/CODE/log": {READ: STAFF},
}


@pytest.fixture
def phones(db, wait):
    host = Host()
    [player] = host.check_in("Ann")
    others = [host.claim(name="Bo"), player, host.helper(), host.helper(cash=True), host]
    return dict(zip(ROLES, [Phone(host.code), *others], strict=True))


def served(patterns, prefix="/"):
    for entry in patterns:
        path = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from served(entry.url_patterns, path)
        elif path.startswith(("/g/<", "/api/games/<")):
            yield re.sub(r"<[^>]+>", "ID", re.sub(r"<(\w+:)?code>", "CODE", path))


def test_no_command_and_no_route_is_left_out():
    assert COMMANDS.keys() == commands.COMMANDS.keys()
    assert ROUTES.keys() == set(served(get_resolver().url_patterns))


@pytest.mark.parametrize("role", ROLES)
def test_every_command(phones, role):
    statuses = {
        kind: phones[role].command(kind, preview=True, **fields).status_code
        for kind, (_roles, fields) in COMMANDS.items()
    }
    denied = {401} if role == "viewer" else {403}
    for kind, (roles, _fields) in COMMANDS.items():
        assert statuses[kind] in ({200, 409} if role in roles else denied), kind


@pytest.mark.parametrize("kind", ["eliminate", "rebuy", "addon", "bonus", "pay"])
def test_only_the_host_records_something_before_another(phones, kind):
    fields = {**COMMANDS[kind][1], "before": 5, "preview": True, "force": True}
    statuses = {role: phones[role].command(kind, **fields).status_code for role in STAFF}
    assert statuses == {"helper": 403, "cashier": 403, "host": 200}


@pytest.mark.parametrize("route", ROUTES)
def test_every_route(phones, route, monkeypatch):
    # A phone that has checked out is asked again.
    monkeypatch.setattr(holders, "revoke", lambda *_arguments: None)
    host, asked = phones["host"], phones["player"].ask("call")
    number = asked["id"] if "requests" in route else 10**6
    address = route.replace("CODE", host.code).replace("ID", str(number))
    allowed = {one: roles for methods, roles in ROUTES[route].items() for one in methods.split()}
    # The host comes last, and may delete the game.
    for role, phone in phones.items():
        for method in ("GET", "DELETE", "PUT", "POST"):
            # A plain form takes any other method for a GET.
            is_form = FORM in ROUTES[route] and route.startswith("/g/")
            roles = allowed.get(method, allowed["GET"] if is_form else NOBODY)
            for answer in answers(role, phone, method, address):
                assert answer.status_code < 500
                if role not in roles:
                    assert is_denied(answer), (role, method)
                elif method in allowed:
                    assert not is_denied(answer), (role, method)


def answers(role, phone, method, address):
    """By cookie, and in the JSON interface by token too."""
    browser = Browser(phone.code)
    cookie = {"host": "admin", "cashier": "helper", "claimant": "player"}.get(role, role)
    browser.cookies[f"{cookie}_{phone.code}"] = phone.token or ""
    yield browser.generic(method, address, "{}", headers={"X-CSRFToken": browser.csrf})
    if address.startswith("/api/"):
        yield phone.send(method, address.partition(phone.code)[2], {})
        if method != "GET" and role != "viewer" and not address.endswith(("/login", "/claims")):
            assert is_denied(browser.generic(method, address, "{}")), "without a CSRF token"


def is_denied(answer):
    return answer.status_code in (401, 403, 405) or answer.get("Location", "").endswith("/login")
