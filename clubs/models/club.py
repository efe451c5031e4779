from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from clock.game.codes import ALPHABET
from clock.game.floor.names import LONGEST_NAME
from clubs.models import columns

CODE_LENGTH = 12


def new_code() -> str:
    return get_random_string(CODE_LENGTH, ALPHABET)


class Club(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    name = models.CharField(max_length=LONGEST_NAME)
    currency = models.CharField(max_length=3)
    money_is_public = models.BooleanField(default=False)
    # What players’ phones could do in the last game, which the next one is offered.
    phones = models.CharField(max_length=10, default="off")
    key_hash = models.CharField(max_length=64, db_index=True)
    # How often the key has been replaced, which tells the present one from a restored one.
    key_number = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    # New with each change, so that what is worked out from one revision can be kept.
    revision = models.UUIDField(default=uuid4)
    # Its newest copy, and the revision which that is known to hold.
    copy_number = models.PositiveIntegerField(default=0)
    copied_revision = models.UUIDField(null=True, blank=True)
    # The name of the copy that it last went back from, which later ones do not crowd out.
    left_copy = models.CharField(max_length=200, blank=True)
    # Games whose nights went with going back. They are linked again if those nights return.
    games_set_aside = models.ManyToManyField("clock.Game", db_constraint=False, related_name="+")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:club", args=[self.code])


class Import(models.Model):
    """One confirmed upload. What it brought points here."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    created_at = models.DateTimeField(default=timezone.now)
    files = models.JSONField(default=list, blank=True)
    # Digests of the members' spellings and ids that go when it is taken back.
    aliases = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return ", ".join(self.files)


class MemberQuerySet(models.QuerySet["Member"]):
    def named(self) -> "MemberQuerySet":
        """Those who have not been erased."""
        return self.exclude(name="")


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    # Empty once erased. `clubs.members.Directory` keeps names and spellings distinct.
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    spellings = models.JSONField(default=list, blank=True)
    # What other programs call this person, such as the UUIDs of The Tournament Director.
    foreign_ids = models.JSONField(default=list, blank=True)
    retired = models.BooleanField(default=False)
    # A guest plays and is paid, and is in no table.
    guest = models.BooleanField(default=False)
    imported = columns.from_import("members")
    # The night that added this member. If the name was a slip, correcting it deletes the member.
    came_with = models.ForeignKey(
        "clubs.Night", models.SET_NULL, null=True, blank=True, related_name="newcomers"
    )

    objects = MemberQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name or _("Former member")

    @property
    def is_erased(self) -> bool:
        return not self.name


class SetUp(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="setups")
    name = models.CharField(max_length=LONGEST_NAME)
    # The planner's query string: settings, chips, house rules and packed levels.
    query = models.TextField(blank=True)
    # The TV's look, which only the TV reads.
    look = models.JSONField(default=dict, blank=True)
    used_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name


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
