from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.forms import BoundField
from django.utils.translation import gettext_lazy as _

from blindup.common.fields import CurrencyField, MoneyField, WholeNumberField, as_validation_error
from blindup.common.forms import DefaultsForm
from payouts.fields import MoneyOrNothingField, RoundingField, field_for
from payouts.rules.awards import Awards, award_prizes
from payouts.rules.money import AUTO, rounding_terms
from payouts.rules.places import MOST_PLACES, suggested_places
from payouts.rules.pool import PoolSteps, Takings, impossible_terms, work_out_pool
from payouts.rules.terms import TERMS, Terms

_MOST_PLAYERS = 100_000
_USUAL_PLAYERS = 8
_CUTS = ("cut_per_entry", "cut_percent", "extras_cut_percent", "cut_label")
_HOUSE_TERMS = (*_CUTS, "added_money", "guarantee")
_POOL_NAMES = ("buy_in", "bounty", "extras", "kept_back", *_HOUSE_TERMS)


class PayoutsForm(DefaultsForm):
    """A pool and how to split it. Once valid, it has the pool's `steps` and the `awards`."""

    pool = MoneyField(label=_("Prize pool"), initial=Decimal(250))
    players = WholeNumberField(
        label=_("Players"), min_value=1, max_value=_MOST_PLAYERS, required=False
    )
    places = WholeNumberField(
        label=_("Places paid"), min_value=1, max_value=MOST_PLACES, required=False
    )
    rounding = RoundingField(auto=True, initial=AUTO)
    shares = field_for(TERMS["shares"])
    prize_table = field_for(TERMS["prize_table"])
    prize_list = field_for(TERMS["prize_list"])
    currency = CurrencyField(label=_("Currency"))

    buy_in = MoneyField(label=_("Buy-in"), help_text=_("Times the players."), required=False)
    bounty = MoneyOrNothingField(
        label=_("Bounty"), help_text=_("Part of each buy-in."), required=False
    )
    extras = MoneyOrNothingField(label=_("Rebuys and add-ons, in all"), required=False)
    kept_back = MoneyOrNothingField(label=_("Kept back"), required=False)

    steps: PoolSteps
    awards: Awards

    def __init__(self, data: Mapping[str, Any], currency: str) -> None:
        initial: dict[str, Any] = {"currency": currency}
        if data.get("entries"):
            initial["players"] = data["entries"]
        elif not any(map(data.get, ("places", "shares", "prize_list"))):
            initial["players"] = _USUAL_PLAYERS
        super().__init__(data, initial=initial)
        self.fields.update({name: field_for(TERMS[name]) for name in _HOUSE_TERMS})
        self.fields["places"].widget.attrs["placeholder"] = _("Suggested")
        if str(data.get("buy_in", "")).strip():
            self.fields["pool"].disabled = True

    @property
    def pool_fold(self) -> list[BoundField]:
        return [self[name] for name in _POOL_NAMES]

    @property
    def has_pool_terms(self) -> bool:
        return any(field.value() for field in self.pool_fold)

    def clean(self) -> None:
        if not self.errors.keys() & {"players", "places", "shares", "prize_table", "prize_list"}:
            self._settle_places()
        if not self.errors.keys() & {"pool", "players", *_POOL_NAMES}:
            self._work_out_pool()
        if self.errors:
            return
        cleaned = self.cleaned_data
        terms = Terms(
            places=cleaned["places"],
            shares=cleaned["shares"],
            prize_table=cleaned["prize_table"],
            prize_list=cleaned["prize_list"],
            **rounding_terms(cleaned["rounding"]),
        )
        # If the players are not given, assume enough for every place and for what is left over.
        enough = max(_USUAL_PLAYERS, len(terms.prize_list) + 1, terms.places or 0)
        self.awards = award_prizes(self.steps.pool, cleaned["players"] or enough, terms)

    def _settle_places(self) -> None:
        cleaned = self.cleaned_data
        players, places, shares = cleaned["players"], cleaned["places"], cleaned["shares"]
        chosen = places or len(shares)
        if cleaned["prize_table"] and not players:
            self.add_error("players", _("Enter the number of players who paid a buy-in."))
        elif cleaned["prize_table"] or cleaned["prize_list"]:
            cleaned["places"] = None
        elif not players and not chosen:
            self.add_error("players", _("Enter the number of players, or the places paid."))
        elif shares and len(shares) != chosen:
            message = _("Enter one share for each place, or leave the places paid empty.")
            self.add_error("shares", message)
        elif players and chosen > players:
            message = _("There cannot be more places paid than players.")
            self.add_error("places" if places else "shares", message)
        else:
            cleaned["places"] = chosen or suggested_places(players)

    def _work_out_pool(self) -> None:
        """Without a buy-in, the typed pool stands for all the buy-ins."""
        cleaned = self.cleaned_data
        entries, buy_in, bounty = cleaned["players"] or 0, cleaned["buy_in"], cleaned["bounty"]
        terms = Terms(**{name: cleaned[name] for name in ("kept_back", *_HOUSE_TERMS)})
        if not entries and (buy_in is not None or bounty or terms.cut_per_entry):
            self.add_error("players", _("Enter the number of players who paid a buy-in."))
            return
        buy_ins = cleaned["pool"] if buy_in is None else entries * buy_in
        takings = Takings(
            entries=entries,
            buy_ins=buy_ins,
            buy_in_bounties=entries * bounty,
            extras=cleaned["extras"],
        )
        if takings.buy_in_bounties > buy_ins:
            self.add_error("bounty", _("A bounty cannot be more than the buy-in."))
        for name, problem in impossible_terms(terms, buy_ins / (entries or 1), bounty).items():
            self.add_error(name, as_validation_error(problem))
        self.steps = work_out_pool(takings, terms)
