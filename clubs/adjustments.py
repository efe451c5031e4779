"""What becomes of a night's adjustments when its results change."""

from collections.abc import Sequence
from typing import Literal

from clubs.models import Night, Result


def follow_players(night: Night, results: Sequence[Result], by: Literal["pk", "player_id"]) -> None:
    """Call it before these results replace the stored ones. `by` tells which was which.

    An adjustment goes with a result that has passed to another member, or else is removed.
    """
    playing = [result.member_id for result in results if result.member_id]
    if not (left_behind := list(night.adjustments.exclude(member__in=playing))):
        return
    was = dict(night.results.values_list("member", by))
    now = {getattr(one, by): one.member_id for one in results if one.member_id not in was}
    now.pop(None, None)
    for adjustment in left_behind:
        if member := now.get(was.get(adjustment.member_id)):
            adjustment.member_id = member
            adjustment.save()
        else:
            adjustment.delete()
