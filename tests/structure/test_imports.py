from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import translation
from hypothesis import given, settings
from openpyxl import Workbook, load_workbook

from structure.exports import EXPORT_FORMATS, export
from structure.planning.rows import Break, Level
from structure.sheets.packing import pack_rows, unpack_rows
from tests.structure.sheets.support import read, structures


def upload(content, **labels):
    client = Client(enforce_csrf_checks=True)
    fields = {"file": SimpleUploadedFile("sheet", content), **labels}
    return client.post("/api/structures/import", fields)


def test_the_answer_has_rows_and_the_lines_left_out():
    assert upload(b"Friday\n25/50\n").json() == {
        "rows": [
            {"kind": "level", "number": 1, "small": 25, "big": 50, "ante": 0,
             "ante_kind": "everyone", "minutes": None, "overtime": False},
        ],
        "skipped": [{"line": 1, "text": "Friday", "reason": "It is neither a level nor a break."}],
        "remarks": [],
        "unused": [],
    }  # fmt: skip


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"SB,BB\n25,5O", "Line 2, “25,5O”: “5O” is not"),
        (b"", "empty"),
        (b"1/2\n" * 270_000, "1 MB"),
    ],
    ids=["unclear", "empty", "large"],
)
def test_a_refusal_is_a_400_about_the_file(content, message):
    response = upload(content)
    assert response.status_code == 400
    assert message in response.json()["errors"]["file"][0]


def test_a_request_without_a_file_is_a_400(client):
    assert "file" in client.post("/api/structures/import").json()["errors"]


@pytest.mark.parametrize("kind", EXPORT_FORMATS)
@settings(max_examples=60)
@given(rows=structures)
def test_every_export_imports_back_unchanged(kind, rows):
    sheet = read(export(rows, kind).content)
    assert (sheet.rows, sheet.skipped, sheet.unused) == (rows, (), ())
    assert {remark.code for remark in sheet.remarks} <= {"break_in_note"}


@given(rows=structures)
def test_rows_come_back_from_an_address(rows):
    assert unpack_rows(pack_rows(rows)) == rows


@pytest.mark.parametrize("wanted", ["csv", "json"])
@pytest.mark.parametrize("ante", ["none", "percent", "big_blind"])
def test_the_planners_downloads_import_back_unchanged(client, wanted, ante):
    plan = f"/structure/?start=21:00&break_every=4&ante={ante}&format="
    answer = upload(client.get(plan + wanted).content).json()
    assert answer == {
        "rows": client.get(plan + "json").json()["rows"],
        "skipped": [],
        "remarks": [],
        "unused": [],
    }


@pytest.mark.parametrize(
    ("language", "small"),
    [
        ("en", "Small blind"),
        ("fr", "Petite blinde"),
        ("de", "Small Blind"),
        ("es", "Ciega pequeña"),
    ],
)
def test_a_workbook_is_in_the_hosts_language_and_imports_back(language, small):
    rows = (
        Level(small=100, big=200, ante=200, ante_kind="everyone", minutes=20, note="yes"),
        Break(minutes=10, note="Break"),
        Level(small=1500, big=3000, ante=25, ante_kind="big_blind", minutes=15, overtime=True),
    )
    plain = export(rows, "csv").content
    with translation.override(language):
        content = export(rows, "xlsx").content
        assert export(rows, "csv").content == plain
    assert load_workbook(BytesIO(content)).active["B1"].value == small
    assert read(content).rows == rows


def test_unused_figures_are_listed_and_come_with_the_grid():
    answer = upload(b"SB,BB,Fee\n25,50,5").json()
    assert answer["unused"] == [{"line": 2, "text": "5"}]
    assert answer["grid"] == {
        "across": False,
        "columns": ["small", "big", "skip"],
        "lines": [
            {"line": 1, "ticked": False, "cells": ["SB", "BB", "Fee"]},
            {"line": 2, "ticked": True, "cells": ["25", "50", "5"]},
        ],
    }


def test_a_script_finishes_a_refused_sheet_by_labelling_it():
    sheet = b"15 30 10\n25 50 15\n50 100 15"
    refused = upload(sheet)
    assert (refused.status_code, len(refused.json()["grid"]["lines"])) == (400, 3)
    rows = upload(sheet, columns="small,big,minutes", lines="1,3-9").json()["rows"]
    assert [(row["big"], row["minutes"]) for row in rows] == [(30, 10), (100, 15)]
    rows = upload(b"5 10\n10 20\n9 8", columns="small,big,minutes", across="true").json()["rows"]
    assert [(row["big"], row["minutes"]) for row in rows] == [(10, 9), (20, 8)]


@pytest.mark.parametrize(
    ("labels", "field"),
    [({"columns": "sb,bb"}, "columns"), ({"lines": "all"}, "lines"), ({"columns": "ante"}, "file")],
)
def test_wrong_labels_are_a_400(labels, field):
    assert list(upload(b"25 50", **labels).json()["errors"]) == [field]


def test_a_script_is_told_where_the_sheet_closes_rebuys():
    sheet = upload(b"25/50\n50/100\nBreak - End of rebuys / Add-on\n100/200").json()
    assert (sheet["last_rebuy_level"], sheet["addon_level"]) == (2, 2)


def test_a_small_workbook_that_asks_for_gigabytes_ends_only_its_reader(client):
    book, content = Workbook(), BytesIO()
    book.active["A1"] = book.active["CU999999"] = 1
    book.save(content)
    upload = SimpleUploadedFile("levels.xlsx", content.getvalue())
    answer = client.post("/api/structures/import", {"file": upload})
    assert answer.status_code == 400
    assert "more than the server can read" in answer.json()["errors"]["file"][0]
