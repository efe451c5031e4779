"""A date as people read it."""

import datetime
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from blindup.common import formats
from blindup.common.times_of_day import write_time
from clubs import setups
from clubs.models import Date, SetUp
from structure.page_form import PagePlanForm


class Outline(NamedTuple):
    """What a set-up tells those who are invited."""

    buy_in: Decimal = Decimal(0)
    has_rebuys: bool = False
    end: datetime.time | None = None


def when(date: Date, *, long: bool = False) -> str:
    """On the clock of the place where it is played."""
    day = formats.day(date.date, "MMMMEEEEd" if long else "MMMEd")
    return f"{day if long else day.replace(',', '')}, {date.start:%H:%M}"


def details(date: Date, *, with_money: bool) -> Iterator[str]:
    buy_in, has_rebuys, end = outline_of(date)
    if date.place:
        yield date.place
    if buy_in and with_money:
        price = formats.money(buy_in, date.club.currency)
        yield _("%(price)s, with rebuys") % {"price": price} if has_rebuys else price
    if end:
        yield _("over by %(time)s") % {"time": f"{end:%H:%M}"}


def outline_of(date: Date) -> Outline:
    # Not `date.setup`, which would bring the pictures of its TV look.
    queries = SetUp.objects.filter(pk=date.setup_id or 0).values_list("query", flat=True)
    return _outline(queries[0], date.start) if date.setup_id and queries else Outline()


@lru_cache(maxsize=32)
def _outline(query: str, start: datetime.time) -> Outline:
    fields = setups.fields_of(query)
    form = PagePlanForm(fields | {"start": write_time(start)})
    form.full_clean()
    values = form.readable()
    has_end = fields.get("end") and "end" not in (*form.errors, *form.switched_off())
    return Outline(values["buy_in"], values["rebuys"] != "none", values["end"] if has_end else None)
