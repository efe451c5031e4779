"""What a sheet says about the end of the rebuys, and about the add-on."""

from collections.abc import Sequence

from structure.planning.rows import Row, numbered
from structure.sheets.vocabulary import LEVEL, says

_REBUYS = r"\b(?:re.?buys?|re.?entry|re.?entries|recaves?|recompras?)"
_LAST = r"\b(?:ends?|last|final|close[sd]?|over|fin|dernier\w*|ende[nt]?|letzte\w*|ultim[ao]s?)\b"
_CLOSING = rf"{_LAST}[\w ]{{0,16}}{_REBUYS}|{_REBUYS}[\w -]{{0,12}}{_LAST}|\brebuyende"
_ADDON = r"\badd.?ons?\b"
# These deny it, or speak of another row.
_NOT_HERE = (
    rf"{LEVEL} ?\d|\b(?:no|sans|pas d.|kein\w*|ohne|sin) ?{_ADDON}"
    r"|\b(?:until|till|next|jusqu\w*|prochaine?|bis|nachste\w*|hasta|proxim[ao])\b"
)
_WORDS = {"last_rebuy_level": _CLOSING, "addon_level": _ADDON}


def marks_in(text: str) -> list[str]:
    """
    >>> marks_in("End of rebuys / Add-on"), marks_in("Rebuys until the end of level 6")
    (['last_rebuy_level', 'addon_level'], [])
    """
    if says(_NOT_HERE, text):
        return []
    return [name for name, pattern in _WORDS.items() if says(pattern, text)]


def noted_marks(rows: Sequence[Row]) -> dict[str, int]:
    """The last level whose note, or whose break's, names each."""
    return {name: level for level, row in numbered(rows) if level for name in marks_in(row.note)}
