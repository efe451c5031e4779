import pytest

from clock.access import admin_codes
from clock.game.events.timing import blinds_of
from clock.storage import wake_ups, writer
from structure.planning.rows import level_number
from tests.support.editor import OpenEditor


@pytest.fixture
def open_editor(client, game):
    client.cookies[f"admin_{game.code}"] = admin_codes.token(game)
    return lambda: OpenEditor(client, f"/g/{game.code}/admin/levels")


def rows_of(game):
    return writer.find(game.code).state.rows


def test_a_guest_is_sent_to_sign_in(client, game):
    response = client.post(f"/g/{game.code}/admin/levels", {"do": "save"})
    assert "login" in response.url
    assert writer.find(game.code).version == 0


def test_every_row_can_change_before_the_game_begins(game, open_editor):
    editor = open_editor()
    editor.type(0, minutes="25")
    assert editor.press("save").url.endswith("/admin")
    assert rows_of(game)[0].minutes == 25


def test_only_coming_rows_are_offered_once_it_has_begun(game, send, wait, open_editor):
    before = rows_of(game)
    send("resume")
    wait(minutes=before[0].minutes + 1)
    editor = open_editor()
    editor.type(0, note="Pizza next")
    editor.press("save")
    assert rows_of(game)[:2] == before[:2]
    assert (rows_of(game)[2].big, rows_of(game)[2].note) == (before[2].big, "Pizza next")


def test_a_level_that_turns_meanwhile_does_not_stop_a_later_change(game, send, open_editor):
    send("resume")
    editor = open_editor()
    editor.type(1, minutes="33")
    send("next")
    assert editor.press("save").status_code == 302
    assert rows_of(game)[2].minutes == 33


@pytest.mark.parametrize("change", ["minutes", "remove:0", "break:0"])
def test_a_change_to_a_level_that_has_begun_is_refused_and_the_rest_kept(
    game, send, open_editor, change
):
    before = [row.big for row in rows_of(game)[:4]]
    send("resume")
    editor = open_editor()
    editor.type(1, note="Kept")
    if change == "minutes":
        editor.type(0, minutes="33")
    else:
        editor.press(change)
    send("next")
    assert "has moved on to a row that you changed" in editor.press("save").text
    assert editor.press("save").status_code == 302
    levels = [row for row in rows_of(game) if row.kind == "level"]
    assert [level.big for level in levels[:4]] == before
    assert (levels[1].minutes, levels[2].note) == (levels[0].minutes, "Kept")


def test_changes_from_another_screen_are_not_overwritten_unasked(game, open_editor):
    first, second = open_editor(), open_editor()
    first.type(0, minutes="25")
    first.press("save")
    second.type(0, minutes="30")
    assert "another screen" in second.press("save").text
    assert rows_of(game)[0].minutes == 25
    second.press("save")
    assert rows_of(game)[0].minutes == 30


def test_a_sheet_carries_on_from_the_current_blinds(send, open_editor):
    send("resume")
    editor = open_editor()
    assert "No level of this sheet" in editor.press("read", text="5/10").text
    editor.paste("5/10\n10/20\nBreak 5\n1000/2000", level="20")
    assert editor.bigs == ["break", "2,000"]


def test_a_second_tap_on_save_changes_nothing_more(game, open_editor):
    editor = open_editor()
    editor.type(0, minutes="25")
    assert [editor.press("save").status_code for _tap in range(2)] == [302, 302]
    assert writer.find(game.code).version == 1


@pytest.mark.parametrize(("action", "shift"), [("remove:0", -1), ("level:0", 1)])
def test_the_add_on_and_the_rebuys_keep_their_break(game, send, open_editor, action, shift):
    level = game.state.structure.addon_level + shift
    send("resume")
    editor = open_editor()
    editor.press(action)
    editor.press("save")
    structure = writer.find(game.code).state.structure
    assert (structure.last_rebuy_level, structure.addon_level) == (level, level)
    assert structure.rows[level].kind == "break"


def test_the_host_moves_the_add_on_and_a_stale_page_does_not_move_it_back(game, open_editor):
    first, second = open_editor(), open_editor()
    first.press("save", last_rebuy_level="2", addon_level="3")
    assert "another screen" in second.press("save").text
    structure = writer.find(game.code).state.structure
    assert (structure.last_rebuy_level, structure.addon_level) == (2, 3)


def test_blinds_that_need_chips_which_have_come_off_are_not_saved_unwarned(game, send, open_editor):
    off = game.state.structure.colour_ups[0]
    send("resume")
    send("jump", level=level_number(game.state.rows, off.row) + 1)
    editor = open_editor()
    at = next(at for at, big in enumerate(editor.bigs) if big != "break")
    editor.type(at, small=str(9 * off.value), big=str(18 * off.value))
    warned = editor.press("save")
    assert (warned.status_code, "This needs chips smaller than" in warned.text) == (400, True)
    assert editor.press("save").status_code == 302
    assert 9 * off.value in [getattr(row, "small", 0) for row in rows_of(game)]


def test_a_length_saved_while_steering_went_on_keeps_the_steering_and_its_blinds(
    game, send, wait, open_editor
):
    send("set_ending", keep_time=True)
    send("resume")
    send("pause")
    opened_with, editor = rows_of(game), open_editor()
    editor.type(4, minutes="25")
    wait(minutes=60)
    send("resume")
    wake_ups.wake_games()
    steered = rows_of(game)
    assert steered[:12] != opened_with[:12]

    assert editor.press("save").status_code == 302
    assert list(map(blinds_of, rows_of(game)[:12])) == list(map(blinds_of, steered[:12]))
    assert (rows_of(game)[5].minutes, writer.find(game.code).state.is_steerable) == (25, True)


def test_blinds_that_would_end_the_steering_are_saved_only_after_a_warning(game, send, open_editor):
    send("set_ending", keep_time=True)
    editor = open_editor()
    editor.type(0, small="100", big="100")
    assert "Save again to keep them, and end the steering." in editor.press("save").text
    assert rows_of(game)[0].big == 200
    assert editor.press("save").status_code == 302
    assert (rows_of(game)[0].big, writer.find(game.code).state.is_steerable) == (100, False)
