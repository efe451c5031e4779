"""Seeded random nights that start empty, in a room too small for all who come."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from clock.game.cash.accounts import debts
from clock.game.floor.roster import with_id
from clock.game.refusals import Refusal
from clock.now import now
from clock.storage import writer
from clock.storage.game_files.saving import write_game
from payouts.rules.tables import read_tables
from tests.clock.night import Night, plan_of
from tests.clock.random_nights.moves import Moves, settings
from tests.clock.random_nights.promises import assert_every_promise, same_night
from tests.clock.random_nights.test_every_command import DECIDED, SENT_BY_STAFF, next_move
from tests.clock.storage.game_files.nights import do, loaded

AT_THE_DOOR = ["enter"] * 6 + ["seat_next"] * 4 + ["reenter", "leave_queue", "fix_seat"]
IN_PLAY = [kind for kind in SENT_BY_STAFF if kind not in ("finish", "draw_seats", "set_terms")]


def room(dice):
    return settings(dice) | {"tables": read_tables(dice.choice(["2", "Red, Blue, Bar"]))}


def door_move(dice, state, at, kinds):
    if dice.random() < 0.5 and state.roster:
        return next_move(dice, state, at, kinds)
    kind = dice.choice(AT_THE_DOOR)
    return kind, getattr(Moves(dice, state, at), kind)() | {"force": True}


def assert_the_queue_is_kept(kind, before, after):
    """Nobody changes places in it, and only those who are in or cannot come back have gone."""
    was, ids = ([one.id for one in state.waiting] for state in (before, after))
    stayed = [one for one in was if one in ids]
    assert ids[: len(stayed)] == stayed
    for gone in set(was) - set(ids) if kind != "leave_queue" else ():
        player = with_id(after.roster, gone)
        assert player.is_in or player.is_disqualified


def assert_no_fixed_player_has_moved(before, after):
    for player in before.roster:
        if player.person.is_fixed:
            assert with_id(after.roster, player.id).seat == player.seat


@pytest.mark.parametrize("arrivals", [0, 1])
def test_any_command_is_refused_or_sane_before_two_have_come(arrivals):
    for seed, kind in enumerate(DECIDED * 2):
        dice = random.Random(seed)
        night = Night(door=True, names=["Ann"][:arrivals], players=8, **room(dice))
        assert_every_promise(night.state, night.now)
        moves = Moves(dice, night.state if arrivals else Night().state, night.now)
        with suppress(Refusal):
            night.do(kind, force=True, **getattr(moves, kind)())
            assert_every_promise(night.state, night.now)


def test_every_promise_holds_in_a_full_room():
    seen = Counter()
    for seed in range(12):
        dice = random.Random(seed)
        night = Night(door=True, seed=seed, **room(dice)).do("draw_seats", table_size=2 + seed % 2)
        for _ in range(90):
            kind, fields = door_move(dice, night.state, night.now, DECIDED)
            before = night.wait(minutes=dice.randint(0, 3)).state
            with suppress(Refusal):
                after = night.do(kind, **fields).state
                seen.update([kind, *(one.item for one in after.waiting)])
                seen["extra chair"] += (after.seats_free or 0) < 0
                assert_every_promise(after, night.now)
                assert_the_queue_is_kept(kind, before, after)
                if kind == "break_table":
                    assert_no_fixed_player_has_moved(before, after)
                if len(after.waiting) > len(before.waiting) and kind != "add_names":
                    assert debts(after) == debts(before)
    assert all(seen[one] for one in (*AT_THE_DOOR, "break_table", "reentry", "extra chair"))


@pytest.mark.parametrize("seed", range(3))
def test_undo_and_saving_and_loading_keep_the_queue(db, wait, monkeypatch, seed):
    dice = random.Random(seed)
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 4)
    monkeypatch.setattr(writer, "_chance", random.Random(seed))
    game = writer.create(plan_of(**room(dice), table_size=2), admin_code="river7", door=True)
    game, longest = loaded(write_game(game)), 0
    for step in range(1, 81):
        wait(minutes=dice.randint(0, 3))
        kind, fields = door_move(dice, game.state, now(), IN_PLAY)
        before = game.state
        with suppress(Refusal):
            game = do(game, kind, **fields)
            if game.state.waiting != before.waiting and dice.random() < 0.3:
                game = do(game, "undo")
                assert (game.state.waiting, game.state.roster) == (before.waiting, before.roster)
        assert_every_promise(game.state, now())
        longest = max(longest, len(game.state.waiting))
        if step % 20 == 0:
            before, game = game.state, loaded(write_game(writer.find(game.code)))
            assert same_night(game.state) == same_night(before)
    assert longest > 1
