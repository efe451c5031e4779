"""A game's screens as they travel: to next week's game, in its file, and in a club's set-up."""

from base64 import b64decode, b64encode
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.models import Game, Picture
from clock.storage import writer
from clock.tv import settings, storing, themes
from clock.tv.encoding import MOST_BYTES, id_of, kept_or_encoded
from clock.tv.settings import USUAL

MESSAGE_FIELDS = {"message", "message_minutes", "message_at"}

_Base64 = Annotated[str, Field(max_length=2 * MOST_BYTES)]
_Panel = Annotated[str, Field(pattern=f"^({'|'.join(settings.PANELS)})$")]


class Look(BaseModel, frozen=True, strict=True):
    """The settings but for the countdown, with each picture in place of its id."""

    message: Annotated[str, AfterValidator(settings.clean_message)] = ""
    message_minutes: int = Field(0, ge=0, le=settings.MOST_MESSAGE_MINUTES)
    message_at: int | None = Field(None, ge=0, le=2**53)
    rules: Annotated[str, AfterValidator(settings.clean_rules)] = ""
    theme: str = Field(USUAL["theme"], pattern=f"^({'|'.join(themes.THEMES)})$")
    accent: str = Field("", pattern="^(#[0-9a-f]{6})?$")
    panels: list[_Panel] = Field(USUAL["panels"], max_length=len(settings.PANELS))
    logo: _Base64 | None = None
    pictures: list[_Base64] = Field([], max_length=settings.MOST_PICTURES)


def has_own_look(game: Game) -> bool:
    screen: dict[str, Any] = {**storing.screen_of(game)}
    return any(screen[name] != field.default for name, field in Look.model_fields.items())


def look_of(game: Game) -> Look:
    screen = storing.screen_of(game)
    stored = Picture.objects.filter(game=game).values_list("digest", "content")
    pictures = {digest: b64encode(content).decode() for digest, content in stored}
    # One that has just been removed is left out.
    sponsors = [pictures[digest] for digest in screen["pictures"] if digest in pictures]
    logo = pictures.get(screen["logo"] or "")
    return Look.model_validate({**screen, "logo": logo, "pictures": sponsors})


def apply(game: Game, look: Look) -> None:
    logo = [b64decode(look.logo)] if look.logo else []
    sponsors = list(dict.fromkeys(map(b64decode, look.pictures)))
    ids = {"logo": id_of(logo[0]) if logo else None, "pictures": list(map(id_of, sponsors))}
    with writer.turn(game) as latest:
        storing.store(latest, settings.merged(USUAL, look.model_dump() | ids), logo + sponsors)


def as_json(look: Look) -> dict[str, Any]:
    """Empty for the usual look."""
    return look.model_dump(exclude_defaults=True)


def from_json(record: object) -> Look:
    """Checked as closely as what the host sends. Raises `Problem`."""
    try:
        look = Look.model_validate({} if record is None else record)
        logo = _checked(look.logo) if look.logo else None
        pictures = list(map(_checked, look.pictures))
    except ValueError as error:
        text = _("The TV’s settings in that file are damaged. Save it again, and use that file.")
        raise Problem("damaged", text) from error
    panels = list(dict.fromkeys(look.panels))
    return look.model_copy(update={"logo": logo, "pictures": pictures, "panels": panels})


def _checked(picture: str) -> str:
    return b64encode(kept_or_encoded(b64decode(picture, validate=True))).decode()
