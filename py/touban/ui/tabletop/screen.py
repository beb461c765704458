"""How the link to a tabletop stands, and a test of each of its abilities."""

from touban.link.tabletop.messages import TabletopAbility
from touban.text import Text, msg
from touban.ui.core.screen import Screen

# Each ability's name, and what to do without it
ABILITIES: dict[TabletopAbility, tuple[Text, Text]] = {
    "send": (msg("Send to the chat"), msg("Buttons copy instead. Paste in the chat.")),
    "hear": (msg("Read the chat"), msg("Copy the chat, and paste it here with Ctrl+V.")),
    "tokens": (msg("See the tokens"), msg("Type sizes, and move tokens on Touban’s own map.")),
    "setBar": (msg("Set a token’s bar"), msg("Type HP into the bars by hand.")),
    "turnOrder": (msg("Read the turn order"), msg("Paste the chat with the initiative rolls.")),
    "setTurnOrder": (msg("Set the turn order"), msg("Fill the tracker with the Initiative macro.")),
}


class LinkScreen(Screen):
    template = "tabletop/link.html"

    def title(self) -> Text:
        return msg("Tabletop link")

    def view(self) -> dict[str, object]:
        return {"link": self.app.tabletop, "abilities": ABILITIES}
