from datetime import UTC, datetime

import pytest
from django.test import Client

from tests.clubs.secretary import bearer, post_json

MEMBERS = ["Ann Lee", "Bo", "Cy", "Di", "Zoë"]


class Week:
    """A club on Monday 11 March 2030, with two seats each Thursday."""

    def __init__(self, secretary):
        self.secretary, self.club, self.api = secretary, secretary.club, f"{secretary.api}/dates"
        for name in MEMBERS:
            self.club.members.create(name=name)
        self.id = self.add(repeat="week", seats=2, place="At Ann’s").json()["id"]

    def add(self, **fields):
        body = {"date": "2030-03-14", "start": "19:30", "tz": "Europe/Paris", **fields}
        return post_json(self.api, body, self.secretary.key)

    def change(self, date_id=None, **fields):
        answer = post_json(f"{self.api}/{date_id or self.id}", fields, self.secretary.key, "patch")
        assert answer.status_code == 200, answer.json()

    def send(self, name, coming=True, **more):
        return post_json(f"{self.api}/{self.id}/replies", {"name": name, "coming": coming, **more})

    def reply(self, name, coming=True, **more):
        return self.send(name, coming, **more).json()

    def dates(self):
        return Client().get(self.api, headers=bearer(self.secretary.key)).json()["dates"]

    def lists(self):
        return [self.dates()[0][name] for name in ("coming", "waiting", "absent")]

    def decide(self, accept=True):
        url = f"{self.secretary.api}/replies/{self.dates()[0]['pending'][0]['id']}"
        assert post_json(url, {"accept": accept}, self.secretary.key).status_code == 204


@pytest.fixture
def week(time_machine, secretary):
    time_machine.move_to(datetime(2030, 3, 11, 12, tzinfo=UTC))
    return Week(secretary)
