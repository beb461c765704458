"""The room on the table: how it is drawn, painted and given pictures."""
