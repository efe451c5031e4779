"""Every page of the site, clean and with errors showing, for the checks that hold for them all."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property

from tests.support.clubs import RemoteClub
from tests.support.screens import expect_link, sign_in, tonight

NAMES = ["Aoife", "Bartholomew Featherstonehaugh", "Zoë", "سارة", "Dev", "Eli"]
FINAL = {"top": 4, "base": 10_000, "per_point": 100}
DEAL = "/deal/?stack=55000&stack=35000&stack=10000&prize=5000&prize=3000&prize=2000&currency=EUR"
OPEN_FOLDS = (
    "document.querySelectorAll('details:not(#site-menu)').forEach((fold) => (fold.open = true))"
)
SEND_FORM = """({ form }) => {
  const { name = "", value } = form.querySelector(".button--primary") || {};
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  form.submit();
}"""


@dataclass(frozen=True)
class Visit:
    """`typed` goes into the fields of those names, and their form is sent."""

    path: str
    status: int = 200
    typed: dict = field(default_factory=dict)
    as_admin: bool = True


NEW_CLUB = Visit("/clubs/", 201, {"name": "Anchor"})

# By route. A route's first visit is its everyday look.
PAGES = {
    "structure:planner": [Visit("/")],
    "structure:structure": [
        Visit("/structure/?depth=20&ante=percent&players=2000&stack=1000m"),
        Visit("/structure/?players=1&rebuy_minutes=x", 400),
    ],
    "structure:edit": [
        Visit("/structure/edit/?start=21:00&end=22:30&rebuys=none&addon_chips=0"),
        Visit("/structure/edit/", 400, {"small": "x"}),
    ],
    "structure:guide": [Visit("/guide/")],
    "payouts:payouts": [
        Visit("/payouts/?pool=999999999.99&shares=60,40"),
        Visit("/payouts/?pool=x", 400),
    ],
    "payouts:deal": [
        Visit(f"{DEAL}&rounding=50&name={'W' * 60}&lowest_first=on"),
        Visit(f"{DEAL}&embed=1&record=1"),
        Visit("/deal/?stack=0&prize=x", 400),
    ],
    "worksheets:index": [Visit("/worksheets/")],
    "worksheets:posting": [
        Visit("/worksheets/posting/?stack=2600&target=0"),
        Visit("/worksheets/posting/?stack=x", 400),
    ],
    "worksheets:blinds": [
        Visit("/worksheets/blinds/?ante=on"),
        Visit("/worksheets/blinds/?players=x", 400),
    ],
    "language": [Visit("/language/")],
    "clock:helper": [Visit("/g/CODE/helper?pass=revoked", 403, as_admin=False)],
    "clock:start": [Visit("/start/"), Visit("/start/", 400, {"admin_code": "x"})],
    "clock:join": [Visit("/join/"), Visit("/join/?code=1", 400)],
    "clock:load": [Visit("/load/"), Visit("/load/", 400, {"admin_code": "x"})],
    "clock:guest": [Visit("/g/CODE"), Visit("/g/ZZZZZZ", 404)],
    "clock:tv": [Visit("/g/CODE/tv")],
    "clock:any-tv": [Visit("/tv")],
    "clock:connect-tv": [Visit("/tv/ZZZZZ"), Visit("/tv/ZZZZZ", as_admin=False)],
    "clock:admin": [Visit("/g/CODE/admin")],
    "clock:desk": [Visit("/g/CODE/admin/desk")],
    "clock:seat-card": [Visit("/g/CODE/admin/desk/card/1")],
    "clock:overlay": [Visit("/g/CODE/overlay")],
    "clock:screen": [
        Visit("/g/CODE/admin/screen"),
        Visit("/g/CODE/admin/screen", 400, {"accent": "x"}),
    ],
    "clock:share": [Visit("/g/CODE/share")],
    "clock:results": [Visit("/g/CODE/results")],
    "clock:play-again": [Visit("/g/LONG/again")],
    "clock:cash": [Visit("/g/CODE/admin/cash"), Visit("/g/CODE/admin/cash?box=x", 400)],
    "clock:account": [Visit("/g/CODE/admin/account")],
    "clock:levels": [Visit("/g/CODE/admin/levels")],
    "clock:login": [
        Visit("/g/CODE/login", as_admin=False),
        Visit("/g/CODE/login", 403, {"admin_code": "wrong"}, as_admin=False),
    ],
    "clock:access": [
        Visit("/g/CODE/admin/access"),
        Visit("/g/CODE/admin/access", 400, {"new_code": "x"}),
    ],
    "clock:delete": [Visit("/g/CODE/admin/delete")],
    "clubs:index": [Visit("/clubs/"), Visit("/clubs/", 400, {"currency": "x"}), NEW_CLUB],
    "clubs:load": [Visit("/clubs/load")],
    "clubs:open": [Visit("/clubs/open")],
    "clubs:copies": [Visit("/c/CLUB/copies/")],
    "clubs:go-back": [Visit("/c/CLUB/copies/COPY")],
    "clubs:add-game": [Visit("/g/CODE/admin/club")],
    "clubs:club": [Visit("/c/CLUB/"), Visit("/c/CLUB/", as_admin=False), Visit("/c/NONE/", 404)],
    "clubs:season": [Visit("/c/CLUB/seasons/SEASON/")],
    "clubs:every-night": [Visit("/c/CLUB/seasons/SEASON/nights")],
    "clubs:all-time": [Visit("/c/CLUB/all-time")],
    "clubs:new-season": [Visit("/c/CLUB/seasons/new", 400, {"best": "x"})],
    "clubs:scoring": [Visit("/c/CLUB/seasons/SEASON/scoring")],
    "clubs:adjustments": [Visit("/c/CLUB/seasons/SEASON/adjustments", 400, {"points": "x"})],
    "clubs:pot": [Visit("/c/CLUB/seasons/SEASON/pot", 400, {"amount": "x"})],
    "clubs:final": [Visit("/c/CLUB/seasons/SEASON/final")],
    "clubs:final-rules": [Visit("/c/CLUB/seasons/SEASON/final/rules", 400, {"base": "x"})],
    "clubs:dates": [Visit("/c/CLUB/dates/")],
    "clubs:date": [Visit("/c/CLUB/dates/DATE/")],
    "clubs:new-date": [Visit("/c/CLUB/dates/new", 400, {"seats": "x"})],
    "clubs:edit-date": [Visit("/c/CLUB/dates/DATE/edit")],
    "clubs:reply": [Visit("/c/CLUB/dates/DATE/reply", as_admin=False)],
    "clubs:paste": [Visit("/c/CLUB/dates/DATE/paste")],
    "clubs:share-night": [Visit("/c/CLUB/nights/NIGHT/share")],
    "clubs:save-setup": [Visit("/c/CLUB/setups/save?players=6")],
    "clubs:nights": [Visit("/c/CLUB/nights/")],
    "clubs:night": [Visit("/c/CLUB/nights/NIGHT/"), Visit("/c/CLUB/nights/IN_PLAY/")],
    "clubs:new-night": [Visit("/c/CLUB/nights/new", 400, {"row1-place": "x"})],
    "clubs:edit-night": [Visit("/c/CLUB/nights/NIGHT/edit")],
    "clubs:members": [Visit("/c/CLUB/members/")],
    "clubs:member": [Visit("/c/CLUB/members/MEMBER/")],
    "clubs:edit-member": [Visit("/c/CLUB/members/MEMBER/edit", 400, {"name": "Dev"})],
    "clubs:merge": [Visit("/c/CLUB/members/MEMBER/merge?into=RIVAL")],
    "clubs:erase": [Visit("/c/CLUB/members/MEMBER/erase")],
    "clubs:tonight": [
        Visit("/c/CLUB/tonight"),
        Visit("/c/CLUB/tonight", 400, {"newcomers": "Al\nAl"}),
    ],
    "clubs:setups": [Visit("/c/CLUB/setups/", 400, {"address": "x"})],
    "clubs:import": [Visit("/c/CLUB/import")],
    "clubs:settings": [Visit("/c/CLUB/settings")],
    "clubs:new-key": [Visit("/c/CLUB/key")],
    "clubs:delete": [Visit("/c/CLUB/delete", 400, {"name": "x"})],
    "clubs:sign-in": [Visit("/c/CLUB/sign-in", 400, {"key": "x"}, as_admin=False)],
    "computer:sign-in": [Visit("/owner/"), Visit("/owner/", 403, {"key": "x"})],
    "computer:overview": [Visit("/computer/")],
    "computer:restore": [Visit("/computer/restore")],
    "computer:key": [Visit("/computer/key")],
    "no route": [Visit("/nowhere/", 404)],
}

# Scripts, downloads, and parts of the admin's screen. All under /api/ is JSON.
NOT_PAGES = {
    "words", "clock:save", "clock:log", "clock:floor", "clock:names-read", "clock:start-names",
}  # fmt: skip
NOT_PAGES |= {"structure:shelf", "clock:passes", "clock:ballots", "clock:facts", "clock:tv-list"}
# The TV's parts, and the TV again inside the host's page.
NOT_PAGES |= {"clock:look", "clock:picture", "clock:tv-parts", "clock:screen-preview"}
# A club's downloads, and what its buttons post to.
NOT_PAGES |= {
    f"clubs:{name}"
    for name in (
        "mine", "file", "download", "sign-out", "new-members", "delete-setup", "remove-adjustment",
        "remove-pot-entry", "delete-season", "restore-season", "count-night", "follow-night",
        "host-night", "delete-night", "restore-night", "keep-look", "dispute",
        "calendar", "site", "decide", "keep-plan",
    )
}  # fmt: skip
# These follow an upload, so the import's own browser test checks them.
NOT_PAGES |= {"clubs:import-preview", "clubs:take-back"}
NOT_PAGES |= {"computer:backup", "computer:past-game-file", "computer:recovery-read"}
# The page of `clubs:share-night`, for a game that has ended.
NOT_PAGES |= {"clock:share-results"}
# It needs a month to pass, so the owner's own browser test checks it.
NOT_PAGES |= {"computer:past-game"}


class Site:
    """A server with the games that the pages need."""

    def __init__(self, server):
        self.server = server
        self.game = tonight(server, name="Friday at the Anchor", names=NAMES, bounty=2)
        self.game.do("draw_seats")
        self.game.do("eliminate", player=2, by=[3])
        rows = [
            {"kind": "level", "small": 100 * n, "big": 200 * n, "minutes": 5, "note": f"{n**50}"}
            for n in range(1, 200)
        ]
        self.long_game = server.new_game(rows=rows)

    @cached_property
    def club(self):
        club = RemoteClub(self.server, "The Thursday Night Poker Society", best=2, final=FINAL)
        for turn in range(3):
            club.play(NAMES[turn:] + NAMES[:turn], cut_per_entry=1)
        club.start(NAMES)
        return club

    @cached_property
    def club_ids(self):
        season, members = self.club.season(), self.server.request(self.club.api)[1]["members"]
        copies = self.server.request(f"{self.club.api}/copies", token=self.club.key)[1]["copies"]
        next_week = {"date": str(datetime.now(UTC).date() + timedelta(days=7)), "start": "19:30"}
        dates = f"{self.club.api}/dates"
        date = self.server.request(dates, next_week | {"tz": "UTC", "seats": 2}, self.club.key)[1]
        for name in NAMES[:3]:
            self.server.request(f"{dates}/{date['id']}/replies", {"name": name, "coming": True})
        return {
            "DATE": date["id"],
            "COPY": copies[-1]["id"],
            "CLUB": self.club.code,
            "SEASON": season["id"],
            "NIGHT": season["nights"][0]["id"],
            "IN_PLAY": season["unfinished"][0]["id"],
            "MEMBER": members[1]["id"],
            "RIVAL": members[0]["id"],
        }

    def open(self, page, visit):
        page.context.clear_cookies()
        if visit.as_admin:
            sign_in(page, self.game)
        path = visit.path.replace("CODE", self.game.code).replace("LONG", self.long_game.code)
        if "club" in visit.path.lower():
            path = re.sub(r"[A-Z_]+\b", lambda word: str(self.club_ids.get(word[0], word[0])), path)
            if visit.as_admin:
                self.club.sign_in(page)
        if path.startswith("/computer/"):
            assert self.club
            page.goto(f"{self.server.url}/owner/?key={self.server.owner_key}")
        response = page.goto(self.server.url + path)
        if visit.typed:
            response = _send(page, visit.typed)
        assert response.status == visit.status, visit
        # Not a locator, whose first use in a page costs as much as a plain page's load.
        if page.evaluate("Boolean(document.getElementById('screen'))"):
            expect_link(page, "live")
        page.evaluate(OPEN_FOLDS)


def _send(page, typed):
    """Past the browser's own checks and the page's scripts, so that the server's errors show."""
    for name, text in typed.items():
        box = page.locator(f':is(input, textarea)[name$="{name}"]').first
        page.evaluate(OPEN_FOLDS)
        box.fill(text)
    with page.expect_navigation() as navigation:
        box.evaluate(SEND_FORM)
    return navigation.value
