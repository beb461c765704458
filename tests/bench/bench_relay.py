"""Many tables on a cluster of three NATS nodes, one of which is killed in mid-play.

The page's own `RoomEnd` and `VisitEnd` run here, over a minimal MQTT client in place of MQTT.js.
"""

import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import count

from msgspec import json
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.bench.harness import Figure
from tests.link.relay import Cipher
from tests.relays import mqtt_packet, nats_cluster, split_packet
from touban.link.live.invites import Invite, Ticket
from touban.link.live.room import Room, RoomEnd, Seat
from touban.link.live.visit import Visit, VisitEnd
from touban.link.live.wire import BEAT_SECONDS

TABLES = int(os.environ.get("TOUBAN_TABLES", 200))
SEATS = 6
PATIENCE_SECONDS = 240


class Client(Cipher):
    """Tries the nodes in turn, as a load balancer in front of them would."""

    def __init__(self, listener, nodes, first):
        self.listener, self.nodes, self.first = listener, nodes, first
        self.outbox = asyncio.Queue()

    def subscribe(self, topics):
        filters = [part for topic in topics for part in (topic, b"\0")]
        self.outbox.put_nowait(mqtt_packet(0x82, b"\0\1", *filters))

    def publish(self, topic, payload):
        self.outbox.put_nowait(mqtt_packet(0x31, topic, payload))

    async def run(self):
        for attempt in count(self.first):
            node = self.nodes[attempt % len(self.nodes)]
            with suppress(OSError, WebSocketException):
                options = {"subprotocols": ["mqtt"], "proxy": None, "ping_interval": None}
                async with connect(node.relay, compression=None, **options) as socket:
                    await self._talk(socket)
            self.listener.dropped()
            await asyncio.sleep(1)

    async def _talk(self, socket):
        async def write():
            with suppress(WebSocketException):
                while True:
                    await socket.send(await self.outbox.get())

        self.outbox = asyncio.Queue()
        await socket.send(mqtt_packet(0x10, "MQTT", b"\4\2\0\0", os.urandom(8).hex()))
        writer, data = asyncio.create_task(write()), b""
        try:
            async for frame in socket:
                data += frame
                while split := split_packet(data):
                    kind, body, data = split
                    self._heard(kind >> 4, body)
        finally:
            writer.cancel()

    def _heard(self, kind, body):
        if kind == 2 and body[1] == 0:
            self.listener.connected(self)
        elif kind == 3:
            end = 2 + int.from_bytes(body[:2])
            self.listener.received(body[2:end].decode(), body[end:])


class Table:
    """Each seat's view is all that the GM has heard from it."""

    def __init__(self):
        self.room = Room("d2", "", "", tuple(Seat(str(n), Ticket.new()) for n in range(SEATS)))
        self.heard = {seat.who: [] for seat in self.room.seats}
        self.end = RoomEnd(self, time.time)
        self.players = [
            VisitEnd(Visit(Invite("d2", "", seat.ticket)), lambda _: None, time.time)
            for seat in self.room.seats
        ]

    def most_bytes(self):
        return 0

    def views(self):
        return self.heard

    def hear(self, seat, body):
        self.heard[seat.who].append(json.decode(body))
        self.room = self.room.with_seat(seat)
        asyncio.get_running_loop().call_soon(self.end.update)
        return seat


async def play(nodes):
    tables = [Table() for _ in range(TABLES)]
    players = [player for table in tables for player in table.players]
    ends = [*(table.end for table in tables), *players]

    async def beat():
        while True:
            for place, end in enumerate(ends):
                end.beat()
                if place % 100 == 0:
                    await asyncio.sleep(0)
            await asyncio.sleep(BEAT_SECONDS)

    async def behind(asked):
        """How many seats have not got back exactly what they asked, once patience runs out."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            late = sum(json.decode(each.visit.latest.view) != asked for each in players)
            if not late or time.monotonic() > deadline:
                return late
            await asyncio.sleep(0.5)

    def ask(number):
        for player in players:
            player.ask(number)

    tasks = [asyncio.create_task(beat())]
    for place, end in enumerate(ends):
        tasks.append(asyncio.create_task(Client(end, nodes, place).run()))
        await asyncio.sleep(0.01)
    ask(1)
    assert not await behind([1]), "the cluster did not serve every table to begin with"
    ask(2)
    nodes[0].kill()
    killed = time.monotonic()
    ask(3)
    lost = await behind([1, 2, 3])
    recovery = time.monotonic() - killed
    for task in tasks:
        task.cancel()
    return lost, recovery


def measure(bench):
    # Playwright keeps an event loop of its own running in the main thread.
    with ExitStack() as running, ThreadPoolExecutor(1) as thread:
        nodes = [running.enter_context(node) for node in nats_cluster(bench.scratch)]
        lost, recovery = thread.submit(asyncio.run, play(nodes)).result()
    what = f"{TABLES} tables of {SEATS} on three NATS nodes, one killed"
    yield Figure(f"{what}: seats with a lost or doubled intent", lost, "seats", target="0")
    yield Figure(f"{what}: until every seat is in step", recovery, "s")
