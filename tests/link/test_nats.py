"""The NATS configuration that the docs give, run on loopback with a certificate made here."""

import asyncio
import re
import shutil
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from websockets.asyncio.client import connect

from tests.relays import Nats, mqtt_packet, split_packet

DOCS = Path(__file__).parents[2] / "docs" / "relays.md"


@pytest.mark.skipif(not shutil.which("nats-server"), reason="needs nats-server")
def test_it_retains_a_seats_message_over_tls_and_carries_nothing_else(tmp_path):
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=relay"
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", *certificate.split(), *names], cwd=tmp_path, check=True)
    nats = Nats(tmp_path)
    text = re.search(r"```text\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)[1]
    text = re.sub(r"/(var/lib|etc)/nats", str(tmp_path), text)
    text = re.sub(r":(4222|1883)", ":-1", text)
    Path(nats.command[-1]).write_text(text.replace("0.0.0.0:443", f"127.0.0.1:{nats.port}"))
    trust = ssl.create_default_context(cafile=tmp_path / "cert.pem")

    # The client that uses threads shares one TLS socket between two, and now and then hangs.
    async def exchange(name, last, *packets):
        """Send packets, and return all that comes back up to the first packet of a kind."""
        address = nats.relay.replace("ws:", "wss:")
        async with connect(address, ssl=trust, subprotocols=["mqtt"], proxy=None) as socket:
            await socket.send(mqtt_packet(0x10, "MQTT", b"\4\2\0\0", name))
            assert await socket.recv() == mqtt_packet(0x20, b"\0\0")
            await socket.send(b"".join(packets))
            heard, data = {}, b""
            while last not in heard:
                data += await socket.recv()
                while split := split_packet(data):
                    kind, body, data = split
                    heard[kind] = body
            return heard

    async def play():
        await exchange("gm", 0xD0, mqtt_packet(0x31, "touban/a/seat", b"sealed"), mqtt_packet(0xC0))
        heard = await exchange("seat", 0x31, mqtt_packet(0x82, b"\0\1", "touban/a/seat", b"\0"))
        assert heard[0x31].endswith(b"sealed")
        other = await exchange("other", 0x90, mqtt_packet(0x82, b"\0\1", "other/topic", b"\0"))
        assert other[0x90] == b"\0\1\x80"

    # Playwright may have an event loop running in this thread.
    with nats, ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, asyncio.wait_for(play(), 60)).result()
