import io
import re
import sys

import numpy as np
import pytest
import zxingcpp

from blindup.greeting import Urls, qr_rows, show, urls_of
from tests.support.network import pretend_adapters

LINK = "http://192.168.1.20:8000"


def scan(rows):
    """Read rows of text as a dark terminal draws them: each cell twice as tall as it is wide."""
    halves = {"█": (1, 1), "#": (1, 1), "▀": (1, 0), "▄": (0, 1), " ": (0, 0)}
    plain = [re.sub(r"\x1b\[[\d;]+m", "", row.replace("\x1b[107m  ", "##")) for row in rows]
    pixels = [[255 * halves[cell][half] for cell in row] for row in plain for half in (0, 1)]
    picture = np.array(pixels, np.uint8).repeat(4, axis=0).repeat(4, axis=1)
    return [found.text for found in zxingcpp.read_barcodes(picture, try_invert=False)]


@pytest.mark.parametrize("has_colour", [True, False])
@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp1252", "ascii"])
def test_the_qr_code_can_be_printed_and_scanned_on_any_console(encoding, has_colour):
    rows = qr_rows(LINK, encoding, has_colour)
    assert scan([row.encode(encoding).decode(encoding) for row in rows]) == [LINK]


def test_all_interfaces_means_localhost_and_each_network_address(monkeypatch):
    pretend_adapters(monkeypatch, {"eth0": "10.0.0.7", "wlan0": "192.168.1.20"})
    assert urls_of("0.0.0.0", 8000) == Urls("http://localhost:8000", (LINK, "http://10.0.0.7:8000"))


def test_one_interface_means_that_address_alone():
    assert urls_of("192.168.1.20", 8000) == Urls(LINK, (LINK,))
    assert urls_of("127.0.0.1", 8000) == Urls("http://127.0.0.1:8000", ())


def test_a_hosted_site_is_reached_by_its_public_address():
    public = "https://poker.example"
    assert urls_of("0.0.0.0", 8000, public) == Urls(public, (public,))


def test_the_owners_key_is_in_no_link_or_qr_code_for_guests(capsys):
    show(Urls("http://localhost:8000/owner/?key=secret", (LINK,)))
    lines = capsys.readouterr().out.splitlines()
    [with_the_key] = (line for line in lines if "secret" in line)
    assert "On this computer" in with_the_key
    assert scan([line for line in lines if "█" in line]) == [LINK]


def test_an_ascii_console_gets_every_address(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    monkeypatch.setattr(sys, "stdout", console)
    show(Urls("http://localhost:8000", (LINK, "http://café.local")))
    shown = re.findall(r"http\S+", console.buffer.getvalue().decode())
    assert shown == ["http://localhost:8000", LINK, "http://caf?.local"]
