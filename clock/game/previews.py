"""What a preview shows, so that a command does that or nothing."""

import json
from decimal import Decimal
from hashlib import sha256

from blindup.common.problems import gettext_noop as _
from clock.game.cash.accounts import cash_of
from clock.game.command import Command
from clock.game.public_view import as_amount, public_view
from clock.game.refusals import Refusal
from clock.game.rights import CASH, Actor, may
from clock.game.snapshot import Effect, Figure, Previewed
from clock.game.state import State
from payouts.rules.money import NOTHING

# The levels and the money. Instants are left out, since no two moments would agree on them.
_SHOWN = ("row", "rows", "windows", "colour_ups", "counters", "prizes", "prize_items", "results")

_Figures = dict[Figure, str | float | None]


def previewed(before: State, after: State, now: int, reader: Actor) -> Previewed:
    """What the answer to a preview has beside the snapshot."""
    view, changed = public_view(after, now), effects(before, after, reader)
    # The last two stand for the objections, which the sender may have agreed to overrule.
    shown = [*map(view.get, _SHOWN), changed, after.books.doubts, before.deal == after.deal]
    key = sha256(json.dumps(shown).encode()).hexdigest()[:16]
    return {"preview_key": key, "effects": changed} if changed else {"preview_key": key}


def check_as_previewed(
    command: Command, before: State, after: State, now: int, sender: Actor
) -> None:
    key = command.preview_key
    if key and key != previewed(before, after, now, sender)["preview_key"]:
        text = _("The game has moved on since the preview, so nothing was changed. Look again.")
        raise Refusal("not_as_previewed", text)


def effects(before: State, after: State, reader: Actor) -> list[Effect]:
    """Each figure of a player that changes. Those who only shift by a place come last."""
    was, now = (_figures(state, reader) for state in (before, after))
    names = {player.id: player.name for player in (*before.roster, *after.roster)}

    def of(player: int) -> list[Effect]:
        old, new = was.get(player, {}), now.get(player, {})
        pairs = {figure: (old.get(figure), new.get(figure)) for figure in old or new}
        return [
            Effect(player=player, name=names[player], figure=figure, before=one, after=other)
            for figure, (one, other) in pairs.items()
            if one != other
        ]

    changed = [of(player) for player in names if was.get(player) != now.get(player)]
    return [effect for theirs in sorted(changed, key=_only_shifts) for effect in theirs]


def _only_shifts(theirs: list[Effect]) -> bool:
    old, new = theirs[0]["before"], theirs[0]["after"]
    is_place = [one["figure"] for one in theirs] == ["place"]
    return is_place and isinstance(old, int) and new in (old - 1, old + 1)


def _figures(state: State, reader: Actor) -> dict[int, _Figures]:
    is_over, sees_cash = state.finished_at is not None, may(reader, CASH)
    found: dict[int, _Figures] = {}
    for account in cash_of(state).accounts:
        one, player = account.standing, account.player
        private: dict[Figure, Decimal] = {
            "paid": player.paid,
            "settled": player.transferred or NOTHING,
            "paid_out": player.paid_out,
            "side_pots": account.from_side_pots,
            "cashed_in": account.cashed_in,
            "cashed_out": account.cashed_out,
            "by_transfer": player.paid_by_transfer,
            "overpaid": max(-account.due, NOTHING),
        }
        found[player.id] = {
            "place": one.place,
            "prize": as_amount(one.prize),
            "item": one.item,
            "bounties": as_amount(one.bounties),
            # At the end it is among what they have won.
            "bounty": "0.00" if is_over else as_amount(player.bounty),
            "knockouts": player.knockout_count,
            "bonuses": player.bonuses,
            "cost": as_amount(player.cost),
        }
        if sees_cash:
            found[player.id] |= {figure: as_amount(amount) for figure, amount in private.items()}
    return found
