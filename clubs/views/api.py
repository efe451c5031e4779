"""The JSON interface to clubs. docs/reference/clubs.md is its manual."""

import datetime
from collections.abc import Callable
from typing import Any, Literal, NotRequired
from uuid import UUID

from django.http import HttpRequest
from django.utils.translation import gettext as _
from pydantic import BaseModel
from typing_extensions import TypedDict

from blindup.common import formats
from blindup.common.json_bodies import (
    Invalid,
    Malformed,
    Rejected,
    bearer,
    json_body,
    missing,
    read_body,
)
from blindup.common.typed_input import as_typed
from blindup.hosting.operations import ANYONE, Fields, Numbered, operation
from blindup.hosting.rates import NEW_GAMES
from blindup.hosting.view_limits import limited
from clock.game.snapshot import Money, SignedMoney
from clock.models import Game
from clock.storage import writer
from clock.views import api as games
from clock.views.json_guards import ANY_MAKER, Created, created
from clubs import access, changes, limits, members, models, scores, seasons
from clubs.changes import changing, work_first
from clubs.display.season_json import Json, season_as_json
from clubs.files.records import Final as FinalRules
from clubs.forms.club import ClubJsonForm
from clubs.forms.finals import FinalRulesForm
from clubs.forms.seasons import SeasonForm
from clubs.games import disputes, finals, linking
from clubs.rules.scoring import Doubling, Guests, Ties
from clubs.rules.standings import RankBy
from clubs.views.finals import final_from_json
from clubs.views.guards import ANY_READER, SECRETARY, address_of, new_club, offered_key


class Named(Numbered):
    name: str


class Member(Named):
    guest: bool


class Club(TypedDict):
    name: str
    currency: str
    members: list[Member]
    seasons: list[Named]


class FoundClub(TypedDict):
    code: str
    name: str
    url: str


class Standing(TypedDict):
    rank: int | None
    name: str
    points: float
    total: float
    nights: int
    wins: int
    knockouts: float
    movement: int | None
    stack: NotRequired[int | None]


class NightResult(TypedDict):
    name: str
    place: int | None
    points: float
    knockouts: float
    won: NotRequired[Money]
    spent: NotRequired[Money]


class Dated(Named):
    date: datetime.date | None


class Night(Dated):
    weight: Literal[0, 1, 2]
    final: NotRequired[bool]
    fault: str | None
    results: list[NightResult]


class Season(Named):
    method: str
    formula: str
    table: list[float]
    rest: float
    turning_up: float
    knockout: float
    best: int | None
    least_nights: int
    rank_by: RankBy
    ties: Ties
    missed: float
    guests: Guests
    doubling: Doubling
    standings: list[Standing]
    nights: list[Night]
    unfinished: list[Dated]
    disputed: list[Dated]
    final: FinalRules | None
    champion: str | None
    pot: SignedMoney


class MemberChange(BaseModel):
    guest: bool


class Kind(BaseModel):
    final: bool | None = None


class DisputeAnswer(BaseModel):
    take: bool


def _scoring(*required: str) -> Fields:
    return Fields(
        SeasonForm.base_fields,
        *required,
        formula=str | None,
        table=list[float | str] | str | None,
        best=int | str | None,
        final=FinalRules | None,
        **dict.fromkeys(("rest", "turning_up", "knockout", "missed"), float | str),
    )


@operation("POST /api/clubs", ANYONE, 201, body=Fields(ClubJsonForm.base_fields, "name"))
@limited(makes=limits.NEW_CLUBS)
def create_club(request: HttpRequest) -> Created:
    """Start a club. The token is the secretary's key."""
    given = {name: value for name, value in json_body(request).items() if value is not None}
    form = ClubJsonForm(given, initial={"currency": formats.usual_currency(request)})
    if not form.is_valid():
        raise Invalid(form)
    return new_club(request, *changes.create_club(**form.cleaned_data))


@operation("GET /api/club", ANYONE._replace(token="needed"))
def find_club(request: HttpRequest) -> FoundClub:
    """Find the club that a key opens."""
    if (club := access.club_with_key(offered_key(request))) is None:
        raise Rejected(403, _("No club here has that key."))
    return {"code": club.code, "name": club.name, "url": address_of(request, club)}


@operation("GET /api/clubs/<club_code>", ANY_READER)
def get_club(request: HttpRequest, club: models.Club) -> Club:
    """List members and seasons."""
    return {
        "name": club.name,
        "currency": club.currency,
        "members": list(map(_member, club.members.order_by("pk"))),
        "seasons": [{"id": one.pk, "name": one.name} for one in club.seasons.kept().order_by("pk")],
    }


@operation("PATCH /api/clubs/<club_code>/members/<int:member_id>", SECRETARY, body=MemberChange)
def change_member(request: HttpRequest, club: models.Club, member_id: int) -> Member:
    """Make a member a guest, or a guest a member."""
    with changing(club):
        member = club.members.named().get(pk=member_id)
        scores.rescore(members.set_guest(member, read_body(request, MemberChange).guest))
    return _member(member)


def _member(member: models.Member) -> Member:
    return {"id": member.pk, "name": str(member), "guest": member.guest}


@operation("POST /api/clubs/<club_code>/seasons", SECRETARY, 201, body=_scoring("name"))
def create_season(request: HttpRequest, club: models.Club) -> Numbered:
    """Start a season."""
    return {"id": _saved(club, lambda: models.Season(club=club), json_body(request)).pk}


@operation(
    "GET /api/clubs/<club_code>/seasons/<int:season_id>",
    ANY_READER._replace(token="optional"),
    answers={200: Season},
)
@limited(costly=True)
def get_season(request: HttpRequest, club: models.Club, season_id: int) -> Json:
    """Read the standings and the nights."""
    with_money = club.money_is_public or access.is_key(club, bearer(request) or "")
    return season_as_json(club.seasons.kept().get(pk=season_id), with_money)


@operation(
    "PATCH /api/clubs/<club_code>/seasons/<int:season_id>",
    SECRETARY,
    answers={200: Season},
    body=_scoring(),
)
def change_season(request: HttpRequest, club: models.Club, season_id: int) -> Json:
    """Change a season, and score it again."""
    _saved(club, lambda: club.seasons.kept().get(pk=season_id), json_body(request))
    return season_as_json(club.seasons.kept().get(pk=season_id), with_money=True)


def _saved(
    club: models.Club, find: Callable[[], models.Season], body: dict[str, Any]
) -> models.Season:
    def attempt(revision: UUID) -> models.Season:
        form = SeasonForm.from_json(find(), body)
        if not form.is_valid():
            raise Invalid(form)
        if "final" in body:
            form.season.final = _final_rules(body["final"])
        form.work_out()
        with changing(club, since=revision):
            return form.save()

    return work_first(club, attempt)


def _final_rules(sent: object) -> dict[str, int] | None:
    if sent is None:
        return None
    names = FinalRulesForm.base_fields
    if not isinstance(sent, dict) or sent.keys() - names:
        text = _("Send an object with any of these: %(names)s.") % {"names": ", ".join(names)}
        raise Rejected(400, text, field="final")
    typed = {name: as_typed(value) for name, value in sent.items() if value is not None}
    form = FinalRulesForm(models.Season(), typed)
    if not form.is_valid():
        raise Malformed({"final": [f"{one.name}: {text}" for one in form for text in one.errors]})
    return form.rules()


@operation(
    "POST /api/clubs/<club_code>/nights/<int:night_id>/dispute", SECRETARY, body=DisputeAnswer
)
def answer_dispute(request: HttpRequest, club: models.Club, night_id: int) -> None:
    """Take or leave the results of another copy of a night's game."""
    night = club.nights.kept().get(pk=night_id)
    disputes.answer(night, take=read_body(request, DisputeAnswer).take)


@operation("POST /api/games", ANY_MAKER, 201, body=games.NEW_GAME, subject="games")
@limited(makes=NEW_GAMES)
def create_game(request: HttpRequest) -> Created:
    """Start a game. One of a club needs the club's key."""
    body = json_body(request)
    if body.get("club") is not None:
        game = _game_of_a_club(request, club_code=str(body["club"]), body=body)
    elif (body.get("season") is not None and bearer(request)) or body.get("final"):
        raise missing("club")
    else:
        game = games.game_from_json(request, body)
    return created(request, game)


@SECRETARY.wrap
def _game_of_a_club(request: HttpRequest, club: models.Club, body: Json) -> Game:
    kept = {str(season.pk): season.pk for season in seasons.latest_first(club)}
    wanted = body.get("season")
    chosen = next(iter(kept.values()), 0) if wanted is None else kept.get(str(wanted))
    if chosen is None:
        raise Rejected(400, _("The club has nothing with this id."), field="season")
    # Before the club is held, because hashing an admin code is slow.
    if is_final := read_body(request, Kind).final:
        game = final_from_json(request, club.seasons.filter(pk=chosen).first(), body)
    else:
        game = games.game_from_json(request, {"currency": club.currency} | body)
    try:
        with changing(club):
            link = finals.link if is_final else linking.link
            link(game, seasons.chosen_or_new(club, chosen))
    except Exception:
        writer.delete(game)
        raise
    return game
