"""The kinds of setting that are about money."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field, GetPydanticSchema

from blindup.common.declarations import PERCENT, Kind, WrittenNumber
from payouts.rules.money import A_PRICE, A_STEP

WrittenAmount = Annotated[str, Field(pattern=r"^\d+\.\d\d$")]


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
