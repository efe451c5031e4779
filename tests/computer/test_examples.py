import pytest

from blindup.hosting import owner
from clock.game.rights import HOST
from clock.game.timing.controls import Resume
from clock.storage import writer
from tests.clock.night import plan_of
from tests.clubs.secretary import Secretary
from tests.manual.examples import Reader
from tests.manual.pages import reference


@pytest.mark.django_db(transaction=True)
def test_the_answers_shown_to_the_owner_are_real(client, wait):
    for name in ("Halloween", "Bonfire night"):
        game = writer.create(plan_of(), name=name, admin_code=None)
        writer.execute(game, Resume(id="start", type="resume"), HOST)
        wait(days=5)
    wait(days=30)
    Secretary()
    Reader(client, KEY=owner.key()).work_down(reference("computer"))
