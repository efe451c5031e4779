"""Everything on one server: its backups and copies, and the page of a laptop's owner."""
