import pytest

from clubs.files.loading import load_club
from clubs.files.writing import write_club
from clubs.forms.importing import AnswersForm
from clubs.importing import pending
from clubs.rules.points import UNIT
from tests.support.club_importing import Secretary, save

FORMULA = "10 * position + chipStack + finalTable + playingTime / 60"


def points(club):
    return [one.points / UNIT for one in club.nights.get().results.best_first()]


@pytest.mark.parametrize(("answer", "scored"), [("season", [3, 2, 1]), ("zero", [120, 110, 40])])
def test_a_night_waits_for_the_answer_and_keeps_it_in_the_clubs_file(db, client, answer, scored):
    secretary = Secretary(client)
    held = secretary.bring(save(formula=FORMULA))
    assert held["nights"] == 0
    assert "uses chipStack, finalTable, which" in held["skipped"][0]["reason"]
    secretary.bring(save(formula=FORMULA), unknown_names=answer)
    assert points(secretary.club) == scored
    assert points(load_club(write_club(secretary.club.pk))[0]) == scored


def test_the_preview_asks_once_and_offers_no_zero_for_a_function(db, client):
    formulas = (FORMULA, FORMULA + " + 1", 'totalForRake("Final") / r')
    files = [(f"{at}.tdt", save(formula=one, UUID=str(at))) for at, one in enumerate(formulas)]
    form = AnswersForm(Secretary(client).club, pending.read(files, "UTC"), None)
    offered = [[value for value, _label in one.field.choices] for one in form.questions(())]
    assert offered == [["season", "zero"], ["season"]]
