"""Kinds of file, limits, and what holds for any input."""

import json
import zipfile
from datetime import datetime, time
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from blindup.common.problems import Problem
from structure.sheets.records import rows_from_json
from tests.structure.sheets.support import read, rows_of

FRENCH = "Niveau;Petite blinde;Grosse blinde;Durée\r\n1;500;1\xa0000;20\r\n"


def workbook(*sheets):
    book, content = Workbook(), BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
        "cp1252",
        "mac_roman",
        "cp850",
    ],
)
def test_any_encoding_gives_the_same_rows(encoding):
    assert rows_of(FRENCH.encode(encoding)) == "500/1000 20"


def test_a_workbook_is_read_from_the_worksheet_that_has_the_levels():
    levels = [["Club night"], [], [None, "SB", "BB", "Length"], [None, 25.0, "50", time(0, 20)]]
    assert rows_of(workbook([["Ann", 20, 40]], levels)) == "25/50 20"


def test_a_long_worksheet_of_something_else_is_passed_over_and_mentioned():
    sheet = read(workbook([["Ann " * 200]] * 300, [["SB", "BB"], [25, 50]]))
    assert (sheet.rows[0].big, [remark.code for remark in sheet.remarks]) == (50, ["other_parts"])


def test_blinds_that_a_spreadsheet_took_for_a_date_are_refused():
    with pytest.raises(Problem, match=r"Line 2.*into a date"):
        read(workbook([["Level", "Blinds"], [1, datetime(2026, 5, 10)]]))  # noqa: DTZ001


@pytest.mark.parametrize(
    "text",
    [
        '{ V: "3", T: new Tournament({Title: "a {b}", Levels: new GameLevels({Levels: ['
        'new GameRound({Minutes: 20, SmallBlind: 10, BigBlind: 20, Ante: 0, GameName: "Hold \'Em",'
        ' Limits: [0, 0]}), new GameBreak({Minutes: 5, ChipUp: true, Notes: ""}), new GameRound({'
        "Minutes: 20, SmallBlind: 20, BigBlind: 40, Ante: 5, T: new T({T: Map.from([])})})]})})}",
        '[{"sb": 10, "bb": 20, "duration": 1200}, {"isBreak": true, "duration": 300},'
        ' {"sb": 20, "bb": 40, "ante": 5, "duration": 1200},]',
        '{"levelMinutes": 20, "levels": [{"blinds": [10, 20]}, {"type": "break", "minutes": 5},'
        ' {"blinds": "20/40", "ante": 5}]}',
        '["10/20 20 min", "Break 5", "20/40/5 20 min"]',
        "[[10, 20, 0, 20], [0, 0, 0, 5], [20, 40, 5, 20]]",
        "const levels = [[10, 20, 0, 20], // Ann's idea\n[0, 0, 0, 5], [20, 40, 5, 20]];",
        "[“10/20 20 min”, “Break 5”, “20/40/5 20 min”]",
    ],
)
def test_json_and_tournament_director_saves(text):
    assert rows_of(text) == "10/20 20, break 5, 20/40/5 20"


def zipped(name, text):
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return content.getvalue()


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: b"", "no_levels"),
        (lambda: b"Level,SB,BB\n", "no_levels"),
        (lambda: b"%PDF-1.7 25/50", "unknown_format"),
        (lambda: workbook([["SB", "BB"], [1, 2]])[:-200], "unknown_format"),
        (lambda: b'[{"sb": 10, "bb": 20}, {"sb": 20, "bb": 4', "cut_short"),
        (lambda: b"25/50\n" * 501, "too_many_rows"),
        (lambda: b"x\n" * 2001, "too_many_lines"),
        (lambda: b"\n" * 1024 * 1024, "no_levels"),
        (lambda: b'"\n' * 500_000, "too_many_lines"),
        (lambda: (b"25/50 " * 80 + b"\n") * 2000, "too_large"),
        (lambda: workbook(*[[["SB BB 25 " * 100]] * 300] * 2), "too_large"),
        (lambda: b" " * (1024 * 1024 + 1), "too_large"),
        (lambda: b"[" * 100_000, "damaged"),
        (lambda: zipped("xl/workbook.xml", bytes(20 * 1024 * 1024 + 1)), "too_large"),
        (lambda: zipped("levels.csv", "25/50 20 min\n" * 99), "unknown_format"),
    ],
)
def test_what_cannot_be_a_sheet_is_refused(make, code):
    with pytest.raises(Problem) as refusal:
        read(make())
    assert refusal.value.code == code


def test_500_rows_are_read():
    assert len(read("25/50\n" * 500).rows) == 500


PIECES = [
    *'\n\n\n,,;\t|/-:.()[]{}"\'+ \0kmh012²٣İ', "  ", "Level", "SB", "BB", "Blinds", "Ante", "Time",
    "min", "Break", "25", "50", "000", "25/50", "20:00", "9" * 30, "\\ud800", "new X({",
    "Level,SB,BB,Ante,Time\n", "Level  Blinds  Min\n", '[{"sb":1,"bb":2,"note":"',
]  # fmt: skip
sheet_like = st.lists(st.sampled_from(PIECES), max_size=40).map(
    lambda parts: "".join(parts).encode()
)


@settings(max_examples=400)
@given(sheet_like | st.binary() | st.text().map(str.encode))
def test_any_bytes_give_sound_rows_or_a_refusal(content):
    try:
        sheet = read(content)
    except Problem as refusal:
        assert str(refusal).endswith(".")  # noqa: PT017
    else:
        rows = [{**row, "minutes": row["minutes"] or 1} for row in sheet.rows_as_json()]
        assert len(rows_from_json(json.loads(json.dumps(rows)))) == len(sheet.rows)
