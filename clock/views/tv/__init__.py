"""The TV's own parts, the overlay for streams, and the page from which the host sets them."""
