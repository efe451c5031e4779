import pytest
from channels.db import database_sync_to_async as in_thread

from clock.live import pacing
from tests.clock.live.test_websocket import heard, watching
from tests.clock.views.phones.table import Host, ok

pytestmark = pytest.mark.django_db(transaction=True)


async def test_a_socket_ends_on_the_latest_counts_and_holds_no_secret(monkeypatch):
    monkeypatch.setattr(pacing, "REST_SECONDS", 0.2)
    host = await in_thread(Host)()
    ann, bo = await in_thread(host.check_in)("Ann", "Bo")

    def secrets_and_counts():
        ok(host.post("/offer", amounts=[host.get()["counters"]["prize_pool"], 0, 0, 0, 0]))
        host.do("pay", player="Bo", amount="7.31")
        bo.ask("rebuy")
        ok(bo.post("/offer/vote", agree=False))
        for chips in (100, 200, 300):
            ok(ann.post("/stacks", chips=chips))

    async with watching(host) as screen:
        await in_thread(secrets_and_counts)()
        changed = {}
        while [one["chips"] for one in changed.get("leaders", ())] != [300]:
            changed |= await heard(screen)
    beside_the_clock = changed.keys() - {"type", "server_time", "status", "row", "remaining_ms"}
    assert beside_the_clock - {"forecast", "planned_end", "expires_at"} == {
        "version", "side_version", "leaders", "offer", "offer_details", "changes",
    }  # fmt: skip
    assert changed["offer"]["answered"] == 1
    assert "7.31" not in str(changed)
