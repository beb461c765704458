"""A relay in memory, with libsodium's cipher, for tests that need no browser."""

from collections import deque

import segno
from nacl import bindings
from nacl.exceptions import CryptoError


class Relay:
    """Retains each topic's last message, as MQTT does. Nothing arrives until `flush`."""

    address = "ws://relay.test/mqtt"

    def __init__(self):
        self.retained = {}
        self.traffic = []
        self.connections = []
        self.queue = deque()

    def connect(self, _address, listener):
        connection = Connection(self, listener)
        self.connections.append(connection)
        self.queue.append(lambda: listener.connected(connection))
        return connection

    def publish(self, topic, payload):
        self.traffic.append((topic, payload))
        self.retained[topic] = payload
        for connection in self.connections:
            if topic in connection.topics:
                connection.deliver(topic, payload)

    def flush(self, *tabs):
        """Deliver until all is quiet, redrawing the tabs as their pages would."""
        while self.queue:
            while self.queue:
                self.queue.popleft()()
            for tab in tabs:
                tab.redraw()

    def beat(self, *tabs):
        for connection in list(self.connections):
            connection.listener.beat()
        self.flush(*tabs)

    def restart(self):
        """Lose every message, and let everyone connect again."""
        self.retained.clear()
        self.queue.clear()
        connections, self.connections = self.connections, []
        for connection in connections:
            connection.listener.dropped()
            connection.topics.clear()
            self.connections.append(connection)
            self.queue.append(lambda each=connection: each.listener.connected(each))


class Cipher:
    def encrypt(self, key, nonce, context, plain):
        return bindings.crypto_aead_xchacha20poly1305_ietf_encrypt(plain, context, nonce, key)

    def decrypt(self, key, nonce, context, sealed):
        try:
            return bindings.crypto_aead_xchacha20poly1305_ietf_decrypt(sealed, context, nonce, key)
        except CryptoError:
            return None


class Connection(Cipher):
    def __init__(self, relay, listener):
        self.relay, self.listener = relay, listener
        self.topics = set()
        self.publish = relay.publish

    def subscribe(self, topics):
        for topic in topics:
            self.topics.add(topic)
            if self.relay.retained.get(topic):
                self.deliver(topic, self.relay.retained[topic])

    def deliver(self, topic, payload):
        def arrive():
            if self in self.relay.connections:
                self.listener.received(topic, payload)

        self.relay.queue.append(arrive)

    def close(self):
        self.relay.connections.remove(self)

    def qr_code(self, text):
        return ["".join(map(str, row)) for row in segno.make_qr(text).matrix_iter()]
