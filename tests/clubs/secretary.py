"""A club, used through its pages and its JSON interface as a secretary would."""

import uuid
from html.parser import HTMLParser

from django.test import Client
from django.urls import reverse

from clubs.models import Club

PLAYERS = ["Ann", "Bo", "Cy", "Di"]


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def post_json(path, body, token=None, method="post"):
    send = getattr(Client(), method)
    return send(path, body, content_type="application/json", headers=bearer(token) if token else {})


class Secretary:
    def __init__(self, name="Thursday Club", **scoring):
        made = post_json("/api/clubs", {"name": name, "currency": "EUR"}).json()
        self.code, self.key, self.api = made["code"], made["token"], f"/api/clubs/{made['code']}"
        self.club, self.browser = Club.objects.get(code=self.code), Client()
        self.post("sign-in", key=self.key)
        self.season_id = self.new_season("Spring", **scoring)

    def url(self, name, *args):
        return reverse(f"clubs:{name}", args=[self.code, *args])

    def get(self, name, *args, **query):
        return self.browser.get(self.url(name, *args), query)

    def post(self, route, /, *args, **data):
        return self.browser.post(self.url(route, *args), data)

    def submit(self, route, /, *args, query="", **changes):
        """Open a page, and send its fields back with these changed."""
        url = self.url(route, *args) + query
        return self.browser.post(url, fields_of(self.browser.get(url)) | changes)

    def new_season(self, name, **scoring):
        answer = post_json(f"{self.api}/seasons", {"name": name, **scoring}, self.key)
        assert answer.status_code == 201, answer.json()
        return answer.json()["id"]

    def change_season(self, **fields):
        return post_json(f"{self.api}/seasons/{self.season_id}", fields, self.key, "patch")

    def season(self, season_id=None):
        return Client().get(f"{self.api}/seasons/{season_id or self.season_id}").json()

    def points(self):
        return {row["name"]: row["points"] for row in self.season()["standings"]}

    def member(self, name):
        return self.club.members.get(name=name).pk

    def names(self):
        return sorted(str(member) for member in self.club.members.all())

    def type_in(self, *names, **fields):
        """A night with these finishers, best first. Gives its id."""
        rows = {f"row{place}-name": name for place, name in enumerate(names, start=1)}
        answer = self.submit("new-night", **{"season": self.season_id, **rows, **fields})
        assert answer.status_code == 302, answer.context["form"].errors
        return self.club.nights.latest("pk").pk

    def start(self, names=PLAYERS, **plan):
        body = {"club": self.code, "season": self.season_id, "names": names, **plan}
        game = Host(post_json("/api/games", body, self.key))
        game.night_id = self.club.nights.latest("pk").pk
        return game


class Host:
    def __init__(self, answer):
        assert answer.status_code == 201, answer.json()
        self.code, self.token = answer.json()["code"], answer.json()["token"]

    def do(self, kind, **fields):
        command = {"id": uuid.uuid4().hex, "type": kind, "force": True, **fields}
        answer = post_json(f"/api/games/{self.code}/commands", command, self.token)
        assert answer.status_code == 200, answer.json()
        return answer.json()

    def knock_out(self, *names, **fields):
        """With one player left, the host ends the game."""
        for name in names:
            if self.do("eliminate", player=name, **fields)["counters"]["players_left"] == 1:
                self.do("finish")
        return self

    def sign_in(self, browser):
        browser.cookies[f"admin_{self.code}"] = self.token
        return browser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self._select, self._text = {}, None, None

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        is_sent = given.get("type") not in ("checkbox", "radio") or "checked" in given
        if tag == "input" and "name" in given and is_sent:
            self.found[given["name"]] = given.get("value", "on" if "checked" in given else "")
        elif tag == "select":
            self._select = given.get("name")
        elif tag == "option" and self._select:
            if "selected" in given or self._select not in self.found:
                self.found[self._select] = given["value"]
        elif tag == "textarea":
            self._text = given["name"]

    def handle_data(self, data):
        if self._text:
            self.found[self._text] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        self._text = None
        self._select = None if tag == "select" else self._select


def fields_of(page):
    """What a browser would send from this page if nothing were touched."""
    assert page.status_code in (200, 400)
    parser = _Fields()
    parser.feed(page.text)
    return parser.found


def errors_of(page):
    assert page.status_code == 400
    return page.context["form"].errors
