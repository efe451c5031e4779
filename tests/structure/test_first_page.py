"""The switches, and the fixes that the page applies by itself."""

from itertools import product
from urllib.parse import parse_qsl, urlencode

import pytest

from structure.page_form import PagePlanForm

SHORT_NIGHT = {"start": "20:00", "end": "22:00"}


def settings_after(client, switch, **fields):
    page = client.get("/", {"start": "21:00", **fields, "switch": switch}, follow=True)
    assert "switch" not in page.redirect_chain[0][0]
    return page.context["plan"].settings


@pytest.mark.parametrize(
    ("typed", "addon", "bonus"),
    [
        ({}, 0, 0),
        ({"stack": "5k", "smallest_chip": 25, "addon_chips": "15k", "bonus_chips": "2k"}, 0, 0),
        ({"addon_chips": "30k"}, 30_000, 0),
        ({"addon_price": 5}, 60_000, 0),
        ({"bonus_players": 8}, 0, 8_000),
    ],
)
def test_rebuys_take_only_untouched_extras_with_them(client, typed, addon, bonus):
    settings = settings_after(client, "rebuys", **typed)
    assert (settings.rebuys, settings.addon_chips, settings.bonus_chips) == ("none", addon, bonus)


def test_an_extra_that_is_switched_on_suits_the_stack(client):
    off = {"stack": "5k", "smallest_chip": 25, "addon_chips": 0, "bonus_players": 0}
    assert settings_after(client, "addon", **off).addon_chips == 15_000
    settings = settings_after(client, "bonus", **off)
    assert (settings.addon_chips, settings.bonus_chips, settings.bonus_players) == (0, 2_000, 5)


def test_a_switch_keeps_a_mistyped_field(client):
    page = client.get("/?players=lots&switch=addon", follow=True)
    assert list(page.context["form"].errors) == ["players"]
    assert 'value="lots"' in page.text


@pytest.mark.parametrize(
    "switched", [{}, {"rebuys": "none", "addon_chips": 0, "bonus_chips": 0}, {"buy_in": 0}], ids=len
)
def test_the_first_fields_alone_bring_no_warning(switched):
    for players, end in product((2, 7, 30), ("20:00", "22:00", "00:30", "06:00")):
        form = PagePlanForm({"players": players, "start": "18:00", "end": end, **switched})
        assert form.is_valid()
        assert not form.plan().warnings, (players, end)


def test_what_was_typed_is_never_fixed_and_scripts_get_the_warnings(client):
    typed = client.get("/", {**SHORT_NIGHT, "level_minutes": 15}).context
    assert typed["plan"].settings.level_minutes == 15
    assert [notice.code for notice in typed["warnings"]] == ["will_overrun"]
    answer = client.get("/", {**SHORT_NIGHT, "format": "json"}).json()
    assert answer["rows"][0]["minutes"] == 15
    assert "will_overrun" in [warning["code"] for warning in answer["warnings"]]


def test_without_scripts_what_comes_back_unchanged_is_still_fitted(client):
    page = client.get("/?start=20:00").context
    assert dict(parse_qsl(page["filled"]))["level_minutes"] == "15"
    sent = page["form"].typed() | SHORT_NIGHT | {"filled": page["filled"]}
    assert not client.get("/", sent).context["warnings"]
    assert client.get("/", sent | {"level_minutes": 20}).context["warnings"]


def test_a_fix_is_not_kept_in_links(client):
    page = client.get(f"/?{urlencode(SHORT_NIGHT)}").context
    assert page["plan"].settings.level_minutes < 15
    assert "level_minutes" not in page["typed_query"]
