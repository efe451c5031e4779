import re
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blindup.cells import literals
from blindup.common.problems import Problem
from blindup.common.spreadsheets import workbook_bytes
from blindup.hosting import child_process
from clubs.importing.readers import saves, uploads
from clubs.importing.readers.likeness import alike_pairs
from tests.clubs.importing.reading import Read, points
from tests.support.club_importing import EXPORT, SEASON, as_ods, save, zipped

GRID = "Name,4 Jan 2024,1/18/24,Total\nAnn,1,2,3\nBo,2,,2\n"
WORKBOOK = workbook_bytes(line.split(",") for line in SEASON.splitlines())


def test_a_zip_gives_what_it_can_and_lists_the_rest():
    files = {
        "2024/a.tdt": save(),
        "2025/a.tdt": save(UUID="other"),
        "season.xlsx": WORKBOOK,
        "__MACOSX/._a.tdt": b"\0\5",
        "photo.png": b"\x89PNG\0\0\1\2\3",
        "empty.csv": b"",
        "more.zip": zipped({"a.csv": SEASON}),
    }
    read = Read(zipped(files))
    assert [night.file for night in read.nights] == ["a.tdt", "a.tdt #2", *["season.xlsx"] * 2]
    assert [reason[:22] for reason in read.skipped] == [
        "This file is damaged, ",
        "This file is empty.",
        "This file is damaged, ",
    ]


def test_an_ods_is_a_workbook_and_not_a_zip_of_files():
    ods = as_ods([line.split(",") for line in SEASON.splitlines()])
    assert Read(ods).places == Read(zipped({"a.ods": ods})).places == Read(SEASON).places


def test_too_many_files_or_bytes_refuse_the_whole_upload(monkeypatch):
    with pytest.raises(Problem, match="at most 800 files"):
        Read(zipped({f"{number}.csv": "" for number in range(801)}))
    monkeypatch.setattr(uploads, "MOST_MEGABYTES", 1)
    with pytest.raises(Problem, match="at most 1 MB once unpacked"):
        Read(zipped({"a.csv": b" " * 600_000, "b.csv": b" " * 600_000}))


def test_a_process_of_its_own_gives_the_same_findings_and_problems():
    files = [("a.tdt", save()), ("b.csv", SEASON.encode() + b"x,y,z")]
    night, _sheet, note = child_process.run_apart(uploads.read_upload, files, "UTC", 10)
    assert night == next(uploads.read_upload(files, "UTC", 10))
    assert str(note.problem).startswith("Line 9: “x” is not a date.")
    with pytest.raises(Problem, match="at most 2 results"):
        child_process.run_apart(uploads.read_upload, files, "UTC", 2)


@pytest.mark.parametrize(
    ("module", "bound", "content", "reason"),
    [
        (saves, "MOST_MEGABYTES", save(), "larger than the save of any"),
        (literals, "MOST_TOKENS", save(), "larger than the save of any"),
    ],
    ids=["bytes", "tokens"],
)
def test_a_file_past_its_own_bound_is_left_out(monkeypatch, module, bound, content, reason):
    monkeypatch.setattr(module, bound, 0)
    read = Read(zipped({"large": content, "season.csv": SEASON}))
    assert (len(read.nights), [reason in skipped for skipped in read.skipped]) == (2, [True])


@pytest.mark.parametrize(
    ("new", "known", "is_alike"),
    [
        ("Zoe", "Zoë", True),
        ("Ann L.", "Ann Lee", True),
        ("Ann Lee", "Ann", True),
        ("Kathrine", "Katherine", True),
        ("Peter F", "Peter S", False),
        ("Dan", "Jan", False),
        ("Member 01", "Member 02", False),
    ],
)
def test_names_that_look_like_one_person(new, known, is_alike):
    assert alike_pairs([new], [known], {}) == [(new, known)] * is_alike
    assert alike_pairs([new], [known], {new: {1}, known: {1, 2}}) == []


PIECES = [
    *(bytes([byte]) for byte in b',;\t\n"\\{}[]():-0 \0\xff'),
    *b"1e999 NaN null true [] {} 99999999999999 -1 0.00001 \\ud800 <td> <![ 31/12/99 Total".split(),
    *"Date Place Points ² ٣ İ".encode().split(),
    b"",
]


@settings(max_examples=300)
@given(
    st.sampled_from(
        [SEASON.encode(), EXPORT.encode(), GRID.encode(), save(formula="n/r"), WORKBOOK]
    ),
    st.lists(st.tuples(st.integers(0, 9_999), st.sampled_from(PIECES)), min_size=1, max_size=4),
    st.sampled_from(["places", "points"]),
)
def test_a_damaged_file_gives_nights_that_score_or_a_reason(content, changes, grid):
    parts = re.split(rb"([\w.$-]+)", content)
    for at, piece in changes:
        parts[at % len(parts)] = piece
    read = Read(b"".join(parts), grid=grid, dates="day_first", date=date(2024, 1, 1))
    assert read.nights or read.skipped
    for night in read.nights:
        assert all(name.strip() and "\0" not in name and name.encode() for name in points(night))
