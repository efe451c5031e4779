import csv

import pytest
from django.utils import translation
from pytest_django.asserts import assertContains, assertNotContains

from blindup.common import formats
from tests.blindup.common.workbooks import rows_of

URL = "/worksheets/posting/"
RESULTS = ["live", "ante_paid", "behind", "top_up", "available", "shortfall"]


@pytest.mark.parametrize("query", ["", "?reset=on", "?stack=1&preset=600", "?from=elsewhere"])
def test_the_receipt_waits_to_be_asked_for(client, query):
    assertNotContains(client.get(URL + query), 'id="result"')


def test_missing_fields_take_their_defaults(client):
    page = client.get(URL, {"stack": "2 600"})
    assertContains(page, "1,000 + 1,000 + 600 = 2,600")
    assertContains(page, "(1,000 + 600) + 1,000 + (600 − 600) = 2,600")


def test_json_needs_no_fields(client):
    answer = client.get(URL, {"format": "json"}).json()
    assert [answer[key] for key in RESULTS] == [1000, 200, 0, 2000, 0, 2000]
    assert answer["target_below_live"] is False


def test_an_unknown_order_withholds_everything_but_the_record(client):
    query = {"profile": "unknown", "stack": "1234"}
    answer = client.get(URL, {**query, "format": "json"}).json()
    assert [answer[key] for key in RESULTS] == [None] * 6
    page = client.get(URL, query)
    assertContains(page, "Stack: 1,234\nScheduled: big blind 1,000, ante 1,000")
    assertNotContains(page, "First check")
    assert "<details" not in page.text.partition("<main")[2]


@pytest.mark.parametrize("wanted", ["html", "csv"])
def test_ante_first_is_always_called_fictional(client, wanted):
    text = client.get(URL, {"profile": "ante_first", "format": wanted}).text
    mentions = text.split("Ante first")[1:]
    assert mentions
    assert all("fictional" in mention[:25] for mention in mentions)


@pytest.mark.parametrize("wanted", ["html", "csv"])
def test_a_low_target_is_flagged(client, wanted):
    assertContains(client.get(URL, {"target": 0, "format": wanted}), "below the live blind")


def test_csv_keeps_scheduled_and_paid_apart(client):
    rows = dict(csv.reader(client.get(URL, {"format": "csv"}).text.splitlines()))
    assert (rows["Ante, scheduled"], rows["Ante, paid"], rows["Behind"]) == ("1000", "200", "0")


@pytest.mark.parametrize("field", ["stack", "blind", "ante", "target"])
@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "empty field"),
        ("12.5", "no decimals"),
        ("-1", "negative"),
        ("1e3", "in full"),
        ("1,00", "comma could mark a decimal"),
        ("1.000", "point could mark a decimal"),
        ("1000000001", "to 1,000,000,000"),
    ],
)
def test_a_bad_number_is_kept_and_refused_with_its_reason(client, field, typed, reason):
    page = client.get(URL, {field: typed})
    form = page.context["form"]
    assertNotContains(page, 'id="result"', status_code=400)
    assert list(form.errors) == [field]
    assert reason in form.errors[field][0]
    assert form[field].value() == typed


def test_only_the_ante_and_the_target_may_be_zero(client):
    query = dict.fromkeys(["stack", "blind", "ante", "target", "profile"], 0)
    answer = client.get(URL, {**query, "format": "json"})
    assert answer.status_code == 400
    assert list(answer.json()["errors"]) == ["stack", "blind", "profile"]


def test_the_lesson_works_out_the_stack_after_an_ante(client):
    assertContains(client.get(URL), "began with 1,500 and paid an ante of 500 then counts as 1,000")


@pytest.mark.parametrize("language", ["en", "fr", "de", "es"])
def test_a_figure_is_read_as_the_page_prints_it_and_never_as_its_decimal(client, language):
    headers = {"Accept-Language": language}
    with translation.override(language):
        printed, decimal = formats.number(1200), f"1{formats.decimal_mark()}200"
    answer = client.get(URL, {"stack": printed, "format": "json"}, headers=headers)
    assert answer.json()["stack"] == 1200
    refused = client.get(URL, {"stack": decimal}, headers=headers)
    assert refused.context["form"].has_error("stack", "possible_decimal")


def test_the_live_column_is_not_a_broadcast(client):
    assertNotContains(client.get(URL, headers={"Accept-Language": "fr"}), "En direct")


def test_the_workbook_is_in_the_readers_language(client):
    answer = client.get(URL, {"format": "xlsx"}, headers={"Accept-Language": "es"})
    assert ("Ciega viva, pagada", 1000) in rows_of(answer)
