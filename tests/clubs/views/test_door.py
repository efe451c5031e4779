"""A club's night to which nobody has come yet, or only one."""

import pytest

from clock.models import Game
from clock.storage import writer
from clubs.models import Night


@pytest.mark.parametrize("names", ["", "Ann"])
def test_the_club_and_the_tv_show_it_and_it_scores_nothing(secretary, names):
    secretary.type_in("Ann", "Bo")
    points = secretary.points()
    secretary.submit("tonight", newcomers=names, phones="ask")
    game, night = Game.objects.get(), Night.objects.get(finished=False)
    for page in ("club", "nights", "all-time", "tonight", "file"):
        assert secretary.get(page).status_code == 200, page
    assert secretary.get("night", night.pk).status_code == 200
    for page in ("", "/tv", "/admin", "/results"):
        assert secretary.browser.get(f"/g/{game.code}{page}").status_code == 200, page
    secretary.post("count-night", night.pk)
    assert not Night.objects.get(pk=night.pk).finished
    writer.delete(game)
    secretary.post("count-night", night.pk)
    assert secretary.points() == points
