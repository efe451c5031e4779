"""What an upload would change in a club, worked out with no lock and nothing saved."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any
from uuid import UUID

from django.utils import timezone

from blindup.common import formats
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import LONGEST_NAME, same_name_key
from clubs import limits
from clubs.bulk import Values, result_values
from clubs.importing.comparing import Change, Difference, changes, completed, differences
from clubs.importing.matching import Matcher
from clubs.importing.pending import Pending
from clubs.importing.readers.dates import years_in
from clubs.importing.readers.found import FoundNight, Note, Person, Sums
from clubs.importing.readers.likeness import alike_pairs
from clubs.importing.readers.questions import Answers, settle
from clubs.importing.repeats import History, Sent, each_once
from clubs.models import Adjustment, Club, Member, Night, Result, Season
from clubs.rules.scoring import Scored, score_night
from clubs.scores import fault_as_json, scoring_of


@dataclass(frozen=True)
class Choices:
    season: int | None = None
    """Without it or a name, each night goes to the season that its sheet names, or its year's."""
    answers: Answers = field(default_factory=dict)
    same: Sequence[tuple[str, str]] = ()
    """Names that are one person's."""
    season_name: str = ""
    accepts_differences: bool = False
    same_day: str = ""
    """What a night is that resembles a stored one of its day: a "correction", or "another"."""


@dataclass(frozen=True)
class PlannedNight:
    found: FoundNight
    row: Night
    members: list[Member]
    results: list[Values]
    before: Night | None = None
    """As it is stored, if the sheet corrects it."""
    changes: Sequence[Change] = ()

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
    updates: list[PlannedNight] = field(default_factory=list)
    bonuses: list[Adjustment] = field(default_factory=list)
    new_seasons: list[Season] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    in_doubt: list[FoundNight] = field(default_factory=list)
    """Those that `same_day` is asked about."""
    is_held_back: bool = False
    import_id: int | None = None

    @property
    def result_count(self) -> int:
        return sum(len(night.results) for night in self.nights)

    @property
    def has_news(self) -> bool:
        return bool(self.nights or self.updates or self.bonuses)

    def name_of(self, person: Person) -> str:
        return str(self.matcher.find(person) or same_name_key(person.name))


def make_plan(club: Club, pending: Pending, choices: Choices) -> Plan:
    """Raises `Problem` if the club has no room for it."""
    revision = Club.objects.values_list("revision", flat=True).get(pk=club.pk)
    notes = Pending(skipped=[*pending.skipped], remarks=[*pending.remarks])
    notes.add(settle(pending.nights, pending.sums, choices.answers, timezone.localdate()))
    plan, history = Plan(revision, Matcher(club.members.all(), choices.same), notes), History(club)
    sent = each_once([Sent(found, _places(plan, found)) for found in notes.nights])
    history.match_days(sent)
    books = defaultdict(list)
    for one in (one for one in sent if one.is_a_sheets):
        books[one.night.book].append(one)
    for book in books.values():
        history.match_dated_on_import(book)
    seasons = _seasons(club, history, sent, choices)
    left_out = _second_games(plan, history, books, choices.same_day)
    sent = [one for one in sent if one.night.book not in left_out]
    seasons = [(sheet, season) for sheet, season in seasons if sheet[0].night.book not in left_out]
    rows = _in_order(club, history, seasons)
    before = _results_of([one.stored.night for one in sent if one.stored and one.is_a_sheets])
    # Latest first, so that a member is known by the name that they last had.
    for one in sorted(sent, key=lambda one: rows[one].position)[::-1]:
        for other in one.copies:
            text = _("%(night)s is also in %(file)s, and is taken from there.")
            _leave_out(plan, other, text, file=one.night.file)
        if one.stored:
            _correct(plan, one, rows[one], before[rows[one].pk])
        else:
            plan.nights.append(_planned(plan, one.night, rows[one]))
        if len(plan.matcher.new) > limits.MOST_MEMBERS or len(plan.nights) > limits.MOST_NIGHTS:
            break
    plan.nights.reverse()
    plan.updates.reverse()
    for sums in notes.sums:
        _add_up(plan, sums, sent, rows)
    used = [night.row.season for night in plan.nights]
    plan.new_seasons = list({id(one): one for one in used if not one.pk}.values())
    plan.is_held_back = bool(plan.differences) and not choices.accepts_differences
    limits.check_room(
        club,
        members=len(plan.matcher.new),
        seasons=len(plan.new_seasons),
        nights=len(plan.nights) + len(plan.updates),
        results=plan.result_count + sum(len(night.results) for night in plan.updates),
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
    for index, night in enumerate([*plan.nights, *plan.updates]):
        for member in night.members:
            nights[member.name].add(-1 - index)
    new = dict.fromkeys(member.name for member in plan.matcher.new)
    return alike_pairs(new, [member.name for member in plan.matcher.known], nights)


def _places(plan: Plan, found: FoundNight) -> dict[str, int | None]:
    places: dict[str, int | None] = {}
    for person, result in zip(found.people, found.night.results, strict=True):
        name = plan.name_of(person)
        places[f"{name} ({result.member})" if name in places else name] = result.place
    return places


def _seasons(
    club: Club, history: History, sent: list[Sent], choices: Choices
) -> list[tuple[list[Sent], Season]]:
    """The nights of each sheet's season, and the club's season for them."""
    named = {same_name_key(season.name): season for season in club.seasons.kept().order_by("pk")}
    chosen = club.seasons.kept().get(pk=choices.season) if choices.season else None
    sheets = defaultdict(list)
    for one in sent:
        sheets[one.night.file, one.night.season or one.night.title].append(one)
    seasons = []
    for (_file, title), sheet in sheets.items():
        name, is_said = choices.season_name or title, bool(sheet[0].night.season)
        season = None if choices.season_name else chosen or history.season_of(sheet, not is_said)
        # With no year to go by, another "Week 2" is next year's.
        is_sure = choices.season_name or is_said or years_in(title)
        for number in () if season else count(2):
            season = named.setdefault(same_name_key(name), Season(name=name))
            if is_sure or not season.pk or not history.clashes(sheet, season):
                break
            name = f"{title[: LONGEST_NAME - 7]} ({number})"
        assert season
        history.match_the_rest(sheet, season)
        seasons.append((sheet, season))
    return seasons


def _second_games(
    plan: Plan, history: History, books: Mapping[str, list[Sent]], answer: str
) -> set[str]:
    """Gives the files that are left out until the secretary has answered."""
    text = _("The club has a night like %(night)s. Say if this corrects it, or is another game.")
    for one in [one for book in books.values() for one in history.in_doubt(book)]:
        plan.in_doubt.append(one.night)
        if answer == "another":
            one.stored = None
        elif not answer:
            _leave_out(plan, one.night, text)
    return set() if answer else {night.book for night in plan.in_doubt}


def _in_order(
    club: Club, history: History, seasons: list[tuple[list[Sent], Season]]
) -> dict[Sent, Night]:
    """Each one's row. A night without a date follows the one before it in its sheet."""
    rows: dict[Sent, Night] = {}
    kept = [one.night for one in history.nights if not one.night.is_deleted]
    ends = {night.season_id: night for night in kept}
    turn = max((night.started_at for night in kept if not night.date), default=0)
    for sheet, season in seasons:
        last_known = max((at for at, one in enumerate(sheet) if one.stored), default=-1)
        is_at_the_end = last_known < 0 and not any(one.night.date for one in sheet)
        previous = ends.get(season.pk) if is_at_the_end else None
        for at, one in enumerate(sheet):
            found = one.night
            if one.stored:
                row = copy(one.stored.night)
                row.date = row.date if found.is_undated else found.date
                row.name = found.name or row.name
            else:
                row = Night(club=club, season=season, name=found.name, date=found.date)
                row.identity, row.started_at = history.free_identity(found), found.started_at
                if not row.date:
                    row.follows = (previous.date or previous.follows) if previous else None
                    since = previous.started_at if previous else 0
                    row.started_at = since if at < last_known else (turn := max(turn, since) + 1)
            rows[one] = previous = row
    return rows


def _results_of(nights: Sequence[Night]) -> dict[int, dict[str, dict[str, Any]]]:
    results: dict[int, dict[str, dict[str, Any]]] = defaultdict(dict)
    columns = [one.attname for one in Result._meta.fields]
    for row in Result.objects.filter(night__in=nights).values(*columns, "member__name"):
        results[row["night_id"]][row["member__name"] or ""] = row | {"adjustment": 0}
    for one in Adjustment.objects.filter(night__in=nights).select_related("member"):
        results[one.night_id or 0].get(one.member.name, Counter())["adjustment"] += one.points
    return results


def _correct(plan: Plan, sent: Sent, row: Night, before: Mapping[str, Mapping[str, Any]]) -> None:
    """Only a sheet corrects a sheet's night, and never what the secretary has done to it since."""
    assert sent.stored
    found, stored = sent.night, sent.stored.night
    is_renamed = found.identity == stored.identity and sent.places.keys() != before.keys()
    is_as_sent = not (stored.edited or is_renamed or "" in before)
    text = _("%(night)s is already in the club.")
    if stored.is_deleted:
        text = _("%(night)s was deleted from the club. Restore it to have it back.")
    elif sent.is_a_sheets and sent.stored.is_a_sheets and is_as_sent:
        names = list(map(str, plan.matcher.members_for(found.people)))
        found = completed(found, names, stored, before)
        after = dict(zip(names, map(vars, found.night.results), strict=True))
        row.players = found.night.players
        if changed := list(changes(stored, row, before, after)):
            # It may have been scored the season's way since.
            keeps = stored.keeps_points or not any(one["brought"] for one in before.values())
            planned = _planned(plan, found, row, may_keep_points=keeps)
            plan.updates.append(replace(planned, before=stored, changes=changed))
            return
    elif sent.stored.places and sent.places != sent.stored.places:
        text = _("%(night)s is already in the club, with other results. Those stay as they are.")
    _leave_out(plan, found, text)


def _planned(
    plan: Plan, found: FoundNight, row: Night, *, may_keep_points: bool = True
) -> PlannedNight:
    members = plan.matcher.members_for(found.people)
    vars(row).update({name: one for name, one in vars(found.night).items() if name != "results"})
    row.keeps_points &= may_keep_points
    scored = _scored(plan, found, row.season, row.keeps_points)
    remarks = list(_remarks(found, scored.fault))
    text = _("%(night)s: %(remark)s")
    said = (Problem(one.code, text, night=found.label, remark=one) for one in remarks)
    plan.notes.add(Note(found.file, one) for one in said)
    row.remark = formats.explain(remarks[0]) if found.still_in else ""
    row.fault = fault_as_json(scored.fault)
    keeps = {} if found.night.keeps_points else {"brought": None}
    rows = zip(found.night.results, scored.points, strict=True)
    results = [result_values({**vars(one), "points": points, **keeps}) for one, points in rows]
    return PlannedNight(found, row, members, results)


def _scored(plan: Plan, found: FoundNight, season: Season, keeps_points: bool) -> Scored:
    members = map(plan.matcher.find, found.people)
    played = tuple(
        replace(one, is_guest=True) if member and member.guest else one
        for one, member in zip(found.night.results, members, strict=True)
    )
    night = replace(found.night, results=played, keeps_points=keeps_points)
    return score_night(night, scoring_of(season))


def _add_up(plan: Plan, sums: Sums, sent: list[Sent], rows: Mapping[Sent, Night]) -> None:
    """A sheet's sums are of its own nights, or else of those in its workbook."""
    own = [one for one in sent if sums.file in [copy.file for copy in (one.night, *one.copies)]]
    if not (own := own or [one for one in sent if one.night.book == sums.book]):
        return
    season, scores, bonuses = rows[own[-1]].season, defaultdict(list), Counter[str]()
    for one in own if sums.totals else []:
        scored = _scored(plan, one.night, rows[one].season, one.night.night.keeps_points)
        for person, points in zip(one.night.people, scored.points, strict=True):
            scores[plan.name_of(person)].append(points)
    had = Counter[tuple[int, str]]()
    if season.pk and sums.bonuses:
        # Not those that came with another sheet's nights.
        others = set(season.nights.kept().values_list("imported", flat=True))
        others -= {None, *(one.stored.night.imported_id for one in own if one.stored)}
        for earlier in season.adjustments.exclude(imported=None).exclude(imported__in=others):
            had[earlier.member_id, earlier.reason] += earlier.points
    for name, reason, points in sums.bonuses:
        member = plan.matcher.find(Person(name))
        # Someone whose nights are all stored, and who is no member, was erased or renamed.
        is_gone = not member and any(same_name_key(name) in one.places for one in own)
        if not is_gone and (more := points - had[member.pk if member else 0, reason]):
            [member] = plan.matcher.members_for([Person(name)])
            plan.bonuses.append(
                Adjustment(season=season, member=member, points=more, reason=reason)
            )
        bonuses[plan.name_of(Person(name))] += points
    shown = {plan.name_of(Person(name)): name for name, _total in sums.totals}
    totals = [(plan.name_of(Person(name)), total) for name, total in sums.totals]
    for differing in differences(totals, scores, bonuses, season.best):
        plan.differences.append(replace(differing, name=shown[differing.name], file=sums.file))


def _leave_out(plan: Plan, found: FoundNight, text: str, **values: str) -> None:
    plan.notes.add([Note(found.file, Problem("repeat", text, night=found.label, **values), True)])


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
        text = _("Two players are called %(name)s, and are kept apart.")
        yield Problem("namesakes", text, name=name)
