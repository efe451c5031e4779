from django.urls import URLPattern, URLResolver, include, path

from blindup.hosting.operations import routes
from clubs.views import (
    api,
    club,
    club_file,
    copies,
    dates,
    dates_api,
    deleted,
    finals,
    games,
    importing,
    members,
    nights,
    seasons,
    setups,
    standings,
    telling,
)

_of_a_season = [
    path("", standings.standings, name="season"),
    path("nights", standings.every_night, name="every-night"),
    path("download", standings.download, name="download"),
    path("scoring", seasons.scoring, name="scoring"),
    path("adjustments", seasons.adjustments, name="adjustments"),
    path("final", finals.start, name="final"),
    path("final/rules", finals.rules, name="final-rules"),
    path("pot", seasons.pot, name="pot"),
    path("pot/<int:entry_id>/remove", seasons.remove_pot_entry, name="remove-pot-entry"),
    path("delete", deleted.delete, name="delete-season"),
    path("restore", deleted.restore, name="restore-season"),
]

_of_a_night = [
    path("", nights.night, name="night"),
    path("share", telling.share, name="share-night"),
    path("edit", nights.edit, name="edit-night"),
    path("count", nights.count_as_it_stands, name="count-night"),
    path("follow", nights.follow_again, name="follow-night"),
    path("dispute", nights.answer_dispute, name="dispute"),
    path("host", nights.host, name="host-night"),
    path("delete", deleted.delete, name="delete-night"),
    path("restore", deleted.restore, name="restore-night"),
]

_of_a_member = [
    path("", members.member, name="member"),
    path("edit", members.edit, name="edit-member"),
    path("merge", members.merge, name="merge"),
    path("erase", members.erase, name="erase"),
]

_of_a_date = [
    path("", dates.date, name="date"),
    path("edit", dates.edit, name="edit-date"),
    path("reply", dates.reply, name="reply"),
    path("paste", dates.paste, name="paste"),
    path("replies/<int:reply_id>", dates.decide, name="decide"),
]

_of_a_club: list[URLPattern | URLResolver] = [
    path("", standings.standings, name="club"),
    path("all-time", standings.all_time, name="all-time"),
    path("seasons/new", seasons.scoring, name="new-season"),
    path("seasons/<int:season_id>/", include(_of_a_season)),
    path(
        "adjustments/<int:adjustment_id>/remove",
        seasons.remove_adjustment,
        name="remove-adjustment",
    ),
    path("nights/", nights.nights, name="nights"),
    path("nights/new", nights.edit, name="new-night"),
    path("nights/<int:night_id>/", include(_of_a_night)),
    path("dates/", dates.dates, name="dates"),
    path("dates/new", dates.edit, name="new-date"),
    path("dates/<int:date_id>/", include(_of_a_date)),
    path("calendar.ics", dates.calendar, name="calendar"),
    path("members/", members.everyone, name="members"),
    path("members/new", members.add, name="new-members"),
    path("members/<int:member_id>/", include(_of_a_member)),
    path("tonight", games.tonight, name="tonight"),
    path("setups/", games.all_setups, name="setups"),
    path("setups/save", setups.save, name="save-setup"),
    path("setups/look", games.keep_look, name="keep-look"),
    path("setups/<int:setup_id>/delete", games.delete_setup, name="delete-setup"),
    path("settings", club.settings, name="settings"),
    path("import", importing.upload, name="import"),
    path("import/preview", importing.preview, name="import-preview"),
    path("import/<int:import_id>", importing.take_back, name="take-back"),
    path("site", telling.site, name="site"),
    path("file", club_file.save, name="file"),
    path("copies/", copies.copies, name="copies"),
    path("copies/<int:copy_id>", copies.go_back, name="go-back"),
    path("key", club.new_key, name="new-key"),
    path("sign-in", club.sign_in, name="sign-in"),
    path("sign-out", club.sign_out, name="sign-out"),
    path("delete", club.delete, name="delete"),
]

app_name = "clubs"
urlpatterns = [
    path("club/", club.mine, name="mine"),
    path("club/setup", setups.from_the_planner, name="keep-plan"),
    path("clubs/", club.index, name="index"),
    path("clubs/open", club.open_by_key, name="open"),
    path("clubs/load", club_file.load, name="load"),
    path("c/<str:club_code>/", include(_of_a_club)),
    path("g/<str:code>/admin/club", games.add_to_a_club, name="add-game"),
    *routes("clubs", api, importing, club_file, copies, dates_api),
]
