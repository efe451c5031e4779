"""The pages of a club's dates: for the secretary, and for those who answer."""

from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from blindup.common.fields import as_validation_error
from blindup.common.problems import Problem
from blindup.hosting import rates
from clubs import access, limits, members
from clubs.dates import calendars, replies, schedule
from clubs.dates.invitation import invitation, proposals
from clubs.forms.dates import ChatForm, DateForm, ProposalForms, ReplyForm
from clubs.models import Club, Date
from clubs.views.editing import submit
from clubs.views.guards import address_of, any_page, club_page, secretary_page, show

_AS_SENT = {True: "yes", False: "no", None: ""}
# The form that confirms them has two fields for each, and Django takes 1,000.
MOST_PROPOSALS = 400


@club_page
def dates(request: HttpRequest, club: Club) -> HttpResponse:
    context = {"dates": schedule.upcoming(club), "address": address_of(request, club)}
    return show(request, club, "clubs/dates/all.html", context)


@club_page
def calendar(request: HttpRequest, club: Club) -> HttpResponse:
    return HttpResponse(calendars.calendar_of(club), "text/calendar; charset=utf-8")


@club_page
def date(request: HttpRequest, club: Club, date_id: int) -> HttpResponse:
    shown = club.dates.get(pk=date_id)
    present = replies.attendance(shown)
    # A laptop's address is of no use to those who are at home.
    link = address_of(request, club) if settings.PUBLIC_URL else ""
    context = {
        "date": shown,
        "present": present,
        "counted": sorted([*present.coming, *present.waiting, *present.absent], key=str),
        "invitation": partial(invitation, shown, present, link),
    }
    return show(request, club, "clubs/dates/date.html", context)


@secretary_page
def edit(request: HttpRequest, club: Club, date_id: int | None = None) -> HttpResponse:
    def find() -> Date | None:
        return None if date_id is None else club.dates.get(pk=date_id, dropped=False)

    form, saved = submit(request, club, lambda data: DateForm(club, find(), data), DateForm.save)
    if saved:
        return redirect(saved)
    return show(request, club, "clubs/dates/edit.html", {"form": form, "date": form.stored})


@any_page
def reply(request: HttpRequest, club: Club, date_id: int) -> HttpResponse:
    """Asks who it is, unless the card has sent the name that this browser answered with."""
    answered = club.dates.get(pk=date_id)
    coming = "no" if (request.POST or request.GET).get("coming") == "no" else "yes"
    form = ReplyForm(request.POST or None, initial={"coming": coming})
    if form.is_valid():
        try:
            return _answer(request, answered, **form.cleaned_data)
        except Problem as problem:
            form.add_error(None, as_validation_error(problem))
    everyone = members.by_name(club.members.named().filter(retired=False))
    context = {
        "date": answered,
        "form": form,
        "coming": coming,
        "members": everyone,
        "own_name": access.replier(request, club).name,
    }
    return show(request, club, "clubs/dates/reply.html", context)


def _answer(request: HttpRequest, date: Date, name: str, coming: bool) -> HttpResponse:
    club = date.club
    is_next = date == schedule.next_date(club)
    token, own_name = access.replier(request, club)
    token = token or replies.new_token()
    if access.is_secretary(request, club):
        [given] = replies.record(club, date.pk, [(name, coming)])
    else:
        count_reply(request)
        given, _status = replies.answer(club, date.pk, name, coming, token)
    if "other" in request.GET:
        # The card is about this browser's owner, so the date's lists show what came of it.
        response = redirect(date.get_absolute_url() + ("?waits" if given.pending else ""))
    else:
        response, own_name = redirect(club if is_next else date), str(given)
    access.remember_replier(response, club, access.Replier(token, own_name))
    return response


def count_reply(request: HttpRequest) -> None:
    if settings.RATE_LIMITS:
        limits.REPLIES.take(rates.payer_at(request.META.get("REMOTE_ADDR", "")), 1)


@secretary_page
@require_POST
def decide(request: HttpRequest, club: Club, date_id: int, reply_id: int) -> HttpResponse:
    (replies.accept if "accept" in request.POST else replies.remove)(club, date_id, reply_id)
    return redirect("clubs:date", club.code, date_id)


@secretary_page
def paste(request: HttpRequest, club: Club, date_id: int) -> HttpResponse:
    """A chat gives the preview, and only the preview's own form changes anything."""
    shown, is_confirmed = club.dates.get(pk=date_id), "confirm" in request.POST
    form = ChatForm(request.POST or None)
    context: dict[str, object] = {"date": shown, "form": form}
    if form.is_valid():
        seen = form.cleaned_data["seen"] or timezone.now()
        found = proposals(shown, replies.attendance(shown), form.cleaned_data["chat"])
        found, left_out = found[:MOST_PROPOSALS], found[MOST_PROPOSALS:]
        if not is_confirmed:
            rows = [{"name": one.name, "coming": _AS_SENT[one.coming]} for one in found]
            rows_form = ProposalForms(initial=rows)
        elif (rows_form := ProposalForms(request.POST)).is_valid():
            sent = (row for row in rows_form.cleaned_data if row.get("coming") is not None)
            answers = [(row["name"], row["coming"]) for row in sent if row["name"]]
            replies.record(club, date_id, answers, seen)
            return redirect(shown)
        context |= {
            "seen": seen,
            "rows_form": rows_form,
            "rows": list(zip(rows_form, found, strict=False)),
            "left_out": len(left_out),
            "members": members.by_name(club.members.named()),
        }
    return show(request, club, "clubs/dates/paste.html", context)
