"""From the bytes of a club's file to records that are safe to store. It needs no Django."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from sys import intern
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from blindup.cells.encodings import decode
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.files import records
from clubs.rules import nights as rules
from clubs.rules.points import MOST_UNITS
from clubs.rules.scoring import Scoring, score_night

MOST_MEGABYTES = 64
# Twice what the largest club has. Each takes memory before anything can be checked.
MOST_VALUES = 6_000_000

_EMOJI = re.compile(rb"\xf0\x9f[\x80-\xbf]{2}")

Rule = TypeVar("Rule", Scoring, rules.Night, rules.Result)
Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class ScoredNight:
    record: records.Night
    """Without its results."""
    results: list[dict[str, Any]]
    fault: Problem | None


class _Head(BaseModel):
    format: str = ""
    format_version: int = 0


def read_club(content: bytes, most: Mapping[str, int]) -> Iterator[records.Club | ScoredNight]:
    """The club without its nights, then each night. Points are worked out, and never read.

    A fault may come after some nights, so take them all before storing any.
    """
    document = _document(content)
    for name in most:
        if isinstance(listed := document.get(name), list):
            _check_count(name, len(listed), most)
    if not isinstance(packed := document.pop("nights", []), list):
        raise _damaged("nights")
    club = _validated(records.Club, document)
    del document
    targets = {
        field: _distinct(f"{name}.id", [record.id for record in getattr(club, name)])
        for field, name in (("member", "members"), ("season", "seasons"), ("imported", "imports"))
    }
    targets["carried_from"] = targets["season"]
    for name in ("members", "seasons", "adjustments", "pot_entries"):
        _check_targets(name, getattr(club, name), targets)
    for name, field, listed, sources in (
        ("series", "series", club.series, "dates"),
        ("dates", "to", club.dates, "replies"),
    ):
        _distinct(f"{name}.identity", [record.identity for record in listed])
        known = _distinct(f"{name}.id", [record.id for record in listed])
        _check_targets(sources, getattr(club, sources), {field: known, "member": targets["member"]})
    yield club
    yield from _scored(club, _nights(club, packed, targets, most))


def _document(content: bytes) -> dict[str, Any]:
    not_ours = Problem("not_a_club", _("This is not the file of a Blind Up club."))
    if len(content) > MOST_MEGABYTES * 2**20 or sum(map(content.count, b",[{")) > MOST_VALUES:
        raise Problem("too_large", _("This file is larger than that of any club."))
    try:
        text = decode(_with_emoji_escaped(content)).text
    except Problem:
        raise not_ours from None
    if f'"{records.FORMAT}"' not in text:
        raise not_ours
    try:
        document = json.loads(text, object_hook=_packed_if_a_night)
    except json.JSONDecodeError as error:
        raise _damaged(f"{error.msg} at line {error.lineno} column {error.colno}") from None
    except (ValueError, RecursionError):
        raise _damaged("JSON") from None
    if not isinstance(document, dict):
        raise not_ours
    head = _validated(
        _Head, {name: document[name] for name in document.keys() & _Head.model_fields}
    )
    if head.format != records.FORMAT or head.format_version < 1:
        raise not_ours
    if head.format_version > records.FORMAT_VERSION:
        raise Problem("newer", _("This file is from a newer Blind Up. Update to load it."))
    return document


def _with_emoji_escaped(content: bytes) -> bytes:
    """A single emoji would make Python keep four bytes for every character of the file."""
    if not content.startswith(b'{"'):  # It may not be UTF-8.
        return content
    return _EMOJI.sub(lambda emoji: json.dumps(emoji[0].decode())[1:-1].encode(), content)


def _packed_if_a_night(record: dict[str, Any]) -> object:
    """As objects, a large club's results would take twenty times the size of its file."""
    return to_json(record) if "results" in record and "format" not in record else record


def _validated(model: type[Model], parsed: object, *where: object) -> Model:
    """Through JSON, in which dates and amounts may be text."""
    try:
        return model.model_validate_json(parsed if isinstance(parsed, bytes) else to_json(parsed))
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        raise _damaged(".".join(map(str, (*where, *first["loc"])))[:80] or first["msg"]) from None
    except ValueError:  # Half of a character, which no database can hold.
        raise _damaged("UTF-8") from None


def _damaged(where: str) -> Problem:
    return Problem("damaged", _("This club’s file is damaged: %(where)s."), where=where)


def _check_count(name: str, count: int, most: Mapping[str, int]) -> None:
    if count > most[name]:
        text = _("This file has more under “%(part)s” than a club can hold: %(most)s.")
        raise Problem("club_full", text, part=name, most=most[name])


def _nights(
    club: records.Club,
    packed: Sequence[object],
    targets: Mapping[str, Collection[object]],
    most: Mapping[str, int],
) -> Iterator[records.Night]:
    ids, identities, results = [], [], 0
    for index, one in enumerate(packed):
        night, where = _validated(records.Night, one, "nights", index), f"nights.{index}.results"
        ids.append(night.id)
        identities.append(night.identity)
        _check_count("results", results := results + len(night.results), most)
        _check_targets("nights", [night], targets, first=index)
        _check_targets(where, night.results, targets)
        _distinct(where, [one.member for one in night.results if one.member is not None])
        yield night
    _distinct("nights.identity", identities)
    _check_targets("adjustments", club.adjustments, {"night": _distinct("nights.id", ids)})


def _distinct(where: str, values: Sequence[object]) -> set[object]:
    if len(distinct := set(values)) < len(values):
        raise _damaged(where)
    return distinct


def _check_targets(
    where: str,
    sources: Sequence[records.Record],
    targets: Mapping[str, Collection[object]],
    first: int = 0,
) -> None:
    for index, record in enumerate(sources, start=first):
        for name, known in targets.items():
            if (target := vars(record).get(name)) is not None and target not in known:
                raise _damaged(f"{where}.{index}.{name}")


def _scored(club: records.Club, nights: Iterable[records.Night]) -> Iterator[ScoredNight]:
    scorings = {one.id: _as_rule(Scoring, one, table=tuple(one.table)) for one in club.seasons}
    guests: dict[int | None, bool] = {one.id: one.guest for one in club.members}
    added: dict[int | None, Counter[int | None]] = defaultdict(Counter)
    for adjustment in club.adjustments:
        added[adjustment.night][adjustment.member] += adjustment.points
    for night in nights:
        if any(abs(points) > 10_000 * MOST_UNITS for points in added[night.id].values()):
            raise _damaged("adjustments.points")
        results = tuple(
            _as_rule(
                rules.Result,
                result,
                adjustment=added[night.id][result.member],
                is_guest=guests.get(result.member, result.entered_as_guest),
            )
            for result in night.results
        )
        scored = score_night(_as_rule(rules.Night, night, results=results), scorings[night.season])
        rows = zip(night.results, scored.points, strict=True)
        yield ScoredNight(
            night.model_copy(update={"results": []}),
            [_columns(result) | {"points": points} for result, points in rows],
            scored.fault,
        )


def _columns(result: records.Result) -> dict[str, Any]:
    """Amounts as text, and equal texts as one object, which halves the memory."""
    values = result.model_dump(mode="json", exclude_unset=True).items()
    return {intern(name): intern(one) if isinstance(one, str) else one for name, one in values}


def _as_rule(rule: type[Rule], record: records.Record, **others: Any) -> Rule:
    names = [field.name for field in fields(rule) if field.name not in others]
    return rule(**{name: getattr(record, name) for name in names}, **others)
