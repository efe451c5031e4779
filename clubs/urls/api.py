from django.urls import path

from clubs.views import api, copies

urlpatterns = [
    path("api/games", api.create_game, name="api-create-game"),
    path("api/club", api.by_key, name="api-by-key"),
    path("api/clubs", api.create, name="api-create"),
    path("api/clubs/<str:club_code>", api.club, name="api-club"),
    path("api/clubs/<str:club_code>/seasons", api.new_season, name="api-seasons"),
    path("api/clubs/<str:club_code>/seasons/<int:season_id>", api.season, name="api-season"),
    path(
        "api/clubs/<str:club_code>/nights/<int:night_id>/dispute", api.dispute, name="api-dispute"
    ),
    path("api/clubs/<str:club_code>/copies", copies.api_copies, name="api-copies"),
    path("api/clubs/<str:club_code>/copies/<int:copy_id>", copies.api_go_back, name="api-go-back"),
]
