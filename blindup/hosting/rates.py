"""Allowances by address. Counts are shared through Redis, and kept here while it is away."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv6Address, IPv6Network
from math import ceil
from typing import TYPE_CHECKING, TypeVar

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

REST_SECONDS = 5

Result = TypeVar("Result")

_outages = logging.getLogger("blindup.outages")


class Exhausted(Exception):
    def __init__(self, allowance: "Allowance", seconds: int) -> None:
        super().__init__(allowance.name)
        self.allowance, self.seconds = allowance, seconds


@dataclass(frozen=True, slots=True)
class Allowance:
    """So much in a period, which begins when it is first drawn on."""

    name: str
    most: int
    seconds: int
    # What a visitor is told when it has run out.
    refusal: "StrOrPromise" = ""

    def take(self, payer: str, amount: int) -> None:
        """Raises `Exhausted` if nothing was left. It counts first, so parallel calls are held."""
        total, seconds_left = counts.run(lambda store: self._add(store, payer, amount))
        if total - amount >= self.most:
            self.adjust(payer, -amount)
            raise Exhausted(self, seconds_left)

    def adjust(self, payer: str, amount: int) -> None:
        counts.run(lambda store: self._add(store, payer, amount))

    def _add(self, store: BaseCache, payer: str, amount: int) -> tuple[int, int]:
        now, period = time.time(), f"{self.name}:{payer}"
        ends = store.get_or_set(period, int(now) + self.seconds, self.seconds) or now
        key, seconds_left = f"{period}:{ends}", max(1, ceil(ends - now))
        if not amount:
            return store.get(key, 0), seconds_left
        store.add(key, 0, 2 * self.seconds)
        return store.incr(key, amount), seconds_left


NEW_GAMES = Allowance(
    "games",
    most=120,
    seconds=3_600,
    refusal=_("Too many games have been started from your network."),
)
NEW_TVS = Allowance(
    "tvs",
    most=120,
    seconds=3_600,
    refusal=_("Too many TVs have been opened from your network."),
)
UNKNOWN_CODES = Allowance(
    "codes",
    most=60,
    seconds=60,
    refusal=_("Too many unknown game codes have been tried from your network."),
)
CALCULATION_MS = Allowance(
    "calculation",
    most=60_000,
    seconds=300,
    refusal=_("Too many large calculations have come from your network."),
)
STORED_BYTES = Allowance(
    "bytes",
    most=300 * 1024 * 1024,
    seconds=24 * 3_600,
    refusal=_("Too much has been uploaded from your network today."),
)


class _Counts:
    def __init__(self) -> None:
        self._resting_until = 0.0

    @property
    def local(self) -> BaseCache:
        return _store("default")

    def run(self, action: Callable[[BaseCache], Result]) -> Result:
        if "shared" in settings.CACHES and time.monotonic() >= self._resting_until:
            try:
                return action(_store("shared"))
            except Exception as error:
                _outages.warning("Redis is away, so each process keeps its own counts: %r", error)
                self._resting_until = time.monotonic() + REST_SECONDS
        return action(self.local)


counts = _Counts()


def payer_at(address: str) -> str:
    """One household has a whole /64 of IPv6 addresses.

    >>> [payer_at(address) for address in ("2001:db8::7", "::ffff:192.0.2.1", "192.0.2.1")]
    ['2001:db8::/64', '192.0.2.1', '192.0.2.1']
    """
    with suppress(ValueError):
        six = IPv6Address(address)
        return str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))
    return address


@cache
def _store(alias: str) -> BaseCache:
    # Django's own would belong to one request, and so connect to Redis for each.
    return caches.create_connection(alias)
