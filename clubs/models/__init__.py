"""What a club keeps. Change it only inside `clubs.changes.changing`."""

from clubs.models.club import Club, Import, Member, SetUp, ShelvedFile
from clubs.models.nights import Adjustment, Night, Result
from clubs.models.seasons import PotEntry, Season

__all__ = [
    "Adjustment",
    "Club",
    "Import",
    "Member",
    "Night",
    "PotEntry",
    "Result",
    "Season",
    "SetUp",
    "ShelvedFile",
]
