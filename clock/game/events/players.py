"""What has happened to players and their seats."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from blindup.common.ranges import Count, Id, Instant
from clock.game.floor.facts import Fact, retold
from clock.game.floor.names import PlayerName
from clock.game.floor.roster import Player, updated, with_id
from clock.game.state import Phones, Seating, State
from payouts.rules.money import SignedSum, Sum

MOST_SUBJECTS = 10

RosterCause = Literal[
    "eliminate", "rebuy", "addon", "bonus", "enter", "correct", "add_names", "rename", "remove",
    "mark_paid", "draw_seats", "move", "break_table", "final_table", "put_off", "pay", "refund",
    "swap", "reinstate", "set_place", "set_knockout", "rebuy_taken_back", "addon_taken_back",
    "bonus_taken_back", "disqualify",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Win:
    """Who made a knock-out, as the log names them, and the cash that they won for it."""

    name: PlayerName
    amount: Sum


@dataclass(frozen=True, slots=True, kw_only=True)
class RosterChanged:
    type: Literal["roster_changed"] = "roster_changed"
    at: Instant
    cause: RosterCause
    players: tuple[Player, ...] = ()
    removed: tuple[Id, ...] = ()
    seating: Seating | None = None
    facts: tuple[Fact, ...] = ()
    struck: tuple[Fact, ...] = ()
    cancels_deal: bool = False

    # For the log: whom this is about. The winner of a bounty changes too, but is not a subject.
    names: tuple[PlayerName, ...] = ()
    subjects: tuple[Id, ...] = ()
    more_subjects: Count = 0
    wins: tuple[Win, ...] = ()
    amount: SignedSum | None = None
    place: Count | None = None

    def about(self, *subjects: Player) -> Self:
        first = subjects[:MOST_SUBJECTS]
        return replace(
            self,
            names=tuple(player.name for player in first if player.name),
            subjects=tuple(player.id for player in first),
            more_subjects=len(subjects) - len(first),
        )

    def apply(self, state: State) -> State:
        stories = state.stories
        if self.facts or self.struck:
            stories = retold(stories, self.facts, self.struck)
        if self.removed:
            stories = updated(stories, (), {one for one in self.removed if with_id(stories, one)})
        if self.cancels_deal:
            state = state.without_deal()
        if self.cause == "reinstate":
            state = replace(state, finished_at=None, final_count=None)
        if self.cause == "disqualify":
            for player_id in self.subjects:
                state = state.without_stack(player_id)
        return replace(
            state,
            roster=updated(state.roster, self.players, self.removed),
            last_player_id=max([state.last_player_id, *(player.id for player in self.players)]),
            seating=self.seating or state.seating,
            stories=stories,
            last_fact_id=max([state.last_fact_id, *(fact.id for fact in self.facts)]),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class PhonesSet:
    type: Literal["phones_set"] = "phones_set"
    at: Instant
    phones: Phones

    def apply(self, state: State) -> State:
        return replace(state, phones=self.phones)
