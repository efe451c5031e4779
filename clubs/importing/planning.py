"""What an upload would change in a club, worked out with no lock and nothing saved."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from uuid import UUID

from django.utils import timezone

from blindup.common import formats
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import same_name_key
from clubs import limits
from clubs.bulk import Values, result_values
from clubs.importing.matching import Matcher
from clubs.importing.pending import Pending
from clubs.importing.readers.found import FoundNight, Note
from clubs.importing.readers.likeness import alike_pairs
from clubs.importing.readers.questions import Answers, settle
from clubs.importing.repeats import Repeats, title
from clubs.models import Club, Member, Night, Result, Season
from clubs.rules.scoring import score_night
from clubs.scores import fault_as_json, scoring_of


@dataclass(frozen=True)
class Choices:
    season: int | None = None
    """Without one, each night goes to the season that it names, or to its year's."""
    answers: Answers = field(default_factory=dict)
    same: Mapping[str, str] = field(default_factory=dict)
    """New names, and those of the people that they really are."""


@dataclass(frozen=True)
class PlannedNight:
    found: FoundNight
    row: Night
    members: list[Member]
    results: list[Values]

    @property
    def winners(self) -> list[Member]:
        results = self.found.night.results
        return [self.members[result.member] for result in results if result.place == 1]


@dataclass
class Plan:
    revision: UUID
    matcher: Matcher
    notes: Pending
    nights: list[PlannedNight] = field(default_factory=list)
    new_seasons: list[Season] = field(default_factory=list)

    @property
    def result_count(self) -> int:
        return sum(len(night.results) for night in self.nights)


def make_plan(club: Club, pending: Pending, choices: Choices) -> Plan:
    """Raises `Problem` if the club has no room for it."""
    revision = Club.objects.values_list("revision", flat=True).get(pk=club.pk)
    notes = Pending(skipped=[*pending.skipped], remarks=[*pending.remarks])
    notes.add(settle(pending.nights, choices.answers, timezone.localdate()))
    plan = Plan(revision, Matcher(club.members.all(), choices.same), notes)
    seasons = {same_name_key(season.name): season for season in club.seasons.kept().order_by("pk")}
    chosen = None if choices.season is None else club.seasons.kept().get(pk=choices.season)
    for found in _not_repeated(club, plan):
        season = chosen or _season_of(found, seasons, plan)
        plan.nights.append(_planned(club, found, season, plan))
        if len(plan.matcher.new) > limits.MOST_MEMBERS or len(plan.nights) > limits.MOST_NIGHTS:
            break
    plan.nights.reverse()
    limits.check_room(
        club,
        members=len(plan.matcher.new),
        seasons=len(plan.new_seasons),
        nights=len(plan.nights),
        results=plan.result_count,
    )
    return plan


def alike(club: Club, plan: Plan) -> list[tuple[str, str]]:
    """New names that may be someone else's, each with that name."""
    if not plan.matcher.new:
        return []
    nights = defaultdict(set)
    for night_id, name in Result.objects.filter(night__club=club).values_list(
        "night", "member__name"
    ):
        nights[name].add(night_id)
    for index, night in enumerate(plan.nights):
        for member in night.members:
            nights[member.name].add(-1 - index)
    new = dict.fromkeys(member.name for member in plan.matcher.new)
    return alike_pairs(new, [member.name for member in plan.matcher.known], nights)


def _not_repeated(club: Club, plan: Plan) -> list[FoundNight]:
    """Latest first, so that a member is known by the name that they last had."""
    repeats = Repeats(club, {found.date for found in plan.notes.nights})
    kept = []
    # Of two copies of a night, a save says more than a sheet, and the later save the most.
    for found in sorted(plan.notes.nights, key=lambda n: (not n.started_at, _less_complete(n))):
        names = [str(plan.matcher.find(person) or person.name) for person in found.people]
        try:
            kept.append(replace(found, identity=repeats.admit(found, names)))
        except Problem as problem:
            plan.notes.add([Note(found.file, problem, is_left_out=True)])
    return sorted(kept, key=lambda found: (found.date or date.min, found.started_at))[::-1]


def _less_complete(found: FoundNight) -> tuple[int, int]:
    return (found.still_in, -len(found.people)) if found.started_at else (0, 0)


def _season_of(found: FoundNight, seasons: dict[str, Season], plan: Plan) -> Season:
    name = found.season or f"{found.date:%Y}"
    if same_name_key(name) not in seasons:
        seasons[same_name_key(name)] = season = Season(name=name)
        plan.new_seasons.insert(0, season)
    return seasons[same_name_key(name)]


def _planned(club: Club, found: FoundNight, season: Season, plan: Plan) -> PlannedNight:
    assert found.date
    members = plan.matcher.members_for(found.people)
    played = (replace(one, is_guest=members[one.member].guest) for one in found.night.results)
    scored = score_night(replace(found.night, results=tuple(played)), scoring_of(season))
    remarks = list(_remarks(found, scored.fault))
    plan.notes.add(Note(found.file, _of_night(found, remark)) for remark in remarks)
    row = Night(
        club=club,
        season=season,
        identity=found.identity,
        date=found.date,
        started_at=found.started_at,
        name=found.name,
        remark=formats.explain(remarks[0]) if found.still_in else "",
        fault=fault_as_json(scored.fault),
        **{name: value for name, value in vars(found.night).items() if name != "results"},
    )
    keeps = {} if found.night.keeps_points else {"brought": None}
    rows = zip(found.night.results, scored.points, strict=True)
    results = [result_values({**vars(one), "points": points, **keeps}) for one, points in rows]
    return PlannedNight(found, row, members, results)


def _remarks(found: FoundNight, fault: Problem | None) -> Iterator[Problem]:
    if found.still_in:
        text = _("It was never finished. The %(count)s players still in tie for first.")
        yield Problem("unfinished", text, count=found.still_in)
    if fault:
        yield Problem("fault", _("Its formula gives no points. %(cause)s"), cause=fault)
    if (players := found.night.field_size) > len(found.people):
        text = _("It is taken to have had %(players)s players, though only %(count)s are listed.")
        yield Problem("gaps", text, players=players, count=len(found.people))
    names = Counter(same_name_key(person.name) for person in found.people)
    for name in {one.name for one in found.people if names[same_name_key(one.name)] > 1}:
        yield Problem(
            "namesakes", _("Two players are called %(name)s, and are kept apart."), name=name
        )


def _of_night(found: FoundNight, remark: Problem) -> Problem:
    return Problem(remark.code, _("%(night)s: %(remark)s"), night=title(found), remark=remark)
