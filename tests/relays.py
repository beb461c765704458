"""Real relays on loopback, for the tests and the benchmarks."""

import socket
import subprocess
import sys
import time
from pathlib import Path

SERVE = """
import argparse, pathlib
from touban.serve.command import serve
from touban.serve.options import add_options
parser = argparse.ArgumentParser()
parser.add_argument("page", type=pathlib.Path)
add_options(parser)
options = parser.parse_args()
serve(options.page, options)
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def mqtt_packet(kind, *parts):
    """An MQTT 3.1.1 packet. A str is written with its length."""
    body = b"".join(len(p).to_bytes(2) + p.encode() if isinstance(p, str) else p for p in parts)
    head, length = [kind], len(body)
    while length > 127:
        head.append(length & 127 | 128)
        length >>= 7
    return bytes([*head, length]) + body


def split_packet(data):
    """The first packet's kind and body, and the bytes after it; or None if it is not all there."""
    length = 0
    for place, byte in enumerate(data[1:5]):
        length |= (byte & 127) << 7 * place
        if byte < 128:
            start, end = place + 2, place + 2 + length
            return (data[0], data[start:end], data[end:]) if len(data) >= end else None
    return None


class Process:
    """Can be killed, and started again on the same port with the same files."""

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.PIPE, text=True)
        deadline = time.monotonic() + 30
        while True:
            try:
                return socket.create_connection(("127.0.0.1", self.port)).close()
            except ConnectionRefusedError:
                assert self.process.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @property
    def relay(self):
        return f"ws://127.0.0.1:{self.port}/mqtt"


class Served(Process):
    """What `touban serve` runs, with a page of our choosing."""

    def __init__(self, page, folder):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        options = ["--port", str(self.port), "--messages", str(Path(folder, "relay.sqlite"))]
        self.command = [sys.executable, "-c", SERVE, str(page), *options]


class Nats(Process):
    """A nats-server, with MQTT over WebSocket. `more` is added to its configuration."""

    def __init__(self, folder, name="relay", more=""):
        self.port = free_port()
        configuration = Path(folder, f"{name}.conf")
        configuration.write_text(f"""
            server_name: {name}
            listen: 127.0.0.1:-1
            log_file: "{folder}/{name}.log"
            jetstream {{ store_dir: "{folder}/{name}" }}
            mqtt {{ listen: 127.0.0.1:-1 }}
            websocket {{ listen: 127.0.0.1:{self.port}, no_tls: true }}
            {more}
        """)
        self.command = ["nats-server", "-c", str(configuration)]


def nats_cluster(folder):
    """Three nodes, not yet started."""
    ports = [free_port() for _ in range(3)]
    routes = ", ".join(f"nats://127.0.0.1:{port}" for port in ports)
    cluster = "cluster {{ name: touban, listen: 127.0.0.1:{}, routes: [{}] }}"
    return [Nats(folder, f"node{port}", cluster.format(port, routes)) for port in ports]
