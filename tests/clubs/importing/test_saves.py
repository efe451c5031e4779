import pytest

from clubs.rules.points import UNIT
from tests.clubs.importing.reading import Read, of, points
from tests.support.club_importing import MINUTE, START, buyin, player, save, three_players


def night_of(*arguments, **details):
    [night] = Read(save(*arguments, **details)).nights
    return night


@pytest.mark.parametrize("is_old", [False, True])
def test_places_follow_from_the_last_bust_outs(is_old):
    players = [
        player("Zoë", buyin(out=5, by=["bo"]), buyin(out=95, Amount=15), AddOns=[{"Amount": 7.5}]),
        player("Never came"),
        player("", buyin(out=60), uuid="di", Name={"Firstname": "Di", "Lastname": "Ng"}),
        *three_players(),
    ]
    night = night_of(players, is_old=is_old)
    assert of(night, "place") == {"Ann": 1, "Zoë": 2, "Bo": 3, "Di Ng": 4, "Cy": 5}
    assert [of(night, field)["Zoë"] for field in ("rebuys", "addons", "spent")] == [1, 1, 42.5]
    assert (night.identity, night.season, night.name) == ("td:night-1", "Winter", "Thursday")
    assert not night.night.keeps_points


def test_the_date_is_that_of_the_start_where_it_was_played():
    assert str(Read(save()).nights[0].date) == "2024-02-01"
    assert str(Read(save(), zone="Australia/Sydney").nights[0].date) == "2024-02-02"


@pytest.mark.parametrize(("full_credit", "share"), [(False, 0.5), (True, 1)])
def test_a_knock_out_is_split_unless_each_gets_full_credit(full_credit, share):
    players = [
        player("Ann", buyin(), HitsAdjustment=2),
        player("Bo", buyin(out=9)),
        player("Cy", buyin(out=5, by=["ann", "bo"], PersonalBounty=10)),
    ]
    night = night_of(players, full_credit=full_credit)
    assert of(night, "knockouts") == {"Ann": (2 + share) * UNIT, "Bo": share * UNIT, "Cy": 0}
    assert of(night, "bounties") == {"Ann": 5, "Bo": 5, "Cy": 0}


def test_points_are_the_formulas_and_all_that_adds_to_it():
    prize = {"Recipient": 1, "CalculatedAmount": 40, "Points": 100, "AwardedToPlayers": ["ann"]}
    night = night_of(
        [
            player("Ann", buyin(Points=1)),
            player("Bo", buyin(out=9, by=["ann"]), PointsAdjustment=-3),
        ],
        Financials={
            "PointsForHit": 10,
            "PointsForPlaying": {"Text": 'assign("a", pot)\na / r * m'},
        },
        Prizes={"Prizes": [prize]},
    )
    assert points(night) == {"Ann": 151, "Bo": -3}
    assert of(night, "prize") == {"Ann": 40, "Bo": 0}


def test_those_still_in_tie_for_first():
    night = night_of([*three_players(), player("Di", buyin())])
    assert of(night, "place") == {"Ann": 1, "Di": 1, "Bo": 3, "Cy": 4}
    assert night.still_in == 2


PRIZES = {
    "Prizes": [
        {"Recipient": place, "CalculatedAmount": cash, "Points": cash, "AwardedToPlayers": ["ann"]}
        for place, cash in enumerate((50, 30, 20), start=1)
    ]
}


def chop(**portions):
    keys = ("CashReal", "PointsPercent", "RelativeRank")
    return {
        "Portions": [
            {"PlayerUUID": name, **dict(zip(keys, figures, strict=True))}
            for name, figures in portions.items()
        ]
    }


@pytest.mark.parametrize("out", [None, 90])
def test_a_deal_gives_the_prizes_their_points_and_the_places(out):
    players = [player(name, buyin(out)) for name in ("Ann", "Bo", "Cy")]
    players.append(player("Di", buyin(out=5), CashAdjustment=-2.5))
    deal = chop(ann=(28, 25, 1), bo=(45, 50, 0), cy=(27, 25, 1))
    read = Read(save(players, chops=[deal], Prizes=PRIZES))
    [night] = read.nights
    assert of(night, "place") == {"Bo": 1, "Ann": 2, "Cy": 2, "Di": 4}
    assert of(night, "won") == {"Bo": 45, "Ann": 28, "Cy": 27, "Di": -2.5}
    assert points(night) == {"Bo": 50, "Ann": 25, "Cy": 25, "Di": 0}
    assert (night.still_in, read.remarks) == (0, [])


def test_going_out_together_is_no_deal_and_shares_only_the_places_spanned():
    players = [player("Ann", buyin()), player("Bo", buyin(out=9)), player("Cy", buyin(out=9))]
    players += [player("Di", buyin(out=1), buyin(out=5)), player("Ed", buyin(out=1))]
    chops = [chop(di=(0, 50, 0), ed=(0, 50, -1)), chop(bo=(0, 0, 0), cy=(0, 0, 0))]
    read = Read(save(players, chops=chops, Prizes=PRIZES))
    assert of(read.nights[0], "place") == {"Ann": 1, "Bo": 2, "Cy": 2, "Di": 4, "Ed": 5}
    assert of(read.nights[0], "prize") == {"Ann": 50, "Bo": 25, "Cy": 25, "Di": 0, "Ed": 0}
    assert read.remarks == []


def test_what_cannot_be_given_to_anyone_is_remarked_on():
    players = [*three_players(), player("Di", PointsAdjustment=-5)]
    assert Read(save(players, chops=[chop(nobody=(5, 0, 0))])).remarks == [
        "The players made a deal. The prizes here are those before it.",
        "Di did not play, so their adjustment is left out.",
    ]


def bounty_night(formula="", **money):
    sold = {"Rake": [2, 1], "Chips": 1000}
    players = [
        player("Ann", buyin(PersonalBounty=5, **sold), AddOns=[{"Amount": 10, "Rake": [1]}]),
        player("Bo", buyin(out=90, by=["ann"], **sold)),
        player("Cy", buyin(out=60, by=["bo"], PersonalBounty=5, **sold)),
        player(
            "Di",
            buyin(out=10, by=["ann", "bo"], PersonalBounty=5, **sold),
            buyin(out=30, by=["ann"], PersonalBounty=5, Time=START + 15 * MINUTE, Rake=[4]),
        ),
    ]
    usual = {"Profiles": [{"Fee": 20, "BountyChipCost": 5, **sold}]}
    return night_of(
        players,
        Financials={"PointsForPlaying": {"Text": formula}, "Buyins": usual, **money},
        Tables={"Tables": [{"NumberOfSeats": 3}]},
    )


@pytest.mark.parametrize(
    ("is_restricted", "won"), [(False, [12.5, 7.5, 0, 0]), (True, [15, 0, 5, 0])]
)
def test_a_bounty_chip_is_bought_on_top_and_is_won_or_kept(is_restricted, won):
    night = bounty_night(RestrictedBounty=is_restricted)
    assert list(of(night, "spent").values()) == [35, 20, 25, 50]
    assert list(of(night, "bounties").values()) == won


@pytest.mark.parametrize(
    ("name", "values"),
    {
        "buyinCost": [20, 20, 20, 20], "rebuyCost": [0, 0, 0, 20], "take": [-20, -20, -20, -50],
        "nbc": [1, 0, 1, 2], "bcc": [5, 0, 5, 10], "numberOfBountiesWon": [2, 0, 0, 0],
        "bw": [10, 0, 0, 0], "nbk": [1, 0, 1, 0], "bountyMoneyKept": [5, 0, 5, 0],
        "playingTime / 60": [90, 90, 60, 25], "finalTable": [1, 1, 1, 0],
        "inLeague * leagueRank": [1, 2, 3, 4], "totalRake": [4, 3, 3, 7], "rr - ar": [-1, 0, 0, 4],
        "bountyTotal": 20, "nm": 4, "totalBuyinsAmount": 80, "totalBuyinsRake": 12,
        "defaultBuyinFee": 20, "defaultBuyinRake": 3, "chipCount": 4000, "fixedRake": 2,
        "preGuaranteedPot": 95, "houseAdds": 5,
    }.items(),
)  # fmt: skip
def test_a_formula_reads_what_the_save_records(name, values):
    house = {"GuaranteedPot": 100, "HouseContribution": 10, "FixedRake": {"Real": [8]}}
    night = bounty_night(name, RestrictedBounty=True, **house)
    assert list(points(night).values()) == (values if isinstance(values, list) else [values] * 4)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (save(StartTime=0), "This tournament was never started."),
        (save([player("Ann")]), "Nobody bought in to this tournament."),
        (save(StartTime=START * 1e9), "StartTime in this save is not a number that can be used."),
        (save()[:900], "Line 1: This file stops halfway: a bracket is never closed."),
        (
            b"{V: 1,\nT: new Tournament({A: alert; 1})}",
            "Line 2: The save is damaged at character 23.",
        ),
        (b"{T: " + b"[" * 5000, "Line 1: The save is damaged at character 105."),
        (b'{V: "2.5"}', "This is not a save of The Tournament Director 3."),
    ],
    ids=range(7),
)
def test_a_save_that_cannot_be_used_says_why(content, reason):
    read = Read(content, name="night.tdt")
    assert (read.nights, read.skipped) == ([], [reason])
