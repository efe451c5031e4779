from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from structure.planning.blinds import ladder
from structure.planning.chip_case.notation import USUAL_CASES, read_case, split_case
from structure.planning.chip_case.shortage import least_to_buy
from structure.planning.plan import make_plan
from structure.planning.rows import Level
from structure.planning.settings import OwnedChips
from tests.structure.planning.chip_case.shop_sets import SHOP_SETS
from tests.structure.planning.evenings import FREEZEOUT, codes, evening


def night(case, minutes=330, **changes):
    return evening(minutes, case=read_case(split_case(case)), **changes)


def shortage(plan):
    return next((each for each in plan.warnings if each.code == "chips_short"), None)


def fixed(settings, own=None):
    return make_plan(shortage(make_plan(settings, own)).fix.applied_to(settings), own)


def bought(settings, chips):
    owned = Counter({each.value: each.count for each in settings.case})
    owned.update({each.value: each.count for each in chips})
    return replace(settings, case=tuple(OwnedChips(*each) for each in owned.items()))


def assert_playable(plan):
    settings, owned = plan.settings, {each.value: each.count for each in plan.settings.case}
    assert "chips_short" not in codes(plan)
    assert settings.stack >= 40 * plan.structure.rows[0].big
    assert settings.stack in ladder(1).rungs
    assert {chips.value: chips.per_player for chips in plan.chips}[settings.smallest_chip] >= 4
    assert sum(chips.value * chips.per_player for chips in plan.chips) == settings.stack
    assert all(chips.total <= owned[chips.value] for chips in plan.chips)


@pytest.mark.parametrize("case", SHOP_SETS)
def test_a_shop_set_plays_after_one_tap_or_says_truly_what_to_buy(case):
    for players in range(4, 21, 2):
        settings = night(case, players=players)
        short = shortage(make_plan(settings))
        if short and short.fix:
            plan = make_plan(short.fix.applied_to(settings))
            assert all(warning.hint for warning in plan.warnings)
            assert_playable(plan)
        elif short:
            assert not shortage(make_plan(bought(settings, short.values["short"])))
            assert_playable(fixed(bought(settings, least_to_buy(settings)[1])))


@examples(max_examples=40)
@given(
    st.builds(
        night,
        st.sampled_from(SHOP_SETS),
        st.sampled_from([120, 180, 240, 330, 420]),
        players=st.integers(4, 20),
        stack=st.sampled_from([1_000, 5_000, 20_000]),
        smallest_chip=st.sampled_from([1, 25, 100]),
        depth=st.sampled_from([20, 50, 100, 250]),
        level_minutes=st.sampled_from([5, 15, 20, 40]),
        break_every=st.sampled_from([0, 4]),
        rebuys=st.sampled_from(["none", "unlimited"]),
        rebuy_chips=st.sampled_from([None, 3_000]),
        addon_chips=st.sampled_from([0, 60_000]),
        ante=st.sampled_from(["none", "percent", "fixed"]),
    ),
    st.randoms(),
)
def test_every_chain_of_fixes_ends(settings, random):
    seen = set()
    while fixable := [each for each in make_plan(settings).warnings if each.fix]:
        assert settings not in seen
        seen.add(settings)
        warning = random.choice(fixable)
        settings = warning.fix.applied_to(settings)
        assert warning.code not in codes(make_plan(settings))
    assert not shortage(make_plan(settings)) or least_to_buy(settings)[1]


def test_a_cash_game_set_plays_from_its_chips_of_one():
    settings = fixed(night("1x150,5x150,25x100,50x50,100x50", players=10)).settings
    assert (settings.stack, settings.smallest_chip) == (200, 1)
    assert (settings.addon_chips, settings.bonus_chips) == (600, 80)


@pytest.mark.parametrize("chip", [25, 100])
def test_the_add_on_shrinks_before_the_stack_gets_too_shallow(chip):
    plan = fixed(night("25x150,50x150,100x100,500x50,1000x50", 240, players=10, smallest_chip=chip))
    assert_playable(plan)
    assert (plan.settings.stack, plan.settings.addon_chips) == (2_000, 4_000)


def test_a_stack_of_one_large_chip_does_not_fit():
    settings = night(USUAL_CASES[10], players=20, stack=5_000, smallest_chip=25, **FREEZEOUT)
    assert shortage(make_plan(settings)).values["short"] == (OwnedChips(1_000, 5),)
    assert_playable(fixed(settings))


def test_the_stack_that_fits_is_a_round_figure():
    extras = {"rebuys_expected": Decimal(2), "addon_chips": 0, "bonus_chips": 0}
    assert fixed(night(USUAL_CASES[20], players=20, **extras)).settings.stack == 6_000


def test_a_case_too_small_for_rebuys_offers_a_night_without():
    plan = fixed(night("100 white, 50 red, 50 blue", players=10))
    assert (plan.settings.rebuys, plan.settings.stack) == ("none", 3_000)


def test_the_fix_lengthens_levels_that_its_blinds_could_not_fill():
    plan = fixed(night("1x30,5x30,25x12", 420, players=4, **FREEZEOUT))
    assert plan.settings.level_minutes > 15
    assert "too_many_levels" not in codes(plan)


def test_own_levels_get_a_stack_that_is_deep_enough_for_them():
    own = [Level(small=50 * n, big=100 * n, minutes=20) for n in (1, 2, 4, 8, 16)]
    plan = fixed(night(USUAL_CASES[10], players=10, smallest_chip=25), own)
    assert_playable(plan)
    assert plan.structure.rows[0] == own[0]
