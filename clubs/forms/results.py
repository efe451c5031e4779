"""The rows in which a night's results are typed."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from copy import copy
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from blindup.common import redrawing
from blindup.common.fields import WholeNumberField
from blindup.common.forms import EditForm
from clubs.forms.fields import AmountField, NameField, UnitsField
from clubs.members import Directory
from clubs.models import Member, Night, Result
from clubs.rules.nights import shifted
from structure.planning.settings import MOST_PLAYERS

# A request holds 4,500 fields. A new row has 7, and a stored one 14.
ROWS_ON_A_PAGE = 200
MOST_ROWS = 400
ROWS_AT_A_TIME = 10
MOST_PURCHASES = 10_000

_OF_THE_PLAYER = ("knockouts", "rebuys", "extras")
_OF_THE_PLACE = ("brought", "prize")


class ResultRow(EditForm):
    place = WholeNumberField(label=_("Place"), min_value=1, max_value=MOST_PLAYERS, required=False)
    name = NameField(label=_("Name"), required=False, widget=forms.TextInput({"list": "members"}))
    brought = UnitsField(label=_("Points"), required=False)
    knockouts = UnitsField(label=_("Knock-outs"), min_value=0, required=False)
    rebuys = WholeNumberField(label=_("Rebuys"), max_value=MOST_PURCHASES, required=False)
    extras = AmountField(label=_("Spent after the buy-in"))
    prize = AmountField(label=_("Prize"))

    def __init__(self, stored: Result | None, number: int, data: Any, has_points: bool) -> None:
        self.stored, self.number = stored, number
        initial = _figures_of(stored) if stored else {"place": number}
        super().__init__(data, initial=initial, prefix=f"row{number}", is_stored=bool(stored))
        if not has_points:
            del self.fields["brought"]

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors:
            return
        if given["name"] and given["place"] is None and given.get("brought") is None:
            self.add_error("place", _("Enter a place."))
        has_figures = any(given[name] for name in ("knockouts", "rebuys", "extras", "prize"))
        if has_figures and not (given["name"] or self.stored):
            self.add_error("name", _("Enter a name."))

    @property
    def is_kept(self) -> bool:
        """Emptying the name takes a row out. One that never had a name goes with its place."""
        given = self.cleaned_data
        was_nameless = self.stored is not None and not self.initial["name"]
        has_score = given["place"] is not None or given.get("brought") is not None
        return bool(given["name"]) or (was_nameless and has_score)

    def changes(self, *names: str) -> bool:
        if not (self.stored and self.is_kept):
            return bool(self.stored) != self.is_kept
        given = self.cleaned_data
        return any((given[one] or None) != (self.initial[one] or None) for one in names or given)

    @property
    def typed_place(self) -> int | None:
        """Its place, unless it is stored. A new row's is too high below an empty one."""
        place: int | None = self.cleaned_data["place"]
        return place if self.is_kept and self.changes("place") else None

    def result(self, member: Member | None, before: Result | None, holder: Result | None) -> Result:
        """`before` is the player's stored result, and `holder` the one that had this place.

        What was typed stands. The other figures come with the player or with the place.
        """
        of_player, of_place = before or Result(), holder or Result()
        given = self.cleaned_data | self._left_alone(of_player, _OF_THE_PLAYER)
        given |= self._left_alone(of_place, _OF_THE_PLACE)
        result = copy(of_player)
        if member and member != result.member:
            # With `entered_as` kept, the game's player of that name would still mean this member.
            result.member, result.entered_as = member, ""
        result.place, result.prize = given["place"], given["prize"]
        result.brought, result.round_out = given["brought"], of_place.round_out
        result.knockouts, result.rebuys = given["knockouts"] or 0, given["rebuys"] or 0
        result.addon_cost = min(result.addon_cost, given["extras"])
        was, result.rebuy_cost = result.rebuy_cost, given["extras"] - result.addon_cost
        result.figures = shifted(result.figures, "rc", result.rebuy_cost - was)
        return result

    def _left_alone(self, owner: Result, names: Sequence[str]) -> dict[str, Any]:
        """The owner's figures, for those of these fields in which nothing was typed."""
        figures = _figures_of(owner)
        return {name: figures[name] for name in names if not self._is_typed(name)}

    def _is_typed(self, name: str) -> bool:
        given, shown = self.cleaned_data.get(name), self.initial.get(name)
        return given != shown if name == "brought" else (given or None) != (shown or None)


def _figures_of(result: Result) -> dict[str, Any]:
    return {
        "place": result.place,
        "name": result.member.name if result.member else "",
        "brought": result.brought,
        "knockouts": result.knockouts or None,
        "rebuys": result.rebuys or None,
        "extras": result.rebuy_cost + result.addon_cost,
        "prize": result.prize,
    }


def has_typing(data: Any) -> bool:
    """Whether any row differs from what its page showed. A new row comes with its place."""
    return any(
        data[name] != data.get(f"initial-{name}", data[name] if name.endswith("-place") else "")
        for name in data
        if name.startswith("row")
    )


class ResultRows:
    """One page of a night's results, and after the last of them some empty rows."""

    def __init__(self, night: Night, stored: Sequence[Result], page: int, data: Any) -> None:
        self._night, first = night, page * ROWS_ON_A_PAGE
        shown: list[Result | None] = [*stored[first : first + ROWS_ON_A_PAGE]]
        self._others = [*stored[:first], *stored[first + ROWS_ON_A_PAGE :]]
        self.is_last = first + len(shown) >= len(stored)
        if self.is_last:
            usual = len(shown) + 2 if shown else ROWS_AT_A_TIME
            names = data or redrawing.current.get().sent
            sent = sum(name.startswith("row") and name.endswith("-name") for name in names)
            shown += [None] * (min(sent or usual, MOST_ROWS) - len(shown))
        has_points = any(result.brought is not None for result in stored)
        self._rows = [
            ResultRow(result, number, data, has_points)
            for number, result in enumerate(shown, start=first + 1)
        ]

    def __iter__(self) -> Iterator[ResultRow]:
        return iter(self._rows)

    def with_more(self, data: Any) -> Any:
        """What was sent, and more empty rows."""
        more, last = data.copy(), self._rows[-1].number
        for number in range(last + 1, last + 1 + ROWS_AT_A_TIME):
            more[f"row{number}-place"], more[f"row{number}-name"] = str(number), ""
        return more

    def in_place_of_those_in(self, data: Any) -> Any:
        """What was sent, as if its page had shown these rows."""
        fresh = data.copy()
        for name in data:
            if name.startswith(("row", "initial-row")):
                del fresh[name]
        for field in (field for row in self for field in row):
            fresh[field.html_name] = "" if field.value() is None else str(field.value())
        return fresh

    def is_valid(self) -> bool:
        return not [row for row in self if row.errors]

    def changes(self, *names: str) -> bool:
        return any(row.changes(*names) for row in self)

    def results(self, directory: Directory, buy_in: Decimal) -> list[Result]:
        """All of the night's, as they are to be. A newcomer is a member still to be saved."""
        by_member = {row.stored.member_id: row.stored for row in self if row.stored}
        members = {row: self._member(row, directory) for row in self if row.is_kept}
        # A stored result follows its member to another row. If nobody claims it, it stays put.
        theirs = {row: by_member.get(one.pk) for row, one in members.items() if one and one.pk}
        taken = set(theirs.values())
        players = {
            row: theirs.get(row) or (None if row.stored in taken else row.stored) for row in members
        }
        holders = self._holders()
        typed = [row.result(member, players[row], holders[row]) for row, member in members.items()]
        results = [*map(copy, self._others), *typed]
        for result in results:
            if result.pk is None or buy_in != self._night.buy_in:
                result.buyin_cost = buy_in
                result.figures = shifted(result.figures, "bc", buy_in - self._night.buy_in)
        self._close_gaps(results)
        return results

    def _holders(self) -> dict[ResultRow, Result | None]:
        """For each row, the stored result whose prize and points it takes.

        A row that moves to a place which another has left takes that one's. Any other keeps its
        own, unless they have been taken, so no prize is paid twice.
        """
        kept = [row for row in self if row.is_kept]
        vacated: dict[int | None, deque[Result]] = defaultdict(deque)
        for row in self:
            if row.stored and row.changes("place"):
                vacated[row.stored.place].append(row.stored)
        arriving = (row for row in kept if not row.stored or row.changes("place"))
        moved = {
            row: vacated[place].popleft()
            for row in arriving
            if (place := row.cleaned_data["place"]) and vacated[place]
        }
        taken = set(moved.values())
        return {
            row: moved.get(row) or (None if row.stored in taken else row.stored) for row in kept
        }

    def _member(self, row: ResultRow, directory: Directory) -> Member | None:
        if name := row.cleaned_data["name"]:
            return directory.find(name) or Member(club=self._night.club, name=name)
        return None

    def _close_gaps(self, results: Sequence[Result]) -> None:
        """Those below a row that is taken out move up, unless the places were typed afresh."""
        if any(row.is_kept and row.changes("place") for row in self):
            return
        gone = [row.stored.place for row in self if row.stored and not row.is_kept]
        for result in results:
            if place := result.place:
                result.place = place - sum(one < place for one in gone if one)
