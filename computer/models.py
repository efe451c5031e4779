from django.db import models

from clock.game.floor.names import LONGEST_NAME


class PastGame(models.Model):
    """The file of a game that has expired. It is in the database, so every backup holds it."""

    code = models.CharField(max_length=6, primary_key=True)
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    # In the game's own time zone.
    day = models.DateField()
    file = models.BinaryField()

    def __str__(self) -> str:
        return self.name or self.code
