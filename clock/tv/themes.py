"""The TV's colours, and an accent that reads on all of them."""

import colorsys
from dataclasses import dataclass, replace

from PIL import ImageColor

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _

# WCAG 2.2 AA for text of any size.
READABLE = 4.5
_STEPS = 100


@dataclass(frozen=True, slots=True, kw_only=True)
class Theme:
    """The defaults are those of the style sheets."""

    label: str
    ground: str = "#0b1512"
    card: str = "#12211c"
    line: str = "#24382f"
    edge: str = "#6b8277"
    text: str = "#f3f7f4"
    quiet: str = "#b4c6d2"
    accent: str = "#ffc247"
    good: str = "#5fd99f"
    bad: str = "#ff9d94"
    break_ground: str = "#0c2c4a"
    break_accent: str = "#8fd0ff"
    overtime_ground: str = "#33122b"
    overtime_accent: str = "#ff9ad5"

    @property
    def grounds(self) -> tuple[str, ...]:
        return self.ground, self.card, self.break_ground, self.overtime_ground

    @property
    def is_light(self) -> bool:
        return _luminance(self.ground) > _luminance(self.text)


THEMES = {
    "dark": Theme(label=_("Dark green")),
    "midnight": Theme(
        label=_("Midnight blue"),
        ground="#0a1128",
        card="#141e3f",
        line="#2a3863",
        edge="#7684b0",
        text="#f2f5ff",
        quiet="#adbadd",
        accent="#62d5ff",
        break_ground="#0a332c",
        break_accent="#7df0c4",
    ),
    "velvet": Theme(
        label=_("Red velvet"),
        ground="#2a0910",
        card="#3d111a",
        line="#5e2530",
        edge="#a8737c",
        text="#fff5f0",
        quiet="#ddb5b5",
        accent="#f5cf7a",
        overtime_ground="#25154a",
        overtime_accent="#cdb0ff",
    ),
    "black": Theme(
        label=_("Black"),
        ground="#000000",
        card="#161616",
        line="#3a3a3a",
        edge="#8a8a8a",
        text="#ffffff",
        quiet="#d0d0d0",
        accent="#ffee00",
    ),
    "light": Theme(
        label=_("Light, for a projector"),
        ground="#f6f5f0",
        card="#ffffff",
        line="#cfd2c7",
        edge="#7d8882",
        text="#14201b",
        quiet="#46544c",
        accent="#0f6b47",
        good="#0f6b47",
        bad="#b3261e",
        break_ground="#dcecfa",
        break_accent="#0b5394",
        overtime_ground="#fae1f0",
        overtime_accent="#96176a",
    ),
}


def read_colour(text: str) -> str:
    """
    >>> read_colour("#F80"), read_colour("ff8800"), read_colour("Orange")
    ('#ff8800', '#ff8800', '#ffa500')
    """
    for spelling in (text, f"#{text}"):
        try:
            return "#" + bytes(ImageColor.getrgb(spelling)[:3]).hex()
        except ValueError:
            continue
    raise Problem("colour", _("Enter a colour such as #ff8800, or leave this empty."))


def with_accent(theme: Theme, accent: str) -> Theme:
    """The accent keeps its hue, and is lightened or darkened only as far as it must be."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(accent or theme.accent))
    furthest = 0 if theme.is_light else 1
    for step in range(_STEPS + 1):
        moved = lightness + (furthest - lightness) * step / _STEPS
        channels = colorsys.hls_to_rgb(hue, moved, saturation)
        colour = "#" + bytes(round(255 * channel) for channel in channels).hex()
        if all(contrast(colour, ground) >= READABLE for ground in theme.grounds):
            break
    return replace(theme, accent=colour)


def contrast(one: str, other: str) -> float:
    """
    >>> round(contrast("#000000", "#ffffff"), 2), round(contrast("#777777", "#ffffff"), 2)
    (21.0, 4.48)
    """
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
        for channel in _channels(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _channels(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour.removeprefix("#"))]
