"""How documents, their logs and their backups are kept."""
