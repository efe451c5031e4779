"""Hand for hand with helpers and phones, and notes for staff."""

import pytest
from django.test import Client

from tests.clock.views.phones.table import ok


def test_a_report_ties_with_its_own_hand_and_with_no_later_one(host):
    ann, bo = host.check_in("Ann", "Bo")
    helper = host.helper()
    host.do("resume")
    helper.do("hand_for_hand", on=True)
    early = ann.ask("out")
    helper.do("next_hand")
    in_time = bo.ask("out")
    helper.do("eliminate", player="Cy")
    for request in (early, in_time):
        ok(helper.answer(request))
    assert host.places() == {"Ann": 5, "Bo": 3, "Cy": 3}
    assert host.log()[:3] == [(f"Knock-out recorded: {one}", "Mia") for one in ("Bo", "Ann", "Cy")]
    host.do("undo")
    assert host.places() == {"Ann": 5, "Cy": 4}


@pytest.mark.parametrize("ends", [False, True])
def test_a_report_that_is_approved_after_its_hand_ties_with_that_hand(host, ends):
    ann, bo = host.check_in("Ann", "Bo")
    host.do("resume")
    host.do("hand_for_hand", on=True)
    host.do("eliminate", player="Cy")
    in_the_hand = ann.ask("out")
    host.do("hand_for_hand", on=False) if ends else host.do("next_hand")
    after_it = bo.ask("out")
    for request in (after_it, in_the_hand):
        ok(host.answer(request))
    assert host.places() == {"Ann": 4, "Cy": 4, "Bo": 3}


def test_a_note_reaches_staff_alone(host):
    [ann] = host.check_in("Ann")
    host.helper().do("note", player="Ann", text=" Softplay,\n one round ")
    assert host.log()[0] == ("Note for staff: Ann · Softplay, one round", "Mia")
    host.do("finish")
    pages = ["", "/tv", "/tv/parts", "/overlay", "/results", "/results?format=csv"]
    public = [Client().get(f"/g/{host.code}{page}").content.decode() for page in pages]
    assert all(public)
    assert "Softplay" not in str([*public, host.viewer.get(), ann.get(), ann.me()])


def test_undo_passes_over_a_note_and_says_so(host):
    host.do("eliminate", player="Ann")
    host.do("note", text="Dead button")
    assert host.get("/log")["undo"]["text"] == "Knock-out recorded: Ann"
    host.do("undo")
    assert host.places() == {}
    assert host.log()[1][0] == "Note for staff · Dead button"


@pytest.mark.parametrize("text", ["", " \n", "x" * 501])
def test_an_empty_or_endless_note_is_refused_beside_its_field(host, text):
    answer = host.command("note", text=text)
    assert (answer.status_code, list(answer.json()["errors"])) == (400, ["text"])
