"""The places that a macro can be pasted."""

from collections.abc import Callable

from msgspec import Struct

from touban.dice.pool import MAX_ADVANTAGE, MAX_DICE, Dice
from touban.dice.rolls import Roll
from touban.errors import FieldError, InputError
from touban.macros import bots, foundry, roll20
from touban.macros.card import Card
from touban.text import Language, Text, Translator, msg, msg_in, translator, verbatim
from touban.typed import read_int


class Platform(Struct, frozen=True):
    """A tabletop or a dice bot: its name, its instructions, and what writes a card for it."""

    name: Text
    how_to_paste: Text
    who_sees_private: Text
    emit: Callable[[Card, Translator, bool], str]
    line_by_line: bool = False

    @property
    def can_ask(self) -> bool:
        return not self.line_by_line


_INTO_CHAT = msg("Paste it into the chat box, or save it as a macro.")
_LINE_BY_LINE = msg("Send each line as a message of its own.")
SAVE_AS_SCRIPT = msg("Save it as a macro of the type Script. It cannot be pasted into chat.")
_GM_SEES = msg("Only you and the GM see the result.")
_ROLLER_SEES = msg(
    "The group sees the dice that you ask for. Only you get the result; pass it on to the GM."
)

DEFAULT_PLATFORM = "roll20"
PLATFORMS = {
    "roll20": Platform(verbatim("Roll20"), _INTO_CHAT, _GM_SEES, roll20.write),
    "foundry": Platform(verbatim("Foundry VTT"), _INTO_CHAT, _GM_SEES, foundry.write),
    "sealdice": Platform(msg("SealDice"), _LINE_BY_LINE, _ROLLER_SEES, bots.write_sealdice, True),
    "onedice": Platform(
        verbatim("OlivaDice / OneDice"), _LINE_BY_LINE, _ROLLER_SEES, bots.write_onedice, True
    ),
    "bcdice": Platform(
        verbatim("BCDice / CCFOLIA"), _LINE_BY_LINE, _ROLLER_SEES, bots.write_bcdice, True
    ),
    "hktrpg": Platform(
        verbatim("HKTRPG"),
        msg("Send each line as a message of its own. First, an admin sends “.bc use DiceBot”."),
        msg("The group sees the dice that you ask for. You and the bot’s GMs get the result."),
        bots.write_hktrpg,
        True,
    ),
}


def write(card: Card, platform_id: str, translate: Translator, private: bool = False) -> str:
    """Write a card as the text to paste, or raise `InputError` if the platform cannot do it.

    With `private`, the other players get neither the result nor the card's words.
    """
    if card.secret and not private and PLATFORMS[platform_id].line_by_line:
        raise InputError(
            msg(
                "A bot’s group would read these dice in your message. Roll here, or tick GM only "
                "to send it anyway and hide the result."
            )
        )
    private = private or card.secret
    if not card.questions:
        return PLATFORMS[platform_id].emit(card, translate, private)
    if platform_id == "roll20":
        from touban.macros import roll20_reusable

        return roll20_reusable.write(card, translate, private)
    if platform_id == "foundry":
        from touban.macros import scripts

        return scripts.foundry_reusable(card, translate, private)
    raise InputError(msg("A dice bot cannot ask questions. Use “this roll now” instead."))


def macro(
    dice: Dice, platform: str, name: str = "", *, language: Language = "en", private: bool = False
) -> str:
    """Write the macro that rolls these dice on a platform, titled `name`."""
    if platform not in PLATFORMS:
        raise FieldError("platform", msg("use one of {choices}", choices=tuple(PLATFORMS)))
    read_int(str(dice.count), "count", 0, MAX_DICE)
    read_int(str(dice.advantage), "advantage", -MAX_ADVANTAGE, MAX_ADVANTAGE)
    label = msg_in("macro", "Roll")
    card = Card(name or label, (Roll("roll", label, dice),))
    return write(card, platform, translator(language), private)


def how_to_use(card: Card, platform_id: str) -> Text:
    """Say where the text that `write` gives must be pasted."""
    if card.questions and platform_id == "foundry":
        return SAVE_AS_SCRIPT
    return PLATFORMS[platform_id].how_to_paste
