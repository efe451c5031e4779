import pytest
from pydantic import ValidationError

from clock.game.commands import read_command


def errors_of(kind, **fields):
    with pytest.raises(ValidationError) as raised:
        read_command({"id": "any", "type": kind, **fields})
    return {(error["loc"][1], error["ctx"]["error"].code) for error in raised.value.errors()}


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("eliminate", "preveiw"),
        ("eliminate", "Preview"),
        ("eliminate", "tied"),
        ("eliminate", "forced"),
        ("mark_paid", "payed"),
        ("rebuy", "players"),
        ("set_prices", "fromNow"),
        ("set_terms", "garantee"),
    ],
)
def test_a_near_miss_of_a_field_is_named(kind, name):
    assert errors_of(kind, **{name: True}) == {(name, "near_miss")}


@pytest.mark.parametrize("kind", ["eliminate", "enter", "mark_paid", "replan"])
def test_other_unknown_fields_are_ignored(kind):
    others = ["note", "comment", "source", "time", "game", "page", "ts", "user", "label", "types"]
    bare = {"id": "any", "type": kind}
    assert read_command(bare | dict.fromkeys(others, 1)) == read_command(bare)


def test_a_misspelt_preview_knocks_nobody_out(send):
    answer = send("eliminate", preveiw=True)
    assert answer.status_code == 400
    assert "“preview”" in answer.json()["errors"]["preveiw"][0]


@pytest.mark.parametrize(
    ("kind", "field"),
    [
        ("deal", "amounts"),
        ("eliminate", "players"),
        ("eliminate", "by"),
        ("addon", "players"),
        ("mark_paid", "players"),
        ("swap", "players"),
        ("add_names", "names"),
        ("finish", "stacks"),
        ("set_prizes", "shares"),
        ("set_prizes", "prize_list"),
    ],
)
def test_a_list_is_counted_before_its_items_are_read(kind, field):
    assert errors_of(kind, **{field: [{}] * 200_000}) == {(field, "too_many")}


@pytest.mark.parametrize("between", ["\n", ",", " 1. "])
def test_pasted_names_are_counted_before_they_are_cleaned(between):
    assert errors_of("add_names", names=between.join(["x" * 61] * 9_000)) == {("names", "too_many")}


def test_a_level_of_20_00_is_twenty_minutes():
    command = read_command({"id": "a", "type": "replan", "level_minutes": "20:00"})
    assert command.level_minutes == 20
