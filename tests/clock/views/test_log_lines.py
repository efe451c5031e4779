from decimal import Decimal
from typing import get_args

import pytest

from clock.display.log_lines import WORDS, log_lines, next_undo
from clock.game.events import Event
from clock.game.rights import HOST
from clock.storage import writer
from tests.clock.night import plan_of
from tests.support.server import ADMIN_CODE

NAMES = ["Ann", "Bo", "Cy", *(f"P{number}" for number in range(9))]


@pytest.fixture
def game(db, wait):
    plan = plan_of(players=len(NAMES), bounty=Decimal(5))
    return writer.create(plan, admin_code=ADMIN_CODE, names=NAMES)


def test_every_event_has_its_words():
    causes = set()
    for event in get_args(Event):
        fields = event.__dataclass_fields__
        causes.update(get_args(fields.get("cause", fields["type"]).type))
    assert causes - WORDS.keys() == {"no_change", "steered", "phones_set"}


def test_a_line_names_the_winners_and_the_amounts_and_knows_whom_it_is_about(game, send):
    send("eliminate", player="Ann", by=["Bo", "Cy"])
    send("set_knockout", player="Ann", by="Cy")
    send("pay", player="Bo", amount=4)
    send("mark_paid", everyone=True)
    send("set_place", player="Ann", place=12)
    game = writer.find(game.code)
    everyone = f"Paid mark changed: {', '.join(NAMES[:10])} + 2 · €116"
    assert [(line.text, line.players) for line in reversed(log_lines(game, HOST))] == [
        ("Knock-out recorded: Ann · chips to Bo (€2.50), Cy (€2.50)", (1,)),
        ("Knock-out corrected: Ann · chips to Cy (€5)", (1,)),
        ("Payment recorded: Bo · €4", (2,)),
        (everyone, tuple(range(1, 11))),
    ]
    assert next_undo(game, HOST).text == everyone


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
