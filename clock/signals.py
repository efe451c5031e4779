"""How other apps learn of games and add to their pages, while this one knows nothing of them.

The sender is always `Game`, and `game` is one with its state at hand.
"""

from django.dispatch import Signal

game_changed = Signal()
"""A game was created or loaded (`event` is None), or a command was stored: `game, event, actor`,
and `before`, the state that the command met.

It is sent inside the writer's transaction, so what a receiver writes is stored with the change or
not at all. Every command waits for the receivers, so they should return at once when they can.
"""

game_loaded = Signal()
"""A request has just made this game from a file: `game, request`."""

game_repeated = Signal()
"""A request has just made this game by Play again: `game, earlier, request`.

A receiver may raise a `Problem`, which deletes the new game and is shown on the start page.
"""

game_touched = Signal()
"""Something beside the log has changed, and `side_version` with it: `game`. In the transaction."""

game_leaving = Signal()
"""A game is about to be deleted or purged: `game`. It is sent inside that transaction."""

game_expired = Signal()
"""A game is about to be purged: `game`. It is sent inside that transaction."""

additions_wanted = Signal()
"""A page has room at `place`: `game, request, place`. Return safe HTML, or None."""

code_typed = Signal()
"""Join was given this text: `typed`, and no `game`. Return a code and its address, or None."""

members_wanted = Signal()
"""Who might come: `game`. Return a list of `Expected`, the likeliest first, or None."""

guests_wanted = Signal()
"""Who counts as a guest, ticked or not: `game`. Return a set of players' ids, or None."""

season_wanted = Signal()
"""Where a player stands in a season: `game, player` (an id). Return `season` of `/me`, or None."""

summary_wanted = Signal()
"""A finished game is being shared: `game, request`. Return a fuller `Summary`, or None."""

club_wanted = Signal()
"""Whose games a TV should follow: `game`. Return the code of its club, or None."""

club_games_wanted = Signal()
"""Those games: `club_code`, and no `game`. Return a query of their ids."""
