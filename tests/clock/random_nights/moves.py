"""Random terms for a night, and random fields for each command."""

from decimal import Decimal

from clock.game.cash.accounts import cash_of, debts, transfers
from clock.game.cash.charges import name_of_item, on_offer
from clock.game.cash.counters import count
from clock.game.cash.deals import still_to_win
from clock.game.cash.side_pots import side_pots
from clock.game.floor.roster import still_in
from clock.game.floor.seating import free_seats, tables_of
from payouts.rules.charge_lists import as_row, read_charges
from payouts.rules.money import from_cents, to_cents
from payouts.rules.prize_list import read_prize_list
from structure.planning.rows import rows_as_json

PRIZE_LISTS = ["", "", "Hamper\nWine", "30\n30\n30", "20 + cup\n60%\n40%", "5\nCap\n100%"]
CHARGES = ["Hall", "League", "High hand", "Dealers"]


def money(dice, most=20):
    return from_cents(dice.randint(0, most * 100))


def charges(dice):
    return [
        {
            "name": name,
            "price": money(dice, 5),
            "to": dice.choice(["pool", "season", "house", "side", "side"]),
            "with": dice.choice(["entry", "person", "rebuy", "none"]),
            "optional": dice.random() < 0.5,
            "chips": dice.choice([0, 0, 2_000]),
            "shown": dice.random() < 0.3,
        }
        for name in dice.sample(CHARGES, dice.randint(0, 4))
    ]


def house_rules(dice):
    options = {
        "rebuy_chips": dice.choice([5_000, 30_000]),
        "rebuy_bounty": dice.random() < 0.5,
        "credit_knockouts": dice.random() < 0.5,
        "kept_back": money(dice),
        "cut_per_entry": money(dice, 3),
        "cut_percent": Decimal(dice.choice(["0", "10", "33.3"])),
        "extras_cut_percent": Decimal(dice.choice([0, 50, 100])),
        "added_money": money(dice),
        "guarantee": money(dice, 150),
        "extras_cut_label": dice.choice(["", "Hospice"]),
        "cut_to": dice.choice(["season", "house"]),
        "bounty_optional": dice.random() < 0.7,
        "reentries": dice.randint(0, 2),
        "entry_minutes": dice.randint(10, 200),
    }
    return dict(dice.sample(sorted(options.items()), dice.randint(0, 7)))


def settings(dice):
    return house_rules(dice) | {
        "bounty": Decimal(dice.choice(["0", "3.33", "6.01"])),
        "bounty_kind": dice.choice(["fixed", "progressive"]),
        "rebuys": dice.choice(["none", "unlimited", "capped"]),
        "rebuy_price": Decimal(dice.choice([7, 10])),
        "prize_list": read_prize_list(dice.choice(PRIZE_LISTS)),
        "charges": read_charges(charges(dice)),
        "keep_time": dice.random() < 0.3,
    }


class Moves:
    """One method for each command. Many of the fields that they give are rightly refused."""

    def __init__(self, dice, state, now):
        self.dice, self.state, self.now = dice, state, now

    def _some(self, least, most, among=None):
        ids = [player.id for player in among or still_in(self.state.roster)]
        return self.dice.sample(ids, min(self.dice.randint(least, most), len(ids)))

    def _one(self, among=None):
        return {"player": [*self._some(1, 1, among), 1][0]}

    def _anyone(self):
        return self._one(self.state.roster)

    def _one_out(self):
        return self._one([player for player in self.state.roster if player.exit])

    def _parts(self, total, count):
        cuts = sorted(self.dice.randint(0, total) for _ in range(count - 1))
        return [high - low for low, high in zip([0, *cuts], [*cuts, total], strict=True)]

    def _no_fields(self):
        return {}

    resume = pause = next = previous = steer = undo = break_table = put_off = share_gap = _no_fields
    bonus = remove = _anyone
    reinstate = _one_out

    def set_phones(self):
        return {"phones": self.dice.choice(["off", "ask", "trust"])}

    def hand_for_hand(self):
        return {"on": self.dice.random() < 0.8}

    def next_hand(self):
        return {"from_hand": self.dice.choice([None, None, 1, 2])}

    def note(self):
        return self.dice.choice([{}, self._anyone()]) | {"text": "One round"}

    def adjust(self):
        return {"seconds": self.dice.randint(-600, 600)}

    def jump(self):
        return {"level": self.dice.randint(1, 12)}

    def replan(self):
        hours, minutes = self.dice.randint(0, 6), self.dice.randint(5, 30)
        return {"end": self.now + hours * 3_600_000, "level_minutes": minutes}

    def set_rows(self):
        return {"rows": rows_as_json(self.state.rows[: self.dice.randint(5, 30)])}

    def set_ending(self):
        return {self.dice.choice(["keep_time", "hard_stop"]): self.dice.random() < 0.7}

    def finish(self):
        left = self._some(99, 99)
        chips = self._parts(self.dice.choice([3, count(self.state).chips_in_play]), len(left))
        stacks = [{"player": one, "chips": size} for one, size in zip(left, chips, strict=True)]
        return self.dice.choice([{}, {"stacks": stacks}, {"stacks": stacks, "split": "icm"}])

    def eliminate(self):
        both, losers = self._some(2, 5), self.dice.choice([1, 1, 1, 2, 3])
        return {"players": both[:losers], "by": both[losers:], "tie": self.dice.random() < 0.4}

    def rebuy(self):
        return self._anyone() | {"by": self._some(0, 2)}

    def addon(self):
        return self.dice.choice([self._one(), {"players": self._some(2, 3)}, {"everyone": True}])

    def enter(self):
        own = [{}, {"chips": 5_000}, {"name": f"L{self.now}"}, {"name": "G", "guest": True}]
        return self.dice.choice(own) | self._entry_terms()

    def _on_offer(self):
        return [name_of_item(item) for item in on_offer(self.state)]

    def _entry_terms(self):
        terms = {
            "take": [name for name in self._on_offer() if self.dice.random() < 0.6],
            "price": self.dice.choice([0, money(self.dice)]),
            "method": self.dice.choice(["cash", "transfer"]),
        }
        return {name: value for name, value in terms.items() if self.dice.random() < 0.5}

    def reenter(self):
        return self._one_out() | self._entry_terms()

    def leave_queue(self):
        return self._one(self.state.waiting)

    def seat_next(self):
        return self.dice.choice([{}, self.leave_queue()]) | self._entry_terms()

    def fix_seat(self):
        return self._one() | {"fixed": self.dice.random() < 0.7}

    def set_entry(self):
        changes = [{"price": 0}, {"price": money(self.dice)}, {"chips": 7_000}, {"guest": True}]
        return self._anyone() | self.dice.choice(changes)

    def buy(self):
        return self._anyone() | {"item": self.dice.choice(self._on_offer() or CHARGES)}

    def correct(self):
        return {"entries": max(2, len(self.state.roster) + self.dice.randint(-2, 1)), "bonuses": 1}

    def add_names(self):
        return {"names": [f"N{self.dice.randrange(50)}"]}

    def rename(self):
        return self._anyone() | {"name": f"R{self.dice.randrange(50)}", "arrived": True}

    def set_prices(self):
        price = self.dice.choice(["rebuy_price", "addon_price"])
        return {price: money(self.dice), "from_now": self.dice.random() < 0.5}

    def set_terms(self):
        rows = [as_row(one) for one in self.state.settings.charges]
        shuffled = self.dice.sample([row["name"] for row in rows], len(rows))
        changes = [
            {"buy_in": money(self.dice)},
            {"charges": charges(self.dice)},
            {"tables": self.dice.choice(["", 1, 2, "Red, Blue, Green"])},
            {"charges": [row | {"name": row["name"][::-1]} for row in rows]},
            {"charges": rows[1:], "former_names": shuffled},
        ]
        return house_rules(self.dice) | self.dice.choice([{}, *changes])

    def set_prizes(self):
        return self.dice.choice(
            [
                {"places": self.dice.randint(0, 5), "rounding": self.dice.choice([5, "auto"])},
                {"shares": [50, 25, 25]},
                {"prize_table": "3-4: 100\n5-7: 60 40\n8+: 50 30 20"},
                {"prize_list": self.dice.choice(PRIZE_LISTS)},
            ]
        )

    def deal(self):
        left = self._some(99, 99)
        cents = self._parts(to_cents(still_to_win(self.state)), len(left) + 1)
        held, *amounts = map(from_cents, cents)
        return {"players": left, "amounts": amounts, "left_to_play_for": held}

    def mark_paid(self):
        one = self._anyone()
        checked = one | {"owed": debts(self.state)[one["player"]]}
        whom = self.dice.choice([checked, {"players": self._some(2, 3)}, {"everyone": True}])
        return whom | self._method() | {"paid": self.dice.random() < 0.6}

    def pay(self):
        return self._anyone() | self._method() | {"amount": money(self.dice) - 5}

    def _method(self):
        return self.dice.choice([{}, {"method": "cash"}, {"method": "transfer"}])

    def pay_out(self):
        accounts = cash_of(self.state).accounts
        one = self.dice.choice([one for one in accounts if one.due] or accounts)
        return self._method() | {"player": one.player.id, "due": self.dice.choice([None, one.due])}

    def award(self):
        pots = [pot.name for pot in side_pots(self.state)] or ["High hand"]
        winners = self._some(1, 3, self.state.roster)
        amounts = self.dice.choice([[], [money(self.dice, 3) for _ in winners]])
        return {"pot": self.dice.choice(pots), "players": winners, "amounts": amounts}

    def spend(self):
        return self._method() | {"name": "Pizza", "amount": money(self.dice, 10)}

    def cash_in(self):
        return self.cash_out() | self._method()

    def cash_out(self):
        return self._anyone() | {"amount": money(self.dice)}

    def settle(self):
        holder = self.dice.choice([None, self.state.roster[0]])
        if not (listed := transfers(cash_of(self.state), holder)):
            return {"amount": 1}
        one = self.dice.choice(listed)
        parties = {"payer": one.payer, "payee": one.payee, "box": holder}
        ids = {field: party.id for field, party in parties.items() if party}
        return ids | self._method() | {"amount": one.amount, "done": not one.is_made}

    def draw_seats(self):
        size = self.dice.choice([2, 3, 6])
        return {"table_size": size, "final_table_size": size + self.dice.randint(0, 1)}

    def move(self):
        tables, size = tables_of(self.state.roster), self.state.seating.table_size
        free = [(table, seat) for table in tables for seat in free_seats(tables[table], size)]
        table, seat = self.dice.choice([(1, 1), *free])
        return self._one() | {"table": table, "seat": seat}

    def swap(self):
        return {"players": [*self._some(2, 2), 1, 1][:2]}

    def amend(self):
        fields = {
            **self._anyone(),
            "by": self._some(0, 2, self.state.roster),
            "amount": self.dice.randint(1, 30),
            "method": self.dice.choice(["cash", "transfer"]),
        }
        sent = self.dice.choice(["player", "player", "by", "amount", "method"])
        return {**self.strike(), sent: fields[sent], "onward": self.dice.random() < 0.3}

    def strike(self):
        facts = self.state.ledger.facts
        return {"fact": self.dice.choice([fact.id for fact in facts[len(facts) // 3 :]] or [1])}

    def set_place(self):
        moved = self.dice.choice([self._one_out(), self._one()])
        return moved | {"place": self.dice.randint(1, len(self.state.roster))}

    def set_knockout(self):
        return self._one_out() | {"by": self._some(0, 3, self.state.roster)}

    def take_back(self):
        what = self.dice.choice(["rebuy", "rebuy", "addon", "bonus"])
        buyers = [player for player in self.state.roster if player.rebuys]
        return self._one(buyers if what == "rebuy" else self.state.roster) | {"what": what}

    def disqualify(self):
        return self._anyone() | {"chips": self.dice.choice([0, 15_000, 90_000])}
