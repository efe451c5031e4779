"""What phones keep beside a game's log. A `player` is an id in its roster, and `at` an instant."""

from django.db import models

from clock.game.floor.names import LONGEST_NAME
from clock.models.game import Game


class Pass(models.Model):
    """A helper's, or that of a guest who has claimed a name."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="passes", db_index=False)
    token_hash = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=16)
    label = models.CharField(max_length=LONGEST_NAME)
    # None until the claim is granted.
    player = models.PositiveIntegerField(null=True, blank=True)
    # Whether staff with the cash right have said that this is that player, who then sees money.
    is_confirmed = models.BooleanField(default=False)
    # The entry that this phone listed by typing a name, and whether that made one entry more.
    typed_entry = models.PositiveIntegerField(null=True, blank=True)
    added_entry = models.BooleanField(default=False)
    at = models.BigIntegerField()
    # The game's count of changes to private views, as it stood after the latest to this one.
    changed_at = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_phone_a_name")]

    def __str__(self) -> str:
        return f"pass {self.pk}"

    @property
    def is_helpers(self) -> bool:
        return self.role != "player"


class RequestQuerySet(models.QuerySet["Request"]):
    def waiting(self) -> "RequestQuerySet":
        """Oldest first."""
        return self.filter(status=Request.Status.WAITING).order_by("pk")


class Request(models.Model):
    """What a player has asked of staff. A claim is one too."""

    # These kinds ask something for the phone itself, and go when its pass does.
    OF_THE_PHONE = ("claim", "confirm")

    class Status(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        # Staff have recorded the same thing themselves.
        RECORDED = "recorded"

    game = models.ForeignKey(Game, models.CASCADE, related_name="requests", db_index=False)
    holder = models.ForeignKey(
        Pass, models.SET_NULL, null=True, blank=True, related_name="requests"
    )
    # The phone's own id for it.
    key = models.CharField(max_length=64, blank=True)
    kind = models.CharField(max_length=16)
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    # A claim of a name that is not listed has only the name. A purchase has its item's.
    player = models.PositiveIntegerField(null=True, blank=True)
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    # A claim of a name that another phone has.
    takes_over = models.BooleanField(default=False)
    by = models.JSONField(default=list)
    at = models.BigIntegerField()
    # Together, a knock-out's place among the others.
    last_fact = models.PositiveIntegerField(default=0)
    turn = models.PositiveIntegerField(default=0)
    # Of the command that granted or recorded it.
    version = models.PositiveIntegerField(null=True, blank=True)

    objects = RequestQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "player", "key"],
                condition=~models.Q(key=""),
                name="each_request_once",
            )
        ]
        indexes = [models.Index(fields=["game", "status"], name="requests_by_status")]

    def __str__(self) -> str:
        return f"request {self.pk}"

    @property
    def item(self) -> str:
        return self.name if self.kind == "buy" else ""

    @property
    def is_waiting(self) -> bool:
        return self.status == Request.Status.WAITING


class ChipCount(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="chip_counts", db_index=False)
    player = models.PositiveIntegerField()
    chips = models.BigIntegerField()
    at = models.BigIntegerField()
    # How many the player had made, with their re-entries. One more, and this is another stack.
    rebuys = models.PositiveIntegerField()
    # What add-ons and bonuses had given them by then, if that is known. Later ones come on top.
    chips_added = models.BigIntegerField(null=True, blank=True)
    # Staff have said that it is right, however odd.
    is_checked = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_count_each")]

    def __str__(self) -> str:
        return f"count of player {self.player}"


class Ballot(models.Model):
    """The answers to the deal on offer: who has given one, and whether any was No."""

    game = models.OneToOneField(Game, models.CASCADE)
    answered = models.JSONField(default=list)
    is_refused = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{len(self.answered)} answers"
