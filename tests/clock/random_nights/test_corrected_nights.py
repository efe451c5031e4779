"""A night with one mistake, once that is put right, is the night as it really happened.

The host records on until a random moment, or until the next step no longer fits the record.
"""

import random
from collections.abc import Callable
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

import pytest

from clock.game.cash.accounts import cash_of
from clock.game.cash.funds import funds_of
from payouts.rules.charge_lists import read_charges
from tests.clock.night import Night
from tests.clock.random_nights.happenings import amount, any_step, random_night
from tests.clock.random_nights.model import SHARES, Model, Step, cents
from tests.clock.random_nights.promises import everyone_in_has_a_seat_of_their_own

NIGHTS_FOR_EACH_MISTAKE = 5
# For each that is used: a forgotten comeback, say, seldom goes unnoticed to the end.
MOST_NIGHTS_TRIED = 500
PURCHASES = ("rebuy", "comeback", "reenter", "addon", "bonus", "buy")
MAKES_FACTS = ("eliminate", "enter", "pay", *PURCHASES)


class Mistake(NamedTuple):
    """`recorded` stands for the rest of the night, from the step that went wrong."""

    recorded: list
    # Its commands, from the ids of the facts that each step made and the model of the true night.
    correction: Callable
    # How many steps of `recorded`, and of the true night, make up the mistake.
    wrong_steps: int = 1
    right_steps: int = 1


def amended(rest, wrong, which=slice(1), **fields):
    return Mistake(
        [wrong, *rest[1:]],
        lambda ids, _: [Step("amend", {"fact": fact} | fields) for fact in ids[0][which]],
    )


def is_one_bust(step):
    return step.kind == "eliminate" and len(step.fields["players"]) == 1


def wrong_loser(dice, model, rest):
    if is_one_bust(step := rest[0]):
        (loser,), other = step.fields["players"], dice.choice(model.playing)
        return other != loser and amended(rest, step.but(players=[other]), player=loser)
    return None


def swapped(value, one, other):
    if isinstance(value, dict):
        return {key: swapped(item, one, other) for key, item in value.items()}
    if isinstance(value, list):
        return [swapped(item, one, other) for item in value]
    return {one: other, other: one}.get(value, value)


def taken_for_each_other(dice, model, rest):
    """People pay in their own names, and two who are both at a deal or a count are told apart."""
    if not is_one_bust(rest[0]):
        return None
    (loser,), other = rest[0].fields["players"], dice.choice(model.playing)
    if any(step.kind == "set_entry" and step.fields["player"] in (loser, other) for step in rest):
        return None  # It may be about a first entry, which nobody trades.

    def mixed_up(step):
        at_the_end = [one["player"] for one in step.fields.get("stacks", ())]
        at_the_end += step.fields["players"] if step.kind == "deal" else []
        if step.kind == "pay" or {loser, other} <= {*at_the_end}:
            return step
        return Step(step.kind, swapped(step.fields, loser, other))

    wrong = list(map(mixed_up, rest))
    return other != loser and amended(wrong, wrong[0], player=loser, onward=True)


def wrong_winner(dice, model, rest):
    step, others = rest[0], dice.sample(model.playing, dice.randint(1, 2))
    if "by" not in step.fields or others == step.fields["by"]:
        return None
    each_bust = slice(len(step.fields.get("players", [1])))
    return amended(rest, step.but(by=others), each_bust, by=step.fields["by"])


def wrong_order(dice, model, rest):
    first, second, *later = rest
    if not (is_one_bust(first) and is_one_bust(second)):
        return None
    both = first.fields["players"] + second.fields["players"]
    if any(
        step.kind in ("comeback", "reenter") and step.fields["player"] in both for step in later
    ):
        return None  # Whoever came back has no place to change.
    moved = dice.choice(both)

    def correction(_, truth):
        return [Step("set_place", {"player": moved, "place": truth.places[moved]})]

    return Mistake([second, first, *later], correction, wrong_steps=2, right_steps=2)


def wrong_amount(dice, model, rest):
    step = rest[0]
    return step.kind == "pay" and amended(
        rest, step.but(amount=amount(dice, 51, 99)), amount=step.fields["amount"]
    )


def wrong_person(kind):
    def make(dice, model, rest):
        step, other = rest[0], dice.choice(model.names)
        if other == step.fields["player"]:
            return None
        return amended(rest, step.but(player=other), slice(-1, None), player=step.fields["player"])

    make.kind = kind
    return make


def forgotten(kind):
    def make(dice, model, rest):
        step, *later = rest
        if later[0].kind not in MAKES_FACTS:
            return None
        if step.fields.keys() & {"take", "item"} and any("charges" in s.fields for s in later):
            return None  # It would be asked for by a name that it has since lost.
        return Mistake(later, lambda ids, _: [step.but(before=min(ids[0]))], right_steps=2)

    make.kind = kind
    return make


def extra(kind):
    def make(dice, model, rest):
        step = any_step(dice, model, kind)
        if len(step.fields.get("players", ())) > 1:
            return None
        return Mistake(
            [step, *rest], lambda ids, _: [Step("strike", {"fact": ids[0][-1]})], right_steps=0
        )

    return make


MISTAKES = {
    "wrong loser": wrong_loser,
    "two taken for each other": taken_for_each_other,
    "wrong winner": wrong_winner,
    "two busts in the wrong order": wrong_order,
    "wrong amount paid": wrong_amount,
    **{f"{kind} of the wrong person": wrong_person(kind) for kind in (*PURCHASES, "pay")},
    **{f"forgotten {kind}": forgotten(kind) for kind in (*PURCHASES, "pay", "eliminate")},
    **{f"extra {kind}": extra(kind) for kind in (*PURCHASES, "pay", "eliminate")},
}


def record(night, step, force=True):
    """Gives the ids of the facts that it made. A re-entry stands last, for what came with it."""
    known = {fact.id for fact in night.state.ledger.facts}
    night.do("rebuy" if step.kind == "comeback" else step.kind, force=force, **step.fields)
    made = [fact.id for fact in night.state.ledger.facts if fact.id not in known]
    return made[::-1] if step.kind == "reenter" else made


def recorded(terms, names, steps):
    usual = {
        "shares": tuple(map(Decimal, SHARES)),
        "rounding": Decimal("0.01"),
        "auto_rounding": False,
    }
    terms = terms | {"charges": read_charges(terms["charges"])}
    night = Night(names=names, bonus_players=0, credit_knockouts=True, **usual, **terms)
    return night, [record(night, step) for step in steps]


def figures(night):
    cash = cash_of(night.state)
    decided = [one.standing for one in cash.accounts if one.standing.place]
    return {
        "pool": cents(cash.counters.prize_pool),
        "cut": cents(cash.counters.cut),
        "entries": cash.counters.entries,
        "charges": [
            (fund.name, fund.to, cents(fund.amount))
            for fund in funds_of(night.state)
            if fund.kind == "charge"
        ],
        "in the box": cents(cash.in_box),
        "still owed": cents(cash.owed),
        "prizes": sorted((one.place, cents(one.prize)) for one in decided),
    } | {
        one.player.name: {
            "place": one.standing.place,
            "cost": cents(one.cost),
            "owes": cents(one.owes),
            "head": cents(one.player.bounty),
            "bounties": cents(one.standing.bounties),
        }
        for one in cash.accounts
    }


def on_the_screens(night):
    """All but the seats, which are drawn."""
    view = night.view
    players = [one | {"table": bool(one["table"]), "seat": None} for one in view["players"]]
    return view | {"players": players, "seating": None}


def until_noticed(model, steps):
    """The steps that the host can record before one of them does not fit."""
    for index, step in enumerate(steps):
        if not model.allows(step):
            return steps[:index]
        model.take(step)
    return steps


def nights_gone_wrong(dice, make_mistake, after_the_end):
    """Each true night, the step that goes wrong, the mistake, and what is recorded from there."""
    for _night in range(MOST_NIGHTS_TRIED * NIGHTS_FOR_EACH_MISTAKE):
        terms, names, truth = night = random_night(dice)
        for at in dice.sample(range(len(truth) - 1), len(truth) - 1):
            if getattr(make_mistake, "kind", None) not in (None, truth[at].kind):
                continue
            model = Model.after(terms, names, truth[:at])
            if not (mistake := make_mistake(dice, model, truth[at:])):
                continue
            wrong = until_noticed(model, mistake.recorded)
            in_play = len(wrong) - model.is_over
            if in_play >= mistake.wrong_steps and (model.is_over or not after_the_end):
                noticed = None if after_the_end else dice.randint(mistake.wrong_steps, in_play)
                yield night, at, mistake, wrong[:noticed]
                break


def is_questioned(step):
    """Whether it would have been asked about at its own time too."""
    return step.fields.get("by") == [] and "before" in step.fields


@pytest.mark.parametrize("after_the_end", [False, True], ids=["in play", "after the end"])
@pytest.mark.parametrize("kind", MISTAKES)
def test_a_corrected_night_is_the_night_as_it_happened(kind, after_the_end):
    nights = nights_gone_wrong(random.Random(kind), MISTAKES[kind], after_the_end)
    met = list(islice(nights, NIGHTS_FOR_EACH_MISTAKE))
    assert len(met) == NIGHTS_FOR_EACH_MISTAKE
    for (terms, names, truth), at, mistake, wrong in met:
        night, ids = recorded(terms, names, truth[:at] + wrong)
        assert (night.state.status == "finished") == after_the_end
        assert figures(night) == Model.after(terms, names, truth[:at] + wrong).figures

        so_far = at + len(wrong) - mistake.wrong_steps + mistake.right_steps
        model = Model.after(terms, names, truth[:so_far])
        for step in mistake.correction(ids[at:], model):
            record(night, step, force=is_questioned(step))
        assert not night.state.books.doubts
        assert figures(night) == model.figures
        everyone_in_has_a_seat_of_their_own(night.state)

        for step in truth[so_far:]:
            record(night, step)
        assert figures(night) == Model.after(terms, names, truth).figures
        assert on_the_screens(night) == on_the_screens(recorded(terms, names, truth)[0])
