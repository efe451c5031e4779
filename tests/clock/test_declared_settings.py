"""A house rule's one declaration is enough for every place that asks for it, shows or keeps it."""

import re
import shutil
import subprocess
import sys
from dataclasses import fields, replace
from pathlib import Path
from typing import get_args
from urllib.parse import urlsplit

import pytest
from django.http import QueryDict

from blindup.common.declarations import Choice, Lines, Number, Switch, Text, Whole
from blindup.common.problems import Problem
from clock.access import admin_codes
from clock.storage import writer
from clock.storage.game_files.loading import read_game
from clock.storage.game_files.saving import write_game
from clubs import setups
from payouts.rules.kinds import Amount, Charges
from payouts.rules.tables import Tables
from payouts.rules.terms import HOUSE_RULES, Terms
from structure.forms import PlanForm
from structure.plan_fields import ASKED
from structure.planning.defaults import USUAL
from structure.planning.settings import SETTINGS, Settings
from tests.clock.storage.game_files.test_loading import with_value

ROOT = Path(__file__).parents[2]
NEW_RULES = """
    new_switch: Annotated[bool, _house(Switch(), "A switch")] = True
    new_amount: Annotated[Decimal, _house(Amount(), "An amount", when=[HAS_REBUYS])] = NOTHING
    new_choice: Annotated[Literal["a", "b"], _house(Choice({"a": "A", "b": "B"}), "Which")] = "a"
    new_list: Annotated[tuple[ListedPrize, ...], _house(PRIZE_LIST, "A list")] = ()
"""


def unusual(rule):
    """A value other than the default, as JSON has it."""
    if isinstance(rule.kind, Switch):
        return not rule.default
    if isinstance(rule.kind, Choice):
        return next(option for option in rule.kind.options if option != rule.default)
    if isinstance(rule.kind, Whole):
        return min(500, rule.kind.most)
    hall = {"name": "Hall", "price": "2.50", "to": "side", "with": "person", "chips": 500}
    charges = [hall | {"optional": True, "shown": False}]
    usual = {Amount: "2.50", Number: "12.5", Text: "Pot", Lines: ["5", "Wine"], Charges: charges}
    return (usual | {Tables: ["Red", "Blue"]})[type(rule.kind)]


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_house_rule_is_everywhere(client, game, send, name):
    rule, value = HOUSE_RULES[name], unusual(HOUSE_RULES[name])
    assert f'name="{name}"' in client.get("/").text
    client.cookies[f"admin_{game.code}"] = admin_codes.token(game)
    assert f'id="set-{name}"' in client.get(f"/g/{game.code}/admin").text

    assert send("set_terms", **{name: value}).status_code == 200
    assert client.get(f"/api/games/{game.code}").json()["terms"][name] == value

    saved = write_game(writer.find(game.code))
    assert rule.as_json(getattr(read_game(saved).state.settings, name)) == value
    with pytest.raises(Problem, match="damaged"):
        read_game(with_value(saved, ("opening", "settings", name), -2))

    again = urlsplit(client.get(f"/g/{game.code}/again").url).query
    for form in PlanForm(QueryDict(again)), PlanForm(setups.fields_of(again)):
        assert form.is_valid()
        assert rule.as_json(getattr(form.settings(), name)) == value

    described = client.get("/api/openapi.json").json()
    schemas, planner = described["components"]["schemas"], described["paths"]["/structure/"]
    assert name in schemas["SetTerms"]["properties"].keys() & schemas["Terms"]["properties"].keys()
    assert name in [parameter["name"] for parameter in planner["get"]["parameters"]]


def test_a_new_house_rule_needs_only_its_declaration(tmp_path):
    shutil.copytree(ROOT / "payouts", tmp_path / "payouts")
    terms = tmp_path / "payouts/rules/terms.py"
    source = terms.read_text("utf-8").replace("class Terms:\n", f"class Terms:{NEW_RULES}")
    terms.write_text(source, "utf-8")
    # The copy is imported first, from the working folder.
    run = "import payouts, pytest, sys; sys.exit(pytest.main())"
    options = ["-q", "-p", "no:cacheprovider", "-k", "everywhere and new_", __file__]
    done = subprocess.run(
        [sys.executable, "-c", run, *options], cwd=tmp_path, capture_output=True, text=True
    )
    assert "4 passed" in done.stdout, done.stdout + done.stderr


def test_every_setting_is_declared_and_has_its_place_in_the_planner(client, db):
    assert {one.name for one in fields(Settings)} - SETTINGS.keys() == {"starts_at", "ends_at"}
    page = client.get("/").text
    assert [name for name in ASKED if page.count(f'id="id_{name}"') != 1] == []


def test_a_choice_offers_what_its_type_allows():
    for one in fields(Settings):
        if one.name in SETTINGS and isinstance(kind := SETTINGS[one.name].kind, Choice):
            assert tuple(kind.options) == get_args(get_args(one.type)[0])


def test_a_condition_is_about_a_field_of_the_planner_and_one_of_its_choices():
    for condition in (one for setting in SETTINGS.values() for one in setting.when):
        field = PlanForm.base_fields[condition.name]
        assert condition.value is None or field.valid_value(condition.value)


@pytest.mark.parametrize(
    ("query", "hidden"),
    [
        ("addon_chips=0", "rebuy_cap ante_percent ante_fixed ante_from"),
        ("rebuys=capped&ante=fixed", "ante_percent"),
        (
            "rebuys=none&ante=percent",
            "rebuy_cap rebuy_price rebuy_minutes rebuys_expected ante_fixed rebuy_chips "
            "rebuy_bounty",
        ),
    ],
)
def test_the_planner_hides_what_a_menu_switches_off(client, db, query, hidden):
    page = client.get(f"/structure/?{query}").text
    assert re.findall(r'data-field="(\w+)"[^>]* hidden>', page) == hidden.split()


def test_the_terms_come_out_of_the_settings_and_go_back():
    settings = replace(USUAL, players=5, cut_label="Pot")
    assert Terms.of(settings) == Terms(cut_label="Pot")
    assert settings.with_terms(Terms(places=2)) == replace(USUAL, players=5, places=2)


def test_text_that_the_planner_takes_is_text_that_a_file_may_hold(db, wait):
    form = PlanForm({"cut_label": "Season\tpot\n2"})
    assert form.is_valid()
    game = writer.create(form.plan(), admin_code="river7")
    assert read_game(write_game(game)).state.settings.cut_label == "Season pot 2"
