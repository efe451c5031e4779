"""A club's file has a bound on every part, and is read no further than its first error."""

import json

import pytest
from pydantic import ValidationError

from blindup.common.problems import Problem
from clubs.files import records
from clubs.files.loading import load_club, read_saved

HEAD = {"format": "blindup-club", "format_version": 1, "name": "Club", "currency": "EUR"}
SEASONS = [{"id": 1, "name": "Spring", "method": "beaten"}]
NIGHT = {"id": 1, "season": 1, "identity": "typed:1", "date": "2024-01-04"}


def file_with(**lists):
    return json.dumps(HEAD | lists).encode()


def parts_of(schema, path=""):
    yield path, schema
    for name, part in schema.get("properties", {}).items():
        yield from parts_of(part, name)
    choices = schema.get("anyOf", [])
    is_an_amount = any(choice.get("type") == "number" for choice in choices)
    for part in [*([] if is_an_amount else choices), *filter(None, [schema.get("items")])]:
        yield from parts_of(part, path)


def test_every_text_has_a_bound():
    schema = records.Club.model_json_schema()
    unbounded = {
        name
        for record in (schema, *schema["$defs"].values())
        for name, part in parts_of(record)
        if part.get("type") == "string"
        and not part.keys() & {"maxLength", "enum", "const", "format"}
        and part.get("pattern") in (None, r"^[^\x00]*$")
    }
    # One is compared and not stored, and the other is shortened.
    assert unbounded == {"format", "remark"}


def test_a_remark_longer_than_any_that_is_written_is_shortened(db):
    nights = [NIGHT | {"remark": "x" * 1_000_000}]
    club, _key = load_club(file_with(seasons=SEASONS, nights=nights))
    assert club.nights.get().remark == "x" * 1_999 + "…"


def test_an_amount_loses_its_needless_zeros():
    nights = [NIGHT | {"pot": "20." + "0" * 20_000}]
    assert (
        str(read_saved(file_with(seasons=SEASONS, nights=nights)).nights[0].record.pot) == "20.00"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_name_keeps_its_emoji(encoding):
    content = json.dumps(HEAD | {"name": "Łódź \\🂡😀"}, ensure_ascii=False).encode(encoding)
    assert read_saved(content).club.name == "Łódź \\🂡😀"


def test_a_look_larger_than_any_tvs_is_refused():
    setups = [{"name": "Usual", "look": {"logo": "x" * records.LARGEST_LOOK}}]
    with pytest.raises(Problem, match=r"damaged: setups\.0\.look"):
        read_saved(file_with(setups=setups))


@pytest.mark.parametrize(
    "name", ["members", "setups", "imports", "seasons", "adjustments", "pot_entries", "nights"]
)
def test_a_list_is_read_no_further_than_its_first_error(name):
    with pytest.raises(ValidationError) as caught:
        records.Club.model_validate_json(file_with(**{name: [{}] * 50}))
    assert {error["loc"][:2] for error in caught.value.errors()} == {(name, 0)}


def test_a_list_that_is_too_long_is_refused_before_its_items_are_read():
    with pytest.raises(Problem, match="more under “members” than a club can hold"):
        read_saved(file_with(members=[{}] * 5_000))


@pytest.mark.parametrize(
    ("lists", "where"),
    [
        ({"nights": {}}, "nights"),
        ({"nights": [7]}, "nights.0"),
        ({"nights": [NIGHT | {"season": 2}]}, "nights.0.season"),
        ({"nights": [NIGHT, NIGHT | {"identity": "other"}]}, "nights.id"),
        ({"members": [{"id": 1, "name": "Ann", "results": []}]}, "members.0"),
        ({"members": [{"id": 1, "name": "\ud800"}]}, "UTF-8"),
    ],
)
def test_a_part_of_the_wrong_shape_is_named(lists, where):
    with pytest.raises(Problem) as caught:
        read_saved(file_with(seasons=SEASONS, **lists))
    assert caught.value.values == {"where": where}
