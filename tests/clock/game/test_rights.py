"""tests/clock/test_every_right.py goes through the table itself, request by request."""

from typing import get_args

import pytest

from clock.game.commands import COMMANDS
from clock.game.rights import RIGHTS, Actor, Role, may


@pytest.mark.parametrize("role", [*get_args(Role), "a role of some later day"])
def test_what_is_not_granted_is_denied(role):
    assert not may(Actor(role), "a right of some later day")
    assert may(Actor(role), "steer") == (role == "server")


def test_each_role_of_staff_may_do_all_that_the_one_below_may():
    assert RIGHTS["viewer"] < RIGHTS["helper"] < RIGHTS["cashier"] < RIGHTS["host"]


def test_no_guest_may_send_a_command():
    assert COMMANDS.keys().isdisjoint(RIGHTS["player"] | RIGHTS["viewer"])
