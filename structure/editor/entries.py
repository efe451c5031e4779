"""The rows of the editor as its page shows them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from blindup.common import formats
from structure.editor.drafts import Draft
from structure.planning.rows import Row, levels_in
from structure.sheets.editing import oddities


@dataclass(frozen=True, slots=True)
class Box:
    """One input. Widgets would take seconds to render for 500 rows."""

    name: str
    label: str
    value: str
    errors: list[str]


@dataclass(frozen=True, slots=True)
class Entry:
    # Text, because it goes into names, where a template must not group its digits.
    index: str
    number: int | None
    title: str
    figures: list[Box]
    note: Box
    ante_kind: Box | None
    warnings: list[str]
    tags: Sequence[str]

    @property
    def wrong(self) -> list[Box]:
        boxes = (*self.figures, self.note, self.ante_kind)
        return [box for box in boxes if box and box.errors]


def entries(
    locked: Sequence[Row], drafts: Sequence[Draft], chip: int, tags: Mapping[int, list[str]]
) -> Iterator[Entry]:
    """`tags` are by the index of the row, counting the locked ones."""
    valid = [draft.row for draft in drafts if draft.row]
    odd = iter(oddities([*locked, *valid], chip)[len(locked) :])
    number = len(levels_in(locked))
    for index, draft in enumerate(drafts):
        number += not draft.is_break
        boxes = {name: _box(draft, name) for name in draft.fields}
        note, ante_kind = boxes.pop("note"), boxes.pop("ante_kind", None)
        yield Entry(
            index=str(index),
            number=None if draft.is_break else number,
            title=title_of(number, is_break=draft.is_break),
            figures=list(boxes.values()),
            note=note,
            ante_kind=ante_kind,
            warnings=[formats.explain(problem) for problem in next(odd)] if draft.row else [],
            tags=tags.get(len(locked) + index, ()),
        )


def _box(draft: Draft, name: str) -> Box:
    errors = list(map(str, draft.errors.get(name, ())))
    return Box(name, str(draft.fields[name].label), draft.data.get(name, ""), errors)


def title_of(number: int, *, is_break: bool) -> str:
    if not is_break:
        return _("Level %(number)d") % {"number": number}
    return _("Break after level %(number)d") % {"number": number} if number else _("Break")
