"""The game code in a photo of its QR code."""

import zxingcpp
from PIL import Image

from blindup.common import pictures
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.codes import read_game_code

# What cameras and screenshots make. Some of Pillow's other readers start outside programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_QR_ONLY = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
_MID_GREY = 128


def read_photo(content: bytes) -> str:
    """The code of the game whose QR code this picture shows. Nothing else is taken from it."""
    found = pictures.read_picture(content, _FORMATS, _barcodes_in)
    if not found:
        raise Problem(
            "no_qr_code",
            _("No QR code can be seen in that picture. Move closer, or type the game code."),
        )
    for barcode in found:
        try:
            return read_game_code(barcode.text)
        except Problem:
            continue  # The menu's or the Wi-Fi's may be in the picture too.
    raise Problem("other_qr_code", _("That QR code does not belong to a game."))


def _barcodes_in(picture: Image.Image) -> list[zxingcpp.Barcode]:
    return zxingcpp.read_barcodes(_flattened(picture), _QR_ONLY)


def _flattened(picture: Image.Image) -> Image.Image:
    # A JPEG can be decoded straight to grey, in a third of the memory.
    picture.draft("L", picture.size)
    if not picture.has_transparency_data:
        return picture.convert("L")
    # On grey, both a black and a white code stand out.
    ground = Image.new("L", picture.size, _MID_GREY)
    layer = picture if picture.mode == "RGBA" else picture.convert("LA")
    ground.paste(layer.convert("L"), mask=layer.getchannel("A"))
    return ground
