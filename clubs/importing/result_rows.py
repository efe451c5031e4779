"""Storing results by the hundred thousand.

While a transaction is open on SQLite, no game can be written. `bulk_create` would spend most of
that time in Python, so the rows are made ready beforehand and go in with a few statements.
"""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import chain
from typing import Any

from django.db import connection
from django.db.models import Model

from clubs.models import Result

Values = tuple[Any, ...]

# SQLite takes 32,766 values in a statement.
_ROWS_AT_A_TIME = 1_000

_DEFAULTS = {
    field.attname: field.get_default()
    for field in Result._meta.fields
    if not field.primary_key and not field.is_relation
}


def result_values(known: Mapping[str, object]) -> Values:
    """The columns of a result, other than its night and its member."""
    values = map(known.get, _DEFAULTS, _DEFAULTS.values())
    return tuple([str(value) if isinstance(value, Decimal) else value for value in values])


def insert_results(rows: Iterable[tuple[int, int | None, Values]]) -> None:
    """Each row is the id of a night, the id of a member, and `result_values`."""
    columns = list(map(connection.ops.quote_name, ["night_id", "member_id", *_DEFAULTS]))
    statement = f"INSERT INTO {Result._meta.db_table} ({', '.join(columns)}) VALUES {{}}"
    _execute(statement, [(night, member, *values) for night, member, values in rows])


def update_column(model: type[Model], column: str, rows: Sequence[tuple[int, object]]) -> None:
    """Each row is an id and its value."""
    update = f"UPDATE {model._meta.db_table} SET {column} = new.column2"
    _execute(f"{update} FROM (VALUES {{}}) AS new WHERE id = new.column1", rows)


def _execute(statement: str, rows: Sequence[Values]) -> None:
    """Many rows at a time, in place of its `{}`.

    `executemany` lets go of Python's lock for each row, and then waits behind any busy thread.
    """
    with connection.cursor() as cursor:
        for start in range(0, len(rows), _ROWS_AT_A_TIME):
            batch = rows[start : start + _ROWS_AT_A_TIME]
            marks = ", ".join([f"({', '.join(['%s'] * len(batch[0]))})"] * len(batch))
            cursor.execute(statement.format(marks), list(chain.from_iterable(batch)))
