"""Who is coming, from what was copied out of a group chat."""
