from tests.clubs.secretary import errors_of


def merge(secretary, leaving, staying, method="post"):
    url = f"{secretary.url('merge', secretary.member(leaving))}?into={secretary.member(staying)}"
    return getattr(secretary.browser, method)(url)


def test_a_pasted_list_adds_each_member_once(secretary):
    for _tap in range(2):
        secretary.post("new-members", names="1. Ann\n2. Bo\n3. ann")
    assert secretary.names() == ["Ann", "Bo"]


def test_an_old_name_and_other_spellings_still_mean_the_member(secretary):
    secretary.type_in("Ann", "Bo")
    secretary.submit("edit-member", secretary.member("Ann"), name="Anna", spellings="Annie")
    secretary.type_in("ann", "Bo")
    secretary.type_in("ANNIE", "Bo")
    assert secretary.points() == {"Anna": 6, "Bo": 3}


def test_two_members_cannot_share_a_name_or_a_spelling(secretary):
    secretary.type_in("Ann", "Bo")
    for field in ("name", "spellings"):
        page = secretary.submit("edit-member", secretary.member("Ann"), **{field: "bo"})
        assert "already means Bo" in errors_of(page)[field][0]


def test_merging_is_previewed_and_then_joins_the_results(secretary):
    secretary.type_in("Ann", "Bo")
    secretary.type_in("Bo", "Annie")
    assert merge(secretary, "Annie", "Ann", "get").context["together"] == 2
    assert len(secretary.points()) == 3
    merge(secretary, "Annie", "Ann")
    secretary.type_in("Annie", "Bo")
    assert secretary.points() == {"Ann": 5, "Bo": 4}


def test_two_who_played_one_night_are_not_merged(secretary):
    secretary.type_in("Ann", "Bo")
    assert "cannot be merged" in merge(secretary, "Bo", "Ann", "get").text
    assert merge(secretary, "Bo", "Ann").status_code == 409
    assert secretary.names() == ["Ann", "Bo"]


def test_erasing_leaves_the_results_and_no_trace_of_the_name(secretary):
    secretary.start(["Quentin", "Bo"]).knock_out("Bo")
    quentin = secretary.member("Quentin")
    secretary.submit("edit-member", quentin, spellings="Quen")
    secretary.submit(
        "adjustments", secretary.season_id, member=quentin, points=1, reason="Quen dealt"
    )
    secretary.submit("pot", secretary.season_id, amount=1, note="From quentin")
    assert "hold the name for 30 more days" in secretary.get("erase", quentin).text
    secretary.post("erase", quentin)
    assert secretary.points() == {"Former member": 3, "Bo": 1}
    assert "quen" not in (secretary.get("file").text + secretary.get("club").text).lower()


def test_a_members_page_has_their_record_against_each_other_member(secretary):
    secretary.type_in("Ann", "Bo", "Cy")
    secretary.type_in("Bo", "Ann")
    secretary.type_in("Ann", "Bo", **{"row2-place": 1})
    secretary.type_in("Cy", "Ann", weight=0)
    page = secretary.get("member", secretary.member("Ann")).context
    records = [(one.other.name, one.ahead, one.behind, one.level) for one in page["rivalries"]]
    assert records == [("Bo", 1, 1, 1), ("Cy", 1, 0, 0)]
    assert [result.place for result in page["best_finishes"]] == [1, 1, 2]


def test_the_all_time_table_spans_the_seasons(secretary):
    secretary.type_in("Ann", "Bo", buy_in=10, **{"row1-prize": "20"})
    secretary.type_in("Bo", "Ann", "Cy", season=secretary.new_season("Autumn"), buy_in="2.50")
    careers = secretary.get("all-time").context["careers"]
    assert [(one.member.name, one.points, one.nights, str(one.net)) for one in careers] == [
        ("Ann", 40_000, 2, "7.50"),
        ("Bo", 40_000, 2, "-12.50"),
        ("Cy", 10_000, 1, "-2.50"),
    ]
