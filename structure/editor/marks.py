"""Where rebuys close and the add-on is sold, while the rows move around them."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from structure.editor.entries import title_of
from structure.planning.rows import Break, Row, Structure, numbered
from structure.planning.windows import level_followed
from structure.sheets.rebuy_notes import noted_marks

_LABELS = {"last_rebuy_level": _("Last rebuys"), "addon_level": _("Add-on")}

# Level numbers by those names, for what is sold.
Marks = dict[str, int]


def marks_of(structure: Structure) -> Marks:
    return {name: level for name in _LABELS if (level := getattr(structure, name))}


def posted_marks(posted: Mapping[str, Any]) -> Marks:
    typed = {name: posted.get(name, "")[:4] for name in _LABELS}
    return {name: max(int(text), 1) for name, text in typed.items() if text.isdecimal()}


def followed(marks: Marks, old: Sequence[Row], new: Sequence[Row]) -> Marks:
    return {name: level_followed(level, old, new) or level for name, level in marks.items()}


def as_noted(marks: Marks, rows: Sequence[Row], levels: range) -> Marks:
    """Moved to where a sheet's notes put them, unless they have passed. They stay in order."""
    movable = [name for name in marks if marks[name] >= levels.start]
    noted = {name: at for name, at in noted_marks(rows).items() if name in movable and at in levels}
    moved = marks | noted
    if len(noted) == 1 and len(movable) == len(_LABELS):
        were_together = len(set(marks.values())) == 1
        if moved["addon_level"] < moved["last_rebuy_level"] or (
            were_together and "last_rebuy_level" in noted
        ):
            return dict.fromkeys(_LABELS, *noted.values())
    return moved


def tags(marks: Marks, rows: Sequence[Row]) -> dict[int, list[str]]:
    """The labels to show on each row that has any."""
    ends = _ends(rows)
    found: dict[int, list[str]] = {}
    for name, level in marks.items():
        if level in ends:
            found.setdefault(ends[level], []).append(str(_LABELS[name]))
    return found


def menus(marks: Marks, rows: Sequence[Row], levels: range) -> list[dict[str, Any]]:
    with_break = {level for level, at in _ends(rows).items() if isinstance(rows[at], Break)}
    return [
        {
            "name": name,
            "label": _LABELS[name],
            "value": str(level),
            "choices": [
                (str(number), title_of(number, is_break=number in with_break))
                for number in sorted({*levels, level})
            ],
        }
        for name, level in marks.items()
    ]


def _ends(rows: Sequence[Row]) -> dict[int, int]:
    """The index of each level's last row, which is its break if it has one."""
    return {number: at for at, (number, _row) in enumerate(numbered(rows))}
