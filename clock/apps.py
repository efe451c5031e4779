from django.apps import AppConfig
from django.core.signals import request_started
from django.db.models.signals import post_migrate


class ClockConfig(AppConfig):
    name = "clock"

    def ready(self) -> None:
        from clock import signals
        from clock.live import announcements
        from clock.phones import after_commands
        from clock.storage import clock_steps, stored_formats
        from clock.tv import pairing

        request_started.connect(clock_steps.follow)
        post_migrate.connect(stored_formats.upgrade_games, sender=self)
        signals.game_changed.connect(after_commands.after_a_command)
        signals.game_changed.connect(announcements.after_a_command)
        signals.game_touched.connect(announcements.after_another_change)
        signals.game_leaving.connect(announcements.after_another_change)
        signals.game_loaded.connect(pairing.note_start)
