"""Putting an earlier copy in place of what a club has now. Its address and its key stay."""

from dataclasses import replace
from uuid import UUID

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.storage.encoding import FORMAT_VERSION
from clubs import keys
from clubs.changes import changing, work_first
from clubs.files import copies, differences, filling
from clubs.files.loading import read_saved
from clubs.files.shelves import Copy, shelf_of
from clubs.games import disputes, linking
from clubs.models import Club, Night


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
    shelf, in_play = shelf_of(club.code), _in_play(club)
    content = shelf.read(copy)
    try:
        found = differences.between(shelf.read(_present_copy(club)), content)
    except ValueError:
        raise Problem("damaged", _("This copy is damaged. Choose another.")) from None
    staying = {
        "nights": {night.pk for night in in_play},
        "seasons": {night.season_id for night in in_play},
        "members": set(club.members.filter(came_with__in=in_play).values_list("pk", flat=True)),
    }
    found.removed = [
        (part, row) for part, row in found.removed if row.get("id") not in staying.get(part, ())
    ]
    return found


def go_back(club: Club, copy: Copy, *, seen: str | None = None) -> bool:
    """Does nothing, and gives False, if the club is no longer at the revision that was `seen`."""
    saved = read_saved(shelf_of(club.code).read(copy))

    def attempt(revision: UUID) -> bool:
        # The club as it is now is copied first, so that going back can be taken back.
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
    in_play = _in_play(club)
    spared = {night.identity for night in in_play}
    club.games_set_aside.add(*keys.games_of(club).values_list("pk", flat=True))
    # It empties a night in play too, whose names are then matched with the copy's members.
    ids = filling.fill(club, saved, in_place=True)
    filling.remove_the_rest(club, ids, spared)
    club.nights.filter(identity__in=spared).update(finished=False, edited=False, deleted_at=None)
    club.seasons.filter(nights__identity__in=spared).update(deleted_at=None)
    _link_again(club)
    for night in club.nights.filter(finished=True, edited=False).exclude(games=None):
        _follow_or_cut_off(night)


def _link_again(club: Club) -> None:
    for game in club.games_set_aside.filter(nights=None).only("uuid"):
        if night := club.nights.filter(identity=linking.identity_of(game)).first():
            night.games.add(game)
    club.games_set_aside.remove(*club.games_set_aside.exclude(nights=None).only("pk"))


def _follow_or_cut_off(night: Night) -> None:
    """Follow a game that has the night's results. Any other would bring the newer ones back."""
    games = night.games.filter(format_version=FORMAT_VERSION).defer("opening_json")
    ended = [game for game in games if game.state.finished_at is not None]
    same = [game for game in ended if disputes.agree(night, game.state)]
    if same and all(game.code != night.game_code for game in same):
        night.game_code, night.game_version = same[0].code, same[0].version
    elif ended and not same:
        night.edited, night.game_version = True, 0
    night.save(update_fields=["game_code", "game_version", "edited"])


def _in_play(club: Club) -> list[Night]:
    return list(club.nights.unfinished().exclude(games=None))


def _present_copy(club: Club) -> Copy:
    try:
        return copies.present_copy(club)
    except OSError:
        text = _("There is no room on the disk for a copy of the club as it is now.")
        raise Problem("no_room", text) from None
