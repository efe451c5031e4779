import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from blindup.common.pictures import MOST_BYTES
from blindup.common.problems import Problem
from clock.joining.photos import read_photo
from tests.support.pictures import photo_of, qr_picture, saved

SOUND_FILES = {kind: saved(qr_picture(), kind) for kind in ("PNG", "JPEG", "GIF")}


def outcome(content):
    try:
        return read_photo(content)
    except Problem as problem:
        return problem.code


@pytest.mark.parametrize("angle", [0, 17, 45, 90, 180, 250])
def test_a_photo_is_read_at_any_angle(angle):
    assert read_photo(saved(photo_of(qr_picture(), angle=angle), quality=50)) == "K7M4QX"


@pytest.mark.parametrize("change", [ImageOps.invert, ImageOps.mirror])
def test_an_inverted_or_mirrored_code_is_read(change):
    assert read_photo(saved(change(photo_of(qr_picture())))) == "K7M4QX"


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("JPEG", "CMYK"),
        ("PNG", "1"),
        ("PNG", "P"),
        ("PNG", "RGBA"),
        ("WEBP", "RGB"),
        ("GIF", "P"),
        ("BMP", "RGB"),
        ("TIFF", "RGB"),
    ],
)
def test_every_usual_kind_of_file_is_read(kind, mode):
    assert read_photo(saved(qr_picture().convert(mode), kind)) == "K7M4QX"


@pytest.mark.parametrize("ink", ["black", "white"])
def test_a_code_on_a_transparent_ground_is_read(ink):
    picture = Image.new("RGB", qr_picture().size, ink)
    picture.putalpha(ImageOps.invert(qr_picture()))
    assert read_photo(saved(picture, "PNG")) == "K7M4QX"


def test_a_game_is_picked_out_from_among_other_codes():
    table = Image.new("L", (900, 300), 255)
    table.paste(qr_picture("WIFI:S:Anchor;T:WPA;P:letmein;;"), (0, 0))
    table.paste(qr_picture(), (300, 0))
    table.paste(qr_picture("https://menu.example/"), (600, 0))
    assert read_photo(saved(table)) == "K7M4QX"


def test_each_refusal_names_its_cause():
    assert outcome(saved(qr_picture("https://menu.example/"))) == "other_qr_code"
    assert outcome(saved(Image.new("L", (1, 1)))) == "no_qr_code"
    assert outcome(b"%PDF-1.7") == "not_a_picture"
    assert outcome(saved(qr_picture(), "EPS")) == "not_a_picture"
    assert outcome(saved(qr_picture(), "PNG")[:200]) == "not_a_picture"


def test_ten_megabytes_is_the_limit():
    content = saved(qr_picture()).ljust(MOST_BYTES, b"\0")
    assert (outcome(content), outcome(content + b"\0")) == ("K7M4QX", "too_large")


@pytest.mark.parametrize("size", [(10_000, 5_001), (20_000, 10_000)])
def test_more_than_fifty_megapixels_is_refused(size):
    assert outcome(saved(Image.new("1", size), "PNG")) == "too_large"


@pytest.mark.parametrize(
    ("kind", "mode", "options", "most"),
    [
        ("WEBP", "RGB", {"method": 0}, 13),
        ("PNG", "1", {}, 25),
        ("JPEG", "L", {"progressive": True}, 25),
    ],
)
def test_a_kind_that_is_costly_to_decode_may_have_fewer_pixels(kind, mode, options, most):
    with pytest.raises(Problem, match=f"{most} megapixels"):
        read_photo(saved(Image.new(mode, (most * 200 + 1, 5_000)), kind, **options))


@given(st.sampled_from(list(SOUND_FILES)), st.integers(0, 400), st.binary(max_size=2))
def test_a_damaged_file_is_read_rightly_or_refused(kind, at, damage):
    content = SOUND_FILES[kind]
    damaged = content[:at] + damage + content[at + 1 :]
    assert outcome(damaged) in {"K7M4QX", "not_a_picture", "no_qr_code", "too_large"}
