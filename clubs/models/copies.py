from django.db import models

from clubs.models.club import CODE_LENGTH


class ShelvedFile(models.Model):
    """A copy of a club, or the note beside them, where processes may share no disk."""

    outlives_restore = True

    club_code = models.CharField(max_length=CODE_LENGTH)
    # A copy's number. The note has 0.
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=200)
    content = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club_code", "number"], name="copies_in_order")
        ]

    def __str__(self) -> str:
        return self.name
