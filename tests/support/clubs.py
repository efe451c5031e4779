"""A club on a real server, driven through the JSON interface."""

from tests.support.server import RemoteGame


class RemoteClub:
    def __init__(self, server, name="Thursday Club", **scoring):
        made = server.request("/api/clubs", {"name": name, "currency": "EUR"})[1]
        self.server, self.code, self.key = server, made["code"], made["token"]
        self.api, self.url = f"/api/clubs/{self.code}", f"{server.url}/c/{self.code}/"
        self._cookies = []
        season = {"name": "Season 2030", **scoring}
        self.season_id = server.request(f"{self.api}/seasons", season, self.key)[1]["id"]

    def start(self, names, **plan):
        body = {"club": self.code, "season": self.season_id, "names": names, **plan}
        status, made = self.server.request("/api/games", body, self.key)
        assert status == 201, made
        return RemoteGame(self.server, made["code"], made["token"])

    def play(self, names, **plan):
        """A night on which they finish in this order."""
        game = self.start(names, **plan)
        for first in reversed(range(1, len(names), 10)):
            game.do("eliminate", players=names[first : first + 10], by=names[:1], force=True)
        game.do("finish")
        return game

    def season(self):
        return self.server.request(f"{self.api}/seasons/{self.season_id}")[1]

    def sign_in(self, page):
        """By the key the first time, and then by the cookies that it gave."""
        if self._cookies:
            page.context.add_cookies(self._cookies)
            return
        page.goto(f"{self.url}sign-in")
        page.locator("#id_key").fill(self.key)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        self._cookies = [one for one in page.context.cookies() if self.code in str(one.values())]
