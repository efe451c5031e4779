"""The command, run as its own process and always on loopback."""

import errno
import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from threading import Thread
from unittest.mock import Mock

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from blindup import __version__, cli
from tests.support.command import blindup
from tests.support.server import ROOT, Server, free_port, wait_until

DAY = 24 * 3_600

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs signals and a shell")


def greeting_of(process):
    lines = []
    while "Ctrl-C" not in "".join(lines):
        lines.append(process.stdout.readline())
        assert lines[-1], process.stderr.read()
    return "".join(lines)


def refusal_of(data_dir, *arguments):
    with blindup(data_dir, "--no-browser", *arguments) as process:
        output, errors = process.communicate(timeout=60)
    assert (process.returncode, output) == (1, "")
    [line] = errors.splitlines()
    return line


def test_it_tells_its_version(tmp_path):
    with blindup(tmp_path, "--version") as process:
        assert process.stdout.read() == f"blindup {__version__}\n"


@posix_only
def test_it_serves_opens_the_browser_and_stops_quietly(tmp_path):
    port, opened, browser = free_port(), tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o700)
    data_dir = tmp_path / "new" / "data"
    with blindup(data_dir, "--port", port, BROWSER=str(browser)) as process:
        greeting = greeting_of(process)
        link = f"http://127.0.0.1:{port}/owner/?key={(data_dir / 'owner-key').read_text()}"
        assert f"On this computer:  {link}\n" in greeting
        left_open = HTTPConnection("127.0.0.1", port)
        left_open.request("GET", "/words.js")
        assert left_open.getresponse().status == 200
        url = wait_until(lambda: opened.exists() and opened.read_text(), "the browser opens")
        assert url == f"{link}\n"

        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60) == ("", "")
        assert process.returncode == 0
        left_open.close()


def test_it_listens_on_ipv6(tmp_path):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    port = free_port()
    with blindup(tmp_path, "--host", "[::1]", "--port", port, "--no-browser") as process:
        assert f"http://[::1]:{port}" in greeting_of(process)
        socket.create_connection(("::1", port)).close()


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is in use" in refusal_of(tmp_path, "--port", port)


@posix_only
def test_a_second_start_opens_the_browser_on_the_first(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o700)
    with Server(tmp_path) as first:
        with blindup(tmp_path, "--port", first.port, BROWSER=str(browser)) as second:
            said = second.communicate(timeout=60)
        assert said == (f"Blind Up is already running, at {first.local_url}\n", "")
        assert (second.returncode, opened.read_text()) == (0, f"{first.local_url}\n")


@pytest.mark.parametrize(
    "answer", [b"<html>", b"[]", b'{"info": {"title": "Blind Up", "version": "0.9"}}']
)
def test_another_program_or_release_on_the_port_is_not_opened(answer):
    def answer_once():
        with other.accept()[0] as asker:
            asker.recv(4_096)
            asker.sendall(b"HTTP/1.0 200 OK\r\n\r\n" + answer)

    with socket.create_server(("127.0.0.1", 0)) as other:
        Thread(target=answer_once, daemon=True).start()
        with pytest.raises(SystemExit, match="is in use"):
            cli.main(["--host", "127.0.0.1", "--port", str(other.getsockname()[1])])


@pytest.mark.parametrize("port", ["0", "65536", "eighty"])
def test_a_bad_port_gets_one_line(tmp_path, port):
    assert "a number from 1 to 65535" in refusal_of(tmp_path, "--port", port)


def test_a_data_folder_that_cannot_be_written_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "data"
    assert f"Cannot write to the data folder {folder}" in refusal_of(folder)


def test_a_database_that_cannot_be_opened_gets_one_line(tmp_path):
    (tmp_path / "blindup.sqlite3").mkdir()
    assert "The database cannot be used" in refusal_of(tmp_path)


@posix_only
def test_the_open_file_limit_is_raised():
    script = (
        "from resource import *; from blindup.startup import raise_open_file_limit;"
        "setrlimit(RLIMIT_NOFILE, (256, 1000)); raise_open_file_limit();"
        "print(getrlimit(RLIMIT_NOFILE))"
    )
    limits = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert limits == "(1000, 1000)\n"


def leave_an_expired_game(data_dir):
    with Server(data_dir) as server:
        server.move_time(-8 * DAY)
        server.new_game()


def games_in(data_dir):
    with closing(sqlite3.connect(data_dir / "blindup.sqlite3")) as database:
        return database.execute("SELECT COUNT(*) FROM clock_game").fetchone()[0]


def test_purge_deletes_the_expired_games(tmp_path):
    leave_an_expired_game(tmp_path)
    with blindup(tmp_path, "purge") as process:
        assert process.communicate(timeout=60) == ("Deleted 1 expired game.\n", "")
    assert games_in(tmp_path) == 0


def test_one_start_with_the_date_8_days_ahead_loses_no_game(tmp_path):
    with Server(tmp_path) as server:
        game = server.new_game()
        before = game.do("resume")
        server.kill()
        server.seconds_ahead = 8 * DAY
        server.start()
        assert game.send("pause")[0] == 404
        server.move_time(-8 * DAY, "step")
        after = game.snapshot()
    assert (after["version"], after["row"]) == (before["version"], before["row"])


@pytest.mark.parametrize("step", [10 * DAY, -3_600])
def test_a_running_game_stays_where_it_was_when_the_clock_is_set(tmp_path, step):
    with Server(tmp_path) as server:
        game = server.new_game()
        game.do("resume")
        server.move_time(70 * 60)
        before = game.snapshot()
        server.move_time(step, "step")
        after = game.snapshot()
    assert after["server_time"] - before["server_time"] == pytest.approx(step * 1_000, abs=60_000)
    assert after["row"] == before["row"] > 0
    assert 0 <= before["remaining_ms"] - after["remaining_ms"] < 60_000


def test_a_backup_made_while_serving_restores_its_games(tmp_path):
    restored = tmp_path / "restored" / "blindup.sqlite3"
    restored.parent.mkdir()
    with Server(tmp_path) as server:
        game = server.new_game()
        game.do("rebuy")
        with blindup(tmp_path, "backup", restored) as process:
            assert process.communicate(timeout=60) == (f"Backed up to {restored}.\n", "")
    with Server(restored.parent) as game.server:
        assert game.snapshot()["counters"]["rebuys"] == 1


def test_a_backup_of_the_wrong_folder_gets_one_line(tmp_path):
    assert "There are no games in" in refusal_of(tmp_path, "backup", tmp_path / "copy")


@pytest.mark.parametrize("arguments", [["backup"], ["club-key"], ["purge", "now"]])
def test_a_command_without_its_argument_says_how_it_is_used(arguments):
    with pytest.raises(SystemExit, match=f"Use it like this: blindup {arguments[0]}"):
        cli.main(arguments)


def test_a_first_start_on_a_full_disk_gets_one_line(tmp_path, monkeypatch):
    monkeypatch.setattr("django.setup", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
    with pytest.raises(SystemExit, match="blindup: The disk is full"):
        cli.main(["purge"])


def test_a_viewer_may_send_one_kilobyte_at_most(tmp_path):
    def question(size):
        return '{"type": "time", "sent": 7}'.ljust(size)

    with Server(tmp_path) as server:
        url = f"ws://127.0.0.1:{server.port}/ws/games/{server.new_game().code}"
        with connect(url, proxy=None) as viewer:
            assert len(viewer.recv(60)) > 1_024, "the limit is not for the snapshot"
            viewer.send(question(1_024))
            assert '"sent"' in viewer.recv(60)
            viewer.send(question(1_025))
            with pytest.raises(ConnectionClosed):
                viewer.recv(60)
