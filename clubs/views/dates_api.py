"""Dates and replies by JSON. docs/reference/club-dates.md is the manual."""

import datetime
from typing import Annotated, Any, NotRequired

from django.http import HttpRequest
from pydantic import AfterValidator, BaseModel, Field
from typing_extensions import TypedDict

from blindup.common.json_bodies import Invalid, bearer, json_body, missing, read_body
from blindup.hosting.operations import Fields, Numbered, operation
from clock.game.floor.names import clean_name
from clubs import access, models
from clubs.changes import changing
from clubs.dates import replies, schedule
from clubs.forms.dates import DateForm
from clubs.views.dates import count_reply
from clubs.views.guards import ANY_READER, SECRETARY

_DATES = "/api/clubs/<club_code>/dates"
_ANYONE = ANY_READER._replace(token="optional")


class PendingReply(Numbered):
    name: str
    coming: bool


class ClubDate(Numbered):
    date: datetime.date
    start: str
    place: str
    seats: int | None
    coming: list[str]
    waiting: list[str]
    absent: list[str]
    pending: NotRequired[list[PendingReply]]


class ClubDates(TypedDict):
    dates: list[ClubDate]


class NewReply(BaseModel):
    name: Annotated[str, AfterValidator(clean_name)]
    coming: bool
    token: Annotated[str, Field(max_length=100)] | None = None


class GivenReply(TypedDict):
    name: str
    status: replies.Status
    token: str | None


class _Switches(BaseModel):
    """To a form's checkbox, 0 and "no" are ticks."""

    called_off: bool | None = None
    later: bool | None = None


class ReplyDecision(BaseModel):
    accept: bool


def _fields(*required: str, without: tuple[str, ...]) -> Fields:
    fields = {name: one for name, one in DateForm.base_fields.items() if name not in without}
    return Fields(fields, *required, setup=str | None, seats=int | None)


@operation(f"GET {_DATES}", _ANYONE)
def list_dates(request: HttpRequest, club: models.Club) -> ClubDates:
    """List the nights to come, and who is coming."""
    has_key = access.is_key(club, bearer(request) or "")
    return {"dates": [_date(one, has_key) for one in schedule.upcoming(club) if not one.called_off]}


@operation(
    f"POST {_DATES}",
    SECRETARY,
    201,
    body=_fields("date", "start", "tz", without=("called_off", "later")),
)
def create_date(request: HttpRequest, club: models.Club) -> Numbered:
    """Set a date, or the first of a series."""
    return {"id": _saved(club, None, json_body(request)).pk}


@operation(f"PATCH {_DATES}/<int:date_id>", SECRETARY, body=_fields(without=("repeat",)))
def change_date(request: HttpRequest, club: models.Club, date_id: int) -> ClubDate:
    """Move a night, change it or call it off."""
    body = json_body(request) | read_body(request, _Switches).model_dump(exclude_unset=True)
    return _date(_saved(club, date_id, body), has_key=True)


@operation(f"POST {_DATES}/<int:date_id>/replies", _ANYONE, 201, body=NewReply)
def send_reply(request: HttpRequest, club: models.Club, date_id: int) -> GivenReply:
    """Say who is coming, or who is not."""
    date, body = club.dates.get(pk=date_id), read_body(request, NewReply)
    if not body.name:
        raise missing("name")
    if access.is_key(club, bearer(request) or ""):
        [reply] = replies.record(club, date_id, [(body.name, body.coming)])
        status = replies.attendance(date).status_of(reply)
        return {"name": str(reply), "status": status, "token": None}
    count_reply(request)
    token = body.token or bearer(request) or ""
    if not replies.is_known(date, token):
        token = replies.new_token()
    reply, status = replies.answer(club, date_id, body.name, body.coming, token)
    is_theirs = replies.is_held_by(reply, token)
    return {"name": str(reply), "status": status, "token": token if is_theirs else None}


@operation("POST /api/clubs/<club_code>/replies/<int:reply_id>", SECRETARY, body=ReplyDecision)
def decide_reply(request: HttpRequest, club: models.Club, reply_id: int) -> None:
    """Accept or refuse a reply that waits for the secretary."""
    date_id = models.Reply.objects.get(to__club=club, pk=reply_id).to_id
    is_accepted = read_body(request, ReplyDecision).accept
    (replies.accept if is_accepted else replies.remove)(club, date_id, reply_id)


def _saved(club: models.Club, date_id: int | None, body: dict[str, Any]) -> models.Date:
    with changing(club):
        date = None if date_id is None else club.dates.get(pk=date_id, dropped=False)
        form = DateForm.from_json(club, date, body)
        if not form.is_valid():
            raise Invalid(form)
        return form.save()


def _date(date: models.Date, has_key: bool) -> ClubDate:
    present = replies.attendance(date)
    listed: ClubDate = {
        "id": date.pk,
        "date": date.date,
        "start": f"{date.start:%H:%M}",
        "place": date.place,
        "seats": date.seats,
        "coming": list(map(str, present.coming)),
        "waiting": list(map(str, present.waiting)),
        "absent": list(map(str, present.absent)),
    }
    if has_key:
        listed["pending"] = [
            {"id": one.pk, "name": str(one), "coming": one.coming} for one in present.pending
        ]
    return listed
