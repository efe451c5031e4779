"""A club's night against an installed Blind Up, whose port is the argument."""

import json
import re
import sys
import time
from http.client import HTTPConnection

PAGES = [
    ("/", "en", "Blind Up"),
    ("/join/", "en", "Game code"),
    ("/api/openapi.json", "en", "/api/clubs"),
    ("/", "fr", "Recaves"),
    ("/", "de", "Spieler"),
    ("/words.js", "es", "Ciega grande"),
]
HISTORY = "Date,Player,Place\n2026-01-16,Ann,1\n2026-01-16,Bo,2\n"


def ask(path: str, body: str | None = None, **headers: str) -> str:
    for _ in range(600):
        connection = HTTPConnection("127.0.0.1", int(sys.argv[1]), timeout=60)
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        try:
            connection.request("GET" if body is None else "POST", path, body, named)
        except ConnectionRefusedError:
            time.sleep(0.1)
            continue
        response = connection.getresponse()
        text = response.read().decode()
        if response.status >= 300:
            sys.exit(f"The installed Blind Up answers {path} with {response.status}: {text[:300]}")
        return text
    sys.exit("The installed Blind Up did not start.")


def post(path: str, token: str = "", **body: object) -> dict[str, str]:
    signed = {"Authorization": f"Bearer {token}"} if token else {}
    return json.loads(ask(path, json.dumps(body), Content_Type="application/json", **signed))


def check_pages(pages: list[tuple[str, str, str]]) -> None:
    for path, language, text in pages:
        if text not in ask(path, Accept_Language=language):
            sys.exit(f"The installed Blind Up does not serve {path} in {language}.")


def check_files() -> None:
    """The styles and scripts that a page names."""
    named = "".join(ask(path) for path in re.findall(r'"(/assets/[^"]+)"', ask("/join/")))
    if "--accent" not in named or "export function" not in named:
        sys.exit("The installed Blind Up does not serve its styles and scripts.")


def play_a_club_night() -> None:
    club = post("/api/clubs", name="The Anchor")
    api, key = f"/api/clubs/{club['code']}", club["token"]
    season = post(f"{api}/seasons", key, name="Winter", formula="n - r + 1")["id"]
    upload = (
        f'--cut\r\nContent-Disposition: form-data; name="season"\r\n\r\n{season}\r\n'
        '--cut\r\nContent-Disposition: form-data; name="file"; filename="history.csv"\r\n\r\n'
        f"{HISTORY}\r\n--cut--\r\n"
    )
    multipart = "multipart/form-data; boundary=cut"
    ask(f"{api}/imports", upload, Content_Type=multipart, Authorization=f"Bearer {key}")

    game = post("/api/games", key, club=club["code"], season=season, names=["Ann", "Bo", "Cy"])
    commands = [{"type": "resume"}, *({"type": "eliminate", "player": id_} for id_ in (3, 2))]
    for number, command in enumerate([*commands, {"type": "finish"}]):
        post(f"/api/games/{game['code']}/commands", game["token"], id=str(number), **command)
    check_pages([(f"/g/{game['code']}/{page}", "en", "Ann") for page in ("tv", "results")])

    standings = json.loads(ask(f"{api}/seasons/{season}"))["standings"]
    if [(row["name"], row["points"]) for row in standings] != [("Ann", 5), ("Bo", 3), ("Cy", 1)]:
        sys.exit(f"The installed Blind Up gives the wrong standings: {standings}")


check_pages(PAGES)
check_files()
play_a_club_night()
print("The installed Blind Up serves its pages in four languages, and runs a club's night.")
