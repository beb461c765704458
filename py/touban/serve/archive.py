"""Keeps a broker's retained messages on disk, so that they outlive a restart."""

import sqlite3
import time
from pathlib import Path

from amqtt.broker import Broker

KEPT_DAYS = 90
MOST_BYTES = 200_000_000

# Newest first, all past the size limit; and all past the age limit.
_EXPIRED = """
SELECT topic FROM (
  SELECT topic, sent, SUM(LENGTH(payload)) OVER (ORDER BY sent DESC, topic) AS total FROM messages
) WHERE total > ? OR sent < ?
"""


class Archive:
    def __init__(self, broker: Broker, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._broker = broker
        self._database = sqlite3.connect(path)
        self._database.execute(
            "CREATE TABLE IF NOT EXISTS messages (topic TEXT PRIMARY KEY, sent REAL, payload BLOB)"
        )
        self._written: dict[str, bytes] = {}

    async def restore(self) -> None:
        """Hand the broker what was kept."""
        self._written = dict(self._database.execute("SELECT topic, payload FROM messages"))
        for topic, payload in self._written.items():
            await self._broker.retain_message(None, topic, payload, 1)

    async def update(self) -> None:
        """Write what has changed in one transaction, and let go of what is past the limits."""
        held = {topic: each.data for topic, each in self._broker.retained_messages.items()}
        if held == self._written:
            return
        now = time.time()
        changed = [(t, now, data) for t, data in held.items() if data != self._written.get(t)]
        with self._database as database:
            database.executemany("REPLACE INTO messages VALUES (?, ?, ?)", changed)
            limits = (MOST_BYTES, now - KEPT_DAYS * 86_400)
            expired = {topic for (topic,) in database.execute(_EXPIRED, limits)}
            gone = expired | (self._written.keys() - held.keys())
            database.executemany("DELETE FROM messages WHERE topic = ?", zip(gone))
        self._written = {topic: data for topic, data in held.items() if topic not in gone}
        for topic in expired:
            await self._broker.retain_message(None, topic, None)
