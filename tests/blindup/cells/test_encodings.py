import pytest

from blindup.cells.encodings import ENCODINGS, decode
from blindup.common.problems import Problem

FIGURES = "Date;Player;Place\r\n" + "2024-01-04;Tom Smith;2\r\n" * 20_000


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "François;Hélène;Jérôme"),
        ("cp1252", "25 €;“Break” – 10"),
        ("cp1250", "Łukasz"),
        ("cp1250", "Michał;Paweł;Józef Bąk"),
        ("cp1250", "Jiří;Tomáš;Dvořák"),
        ("cp1251", "Ольга"),
        ("cp1254", "Ayşe;Çağrı;Işık"),
        ("cp932", "田中太郎;さくら"),
    ],
)
def test_a_few_names_settle_the_encoding_of_a_long_file(encoding, names):
    assert decode((FIGURES + names).encode(encoding)) == (FIGURES + names, encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_is_no_guess_and_no_choice_overrules_it(encoding):
    text = "Place;Player\n1;Łukasz"
    assert decode(text.encode(encoding), "cp1251") == (text, "")


@pytest.mark.parametrize(("encoding", "label"), ENCODINGS.items())
def test_each_choice_reads_the_letters_that_it_shows(encoding, label):
    assert decode(label.encode(encoding), encoding) == (label, encoding)


@pytest.mark.parametrize("content", [b"%PDF-1.7", b"PK\x03\x04" + b"a" * 500, bytes(range(256))])
def test_what_is_not_text_is_refused(content):
    with pytest.raises(Problem, match="cannot be read"):
        decode(content)


def test_a_sheet_from_windows_with_only_dashes_and_primes_keeps_them():
    sheet = "Blinds,Length\n25–50,20’\n50–100,15’\n"
    assert decode(sheet.encode("cp1252")).text == sheet


def test_plain_ascii_is_no_guess():
    assert decode(b"Date,Player\n2024-01-04,Ann") == ("Date,Player\n2024-01-04,Ann", "")
