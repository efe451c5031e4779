from decimal import Decimal

import pytest

from blindup.common.problems import Problem
from payouts.rules.awards import award_prizes
from payouts.rules.prize_list import read_prize_list
from payouts.rules.prize_table import read_prize_table, write_band
from payouts.rules.terms import Terms

TABLE = read_prize_table("2-4: 100\n5-7: 60 40\n8+: 50 30 20")


@pytest.mark.parametrize(
    "typed",
    [
        "2: 100\r\n\r\n5: 60, 40\r\n8: 50/30/20\r\n",
        "8 or more: 50% 30% 20%\n5 to 7 players = 60-40\n2 – 4 players: 100%",
        "2-4\t100\n5-7\t60\t40\n8-10\t50\t30\t20",
        "de 2 à 4 joueurs : 100\n5 bis 7 Spieler: 60,0 40,0\ndesde 8: 50;30;20",
        "\n".join(write_band(band, ",") for band in TABLE),
    ],
)
def test_a_table_as_people_type_it(typed):
    assert read_prize_table(typed) == TABLE


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("2-4: 100\n6-9: 60 40", "bands_gap"),
        ("2-5: 100\n5-9: 60 40", "bands_overlap"),
        ("5: 100\n5: 60 40", "bands_overlap"),
        ("2-4: 100\n5-7: 60 30", "shares_total"),
        ("5-7: 40 60", "shares_order"),
        ("7-5: 100", "not_a_band"),
        ("0: 100", "not_a_band"),
        ("60 40", "not_a_band"),
        ("2: 100\n" * 101, "too_many"),
        ("2 " + "a" * 20_000, "not_a_band"),
    ],
    ids=lambda value: value[:20],
)
def test_a_table_that_cannot_be(typed, code):
    with pytest.raises(Problem) as refused:
        read_prize_table(typed)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("entries", "prizes"),
    [(4, [100]), (5, [60, 40]), (7, [60, 40]), (8, [50, 30, 20]), (90, [50, 30, 20])],
)
def test_the_prizes_follow_the_entries(entries, prizes):
    terms = Terms(prize_table=TABLE, places=5, rounding=Decimal(1))
    assert list(award_prizes(Decimal(100), entries, terms).prizes) == prizes


def test_a_field_smaller_than_the_table_has_the_usual_shares():
    terms = Terms(prize_table=TABLE[2:], rounding=Decimal(1))
    assert award_prizes(Decimal(100), 6, terms).prizes == (65, 35)


def test_things_go_beside_the_tables_shares_and_a_list_of_money_replaces_them():
    for listed, prizes in (("Hamper", (60, 40)), ("100%", (100,))):
        terms = Terms(prize_table=TABLE, prize_list=read_prize_list(listed))
        assert award_prizes(Decimal(100), 6, terms).prizes == prizes
