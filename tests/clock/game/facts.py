"""Finding a night's facts, and reading what came of them."""

from clock.game.cash.accounts import cash_of


def fact_of(night, name, what="bust", index=0):
    """The id of one of a player's facts, by its kind or by what it sold."""
    theirs = (fact for fact in night.state.ledger.facts if fact.player == night.player(name).id)
    return [fact.id for fact in theirs if getattr(fact, "item", fact.kind) == what][index]


def knock_out(night, *hands):
    """Each hand is its loser and then its winners, as "Ivy Bob Cy"."""
    for loser, *winners in map(str.split, hands):
        night.do("eliminate", player=loser, by=winners)
    return night


def bounties_won(night):
    won = {one.player.name: one.standing.bounties for one in cash_of(night.state).accounts}
    return {name: amount for name, amount in won.items() if amount}
