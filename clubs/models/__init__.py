"""What a club keeps. Change it only inside `clubs.changes.changing`."""

from clubs.models.club import Club, Import, Member, SetUp, ShelvedFile
from clubs.models.dates import Date, Reply, Series
from clubs.models.nights import Adjustment, Night, Result
from clubs.models.seasons import PotEntry, Season

__all__ = [
    "Adjustment",
    "Club",
    "Date",
    "Import",
    "Member",
    "Night",
    "PotEntry",
    "Reply",
    "Result",
    "Season",
    "Series",
    "SetUp",
    "ShelvedFile",
]
