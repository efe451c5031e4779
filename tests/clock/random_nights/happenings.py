"""What really happened in a random night, as steps that the model allows."""

from decimal import Decimal

from tests.clock.random_nights.model import Model, Step
from tests.clock.random_nights.moves import charges

USUAL = ["eliminate"] * 5 + ["rebuy", "addon", "pay", "buy"] * 2 + ["reenter", "comeback"]
RARE = [
    "comeback",
    "reenter",
    "set_entry",
    "recharge",
    "bonus",
    "enter",
    "set_prices",
    "set_terms",
    "draw_seats",
]
ENDINGS = ["last player", "count", "deal", "tie"]


def amount(dice, least, most):
    return Decimal(dice.randint(least * 100, most * 100)) / 100


def house_rules(dice):
    return {
        "buy_in": amount(dice, 20, 30),
        "rebuy_bounty": dice.random() < 0.7,
        "cut_per_entry": dice.choice([Decimal(0), amount(dice, 0, 3)]),
        "cut_percent": Decimal(dice.choice(["0", "10", "33.3"])),
        "kept_back": amount(dice, 0, 5),
        "added_money": amount(dice, 0, 20),
        "guarantee": dice.choice([Decimal(0), amount(dice, 100, 200)]),
    } | dice.choice([{}, {"extras_cut_percent": Decimal(dice.choice([0, 50, 100]))}])


def opening_terms(dice):
    return house_rules(dice) | {
        "bounty": Decimal(dice.choice(["0", "3.33", "6.01", "7.77"])),
        "bounty_kind": dice.choice(["fixed", "progressive", "progressive"]),
        "rebuy_price": amount(dice, 8, 20),
        "addon_price": amount(dice, 1, 20),
        "bounty_optional": dice.random() < 0.3,
        "reentries": 9,
        "entry_minutes": 600,
        "charges": charges(dice),
    }


def entry_terms(dice, model):
    terms = {
        "take": [name for name in model.on_offer if dice.random() < 0.5],
        "price": dice.choice([Decimal(0), amount(dice, 8, 19)]),
    }
    return {name: value for name, value in terms.items() if dice.random() < 0.4}


def any_step(dice, model, kind):
    """It may be one that the model does not allow."""
    playing = dice.sample(model.playing, len(model.playing))
    losers = dice.choice([1, 1, 1, 1, 2, 3]) if kind == "eliminate" else 1
    # Where only one player could have won, the game does not ask.
    by = playing[losers:][: dice.choice([0, 1, 1, 1, 2, 3]) or len(playing) == losers + 1]
    price = {dice.choice(["rebuy_price", "addon_price"]): amount(dice, 8, 20)}
    if kind == "recharge":
        rows = [one | {"price": amount(dice, 0, 5)} for one in model.terms["charges"]]
        return Step("set_terms", {"charges": [one | {"name": one["name"][::-1]} for one in rows]})
    fields = {
        "eliminate": {"players": playing[:losers], "by": by, "tie": dice.random() < 0.4},
        "rebuy": {"player": playing[0], "by": by},
        "comeback": {"player": dice.choice(model.out or playing)},
        "addon": {"player": playing[0]},
        "bonus": {"player": playing[0]},
        "pay": {"player": dice.choice(model.names), "amount": amount(dice, 1, 50)},
        "enter": {"name": f"Late{len(model.names)}", "guest": dice.random() < 0.3}
        | entry_terms(dice, model)
        | dice.choice([{}, {"method": "cash"}]),
        "reenter": {"player": dice.choice(model.out or playing)} | entry_terms(dice, model),
        "buy": {"player": playing[0], "item": dice.choice(model.on_offer or ["nothing"])},
        "set_entry": {"player": playing[0], "price": amount(dice, 8, 19)},
        "set_prices": price | {"from_now": dice.random() < 0.6},
        "set_terms": dict(dice.sample(sorted(house_rules(dice).items()), 2)),
        "draw_seats": {"table_size": dice.choice([3, 6])},
    }
    return Step(kind, fields[kind])


def ending_steps(dice, model, ending):
    playing = model.playing
    if ending == "count":
        stacks = [{"player": name, "chips": dice.randint(1, 4) * 1000} for name in playing]
        return [Step("finish", {"stacks": stacks})]
    if ending == "deal":
        to_win = sum(model.listed_prizes[: len(playing)])
        parts = dice.sample(range(1, len(playing) + 1), len(playing))
        shares = [to_win * part // sum(parts) for part in parts[1:]]
        amounts = [Decimal(share) / 100 for share in (to_win - sum(shares), *shares)]
        return [Step("deal", {"players": playing, "amounts": amounts}), Step("finish", {})]
    return [Step("finish", {})]


def random_night(dice):
    """The terms, the names and the steps."""
    terms, names = opening_terms(dice), [f"P{one}" for one in range(dice.randint(6, 9))]
    model, steps, ending = Model.after(terms, names), [], dice.choice(ENDINGS)
    left_at_the_end = 1 if ending == "last player" else dice.randint(2, 4)
    while len(model.playing) > left_at_the_end:
        step = any_step(dice, model, dice.choice(USUAL + RARE))
        left = len(model.playing) - len(step.fields.get("players", ()))
        if left >= left_at_the_end and model.allows(step):
            model.take(step)
            steps.append(step)
    return terms, names, steps + ending_steps(dice, model, ending)
