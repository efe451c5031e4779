from decimal import Decimal

import pytest

from blindup.common.instants import MINUTE_MS
from blindup.common.problems import Problem
from structure.planning.plan import make_plan
from structure.planning.rows import Break, ColourUp, Level
from structure.planning.structures import own_structure
from tests.structure.planning.evenings import (
    FREEZEOUT,
    NINE_PM,
    breaks_of,
    codes,
    evening,
    levels_of,
    small_blinds,
)


def warning(plan, code):
    return next(warning for warning in plan.warnings if warning.code == code)


def test_four_hours_of_twenty_minute_levels():
    plan = make_plan(evening(240, level_minutes=20, **FREEZEOUT))
    assert (plan.chips_in_play, plan.target_big_blind) == (160_000, 10_667)
    expected = [100, 200, 300, 400, 600, 800, 1_200, 1_500, 2_000, 3_000, 4_000, 5_000]
    assert small_blinds(plan.structure) == expected
    assert plan.ends_at == NINE_PM + 240 * MINUTE_MS
    assert codes(plan) == []


def test_four_hours_of_fifteen_minute_levels():
    levels = levels_of(make_plan(evening(240, **FREEZEOUT)).structure)
    assert (len(levels), levels[-1].small, levels[-1].big) == (16, 6_000, 12_000)


def test_rebuys_and_add_ons_count_towards_the_target():
    plan = make_plan(evening(addon_chips=40_000, bonus_chips=0))
    assert (plan.chips_in_play, plan.target_big_blind) == (576_000, 38_400)


def test_too_many_levels_repeat_their_blinds():
    settings = evening(
        300, players=2, stack=10_000, smallest_chip=25, level_minutes=10, **FREEZEOUT
    )
    plan = make_plan(settings)
    blinds = small_blinds(plan.structure)
    assert (len(blinds), blinds[:6], blinds[-3:]) == (
        30,
        [50, 50, 75, 75, 100, 100],
        [600, 600, 700],
    )
    assert warning(plan, "too_many_levels").fix.changes == {"level_minutes": 20}


def test_the_default_evening():
    plan = make_plan(evening())
    structure = plan.structure
    assert plan.chips_in_play == 744_000
    assert (len(levels_of(structure)), small_blinds(structure)[-1]) == (21, 25_000)
    assert breaks_of(structure) == {6: 15}
    assert (structure.last_rebuy_level, structure.addon_level) == (6, 6)
    assert plan.ends_at == plan.settings.ends_at
    assert (plan.prize_pool, plan.prizes) == (250, (120, 80, 50))
    assert codes(plan) == []


def test_overtime_goes_on_until_a_big_blind_is_a_third_of_the_chips():
    structure = make_plan(evening()).structure
    assert small_blinds(structure, overtime=True) == [40_000, 60_000, 80_000, 120_000, 150_000]


@pytest.mark.parametrize(("speed", "target"), [("slow", 6_400), ("fast", 17_778)])
def test_speed_sets_the_target(speed, target):
    assert make_plan(evening(speed=speed, **FREEZEOUT)).target_big_blind == target


def test_expected_rebuys_are_held_to_the_cap_and_bonuses_to_the_players():
    settings = evening(players=4, rebuys="capped", rebuys_expected=Decimal(5), addon_chips=0)
    assert make_plan(settings).chips_in_play == 4 * 3 * 20_000 + 4 * 8_000


def test_bounties_and_what_is_kept_back_stay_out_of_the_pool():
    assert make_plan(evening(bounty=Decimal(2), kept_back=Decimal(18))).prize_pool == 200
    assert make_plan(evening(kept_back=Decimal(999))).prize_pool == 0


def test_a_regular_break_merges_with_the_add_on_break():
    assert breaks_of(make_plan(evening(break_every=6)).structure) == {6: 15, 12: 10, 18: 10}
    assert breaks_of(make_plan(evening(break_every=6, break_minutes=20)).structure)[6] == 20


@pytest.mark.parametrize(
    ("changes", "antes", "kind"),
    [
        ({"ante": "percent", "ante_percent": Decimal("12.5")}, [0, 0, 0, 100, 200], "everyone"),
        ({"ante": "percent", "ante_from": 1}, [100, 100, 100, 100, 100], "everyone"),
        ({"ante": "fixed", "ante_fixed": 250}, [0, 0, 0, 300, 300], "everyone"),
        ({"ante": "big_blind"}, [0, 0, 0, 800, 1_200], "big_blind"),
    ],
)
def test_antes(changes, antes, kind):
    levels = levels_of(make_plan(evening(240, level_minutes=20, **FREEZEOUT, **changes)).structure)
    assert ([level.ante for level in levels[:5]], levels[4].ante_kind) == (antes, kind)


@pytest.mark.parametrize(("minute", "level"), [(90, 6), (91, 7), (1, 1)])
def test_rebuys_stay_open_through_the_level_that_holds_their_minute(minute, level):
    structure = make_plan(evening(rebuy_minutes=minute, addon_chips=0)).structure
    assert (structure.last_rebuy_level, structure.addon_level) == (level, None)


def test_a_short_game_brings_the_windows_forward():
    plan = make_plan(evening(105))
    assert (plan.structure.last_rebuy_level, plan.structure.addon_level) == (2, 2)
    assert breaks_of(plan.structure) == {2: 15}
    assert warning(plan, "window_moved").fix.changes == {"rebuy_minutes": 30, "addon_minutes": 30}


def test_a_window_in_the_second_half_warns():
    assert "late_window" in codes(make_plan(evening(180)))
    assert "late_window" not in codes(make_plan(evening(195)))


def test_too_few_levels_name_the_likely_finish():
    plan = make_plan(evening(120, level_minutes=30, tz="Europe/Paris", **FREEZEOUT))
    assert small_blinds(plan.structure) == [100, 200, 400, 800]
    overrun = warning(plan, "will_overrun")
    assert (overrun.values["finish"], overrun.fix.changes) == ("03:30", {"level_minutes": 15})


def test_a_shallow_start_is_cured_by_depth_or_by_a_smaller_chip():
    assert warning(make_plan(evening(depth=20)), "shallow_start").fix.changes == {"depth": 50}
    fix = warning(make_plan(evening(stack=3_000)), "shallow_start").fix
    assert fix.changes["smallest_chip"] == 25


def test_a_level_longer_than_the_evening_is_refused():
    with pytest.raises(Problem, match="not enough time"):
        make_plan(evening(10))


def test_chips_leave_at_the_next_break_or_else_at_the_level_change():
    structure = make_plan(evening(240, level_minutes=20, **FREEZEOUT)).structure
    assert structure.colour_ups == (ColourUp(100, 7), ColourUp(500, 8))
    structure = make_plan(evening(250, level_minutes=20, break_every=9, **FREEZEOUT)).structure
    assert structure.colour_ups == (ColourUp(100, 9), ColourUp(500, 9))


def test_the_total_covers_stacks_and_colour_ups():
    chips = make_plan(evening(240, level_minutes=20, **FREEZEOUT)).chips
    assert [(chip.value, chip.per_player, chip.total) for chip in chips] == [
        (100, 10, 80),
        (500, 4, 32 + 16),
        (1_000, 7, 56 + 24),
        (5_000, 2, 16),
    ]


OWN = (
    Level(small=100, big=100, minutes=60),
    Level(small=200, big=500, minutes=40, note="Pizza"),
    Break(minutes=5),
    Level(small=500, big=1_000, minutes=20),
    Level(small=1_000, big=2_000, ante=2_000, ante_kind="big_blind", minutes=10),
)


def test_own_rows_are_kept_and_set_the_end():
    plan = make_plan(evening(), OWN)
    assert plan.own_rows
    assert plan.structure.rows[:5] == OWN
    assert plan.settings.ends_at == NINE_PM + 135 * MINUTE_MS
    assert plan.structure.last_rebuy_level == 2
    assert warning(plan, "will_overrun").fix is None


def test_overtime_carries_on_from_own_rows_and_is_made_afresh():
    structure = own_structure(OWN, evening(), 100_000)
    assert structure.rows[5] == Level(
        small=1_500, big=3_000, ante=3_000, ante_kind="big_blind", minutes=10, overtime=True
    )
    assert own_structure(structure.rows, evening(), 100_000) == structure


def test_own_rows_that_end_with_a_break_still_end_on_a_level():
    assert isinstance(own_structure(OWN[:3], evening(), 1_000).rows[-1], Level)


def test_own_rows_need_a_level():
    with pytest.raises(Problem, match="at least one level"):
        make_plan(evening(), [Break(minutes=5)])
