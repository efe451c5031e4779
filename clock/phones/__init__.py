"""What stands beside a game's log, and so outside Undo: claims, requests, chip counts and votes."""
