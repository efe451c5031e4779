import gzip
import os
import re

import pytest
from channels.testing import HttpCommunicator
from django.template import Context, Template
from django.templatetags.static import static
from django.utils import translation
from pygments.token import Error

from blindup.asgi import router
from blindup.folders import bundled
from blindup.hosting import static_files

MODULE = "js/words.js"


async def ask(path, method="GET", **headers):
    sent = [(name.replace("_", "-").encode(), value) for name, value in headers.items()]
    communicator = HttpCommunicator(router, method, path, headers=[(b"host", b"clock.test"), *sent])
    answer = await communicator.get_response(timeout=30)
    await communicator.wait(timeout=30)
    return answer["status"], dict(answer["headers"]), answer["body"]


def addresses_in(template):
    return re.findall(r'"(/[^"]+)"', Template("{% load scripts %}" + template).render(Context()))


@pytest.fixture
def folder(settings, tmp_path):
    """Takes the place of the project's static files."""
    settings.STATICFILES_DIRS = [tmp_path]
    static_files.finders.get_finder.cache_clear()
    static_files._read.cache_clear()
    yield tmp_path
    static_files.finders.get_finder.cache_clear()
    static_files._read.cache_clear()


async def test_a_module_is_kept_for_good_and_compressed_for_those_who_can_read_that():
    status, headers, body = await ask(static(MODULE), accept_encoding=b"gzip, deflate")
    assert (status, headers[b"content-encoding"]) == (200, b"gzip")
    assert headers[b"content-type"] == b"text/javascript; charset=utf-8"
    assert headers[b"cache-control"] == b"max-age=31536000, immutable"
    assert gzip.decompress(body) == (await ask(static(MODULE)))[2]
    assert b"export const gettext" in gzip.decompress(body)


async def test_head_gives_the_length_and_no_body():
    _, headers, body = await ask(static(MODULE), "HEAD")
    assert (int(headers[b"content-length"]), body) == (len((await ask(static(MODULE)))[2]), b"")


@pytest.mark.parametrize("name", ["", "js", "js/none.js", "../manage.py", "%00"])
async def test_nothing_else_is_served(name):
    assert (await ask(static(name)))[0] == 404


async def test_the_proxy_finds_what_it_asks_for():
    probe = re.search(r"health_uri (\S+)", (bundled("deploy") / "Caddyfile").read_text())[1]
    assert (await ask(probe))[0] == 200


@pytest.mark.parametrize("prefix", ["/assets/0123456789ab/", "/static/"])
async def test_another_releases_address_gives_no_file_and_nothing_to_keep(prefix):
    _, headers, body = await ask(prefix + MODULE)
    assert headers[b"cache-control"] == b"no-store"
    assert b"location.reload()" in body
    assert b"export" not in body
    status, headers, _ = await ask(f"{prefix}css/base.css")
    assert (status, headers[b"cache-control"]) == (404, b"no-store")


@pytest.mark.parametrize(
    ("name", "source", "sent"),
    [
        (
            "js/a.js",
            "// Why.\n/**\n * What.\n */\nf(/** @type {A} */ (a));\n",
            "\n\n\n\nf( (a));\n",
        ),
        ("js/a.js", 'f(`\n  //${a ? `/* é */` : "//"}`, /[/*]\\//);\n', None),
        ("js/a.js", "f(() => /[//]/);\n", None),
        ("css/a.css", "a { top: 0 !important; }\n", None),
        ("css/a.css", '/* Why. */\na { content: "/* é */"; }\n', '\na { content: "/* é */"; }\n'),
    ],
)
async def test_only_comments_are_left_out_and_lines_keep_their_numbers(folder, name, source, sent):
    (folder / name).parent.mkdir()
    (folder / name).write_text(source, encoding="utf-8")
    assert (await ask(static(name)))[2].decode() == (sent or source)


def test_the_lexer_follows_every_script_so_it_takes_no_code_for_a_comment():
    for path in bundled("static").rglob("*.js"):
        tokens = static_files.ScriptLexer().get_tokens(path.read_text(encoding="utf-8"))
        assert [text for kind, text in tokens if kind is Error] == [], path


async def test_a_running_process_serves_what_it_started_with(folder):
    (folder / "a.css").write_text("old")
    address = static("a.css")
    (folder / "a.css").write_text("new")
    assert (static("a.css"), (await ask(address))[2]) == (address, b"old")


async def test_while_developing_the_address_follows_the_content_alone(folder, settings):
    settings.DEBUG = True
    addresses = []
    for changed_at, content in enumerate(["one", "two", "one"]):
        (folder / "a.css").write_text(content)
        os.utime(folder / "a.css", (changed_at, changed_at))
        addresses.append(static("a.css"))
        assert (await ask(addresses[-1]))[2] == content.encode()
    assert addresses[0] == addresses[2] != addresses[1]
    assert (await ask(addresses[1]))[0] == 404


def test_a_page_names_once_all_that_its_modules_import_at_their_start(folder):
    modules = {
        "a.js": 'import {\n  b,\n} from "./in/b.js";\n/** @type {import("./no.js").No} */',
        "in/b.js": 'import "../a.js";\nexport { c } from "../c.js";\nimport("./later.js");',
        "c.js": "",
        "d.js": 'import { c } from "./c.js";',
    }
    (folder / "in").mkdir()
    for name, source in modules.items():
        (folder / name).write_text(source)
    assert addresses_in('{% module "a.js" %}{% module "d.js" %}') == list(map(static, modules))


async def test_each_language_has_its_words_at_an_address_of_its_own():
    for language, word in {"es": b"Ciega grande", "de-at": b"Spieler"}.items():
        with translation.override(language):
            (address,) = addresses_in("{% words %}")
        assert word in (await ask(address))[2]


def test_the_words_at_their_plain_address_are_not_sent_again(client):
    etag = client.get("/words.js")["ETag"]
    assert client.get("/words.js", headers={"If-None-Match": etag}).status_code == 304
