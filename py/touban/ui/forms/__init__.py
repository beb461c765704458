"""What users enter, and the fields that ask for it."""
