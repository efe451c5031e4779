import re
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from blindup.common import formats, typed_input
from blindup.common.fields import MOST_MONEY, MoneyField, RangedField, TypedField
from blindup.common.problems import Problem, gettext_noop
from clock.forms.fields import GameNameField, NamesField
from clock.game.floor.names import BARE_NUMBER, LIST_MARK, LONGEST_NAME, one_line
from clubs import seasons
from clubs.members import Directory, by_name
from clubs.models import Club, Member, Season
from clubs.models.club import MemberQuerySet
from clubs.models.columns import LONGEST_NOTE
from clubs.rules.points import MOST_POINTS, from_units, to_units
from structure.planning.settings import MOST_PLAYERS

NameField = GameNameField
_SURNAME_FIRST = re.compile(
    r'([^\d,;\t"]+),([^\d,;\t":]+)(?:, ?(?:[JS]n?r\.?|II|III|IV)|\(\d+\))?', re.IGNORECASE
)


class MemberNamesField(NamesField):
    """A line with one comma is one name, as in "Smith, John". Quotes keep it whole."""

    def to_python(self, value: Any) -> tuple[str, ...]:
        lines = _lines(value or "")
        quoted = (f'"{one}"' if _SURNAME_FIRST.fullmatch(one) else one for one in lines)
        return super().to_python("\n".join(quoted))


def check_commas(text: str, directory: Directory) -> None:
    """Asks about "Ann, Bo" where either is a member, or other lines list names with commas."""
    lines = _lines(text)
    pairs = [pair for line in lines if (pair := _SURNAME_FIRST.fullmatch(line))]
    others = (line for line in lines if not _SURNAME_FIRST.fullmatch(line))
    is_a_list = any("," in line and '"' not in line for line in others)
    for pair in pairs:
        has_a_member = any(directory.find(one_line(half)) for half in pair.groups())
        if (is_a_list or has_a_member) and not directory.find(one_line(pair[0])):
            question = gettext_noop(
                "Is “%(name)s” one person or two? Put two people on two lines, and one in quotes:"
                ' "%(name)s".'
            )
            raise Problem("one_or_two", question, name=pair[0][:LONGEST_NAME])


def _lines(text: str) -> list[str]:
    """Each name that has its surname first stands alone on one, without a list's mark."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > 1 and all(map(BARE_NUMBER.match, lines)):
        lines = [BARE_NUMBER.sub("", line) for line in lines]
    parted = []
    for line in lines:
        parts = [LIST_MARK.sub("", part.strip()) for part in line.split(";") if part.strip()]
        parted += parts if all(map(_SURNAME_FIRST.fullmatch, parts)) else [line]
    return parted


def read_points(text: str) -> Decimal:
    """A figure that may have a sign.

    >>> read_points("−2,5"), read_points("+3")
    (Decimal('-2.5'), Decimal('3'))
    """
    typed = typed_input.tidy(text).replace("–", "-")
    figure = typed_input.read_decimal(re.sub(r"^[-+] ?", "", typed))
    if figure > MOST_POINTS:
        raise ValidationError(_("That is beyond the limit."), "out_of_range")
    return -figure if typed.startswith("-") else figure


def write_points(units: int) -> str:
    """Three decimals get a fourth, or `read_points` could take 1.125 for 1125."""
    figure = from_units(units).normalize()
    return formats.plain_number(figure) + ("0" if figure.as_tuple().exponent == -3 else "")


class UnitsField(RangedField):
    """Points or knock-outs, which are held in ten-thousandths."""

    def __init__(self, *, min_value: int = -MOST_POINTS, **kwargs: Any) -> None:
        # A phone's number pad has no minus.
        self.inputmode = "text" if min_value < 0 else "decimal"
        super().__init__(min_value=min_value, max_value=MOST_POINTS, **kwargs)

    def read(self, text: str) -> int:
        return to_units(read_points(text))

    def validate(self, value: int | None) -> None:
        super().validate(None if value is None else from_units(value))

    def prepare_value(self, value: Any) -> Any:
        return write_points(value) if isinstance(value, int) else value


class PointsTableField(TypedField):
    """Points by place, from first."""

    def read(self, text: str) -> list[int]:
        figures = [part.strip(",") for part in re.split(r"[\s;]+", text) if part.strip(",")]
        if len(figures) == 1 and figures[0].count(",") > 1:
            figures = figures[0].split(",")
        if len(figures) > MOST_PLAYERS:
            raise ValidationError(_("That is beyond the limit."), "out_of_range")
        return [to_units(read_points(figure)) for figure in figures]

    def prepare_value(self, value: Any) -> Any:
        return "; ".join(map(write_points, value)) if isinstance(value, list | tuple) else value


class AmountField(MoneyField):
    """Money, where an empty box is none."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_value=MOST_MONEY, required=False, **kwargs)

    def to_python(self, value: Any) -> Any:
        return super().to_python(value) or Decimal(0)

    def prepare_value(self, value: Any) -> Any:
        return super().prepare_value(value or None)


class DateField(forms.DateField):
    """Year first in every language, as a date input takes and sends it."""

    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    input_formats = ["%Y-%m-%d"]
    default_error_messages = {"invalid": _("Enter a date, such as 2030-12-31.")}


def offer_today(form: forms.BaseForm) -> None:
    """In the form's `date`. The page's script knows the reader's day, if the server does not."""
    if not form.is_bound:
        form.initial = {**form.initial, "date": timezone.localdate()}
        form.fields["date"].widget.attrs["data-today"] = True


class NoteField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=LONGEST_NOTE, **kwargs)


class MemberField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(Member.objects.none(), **kwargs)

    def offer(self, members: MemberQuerySet) -> None:
        self.queryset = named = members.named()
        self.choices = [("", "–"), *((one.pk, one.name) for one in by_name(named))]


class SeasonField(forms.TypedChoiceField):
    """A season's id, or 0 for one that `seasons.chosen_or_new` is to make."""

    def __init__(self) -> None:
        super().__init__(label=_("Season"), coerce=int)

    def offer(self, club: Club, chosen: Season | None = None) -> None:
        self.choices = offered = seasons.on_offer(club)
        self.initial = chosen.pk if chosen else offered[0][0]

    def valid_value(self, value: str) -> bool:
        # A page that was left open still asks for the new season, which has been made since.
        return value == "0" or super().valid_value(value)
