"""What a stored field may hold when it comes in a file, which anyone may have changed.

A file is parsed and then validated as Python objects, and only those are held to a range. The
database's JSON text is not, so that whatever any release has stored still opens.
"""

from collections.abc import Callable
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, Field, GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core.core_schema import CoreSchema, json_or_python_schema

from blindup.common.instants import EARLIEST_INSTANT, LATEST_INSTANT
from blindup.common.typed_input import LONGEST_NUMBER

# Each is more than a game can reach, and small enough that sums of money stay exact.
MOST_COUNT = 10**5
MOST_ID = 10**9

# Without what a database, a page or a workbook cannot hold.
_TEXT = r"^[^\x00-\x1f\x7f-\x9f\ufffe\uffff]*$"


def between(least: int, most: int) -> GetPydanticSchema:
    return _in_a_file(Field(ge=least, le=most))


def decimal(
    least: int | Decimal, most: int | Decimal, places: int = LONGEST_NUMBER
) -> GetPydanticSchema:
    return _in_a_file(Field(ge=least, le=most), _check(lambda value: places_of(value) <= places))


def text(longest: int, pattern: str = _TEXT) -> GetPydanticSchema:
    return _in_a_file(Field(max_length=longest, pattern=pattern))


def such_that(holds: Callable[[Any], object]) -> GetPydanticSchema:
    return _in_a_file(_check(holds))


def places_of(value: Decimal) -> int:
    """Counted either way from the point, since 0E+99999 is in every range and is no number."""
    return abs(int(value.as_tuple().exponent))


def _check(holds: Callable[[Any], object]) -> AfterValidator:
    def validate(value: object) -> object:
        if value is not None and not holds(value):
            raise ValueError("out of range")
        return value

    return AfterValidator(validate)


def _in_a_file(*constraints: object) -> GetPydanticSchema:
    def schema(kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        constrained = handler.generate_schema(Annotated[kind, *constraints])
        return json_or_python_schema(json_schema=handler(kind), python_schema=constrained)

    return GetPydanticSchema(schema)


Instant = Annotated[int, between(EARLIEST_INSTANT, LATEST_INSTANT)]
Id = Annotated[int, between(1, MOST_ID)]
Serial = Annotated[int, between(0, MOST_ID)]
Count = Annotated[int, between(0, MOST_COUNT)]
Percentage = Annotated[Decimal, decimal(0, 100)]
