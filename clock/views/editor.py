"""The level editor during a game, while the clock runs on."""

import uuid
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from math import gcd
from typing import Any, NamedTuple, Self

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from blindup.common import redrawing
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.commands import read_command
from clock.game.events.timing import blinds_of
from clock.game.refusals import Refusal
from clock.game.rights import HOST
from clock.game.timing.editing import keeps_blinds, locked_rows
from clock.game.timing.ending import is_steered
from clock.models import Game
from clock.now import now
from clock.storage import writer
from clock.views.guards import admin_page
from structure.editor.base import Editor
from structure.editor.drafts import Draft
from structure.editor.marks import Marks, followed, marks_of
from structure.planning.rows import (
    Break,
    Level,
    Row,
    amounts_of,
    levels_in,
    planned_rows,
    rows_as_json,
)
from structure.sheets.sheet import Sheet


@admin_page
def levels(request: HttpRequest, game: Game) -> HttpResponse:
    redrawing.post_again(request, do="resume")
    try:
        return _GameEditor(request, game).respond()
    except Game.DoesNotExist:
        return redirect("clock:admin", game.code)


class _Seen(NamedTuple):
    """The rows that the page was opened with, and what the host has been warned of since."""

    blinds: str
    rest: str
    warning: str = ""

    @classmethod
    def of(cls, rows: Sequence[Row], marks: Marks) -> Self:
        rest = [(row.kind, row.minutes, row.note) for row in rows]
        return cls(_blinds_key(rows), _key((rest, marks)))

    @classmethod
    def read(cls, posted: str | None) -> Self | None:
        return None if posted is None else cls(*f"{posted}  ".split(" ")[:3])


def _blinds_key(rows: Sequence[Row]) -> str:
    return _key(list(map(blinds_of, levels_in(rows))))


def _key(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]


def _with_blinds_of(source: Sequence[Row], rows: Sequence[Row]) -> list[Row]:
    levels = iter(levels_in(source))
    return [
        replace(next(levels, row), minutes=row.minutes, note=row.note, overtime=row.overtime)
        if isinstance(row, Level)
        else row
        for row in rows
    ]


class _GameEditor(Editor):
    template_name = "structure/editor/game.html"

    def __init__(self, request: HttpRequest, game: Game) -> None:
        self._game, rows = game, game.state.rows
        # The typed rows follow those that were locked when the page was opened.
        counts = {str(count): count for count in range(len(rows) + 1)}
        locked = counts.get(request.POST.get("locked", ""), locked_rows(game.state, now()))
        coming = planned_rows(rows[locked:]) or rows[locked:]
        self._current = _Seen.of([*rows[:locked], *coming], marks_of(game.state.structure))
        self._seen = _Seen.read(request.POST.get("seen")) or self._current
        super().__init__(request, coming, rows[:locked], marks_of(game.state.structure))

    def smallest_chip(self) -> int:
        """Of those that are still on the tables."""
        state = self._game.state
        gone = {one.value for one in state.structure.colour_ups if one.row < len(self.locked)}
        left = gcd(*(value for value in state.chip_values if value not in gone))
        return left if gone and left else state.settings.smallest_chip

    def save(self, rows: Sequence[Row]) -> HttpResponse:
        if _blinds_key([*self.locked, *rows]) == self._seen.blinds:
            # The host has changed no blinds, so those that steering has changed meanwhile stay.
            rows = _with_blinds_of(self._game.state.rows[len(self.locked) :], rows)
            seen = self._seen._replace(blinds=self._current.blinds)
        else:
            seen = self._seen
        # A second tap on Save finds its own changes there, and has nothing left to do.
        if not self._is_saved(rows):
            self._ask_first(seen, rows)
            self._send(rows)
        return redirect("clock:admin", self._game.code)

    def _is_saved(self, rows: Sequence[Row]) -> bool:
        structure = self._game.state.structure
        are_same = list(rows) == planned_rows(structure.rows[len(self.locked) :])
        return are_same and self.marks.items() <= marks_of(structure).items()

    def _ask_first(self, seen: _Seen, rows: Sequence[Row]) -> None:
        if (seen.blinds, seen.rest) != (self._current.blinds, self._current.rest):
            self._seen = self._current
            raise Problem(
                "rows_changed",
                _("The levels were changed on another screen. Save again to replace them."),
            )
        if unseen := set(self._unpayable()) - set(self.request.POST.get("warned", "").split()):
            text = _(
                "No chip on the tables can pay %(amount)s, so nothing was saved. Change it, or"
                " save again to keep it."
            )
            raise Problem("off_chip", text, amount=min(map(int, unseen)))
        state = self._game.state
        ends_steering = is_steered(state) and not keeps_blinds(state.rows, [*self.locked, *rows])
        if ends_steering and not seen.warning:
            self._seen = seen._replace(warning="steering")
            text = _(
                "Your own blinds are not steered to end in time, so nothing was saved. Save again"
                " to keep them, and end the steering."
            )
            raise Problem("ends_steering", text)

    def _unpayable(self) -> list[str]:
        chip = self.smallest_chip()
        return [str(amount) for amount in set(amounts_of(self.valid_rows())) if amount % chip]

    def _send(self, rows: Sequence[Row]) -> None:
        fields = {"rows": rows_as_json([*self.locked, *rows]), **self.marks}
        command = read_command({"id": uuid.uuid4().hex, "type": "set_rows", **fields})
        try:
            writer.execute(self._game, command, HOST)
        except Refusal as refusal:
            if refusal.code != "rows_played":
                raise
            self._catch_up()
            text = _(
                "The clock has moved on to a row that you changed, so nothing was saved. That row"
                " stays as it was. Check your other changes, and save again."
            )
            raise Problem("rows_played", text) from refusal

    def _catch_up(self) -> None:
        """Lock the rows that have begun since the page was opened, and drop their drafts."""
        rows, old = self._game.state.rows, self.outline()
        locked = locked_rows(self._game.state, now())
        for begun in rows[len(self.locked) : locked]:
            if draft := _draft_for(begun, self.drafts, coming=rows[locked:]):
                self.drafts.remove(draft)
        self.locked = rows[:locked]
        self.marks = followed(self.marks, old, self.outline())

    def wanted(self, sheet: Sheet) -> Sheet:
        """A sheet carries on from the blinds that are being played."""
        played = [row.big for row in self.locked if isinstance(row, Level)]
        if not played:
            return sheet
        rows = sheet.rows
        higher = (
            at for at, row in enumerate(rows) if isinstance(row, Level) and row.big > played[-1]
        )
        if (first := next(higher, None)) is None or rows[first] not in planned_rows(rows):
            text = _("No level of this sheet has a big blind above the current one, %(big)s.")
            raise Problem("sheet_too_low", text, big=played[-1])
        if first and isinstance(rows[first - 1], Break) and isinstance(self.locked[-1], Level):
            first -= 1
        text = _("Only the levels above the current big blind, %(big)s, are taken.")
        rest = replace(sheet, rows=rows[first:])
        return rest.with_remark(Problem("sheet_cut", text, big=played[-1])) if first else rest

    def page_context(self) -> dict[str, Any]:
        return {
            "game": self._game,
            "back_url": reverse("clock:admin", args=[self._game.code]),
            "locked": rows_as_json(self.locked),
            "locked_count": str(len(self.locked)),
            "seen": " ".join(self._seen),
            "warned": " ".join(self._unpayable()),
            "has_moved_on": locked_rows(self._game.state, now()) > len(self.locked),
        }


def _draft_for(begun: Row, drafts: list[Draft], coming: Sequence[Row]) -> Draft | None:
    """What was typed for a row, unless it was removed."""
    if isinstance(begun, Break):
        return drafts[0] if drafts and drafts[0].is_break else None
    levels = [(draft, draft.row.big) for draft in drafts if isinstance(draft.row, Level)]
    later = {row.big for row in coming if isinstance(row, Level)}
    same = [draft for draft, big in levels[:2] if big == begun.big]
    changed = [draft for draft, big in levels[:1] if big not in later]
    return next(iter(same + changed), None)
