"""Columns that several tables have."""

from decimal import Decimal
from typing import Any

from django.db import models

# SQLite keeps a decimal as a float, which holds 15 digits.
DIGITS = 15
LONGEST_NOTE = 200


def money() -> "models.DecimalField[Decimal | int, Decimal]":
    return models.DecimalField(max_digits=DIGITS, decimal_places=2, default=Decimal(0))


def units() -> "models.BigIntegerField[int, int]":
    """Points or knock-outs, in the ten-thousandths of `clubs.rules.points`."""
    return models.BigIntegerField(default=0)


def figures() -> Any:
    """What only a formula reads, by the names of `clubs.rules.formulas.variables`."""
    return models.JSONField(null=True, blank=True)


def from_import(related_name: str) -> Any:
    """The import that brought this in, so that it can be taken back."""
    return models.ForeignKey(
        "clubs.Import", models.SET_NULL, null=True, blank=True, related_name=related_name
    )
