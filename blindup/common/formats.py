"""Figures and messages in the language of the current request."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from contextvars import ContextVar
from datetime import date
from decimal import Decimal

from babel import Locale, UnknownLocaleError, numbers
from babel.dates import format_skeleton
from babel.lists import format_list
from django.http import HttpRequest
from django.utils.translation import get_language, gettext

from blindup.common.problems import Figure, Problem
from blindup.common.typed_input import without_zero_cents

LANGUAGE_CURRENCIES = {"en": "USD"}
FALLBACK_CURRENCY = "EUR"

# The Accept-Language header of the request that is being answered.
accepted_languages = ContextVar("accepted_languages", default="")


def current_locale() -> Locale:
    return Locale.parse(get_language() or "en", sep="-")


def regional_locale() -> Locale:
    """The language as the browser's region writes it, or else `current_locale`."""
    for region in _regions(accepted_languages.get())[:1]:
        with suppress(UnknownLocaleError):
            return Locale(current_locale().language, region)
    return current_locale()


def day(when: date, skeleton: str = "yMMMd") -> str:
    """With the parts that the skeleton names, in the region's order: 4 Mar 2030 in Britain."""
    return format_skeleton(skeleton, when, locale=regional_locale())


def number(value: float | Decimal, decimals: int = 0) -> str:
    """A grouped number with at most this many decimals."""
    pattern = "#,##0." + "#" * decimals if decimals else "#,##0"
    return numbers.format_decimal(value, pattern, locale=current_locale())


def listing(items: Sequence[str]) -> str:
    """As the language joins them: "a, b, and c"."""
    return format_list(items, locale=current_locale())


def plain_number(value: Decimal) -> str:
    """A number as it is safest typed: ungrouped, with the language's decimal mark."""
    return f"{value:f}".replace(".", decimal_mark())


def plain_amount(amount: Decimal) -> str:
    """An amount as it is typed, with cents only where it has some."""
    return plain_number(without_zero_cents(amount))


def money(amount: Decimal, currency: str) -> str:
    """An amount, with cents only where it has some."""
    locale = current_locale()
    pattern = locale.currency_formats["standard"].pattern
    if amount == amount.to_integral_value():
        pattern = pattern.replace(".00", "")
    return numbers.format_currency(amount, currency, pattern, locale, currency_digits=False)


def duration(total_minutes: int) -> str:
    hours, minutes = divmod(total_minutes, 60)
    if not hours:
        return gettext("%(minutes)d min") % {"minutes": minutes}
    if not minutes:
        return gettext("%(hours)d h") % {"hours": hours}
    return gettext("%(hours)d h %(minutes)d min") % {"hours": hours, "minutes": minutes}


def decimal_mark() -> str:
    return numbers.get_decimal_symbol(current_locale())


def thousands_mark() -> str:
    return numbers.get_group_symbol(current_locale())


def typed_thousands_marks() -> str:
    """The mark that pages write, and that of the browser's region: Mexico types "1,500"."""
    marks = thousands_mark() + numbers.get_group_symbol(regional_locale())
    return "".join(dict.fromkeys(marks))


def usual_currency(request: HttpRequest) -> str:
    """The currency of the browser's region (en-GB pays in pounds), else of the language."""
    for region in _regions(request.headers.get("Accept-Language", "")):
        if used := numbers.get_territory_currencies(region):
            return str(used[0])
    return LANGUAGE_CURRENCIES.get(current_locale().language, FALLBACK_CURRENCY)


def _regions(accepted: str) -> list[str]:
    """Those that a browser names for the current language. Latin America is "419"."""
    pattern = rf"(?<![\w-]){current_locale().language}-([a-z]{{2}}|[0-9]{{3}})\b"
    return [region.upper() for region in re.findall(pattern, accepted, re.I | re.A)]


def explain(problem: Problem) -> str:
    return sentence(problem.text, problem.values)


def sentence(text: str, values: Mapping[str, object]) -> str:
    """A rule's text, translated and filled, with its numbers written the local way."""
    return gettext(text) % {name: _in_words(value) for name, value in values.items()}


def _in_words(value: object) -> object:
    if isinstance(value, Problem):
        return explain(value)
    if isinstance(value, Figure):
        return plain_number(value.number)
    return number(value, 2) if isinstance(value, int | Decimal) else value
