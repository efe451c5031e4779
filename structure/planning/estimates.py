"""What the evening is expected to put on the tables and into the prize pool."""

from decimal import ROUND_HALF_UP, Decimal
from math import ceil

from payouts.rules.charges import Charge
from payouts.rules.money import NOTHING
from payouts.rules.pool import PoolSteps, Takings, work_out_pool
from structure.planning.settings import Settings, Speed

# A tournament is over at about the time when so few big blinds are left in play.
BIG_BLINDS_AT_THE_END: dict[Speed, int] = {"slow": 25, "standard": 15, "fast": 9}


def expected_rebuys(settings: Settings) -> Decimal:
    """For the whole field, and not rounded."""
    return settings.players * rebuys_per_player(settings)


def rebuys_per_player(settings: Settings) -> Decimal:
    if settings.rebuys == "none":
        return Decimal(0)
    if settings.rebuys == "capped":
        return min(settings.rebuys_expected, Decimal(settings.rebuy_cap))
    return settings.rebuys_expected


def reentries_per_player(settings: Settings) -> Decimal:
    return min(settings.reentries_expected, Decimal(settings.reentries))


def expected_reentries(settings: Settings) -> int:
    return _whole(settings.players * reentries_per_player(settings))


def expected_entries(settings: Settings) -> int:
    return settings.players + expected_reentries(settings)


def expected_addons(settings: Settings) -> Decimal:
    """For the whole field, and not rounded."""
    return settings.players * settings.addon_share / 100 if settings.addon_chips else Decimal(0)


def bonuses(settings: Settings) -> int:
    return min(settings.bonus_players, settings.players) if settings.bonus_chips else 0


def expected_sales(settings: Settings, charge: Charge) -> Decimal:
    """As if everybody took an optional one, so that the chips do not run out."""
    if charge.sold_with == "rebuy":
        return expected_rebuys(settings)
    return Decimal(expected_entries(settings) if charge.sold_with == "entry" else settings.players)


def chips_of_charges(settings: Settings) -> list[tuple[int, int]]:
    """Each amount of chips, and how often it is to be handed out."""
    with_chips = (charge for charge in settings.charges if charge.chips)
    return [(charge.chips, ceil(expected_sales(settings, charge))) for charge in with_chips]


def expected_chips(settings: Settings) -> int:
    """The chips in play once every expected purchase is made."""
    return _whole(
        expected_entries(settings) * settings.stack
        + expected_rebuys(settings) * settings.chips_per_rebuy
        + expected_addons(settings) * settings.addon_chips
        + bonuses(settings) * settings.bonus_chips
        + sum(chips * times for chips, times in chips_of_charges(settings))
    )


def target_big_blind(chips_in_play: int, speed: Speed) -> float:
    return max(chips_in_play, 1) / BIG_BLINDS_AT_THE_END[speed]


def planned_target(settings: Settings) -> float:
    """The last big blind, for the chips that are expected."""
    return target_big_blind(expected_chips(settings), settings.speed)


def expected_pool(settings: Settings) -> Decimal:
    return expected_pool_steps(settings).pool


def expected_pool_steps(settings: Settings) -> PoolSteps:
    """From whole purchases."""
    rebuys, addons = _whole(expected_rebuys(settings)), _whole(expected_addons(settings))
    for_the_pool = (
        charge.price * _whole(expected_sales(settings, charge))
        for charge in settings.charges
        if charge.to == "pool"
    )
    entries = expected_entries(settings)
    takings = Takings(
        entries=entries,
        buy_ins=entries * settings.buy_in,
        extras=rebuys * settings.rebuy_price + addons * settings.addon_price,
        buy_in_bounties=entries * settings.bounty,
        extra_bounties=rebuys * settings.bounty if settings.rebuy_bounty else NOTHING,
        charges=sum(for_the_pool, NOTHING),
    )
    return work_out_pool(takings, settings)


def _whole(amount: Decimal) -> int:
    return int(amount.to_integral_value(ROUND_HALF_UP))
