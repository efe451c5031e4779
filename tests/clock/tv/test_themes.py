import colorsys
import random

import pytest

from blindup.common.problems import Problem
from clock.tv.themes import READABLE, THEMES, contrast, read_colour, with_accent


def hue(colour):
    return colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))[0]


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_colour_of_a_theme_reads_on_its_grounds(theme):
    inks = (theme.text, theme.quiet, theme.accent, theme.good, theme.bad)
    pairs = [(ink, ground) for ink in inks for ground in theme.grounds]
    pairs += [(theme.break_accent, theme.break_ground), (theme.text, theme.line)]
    pairs += [(theme.overtime_accent, theme.overtime_ground)]
    assert [pair for pair in pairs if contrast(*pair) < READABLE] == []
    assert with_accent(theme, "") == theme


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_any_accent_is_adjusted_until_it_reads(theme):
    chance = random.Random(17)
    accents = [f"#{chance.randrange(2**24):06x}" for _try in range(100)]
    for accent in [*accents, "#000000", "#ffffff", *theme.grounds]:
        adjusted = with_accent(theme, accent).accent
        assert min(contrast(adjusted, ground) for ground in theme.grounds) >= READABLE


@pytest.mark.parametrize(("name", "accent"), [("dark", "#000080"), ("light", "#ffff00")])
def test_an_accent_keeps_its_hue_and_moves_no_further_than_it_must(name, accent):
    theme = with_accent(THEMES[name], accent)
    assert hue(theme.accent) == pytest.approx(hue(accent), abs=0.01)
    assert min(contrast(theme.accent, ground) for ground in theme.grounds) < READABLE + 0.3


@pytest.mark.parametrize("text", ["#12", "red; }", "rgb(999,0,0)", "url(x)", "f" * 500])
def test_what_is_no_colour_is_refused(text):
    with pytest.raises(Problem, match="Enter a colour"):
        read_colour(text)
