"""Which requests wait for which."""

import asyncio
from threading import Event

import pytest
from channels.testing import HttpCommunicator
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path

from blindup.hosting.handler import BULKY_BYTES, READERS_AT_ONCE, OneThreadHandler
from blindup.hosting.limits import CALCULATIONS_AT_ONCE
from blindup.hosting.view_limits import limited

pytestmark = pytest.mark.urls(__name__)

released, begun = Event(), []


def stuck(request):
    begun.append(request.GET.get("who"))
    released.wait(60)
    return HttpResponse()


async def pieces():
    yield b"in "
    yield b"pieces"


urlpatterns = [
    path("read", stuck),
    path("calculate", limited(costly=True)(lambda request: stuck(request))),
    path(
        "<code>/do",
        limited(code_gate=lambda payer, code: code)(lambda request, code: HttpResponse()),
    ),
    path("quick", limited(costly=True)(lambda request: HttpResponse())),
    path("stream", lambda request: StreamingHttpResponse(pieces())),
]


@pytest.fixture
def ask(settings):
    settings.MIDDLEWARE = []
    handler = OneThreadHandler()
    released.clear()
    begun.clear()

    async def ask(method, address, body=b"", headers=(), sender="192.0.2.1"):
        client = HttpCommunicator(handler, method, address, headers=headers)
        client.scope["client"] = (sender, 1)
        await client.send_input({"type": "http.request", "body": body})
        client.sent_request = True
        return client

    yield ask
    released.set()


async def upload(ask, address, sender="192.0.2.1", file="a.xlsx", length=100):
    body = f'--cut\r\nContent-Disposition: form-data; name="file"; filename="{file}"\r\n\r\n'
    headers = [(b"content-type", b"multipart/form-data"), (b"content-length", b"%d" % length)]
    return await ask("POST", address, body.encode(), headers, sender)


async def status_of(client):
    return (await client.receive_output(60))["status"]


async def until_begun(count):
    while len(begun) < count:  # noqa: ASYNC110  They begin in other threads.
        await asyncio.sleep(0.01)


async def test_a_command_waits_behind_neither_readers_nor_calculations(ask):
    crowd = [await ask("GET", address) for address in ["/read", "/calculate"] * 20]
    await until_begun(READERS_AT_ONCE + CALCULATIONS_AT_ONCE)
    assert await status_of(await ask("POST", "/FRDAY2/do")) == 200
    assert len(begun) == READERS_AT_ONCE + CALCULATIONS_AT_ONCE
    released.set()
    assert {await status_of(client) for client in crowd} == {200}


async def test_an_address_has_one_upload_at_a_time_and_holds_up_nobody_else(ask):
    crowd = [await upload(ask, "/calculate") for _ in range(20)]
    await until_begun(1)
    assert await status_of(await ask("GET", "/quick")) == 200
    assert await status_of(await upload(ask, "/quick", file="")) == 200
    assert await status_of(await upload(ask, "/quick", sender="192.0.2.2")) == 200
    assert len(begun) == 1
    released.set()
    assert {await status_of(client) for client in crowd} == {200}


async def test_bulky_uploads_take_turns_and_a_photo_passes_them(ask):
    senders = [f"192.0.2.{number}" for number in range(8)]
    crowd = [await upload(ask, "/calculate", one, length=BULKY_BYTES + 1) for one in senders]
    await until_begun(1)
    assert await status_of(await upload(ask, "/quick", sender="192.0.2.99")) == 200
    assert len(begun) == 1
    released.set()
    assert {await status_of(client) for client in crowd} == {200}


async def test_a_reader_who_gives_up_in_the_queue_is_not_served(ask):
    crowd = [await ask("GET", "/read") for _ in range(READERS_AT_ONCE)]
    await until_begun(READERS_AT_ONCE)
    leaver = await ask("GET", "/read?who=leaver")
    await leaver.send_input({"type": "http.disconnect"})
    crowd.append(await ask("GET", "/read"))
    released.set()
    assert {await status_of(client) for client in crowd} == {200}
    await leaver.wait(60)
    assert "leaver" not in begun


async def test_a_streamed_answer_arrives_whole(ask):
    client = await ask("GET", "/stream")
    assert await status_of(client) == 200
    assert [(await client.receive_output(60))["body"] for _ in range(2)] == [b"in ", b"pieces"]
    await client.wait(60)
