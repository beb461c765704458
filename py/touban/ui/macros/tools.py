"""What runs inside the tabletop, and the way to each macro pack."""

from collections.abc import Callable

from msgspec import Struct

from touban.d2.settings import Settings
from touban.macros.d2 import grapple
from touban.macros.scripts import foundry_document
from touban.saves.files import file_name
from touban.text import Text, Translator, msg, msg_in
from touban.ui.core.screen import Screen
from touban.ui.d2.saved import open_settings
from touban.ui.forms.form import Form


class Tool(Struct, frozen=True):
    name: Text
    summary: Text
    write: Callable[[Settings, Translator, bool], str]
    file: str = ""  # The extension of its download, if it is a script.
    game: str = "d2"


def _d2_attack(settings: Settings, translate: Translator, private: bool) -> str:
    from touban.macros.d2.attack import foundry_script

    return foundry_script(settings, translate, private)


def _kq_attack(_settings: Settings, translate: Translator, private: bool) -> str:
    from touban.macros.kq.cards import anyones_attack_card
    from touban.macros.scripts import foundry_reusable

    return foundry_reusable(anyones_attack_card(), translate, private)


TOOLS = {
    "roll20": {
        "plain": Tool(
            msg("Grapple by size, on any account"),
            msg(
                "Asks for the two sizes and marks the verdict. "
                "Paste it into chat, or save it in Collections."
            ),
            grapple.plain_macro,
        ),
        "worded": Tool(
            msg("Grapple by size, in words"),
            msg(
                "Says the verdict as a sentence. Paste it into chat, or save it as a character’s "
                "Ability: reopening it in Collections breaks it."
            ),
            grapple.worded_macro,
        ),
        "mod": Tool(
            msg("Grapple from the tokens, with Pro"),
            msg(
                "A Mod script. Select the grappler, click its grapple button, then click the "
                "target. It reads both sizes from the grid, and rolls if the dice decide."
            ),
            grapple.roll20_mod,
            "js",
        ),
    },
    "foundry": {
        "grapple": Tool(
            msg("Grapple from the tokens"),
            msg(
                "Select the grappler, target the other token, and run it. It reads both sizes, "
                "and rolls if the dice decide."
            ),
            grapple.foundry_script,
            "json",
        ),
        "d2_attack": Tool(
            msg_in("macro", "d2 attack"),
            msg("Asks for both sides’ dice, rolls only what is needed, and says the damage."),
            _d2_attack,
            "json",
        ),
        "kq_attack": Tool(
            msg_in("macro", "KQ attack"),
            msg("Asks for the modifiers, rolls the d200, and says miss, graze, hit or crit."),
            _kq_attack,
            "json",
            "kq",
        ),
    },
}

_PACKS = (
    ("d2_character", "d2", msg("d2 characters")),
    ("d2_encounter", "d2/table", msg("d2 fights")),
    ("kq_character", "kq", msg("KQ characters")),
)


class ToolsScreen(Screen):
    template = "macros/tools.html"

    def title(self) -> Text:
        return msg("Macros")

    def view(self) -> dict[str, object]:
        return {
            "tools": [(id, tool, self._text(tool)) for id, tool in self._tools().items()],
            "packs": [(path, name, self.app.library.entries(kind)) for kind, path, name in _PACKS],
        }

    def on_download(self, form: Form) -> None:
        tool = self._tools()[form.choice("value", msg("Macros"), self._tools())]
        name, content = self.app.translate(tool.name), self._text(tool)
        if tool.file == "json":
            content = foundry_document(name, content, is_script=True)
        self.app.host.download(file_name(name, tool.file), content.encode(), "text/plain")

    def _tools(self) -> dict[str, Tool]:
        return TOOLS.get(self.app.frame.platform, {})

    def _text(self, tool: Tool) -> str:
        settings = open_settings(self.app).value
        return tool.write(settings, self.app.translate, self.app.frame.is_private(tool.game))
