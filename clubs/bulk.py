"""Storing rows by the ten thousand.

While a transaction is open on SQLite, no game can be written. `bulk_create` and `bulk_update` would
spend most of that time in Python. Results are the most numerous, so their values are prepared
before the transaction opens.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import chain
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import DateField, DecimalField, Field, JSONField, Model

from clubs.models import Night, Result

Values = tuple[Any, ...]

# SQLite takes 32,766 values in a statement.
_ROWS_AT_A_TIME = 1_000

_AS_TEXT: dict[type, Callable[[Any], str]] = {Decimal: str, dict: json.dumps}
_DEFAULTS = {
    field.attname: field.get_default()
    for field in Result._meta.fields
    if not field.primary_key and not field.is_relation
}


def result_values(known: Mapping[str, object]) -> Values:
    """The columns of a result, other than its night and its member."""
    values = map(known.get, _DEFAULTS, _DEFAULTS.values())
    return tuple([_AS_TEXT[type(one)](one) if type(one) in _AS_TEXT else one for one in values])


def insert_results(rows: Iterable[tuple[int, int | None, Values]]) -> None:
    """Each row is the id of a night, the id of a member, and `result_values`."""
    statement = _insert_into(Result, ["night_id", "member_id", *_DEFAULTS])
    _execute(statement, [(night, member, *values) for night, member, values in rows])


def replace_results(night: Night, results: Iterable[Result]) -> None:
    """A member whom this night added goes too, if nothing refers to them any more."""
    night.results.all().delete()
    store_rows(Result, list(map(vars, results)))
    night.newcomers.filter(results=None, adjustments=None, replies=None).delete()


def store_rows(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> list[int]:
    """Gives their ids. The rows have the same columns, and one with an `id` is an update."""
    fields = {field.attname: field for field in model._meta.fields}
    statement = _insert_into(model, list(fields))
    changing = [_quoted(name) for name in fields if rows and name in rows[0]]
    replace = ", ".join(f"{name} = excluded.{name}" for name in changing)
    old = _prepared(fields, [row for row in rows if row.get("id") is not None])
    _execute(f"{statement} ON CONFLICT (id) DO UPDATE SET {replace}", old)
    del fields["id"]
    new = _prepared(fields, [row for row in rows if row.get("id") is None])
    made = iter(sorted(_execute(f"{_insert_into(model, list(fields))} RETURNING id", new)))
    return [next(made)[0] if row.get("id") is None else row["id"] for row in rows]


def update_column(model: type[Model], column: str, rows: Sequence[tuple[int, object]]) -> None:
    """Each row is an id and its value."""
    update = f"UPDATE {model._meta.db_table} SET {_quoted(column)} = new.column2"
    _execute(f"{update} FROM (VALUES {{}}) AS new WHERE id = new.column1", rows)


def _prepared(
    fields: Mapping[str, "Field[Any, Any]"], rows: Sequence[Mapping[str, Any]]
) -> list[Values]:
    columns, database = [], connections[DEFAULT_DB_ALIAS]
    for name, field in fields.items():
        default = field.get_default()
        column = [row.get(name, default) for row in rows]
        if isinstance(field, DateField | DecimalField | JSONField):
            column = [field.get_db_prep_save(value, database) for value in column]
        columns.append(column)
    return list(zip(*columns, strict=True))


def _quoted(column: str) -> str:
    return connection.ops.quote_name(column)


def _insert_into(model: type[Model], columns: Sequence[str]) -> str:
    return f"INSERT INTO {model._meta.db_table} ({', '.join(map(_quoted, columns))}) VALUES {{}}"


def _execute(statement: str, rows: Sequence[Values]) -> list[Values]:
    """Many rows at a time, in place of its `{}`. Gives what it returns.

    `executemany` lets go of Python's lock for each row, and then waits behind any busy thread.
    """
    returned: list[Values] = []
    with connection.cursor() as cursor:
        for start in range(0, len(rows), _ROWS_AT_A_TIME):
            batch = rows[start : start + _ROWS_AT_A_TIME]
            marks = ", ".join([f"({', '.join(['%s'] * len(batch[0]))})"] * len(batch))
            cursor.execute(statement.format(marks), list(chain.from_iterable(batch)))
            returned += cursor.fetchall() if cursor.description else []
    return returned
