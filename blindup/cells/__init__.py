"""From an upload or a paste to tables of cells, whatever program saved it."""
