"""Two lessons for students."""
