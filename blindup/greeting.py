"""What the command shows once it is serving."""

import os
import sys
import threading
import webbrowser
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import ip_address
from itertools import zip_longest

from django.core.management.color import supports_color
from qrcode import QRCode

from blindup import __version__, addresses

# Indexed by two modules, one above the other. Ink is light, as on most terminals.
_HALF_BLOCKS = "█▀▄ "
_WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"
_WHITE_CELL = "\x1b[107m  \x1b[40m"


@dataclass(frozen=True, slots=True)
class Urls:
    local: str
    network: tuple[str, ...]


def urls_of(interface: str, port: int, public_url: str = "") -> Urls:
    """Where this computer, and other devices, reach a server that listens here."""
    if public_url:
        return Urls(public_url, (public_url,))
    own = "localhost" if ip_address(interface).is_unspecified else interface
    network = tuple(addresses.origin(host, port) for host in addresses.reachable_at(interface))
    return Urls(addresses.origin(own, port), network)


def show(urls: Urls, news: Sequence[str] = ()) -> None:
    lines = [f"Blind Up {__version__} is running.", "", f"  On this computer:  {urls.local}"]
    if urls.network:
        best, *others = urls.network
        lines += [f"  On the network:    {best}", *(f"{'or':>19}  {url}" for url in others), ""]
        lines += [f"  {row}" for row in qr_rows(best, sys.stdout.encoding, supports_color())]
    else:
        lines.append("  Other devices cannot connect: the server is not listening on a network.")
    if news:
        lines += ["", *news]
    text = "\n".join([*lines, "", "Press Ctrl-C to stop. Games are kept."])
    print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding), flush=True)


def qr_rows(text: str, encoding: str, has_colour: bool) -> list[str]:
    """A QR code in whatever the console can draw."""
    code = QRCode(border=2)
    code.add_data(text)
    dark = code.get_matrix()
    if _HALF_BLOCKS.encode(encoding, "replace").decode(encoding) == _HALF_BLOCKS:
        pairs = zip_longest(dark[::2], dark[1::2], fillvalue=[False] * len(dark))
        rows = [
            "".join(_HALF_BLOCKS[2 * top + bottom] for top, bottom in zip(*pair, strict=True))
            for pair in pairs
        ]
    else:
        light = _WHITE_CELL if has_colour else "##"
        rows = ["".join("  " if module else light for module in row) for row in dark]
    return [_WHITE_ON_BLACK.format(row) for row in rows] if has_colour else rows


def open_browser(url: str, *, wait: bool = False) -> None:
    # With no desktop, Python would start a text browser on top of the addresses.
    desktop = ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")
    if sys.platform in ("win32", "darwin") or any(map(os.environ.get, desktop)):
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=not wait).start()
