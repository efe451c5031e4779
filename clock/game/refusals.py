from typing import Self

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _


class Refusal(Problem):
    """A well-formed command that the game cannot take as it stands."""

    field: str | None = None
    # The id of a fact that stands in its way.
    fact: int | None = None

    def about(self, field: str) -> Self:
        """Name the field of the command that is at fault, for a form to show it there."""
        self.field = field
        return self

    def because_of(self, fact: int | None) -> Self:
        self.fact = fact
        return self


class Objection(Refusal):
    """A refusal that the admin may overrule: the floor's word is final."""


def object_unless(forced: bool, objection: Objection | None) -> None:
    if objection and not forced:
        raise objection


def as_one(first: Objection | None, second: Objection | None) -> Objection | None:
    if not (first and second):
        return first or second
    both = Objection(first.code, _("%(first)s %(second)s"), first=first, second=second)
    return both.because_of(first.fact or second.fact)


def game_over() -> Refusal:
    return Refusal("finished", _("The game is over. Undo the end to carry on."))
