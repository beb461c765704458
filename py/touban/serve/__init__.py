"""`touban serve`: the page and an MQTT broker on one port. None of this goes into the page."""
