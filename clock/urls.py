from django.urls import path, register_converter
from django.urls.converters import StringConverter
from django.views.generic import RedirectView

from blindup.hosting.operations import routes
from clock.game.codes import ALPHABET, CODE_LENGTH
from clock.views import (
    account,
    api,
    cash,
    desk,
    editor,
    facts,
    floor,
    joining,
    results,
    saving,
    screens,
    signing_in,
    start,
)
from clock.views.phones import claims, log, me, offers, passes, requests, stacks
from clock.views.tv import connecting, paired, setting, watching


class _GameCode(StringConverter):
    regex = f"[{ALPHABET}{ALPHABET.lower()}]{{{CODE_LENGTH}}}"


register_converter(_GameCode, "game_code")

app_name = "clock"
urlpatterns = [
    path("g/<str:code>", screens.guest, name="guest"),
    path("g/<str:code>/tv", screens.tv, name="tv"),
    path("g/<str:code>/admin", screens.admin, name="admin"),
    path("g/<str:code>/admin/desk", desk.desk, name="desk"),
    path("g/<str:code>/admin/desk/card/<int:player_id>", desk.seat_card, name="seat-card"),
    path("g/<str:code>/admin/log", screens.log, name="log"),
    path("g/<str:code>/admin/levels", editor.levels, name="levels"),
    path("start/", start.start, name="start"),
    path("start/names/<int:players>", start.names, name="start-names"),
    path("join/", joining.join, name="join"),
    path("g/<str:code>/share", joining.share, name="share"),
    path("g/<str:code>/login", signing_in.login, name="login"),
    path("g/<str:code>/admin/access", signing_in.change_code, name="access"),
    path("g/<str:code>/admin/delete", signing_in.delete, name="delete"),
    # Addresses typed by hand often end in a slash.
    path("g/<str:code>/", RedirectView.as_view(pattern_name="clock:guest")),
    path("g/<str:code>/tv/", RedirectView.as_view(pattern_name="clock:tv")),
    path("g/<str:code>/admin/", RedirectView.as_view(pattern_name="clock:admin")),
    path("load/", saving.load, name="load"),
    path("g/<str:code>/admin/file", saving.save, name="save"),
    path("g/<str:code>/results", results.results, name="results"),
    path("g/<str:code>/results/share", results.share, name="share-results"),
    path("g/<str:code>/again", results.play_again, name="play-again"),
    path("g/<str:code>/admin/cash", cash.cash, name="cash"),
    path("g/<str:code>/admin/account", account.account_page, name="account"),
    path("g/<str:code>/admin/floor", floor.staff_details, name="floor"),
    path("g/<str:code>/admin/facts", facts.facts, name="facts"),
    path("g/<str:code>/admin/names", floor.names_read, name="names-read"),
    path("g/<str:code>/admin/passes", passes.pass_lists, name="passes"),
    path("g/<str:code>/admin/ballots", offers.ballots, name="ballots"),
    path("g/<str:code>/admin/screen", setting.screen, name="screen"),
    path("g/<str:code>/admin/screen/preview", setting.preview, name="screen-preview"),
    path("g/<str:code>/tv/parts", watching.tv_parts, name="tv-parts"),
    path("g/<str:code>/overlay", watching.overlay, name="overlay"),
    path("g/<str:code>/pictures/<slug:digest>", watching.picture, name="picture"),
    path("look.css", watching.look, name="look"),
    path("g/<str:code>/helper", passes.helper_link, name="helper"),
    path("tv", paired.tv, name="any-tv"),
    path("tv/<slug:tv_code>", connecting.scanned, name="connect-tv"),
    path("g/<str:code>/admin/tvs", connecting.tv_list, name="tv-list"),
    # As they are typed with a remote control.
    path("tv/", RedirectView.as_view(pattern_name="clock:any-tv")),
    path("TV", RedirectView.as_view(pattern_name="clock:any-tv")),
    path("<game_code:code>", RedirectView.as_view(pattern_name="clock:guest")),
    path("<game_code:code>/", RedirectView.as_view(pattern_name="clock:guest")),
    *routes("games", api, account, facts, saving),
    *routes("screen", setting, paired, connecting),
    *routes("phones", passes, claims, me, requests, stacks, offers, log),
]
