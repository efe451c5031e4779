"""A list that went round, or people's messages, as chat programs put them on the clipboard."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from clock.game.floor.names import (
    LIST_MARK,
    LONGEST_NAME,
    NUMBER_IN_LINE,
    one_line,
    without_accents,
)
from clubs.rules.chats.phrases import Meaning, meaning_of

# What the invitation's own lines begin with, so that none is taken for a name.
OWN_LINE_MARKS = ("♠", "📍", "👉")
_LONGEST_LINE = 300

_TIME = r"\d{1,2}[:.h]\d\d(?::\d\d)?(?: ?[ap]\.? ?m\.?)?"
_DAY = r"\d{1,4}[./-]\d{1,2}(?:[./-]\d{2,4})?\.?"
_STAMP = rf"\[[^\]]*{_TIME}[^\]]*\]"
_WHO = r"(?P<who>[^:]+?)"
_HEADS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_STAMP} (?:{_WHO} ?:(?: |$))?(?P<text>.*)",  # WhatsApp and Telegram, copied.
        rf"{_DAY},? (?:à |um )?{_TIME} [-–] (?:{_WHO} ?:(?: |$))?(?P<text>.*)",  # An export.
        rf"{_WHO}, {_STAMP}:?(?P<text>)",  # Telegram on a computer.
        rf"> {_WHO}:(?P<text>)",  # Telegram on a Mac.
    )
]
_NAME_AND_REST = re.compile(r"(.+?)(?: ?: | [-–—] |, | ?\(| (?=\+\d))(.*)")
# Signal's, below each message.
_SENT_AT = re.compile(rf"{_TIME}|\d+ ?(?:m|min|h)\.?|now|jetzt|maintenant|ahora", re.IGNORECASE)
_LOOSE_NUMBER = re.compile(r"^(\d{1,3})(?: |[-–] ?)(?=[^\W\d])")
_STRUCK = re.compile(r"~(.+)~")
_WAITING = re.compile(r"wait|reserve|attente|warte|espera|suplente")
_NOT_COMING = re.compile(
    r"cant come|absent|absage|ausente|(?:kann|konnen) nicht|no (?:puede|viene)|vien\w+ pas"
)


@dataclass(frozen=True, slots=True)
class Answer:
    # The club's name for a member, and anybody else's as it was written.
    name: str
    coming: bool | None
    said: str
    # A line of a list, which may have been written long before it was passed on.
    is_listed: bool = False


@dataclass(frozen=True, slots=True)
class Chat:
    answers: list[Answer]
    has_list: bool


@dataclass(slots=True)
class _Message:
    who: str = ""
    lines: list[str] = field(default_factory=list)


class _Names:
    def __init__(self, members: Mapping[str, Sequence[str]]) -> None:
        self.members = members
        self._whole: dict[str, set[str]] = defaultdict(set)
        self._begun: dict[str, set[str]] = defaultdict(set)
        for name, spellings in members.items():
            for key in filter(None, map(_key, (name, *spellings))):
                self._whole[key].add(name)
                first, _space, rest = key.partition(" ")
                for short in (first, f"{first} {rest[:1]}"):
                    self._begun[short].add(name)

    def member(self, written: str) -> str | None:
        """Also by a first name, with or without an initial, if only one member has it."""
        if written in self.members:
            return written
        fitting = self._whole.get(_key(written)) or self._begun.get(_key(written)) or set()
        return next(iter(fitting)) if len(fitting) == 1 else None

    def fits_several(self, written: str) -> bool:
        return not self.member(written) and len(self._begun.get(_key(written), ())) > 1

    def name(self, written: str) -> str:
        bare = re.sub(r"^[^\w+]+|[\s*_~:,\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]+$", "", written)
        return self.member(written) or bare[:LONGEST_NAME]

    def split(self, line: str) -> tuple[str, str]:
        """A name, and what stands beside it."""
        if line in self.members:
            return line, ""
        words = line.split()
        for count in range(min(len(words), 5), 0, -1):
            start, rest = " ".join(words[:count]), " ".join(words[count:])
            if (member := self.member(start)) and (not rest or meaning_of(rest)):
                return member, f"{rest} {re.sub(r'[^?✅❌👎🚫✖❎❓🤔]', '', start)}"
        if parts := _NAME_AND_REST.fullmatch(line):
            return self.name(parts[1]), parts[2]
        return self.name(line), re.sub(r"[\w\s]", "", line)


def read_chat(text: str, members: Mapping[str, Sequence[str]]) -> Chat:
    """`members` has each name's other spellings. The last answer holds, as does the last list."""
    names = _Names(members)
    answers: dict[str, Answer] = {}
    listed: dict[str, Answer] = {}

    def note(answer: Answer) -> None:
        if answer.name in answers and answers[answer.name].coming != answer.coming:
            del answers[answer.name]  # Who changes their mind goes to the back.
        answers[answer.name] = answer

    for message in _messages(text, names):
        entries = {one.name: one for one in _entries(message, names)}
        # Somebody's list of things to bring names no member.
        if entries and (not message.who or entries.keys() & members.keys()):
            for gone in listed.keys() - entries.keys() if message.who else ():
                answers.pop(gone, None)
            # A list that is passed on repeats old lines, which unsay no later message.
            for name, entry in entries.items():
                if name not in listed or listed[name].coming != entry.coming:
                    note(entry)
            listed = entries
        elif message.who and message.lines:
            name, said = names.name(message.who), " ".join(message.lines)[:_LONGEST_LINE]
            meaning, earlier = meaning_of(said), answers.get(name)
            coming = earlier.coming if earlier and meaning is None else _coming(meaning)
            said = f"{earlier.said} · {said}"[-_LONGEST_LINE:] if earlier else said
            # A sender who is not among the contacts is only a telephone number.
            note(Answer(name, None if name.startswith("+") else coming, said))
    found = (replace(o, coming=None) if names.fits_several(o.name) else o for o in answers.values())
    return Chat([one for one in found if one.name], bool(listed))


def _lines(text: str, names: _Names) -> Iterator[str]:
    """A list gets one name on each line, behind a mark, however it was typed."""
    plain = re.sub("[\u200e\u200f]", "", text).splitlines()
    lines = [line for raw in plain if (line := one_line(raw[: 10 * _LONGEST_LINE]))]
    # One line that starts with a number may be "18 seats".
    are_numbered = sum(bool(_LOOSE_NUMBER.match(one) or LIST_MARK.match(one)) for one in lines) > 1
    for line in lines:
        parts = re.split(r" ?[,;] ?", line)
        is_whole = line in names.members or ":" in line or LIST_MARK.match(line)
        if not is_whole and sum(bool(names.member(part)) for part in parts) > 1:
            yield from (f"- {part[:_LONGEST_LINE]}" for part in parts)
        elif line.startswith(("1.", "1)")):
            yield from (part[:_LONGEST_LINE] for part in NUMBER_IN_LINE.split(line))
        else:
            is_entry = are_numbered and not _SENT_AT.fullmatch(line)
            yield (_LOOSE_NUMBER.sub(r"\1. ", line) if is_entry else line)[:_LONGEST_LINE]


def _messages(text: str, names: _Names) -> Iterator[_Message]:
    lines = list(_lines(text, names))
    heads = [next(filter(None, (one.fullmatch(line) for one in _HEADS)), None) for line in lines]
    message, has_heads = _Message(), any(heads)
    for index, (line, head) in enumerate(zip(lines, heads, strict=True)):
        following, third = [*lines[index + 1 : index + 3], "", ""][:2]
        if head:
            yield message
            # With no sender, it is the program's own notice.
            is_said = head["who"] and head["text"]
            message = _Message(head["who"] or "", [head["text"]] if is_said else [])
        elif not has_heads and _SENT_AT.fullmatch(line):
            yield message
            message = _Message()
        elif not (has_heads or message.who or LIST_MARK.match(line)) and (
            _SENT_AT.fullmatch(third) and not LIST_MARK.match(following)
        ):
            yield message
            message = _Message(line)
        elif not has_heads and (begun := _without_a_stamp(line, following, names)):
            yield message
            if begun.lines:  # It is complete on its line.
                yield begun
            message = _Message() if begun.lines else begun
        else:
            message.lines.append(line)
    yield message


def _without_a_stamp(line: str, following: str, names: _Names) -> _Message | None:
    """Signal, and Telegram on a phone, put the sender on a line above. People type "Ann: yes"."""
    if LIST_MARK.match(line) or line.startswith(OWN_LINE_MARKS) or _heading(line, names):
        return None
    name, rest = names.split(line)
    is_member = name in names.members
    if meaning_of(rest) and (is_member or ": " in line):
        return _Message(name, [rest.strip()])
    if line.endswith(":") and not LIST_MARK.match(following):
        return _Message(name)
    is_above_words = following and names.split(following)[0] not in names.members
    is_a_sender = line.endswith(":") or (is_above_words and meaning_of(following))
    if is_member and is_a_sender:
        return _Message(name)
    return _Message(name, [rest]) if is_member and ": " in line else None


def _entries(message: _Message, names: _Names) -> Iterator[Answer]:
    """Where no line has a number or a bullet, a text with no sender is a list of bare names."""
    lines = [line for line in message.lines if not line.startswith(OWN_LINE_MARKS)]
    lines = [line for line in lines if not re.match(rf"{_TIME}\b|{_DAY}(?:\s|$)", line)]
    is_bare = not message.who and not any(map(LIST_MARK.match, lines))
    section: Meaning = "yes"
    for line in lines:
        entry = LIST_MARK.sub("", line)
        if entry == line and (heading := _heading(line, names)):
            section = heading
            continue
        name, rest = names.split(entry)
        is_listed = entry != line or (name in names.members and not message.who)
        if not any(map(str.isalnum, name)) or not (is_listed or is_bare):
            continue
        meaning = "no" if _STRUCK.fullmatch(entry) else meaning_of(rest) or section
        is_doubted = not is_listed or "?" in rest
        yield Answer(name, None if is_doubted else _coming(meaning), line, is_listed=True)


def _heading(line: str, names: _Names) -> Meaning:
    """What holds for the names below it."""
    if not line.rstrip("*_ ").endswith(":") or names.member(line):
        return None
    plain = without_accents(re.sub("['’]", "", line))
    if _NOT_COMING.search(plain):
        return "no"
    return "yes" if _WAITING.search(plain) else meaning_of(line)


def _coming(meaning: Meaning) -> bool | None:
    return {"yes": True, "no": False}.get(meaning or "")


def _key(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", without_accents(name)))
