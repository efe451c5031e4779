from django.apps import AppConfig


class ComputerConfig(AppConfig):
    name = "computer"

    def ready(self) -> None:
        from clock import signals
        from computer import past_games

        signals.game_expired.connect(past_games.keep)
