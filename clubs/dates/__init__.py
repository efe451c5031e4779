"""The club’s week: its dates, the replies, the invitation and the calendar."""
