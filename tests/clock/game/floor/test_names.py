import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from blindup.common.problems import Problem
from clock.game.floor.names import as_lines, clean_name, read_names
from tests.clock.game.refused import refused
from tests.clock.night import Night


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann\r\nBo Li\r\n\r\n李雷\r\n",
        "Ann, Bo Li,李雷",
        "\ufeffName\nAnn\nBo\u00a0Li\n李雷",
        "Ann\tBo Li\t李雷",
        "1\tAnn\t\n2\tBo\tLi\n3\t李雷\t",
        "Who is in:\n1. \u2060Ann\n2) Bo Li\n3 - 李雷\n4.",
        "1. Ann 2. Bo Li 3. 李雷",
        "1 Ann\n2 Bo Li\n3 李雷",
        '"Ann","Bo Li","李雷"',
        "• Ann\n- Bo Li\n* 李雷",
    ],
)
def test_a_list_gives_the_same_names_however_it_was_pasted(pasted):
    assert read_names(pasted) == ["Ann", "Bo Li", "李雷"]


@pytest.mark.parametrize(
    "names", [["50 Cent", "-Neo-", "=1+1", "<b>Al</b>"], ["Li, Bo", "Roe, Al", "Doe, Jo"]]
)
def test_odd_names_are_kept_as_typed(names):
    assert read_names("\n".join(names)) == names


def test_a_name_loses_what_cannot_be_stored_and_has_a_limit():
    assert clean_name(" A\x00nn\u202e\n") == "A nn"
    with pytest.raises(Problem, match="60 characters"):
        clean_name("x" * 61)


def test_names_fill_the_unnamed_entries_first():
    night = Night(players=3).do("add_names", names="Ann, Bo").do("add_names", names="Cy, Di")
    assert [player.name for player in night.state.roster] == ["Ann", "Bo", "Cy", "Di"]


def test_a_duplicate_is_questioned_and_never_merged():
    night = Night(names=["Ann", "Bo"])
    with refused("duplicate_name"):
        night.do("enter", name="ANN")
    assert night.do("enter", name="ANN", force=True).counters.entries == 3
    with refused("same_name"):
        night.do("eliminate", player="Ann")


def test_a_game_with_no_names_lists_no_players():
    assert "players" not in Night().view


def test_quotes_keep_a_comma_in_a_name_and_a_nickname_keeps_its_quotes():
    assert read_names('"Li, Bo"\nAl "Ace"\nCy, Di') == ["Li, Bo", 'Al "Ace"', "Cy", "Di"]


@given(st.lists(st.text(max_size=12).map(clean_name).filter(bool), min_size=1, max_size=5))
@example(["Name", "1. Al", "Li, Bo", '"Q"', "Team:"])
def test_names_written_as_lines_read_back_the_same(names):
    assert read_names("\n".join(as_lines(names))) == names


@pytest.mark.parametrize("command", [("enter", {"name": "ann"}), ("add_names", {"names": "ann"})])
def test_overruling_a_closed_entry_does_not_let_a_duplicate_slip_by(command):
    night = Night(names=["Ann", "Bo"]).do("resume").wait(minutes=200)
    with refused("entry_closed") as refusal:
        night.do(command[0], **command[1])
    assert "Two players would be called ann" in str(refusal.value)


def test_a_spreadsheets_row_is_one_player_whatever_commas_or_quotes_it_has():
    pasted = '1\tLi, Bo\n2\t"Ng, Di"\n3\tAl "Ace"\tKay'
    assert read_names(pasted) == ["Li, Bo", "Ng, Di", 'Al "Ace" Kay']
