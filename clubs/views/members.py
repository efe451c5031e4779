from uuid import UUID

from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from blindup.hosting.view_limits import limited
from clubs import members, scores
from clubs.changes import changing, work_first
from clubs.display import records
from clubs.forms.members import MemberForm, MergeForm, NewMembersForm
from clubs.games import linking
from clubs.models import Club, Member, Result
from clubs.views.editing import submit
from clubs.views.guards import club_page, secretary_page, show

BEST_FINISHES = 5


@limited(costly=True)
@club_page
def everyone(request: HttpRequest, club: Club) -> HttpResponse:
    return _list(request, club, NewMembersForm())


@secretary_page
def add(request: HttpRequest, club: Club) -> HttpResponse:
    form, _nothing = submit(request, club, NewMembersForm, lambda form: form.save(club))
    return redirect("clubs:members", club.code) if form.is_valid() else _list(request, club, form)


def _list(request: HttpRequest, club: Club, form: NewMembersForm) -> HttpResponse:
    results = club.nights.counted().members_results()
    figures = results.values_list("member").annotate(Count("pk"), Max("night__date"))
    played = {member: (count, last) for member, count, last in figures}
    named = sorted(members.by_name(club.members.named()), key=lambda one: one.retired)
    listed = [(member, *played.get(member.pk, (0, None))) for member in named]
    return show(request, club, "clubs/members.html", {"members": listed, "form": form})


@limited(costly=True)
@club_page
def member(request: HttpRequest, club: Club, member_id: int) -> HttpResponse:
    member = club.members.get(pk=member_id)
    played = club.nights.counted().members_results().filter(member=member).select_related("night")
    results = sorted(played, key=lambda one: one.night.position, reverse=True)
    context = {
        "member": member,
        "career": next(iter(records.careers(club, member)), None),
        "results": results,
        "best_finishes": best_finishes(results),
        "rivalries": records.rivalries(member),
    }
    return show(request, club, "clubs/member.html", context)


def best_finishes(results: list[Result]) -> list[Result]:
    placed = (one for one in results if one.place)
    return sorted(placed, key=lambda one: one.place or 0)[:BEST_FINISHES]


@secretary_page
def edit(request: HttpRequest, club: Club, member_id: int) -> HttpResponse:
    form, _nothing = submit(
        request, club, lambda data: MemberForm(_named(club, member_id), data), MemberForm.save
    )
    if form.is_valid():
        return redirect("clubs:member", club.code, member_id)
    context = {"form": form, "member": form.member}
    return show(request, club, "clubs/edit_member.html", context)


@secretary_page
def merge(request: HttpRequest, club: Club, member_id: int) -> HttpResponse:
    """The address names the other member and gives the preview. Posting to it merges."""
    leaving = _named(club, member_id)
    form = MergeForm(leaving, request.GET or None)
    context: dict[str, object] = {"form": form, "member": leaving}
    if form.is_valid():
        staying = form.cleaned_data["into"]
        if request.method == "POST":
            linking.catch_up_all(club)
            with changing(club):
                scores.rescore(members.merge(_named(club, member_id), _named(club, staying.pk)))
            return redirect("clubs:member", club.code, staying.pk)
        nights = [
            club.nights.counted().filter(results__member=one).count() for one in (leaving, staying)
        ]
        shared = members.shared_nights(leaving, staying).kept()
        context |= {"staying": staying, "nights": nights, "together": sum(nights), "shared": shared}
    return show(request, club, "clubs/merge.html", context)


@secretary_page
def erase(request: HttpRequest, club: Club, member_id: int) -> HttpResponse:
    if request.method != "POST":
        return show(request, club, "clubs/erase.html", {"member": _named(club, member_id)})
    # Or a game in which they entered late would bring the name back when it ends.
    linking.catch_up_all(club)

    def attempt(revision: UUID) -> None:
        if member := club.members.filter(pk=member_id).first():
            notes = members.notes_without(member)
            with changing(club, since=revision):
                members.erase(member, notes)

    work_first(club, attempt)
    return redirect("clubs:members", club.code)


def _named(club: Club, member_id: int) -> Member:
    return club.members.named().get(pk=member_id)
