"""Every route, variable, flag, field, command and key is named on the page for its subject."""

import re
from typing import get_args

import pytest

from blindup import cli
from clock.game.command import Command
from clock.game.commands import COMMANDS
from tests.blindup.openapi.described import description, operations
from tests.manual.pages import ROOT, prose_of, reference, routes, text_of

# An operation's page is that of its name, or else of its tag.
PAGES = {
    "games": ["api"],
    "phones": ["phones"],
    "screen": ["screen"],
    "clubs": ["clubs"],
    "computer": ["computer"],
    "sheets": ["sheets"],
    "create_game": ["api", "planning", "clubs"],
    **dict.fromkeys(("list_dates", "create_date", "change_date"), ("club-dates",)),
    **dict.fromkeys(("send_reply", "decide_reply"), ("club-dates",)),
    "get_health": ["server"],
    "import_history": ["club-import"],
    "take_back_import": ["club-import"],
    "plan": ["planning"],
    "pay_out": ["payouts"],
    "split_deal": ["payouts"],
    "post_blind": ["worksheets"],
    "project_blinds": ["worksheets"],
}
# These are explained in one place, which the other pages link to.
SHARED = {"Snapshot", "Level", "Break", "ColourUp", "Errors", "Refusal", "SavedClub"}
SHARED |= {"SheetLevel", "SheetBreak", "ProjectedLevel"}


def words_in(text):
    """Those in code spans."""
    spans = re.findall(r"`([^`]+)`", text)
    return {word for span in spans for word in re.findall(r"[\w/.-]+", span)}


def undocumented(names, *pages):
    assert names
    return set(names) - words_in(prose_of(*map(reference, pages)))


def keys_in(schema, stop_at=()):
    """The names of the properties, at every depth."""
    match schema:
        case {"$ref": address}:
            name = address.rpartition("/")[2]
            if name not in stop_at:
                yield from keys_in(description()["components"]["schemas"][name], stop_at)
        case dict():
            yield from schema.get("properties", ())
            yield from keys_in(list(schema.values()), stop_at)
        case list():
            for one in schema:
                yield from keys_in(one, stop_at)


def test_every_page_has_its_address_listed():
    pages = {route for route in routes() if not route.startswith("/api/")}
    assert undocumented(pages, "addresses") == set()


def test_no_address_is_listed_that_is_not_served():
    listed = {word for word in words_in(prose_of(reference("addresses"))) if word[0] == "/"}
    assert listed - routes() == {"/api/", "/assets/"}


def test_the_websocket_has_its_address_listed():
    assert undocumented(["/ws/games/CODE"], "api") == set()


@pytest.mark.parametrize(
    ("path", "operation"),
    [
        pytest.param(path, operation, id=operation["operationId"])
        for _method, path, operation in operations()
        if operation["operationId"] != "send_command"
    ],
)
def test_an_operation_has_its_address_fields_and_keys_on_its_page(path, operation):
    pages = PAGES.get(operation["operationId"]) or PAGES[operation["tags"][0]]
    address = re.sub(r"{(\w+)}", lambda name: name[1].upper(), path)
    asked = [one["name"] for one in operation["parameters"] if one["in"] == "query"]
    keys = keys_in([operation.get("requestBody"), operation["responses"]], SHARED)
    assert undocumented([address, *asked, *keys], *pages) == set()


@pytest.mark.parametrize(
    "command", dict.fromkeys(COMMANDS.values()), ids=lambda command: command.__name__
)
def test_a_command_has_its_fields_in_its_own_row(command):
    rows = [
        row.split("|") for row in prose_of(reference("commands")).splitlines() if row[:1] == "|"
    ]
    fields = command.model_fields.keys() - Command.model_fields.keys() - {"type"}
    for kind in get_args(command.model_fields["type"].annotation):
        (row,) = (row for row in rows if kind in words_in(row[1]))
        assert words_in(row[2]) == fields


def test_the_fields_of_every_command_are_documented():
    assert undocumented(Command.model_fields, "commands") == set()


def test_every_key_of_the_snapshot_is_documented():
    keys = list(keys_in({"$ref": "Snapshot"}))
    assert undocumented(keys, "snapshot") == set()


def test_every_variable_is_documented():
    readers = [*ROOT.glob("blindup/**/*.py"), *ROOT.glob("deploy/*"), ROOT / "docker-compose.yml"]
    ours = re.findall(r"\b(?:BLINDUP_[A-Z_]+|DATABASE_URL|REDIS_URL)\b", text_of(*readers))
    asked_by_compose = re.findall(r"\$\{([A-Z_]+)", text_of(*readers))
    assert undocumented([*ours, *asked_by_compose], "server") == set()


def test_every_flag_is_documented(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    flags = re.findall(r"--[\w-]+", capsys.readouterr().out)
    assert undocumented(flags, "command-line") <= {"--help"}
