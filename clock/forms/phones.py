"""The bodies of the requests in docs/reference/phones.md, read as a command's values are."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.cash.deals import RecordDeal
from clock.game.inputs import listed, whole
from clock.phones.claims import MOST_WAITING
from clock.phones.rules.requests import Kind
from structure.planning.settings import MOST_PLAYERS

LARGEST_ID = 2**63 - 1
_MOST_COLOURS = 100
_MOST_OF_A_COLOUR = 1_000_000

Id = Annotated[int, whole(1, LARGEST_ID)]


def _without_blanks(data: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if value not in (None, "")}


def _few_colours(value: object) -> object:
    if isinstance(value, dict) and len(value) > _MOST_COLOURS:
        raise Problem("too_many", _("List at most %(most)s."), most=_MOST_COLOURS)
    return _without_blanks(value) if isinstance(value, dict) else value


class Body(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, data: dict[str, Any]) -> dict[str, Any]:
        return _without_blanks(data)


class NewHelper(Body):
    label: inputs.Name = ""
    cash: bool = False
    # Which of the server's addresses the link should use.
    address: str = ""


class NewClaim(Body):
    player: inputs.Who | None = None
    name: inputs.Name = ""
    takes_over: bool = False
    # Long enough that no two phones make up the same one.
    secret: Annotated[str, Field(pattern=r"^(.{16,64})?$")] = ""


class ClaimsSeen(Body):
    ids: Annotated[tuple[Id, ...], listed(MOST_WAITING)] | None = None


class NewRequest(Body):
    id: Annotated[str, Field(pattern=r"^[^\x00]{1,64}$")]
    kind: Kind
    by: inputs.Few = ()
    item: inputs.Name = ""


class Answer(Body):
    approve: bool
    force: bool = False


class NewCount(Body):
    player: inputs.Who | None = None
    chips: inputs.CountedChips | None = None
    colours: Annotated[
        dict[inputs.CountedChips, Annotated[int, whole(0, _MOST_OF_A_COLOUR)]],
        BeforeValidator(_few_colours),
    ] = {}
    preview: bool = False
    force: bool = False


class NewOffer(RecordDeal):
    stacks: Annotated[tuple[inputs.CountedChips, ...], listed(MOST_PLAYERS)] = ()


class Vote(Body):
    agree: bool
    player: inputs.Who | None = None
    offer: Id | None = None
