import gzip

import pytest
from channels.testing import HttpCommunicator

from blindup.asgi import router
from blindup.folders import bundled
from blindup.hosting.static_files import lean

MODULE = "js/words.js"
CONTENT = lean((bundled("static") / MODULE).read_bytes())


async def ask(path, method="GET", **headers):
    sent = [(name.replace("_", "-").encode(), value) for name, value in headers.items()]
    communicator = HttpCommunicator(router, method, path, headers=[(b"host", b"clock.test"), *sent])
    answer = await communicator.get_response(timeout=30)
    await communicator.wait(timeout=30)
    return answer["status"], dict(answer["headers"]), answer["body"]


async def test_a_module_is_compressed_for_those_who_can_read_that():
    status, headers, body = await ask(f"/static/{MODULE}", accept_encoding=b"gzip, deflate")
    assert (status, headers[b"content-encoding"]) == (200, b"gzip")
    assert headers[b"content-type"] == b"text/javascript; charset=utf-8"
    assert gzip.decompress(body) == CONTENT
    assert (await ask(f"/static/{MODULE}"))[2] == CONTENT


async def test_a_file_that_has_not_changed_is_not_sent_again():
    _, headers, _ = await ask(f"/static/{MODULE}")
    status, _, body = await ask(f"/static/{MODULE}", if_none_match=headers[b"etag"])
    assert (headers[b"cache-control"], status, body) == (b"no-cache", 304, b"")
    assert (await ask("/static/icon.svg", if_none_match=headers[b"etag"]))[0] == 200


async def test_head_gives_the_length_and_no_body():
    _, headers, body = await ask(f"/static/{MODULE}", "HEAD")
    assert (int(headers[b"content-length"]), body) == (len(CONTENT), b"")


async def test_the_files_of_installed_apps_are_served():
    assert (await ask("/static/django_htmx/django-htmx.js"))[0] == 200


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/static/", "/static/js", "/static/../manage.py", "/static/%00"])
async def test_nothing_else_is_served(path):
    assert (await ask(path))[0] == 404


def test_the_words_are_not_sent_again_either(client):
    etag = client.get("/words.js")["ETag"]
    assert client.get("/words.js", headers={"If-None-Match": etag}).status_code == 304


SOURCE = b"""// A script.
/**
 * @param {string} a
 */
function f(a) {
  // Why.
  /** @type {string} */ (a).trim(); /* kept */
  return `//${a}` + "/* text */";
}
"""


def test_a_file_is_sent_without_its_comments_and_each_line_keeps_its_number():
    assert lean(SOURCE).decode().splitlines() == [
        *[""] * 4,
        "function f(a) {",
        "",
        "/** @type {string} */ (a).trim(); /* kept */",
        'return `//${a}` + "/* text */";',
        "}",
    ]
