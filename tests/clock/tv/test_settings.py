import pytest

from blindup.common.problems import Problem
from clock.tv.settings import USUAL, as_of, changed, clean_message, clean_rules

MINUTE = 60_000


def test_a_message_goes_after_five_minutes_unless_told_otherwise():
    screen = changed(USUAL, {"message": "Pizza"}, 0)
    assert as_of(screen, 5 * MINUTE - 1)["message"] == "Pizza"
    assert as_of(screen, 5 * MINUTE) == USUAL

    standing = changed(screen, {"message": "Wi-Fi: anchor", "message_minutes": 0}, MINUTE)
    assert as_of(standing, 10_000 * MINUTE)["message"] == "Wi-Fi: anchor"
    assert changed(standing, {"message": ""}, 2 * MINUTE) == USUAL


def test_more_minutes_keep_a_message_up_and_never_bring_one_back():
    screen = changed(USUAL, {"message": "Pizza"}, 0)
    assert as_of(changed(screen, {"message_minutes": 9}, MINUTE), 8 * MINUTE)["message_at"] == 0
    assert changed(screen, {"message_minutes": 9}, 6 * MINUTE) == USUAL


@pytest.mark.parametrize(
    ("change", "since"),
    [({"message": "Pizza"}, "message_at"), ({"countdown_seconds": 30}, "countdown_at")],
)
def test_a_double_tap_counts_once_and_a_later_one_starts_again(change, since):
    screen = changed(USUAL, change, 1_000)
    assert changed(screen, change, 1_400) == screen
    assert changed(screen, change, 9_000)[since] == 9_000
    assert changed(screen, {"theme": "light"}, 9_000)[since] == 1_000


def test_a_countdown_rests_at_zero_and_can_be_stopped():
    screen = changed(USUAL, {"countdown_seconds": 30}, 0)
    assert as_of(screen, 34_999) == screen
    assert as_of(screen, 35_000) == USUAL
    assert changed(screen, {"countdown_seconds": 0}, 1_000) == USUAL
    assert changed(screen, {"countdown_seconds": 60}, 1_000)["countdown_at"] == 1_000


def test_text_loses_only_what_no_page_or_database_can_hold():
    assert clean_message("\u202e<b>Pi\x00zza</b>\r\n🍕") == "<b>Pi zza</b> 🍕"
    assert clean_rules("\r\n1. No phones\r\n\r\n2. Be\tkind \r\n") == "1. No phones\n\n2. Be kind"


def test_a_line_break_counts_once_towards_the_limit():
    assert len(clean_rules("abc\r\n" * 1_000)) == 3_999
    with pytest.raises(Problem, match=r"That is 201 characters\. There is room for 200"):
        clean_message("W" * 201)
    with pytest.raises(Problem):
        clean_rules("a" + " " * 50_000 + "b")
