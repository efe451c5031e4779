"""The memory that an upload takes: awkward ones, many at once, and the largest real ones."""

import json
import random
import time
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass
from datetime import date, timedelta
from http.client import HTTPConnection
from io import BytesIO
from typing import Any

from openpyxl import Workbook
from PIL import Image

from benchmarks.harness.product import QUICK_HASHING, Admin, App, form
from benchmarks.harness.services import PATIENCE_SECONDS
from benchmarks.harness.table import Line, show

MOST_MEGABYTES = 400
# Ten years of weekly nights.
NIGHTS, PLAYERS = 522, 40

CLUBS, GAMES, SHEETS = "/api/saved-clubs", "/api/saved-games", "/api/structures/import"
IMPORTS, SCREEN = "/api/clubs/{club}/imports", "/api/games/{game}/screen"

# Each visitor has an address of their own, as a proxy reports it.
_BEHIND_A_PROXY = {"BLINDUP_URL": "http://127.0.0.1"}


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    path: str
    make: Callable[[], bytes]
    field: str = "file"
    # One for each copy that is sent at once.
    addresses: Sequence[int] = (1,)
    # How many results a real file has, all of which must arrive.
    results: int = 0


def _club(**lists: object) -> bytes:
    head = {"format": "blindup-club", "format_version": 1, "name": "Club", "currency": "EUR"}
    return json.dumps(head | lists, separators=(",", ":"), ensure_ascii=False).encode()


def _days(nights: int) -> list[date]:
    return [date(2010, 1, 1) + timedelta(days=night) for night in range(nights)]


def _real_club(nights: int) -> bytes:
    chance = random.Random(0)
    played = [
        {
            "id": night,
            "season": night * 10 // nights,
            "identity": f"typed:{night}",
            "date": str(day),
            "results": [
                {"member": member, "place": place, "entered_as": f"Member {member}"}
                | {"player_id": place, "rebuys": 1, "round_out": 9, "knockouts": 10_000}
                | {"buyin_cost": "20.00", "rebuy_cost": "20.00", "prize": f"{200 // place}.00"}
                | {"addons": 1, "addon_cost": "10.00", "bounties": "5.00"}
                for place, member in enumerate(chance.sample(range(200), PLAYERS), start=1)
            ],
        }
        for night, day in enumerate(_days(nights))
    ]
    return _club(
        name="Club 🂡",
        members=[{"id": member, "name": f"Member {member}"} for member in range(200)],
        seasons=[{"id": year, "name": str(year), "method": "beaten"} for year in range(10)],
        nights=played,
    )


def _zipped(files: Mapping[str, bytes]) -> bytes:
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def _workbook(nights: int) -> bytes:
    workbook, packed = Workbook(write_only=True), BytesIO()
    sheet = workbook.create_sheet()
    sheet.append(["Date", "Place", "Player", "Prize"])
    for night, day in enumerate(_days(nights)):
        for place in range(1, PLAYERS + 1):
            sheet.append([day, place, f"Member {(night + place) % 200}", 200 // place])
    workbook.save(packed)
    return packed.getvalue()


def _workbook_with(rows: bytes) -> bytes:
    part, end = "xl/worksheets/sheet1.xml", b"</sheetData>"
    with zipfile.ZipFile(BytesIO(_workbook(1))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    return _zipped(parts | {part: parts[part].replace(end, rows + end)})


def _slow_sheet() -> bytes:
    """Just under the 20 MB that a blind sheet may unpack to."""
    return _workbook_with(b"<row>%b</row>" % (b"<c><v>1</v></c>" * 60) * 20_000)


def _far_corners() -> bytes:
    workbook, packed = Workbook(), BytesIO()
    sheet = workbook.worksheets[0]
    sheet["A1"] = sheet["CU999999"] = 1
    workbook.save(packed)
    return packed.getvalue()


def _save(tournament: str) -> bytes:
    return f'{{ V: "3.7.2", T: new Tournament({tournament}) }}'.encode()


def _real_saves() -> bytes:
    """Most of a real save is the night's history, which is skipped."""
    history = [{"Time": 1, "Text": "Member 1 busted out of the tournament " * 3}] * 1_000
    saves = {}
    for night in range(NIGHTS):
        start = 1_300_000_000_000 + night * 7 * 86_400_000
        players = [
            {
                "UUID": str((night + at) % 200),
                "Name": {"Nickname": f"Member {(night + at) % 200}"},
                "Buyins": [{"Amount": 20} | ({"BustOut": {"Time": start + at}} if at else {})],
            }
            for at in range(PLAYERS)
        ]
        listed = json.dumps([[player["UUID"], player] for player in players])
        saves[f"{night}.tdt"] = _save(
            f'{{UUID: "{night}", StartTime: {start}, History: {json.dumps({"Items": history})},'
            f" Players: {{Players: Map.from({listed})}}}}"
        )
    return _zipped(saves)


def _empty_players(megabytes: int) -> bytes:
    return _zipped({"a.tdt": _save(f"{{Players: [{'{},' * (megabytes * 10**6 // 3)}{{}}]}}")})


def _empty_events() -> bytes:
    head = {"format": "blindup-game", "version": 2, "name": "", "saved_at": 1, "opening": {}}
    return json.dumps(head | {"log": [{"a": "x" * 8}] * 450_000}).encode()


def _clear_png() -> bytes:
    packed = BytesIO()
    Image.new("RGBA", (5_000, 5_000)).save(packed, "PNG")
    return packed.getvalue()


def _padded_club() -> bytes:
    return _club(members=[{"name": "x" * 60}] * 830_000)


CASES = (
    Case("a club's file of a million empty members", CLUBS, lambda: _club(members=[{}] * 10**6)),
    Case(
        "a club's file of three million empty results",
        CLUBS,
        lambda: _club(nights=[{"results": [[]] * 2_900_000}]),
    ),
    Case("a game's file of 450,000 events", GAMES, _empty_events),
    Case(
        "a workbook with a row of 20 million cells",
        IMPORTS,
        lambda: _workbook_with(b"<row>%b</row>" % (b"<c/>" * 20_000_000)),
    ),
    Case("a workbook with only A1 and CU999999", IMPORTS, _far_corners),
    Case("the same as a blind sheet", SHEETS, _far_corners),
    Case("a zip with a save of 30 MB", IMPORTS, lambda: _empty_players(30)),
    Case("a zip with a save of 19 MB", IMPORTS, lambda: _empty_players(19)),
    Case("100 MB of one-letter lines", IMPORTS, lambda: b"a\n" * 50_000_000),
    Case("a clear PNG of 25 megapixels for the TV", SCREEN, _clear_png, field="logo"),
    Case("eight files of 60 MB at once", CLUBS, _padded_club, addresses=[1] * 8),
    Case("the same from eight addresses", CLUBS, _padded_club, addresses=range(1, 9)),
    Case("three slow blind sheets at once", SHEETS, _slow_sheet, addresses=[1] * 3),
    *(
        Case(f"ten years of a club, as {kind}", path, make, results=NIGHTS * PLAYERS)
        for kind, path, make in (
            ("its file", CLUBS, lambda: _real_club(NIGHTS)),
            ("a workbook", IMPORTS, lambda: _workbook(NIGHTS)),
            ("a zip of saves", IMPORTS, _real_saves),
        )
    ),
    Case("the file of the largest club", CLUBS, lambda: _real_club(5_000), results=200_000),
)


def _ask(app: App, path: str, body: bytes | None = None, **headers: str) -> tuple[int, bytes]:
    with closing(HTTPConnection("127.0.0.1", app.port, timeout=PATIENCE_SECONDS)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read()


def _results_in(app: App, club: Any) -> int:
    key = f"Bearer {club['token']}"
    saved = json.loads(_ask(app, f"/api/clubs/{club['code']}/file", Authorization=key)[1])
    return sum(len(night["results"]) for night in saved["nights"])


def _planner_seconds(app: App) -> float:
    started = time.perf_counter()
    _ask(app, "/structure/?format=json")
    return time.perf_counter() - started


def _measure(case: Case, app: App) -> Line:
    content, game = case.make(), Admin(app).new_game()
    club = json.loads(_ask(app, "/api/clubs", b'{"name": "Club", "currency": "EUR"}')[1])
    path = case.path.format(club=club["code"], game=game.code)
    body, headers = form(**{case.field: content}, admin_code=b"river7")
    headers["Authorization"] = f"Bearer {game.token if case.path == SCREEN else club['token']}"
    _planner_seconds(app)
    kilobytes, started, longest = app.memory_kb, time.perf_counter(), 0.0
    with app.peak_memory_kb() as peak, ThreadPoolExecutor(len(case.addresses)) as senders:
        sent = [
            senders.submit(_ask, app, path, body, **headers, **{"X-Forwarded-For": f"192.0.2.{n}"})
            for n in case.addresses
        ]
        while wait(sent, timeout=0.1).not_done:
            longest = max(longest, _planner_seconds(app))
    seconds, megabytes = time.perf_counter() - started, (peak[0] - kilobytes) / 1_024
    statuses = {one.result()[0] for one in sent}
    answers = " and ".join(map(str, sorted(statuses)))
    if case.results and 201 in statuses:
        club = json.loads(sent[0].result()[1])
    arrived = _results_in(app, club) if case.results else 0
    size = f"{len(content) / 1e6:.0f} MB" if len(content) > 1e6 else f"{len(content) / 1e3:.0f} KB"
    return Line(
        f"{case.name} ({size})",
        f"answered {answers} in {seconds:.1f} s, with {megabytes:.0f} MB more"
        + (f"; {arrived:,} results stored" if case.results else "")
        + (f"; the planner answered within {longest:.2f} s" if len(sent) > 1 else ""),
        f"{MOST_MEGABYTES} MB at most, no server error, and all of a real club",
        megabytes <= MOST_MEGABYTES and max(statuses) < 500 and arrived == case.results,
    )


def lines() -> Iterator[Line]:
    for case in CASES:
        is_a_crowd = len(set(case.addresses)) > 1
        with App(**QUICK_HASHING, **(_BEHIND_A_PROXY if is_a_crowd else {})) as app:
            yield _measure(case, app)


if __name__ == "__main__":
    show(lines())
