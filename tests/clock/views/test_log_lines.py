from decimal import Decimal
from typing import Literal, get_args, get_origin

import pytest

from clock.display.log_lines import WORDS, log_lines, next_undo
from clock.game.events import Event
from clock.game.rights import HOST, Actor
from clock.storage import writer
from tests.clock.night import plan_of
from tests.support.server import ADMIN_CODE

NAMES = ["Ann", "Bo", "Cy", *(f"P{number}" for number in range(9))]


@pytest.fixture
def game(db, wait):
    plan = plan_of(players=len(NAMES), bounty=Decimal(5))
    return writer.create(plan, admin_code=ADMIN_CODE, names=NAMES)


def lines_of(game, reader=HOST):
    return log_lines(writer.find(game.code), reader)[::-1]


def texts(game):
    return [line.text for line in lines_of(game)]


def test_every_event_has_its_words():
    causes = set()
    for event in get_args(Event):
        fields = event.__dataclass_fields__
        kind = fields.get("cause", fields["type"]).type
        causes.update(get_args(kind) if get_origin(kind) is Literal else ())
    assert causes - WORDS.keys() == {"no_change", "steered", "phones_set"}


def test_a_line_names_the_winners_and_the_amounts(game, send):
    send("eliminate", players=["Ann", "P0"], by=["Bo", "Cy"])
    send("pay", player="Bo", amount=4)
    send("pay", player="Bo", amount=-1)
    send("mark_paid", everyone=True)
    send("set_place", player="Ann", place=12)
    assert texts(game) == [
        "Knock-out recorded: Ann, P0 · chips to Bo (€5), Cy (€5)",
        "Payment recorded: Bo · €4",
        "Refund recorded: Bo · €1",
        f"Paid mark changed: {', '.join(NAMES[:10])} + 2 · €117",
        "Place corrected: Ann · Place 11 → 12",
    ]
    assert next_undo(writer.find(game.code), HOST).text == texts(game)[-1]


def test_a_line_follows_its_fact_and_a_correction_says_what_changed(game, send):
    send("eliminate", player="Ann", by="Bo")
    send("pay", player="Bo", amount=4)
    send("rebuy", player="P0", by="Bo")
    [bust], [payment], [_lost, rebuy] = (line.facts for line in lines_of(game))
    send("amend", fact=bust, player="P1", by="Cy")
    send("amend", fact=payment, amount=6)
    send("amend", fact=rebuy, amount=8)
    send("amend", fact=bust, player="P0", onward=True)
    assert texts(game) == [
        "Knock-out recorded: P0 · chips to Cy (€5)",
        "Payment recorded: Bo · €6",
        "Rebuy recorded: P1 · chips to Bo (€5) · €8",
        "Knock-out corrected: Ann → P1 · chips to Bo → Cy",
        "Payment corrected: Bo · €4 → €6",
        "Purchase corrected: P0 · €10 → €8",
        "Knock-out corrected: P1 → P0 · swapped from then on",
    ]


def test_a_line_that_is_struck_or_undone_shows_no_bounty(game, send):
    send("eliminate", player="Ann", by="Bo")
    send("reinstate", player="Ann")
    send("eliminate", player="Cy", by="Bo")
    send("undo")
    struck, striking, undone, _undo = lines_of(game)
    assert [(line.text, line.is_struck, line.opens) for line in (struck, undone)] == [
        ("Knock-out recorded: Ann · chips to Bo", True, False),
        ("Knock-out recorded: Cy · chips to Bo", False, False),
    ]
    assert striking.facts == struck.facts
    send("undo")
    assert texts(game)[0] == "Knock-out recorded: Ann · chips to Bo (€5)"


def test_payments_and_their_corrections_are_for_those_with_the_cash_right(game, send):
    send("pay", player="Bo", amount=4)
    [payment] = lines_of(game)[0].facts
    send("amend", fact=payment, player="Cy")
    send("strike", fact=payment)
    send("undo")
    assert [len(lines_of(game, Actor(role))) for role in ("cashier", "helper")] == [4, 0]


def test_a_line_says_when_it_cancelled_a_deal(game, send):
    send("deal", amounts=[5] * 12)
    send("set_terms", added_money=10, force=True)
    assert next_undo(writer.find(game.code), HOST).text == "House rules changed · deal cancelled"


def test_an_entry_is_late_only_after_the_start(game, send, wait):
    send("enter", name="Di")
    wait(minutes=1)
    send("resume")
    send("enter", name="Ed")
    late, _started, early = log_lines(writer.find(game.code), HOST)
    assert (early.text, late.text) == ("Entry recorded: Di", "Late entry recorded: Ed")
