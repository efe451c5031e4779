"""The chips that the host counts out for each player before the start."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import dist

from django.utils.translation import gettext as _

from clock.display.face import is_pale
from clock.game.state import State
from structure.planning.chip_case.notation import COLOURS
from structure.planning.chip_case.plan import plan_case
from structure.planning.chips import colour_of, deal_stack, values_from


@dataclass(frozen=True, slots=True)
class Pile:
    count: int
    value: int
    colour: str

    @property
    def colour_name(self) -> str:
        """A host's own colour goes by the nearest that has a name."""
        return _(min(COLOURS, key=lambda name: dist(_rgb(COLOURS[name]), _rgb(self.colour))))

    @property
    def is_pale(self) -> bool:
        return is_pale(self.colour)


@dataclass(frozen=True, slots=True)
class Checklist:
    stack: int
    piles: list[Pile]


def checklist_of(state: State) -> Checklist | None:
    if state.status != "ready":
        return None
    case = state.settings.case
    piles = [Pile(count, value, colour_of(value, case)) for value, count in _dealt(state) if count]
    return Checklist(state.settings.stack, piles)


def _dealt(state: State) -> Iterable[tuple[int, int]]:
    """Each value with its number, as the planner deals them."""
    settings = state.settings
    if settings.case and (own := plan_case(settings, state.rows, own_rows=state.own_rows).chips):
        return ((chips.value, chips.per_player) for chips in own)
    counts = deal_stack(settings.stack, settings.smallest_chip)
    return zip(values_from(settings.smallest_chip), counts, strict=False)


def _rgb(colour: str) -> bytes:
    return bytes.fromhex(colour.removeprefix("#"))
