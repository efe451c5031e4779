"""Rebuys, add-ons and bonuses, with their windows and caps."""

from dataclasses import replace

from blindup.common.problems import gettext_noop as _
from clock.game import commands
from clock.game.cash import bounties
from clock.game.events import RosterChanged
from clock.game.floor.choosing import chosen_or_unnamed, find, find_several_in_play
from clock.game.floor.entries import check_has_bonus
from clock.game.floor.facts import Purchase
from clock.game.floor.knockouts import check_not_disqualified, hand_lost
from clock.game.floor.roster import Player, still_in
from clock.game.floor.seating import Chance, after_changes, seat_arrivals
from clock.game.refusals import Objection, Refusal, object_unless
from clock.game.state import State
from clock.game.timing import windows
from payouts.rules.money import NOTHING


def rebuy(state: State, command: commands.Rebuy, now: int, chance: Chance) -> RosterChanged:
    before = _rebuyer(state, command)
    check_not_disqualified(state, before)
    object_unless(command.force, _objection_to_rebuy(state, before, now))
    first_id = state.next_fact_id()
    event = RosterChanged(at=now, cause="rebuy").about(before)
    if before.exit:
        [player] = seat_arrivals(state, [replace(before, exit=None)], chance)
        event = replace(event, seating=after_changes(state.seating, [player], now))
    else:
        [player], winners = bounties.collect(state, [before], command.by, forced=command.force)
        [bust] = hand_lost([before], winners, first_id, now)
        event = replace(
            event,
            players=tuple(winners),
            facts=(replace(bust, kind="before_rebuy", seat=None),),
            wins=bounties.wins(state, winners, [before.bounty]),
        )
    purchase = _rebuy_for(state, before, first_id + 1)
    player = with_purchase(state, replace(player, bounty=player.bounty + purchase.bounty), purchase)
    return replace(event, players=(player, *event.players), facts=(*event.facts, purchase))


def addon(state: State, command: commands.AddOn, now: int) -> RosterChanged:
    if not state.settings.addon_chips:
        raise Refusal("no_addon", _("This game has no add-on."))
    buyers = _addon_buyers(state, command)
    # Of several buyers, one who has had it is the one to ask about.
    asked_about = max(buyers, key=lambda player: player.addons)
    object_unless(command.force, _objection_to_addon(state, asked_about, now))
    facts = tuple(
        Purchase(kind="addon", id=fact_id, player=player.id, price=state.settings.addon_price)
        for fact_id, player in enumerate(buyers, start=state.next_fact_id())
    )
    players = tuple(with_purchase(state, *pair) for pair in zip(buyers, facts, strict=True))
    return RosterChanged(at=now, cause="addon", players=players, facts=facts).about(*buyers)


def with_purchase(state: State, player: Player, purchase: Purchase, sign: int = 1) -> Player:
    """A player's totals with one more purchase, or with a `sign` of -1 one fewer."""
    price = sign * purchase.price
    if purchase.kind == "addon":
        spent = player.spent_on_addons + price
        return replace(player, addons=player.addons + sign, spent_on_addons=spent)
    has_no_bounty = purchase.bounty != state.settings.bounty
    return replace(
        player,
        rebuys=player.rebuys + sign,
        spent_on_rebuys=player.spent_on_rebuys + price,
        rebuys_without_bounty=player.rebuys_without_bounty + sign * has_no_bounty,
        extra_chips=player.extra_chips + sign * purchase.extra_chips,
    )


def bonus(state: State, command: commands.Bonus, now: int) -> RosterChanged:
    check_has_bonus(state)
    player = chosen_or_unnamed(state, command.player, lambda player: player.bonuses)
    object_unless(command.force, _objection_to_bonus(player))
    player = replace(player, bonuses=player.bonuses + 1)
    return RosterChanged(at=now, cause="bonus", players=(player,)).about(player)


def _rebuy_for(state: State, player: Player, fact_id: int) -> Purchase:
    settings = state.settings
    return Purchase(
        kind="rebuy",
        id=fact_id,
        player=player.id,
        price=state.rebuy_price,
        bounty=settings.bounty if settings.rebuy_bounty else NOTHING,
        extra_chips=settings.chips_per_rebuy - settings.stack,
        came_back_from=player.exit,
    )


def _addon_buyers(state: State, command: commands.AddOn) -> list[Player]:
    if not command.everyone:
        several = find_several_in_play(state, command.players)
        return several or [chosen_or_unnamed(state, command.player, lambda one: one.addons)]
    if buyers := [player for player in still_in(state.roster) if not player.addons]:
        return buyers
    raise Refusal("addon_taken", _("Every player has had the add-on."))


def _rebuyer(state: State, command: commands.Rebuy) -> Player:
    if command.player is not None:
        return find(state, command.player)
    if not command.returning:
        return chosen_or_unnamed(state, None, lambda player: player.rebuys)
    out = [(player.exit.rank, player.id) for player in state.roster if player.exit]
    if not out:
        raise Refusal("nobody_out", _("Nobody is out."))
    return find(state, max(out)[1])


def _objection_to_rebuy(state: State, player: Player, now: int) -> Objection | None:
    settings, last_level = state.settings, state.structure.last_rebuy_level
    if last_level is None:
        return Objection("no_rebuys", _("This game has no rebuys."))
    if state.position(now).row not in windows.rebuy_rows(state):
        text = _("Rebuys closed after level %(level)s.")
        return Objection("rebuys_closed", text, level=last_level)
    if settings.rebuys != "capped":
        return None
    if player.name and player.rebuys >= settings.rebuy_cap:
        text = _("%(name)s has reached the rebuy cap of %(cap)s.")
        return Objection("rebuy_cap", text, name=player.name, cap=settings.rebuy_cap)
    # Nobody knows which unnamed player is which, so they share their allowance.
    unnamed = [other.rebuys for other in state.roster if not other.name]
    if not player.name and sum(unnamed) >= settings.rebuy_cap * len(unnamed):
        text = _("Every player has reached the rebuy cap of %(cap)s.")
        return Objection("rebuy_cap", text, cap=settings.rebuy_cap)
    return None


def _objection_to_addon(state: State, player: Player, now: int) -> Objection | None:
    row, window = state.position(now).row, windows.addon_rows(state)
    level = state.structure.addon_level
    if row < window.start:
        return Objection("addon_early", _("The add-on comes after level %(level)s."), level=level)
    if row not in window:
        return Objection("addon_closed", _("The time for the add-on has passed."))
    if player.addons and player.name:
        return Objection("addon_taken", _("%(name)s has had the add-on."), name=player.name)
    if player.addons:
        return Objection("addon_taken", _("Every player has had the add-on."))
    return None


def _objection_to_bonus(player: Player) -> Objection | None:
    if player.bonuses and player.name:
        return Objection("bonus_taken", _("%(name)s has had the bonus."), name=player.name)
    if player.bonuses:
        return Objection("bonus_taken", _("Every player has had the bonus."))
    return None
