"""A tabletop without a browser: `open_tab(address, tabletop=game.seat("Ann"))`.

A tab has its answers and news when it is next drawn: after its own action, or by `tab.redraw()`.
"""

from collections import deque

from msgspec import convert, json
from msgspec.structs import replace

from touban.link.tabletop.messages import (
    ChatMessage,
    Failure,
    Linked,
    Moved,
    Presence,
    Said,
    TrackerRow,
    Unlinked,
)


class Game:
    """`show` turns a macro into the text that the chat shows for it."""

    def __init__(self, tokens=(), platform="roll20", show=str):
        self.platform, self.show = platform, show
        self.tokens = {token.id: token for token in tokens}
        self.bars, self.turns, self.seats, self.chat = {}, (), [], []

    def seat(self, name="GM", *, gm=None):
        self.seats.append(Seat(self, name, name == "GM" if gm is None else gm))
        return self.seats[-1]

    def move(self, token_id, **changes):
        self.tokens[token_id] = replace(self.tokens[token_id], **changes)
        self.changed()

    def changed(self):
        for seat in self.seats:
            seat.tell(Moved())


class Seat:
    """One user's adapter. `broken` maps an ability to the cause with which it fails."""

    def __init__(self, game, name, gm):
        self.game, self.name, self.gm, self.platform = game, name, gm, game.platform
        self.sent, self.broken = [], {}
        self._hear, self._waiting = None, deque()

    def listen(self, handler):
        self._hear = handler
        self._waiting.clear()
        self.link()

    def link(self, game="1"):
        users = {f"-{each.name}": each.name for each in self.game.seats if self.gm and not each.gm}
        self.tell(Linked(Presence(game, "A game", self.gm, users)))

    def unlink(self, cause="absent"):
        self.tell(Unlinked(Failure(cause)))

    def tell(self, news):
        if self._hear:
            self._waiting.append((self._hear, news))

    def say(self, text, *, whispered=False, to=""):
        """Put text in the chat as it is."""
        self.game.chat.append(text)
        for seat in self.game.seats:
            if seat is self or not whispered or (to == f"-{seat.name}" if to else seat.gm):
                id = f"m{len(self.game.chat)}"
                seat.tell(Said((ChatMessage(id, text, self.gm, seat is self, whispered),)))

    def ask(self, method, argument, handler):
        request = json.decode(argument)
        if cause := self.broken.get(request.get("ability", method)):
            answer = {"failure": Failure(cause)}
        else:
            answer = {"value": self._carry_out(method, request)}
        self._waiting.append((handler, answer))

    def deliver(self, app):
        """Hand the page the next thing that waits for it, and say whether there was one."""
        if not self._waiting:
            return False
        handler, message = self._waiting.popleft()
        with app.guarded():
            handler(json.encode(message).decode())
        return True

    def _carry_out(self, method, request):
        game = self.game
        match method:
            case "send":
                text = request["text"]
                self.sent.append(text)
                to = request.get("to", "")
                whispered = bool(to) or text.startswith(("/w gm", "/gmroll"))
                self.say(game.show(text), whispered=whispered, to=to)
            case "tokens":
                return [each for each in game.tokens.values() if self.gm or not each.hidden]
            case "setBar":
                game.bars[request["token"]] = request["value"], request["most"]
                game.move(request["token"], bar=request["value"])
            case "turnOrder":
                return game.turns
            case "setTurnOrder":
                game.turns = convert(request["turns"], tuple[TrackerRow, ...])
                game.changed()
        return None
