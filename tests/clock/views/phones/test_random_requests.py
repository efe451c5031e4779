"""Whatever comes in between, no request ends unanswered, and none counts twice."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from uuid import uuid4

import pytest
from django.core.cache import cache

from clock.models import Request
from clock.phones import accounts
from clock.storage import state_cache, writer
from tests.clock.views.phones.table import Host, ok

PLAYERS = ["Ann", "Bo", "Cy"]
COMMANDS = {"out": "eliminate", "rebuy": "rebuy", "addon": "addon"}
STEPS = 120


@dataclass
class Asked:
    id: int
    key: str
    name: str
    kind: str
    status: str = "waiting"


@dataclass
class Action:
    """A command that still stands, and the request that it granted."""

    name: str
    kind: str
    granted: Asked | None = None


class Night:
    """It keeps its own books of what was asked, answered and recorded."""

    def __init__(self, seed):
        self.dice, self.host = Random(seed), Host(addon_chips=1_000)
        self.phones = dict(zip(PLAYERS, self.host.check_in(*PLAYERS), strict=True))
        self.asked, self.actions, self.endings = [], [], Counter()

    def ask(self, name):
        key, kind = uuid4().hex, self.dice.choice(["out", "rebuy", "rebuy", "addon", "call"])
        answer = self.phones[name].post("/requests", id=key, kind=kind)
        assert answer.status_code in (201, 409)
        if answer.status_code == 201:
            self.asked.append(Asked(answer.json()["id"], key, name, kind))

    def ask_again(self, name):
        if one := self.any_of(name):
            assert self.phones[name].ask(one.kind, id=one.key)["id"] == one.id

    def answer(self, name):
        if not (one := self.any_of(name)):
            return
        approve = self.dice.random() < 0.8
        answer = self.host.answer({"id": one.id}, approve, force=True)
        assert answer.status_code in (200, 409)
        if answer.status_code == 200 and one.status == "waiting":
            one.status = "done" if approve else "declined"
            if approve and one.kind in COMMANDS:
                self.actions.append(Action(name, one.kind, one))

    def withdraw(self, name):
        if one := self.any_of(name):
            answer = self.phones[name].delete(f"/requests/{one.id}")
            if one.status == "waiting":
                ok(answer)
                one.status = "withdrawn"

    def record(self, name):
        kind = self.dice.choice(list(COMMANDS))
        if self.host.command(COMMANDS[kind], player=name, force=True).status_code == 200:
            self.actions.append(Action(name, kind))

    def change_phones(self, name):
        how = self.dice.choice(["freed", "checked out", "taken over"])
        if how == "freed":
            [held] = (one for one in self.host.get("/passes")["passes"] if one["label"] == name)
            ok(self.host.delete(f"/passes/{held['id']}"))
        elif how == "checked out":
            ok(self.phones[name].delete("/me"))
        self.phones[name] = self.host.claim(name=name, takes_over=True)
        ok(self.host.answer(self.host.waiting()[-1]))

    def undo(self, _name):
        if self.actions:
            self.host.do("undo")
            if granted := self.actions.pop().granted:
                granted.status = "declined"

    def restart(self, _name):
        """All that a process keeps goes."""
        for memory in (accounts._latest, state_cache.memory, cache):
            memory.clear()

    def any_of(self, name):
        """Mostly one that waits, but a late or a second tap too."""
        own = [one for one in self.asked if one.name == name]
        waiting = [one for one in own if one.status == "waiting"]
        return own and self.dice.choice(waiting if waiting and self.dice.random() < 0.8 else own)

    def step(self):
        moves = [self.ask] * 4 + [self.answer] * 3 + [self.record, self.undo] * 2
        moves += [self.ask_again, self.withdraw, self.change_phones, self.restart]
        move, standing = self.dice.choice(moves), len(self.actions)
        move(self.dice.choice(PLAYERS))
        self.check_requests(self.actions[standing:], is_undo=move == self.undo)
        self.check_the_game()

    def check_requests(self, new_actions, *, is_undo):
        stored = dict(Request.objects.exclude(kind="claim").values_list("pk", "status"))
        assert sorted(stored) == [one.id for one in self.asked]
        rebuys_ended = 0
        for one in self.asked:
            if stored[one.id] == one.status:
                continue
            if one.status == "recorded":
                assert (is_undo, stored[one.id]) == (True, "waiting")
            else:
                assert (one.status, stored[one.id]) == ("waiting", "recorded")
                assert self.is_recorded(one, new_actions)
                rebuys_ended += one.kind == "rebuy"
            one.status = stored[one.id]
        # One rebuy stands for one request, so a Yes ends no other.
        assert rebuys_ended <= sum(action.granted is None for action in new_actions)
        self.endings.update(one.status for one in self.asked)

    def is_recorded(self, one, new_actions):
        kinds = {action.kind for action in new_actions if action.name == one.name}
        if one.kind != "out":
            return one.kind in kinds
        # A rebuy records a loss of chips, but not one that was reported after it was asked for.
        rebuys = [action for action in new_actions if action.kind == "rebuy"]
        is_later = any(action.granted and action.granted.id < one.id for action in rebuys)
        return self.is_out(one.name) or ("rebuy" in kinds and not is_later)

    def is_out(self, name):
        losses = [one.kind for one in self.actions if one.name == name and one.kind != "addon"]
        return losses[-1:] == ["out"]

    def check_the_game(self):
        done = Counter((action.name, action.kind) for action in self.actions)
        for player in writer.find(self.host.code).state.roster:
            name = player.name
            wanted = done[name, "rebuy"], done[name, "addon"], self.is_out(name)
            assert (player.rebuys, player.addons, player.exit is not None) == wanted


@pytest.mark.parametrize("seed", range(4))
def test_no_request_ends_unanswered_or_counts_twice(db, wait, seed):
    night = Night(seed)
    for _step in range(STEPS):
        night.step()
    assert night.endings.keys() == set(Request.Status.values)
    waiting = [one.id for one in night.asked if one.status == "waiting"]
    assert [card["id"] for card in night.host.waiting()] == waiting
    for name, phone in night.phones.items():
        own = {one.id: one.status for one in night.asked if one.name == name}
        shown = {one["id"]: one["status"] for one in phone.me()["requests"] if one["id"] in own}
        assert own.keys() & waiting <= shown.keys()
        assert shown.items() <= own.items()
