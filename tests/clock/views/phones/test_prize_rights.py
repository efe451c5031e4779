"""What upsets a deal or moves a prize needs the host, whichever command does it."""

import pytest

from tests.clock.views.phones.table import ok, refusal

TERMS = {"buy_in": 20, "rebuy_price": 20, "addon_price": 10, "shares": "50 30 20", "rounding": 1}


def out(host, *names):
    for name in names:
        host.do("eliminate", player=name)


def needs_host(response):
    return response.status_code == 403 and "Only the host" in response.content.decode()


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("addon", {"player": "Ann"}),
        ("rebuy", {"player": "Ann"}),
        ("rebuy", {"player": "Eve"}),
        ("enter", {"name": "Fay"}),
        ("add_names", {"names": ["Fay"]}),
        ("remove", {"player": "Ann"}),
        ("rename", {"player": "Ann", "name": "Mia"}),
    ],
)
def test_no_helper_upsets_a_deal(new_host, kind, fields, force):
    host = new_host(**TERMS)
    out(host, "Eve", "Di")
    deal = host.do("deal", amounts=[40, 30, 30])["deal"]
    assert needs_host(host.helper(cash=True).command(kind, force=force, **fields))
    assert host.get()["deal"] == deal
    host.do(kind, force=True, **fields)


def test_a_helper_cannot_take_over_a_winners_name_before_or_after_the_end(new_host):
    host = new_host(**TERMS)
    mia = host.helper()
    mia.do("rename", player="Ann", name="Anne")
    out(mia, "Eve", "Di", "Cy", "Bo")
    assert needs_host(mia.command("rename", player="Anne", name="Mia"))
    host.do("finish")
    for winner in ("Anne", "Bo", "Cy"):
        assert needs_host(mia.command("rename", player=winner, name="Mia", force=True))
    mia.do("rename", player="Eve", name="Eva")
    assert host.places() == {"Anne": 1, "Bo": 2, "Cy": 3, "Di": 4, "Eva": 5}


def test_a_bounty_that_has_been_won_stays_with_its_name(new_host):
    host = new_host(bounty=5, **TERMS)
    host.do("eliminate", player="Eve", by="Ann")
    assert needs_host(host.helper().command("rename", player="Ann", name="Mia"))


def test_a_helper_runs_the_floor_in_the_money_but_takes_no_prize_away(new_host):
    host = new_host(**TERMS)
    mia = host.helper()
    out(mia, "Eve", "Di", "Cy")
    mia.do("addon", player="Ann", force=True)
    assert needs_host(mia.command("enter", name="Fay"))
    assert needs_host(mia.command("rebuy", player="Cy"))
    host.do("deal", amounts=[44, 44])
    out(mia, "Bo")
    assert mia.do("undo")["deal"]["amounts"] == ["44.00", "44.00"]


def test_a_helpers_yes_and_a_trusted_phone_are_held_to_the_same(new_host):
    host = new_host(phones="trust", **TERMS)
    [cy] = host.check_in("Cy")
    out(host, "Eve", "Di", "Cy")
    asked = cy.ask("rebuy")
    assert asked["status"] == "waiting"
    assert needs_host(host.helper().answer(asked, force=True))
    assert ok(host.answer(asked))["status"] == "done"


def test_nobody_but_the_host_names_a_nameless_winner(new_host):
    host = new_host(phones="trust", names=None, players=3, bonus_players=0, **TERMS)
    out(host, 2, 3)
    host.do("finish")
    mia = host.helper()
    assert needs_host(mia.command("add_names", names=["Mia"]))
    assert host.claim(name="Zed").status == "waiting"
    assert ok(mia.post("/claims/approve")) == {"done": 0, "waiting": 1}


def test_a_script_is_asked_before_a_removal_in_play(host):
    host.do("resume")
    assert refusal(host.command("remove", player="Ann")) == "game_started"
    assert host.do("remove", player="Ann", force=True)["counters"]["entries"] == 4
