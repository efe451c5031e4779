"""The kinds of setting that are about money."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field, GetPydanticSchema
from typing_extensions import TypedDict

from blindup.common.declarations import PERCENT, Kind, Lines, WrittenNumber
from blindup.common.ranges import such_that
from payouts.rules.charge_lists import as_row, rows_as_text
from payouts.rules.charges import Charge, Destination, Occasion
from payouts.rules.money import A_PRICE, A_STEP
from payouts.rules.prize_table import (
    MOST_BANDS,
    Band,
    is_prize_table,
    line_of,
    read_prize_table,
    write_band,
)

WrittenAmount = Annotated[str, Field(pattern=r"^\d+\.\d\d$")]
ListedCharge = TypedDict(
    "ListedCharge",
    {
        "name": str,
        "price": WrittenAmount,
        "to": Destination,
        "with": Occasion,
        "optional": bool,
        "chips": int,
        "shown": bool,
    },
)


class Amount(Kind):
    def range_in_a_file(self) -> GetPydanticSchema:
        return A_PRICE

    def json_type(self) -> Any:
        return WrittenAmount

    def as_json(self, value: Decimal) -> str:
        return f"{value:.2f}"

    def as_text(self, value: Decimal) -> str:
        return self.as_json(value).removesuffix(".00")


class Step(Amount):
    """What prizes are rounded to."""

    def range_in_a_file(self) -> GetPydanticSchema:
        return A_STEP


class Shares(Kind):
    def json_type(self) -> Any:
        return list[WrittenNumber]

    def as_json(self, value: tuple[Decimal, ...]) -> list[str]:
        return list(map(PERCENT.as_json, value))

    def as_text(self, value: tuple[Decimal, ...]) -> str:
        return ", ".join(self.as_json(value))


PrizeBand = TypedDict("PrizeBand", {"from": int, "shares": list[WrittenNumber]})


class Bands(Lines):
    def __init__(self) -> None:
        super().__init__(read_prize_table, write_band, MOST_BANDS, line_of)

    def range_in_a_file(self) -> GetPydanticSchema:
        return such_that(is_prize_table)

    def json_type(self) -> Any:
        return list[PrizeBand]

    def as_json(self, value: tuple[Band, ...]) -> list[PrizeBand]:
        return [{"from": one.entries, "shares": Shares().as_json(one.shares)} for one in value]


class Charges(Kind):
    def json_type(self) -> Any:
        return list[ListedCharge]

    def as_json(self, value: tuple[Charge, ...]) -> list[dict[str, Any]]:
        return list(map(as_row, value))

    def as_text(self, value: tuple[Charge, ...]) -> str:
        rows = [as_row(one) | {"price": Amount().as_text(one.price)} for one in value]
        return rows_as_text([{name: one for name, one in row.items() if one} for row in rows])
