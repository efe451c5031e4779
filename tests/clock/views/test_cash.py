import re
from decimal import Decimal
from html import unescape

import pytest
from django.test import Client

from clock.access import admin_codes
from clock.storage import writer
from tests.clock.night import plan_of
from tests.clock.views.test_floor_pages import rows_of, workbook_of
from tests.support.server import ADMIN_CODE

NAMES = ["Ann", "<b>Bo</b>", "Cy", "Di", "Ed"]


@pytest.fixture
def game(db, wait):
    plan = plan_of(players=5, bounty=Decimal(2), places=2, rounding=Decimal(1))
    return writer.create(plan, name="Friday", admin_code=ADMIN_CODE, names=NAMES)


class CashPage:
    """The page as a browser with no scripts uses it."""

    def __init__(self, game):
        self.url, self.client = f"/g/{game.code}/admin/cash", Client()
        self.client.cookies[f"admin_{game.code}"] = admin_codes.token(game)

    def get(self, **query):
        return self.client.get(self.url, query)

    def post(self, **fields):
        return self.client.post(self.url, fields)

    def button(self, words, **query):
        """What pressing it would send."""
        buttons = re.findall(r"<button [^>]*name=.*?</button>", unescape(self.get(**query).text))
        [found] = [button for button in buttons if words in button]
        return {re.search(r'name="(\w+)"', found)[1]: re.search(r'value="(.*?)"', found)[1]}

    def paid_and_owes(self, name):
        return next(row[4:6] for row in rows_of(self.get(format="csv")) if row[0] == name)

    def transfers(self, **query):
        found = re.findall(r'name="(un)?made".*?>(.*?)</button>', self.get(**query).text)
        return [(unescape(text), bool(is_made)) for is_made, text in found]


@pytest.fixture
def page(game):
    return CashPage(game)


@pytest.fixture
def played(send):
    """Ann wins 26 and every bounty, and Bo 14."""
    send("eliminate", players=[2, 3, 4, 5], by=[1])
    send("finish")


def test_the_ledger_follows_paid_marks_and_later_purchases(page, send):
    assert page.post(paid=1).url == f"{page.url}#player-1"
    page.post(paid=2)
    page.post(unpaid=2)
    send("rebuy", player=1, by=[2])
    rows = rows_of(page.get(format="csv"))
    assert ["Ann", "1", "0", "20.00", "10.00", "10.00", "0.00", "0.00"] in rows
    assert ["<b>Bo</b>", "0", "0", "10.00", "0.00", "10.00", "2.00", "0.00"] in rows


def test_each_step_of_the_pool_is_a_line_of_the_page_and_the_workbook(page, send):
    send("set_terms", cut_percent=10, cut_label="=Hospice", guarantee=50)
    steps = [
        ("Takings", 50),
        ("Bounties", -10),
        ("Cut of the buy-ins (=Hospice)", -4),
        ("Made up to the guarantee", 14),
        ("Prize pool", 50),
    ]
    assert page.get().context["steps"] == steps
    assert "The house adds €14, which is not counted in the box." in page.get().text
    assert [row[:2] for row in workbook_of(page.get(format="xlsx")).values][-5:] == steps
    assert len(rows_of(page.get(format="csv"))) == 1 + len(NAMES)


def test_a_mark_from_a_stale_page_says_that_the_debt_has_changed(page, send):
    stale = [page.button("Ann has paid"), page.button("Everyone has paid")]
    send("rebuy", player="Ann", by="Cy")
    for button, owed in zip(stale, (20, 60), strict=True):
        assert f"the amount owed is {owed}." in page.post(**button).text
    assert page.paid_and_owes("Ann") == ["0.00", "20.00"]


def test_everyone_pays_at_once(page):
    page.post(**page.button("Everyone has paid"))
    assert page.get().context["books"].in_box == 50
    assert "Everyone has paid" not in page.get().text


def test_a_payment_sent_twice_counts_once_and_a_bad_one_keeps_what_was_typed(page):
    form = {"shown": page.get().context["forms"]["pay"]["shown"].value(), "player": 1}
    for _ in range(2):
        page.post(**form, amount="7,50", pay="payment")
    page.post(**form, amount="2", pay="refund")
    assert page.paid_and_owes("Ann") == ["5.50", "4.50"]
    refused = page.post(**form, amount="60", pay="refund")
    assert refused.context["forms"]["pay"].errors == {"amount": ["Ann has paid only 5.5."]}
    assert '<option value="1" selected>' in refused.text
    assert 'value="60"' in refused.text


@pytest.mark.parametrize("player", ["", "99", "\x00", "9" * 5000, "Ann"])
def test_marking_a_player_who_is_not_there_says_so(page, player):
    response = page.post(paid=player)
    assert response.status_code == 400
    assert "no longer in the game" in response.text


@pytest.mark.parametrize("sent", [{"paid": "1:x"}, {"made": ""}, {"made": "1:2:3:4:5"}])
def test_a_button_that_the_page_never_had_changes_nothing(page, game, sent):
    assert page.post(**sent).status_code == 400
    assert writer.find(game.code).version == 0


def test_whoever_holds_the_box_pays_out_of_it(page, send, played):
    send("mark_paid", players=[2, 3, 4])
    assert [text for text, _ in page.transfers()] == [
        "Ann takes €26 from the box",
        "<b>Bo</b> takes €4 from the box",
        "Ed pays €10 to <b>Bo</b>",
    ]
    assert [text for text, _ in page.transfers(box=1)] == [
        "Ed pays €10 to <b>Bo</b>",
        "Ann pays €4 to <b>Bo</b>",
    ]
    assert page.get(box="77").status_code == 400


def test_a_ticked_transfer_leaves_the_box_and_the_others_as_they_were(page, played):
    before, tick = page.transfers(box=3), page.button("Ed pays", box=3)
    for _ in range(2):
        assert page.post(**tick).url == f"{page.url}#settle-up"
    assert page.transfers() == [(text, text.startswith("Ed pays")) for text, _ in before]
    assert (page.get().context["books"].in_box, page.paid_and_owes("Ed")) == (0, ["0.00", "0.00"])
    assert '"Ed has paid" hidden' in page.get().text
    page.post(**page.button("Ed pays"))
    assert page.transfers() == before


def test_an_open_page_is_sent_again_only_when_the_game_has_changed(page, send):
    assert page.get(since=0).status_code == 204
    send("rebuy", player="Ann", by="Cy")
    assert page.get(since=0).status_code == 200
