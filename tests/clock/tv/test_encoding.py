import random
from io import BytesIO

import pytest
from PIL import Image

from blindup.common.problems import Problem
from clock.tv.encoding import MOST_BYTES, encoded, kept_or_encoded
from tests.support.pictures import saved

RED = Image.new("RGB", (40, 20), "red")


def opened(content):
    return Image.open(BytesIO(content))


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_even_noise_is_made_small_enough(mode):
    noise = Image.frombytes(mode, (700, 700), random.Random(1).randbytes(700 * 700 * len(mode)))
    content = encoded(saved(noise, "PNG", compress_level=0))
    assert len(content) <= MOST_BYTES
    assert opened(content).has_transparency_data == (mode == "RGBA")
    assert kept_or_encoded(content) == content


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGB", "WEBP"), ("CMYK", "JPEG"), ("L", "JPEG"), ("P", "PNG"), ("LA", "PNG"), ("1", "PNG")],
)
def test_each_kind_of_picture_becomes_one_that_an_old_tv_shows(mode, kind):
    picture = opened(encoded(saved(RED.convert(mode), kind)))
    assert (picture.format, picture.size) == ("PNG", RED.size)


def test_sixteen_bits_of_grey_stay_grey():
    picture = opened(encoded(saved(Image.new("I;16", (4, 4), 0x8000), "PNG")))
    assert picture.getpixel((0, 0)) == (128, 128, 128)


def test_a_photo_is_turned_upright_and_loses_what_was_written_in_it():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "Taken at 12 Quay Street"})
    content = encoded(saved(RED.resize((3000, 1500)), exif=exif) + b"<script>")
    assert opened(content).size == (640, 1280)
    assert b"Quay" not in content
    assert b"<script>" not in content


@pytest.mark.parametrize(
    "content", [b"", b"<svg/>", saved(RED, "GIF"), saved(RED.resize((400, 400)), "PNG")[:200]]
)
def test_what_is_no_whole_picture_of_ours_is_refused(content):
    for read in (encoded, kept_or_encoded):
        with pytest.raises(Problem, match="Use a JPEG, PNG or WebP"):
            read(content)


def test_too_many_pixels_are_refused_before_they_are_decoded():
    with pytest.raises(Problem, match="10 MB and 25 megapixels"):
        encoded(saved(Image.new("1", (6000, 5000)), "PNG"))
