from typing import Any

from django.core.management.base import BaseCommand
from django.utils.translation import ngettext

from clock.storage import expiry
from computer import copies


class Command(BaseCommand):
    help = "Delete the games that have expired, and the copies that are 30 days old."

    def handle(self, *args: Any, **options: Any) -> str:
        count = expiry.purge()
        copies.forget_the_old()
        text = ngettext(
            "Deleted %(count)d expired game.", "Deleted %(count)d expired games.", count
        )
        return text % {"count": count}
