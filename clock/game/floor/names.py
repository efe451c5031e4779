"""Players' names, typed one by one or pasted as a list."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from blindup.cells.separated import table_parted_by
from blindup.cells.tables import Row
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from blindup.common.ranges import text
from clock.game.refusals import Objection
from structure.planning.settings import MOST_PLAYERS

LONGEST_NAME = 60
# With room for the spaces, marks and empty cells that reading takes away.
_LONGEST_TYPED = 20 * LONGEST_NAME

PlayerName = Annotated[str, text(LONGEST_NAME)]

# Joiners and direction marks stay: Persian and emoji need them. Overrides would flip the page.
DIRECTION_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
INVISIBLE = re.compile(f"[{DIRECTION_OVERRIDES}\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]")
LIST_MARK = re.compile(
    r"^(?:#?\d{1,4}(?:\s?[.):]|\s[-–]\s|\ufe0f?\u20e3)|\(\d{1,4}\)|[-–*]\s|[•·▪●])\s*"
)
BARE_NUMBER = re.compile(r"^\d{1,4}\s+")
NUMBER_IN_LINE = re.compile(r"\s(?=\d{1,4}[.)]\s)")
SEPARATOR = re.compile(r"[,;\t、，،]")
QUOTED = re.compile(r'"((?:[^"]|"")+)"')
HEADINGS = {
    "name", "names", "player", "players", "nom", "noms", "joueur", "joueurs", "namen", "spieler",
    "nombre", "nombres", "jugador", "jugadores",
}  # fmt: skip


def one_line(text: str) -> str:
    """As any database, page and spreadsheet can hold it."""
    spaced = "".join(" " if unicodedata.category(char) == "Cc" else char for char in text)
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", spaced)).split())


def clean_name(text: str) -> str:
    start = text[:_LONGEST_TYPED]
    name = one_line(start)
    if len(name) > LONGEST_NAME or start != text:
        raise Problem(
            "name_too_long",
            _("“%(start)s…” is too long. A name has at most %(most)s characters."),
            start=name[:20],
            most=LONGEST_NAME,
        )
    return name


def check_name_count(count: int, spare: int = 0) -> None:
    if count > MOST_PLAYERS + spare:
        raise Problem("too_many", _("A game has at most %(most)s players."), most=MOST_PLAYERS)


def read_names(text: str) -> list[str]:
    r"""The names in lines, a comma list, a spreadsheet column or a numbered list from a chat.

    >>> read_names("Tonight:\n1. Ann\n2) Bo Li\n- Cy, Di")
    ['Ann', 'Bo Li', 'Cy', 'Di']

    A line in double quotes, as a CSV file has it, is one name.
    """
    lines = [line.strip() for line in INVISIBLE.sub("", text).splitlines() if line.strip()]
    is_one_line = len(lines) == 1 and not QUOTED.fullmatch(lines[0])
    if is_one_line:
        lines = NUMBER_IN_LINE.split(lines[0])
    # A heading, and list marks with no name, may be among the lines.
    check_name_count(len(lines), spare=MOST_PLAYERS)
    is_a_table = len(lines) > 1 and not is_one_line and all("\t" in line for line in lines)
    if is_a_table:
        lines = [_name_in(row) for row in table_parted_by("\t", "\n".join(lines)).rows]
    if len(lines) > 1 and (lines[0].endswith(":") or lines[0].casefold() in HEADINGS):
        lines = lines[1:]
    # One line that starts with a number may be "50 Cent"; every line doing so is a numbered list.
    mark = BARE_NUMBER if len(lines) > 1 and all(map(BARE_NUMBER.match, lines)) else LIST_MARK
    lines = [LIST_MARK.sub("", mark.sub("", line)) for line in lines]
    are_whole = is_a_table or _are_surnames_first(lines)
    parts = [part for line in lines for part in _names_in(line, is_whole=are_whole)]
    check_name_count(len(parts), spare=MOST_PLAYERS)
    names = [name for part in parts if (name := clean_name(part))]
    check_name_count(len(names))
    return names


def as_lines(names: Sequence[str]) -> list[str]:
    """Lines that `read_names` reads back as these names.

    >>> as_lines(["Ann", "Li, Bo"])
    ['"Ann"', '"Li, Bo"']
    """
    if read_names("\n".join(names)) == list(names):
        return list(names)
    return ['"' + name.replace('"', '""') + '"' for name in names]


def same_name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def without_accents(text: str) -> str:
    """In lower case.

    >>> without_accents("Álvaro Straße")
    'alvaro strasse'
    """
    parts = unicodedata.normalize("NFKD", text.casefold())
    return "".join(part for part in parts if not unicodedata.combining(part))


def duplicates(names: Iterable[str], taken: Iterable[str] = ()) -> Iterator[str]:
    seen = {same_name_key(name) for name in taken}
    for name in filter(None, names):
        if same_name_key(name) in seen:
            yield name
        seen.add(same_name_key(name))


def objection_to_names(names: Iterable[str], taken: Iterable[str] = ()) -> Objection | None:
    """A name given twice is questioned, and never merged."""
    if name := next(duplicates(names, taken), None):
        text = _("Two players would be called %(name)s. Add an initial to tell them apart.")
        return Objection("duplicate_name", text, name=name)
    return None


def _names_in(line: str, *, is_whole: bool) -> list[str]:
    if quoted := QUOTED.fullmatch(line):
        return [quoted[1].replace('""', '"')]
    parts = [line] if is_whole else list(filter(None, map(str.strip, SEPARATOR.split(line))))
    check_name_count(len(parts))
    # Quotes round a nickname stay, as in: Al "Ace".
    return [quoted[1] if (quoted := QUOTED.fullmatch(part)) else part for part in parts]


def _name_in(row: Row) -> str:
    """A spreadsheet row of first name and surname, perhaps behind a row number."""
    return " ".join(cell for cell in row.cells if not cell.strip(" .#").isdigit())


def _are_surnames_first(lines: list[str]) -> bool:
    """Whether this is a column of "Smith, John", in which a comma does not part two people."""
    return len(lines) > 2 and all(re.fullmatch(r"[^,]+,[^,]+", line) for line in lines)
