"""The tests' own fonts, since a layout depends on them. A Mac or Windows keeps to its system's.

DejaVu Sans is among the widest that a visitor may have. Matplotlib is installed for its copy.
"""

from importlib.metadata import distribution
from xml.sax.saxutils import escape

_CONFIGURATION = """<fontconfig>
  <dir>{fonts}</dir>
  <cachedir>{cache}</cachedir>
  <alias binding="strong"><family>monospace</family>
    <prefer><family>DejaVu Sans Mono</family></prefer></alias>
  <match><edit name="family" mode="append"><string>DejaVu Sans</string></edit></match>
</fontconfig>"""


def own_fonts(folder):
    """The environment in which a browser finds no others."""
    fonts = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf")
    file = folder / "fonts.conf"
    text = _CONFIGURATION.format(fonts=escape(str(fonts)), cache=escape(str(folder / "fonts")))
    file.write_text(text, encoding="utf-8")
    return {"FONTCONFIG_FILE": str(file)}
