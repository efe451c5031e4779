"""The statements that every poll and every command runs.

They are SQL because composing them in the ORM each time makes a poll or a command about a quarter
dearer. Their columns come from the models, and SQLite and PostgreSQL both take them as they are.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.utils import timezone

from clock.models import Game, LogEntry

_GAMES, _LOG = Game._meta.db_table, LogEntry._meta.db_table


def live_game(code: str) -> Game | None:
    game = _game("code = %s", code)
    return game if game and game.expires_at > timezone.now() else None


def writers_turn(game: Game) -> Game | None:
    """The game as it is stored now, held until the transaction ends."""
    # PostgreSQL queues writers on the row, and SQLite on its IMMEDIATE transaction.
    has_row_locks = connections[DEFAULT_DB_ALIAS].features.has_select_for_update
    # By code, since a restore may have given its id to another game.
    return _game("code = %s FOR UPDATE" if has_row_locks else "code = %s", game.code)


def is_logged(game: Game, command_id: str) -> bool:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        sql = f"SELECT 1 FROM {_LOG} WHERE game_id = %s AND command_id = %s"
        cursor.execute(sql, [game.pk, command_id])
        return cursor.fetchone() is not None


def insert(entry: LogEntry) -> None:
    columns = _columns(LogEntry, but="id")
    marks = ", ".join(["%s"] * len(columns))
    _write(f"INSERT INTO {_LOG} ({', '.join(columns)}) VALUES ({marks})", entry, columns)


def update(game: Game, *columns: str) -> None:
    changes = ", ".join(f"{column} = %s" for column in columns)
    _write(f"UPDATE {_GAMES} SET {changes} WHERE id = %s", game, [*columns, "id"])


def _game(where: str, value: str) -> Game | None:
    connection, columns = connections[DEFAULT_DB_ALIAS], _columns(Game, but="opening_json")
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(columns)} FROM {_GAMES} WHERE {where}", [value])
        if (row := cursor.fetchone()) is None:
            return None
    values = list(row)
    for index, column, convert in _converters(tuple(columns)):
        values[index] = convert(values[index], column, connection)
    return Game.from_db(DEFAULT_DB_ALIAS, columns, values)


@cache
def _converters(columns: tuple[str, ...]) -> list[tuple[int, object, Callable[..., object]]]:
    """What the ORM would do to the values of a game's row, such as reading SQLite's dates."""
    connection: Any = connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [Game._meta.get_field(name) for name in columns]
    return [
        (index, column, convert)
        for index, column in enumerate(field.cached_col for field in fields)
        for convert in (
            *connection.ops.get_db_converters(column),
            *column.get_db_converters(connection),
        )
    ]


@cache
def _columns(model: type[Model], but: str) -> list[str]:
    return [field.attname for field in model._meta.fields if field.attname != but]


def _write(sql: str, row: Model, columns: Sequence[str]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [row._meta.get_field(column) for column in columns]
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
