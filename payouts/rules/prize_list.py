"""Prizes listed place by place: shares, amounts and things."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from blindup.common.ranges import Percentage, decimal, text
from blindup.common.typed_input import read_decimal, read_money, tidy, without_zero_cents
from payouts.rules.money import CENT
from payouts.rules.places import MOST_PLACES
from payouts.rules.prize_lines import ORDINAL, QUOTED, entries_of, label_at
from payouts.rules.shares import check_shares

LONGEST_THING = 60
LARGEST_PRIZE = 1_000_000_000
_LONGEST_LIST = MOST_PLACES * 2 * LONGEST_THING

_AND = re.compile(r" ?\+ ?| (?:&|and|plus|et|und|y|más) ", re.IGNORECASE)
_REPEATED = re.compile(r"(?P<times>[1-9]\d{0,2}) ?[x×] ?(?P<prize>.+)", re.IGNORECASE)
_SHARE = re.compile(r"(?P<share>-?[\d.,]+) ?(?:%|per ?cent|pour ?cent|prozent|por ?ciento)")
# Money, though not to be guessed at, and no thing.
_SCALED = re.compile(r"[\d.,]+ ?(?:mil|mille|mio|cts?|cents?)\.?")
# Each is also a currency's code, which is written in capitals.
_THING_LIKE_A_CODE = re.compile(r"\b(?:[Cc]up|[Pp]en|[Tt]op|[Mm]op|[Gg]el)$")
_EACH = re.compile(r"(?<=\S) (?:each|apiece|chacun|cada uno|cash)$|^(?:je|jeweils) ", re.I)
_FIGURE = r"[€$£]? ?\d[\d.,]*(?: ?[€$£%k])?"
_VOUCHER = r"(?:vouchers?|gift ?cards?|tickets?|off|bons?|\w*gutschein|vales?)\b"
# The figures that plainly belong to a thing: a small count, and the worth of a voucher.
_OF_A_THING = re.compile(
    rf"^\d (?=[^\W\d])|\b(?:for|pour|für|para) \d$|^\d{ORDINAL} (?=[^\W\d])"
    rf"|{_FIGURE}[ -](?:(?!and |plus |et |und |y )[^\W\d]+[ -])?{_VOUCHER}"
    rf"|\b{_VOUCHER}(?: [^\W\d]\S*){{0,2}} {_FIGURE}$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class ListedPrize:
    """A percentage or an amount, or neither, and perhaps a thing. Games store these."""

    share: Percentage | None = None
    amount: Annotated[Decimal, decimal(0, LARGEST_PRIZE, places=2)] | None = None
    thing: Annotated[str, text(LONGEST_THING)] = ""

    @property
    def has_money(self) -> bool:
        return self.share is not None or self.amount is not None


def read_prize_list(
    typed: str | Sequence[str], thousands_mark: str = ","
) -> tuple[ListedPrize, ...]:
    """Read prizes, first place first: one to a line, or with money among them, several.

    >>> write_prize_list(read_prize_list("1st: 70 % and a cup\\n2nd: 30%\\n3rd: 2 tickets"))
    ['70% + a cup', '30%', '2 tickets']
    >>> write_prize_list(read_prize_list("€110, 2 x 7,50"))
    ['110', '7.50', '7.50']
    """
    text = typed if isinstance(typed, str) else "\n".join(typed)
    if len(text) > _LONGEST_LIST:
        raise _too_many()
    prizes: list[ListedPrize] = []
    for entry in entries_of(text, lambda part: _starts_with_money(part, thousands_mark)):
        place = len(prizes) + 1
        try:
            prizes += _read_entry(entry, place, thousands_mark)
        except Problem as problem:
            raise _at_place(place, problem) from problem
        if len(prizes) > MOST_PLACES:
            raise _too_many()
    check_prize_list(prizes)
    return tuple(prizes)


def write_prize_list(prizes: Sequence[ListedPrize], decimal_mark: str = ".") -> list[str]:
    """A line for each place, which reads back the same in every language."""
    return [write_prize(prize, decimal_mark) for prize in prizes]


def write_prize(prize: ListedPrize, decimal_mark: str = ".") -> str:
    money = ""
    if prize.share is not None:
        money = f"{prize.share.normalize():f}%"
    elif prize.amount is not None:
        money = f"{without_zero_cents(prize.amount)}"
    return " + ".join(filter(None, (money.replace(".", decimal_mark), _written(prize.thing))))


def _written(thing: str) -> str:
    """In quotes, if it would otherwise be read as anything else."""
    meant = ListedPrize(thing=thing), ListedPrize(amount=Decimal(1), thing=thing)
    with suppress(Problem):
        if not thing or meant == read_prize_list([thing, f"1 + {thing}"]):
            return thing
    return '"{}"'.format(re.sub('["“”„«»]', "'", thing))


def check_prize_list(prizes: Sequence[ListedPrize]) -> None:
    if len(prizes) > MOST_PLACES:
        raise _too_many()
    for place, prize in enumerate(prizes, start=1):
        if problem := _fault_of(prize):
            raise _at_place(place, problem)
    if shares := tuple(prize.share for prize in prizes if prize.share is not None):
        check_shares(shares)


def _fault_of(prize: ListedPrize) -> Problem | None:
    if len(prize.thing) > LONGEST_THING:
        return _too_long()
    if None not in (prize.share, prize.amount) or prize == ListedPrize():
        return _two_sums()
    for figure, most in ((prize.share, 100), (prize.amount, LARGEST_PRIZE)):
        if figure is not None and not (figure.is_finite() and 0 <= figure <= most):
            message = _("Enter a number from %(least)s to %(most)s.")
            return Problem("out_of_range", message, least=0, most=most)
    if prize.amount and prize.amount % CENT:
        return Problem("too_precise", _("Enter an amount with at most two decimals."))
    return None


def _starts_with_money(entry: str, thousands_mark: str) -> bool:
    label = label_at(entry)
    try:
        prizes = _read_entry(entry, label.places.start if label else 0, thousands_mark)
    except Problem:
        return True
    return prizes[0].has_money


def _read_entry(entry: str, place: int, thousands_mark: str) -> list[ListedPrize]:
    if len(entry) > 2 * LONGEST_THING:
        raise _too_long()
    if not (label := label_at(entry)):
        return _read_repeated(entry, thousands_mark)
    places, prizes = label.places, _read_repeated(entry[label.end :], thousands_mark)
    if place not in places[:1] or 1 < len(prizes) != len(places) > 1:
        raise Problem("place_order", _("List every place in order, from first place down."))
    return prizes * len(places) if len(prizes) == 1 else prizes


def _read_repeated(entry: str, thousands_mark: str) -> list[ListedPrize]:
    entry = _EACH.sub("", entry) if re.search(r"\d", entry) else entry
    repeated = _REPEATED.fullmatch(entry)
    if repeated and (each := _read_prize(repeated["prize"], thousands_mark)).has_money:
        prizes = [each] * int(repeated["times"])
    else:
        prizes = [_read_prize(entry, thousands_mark)]
    return [replace(prizes[0], thing=_read_thing(prizes[0].thing))] * len(prizes)


def _read_thing(text: str) -> str:
    """Money among words would never be paid, so it is asked about."""
    if quoted := QUOTED.fullmatch(text):
        return quoted["thing"].strip()
    if re.search(r"(?<![^\W\d])\d", _OF_A_THING.sub("", text)):
        message = _(
            "Is there money in “%(text)s”? Write money first, as in 100 + trophy, "
            "or put a thing in quotes."
        )
        raise Problem("amount_in_thing", message, text=text)
    return text


def _read_prize(entry: str, thousands_mark: str) -> ListedPrize:
    """Money and a thing, in either order, or one of them alone."""
    if QUOTED.fullmatch(entry):
        return ListedPrize(thing=entry)
    head, *rest = _AND.split(entry.strip("+ "), maxsplit=1)
    if money := _read_money(head, thousands_mark):
        if rest and _read_prize(rest[0], thousands_mark).has_money:
            raise _two_sums()
        return replace(money, thing="".join(rest))
    if joints := list(_AND.finditer(entry)):
        thing, tail = entry[: joints[-1].start()], entry[joints[-1].end() :]
        if tail and (money := _read_money(tail, thousands_mark)):
            return replace(money, thing=thing)
    return ListedPrize(thing=entry)


def _read_money(text: str, thousands_mark: str) -> ListedPrize | None:
    """A share or an amount, or None for a thing. Figures with no word are never a thing."""
    if share := _SHARE.fullmatch(tidy(text)):
        return ListedPrize(share=read_decimal(share["share"], below_a_thousand=True))
    if _THING_LIKE_A_CODE.search(text) or QUOTED.search(text) or not re.search(r"\d", text):
        return None
    try:
        return ListedPrize(amount=read_money(text, thousands_mark))
    except Problem as problem:
        is_unreadable = problem.code in ("not_number", "not_currency", "too_long")
        if is_unreadable and any(map(str.isalpha, text)) and not _SCALED.fullmatch(tidy(text)):
            return None
        raise


def _at_place(place: int, problem: Problem) -> Problem:
    return Problem(problem.code, _("Place %(place)s: %(message)s"), place=place, message=problem)


def _two_sums() -> Problem:
    return Problem("two_sums", _("Give each place one share or one amount, and perhaps a thing."))


def _too_long() -> Problem:
    return Problem("long_thing", _("Name it in at most %(most)s letters."), most=LONGEST_THING)


def _too_many() -> Problem:
    return Problem("too_many_prizes", _("Enter at most %(most)s prizes."), most=MOST_PLACES)
