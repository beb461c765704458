"""A live room in a real browser: a relay on loopback, and a separate profile for each person."""

from contextlib import ExitStack, contextmanager

from tests.browsers import wait_until_ready
from tests.relays import Nats, Served, mqtt_packet, split_packet

LIVE = "html[data-link=live]"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
_PUBLISH, _RETAINED = 0x30, 0x31
_KEEP_SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); window.latestSocket = this }
}"""


class Profiles(ExitStack):
    """On `amqtt` the page comes from `touban serve`; on `nats` it is a local file.

    It fails as it closes if a page threw an error or made a socket to anything but the relay.
    """

    def __init__(self, browser, built_page, folder, broker):
        super().__init__()
        self.pages, self.sockets = [], []
        self._browser, self._errors, self._sent = browser, [], {}
        self._served = broker == "amqtt"
        self.callback(self._check)
        self.relay = self.enter_context(
            Served(built_page, folder) if self._served else Nats(folder)
        )
        self._url = self.relay.url if self._served else built_page.as_uri()

    def open(self, address, *, phone=False, locale="en-US"):
        """Open a page in a new profile. Of a whole link, only what follows `#` is used."""
        options = PHONE if phone else {}
        context = self.enter_context(self._browser.new_context(locale=locale, **options))
        context.add_init_script(_KEEP_SOCKET)
        page = context.new_page()
        page.on("websocket", self._watch)
        page.on("pageerror", lambda error: self._errors.append(str(error)))
        page.on("console", self._note)
        page.goto(self._url + address[address.index("#") :])
        self.pages.append(wait_until_ready(page))
        return page

    def open_room(self, gm):
        """Open a room from a GM's screen. A local file must be told the relay."""
        gm.click("[data-job=open-room]")
        if not self._served:
            gm.fill("[name=relay]", self.relay.relay)
            gm.click("form [data-job=open-room]")
        gm.wait_for_selector(LIVE, state="attached")

    def has_connected(self, page):
        return page.evaluate("'latestSocket' in window")

    def published(self, topic):
        """List the payloads that the pages have sent to a topic."""
        start, payloads = len(topic).to_bytes(2) + topic.encode(), []
        for frames in self._sent.values():
            rest = b"".join(frames)
            while packet := split_packet(rest):
                kind, body, rest = packet
                if kind & 0xF0 == _PUBLISH and body.startswith(start):
                    payloads.append(body[len(start) :])
        return payloads

    def replay(self, page, topic, payload):
        """Send a message again over a page's own socket, ahead of whatever it sends next."""
        packet = list(mqtt_packet(_RETAINED, topic, payload))
        page.evaluate("(packet) => latestSocket.send(new Uint8Array(packet))", packet)

    @contextmanager
    def asleep(self, page):
        """Close a page's socket and stop its scripts, as a phone does when it is locked."""
        tools = page.context.new_cdp_session(page)
        page.evaluate("latestSocket.close()")
        tools.send("Debugger.enable")
        tools.send("Debugger.pause")
        yield
        tools.send("Debugger.disable")

    def _watch(self, socket):
        self.sockets.append(socket.url)
        frames = self._sent[len(self.sockets)] = []
        socket.on("framesent", lambda frame: frames.append(frame))

    def _note(self, message):
        # The browser reports each try to reach a relay that is down.
        if message.type == "error" and not message.text.startswith("WebSocket"):
            self._errors.append(message.text)

    def _check(self):
        assert not self._errors, self._errors
        assert set(self.sockets) <= {self.relay.relay}
