"""Starts the server from a command line, and says where it can be reached."""

import asyncio
import logging
import socket
import sqlite3
import sys
from argparse import Namespace
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import psutil
import segno

from touban.serve.server import run


def serve(page: Path, options: Namespace) -> None:
    """Serve a built page and the relay until interrupted."""
    # Both libraries report each phone that drops off as an error.
    for library in ("amqtt", "websockets", "transitions"):
        logging.getLogger(library).setLevel(logging.CRITICAL)

    def announce(port: int) -> None:
        first, *others = (f"http://{name}:{port}/" for name in names_of(options.host))
        print(f"Touban is at {first}", *(f"and at {each}" for each in others), sep="\n")
        segno.make_qr(first).terminal(border=2)
        if options.host in ("127.0.0.1", "localhost", "::1"):
            print("Only this machine can reach it. For phones on your LAN, add --host 0.0.0.0")
        print("Press Ctrl+C to stop.", flush=True)

    try:
        with suppress(KeyboardInterrupt):
            messages = options.messages
            asyncio.run(run(page.read_bytes(), options.host, options.port, messages, announce))
    except (OSError, OverflowError, sqlite3.Error) as error:
        sys.exit(f"Could not serve on {options.host}, port {options.port}: {error}")


def names_of(host: str) -> list[str]:
    """List the names under which a browser finds a listener, the likeliest first."""
    if host != "0.0.0.0":
        return [f"[{host}]" if ":" in host else host]
    found = [
        each.address
        for addresses in psutil.net_if_addrs().values()
        for each in addresses
        if each.family == socket.AF_INET and not ip_address(each.address).is_link_local
    ]
    # Home routers hand out 192.168, while other private ranges are often virtual.
    return sorted(found, key=lambda each: (each.startswith("127."), not each.startswith("192.168")))
