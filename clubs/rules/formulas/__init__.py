"""The language in which a club writes its own points, after The Tournament Director's."""
