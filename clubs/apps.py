from django.apps import AppConfig
from django.db.models.signals import post_delete


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clock import signals
        from clubs.files import notes
        from clubs.games import additions, live, receivers, rematches, tv
        from clubs.views import finding

        post_delete.connect(notes.after_deleting, self.get_model("Club"))
        post_delete.connect(tv.after_deleting, self.get_model("Club"))
        signals.game_changed.connect(receivers.after_a_command)
        signals.game_leaving.connect(receivers.before_leaving)
        signals.game_loaded.connect(receivers.after_loading)
        signals.game_repeated.connect(rematches.after_repeating)
        signals.code_typed.connect(finding.place_of_code)
        signals.additions_wanted.connect(additions.addition)
        signals.additions_wanted.connect(rematches.addition)
        signals.additions_wanted.connect(tv.addition)
        signals.members_wanted.connect(additions.expected_members)
        signals.guests_wanted.connect(additions.guests)
        signals.summary_wanted.connect(additions.summary)
        signals.season_wanted.connect(live.season_of)
        signals.club_wanted.connect(tv.club_code_of)
        signals.club_games_wanted.connect(tv.games_followed)
