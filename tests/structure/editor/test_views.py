import hashlib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clock.models import Game
from structure.planning.rows import Break, Level
from structure.sheets.packing import pack_rows
from tests.support.editor import OpenEditor

ROWS = (
    Level(small=100, big=200, minutes=20),
    Break(minutes=10, note="Pizza"),
    Level(small=200, big=400, ante=400, ante_kind="everyone", minutes=20),
)
URL = "/structure/edit/?players=9&start=20:00"

pytestmark = pytest.mark.django_db


@pytest.fixture
def editor(client):
    return OpenEditor(client, f"{URL}&rows={pack_rows(ROWS)}")


def saved(client, editor):
    return client.get(editor.press("save").url + "&format=json").json()


def test_a_plan_opens_as_its_rows_and_saves_unchanged(client):
    planned = client.get("/structure/?players=9&start=20:00&ante=big_blind&format=json").json()
    assert saved(client, OpenEditor(client, URL + "&ante=big_blind"))["rows"] == planned["rows"]


def test_edited_rows_go_back_to_the_planner_with_overtime(client, editor):
    editor.type(2, small="1k", big="2 500", minutes="1h", note="Last rebuys")
    rows = saved(client, editor)["rows"]
    assert rows[2] == {
        "kind": "level", "number": 2, "small": 1000, "big": 2500, "ante": 400,
        "ante_kind": "everyone", "minutes": 60, "overtime": False, "note": "Last rebuys",
    }  # fmt: skip
    assert rows[3]["overtime"]


@pytest.mark.parametrize(
    ("action", "bigs"),
    [
        ("up:2", ["200", "400", "break"]),
        ("down:0", ["break", "200", "400"]),
        ("remove:1", ["200", "400"]),
        ("level:3", ["200", "break", "400", "600"]),
        ("break:1", ["200", "break", "break", "400"]),
        *(
            (junk, ["200", "break", "400"])
            for junk in ("up:0", "down:2", "remove:3", "up:x", "?:1")
        ),
    ],
)
def test_rows_are_moved_removed_and_inserted(editor, action, bigs):
    assert editor.press(action).status_code == 200
    assert editor.bigs == bigs


def test_one_length_is_given_to_every_level_and_no_break(client, editor):
    editor.press("length", same_minutes="12")
    assert [row["minutes"] for row in saved(client, editor)["rows"][:3]] == [12, 10, 12]


def test_odd_rows_warn_and_are_kept(client, editor):
    editor.type(2, small="300", big="100")
    assert "The big blind goes down here." in editor.press("check").text
    assert saved(client, editor)["rows"][2]["big"] == 100


@pytest.mark.parametrize("typed", ["", "lots", "0", "\0", "9" * 400])
def test_a_wrong_figure_is_named_and_kept(editor, typed):
    editor.type(2, big=typed)
    response = editor.press("save")
    assert response.status_code == 400
    assert "Level 2 · Big blind" in response.text
    assert editor.bigs[2] == typed


def test_a_structure_of_breaks_is_refused(editor):
    editor.press("remove:2")
    editor.press("remove:0")
    assert "at least one level" in editor.press("save").text


def test_a_sheet_is_previewed_and_asks_for_the_lengths_it_lacks(client, editor):
    preview = editor.press("read", text="Friday\n25/50\nBreak\n50/100 30 min").text
    assert "Line 1, “Friday”" in preview
    assert editor.bigs == ["200", "break", "400"]
    refused = editor.press("take", **{"missing-level": "15"})
    assert refused.status_code == 400
    assert "Line 1, “Friday”" in refused.text
    editor.press("take", **{"missing-pause": "5"})
    plan = saved(client, editor)
    assert [row["minutes"] for row in plan["rows"][:3]] == [15, 5, 30]
    assert plan["chips"][0]["value"] == 25


def test_a_refused_file_is_put_in_the_box_to_be_corrected(editor):
    response = editor.press("read", file=SimpleUploadedFile("s.csv", b"SB,BB\n25,5O\n"))
    assert response.status_code == 400
    assert "Line 2" in response.text
    assert "SB,BB\n25,5O\n</textarea>" in response.text


def test_a_refused_sheet_is_finished_in_the_grid(editor):
    assert "what 10 stands for" in editor.press("read", text="15 30 10\n25 50 15\n9 9 9").text
    labels = {"column-0": "small", "column-1": "big", "column-2": "minutes", "line-3": ""}
    assert "2 rows were read" in editor.press("take", **labels).text
    assert editor.bigs == ["200", "break", "400"]
    editor.press("take")
    assert (editor.bigs, editor.fields["row-1-minutes"]) == (["30", "50"], "15")


def test_a_misread_sheet_has_its_figures_marked_and_can_be_labelled(editor):
    assert "<mark>5</mark>" in editor.press("read", text="SB,BB,Min,Pflicht\n25,50,20,5").text
    editor.press("label")
    assert "<mark>" not in editor.press("label", **{"column-3": "ante"}).text
    editor.press("take")
    assert editor.fields["row-0-ante"] == "5"


def test_the_grid_turns_for_levels_that_run_across(editor):
    editor.press("read", text="Pieni 5 10 20 40\nIso 10 20 40 80")
    editor.press("label")
    assert "Choose a column" in editor.press("label", across="on").text
    assert editor.press("take").status_code == 400
    editor.press("label", **{"column-0": "small", "column-1": "big"})
    editor.press("take", **{"missing-level": "15"})
    assert editor.bigs == ["10", "20", "40", "80"]


def test_under_a_preview_an_export_and_a_set_up_are_of_the_sheet(editor):
    editor.press("read", text="5/10\n10/20")
    assert "Minutes for levels without" in editor.press("export:json").text
    exported = editor.press("export:json", **{"missing-level": "9"}).json()["rows"]
    assert [(row["big"], row["minutes"]) for row in exported] == [(10, 9), (20, 9)]
    sheet = [Level(small=5, big=10, minutes=9), Level(small=10, big=20, minutes=9)]
    assert pack_rows(sheet) in editor.press("check", **{"missing-level": "9"}).text


def test_a_change_of_language_comes_back_to_the_same_step(client, editor):
    sheet = "Friday\n25/50 20 min"
    assert 'id="import" data-part open' in editor.press("resume", text=sheet).text
    editor.press("read", text=sheet)
    client.cookies["django_language"] = "fr"
    assert "Ligne 1" in editor.press("resume", text=sheet).text
    file = SimpleUploadedFile("s.csv", b"SB,BB,Min\n5,10,20\n")
    assert "Friday" not in editor.press("read", text=sheet, file=file).text
    assert 'id="grid"' not in editor.press("resume").text
    editor.press("label")
    assert 'id="grid"' in editor.press("resume").text
    assert editor.bigs == ["200", "break", "400"]
    editor.press("take")
    assert editor.bigs == ["10"]


def test_a_preview_that_cannot_be_trusted_saves_nothing(editor):
    assert "out of date" in editor.press("save", preview="stale").text


def sold_before_a_break(plan):
    rows, level = plan["rows"], plan["addon_level"]
    at = next(at for at, row in enumerate(rows) if row.get("number") == level)
    return level, plan["last_rebuy_level"], rows[at + 1]["kind"] == "break"


@pytest.mark.parametrize(("action", "shift"), [("remove:1", -1), ("level:1", 1), ("length", 0)])
def test_the_add_on_and_the_rebuys_keep_their_break(client, action, shift):
    editor = OpenEditor(client, URL)
    level = int(editor.fields["addon_level"])
    editor.press(action, same_minutes="7")
    assert sold_before_a_break(saved(client, editor)) == (level + shift, level + shift, True)


def test_they_can_be_moved_but_not_past_each_other(client):
    editor = OpenEditor(client, URL)
    assert "cannot come before" in editor.press("save", addon_level="1").text
    editor.fields |= {"last_rebuy_level": "1", "addon_level": "2"}
    assert sold_before_a_break(saved(client, editor)) == (2, 1, False)


def sheet_with(said):
    """Ten levels of 20 minutes, in which the usual 90 minutes end with the fifth."""
    levels = [f"{100 * n}/{200 * n} 20 min" for n in range(1, 11)]
    return "\n".join(levels[:3]) + said + "\n" + "\n".join(levels[3:])


@pytest.mark.parametrize(
    ("said", "levels"),
    [
        ("\nBreak - End of rebuys / Add-on", (3, 3)),
        ("\nPause 10 min, fin des recaves", (3, 3)),
        ("\nPause (letzte Rebuys)", (3, 3)),
        ("\nRebuys close", (3, 3)),
        ("\nBreak 10 min\nAdd-on", (3, 3)),
        (" last rebuys\n350/700 20 min\nBreak, add-on", (3, 4)),
        ("\nBreak, no add-on", (5, 5)),
        (" rebuys until the end of level 5", (5, 5)),
    ],
)
def test_a_sheet_says_where_rebuys_close_and_the_add_on_is_sold(client, said, levels):
    editor = OpenEditor(client, f"{URL}&addon_price=20")
    editor.paste(sheet_with(said), pause="10")
    plan = saved(client, editor)
    assert (plan["last_rebuy_level"], plan["addon_level"]) == levels


def test_a_sheet_sells_nothing_that_the_plan_does_not(client):
    editor = OpenEditor(client, f"{URL}&rebuys=none&addon_chips=0")
    editor.paste(sheet_with("\nBreak 10 min - End of rebuys / Add-on"))
    plan = saved(client, editor)
    assert (plan["last_rebuy_level"], plan["addon_level"]) == (None, None)


def test_the_typed_end_is_spoken_of_after_an_import(client):
    editor = OpenEditor(client, f"{URL}&end=22:00")
    editor.paste(sheet_with(""))
    assert "not fitted to end by 22:00" in client.get(editor.press("save").url).text


def test_a_sheet_of_big_blinds_goes_through_the_grid(editor):
    editor.press("read", text="Level,Big blind,Minutes\n1,50,20\n2,100,20")
    editor.press("take")
    assert (editor.fields["row-1-small"], editor.bigs) == ("50", ["50", "100"])


def test_the_most_rows_can_be_posted_and_take_no_more(client):
    editor = OpenEditor(client, URL)
    first = {name: text for name, text in editor.fields.items() if name.startswith("row-0-")}
    for index in range(500):
        editor.type(index, **{name.removeprefix("row-0-"): text for name, text in first.items()})
    assert "at most 500 rows" in editor.press("level:0").text


@pytest.mark.parametrize(
    ("typed", "note", "extras"),
    [
        ("", "", (0, 0)),
        ("", "Add-on", (60_000, 0)),
        ("&addon_price=5&bonus_chips=1000", "", (60_000, 1_000)),
    ],
)
def test_a_sheet_takes_untouched_extras_with_it(client, typed, note, extras):
    editor = OpenEditor(client, URL + typed)
    editor.paste(f"SB,BB,Minutes,Note\n100,200,20,\n200,400,20,{note}\n300,600,20,\n400,800,20,")
    editor.press("level:4")
    settings = client.get(editor.press("save").url).context["plan"].settings
    assert (settings.addon_chips, settings.bonus_chips) == extras


def test_edited_levels_keep_the_extras_and_the_fitted_rebuys(client):
    night = "?start=20:00&end=22:00"
    before = client.get(f"/{night}").context["plan"]
    after = client.get(OpenEditor(client, f"/structure/edit/{night}").press("save").url)
    assert after.context["plan"].structure.last_rebuy_level == before.structure.last_rebuy_level
    assert after.context["plan"].chips_in_play == before.chips_in_play


def test_rows_too_long_for_an_address_still_start_a_game(client, db):
    notes = [hashlib.sha512(bytes(index)).hexdigest()[:120] for index in range(80)]
    editor = OpenEditor(client, URL)
    editor.paste("SB,BB,Minutes,Note\n" + "\n".join(f"100,200,2,{note}" for note in notes))
    assert "too long" in editor.press("save").text
    rows = {"rows": editor.fields["rows"]}
    assert rows["rows"] in client.post("/start/?players=9&names=Ann", rows).text
    client.post("/start/?players=9", rows)
    assert [row.note for row in Game.objects.get().state.rows[:80]] == notes


@pytest.mark.parametrize("packed", [pack_rows(ROWS)[:-9], "1.", "é", "1.eJyLNowFAAHPAOo"])
def test_damaged_rows_in_an_address_are_an_error_with_a_way_out(client, packed):
    response = client.get("/structure/edit/", {"rows": packed}, follow=True)
    assert response.status_code == 400
    assert "Plan them for me instead" in response.text
