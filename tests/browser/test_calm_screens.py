"""Before the start a host sees a checklist, and after it only what can be done now."""

from playwright.sync_api import expect

from tests.support.floor import choose, phone
from tests.support.pages import TV, assert_accessible
from tests.support.screens import open_screen, press, shown, tonight

SEVEN = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
MOST_CONTROLS = 12
# Every button, tab, link, fold and field of which any part is in the window, enabled or not.
CONTROLS = """() => [...document.querySelectorAll("button, a, summary, input, select, textarea")]
  .filter((control) => {
    const { width, top, bottom } = control.getBoundingClientRect();
    return width && bottom > 0 && top < innerHeight;
  })
  .map((control) => control.innerText.trim())"""


def controls(page):
    found = page.evaluate(CONTROLS)
    assert len(found) <= MOST_CONTROLS, found
    return set(found)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_phones_first_screen_has_at_most_twelve_controls_all_night(server, device):
    game = tonight(server, names=SEVEN, players=7)
    game.do("draw_seats")
    game.do("resume")
    host, guest = (phone(device, game, screen) for screen in ("admin", "guest"))
    always = {"More", "− 1 min", "Pause", "+ 1 min", "Knock-out", "Undo"}
    always |= {"Levels", "Players", "Prizes", "Log"}
    assert controls(host) == always | {"Share", "Rebuy"}
    own_seat = "Pick your name to see your seat"
    expect(button(guest, own_seat)).to_be_visible()
    assert controls(guest) == {"Share", "More", own_seat, "Levels", "Prizes", "Seats"}

    game.do("adjust", seconds=2 * 3600)
    expect(button(host, "Adjust the blinds")).to_be_visible()
    assert controls(host) == always | {"Adjust the blinds", "Rebuy"}

    game.do("jump", level=game.snapshot()["addon_level"])
    game.do("next")
    expect(button(host, "Add-on")).to_be_visible()
    assert controls(host) == always | {"Rebuy", "Add-on"}

    game.do("next")
    expect(button(host, "Rebuy")).to_be_hidden()
    assert not controls(host) & {"Rebuy", "Add-on"}

    game.do("eliminate", players=SEVEN[1:], force=True)
    expect(button(host, "End the game")).to_be_visible()
    assert "Knock-out" not in controls(host)


def test_the_checklist_takes_names_and_bonuses_and_gives_way_to_the_clock(server, device):
    game = tonight(server, currency="EUR")
    host = phone(device, game, "admin")
    checklist = host.get_by_role("region", name="Ready when you are")
    expect(checklist).to_contain_text("10 × 100 black")
    expect(checklist).to_contain_text("Buy-in €10 · Rebuy €10 · Add-on €15")
    expect(checklist).to_contain_text("First blinds 100 / 200")
    expect(host.get_by_role("timer")).to_be_hidden()
    assert_accessible(host)

    press(host, "Add names")
    host.locator("#new-names").fill("\n".join(SEVEN))
    press(host, "Add")
    press(host, "Remove unnamed")
    expect(checklist).to_contain_text("7 players · €70 in prizes")
    press(host, "Change")
    choose(host, "Who gets the bonus?", "Ann", "Bo", "Gus", "Save")
    expect(checklist).to_contain_text("4 players get 8,000 more Cy, Di, Ed, Gus")

    guest = phone(device, game, "guest")
    checklist.get_by_role("button", name="7 players").click()
    host.get_by_label("Name of the game").fill("Friday at Ann’s")
    press(host.locator("#settings"), "Rename")
    for page in (host, guest):
        expect(page.get_by_role("heading", level=1)).to_have_text("Friday at Ann’s")

    press(host, "Start the clock")
    expect(host.get_by_role("timer")).to_be_in_viewport(ratio=1)
    expect(checklist).to_be_hidden()


def test_the_tv_keeps_the_players_in_view_whatever_its_panels(server, device):
    game = tonight(server, currency="EUR", players=6)
    game.do("resume")
    tv = open_screen(device(TV), game, "tv")
    players = tv.locator('[data-show="players"]:visible')
    expect(players).to_have_text(["6 / 6"])
    server.request(f"/api/games/{game.code}/screen", {"panels": ["levels"]}, game.token)
    for _player in range(3):
        game.do("eliminate")
    expect(tv.locator('[data-panel="levels"]')).to_be_visible()
    expect(players).to_have_text(["3 / 6"])
    expect(tv.locator(".next-prize")).to_contain_text("Next prize: place 2")
    expect(shown(tv, "time-of-day")).to_be_in_viewport(ratio=1)
