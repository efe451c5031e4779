"""A snapshot's prices and prizes in words, for a screen whose scripts cannot run."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from django.utils.translation import gettext as _

from blindup.common import formats


@dataclass(frozen=True)
class MoneyWords:
    snapshot: Mapping[str, Any]

    def amount(self, amount: str) -> str:
        return formats.money(Decimal(amount), self.snapshot["currency"])

    def prize(self, amount: str, thing: str = "") -> str:
        """Money, a thing, or both. A free game has places with neither."""
        money = self.amount(amount) if Decimal(amount or 0) else ""
        return " + ".join(filter(None, [money, thing])) or "–"

    def prices(self) -> str:
        terms, windows = self.snapshot["terms"], self.snapshot["windows"]
        bounty = _("Bounty %(amount)s")
        if terms["bounty_kind"] == "progressive":
            bounty = _("Progressive bounty %(amount)s")
        prices = [
            (_("Buy-in %(amount)s"), terms["buy_in"]),
            (bounty, terms["bounty"]),
            (_("Rebuy %(amount)s"), windows["rebuys"] and terms["rebuy_price"]),
            (_("Add-on %(amount)s"), windows["addon"] and terms["addon_price"]),
        ]
        usual = (text % {"amount": self.amount(one)} for text, one in prices if Decimal(one or 0))
        charges = (f"{one['name']} {self.amount(one['price'])}" for one in terms["charges"])
        return " · ".join([*usual, *charges])

    def causes(self) -> list[tuple[str, str]]:
        return [(fund["name"], self.amount(fund["amount"])) for fund in self.snapshot["shown"]]

    def prize_lines(self) -> list[tuple[str, str]]:
        """Each place and its prize. A deal takes over its places' money, but never their things."""
        deal = self.snapshot["deal"]
        lines, dealt = (list(self._deal_lines(deal)), len(deal["amounts"])) if deal else ([], 0)
        prizes = zip_longest(self.snapshot["prizes"], self.snapshot["prize_items"], fillvalue="")
        for place, (amount, thing) in enumerate(prizes, start=1):
            if place > dealt or thing:
                lines.append((str(place), self.prize(amount if place > dealt else "", thing)))
        return lines

    def results(self) -> list[dict[str, Any]]:
        """Each with its name and its prize in words."""
        results = self.snapshot.get("results") or []
        first = _("Joint winner") if sum(one["place"] == 1 for one in results) > 1 else _("Winner")

        def unnamed(result: Mapping[str, Any]) -> str:
            if result["number"]:
                return _("Player %(number)s") % result
            return first if result["place"] == 1 else _("Place %(place)s") % result

        return [
            one
            | {"name": one["name"] or unnamed(one), "prize": self.prize(one["prize"], one["item"])}
            for one in results
        ]

    def _deal_lines(self, deal: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
        names = {player["id"]: player["name"] for player in self.snapshot.get("players") or ()}
        shares = zip(deal["players"], deal["amounts"], strict=True)
        for count, (player, amount) in enumerate(shares, start=1):
            unnamed = _("Player %(number)s") % {"number": player if names else count}
            yield names.get(player) or unnamed, self.amount(amount)
        if Decimal(deal["left_to_play_for"]):
            yield _("Left to play for"), self.amount(deal["left_to_play_for"])
