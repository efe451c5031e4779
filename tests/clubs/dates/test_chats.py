import pytest
from django.utils import translation

from clubs.dates import replies
from clubs.dates.invitation import invitation, proposals
from clubs.rules.chats.phrases import meaning_of
from clubs.rules.chats.reading import read_chat

MEMBERS = {"Ann Lee": [], "Bo": ["Robert"], "Zoë": [], "Sam Hart": [], "Sam Voss": [], "李明": []}
USUAL = [("Ann Lee", True), ("Bo", False), ("Zoë", True)]


def read(text):
    return [(one.name, one.coming) for one in read_chat(text, MEMBERS).answers]


@pytest.mark.parametrize(
    "text",
    [
        "[14/01, 19:02] Ann Lee: I'm in\n[14/01, 19:03] Bo: can’t make it\n[14/01, 19:04] Zoe:\n"
        "👍🏽",
        "[7:02\u202fPM, 1/14/2030] Ann: in\n[7:03 PM, 1/14/2030] Robert: Sorry\nI'm out\n"
        "[7:04 PM, 1/14/2030] ~\u202fZoë 🌸: yes",
        "\u200e[14.01.30, 19:02:11] Ann Lee: Bin dabei\r\n[14.01.30, 19:03:00] Bo: Kann diese Woche"
        " leider nicht\r\n[14.01.30, 19:04:00] Zoë: Ja!",
        "14/01/2030 à 19:01 - Les messages sont chiffrés\n14/01/2030 à 19:02 - Ann Lee\xa0: "
        "Présente\n14/01/2030, 19:03 - Bo: je ne peux pas\n14/01/2030, 19:04 - Zoë: j’en suis",
        "[14/1 7:02 p. m.] Ann: Me apunto\n[14/1 7:03 p. m.] Bo: No voy\n[14/1 7:04 p. m.] Zoë: Sí",
        "Ann Lee, [14.01.2030 19:02]\nyes\n\nBo, [14 Jan 2030 at 19:03:00]:\nno\n\n"
        "Zoë, [1/14/30 7:04 PM]\ncount me in",
        "> Ann Lee:\nyes\n\n> Bo:\nnein\n\n> Zoë:\noui",
        "Ann Lee:\nyes\n\nBo:\nsans moi\n\nZoë:\nvoy",
        "Ann Lee\nI'm in\n19:02\nBo\nCan't come\n5m\nZoë\nMe too\nNow",
        "Ann, ~Bo~, Zoë",
        "1. Ann 2. Bo (out) 3. Zoë",
        "1 Ann\n2- Bo ❌\n3 Zoë",
        "[1/1, 10:00] Ann: Yes, Bo, Zoë\n[1/1, 10:01] Bo: no\n[1/1, 10:02] Zoë: ok",
        "Ann: yes\nBo - can't\nZoë ja",
        "Poker!\n14.01. at mine\n19:30 sharp\n1.\u2060 \u2060Ann\n2. ~Bo~\n3) zoe ✅\n4.",
        "*Dabei:*\n- Ann L.\nAbsagen:\n- Bo\nWarteliste:\n1️⃣ Zoë (kommt später)",
        "Ann\nBo ❌\nZoë",
    ],
)
def test_the_same_answers_as_each_program_copies_them(text):
    assert read(text) == USUAL


def test_the_last_word_holds_and_chatter_unsays_nothing():
    assert read(
        "[1/1, 10:00] Ann: 1. Ann\n2. Bo\n3. Sam Hart\n[1/1, 10:01] Bo: can't come after all\n"
        "[1/1, 10:02] Zoë: 1. Ann\n2. Bo\n3. Zoë\n[1/1, 10:03] Ann: Bring\n- cards"
    ) == [("Ann Lee", True), ("Bo", False), ("Zoë", True)]


def test_what_is_unclear_is_left_to_the_secretary():
    assert read(
        "[1/1, 10:00] +353 87 000 0000: yes\n[1/1, 10:01] Bo: yes\n[1/1, 10:02] Bo: well, maybe\n"
        "[1/1, 10:03] Zoë: who is coming?"
    ) == [("+353 87 000 0000", None), ("Bo", None), ("Zoë", None)]
    assert read("Eve\nyes\n19:02\nBo\nwho deals?\n5 min\nZoë\nno\nNow") == [
        ("Eve", True),
        ("Bo", None),
        ("Zoë", False),
    ]
    assert read("1. Sam\n2. Sam V\n3. 李明\n4. Ann Smith\n5. Bo +1") == [
        ("Sam", None),
        ("Sam Voss", True),
        ("李明", True),
        ("Ann Smith", True),
        ("Bo", True),
    ]


@pytest.mark.parametrize(
    "text", ["No idea", "Si tu veux", "I can't wait", "Out of beer", "can't find my chips"]
)
def test_small_words_in_other_uses_are_no_answer(text):
    assert meaning_of(text) is None


@pytest.mark.parametrize("language", ["en", "fr", "de", "es"])
def test_an_invitation_reads_back_as_it_was_written(week, language):
    week.club.members.create(name="Li, Yes")
    for name in ("Zoë", "Li, Yes", "Ann Lee"):
        week.reply(name)
    week.reply("Bo", False)
    date = week.club.dates.get(pk=week.id)
    present = replies.attendance(date)
    with translation.override(language):
        text = invitation(date, present, "https://poker.example.com/c/X/")
    found = proposals(date, present, text.replace("\n4. ", "\n4. Di"))
    assert [(one.name, one.coming) for one in found] == [
        *((name, True) for name in ("Zoë", "Li, Yes", "Ann Lee", "Di")),
        ("Bo", False),
    ]
