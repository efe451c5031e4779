"""A reader in a process of its own is ended at each of its bounds."""

import os
from itertools import repeat

import pytest

from blindup.common.problems import Problem
from blindup.hosting import child_process
from blindup.hosting.child_process import call_apart, run_apart

MEGABYTE = 2**20


def fill(megabytes):
    return len([os.urandom(MEGABYTE) for _ in range(megabytes)])


def is_ended():
    return pytest.raises(Problem, match="more than the server can read")


def test_a_reader_that_grows_too_large_is_ended_from_outside(monkeypatch):
    monkeypatch.setattr(child_process, "MOST_MEMORY", 100 * MEGABYTE)
    assert call_apart(fill, 1) == 1
    with is_ended():
        call_apart(fill, 250)


def test_a_reader_that_takes_too_long_is_ended(monkeypatch):
    monkeypatch.setattr(child_process, "MOST_SECONDS", 0)
    with is_ended():
        call_apart(sum, range(10**12))


def test_an_answer_without_end_is_cut_off(monkeypatch):
    monkeypatch.setattr(child_process, "LONGEST_ANSWER", MEGABYTE)
    with is_ended():
        run_apart(repeat, "x" * 1_000)


def test_a_reader_that_dies_is_a_refusal():
    with is_ended():
        call_apart(os._exit, 3)


def test_what_a_reader_prints_is_no_part_of_its_answer():
    assert run_apart(map, print, ["A library's warning"]) == [None]
