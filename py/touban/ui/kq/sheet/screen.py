"""A player's sheet."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from touban.dice.pool import Modifier, total
from touban.kq import words
from touban.kq.character import Character, exact
from touban.kq.effects import Situation, Stat
from touban.kq.ladder import BANDS, Band
from touban.kq.mechanics.abilities import abilities, refusal, uses_left
from touban.kq.mechanics.checks import (
    ATTACKS,
    CHECK_NAMES,
    Check,
    CheckId,
    Reading,
    checks,
    readied,
    reading,
    situation_of,
)
from touban.kq.mechanics.costs import PRICES, action_cost, inability
from touban.kq.mechanics.describing import states_by_kind
from touban.kq.mechanics.modifiers import ANY, exact_total, own
from touban.kq.odds import Prospect, prospects_on
from touban.kq.orders import private_text
from touban.kq.settings import DIE
from touban.kq.sheet import Sheet
from touban.kq.skills import MEMO_KINDS
from touban.kq.solo.commands import ACTIONS, Rewrite, ways_to_use
from touban.kq.upkeep import upkeep
from touban.macros.card import Card
from touban.macros.kq.cards import check_card
from touban.saves.document import Document
from touban.saves.library import EXAMPLE_ID
from touban.text import Text, msg, msg_in
from touban.ui.core.address import Address
from touban.ui.core.app import App
from touban.ui.core.latest import Latest
from touban.ui.core.screen import Kept, Screen
from touban.ui.dispatch.dispatcher import Dispatcher
from touban.ui.forms.form import Form
from touban.ui.kq.build_address import build_query
from touban.ui.kq.editor import Editor
from touban.ui.kq.saved import ENGINE, open_sheet
from touban.ui.kq.sheet.composer import Composer
from touban.ui.kq.sheet.gm_code import GmCode, code_for_gm, order_code
from touban.ui.kq.sheet.known_map import draw
from touban.ui.kq.sheet.play import SheetPlay
from touban.ui.kq.vitals import VITALS, gauges
from touban.ui.saves.sharing import Sharing

if TYPE_CHECKING:
    from touban.link.tabletop.messages import ChatMessage

TABS = {
    "play": msg_in("kq", "Play"),
    "pack": msg_in("kq", "Pack"),
    "orders": msg_in("kq", "Orders"),
    "map": msg_in("kq", "Map"),
    "gm": msg_in("kq", "Codes"),
    "edit": msg_in("kq", "Edit"),
}
_ATTACK_NUMBERS = (
    Stat.INITIAL,
    Stat.HIT,
    Stat.CRIT,
    Stat.ATTACK,
    Stat.ATTACK_PERCENT,
    Stat.DAMAGE_PERCENT,
    Stat.STUN,
)
_DEFENCE_NUMBERS = (Stat.EVADE, Stat.ARMOUR, Stat.DEFENCE, Stat.DEFENCE_PERCENT)


class SheetScreen(Screen):
    template = "kq/sheet.html"
    hears_earlier_chat = True
    tabs = TABS
    document: Document[Sheet, Text]
    tab: Kept[str] = "play"
    attack: Kept[str] = Check.ATTACK

    def __init__(self, app: App, sheet_id: str) -> None:
        super().__init__(app)
        self.document = document = open_sheet(app, sheet_id)
        dispatcher = Dispatcher(document, ENGINE)
        self.play = SheetPlay(app, dispatcher)
        self.composer = Composer(app, dispatcher)
        self.gm = GmCode(app, dispatcher)
        self.editor = Editor(
            app, lambda: document.value, lambda sheet, title: dispatcher.do(title, Rewrite(sheet))
        )
        self.sharing = Sharing(app, document)
        self._view: Latest[dict[str, object]] = Latest()
        self._odds: Latest[dict[Band, Prospect]] = Latest()

    def own_records(self) -> tuple[str, ...]:
        return (self.document.key,)

    def title(self) -> Text | str:
        return self.document.value.character.name or msg("Unnamed character")

    def view(self) -> dict[str, object]:
        sheet = self.document.value
        self.play.catch_up()
        self.attack = self._check()
        if sheet.over and self.tab == "orders":
            self.tab = "play"
        return self._view.of(sheet, lambda: self._read(sheet))

    def _read(self, sheet: Sheet) -> dict[str, object]:
        character, settings = sheet.character, sheet.settings
        return {
            "sheet": sheet,
            "character": character,
            "is_example": self.document.id == EXAMPLE_ID,
            "tabs": {
                id: name for id, name in self.tabs.items() if id != "orders" or not sheet.over
            },
            "words": words,
            "prices": PRICES,
            "vitals": VITALS,
            "actions": ACTIONS,
            "ways_to_use": ways_to_use,
            "gauges": gauges(character, settings),
            "states": list(states_by_kind(character, settings)),
            "inability": inability(character, settings),
            "abilities": [
                (each, uses_left(character, each), refusal(character, settings, each))
                for each in abilities(character).values()
            ],
            "memos": {memo.key: MEMO_KINDS[memo.key].on_sheet for memo in sheet.memos},
            "costs": {action: action_cost(character, settings, action) for action in PRICES},
            "tonight": upkeep(character, settings),
            "order_lines": private_text(sheet)[1:],
            "code_for_gm": code_for_gm,
            "order_code": order_code,
            "drawing_of": draw,
            "exact": exact,
            "total": total,
        }

    def attack_view(self) -> dict[str, object]:
        character, check = self.play.character, self._check()
        ready = readied(character, check)
        weighed = (self.document.value, check, self.play.evasion)
        odds = self._odds.of(weighed, lambda: prospects_on(*weighed))
        rolled = self.play.attack_die()
        return {
            "kinds": [(each, CHECK_NAMES[each]) for each in checks(character) if each in ATTACKS],
            "card": check_card(self.document.value, check),
            "numbers": self._numbers(ready, _ATTACK_NUMBERS, situation_of(ready, check)),
            "lucky": any(each.chance != Fraction(len(each.faces), DIE) for each in odds.values()),
            "odds": [
                (band, BANDS[band], each, rolled in each.faces) for band, each in odds.items()
            ],
        }

    def other_rolls(self) -> list[tuple[Reading, Card]]:
        character, settings = self.play.character, self.document.value.settings
        return [
            (reading(character, settings, check), check_card(self.document.value, check))
            for check in checks(character)
            if check not in ATTACKS
        ]

    def defence(self) -> dict[Stat, tuple[Fraction, tuple[Modifier, ...]]]:
        return self._numbers(self.play.character, _DEFENCE_NUMBERS, ANY)

    def builder_address(self) -> str:
        sheet = self.document.value
        query = build_query(sheet.character.build, sheet.settings)
        return str(
            Address(("kq", "build")).changed(
                **query, name=sheet.character.name, sheet=self.document.id
            )
        )

    def on_pasted(self, form: Form) -> None:
        self.gm.paste(form.text())
        self.tab = "play"

    def on_piece(self, _form: Form) -> None:
        from touban.macros.ccfolia import HOW_TO_PASTE, write_piece
        from touban.ui.kq.sheet.piece import character_piece

        piece = character_piece(self.document.value)
        self.app.copy(write_piece(piece, self.app.translate, self.app.frame.private), HOW_TO_PASTE)

    def hear_chat(self, messages: "Sequence[ChatMessage]") -> None:
        self.play.resolver.hear_chat([each for each in messages if each.own])
        self.gm.hear_chat(messages)

    def on_tab(self, form: Form) -> None:
        self.tab = form.choice("value", msg("Page"), TABS)

    def on_attack(self, form: Form) -> None:
        self.attack = form.choice("value", msg("Kind of attack"), ATTACKS)

    def _check(self) -> CheckId:
        """Give the chosen kind of attack, or the plain one once that is no longer open."""
        return next((e for e in checks(self.play.character) if e == self.attack), Check.ATTACK)

    def _numbers(
        self, character: Character, stats: tuple[Stat, ...], situation: Situation
    ) -> dict[Stat, tuple[Fraction, tuple[Modifier, ...]]]:
        reasons = {
            stat: own(character, self.document.value.settings, stat, situation) for stat in stats
        }
        return {stat: (exact_total(each), each) for stat, each in reasons.items()}
