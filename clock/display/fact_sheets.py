"""What the host is offered to put a fact right."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from blindup.common import formats
from clock.display.fact_words import FactWords, kind_of
from clock.display.listings import filled, name_of
from clock.game.cash.charges import name_of_item, on_offer
from clock.game.floor.names import same_name_key
from clock.game.floor.roster import Player, with_id
from clock.game.ledger.facts import Bust, Fact, MovedMoney, is_play, people_in
from clock.game.ledger.recording import were_in
from clock.game.public_view import lists_players
from payouts.rules.charges import BOUNTY

_CHOICE = (
    '<button class="button choice{}" type="button" data-command="amend" data-preview="effects"'
    ' data-fields="{}" data-finds="{}"><bdi>{}</bdi></button>'
)


class Line(NamedTuple):
    fact: Fact
    text: str
    doubt: str


def lines(words: FactWords, facts: Sequence[Fact], *, is_named: bool = True) -> list[Line]:
    """A rebuy's sale stands for its bust too."""
    wholes = {whole[-1].id: whole for whole in map(words.whole, facts)}
    return [
        Line(whole[-1], words.text(whole[-1], is_named=is_named), words.doubt(whole))
        for whole in wholes.values()
    ]


class Sheet:
    def __init__(self, words: FactWords, fact: Fact) -> None:
        self.words, self.state, self.fact = words, words.state, fact
        self.kind, self.player = kind_of(fact), with_id(words.state.roster, fact.player)

    @property
    def name(self) -> str:
        return self.words.subject(self.fact)

    @cached_property
    def _by_name(self) -> list[Player]:
        """Nobody, where nothing tells the players apart."""
        everyone = self.state.roster if lists_players(self.state) else ()
        return sorted(everyone, key=lambda one: (not one.name, same_name_key(one.name)))

    @property
    def players(self) -> list[tuple[int, str]]:
        return [(player.id, name_of(player)) for player in self._by_name]

    @property
    def has_winners(self) -> bool:
        settings = self.state.settings
        return bool(self._by_name and (settings.bounty or settings.credit_knockouts))

    @property
    def can_change_winners(self) -> bool:
        first = self.words.whole(self.fact)[0]
        return self.has_winners and isinstance(first, Bust) and self.kind != "disqualified"

    @property
    def typed_amount(self) -> str:
        amount = (
            None if self.kind in ("bonus", "bounty", "payout") else self.words.amount(self.fact)
        )
        return "" if amount is None else formats.plain_amount(amount)

    @property
    def can_take_back(self) -> bool:
        return not (self.kind == "entry" and self.player and self.player.has_played)

    @property
    def other_method(self) -> str:
        """The one that it was not paid by. Between two players it makes no difference."""
        if not isinstance(self.fact, MovedMoney) or len(people_in(self.fact)) > 1:
            return ""
        return "transfer" if self.fact.method == "cash" else "cash"

    @property
    def offers(self) -> list[tuple[str, str]]:
        names = map(name_of_item, on_offer(self.state))
        return [(name, _("Bounty") if name == BOUNTY else name) for name in names]

    @property
    def forgettable(self) -> list[tuple[str, str]]:
        """The commands that can record something before this fact."""
        settings = self.state.settings
        kinds = [
            ("eliminate", _("Knock-out"), True),
            ("rebuy", _("Rebuy"), True),
            ("reenter", _("Re-entry"), settings.reentries),
            ("buy", _("Charge"), self.offers),
            ("addon", _("Add-on"), settings.addon_chips),
            ("bonus", _("Bonus"), settings.bonus_chips),
            ("pay", _("Payment"), self._by_name),
        ]
        return [(kind, label) for kind, label, applies in kinds if applies]

    @cached_property
    def others(self) -> list[Player]:
        """Those whose fact it could really have been."""
        if self.kind in ("entry", "payout") or not self.player:
            return []
        return [player for player in self._by_name if player is not self.player]

    @property
    def choices(self) -> SafeString:
        """Those who were out by then come last."""
        state, fact = self.state, self.fact
        were_there = {one.id for one in were_in(state, fact.moment)} if is_play(fact) else None
        later = filter(is_play, reversed(state.ledger.since(fact.moment)))
        did_next = {player: one for one in later for player in people_in(one)}

        def was_away(player: Player) -> bool:
            return were_there is not None and player.id not in were_there

        def cells(player: Player) -> list[str]:
            fields: dict[str, int] = {"fact": fact.id, "player": player.id}
            next_fact = did_next.get(player.id)
            went_on = next_fact is not None or state.finished_at is not None
            # A purchase on the wrong name says nothing about who played on.
            if self.kind == "out" and (went_on or fact.player in did_next):
                # Whoever bought their way back in played on under their own name.
                is_back = next_fact is not None and _is_return_of(player, next_fact)
                fields["onward"] = went_on and not (is_back or was_away(player))
            return [" quiet" * was_away(player), json.dumps(fields), *[name_of(player)] * 2]

        return filled(_CHOICE, map(cells, sorted(self.others, key=was_away)))


def _is_return_of(player: Player, fact: Fact) -> bool:
    return fact.player == player.id and kind_of(fact) in ("rebuy", "reentry")
