from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blindup.common.problems import Problem
from payouts.rules.prize_list import (
    ListedPrize,
    check_prize_list,
    read_prize_list,
    write_prize_list,
)


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("50%\r\n30 %\r\n\r\n20 percent\r\n", "50%|30%|20%"),
        ("50%,30%,20%", "50%|30%|20%"),
        ("50% 30% 20%", "50%|30%|20%"),
        ("62,5 % ; 37,5 %", "62.5%|37.5%"),
        ("33.334%\n33.333%\n33.333%", "33.334%|33.333%|33.333%"),
        ("110, 110, 110", "110|110|110"),
        ("200,100,50", "200|100|50"),
        ("3 x 110", "110|110|110"),
        ("1,500\n1 000\n7,50 €\n5,– €\n2 EUR", "1500|1000|7.50|5|2"),
        ("100 + trophy, 50, Hamper", "100 + trophy|50|Hamper"),
        ("Trophy + $100\n50 € et une coupe\n20 und Wein", "100 + Trophy|50 + une coupe|20 + Wein"),
        ("1st: 200\n2nd 100\n3rd place - Hamper", "200|100|Hamper"),
        ("1er : 70 %\n2e : 30 %\n3ème prix : Jambon", "70%|30%|Jambon"),
        ("1. Platz: 100 €\n2. 50 €\n3) Pokal", "100|50|Pokal"),
        ("1º 60%, 2.º 40%", "60%|40%"),
        ("\ufeff1\t200\tCup\n2nd\t100\u00a0€\t\n3\t\tWine", "200 + Cup|100|Wine"),
        ("- 100\n- Jamón", "100|Jamón"),
        ("1st 900\n2nd 500\n3rd-5th 200", "900|500|200|200|200"),
        ("1st 900, 2nd 500, 3rd to 4th: 200 each, 5th & 6th 90", "900|500|200|200|90|90"),
        ("1: 46%\n2: 30%\n3-4: 12%", "46%|30%|12%|12%"),
        ("1 - 600\n2-3 100\nPlaces 4 - 5: Wine", "600|100|100|Wine|Wine"),
        ("1. Platz 90 €\n2.-3. Platz je 20 €", "90|20|20"),
        ("1er 90 €\n2e à 3e : 20 € chacun", "90|20|20"),
        ("1º 90\n2º al 3º 2 x 20", "90|20|20"),
        ("1\t90\n2-3\t20\n4\t10", "90|20|20|10"),
        ("1st - $600 2nd - $300 3rd - $100", "600|300|100"),
        ("1st Trophy + 200\n2nd 100\n3rd Champagne", "200 + Trophy|100|Champagne"),
        ("100\n2nd chance ticket", "100|2nd chance ticket"),
        ("1st-600 2nd-300", "600|300"),
        ("1 600\n2 300\n3 100", "600|300|100"),
        ("1 60\n2 30\n3-4 10", "60|30|10|10"),
        ("#1 $600\n#2 $300", "600|300"),
        ("1-70%\n2-30%", "70%|30%"),
        ("1 600\n1 200\n800", "1600|1200|800"),
        ("600 300 100", "600|300|100"),
        ("500 000\n250 500", "500000|250500"),
        ("1st - 100 - 2nd - 50", "100|50"),
        ("1. 1 600 2. 300 3. 100", "1600|300|100"),
        ("1 - 600 2 - 300", "600|300"),
        ("1) 50% + cup 2) 30% 3-4) 10%", "50% + cup|30%|10%|10%"),
        ("1st place: Trophy 2nd place: Wine", "Trophy|Wine"),
        ("500 cash\n“Rioja 2015”\n20 + «12 beers»", '500|"Rioja 2015"|20 + "12 beers"'),
        ('"Wine, 50, red", 20 + "5 + 5", "100"', '"Wine, 50, red"|20 + "5 + 5"|"100"'),
    ],
)
def test_a_list_is_read_as_people_type_it_and_written_so_that_it_reads_back(typed, lines):
    prizes = read_prize_list(typed)
    assert "|".join(write_prize_list(prizes)) == lines
    assert read_prize_list(write_prize_list(prizes, ","), ".") == prizes


@pytest.mark.parametrize(
    "thing",
    [
        "2 tickets",
        "2 x tickets",
        "1 cup",
        "1 car",
        "€50 voucher",
        "10% off a meal",
        "Wine, red",
        "Gin and tonic",
        "Dinner for 2",
        "2nd chance ticket",
        "=SUM(A1)",
        "PS5",
        "$25 Amazon gift card",
        "Bon d'achat de 50 €",
        "50-Euro-Gutschein",
        "🏆",
    ],
)
def test_what_is_not_just_money_is_a_thing(thing):
    assert read_prize_list(thing) == (ListedPrize(thing=thing),)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("50%\n30%", "These add up to 80."),
        ("100%\n0%", "share of 0"),
        ("100\n-5", "Place 2: Enter a number that is not negative."),
        ("1.500", "Place 1: This could mean 1.5 or 1500."),
        ("20 mil", "“mil” is not a currency"),
        ("100 + 50%", "one share or one amount"),
        ("1st: 100\n3rd: 50", "Place 2: List every place in order"),
        ("1st 100 3rd 50", "Place 2: List every place in order"),
        ("1st 100\n3rd-2nd 50", "Place 2: List every place in order"),
        ("1st-3rd: 2 x 50", "Place 1: List every place in order"),
        ("1st-999th: 5", "at most 500 prizes"),
        ("Winner $500\nRunner-up 200", "Place 1: Is there money in “Winner \\$500”"),
        ("100\n50 to the bubble", "Place 2: Is there money"),
        ("100 + 50 for the bubble", "Place 1: Is there money"),
        ("Winner 500 and a ticket", "Is there money"),
        ("1st 100\n2nd, 3rd: 50", "Place 2: Is there money"),
        ("1st and 3rd: 50", "Is there money"),
        ("Half 50%", "Is there money"),
        ("x" * 61, "at most 60 letters"),
        ("2000000000", "from 0 to 1000000000"),
        ("1\n" * 501, "at most 500 prizes"),
        ("999 x 1", "at most 500 prizes"),
        ("1+" * 3_000, "at most 60 letters"),
        ("1+" * 100_000, "at most 500 prizes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_list_that_cannot_be_paid_says_why(typed, message):
    with pytest.raises(Problem, match=message):
        read_prize_list(typed)


@pytest.mark.parametrize(
    "prize",
    [
        ListedPrize(),
        ListedPrize(share=Decimal(100), amount=Decimal(1)),
        ListedPrize(amount=Decimal("0.001")),
        ListedPrize(amount=Decimal("NaN")),
    ],
)
def test_a_stored_prize_that_nobody_could_have_typed_is_refused(prize):
    with pytest.raises(Problem):
        check_prize_list([prize])


PIECES = [*"0123,.%+;:x€ \n\t-", "1st", "2nd", "100", "cup", " and ", ", ", "100%", '"']


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(max_size=12))
def test_any_text_is_refused_or_read_as_prizes_that_can_be_stored(typed):
    with suppress(Problem):
        prizes = read_prize_list(typed)
        assert all(prize.has_money or prize.thing.strip() for prize in prizes)


@given(st.lists(st.sampled_from(PIECES[:-1]), min_size=1, max_size=8).map("".join))
def test_any_thing_that_a_game_has_stored_reads_back(typed):
    if thing := " ".join(typed.split()):
        prizes = (ListedPrize(thing=thing), ListedPrize(amount=Decimal(5), thing=thing))
        assert read_prize_list(write_prize_list(prizes)) == prizes
