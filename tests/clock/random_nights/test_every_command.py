"""Seeded random nights through every command, in memory and through the real store."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from clock.game.cash.accounts import cash_of, transfers
from clock.game.commands import COMMANDS
from clock.game.events import fold
from clock.game.floor import balancing
from clock.game.floor.seating import free_seats, tables_of
from clock.game.refusals import Refusal
from clock.now import now
from clock.storage import encoding, writer
from clock.storage.game_files.saving import write_game
from tests.clock.night import Night, plan_of
from tests.clock.random_nights.moves import Moves, settings
from tests.clock.random_nights.promises import assert_every_promise, same_night
from tests.clock.storage.game_files.nights import do, loaded

DECIDED = sorted(COMMANDS.keys() - {"undo"})
SENT_BY_STAFF = [kind for kind in DECIDED if COMMANDS[kind].SENDER != "server"]
USUAL = (
    ["eliminate"] * 7
    + ["rebuy"] * 4
    + ["reenter", "buy"] * 2
    + ["set_place", "reinstate", "take_back", "amend", "strike"] * 2
)
AFTER_THE_END = ["set_place", "amend"] * 3 + [
    "strike",
    "reinstate",
    "take_back",
    "disqualify",
    "set_knockout",
]


def next_move(dice, state, at, kinds):
    is_paperwork = state.status == "finished" and dice.random() < 0.7
    kind = dice.choice(AFTER_THE_END if is_paperwork else kinds + USUAL)
    if balancing.proposal(state) and dice.random() < 0.15:
        kind = dice.choice(["move", "break_table", "put_off"])
    fields = getattr(Moves(dice, state, at), kind)() | {"force": dice.random() < 0.7}
    if "before" in COMMANDS[kind].model_fields and state.roster and dice.random() < 0.2:
        fields["before"] = dice.choice(state.ledger.facts).id
    return kind, fields


def test_no_command_is_left_out():
    assert {name for name in dir(Moves) if not name.startswith("_")} == COMMANDS.keys()


def test_every_promise_holds_after_every_command():
    accepted = Counter()
    for seed in range(20):
        dice = random.Random(seed)
        night = Night(names=[f"P{one}" for one in range(dice.randint(2, 9))], **settings(dice))
        if seed % 3:  # Small tables, which soon need balancing.
            night.do("draw_seats", table_size=3)
        for _ in range(60):
            kind, fields = next_move(dice, night.state, night.now, DECIDED)
            before = night.wait(minutes=dice.randint(0, 5)).state
            with suppress(Refusal):
                night.do(kind, **fields)
                accepted[kind] += 1
                assert_every_promise(night.state, night.now)
                assert fields["force"] or night.state.deal or not before.deal
                played = before.position(night.now).row + 1 if before.started_at else 0
                assert night.state.rows[:played] == before.rows[:played]
    # These are rare here, and usual in test_cash_nights.py and test_door_nights.py.
    assert accepted.keys() | {"share_gap", "seat_next", "leave_queue"} == set(DECIDED)


@pytest.mark.parametrize("seed", range(3))
def test_they_hold_through_undo_and_saving_and_loading(db, wait, monkeypatch, seed):
    dice = random.Random(seed)
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 4)
    monkeypatch.setattr(writer, "_chance", random.Random(seed))
    game = writer.create(plan_of(**settings(dice)), admin_code="river7", names=["Ann", "Bo", "Cy"])
    for step in range(1, 91):
        wait(minutes=dice.randint(0, 5))
        kind, fields = next_move(dice, game.state, now(), SENT_BY_STAFF)
        if dice.random() < 0.15:
            kind, fields = "undo", {"force": True}
        with suppress(Refusal):
            game = do(game, kind, **fields)
        assert_every_promise(game.state, now())
        if step % 30 == 0:
            stored = writer.find(game.code)
            events = [entry.event for entry in stored.log.filter(undone=False).order_by("version")]
            assert fold(encoding.load_state(stored.opening_json), events) == game.state
            before, game = game.state, loaded(write_game(stored))
            assert same_night(game.state) == same_night(before)


@pytest.mark.parametrize("seed", range(5))
def test_ticking_transfers_off_in_any_order_leaves_the_others_and_squares_everyone(seed):
    dice = random.Random(seed)
    night = Night(players=12, **settings(dice))
    for kind in ["pay", "rebuy", "eliminate"] * 6:
        with suppress(Refusal):
            night.do(kind, force=True, **getattr(Moves(dice, night.state, night.now), kind)())
    holder = dice.choice([None, night.do("finish").state.roster[0]])

    def listed():
        found = transfers(cash_of(night.state), holder)
        return [(t.payer and t.payer.id, t.payee and t.payee.id, t.amount) for t in found]

    at_first = listed()
    for payer, payee, amount in dice.sample(at_first, len(at_first)):
        night.do("settle", payer=payer, payee=payee, amount=amount, box=holder and holder.id)
        assert listed() == at_first
    assert all(one.is_made for one in transfers(cash_of(night.state), holder))


@pytest.mark.parametrize("seed", range(10))
def test_taking_every_proposal_evens_the_fewest_tables(seed):
    dice = random.Random(seed)
    night = Night(players=20, seed=seed).do("draw_seats", table_size=dice.choice([2, 3, 6]))
    size = night.state.seating.table_size
    for loser in dice.sample(range(1, 21), 19):
        night.do("eliminate", player=loser)
        while proposed := balancing.proposal(night.state):
            if proposed.kind != "move":
                night.do("break_table")
                continue
            mover = next(p for p in night.state.roster if p.seat and p.seat.table == proposed.table)
            seat = free_seats(tables_of(night.state.roster)[proposed.to_table], size)[0]
            night.do("move", player=mover.id, table=proposed.to_table, seat=seat)
        sizes = [len(taken) for taken in tables_of(night.state.roster).values()]
        assert max(sizes) - min(sizes) <= 1
        assert sum(sizes) > (len(sizes) - 1) * size
