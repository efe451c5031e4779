import pytest
from django.core.cache import cache

from blindup.hosting import limits, rates
from clock.views.phones.requests import REQUESTS
from tests.clock.views.phones.table import ok


@pytest.fixture(autouse=True)
def _limits_on(settings):
    settings.RATE_LIMITS = True
    cache.clear()


def test_a_room_behind_one_router_never_uses_up_the_hosts_allowance(new_host, monkeypatch):
    host = new_host(phones="trust")
    voters = host.check_in("Cy", "Di")
    pool = host.get()["counters"]["prize_pool"]
    ok(host.post("/offer", amounts=[pool, 0, 0, 0, 0]))
    # From here on, any request that is charged at all leaves nothing.
    monkeypatch.setattr(limits, "FREE_MS", 0)
    monkeypatch.setattr(limits.time, "thread_time", iter(range(0, 10**6, 100)).__next__)
    for name, player in zip(("Ann", "Bo"), voters, strict=True):
        host.claim(name=name)
        player.ask("call")
        ok(player.post("/stacks", chips=100))
        ok(player.post("/offer/vote", agree=True))
        assert player.post("/commands", type="nonsense").status_code == 403
    rates.CALCULATION_MS.take(f"127.0.0.1:{host.code}", 0)
    host.do("resume")
    assert host.command("pause").status_code == 429


def test_one_phone_cannot_flood_a_game_or_hold_up_its_neighbour(host, wait):
    ann, bo = host.check_in("Ann", "Bo")
    REQUESTS.adjust(f"{host.code}:1", REQUESTS.most)
    refused = ann.post("/requests", id="1", kind="call")
    assert (refused.status_code, refused["Retry-After"]) == (429, "3600")
    bo.ask("call")
    wait(hours=1, seconds=1)
    ann.ask("call")
