from uuid import uuid4

from django.db import models


class Shelf(models.Model):
    """The set-ups and the chip case of one browser, or of a computer's owner."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    # The hash of the browser's cookie, or `OWNER`.
    holder = models.CharField(max_length=64, unique=True)
    # Each set-up's query, by its name.
    setups = models.JSONField(default=dict)
    case = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=0)
    seen_on = models.DateField(db_index=True)

    OWNER = "owner"

    def __str__(self) -> str:
        return str(self.id)

    def add(self, name: str, query: str) -> None:
        """Nothing is replaced: another set-up under a name that is taken gets a number."""
        free, number = name, 1
        while self.setups.get(free, query) != query:
            number += 1
            free = f"{name} ({number})"
        self.setups[free] = query
