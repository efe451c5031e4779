"""A deal's three methods side by side, their warnings, and amounts that players agree on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext, ngettext

from blindup.common import formats
from payouts.forms.deal import DealForm
from payouts.rules.splits import Split

_MOST_NAMES_LISTED = 5
_MOST_DIGITS_ABREAST = 5


@dataclass(frozen=True, slots=True)
class Method:
    key: str
    title: str
    split: Split


@dataclass(frozen=True, slots=True)
class Cell:
    method: str
    amount: Decimal
    exact: Decimal


@dataclass(frozen=True, slots=True)
class Line:
    """What one player gets under each method."""

    name: str
    stack: int
    percent: float
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Note:
    code: str
    message: str


@dataclass(frozen=True, slots=True)
class Comparison:
    methods: tuple[Method, ...]
    lines: tuple[Line, ...]
    warnings: tuple[Note, ...]

    @property
    def largest(self) -> Decimal:
        return max(max(method.split.amounts) for method in self.methods)

    @property
    def has_long_amounts(self) -> bool:
        """Whether three amounts abreast would break across lines on a phone."""
        amounts = (cell.amount for line in self.lines for cell in line.cells)
        digits = (f"{amount}".removesuffix(".00").replace(".", "") for amount in amounts)
        return max(map(len, digits)) > _MOST_DIGITS_ABREAST


@dataclass(frozen=True, slots=True)
class Haggle:
    """A deal in which the players name their own amounts."""

    amounts: tuple[Decimal, ...]
    # Negative when the amounts come to more than there is.
    still_to_share: Decimal
    # Whether they are the even split's, whoever has the odd amount.
    is_even: bool

    @property
    def settled(self) -> tuple[Decimal, ...]:
        """The amounts, once they add up."""
        return () if self.still_to_share else self.amounts

    @property
    def too_much(self) -> Decimal:
        return -self.still_to_share


def compare(form: DealForm) -> Comparison:
    methods = (
        Method("icm", gettext("ICM"), form.deal.icm),
        Method("chip_chop", gettext("Chip chop"), form.deal.chip_chop),
        Method("even", gettext("Even split"), form.deal.even),
    )
    chips = sum(form.stacks)
    lines = tuple(
        Line(
            name=player.title,
            stack=stack,
            percent=100 * stack / chips,
            cells=tuple(
                Cell(each.title, each.split.amounts[index], each.split.exact[index])
                for each in methods
            ),
        )
        for index, (player, stack) in enumerate(zip(form.players, form.stacks, strict=True))
    )
    return Comparison(methods, lines, (*_count_warnings(form), *_chop_warnings(form)))


def haggle(form: DealForm) -> Haggle | None:
    """Where the haggling stands, once the deal and every amount can be read."""
    if not form.is_valid() or not all(row.is_valid() for row in form.agreed_rows):
        return None
    amounts = tuple(row.cleaned_data["agreed"] for row in form.agreed_rows)
    is_even = sorted(amounts) == sorted(form.deal.even.amounts)
    return Haggle(amounts, form.deal.shared - sum(amounts), is_even)


def _count_warnings(form: DealForm) -> Iterator[Note]:
    counted, in_play = sum(form.stacks), form.cleaned_data["chips_in_play"]
    if not in_play or counted == in_play:
        return
    message = (
        gettext("The stacks add up to %(counted)s: %(gap)s fewer than the %(in_play)s in play.")
        if counted < in_play
        else gettext("The stacks add up to %(counted)s: %(gap)s more than the %(in_play)s in play.")
    )
    figures = {"counted": counted, "in_play": in_play, "gap": abs(counted - in_play)}
    yield Note("chips_differ", message % {key: formats.number(n) for key, n in figures.items()})


def _chop_warnings(form: DealForm) -> Iterator[Note]:
    if above := form.deal.chopped_above_first:
        message = (
            gettext("The chip chop pays %(players)s more than what is left of first prize.")
            if form.cleaned_data["left_to_play_for"]
            else gettext("The chip chop pays %(players)s more than first prize.")
        )
        yield Note("chop_above_first", message % {"players": _names(form, above)})
    if below := form.deal.chopped_below_lowest:
        message = gettext("The chip chop pays %(players)s less than the lowest prize.")
        yield Note("chop_below_lowest", message % {"players": _names(form, below)})


def _names(form: DealForm, indexes: Sequence[int]) -> str:
    names = [form.players[index].title for index in indexes[:_MOST_NAMES_LISTED]]
    if others := len(indexes) - len(names):
        names.append(ngettext("%(count)d other", "%(count)d others", others) % {"count": others})
    return formats.listing(names)
