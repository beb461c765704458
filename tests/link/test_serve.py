"""`touban serve`: the page and the broker on one port."""

import gzip
import sqlite3
import time
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest
from websockets.sync.client import connect

from tests.relays import Served, mqtt_packet

fetch = build_opener(ProxyHandler({})).open


def client(served):
    socket = connect(served.relay, subprotocols=["mqtt"], proxy=None)
    socket.send(mqtt_packet(0x10, "MQTT", b"\x04\x02\x00\x00", "test"))
    assert socket.recv(10) == mqtt_packet(0x20, b"\x00\x00")
    return socket


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve")
    (folder / "index.html").write_text('<html lang="en">骰伴', "utf-8")
    with Served(folder / "index.html", folder) as served:
        served.messages = folder / "relay.sqlite"
        yield served


def test_it_listens_on_loopback_and_prints_its_address(served):
    assert served.process.stdout.readline() == f"Touban is at {served.url}\n"
    sockets = psutil.Process(served.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_the_page_knows_of_its_relay_and_nothing_else_is_served(served):
    with fetch(Request(served.url, headers={"Accept-Encoding": "gzip"})) as page:
        assert gzip.decompress(page.read()).decode() == '<html data-relay lang="en">骰伴'
    with pytest.raises(HTTPError, match="304"):
        fetch(Request(served.url, headers={"If-None-Match": page.headers["ETag"]}))
    with pytest.raises(HTTPError, match="404"):
        fetch(served.url + "relay.sqlite")


def test_a_retained_message_outlives_a_kill(served):
    with client(served) as sender:
        sender.send(mqtt_packet(0x31, "touban/a/seat", b"sealed"))
        with closing(sqlite3.connect(served.messages)) as disk:
            deadline = time.monotonic() + 10
            while not disk.execute("SELECT 1 FROM messages").fetchall():
                assert time.monotonic() < deadline
                time.sleep(0.05)
    served.kill()
    served.start()
    with client(served) as reader:
        reader.send(mqtt_packet(0x82, b"\x00\x01", "touban/a/seat", b"\x00"))
        assert mqtt_packet(0x31, "touban/a/seat", b"sealed") in (reader.recv(10), reader.recv(10))
