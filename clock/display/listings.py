"""What the results and the cash ledger have in common: names, amounts and downloads."""

import html
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from blindup.common import formats
from blindup.common.answers import TABLE_FORMATS, table_answer, wanted_format
from clock.game.floor.roster import Person, Player


def name_of(player: Person | Player) -> str:
    return player.name or _("Player %(number)s") % {"number": player.id}


def money_writer(currency: str) -> Callable[[Decimal], str]:
    """For the cells of one page, where 0 is left blank. A long list has few different amounts."""
    return cache(lambda amount: formats.money(amount, currency) if amount else "")


def filled(pattern: str, rows: Iterable[Sequence[object]]) -> SafeString:
    """The pattern once for each row, with its cells escaped. Templates are slow at long lists."""
    escaped = cache(lambda cell: html.escape(str(cell)))
    return SafeString("".join(pattern.format(*map(escaped, row)) for row in rows))


def wanted_sheet(
    request: HttpRequest, rows: Iterable[Sequence[object]], stem: str
) -> HttpResponse | None:
    """The rows as a file, if the request asks for one."""
    wanted = wanted_format(request)
    return table_answer(wanted, rows, stem) if wanted in TABLE_FORMATS else None
