from django.urls import path

from blindup.hosting.operations import routes
from computer import api, views

app_name = "computer"

urlpatterns = [
    path("owner/", views.sign_in, name="sign-in"),
    path("computer/", views.overview, name="overview"),
    path("computer/past/<code>", views.past_game, name="past-game"),
    path("computer/past/<code>/file", views.past_game_file, name="past-game-file"),
    path("computer/backup", views.backup, name="backup"),
    path("computer/restore", views.restore, name="restore"),
    path("computer/key", views.key, name="key"),
    path("computer/read", views.recovery_read, name="recovery-read"),
    *routes("computer", api),
]
