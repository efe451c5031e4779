"""Changing a game's screens. Its pictures are stored under their ids, as long as one is in use."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.snapshot import ScreenSettings
from clock.models import Game, Picture
from clock.now import now
from clock.storage import writer
from clock.tv.encoding import id_of
from clock.tv.settings import MOST_PICTURES, as_of, changed


def screen_of(game: Game) -> ScreenSettings:
    return as_of(game.side["screen"], now())


def change(
    game: Game,
    changes: Mapping[str, Any],
    *,
    logo: bytes | None = None,
    pictures: Sequence[bytes] = (),
    remove: Collection[str] = (),
) -> Game:
    """The game afterwards. The pictures are encoded already, and join those that it has."""
    with writer.turn(game) as game:
        screen = changed(game.side["screen"], changes, now())
        if logo or screen["logo"] in remove:
            screen["logo"] = id_of(logo) if logo else None
        kept = [picture for picture in screen["pictures"] if picture not in remove]
        screen["pictures"] = list(dict.fromkeys([*kept, *map(id_of, pictures)]))
        check_picture_count(len(screen["pictures"]))
        if pictures and "panels" not in changes and "pictures" not in screen["panels"]:
            screen["panels"] = [*screen["panels"], "pictures"]
        store(game, screen, [logo, *pictures] if logo else pictures)
    return game


def store(game: Game, screen: ScreenSettings, new_pictures: Sequence[bytes]) -> None:
    """Call it in the writer's turn."""
    if screen == game.side["screen"]:
        return
    Picture.objects.bulk_create(
        [Picture(game=game, digest=id_of(content), content=content) for content in new_pictures],
        ignore_conflicts=True,
    )
    in_use = [screen["logo"] or "", *screen["pictures"]]
    Picture.objects.filter(game=game).exclude(digest__in=in_use).delete()
    writer.touch(game, screen=screen)


def check_picture_count(count: int) -> None:
    if count > MOST_PICTURES:
        text = _("There is room for %(most)s sponsors’ pictures.")
        raise Problem("too_many_pictures", text, most=MOST_PICTURES)
