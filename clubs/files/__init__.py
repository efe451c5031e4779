"""The club's own file: writing it, loading it, and its earlier copies."""
