"""Putting an earlier copy in place of what a club has now. Its address and its key stay."""

from dataclasses import replace
from uuid import UUID

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs import keys
from clubs.changes import changing, work_first
from clubs.files import copies, differences, filling
from clubs.files.loading import read_saved
from clubs.files.shelves import Copy, shelf_of
from clubs.games import disputes, linking
from clubs.models import Club


def copies_of(club: Club) -> list[Copy]:
    """Latest first. The first is the club as it is now."""
    _present_copy(club)
    return shelf_of(club.code).copies()[::-1]


def find_copy(club: Club, copy_id: int) -> Copy:
    for copy in shelf_of(club.code).copies():
        if copy.id == copy_id:
            return copy
    raise Club.DoesNotExist


def preview(club: Club, copy: Copy) -> differences.Differences:
    """It refreshes `club`, whose revision then says what was compared."""
    shelf, spared = shelf_of(club.code), _in_play(club)
    content = shelf.read(copy)
    try:
        found = differences.between(shelf.read(_present_copy(club)), content)
    except ValueError:
        raise Problem("damaged", _("This copy is damaged. Choose another.")) from None
    for records in vars(found).values():
        records[:] = [(part, row) for part, row in records if row.get("identity") not in spared]
    return found


def go_back(club: Club, copy: Copy, *, seen: str | None = None) -> bool:
    """Does nothing, and says no, if the club is no longer at the revision that was `seen`."""
    saved = read_saved(shelf_of(club.code).read(copy))

    def attempt(revision: UUID) -> bool:
        # Only what a copy holds is given up, so going back can be taken back.
        left = _present_copy(club)
        if seen not in (None, str(revision)):
            return False
        with changing(club, since=revision):
            _replace(club, saved)
            Club.objects.filter(pk=club.pk).update(left_copy=left.name)
        return True

    if not work_first(club, attempt):
        return False
    for night in club.nights.filter(finished=False, edited=False):
        linking.catch_up(night)
    return True


def _replace(club: Club, saved: filling.SavedClub) -> None:
    if not club.money_is_public:
        saved = replace(saved, club=saved.club.model_copy(update={"money_is_public": False}))
    spared = _in_play(club)
    filling.remove_the_rest(club, filling.fill(club, saved, in_place=True, spared=spared), spared)
    club.seasons.filter(nights__identity__in=spared).update(deleted_at=None)
    # Or a game's next command would bring back the results that were just given up.
    followed = club.nights.filter(finished=True, edited=False)
    for game in keys.games_of(club).filter(code__in=followed.values("game_code")):
        for night in followed.filter(game_code=game.code):
            if game.state.finished_at is not None and not disputes.agree(night, game.state):
                followed.filter(pk=night.pk).update(edited=True, game_version=0)


def _in_play(club: Club) -> set[str]:
    nights = club.nights.kept().filter(finished=False).exclude(games=None)
    return set(nights.values_list("identity", flat=True))


def _present_copy(club: Club) -> Copy:
    try:
        return copies.present_copy(club)
    except OSError:
        text = _("There is no room on the disk for a copy of the club as it is now.")
        raise Problem("no_room", text) from None
