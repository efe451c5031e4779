"""The services of docker-compose.yml with its proxy's own configuration, on loopback."""

import asyncio
import json
import re
import ssl
from contextlib import closing
from functools import partial
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlencode

import pytest
from websockets.asyncio.client import connect

from benchmarks.harness.services import Proxy
from tests.hosting.conftest import running, started_together
from tests.hosting.test_limits import unknown_codes
from tests.support.server import ADMIN_CODE, wait_until


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, postgresql, redis):
    proxy = Proxy()
    environment = {
        "BLINDUP_URL": proxy.url,
        "BLINDUP_RATE_LIMITS": "on",
        "DATABASE_URL": postgresql.new_database(),
        "REDIS_URL": redis.url,
    }
    with started_together(tmp_path_factory.mktemp("site"), 2, **environment) as proxy.servers:
        proxy.upstreams = [server.port for server in proxy.servers]
        with running(lambda: proxy):
            proxy.trust = ssl.create_default_context(cafile=proxy.authority)
            yield proxy


def ask(proxy, path, body=None, headers=()):
    connection = HTTPSConnection("127.0.0.1", proxy.port, context=proxy.trust, timeout=60)
    connection.request("GET" if body is None else "POST", path, body, dict(headers))
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def new_game(proxy):
    return json.loads(ask(proxy, "/api/games", json.dumps({"admin_code": ADMIN_CODE})).text)


def watch(proxy, code):
    """Not the threaded client, whose two threads can deadlock over one TLS connection."""
    address = f"wss://127.0.0.1:{proxy.port}/ws/games/{code}"
    return connect(address, ssl=proxy.trust, origin=proxy.url, proxy=None, open_timeout=60)


def test_an_admin_signs_in_over_tls_and_no_secret_is_logged(proxy):
    game = new_game(proxy)
    assert game["url"] == f"{proxy.url}/g/{game['code']}"
    page = ask(proxy, f"/g/{game['code']}/login?who=Ann")
    csrf = re.search(r"csrftoken=(\w+)", page.headers["Set-Cookie"])[1]
    headers = {
        "Cookie": f"csrftoken={csrf}",
        "Origin": proxy.url,
        "Content-Type": "application/x-www-form-urlencoded",
    }
    form = urlencode({"csrfmiddlewaretoken": csrf, "admin_code": ADMIN_CODE})
    answer = ask(proxy, f"/g/{game['code']}/login", form, headers)
    assert answer.status == 302
    assert "Secure" in answer.headers["Set-Cookie"]
    assert "max-age" in answer.headers["Strict-Transport-Security"]
    logs = "".join(server.log for server in proxy.servers)
    assert f"127.0.0.1 POST /g/{game['code']}/login 302" in logs
    assert not [secret for secret in (ADMIN_CODE, game["token"], csrf, "Ann") if secret in logs]


def test_a_body_that_is_too_large_is_refused_in_the_apps_own_words(proxy):
    answer = ask(proxy, "/api/games", bytes(1_100_000))
    assert (answer.status, "larger than 1 MB" in answer.text) == (413, True)


@pytest.mark.parametrize("ending", ["/", ""], ids=["with a closing slash", "without"])
def test_the_whole_site_is_served_under_its_own_name_only(proxy, ending):
    proxy.stop()
    proxy.url_as_typed = proxy.url + ending
    proxy.start()
    assert "server_time" in ask(proxy, "/api/time").text
    assert ask(proxy, "/api/time", headers={"Host": "other.test"}).status == 400

    with closing(HTTPConnection("127.0.0.1", proxy.plain_port, timeout=60)) as plain:
        plain.request("GET", "/join/")
        assert re.fullmatch(
            r"https://127.0.0.1(:\d+)?/join/", plain.getresponse().headers["Location"]
        )


async def test_a_game_goes_on_whichever_process_dies(proxy):
    game = new_game(proxy)
    bearer = {"Authorization": f"Bearer {game['token']}"}

    def is_done(command_id):
        command = json.dumps({"id": command_id, "type": "rebuy"})
        return ask(proxy, f"/api/games/{game['code']}/commands", command, bearer).status == 200

    for version, server in enumerate(proxy.servers, start=1):
        server.kill()
        async with asyncio.timeout(60), watch(proxy, game["code"]) as screen:
            assert json.loads(await screen.recv())["version"] == version - 1
            # As on the admin's screen, a command that the proxy failed to deliver is sent again.
            wait_until(partial(is_done, version), "the command is done")
            while json.loads(await screen.recv()).get("version") != version:
                pass
        server.start()


def test_processes_share_one_count_that_a_made_up_header_does_not_dodge(proxy):
    answers = [
        ask(proxy, f"/api/games/{code}", headers={"X-Forwarded-For": f"192.0.2.{number}"})
        for number, code in enumerate(unknown_codes(61))
    ]
    assert [answer.status for answer in answers] == [404] * 60 + [429]
