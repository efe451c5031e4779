"""Small files of the shapes that clubs bring."""

import json
import zipfile
from datetime import date, timedelta
from html import escape
from io import BytesIO
from urllib.error import HTTPError
from urllib.request import Request

from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from openpyxl import Workbook

from clubs import access
from clubs.changes import create_club
from tests.support.server import direct

START = 1_706_817_600_000  # 1 February 2024, 20:00 UTC
MINUTE = 60_000

SEASON = """Date,Place,Player,Prize
2024-01-04,1,Ann,$60.00
2024-01-04,2,Bo,$20.00
2024-01-04,3,Cy,
2024-01-04,4,Zoë,
2024-01-18,1,Bo,$45.50
2024-01-18,2,Zoë,
2024-01-18,3,Ann,
"""
EXPORT = """#,Name,Award,Amount,Points,Awarded To
1,1st Place,$60.00,$60.00,10.00,Ann
2,2nd Place,$30.00,$30.00,6.50,Bo
3,3rd Place,League points,,1.00,Cy
4,Trophy,$10.00,$10.00,0.00,
5,Bounty,$5.00,$5.00,0.50,BO
"""


def js(value):
    """As The Tournament Director writes it: bare keys, and a constructor round each object."""
    if isinstance(value, dict):
        return "new LO.Thing({" + ", ".join(f"{key}: {js(v)}" for key, v in value.items()) + "})"
    if isinstance(value, list):
        return f"[{', '.join(map(js, value))}]"
    return json.dumps(value, ensure_ascii=False)


def buyin(out=None, by=(), **details):
    bust_out = {"Time": START + (out or 0) * MINUTE, "Round": 3, "HitmanUUID": list(by)}
    return {"Amount": 20, **({"BustOut": bust_out} if out else {}), **details}


def player(name, *buyins, uuid=None, **details):
    return {
        "UUID": uuid or name.lower(),
        "Name": {"Nickname": name, "Firstname": "", "Lastname": ""},
        "Info": {"Email1": "someone@example.org", "Phone1": "555 0100 200"},
        "Buyins": list(buyins),
        "AddOns": [],
        **details,
    }


def three_players():
    return [
        player("Cy", buyin(out=30, by=["ann"])),
        player("Ann", buyin()),
        player("Bo", buyin(out=90, by=["ann"])),
    ]


def save(players=None, formula="", full_credit=False, chops=(), is_old=False, **details):
    players = three_players() if players is None else players
    if is_old:
        listed = "new Map({" + ", ".join(f'"{one["UUID"]}": {js(one)}' for one in players) + "})"
    else:
        listed = f"Map.from({js([[one['UUID'], one] for one in players])})"
    tournament = {
        "UUID": "night-1",
        "SeasonName": "Winter",
        "Title": "Thursday",
        "Financials": {"PointsForHit": 0, "PointsForPlaying": {"Text": formula}},
        "Players": {
            "Players": "LISTED",
            "Chops": {"Chops": list(chops)},
            "Config": {"FullCreditHit": full_credit},
        },
        "Rules": {"Text": 'Say "all in" } clearly\\', "Players": ["not these"]},
        "StartTime": START,
        **details,
    }
    body = js(tournament).replace("LO.Thing", "Tournament", 1).replace('"LISTED"', listed)
    text = f'{{ V: "3.7.2", T: {body}, L: {{ V: "3.7.2", L: new LO.Layout({{}}) }} }}'
    return text.encode("cp1252" if is_old else "utf-8")


def zipped(files):
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def as_ods(rows):
    cell = '<table:table-cell office:value-type="string" office:string-value="{}"/>'
    cells = ("".join(cell.format(escape(str(one))) for one in row) for row in rows)
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>"
            f'<table:table table:name="Sheet1">{table}</table:table></office:document-content>',
        }
    )


def as_xlsx(merged=(), **tabs):
    """`merged` are ranges of the first tab."""
    book, content = Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    book.save(content)
    return content.getvalue()


def post_files(server, path, files, token=None, **fields):
    """The status and the JSON answer of a real server. `files` is a list of bytes."""
    uploads = [SimpleUploadedFile(f"file-{at}", content) for at, content in enumerate(files)]
    headers = {"Content-Type": MULTIPART_CONTENT, "Authorization": f"Bearer {token}"}
    body = encode_multipart(BOUNDARY, {"file": uploads, **fields})
    try:
        response = direct.open(Request(server.local_url + path, body, headers), timeout=300)
    except HTTPError as refusal:
        response = refusal
    with response:
        return response.status, json.load(response)


def long_history(nights, players):
    rows = (
        f"{date(2000, 1, 1) + timedelta(night)},{place},Player {(place + night) % players}"
        for night in range(nights)
        for place in range(1, players + 1)
    )
    return "\n".join(["Date,Place,Player", *rows]).encode()


class Secretary:
    """A new club, and a test client that has its key and is signed in."""

    def __init__(self, client):
        self.club, key = create_club("Thursday Poker", "EUR")
        self.client, self.headers = client, {"Authorization": f"Bearer {key}"}
        self.api, self.page = f"/api/clubs/{self.club.code}", f"/c/{self.club.code}"
        signed_in = HttpResponse()
        access.sign_in(signed_in, self.club)
        client.cookies.update(signed_in.cookies)

    def send(self, *contents, **fields):
        data = {"file": as_uploads(contents), **fields}
        return self.client.post(f"{self.api}/imports", data, headers=self.headers)

    def bring(self, *contents, **fields):
        response = self.send(*contents, **fields)
        assert response.status_code == 200, response.content
        return response.json()


def as_uploads(contents):
    return [
        SimpleUploadedFile(f"file-{at}", content.encode() if isinstance(content, str) else content)
        for at, content in enumerate(contents, start=1)
    ]
