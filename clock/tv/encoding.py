"""A logo or a sponsor's picture, made small, and into a format that the oldest TV can show."""

from collections.abc import Iterator
from hashlib import sha256
from io import BytesIO

from PIL import Image, ImageOps

from blindup.common.pictures import read_picture

MOST_BYTES = 150_000

# At the last of these, a byte for each pixel fits, so even noise does.
_LONGEST_SIDES = (1280, 900, 600, 360)
_PNG = b"\x89PNG"


def encoded(content: bytes) -> bytes:
    """Only the pixels are kept, and so not the place where a photo was taken."""
    return read_picture(content, ("PNG", "JPEG", "WEBP"), _small_enough)


def kept_or_encoded(content: bytes) -> bytes:
    """For a picture from a game's file. A JPEG would lose a little each time it was encoded."""
    is_fit = len(content) <= MOST_BYTES and read_picture(content, ("PNG", "JPEG"), _fits)
    return content if is_fit else encoded(content)


def id_of(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def media_type(content: bytes) -> str:
    return "image/png" if content.startswith(_PNG) else "image/jpeg"


def _fits(picture: Image.Image) -> bool:
    return max(picture.size) <= _LONGEST_SIDES[0] and bool(picture.load())


def _small_enough(picture: Image.Image) -> bytes:
    return next(content for content in _encodings(_upright(picture)) if len(content) <= MOST_BYTES)


def _upright(picture: Image.Image) -> Image.Image:
    box = (_LONGEST_SIDES[0],) * 2
    # A JPEG can be decoded straight to a fraction of its size.
    picture.draft("RGB", box)
    if picture.mode.startswith("I"):  # Converting 16 bits of grey would clip them to white.
        picture = picture.point(lambda grey: grey / 256)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    picture = picture if picture.mode == mode else picture.convert(mode)
    picture.thumbnail(box)
    picture = ImageOps.exif_transpose(picture)
    picture.info.clear()
    # Many a screenshot has a channel for transparency and makes no use of it.
    is_opaque = mode == "RGB" or picture.getchannel("A").getextrema()[0] == 255
    return picture.convert("RGB") if is_opaque else picture


def _encodings(picture: Image.Image) -> Iterator[bytes]:
    """The best first."""
    for side in _LONGEST_SIDES:
        picture.thumbnail((side, side))
        # Photographs have too many colours for PNG, which is slow to find that out.
        if picture.getcolors(4_096):
            yield _saved(picture, "PNG")
        if picture.mode == "RGB":
            yield from (_saved(picture, "JPEG", quality=quality) for quality in (88, 70))
        else:
            yield _saved(picture.quantize(), "PNG")


def _saved(picture: Image.Image, kind: str, **options: int) -> bytes:
    content = BytesIO()
    picture.save(content, kind, **options)
    return content.getvalue()
