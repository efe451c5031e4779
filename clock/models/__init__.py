from clock.models.game import Checkpoint, Game, GameQuerySet, LogEntry
from clock.models.pairing import Starter, Tv
from clock.models.phones import Ballot, ChipCount, Pass, Request
from clock.models.screen import Picture

__all__ = [
    "Ballot",
    "Checkpoint",
    "ChipCount",
    "Game",
    "GameQuerySet",
    "LogEntry",
    "Pass",
    "Picture",
    "Request",
    "Starter",
    "Tv",
]
