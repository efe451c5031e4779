from django.urls import path
from django.views.generic import RedirectView

from blindup.hosting.operations import routes
from clock.views import (
    api,
    cash,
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
from clock.views.tv import setting, watching

app_name = "clock"
urlpatterns = [
    path("g/<str:code>", screens.guest, name="guest"),
    path("g/<str:code>/tv", screens.tv, name="tv"),
    path("g/<str:code>/admin", screens.admin, name="admin"),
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
    path("g/<str:code>/again", results.play_again, name="play-again"),
    path("g/<str:code>/admin/cash", cash.cash, name="cash"),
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
    *routes("games", api, facts, saving),
    *routes("screen", setting),
    *routes("phones", passes, claims, me, requests, stacks, offers, log),
]
