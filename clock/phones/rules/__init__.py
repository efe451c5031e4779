"""What claims, requests, counts and offers mean for a game. Nothing here is stored or sent."""
