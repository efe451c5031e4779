"""A door through the pages and the JSON interface, with the players' phones."""

import pytest
from django.test import Client

from clock.access import admin_codes
from clock.models import Game
from clock.storage import writer
from tests.clock.views.phones.table import Host, ok

pytestmark = pytest.mark.django_db

PAGES = (
    "", "/tv", "/tv/parts", "/overlay", "/share", "/results", "/again",
    "/admin", "/admin/log", "/admin/floor", "/admin/cash",
)  # fmt: skip


def full_room(**plan):
    return Host(door=True, names=["Ann", "Bo"], tables=["Red"], table_size=2, **plan)


@pytest.mark.parametrize(
    ("sent", "is_door"),
    [
        ({"phones": "ask"}, True),
        ({"phones": "off"}, False),
        ({"phones": "ask", "names": "A"}, False),
    ],
)
def test_the_start_page_chooses_it_for_phones_and_no_names(client, sent, is_door):
    client.post("/start/?players=8", sent)
    state = Game.objects.get().state
    assert (state.door, len(state.roster)) == (is_door, 0 if is_door else 8)


def test_json_has_no_door_unless_it_is_sent():
    assert not Host(names=None).get()["door"]


@pytest.mark.parametrize("names", [None, ["Ann"]])
def test_every_page_opens_before_two_have_come(names):
    host, browser = Host(door=True, names=names, guarantee=100, bounty=2), Client()
    browser.cookies[f"admin_{host.code}"] = admin_codes.token(writer.find(host.code))
    for page in PAGES:
        assert browser.get(f"/g/{host.code}{page}", follow=True).status_code == 200, page
    assert host.get()["counters"]["entries"] == len(names or ())


def test_somebody_who_waits_checks_in_and_keeps_their_phone_once_seated():
    host = full_room()
    host.do("enter", name="Cy")
    assert {"player": 3, "name": "Cy"} in host.viewer.get("/claims")["free"]
    cy = host.claim(player=3)
    [di] = host.check_in("Di")
    assert [one["name"] for one in host.get()["waiting"]] == ["Cy", "Di"]
    me = cy.me()
    assert (me["role"], me["player"], me["owes"], me["can"]) == ("player", 3, None, ["call"])
    cy.ask("call")
    assert host.waiting()[0]["name"] == "Cy"
    assert cy.post("/requests", id="x", kind="rebuy").status_code == 409
    host.do("eliminate", player="Ann")
    assert cy.me()["mark"] in host.do("seat_next")["changes"]["marks"]
    assert (cy.me()["table"], cy.me()["owes"]) == (1, "10.00")
    host.do("leave_queue", player="Di")
    assert di.send("GET", "/me").status_code == 403
    assert host.log()[0][0] == "No longer waiting: Di"


def test_a_re_entry_asked_for_in_a_full_room_waits():
    host = full_room(reentries=1)
    [ann, _cy] = host.check_in("Ann", "Cy")
    host.do("eliminate", player="Ann")
    asked = ann.ask("reenter")
    assert "they wait" in host.waiting()[0]["detail"]
    ok(host.answer(asked))
    assert [one["name"] for one in host.get()["waiting"]] == ["Cy", "Ann"]
    assert "reenter" not in ann.me()["can"]


def test_trust_lets_in_as_many_as_are_expected():
    host = Host(door=True, names=None, players=2, phones="trust")
    assert [host.claim(name=name).status for name in "ABC"] == ["done", "done", "waiting"]
