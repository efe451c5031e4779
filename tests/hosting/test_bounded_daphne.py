"""Input past each limit, sent to a real process whose memory is capped."""

import io
import json
import re
import socket
import struct
import sys
import zipfile
import zlib
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from blindup.hosting.bodies import MEGABYTE
from tests.hosting.conftest import started_together

ROOM_TO_GROW = 250 * MEGABYTE
FORM = "multipart/form-data; boundary=cut"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with started_together(tmp_path_factory.mktemp("capped"), 1) as [server]:
        server.new_game()
        yield server


@pytest.fixture
def server(running):
    """Capped afresh, since what earlier tests left behind depends on when the collector ran."""
    if sys.platform == "linux":
        import resource

        pid = running.process.pid
        status = Path(f"/proc/{pid}/status").read_text()
        cap = int(re.search(r"VmData:\s*(\d+)", status)[1]) * 1024 + ROOM_TO_GROW
        _soft, hard = resource.prlimit(pid, resource.RLIMIT_DATA)
        resource.prlimit(pid, resource.RLIMIT_DATA, (cap, hard))
    return running


def post(server, path, body, content_type="application/json"):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("POST", path, body, {"Content-Type": content_type})
    with connection.getresponse() as response:
        answer = response.status, response.read().decode()
    connection.close()
    return answer


def upload(server, path, field, content):
    start = f'--cut\r\nContent-Disposition: form-data; name="{field}"; filename="a"\r\n\r\n'
    return post(server, path, start.encode() + content + b"\r\n--cut--\r\n", FORM)


def white_png(side):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress((b"\0" + b"\xff" * (side // 8)) * side, 1))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def test_a_body_that_says_it_is_too_large_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(
            b"POST /api/games HTTP/1.1\r\nHost: a\r\nContent-Length: 9999999999\r\n\r\n"
        )
        response = HTTPResponse(connection)
        response.begin()
        assert (response.status, response.headers["Connection"]) == (413, "close")
        assert json.load(response) == {"errors": {"__all__": ["The request is larger than 1 MB."]}}


def test_a_body_with_no_length_is_refused_when_it_passes_the_limit(server):
    chunks = (bytes(MEGABYTE) for _ in range(2 * ROOM_TO_GROW // MEGABYTE))
    assert post(server, "/api/games", chunks)[0] == 413
    assert post(server, "/api/games", iter([b'{"admin_code":', b' "abcd"}']))[0] == 201


def test_the_limit_is_one_megabyte_to_the_byte(server):
    bodies = (b'{"admin_code": "abcd"}'.ljust(MEGABYTE + extra) for extra in (0, 1))
    assert [post(server, "/api/games", body)[0] for body in bodies] == [201, 413]


@pytest.mark.parametrize(
    ("size", "status", "words"),
    [(9 * MEGABYTE, 400, "picture"), (10 * MEGABYTE + 1, 400, "10"), (30 * MEGABYTE, 413, "10 MB")],
)
def test_a_photo_may_be_ten_megabytes(server, size, status, words):
    answer = upload(server, "/join/?format=json", "photo", bytes(size))
    assert (answer[0], words in answer[1]) == (status, True), answer


def test_an_address_has_room_for_two_bodies_of_60_megabytes_and_gets_it_back(server):
    body = b'--cut\r\nContent-Disposition: form-data; name="a"; filename="a"\r\n\r\n'
    body += bytes(60 * MEGABYTE) + b"\r\n--cut--\r\n"
    headers = {"Content-Type": FORM, "Content-Length": len(body) + 1}
    with ExitStack() as stack:
        senders = [HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(8)]
        for sender in senders:
            stack.callback(sender.close)
            sender.request("POST", "/api/saved-clubs", body, headers)
        # The others are answered before their last byte.
        statuses = [stack.enter_context(sender.getresponse()).status for sender in senders[2:]]
        for sender in senders[:2]:
            sender.send(b" ")
            statuses.append(stack.enter_context(sender.getresponse()).status)
    assert statuses == [429] * 6 + [400] * 2
    assert post(server, "/api/saved-clubs", body, FORM)[0] == 400


def test_a_small_photo_of_too_many_pixels_is_refused(server):
    status, answer = upload(server, "/join/?format=json", "photo", white_png(24_000))
    assert (status, "megapixels" in answer) == (400, True), answer


def test_a_small_workbook_that_unpacks_too_far_is_refused(server):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("[Content_Types].xml", "<Types/>")
        with workbook.open("xl/workbook.xml", "w") as part:
            for _ in range(ROOM_TO_GROW // MEGABYTE + 50):
                part.write(b" " * MEGABYTE)
    status, answer = upload(server, "/api/structures/import", "file", packed.getvalue())
    assert (status, "20" in answer) == (400, True), answer


@pytest.mark.parametrize("item", [b"0,", b"[],", b"{},", b'"ab",', b'{"type":"noted","at":1},'])
def test_a_saved_game_of_millions_of_items_is_refused(server, item):
    log = item * (9 * MEGABYTE // len(item))
    content = b'{"format":"blindup-game","version":1,"name":"","saved_at":1,"log":[%b0]}' % log
    status, answer = upload(server, "/api/saved-games", "file", content)
    assert (status, "saved game" in answer) == (400, True), answer


@pytest.mark.parametrize(
    "fields",
    [
        {"name": "x" * 61},
        {"players": 10**9},
        {"names": ["a"] * 100_000},
        {"rows": [{"minutes": 1}] * 50_000},
        {"stack": "9" * 500_000},
    ],
    ids=lambda fields: next(iter(fields)),
)
def test_a_field_past_its_range_is_refused_by_name(server, fields):
    status, answer = server.request("/api/games", {"admin_code": "abcd", **fields})
    assert (status, answer["errors"].keys()) == (400, fields.keys())


def test_a_twisted_that_lacks_what_is_used_is_named(monkeypatch):
    from blindup.hosting import bounded_daphne

    assert bounded_daphne.unfit_library() is None
    monkeypatch.setattr(bounded_daphne, "Request", lambda channel: None)
    assert bounded_daphne.unfit_library() == "Twisted"


def test_an_address_may_be_64_kilobytes(server):
    assert server.request("/api/time?" + "x" * 60_000)[0] == 200


def test_a_viewer_may_send_a_kilobyte_and_is_sent_more(server):
    address = f"ws://127.0.0.1:{server.port}/ws/games/{server.new_game().code}"
    with connect(address, proxy=None) as screen:
        assert len(screen.recv(60)) > 1_024
        screen.send('{"type": "time"}'.ljust(1_024))
        while json.loads(screen.recv(60))["type"] != "time":
            pass
        screen.send('{"type": "time"}'.ljust(1_025))
        with pytest.raises(ConnectionClosed):
            screen.recv(60)
