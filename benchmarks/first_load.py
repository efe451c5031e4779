"""The bytes that a guest's phone receives on its first visit: the page and all that it names."""

import gzip
import re
from collections.abc import Iterator
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urljoin

from benchmarks.harness.product import Admin, App, names
from benchmarks.harness.table import Line, show

_NAMED_IN = {
    "text/html": re.compile(r'<(?:link|script|img)\b[^>]*\b(?:href|src)="([^"]+)"'),
    "text/javascript": re.compile(r'^(?:import |(?:import|export|}).*\bfrom )"([^"]+)";', re.M),
    "text/css": re.compile(r'(?:@import |url\()"(?!data:)([^"]+)"'),
}


def _sizes(app: App, page: str) -> dict[str, int]:
    """By path, with the headers of each answer."""
    connection, sizes, wanted = HTTPConnection("127.0.0.1", app.port), {}, [page]
    while wanted:
        if (path := wanted.pop()) in sizes:
            continue
        connection.request("GET", path, headers={"Accept-Encoding": "gzip, deflate"})
        response = connection.getresponse()
        body = response.read()
        sizes[path] = len(body) + len(str(response.headers))
        if pattern := _NAMED_IN.get(response.headers.get_content_type()):
            text = gzip.decompress(body) if "Content-Encoding" in response.headers else body
            wanted += [urljoin(path, name) for name in pattern.findall(text.decode())]
    return sizes


def lines() -> Iterator[Line]:
    plans: dict[str, dict[str, Any]] = {
        "": {},
        ", with 20 names and phones on": {"names": names(20), "phones": "ask"},
    }
    with App() as app:
        for kind, plan in plans.items():
            sizes = _sizes(app, f"/g/{Admin(app).new_game(**plan).code}")
            kilobytes = sum(sizes.values()) / 1_000
            yield Line(
                f"first load of the guest screen, compressed{kind}",
                f"{kilobytes:.1f} KB in {len(sizes)} answers, headers included",
                "at most 60 KB",
                kilobytes <= 60,
            )


if __name__ == "__main__":
    show(lines())
