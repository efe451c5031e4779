from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """A form that has been carried out, or is being. See `blindup.common.once`."""

    # A form that was sent before a restore has still been sent.
    outlives_restore = True

    digest = models.CharField(max_length=64, unique=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Where the answer led. Empty while the form is being carried out.
    location = models.TextField(blank=True)
    # The whole answer, under a key that only the sender's browser can give.
    sealed_answer = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return self.digest
