"""The secrets by which a browser is known again."""

from datetime import timedelta
from hashlib import sha256

# The longest that browsers keep a cookie. Setting it again begins that anew.
REMEMBERED_FOR = timedelta(days=400)


def hash_of(token: str) -> str:
    """A token is long and random, so it needs neither salt nor slowness."""
    return sha256(token.encode(errors="replace")).hexdigest()
