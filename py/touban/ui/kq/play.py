"""What a player does to their own character from the sheet."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from touban.kq import gear
from touban.kq.abilities import abilities, activate, take_damage
from touban.kq.body import BodyPart
from touban.kq.character import Character, to_hundredths
from touban.kq.costs import PRICES, Action, require_able
from touban.kq.effects import MAX_AMOUNT
from touban.kq.health import cure, wound
from touban.kq.items import Item, Slot
from touban.kq.settings import Settings
from touban.kq.sheet import Sheet, Step
from touban.kq.skills import buff_name
from touban.kq.solo.budget import after_step
from touban.kq.upkeep import shown, upkeep
from touban.kq.words import PARTS
from touban.saves.document import Document
from touban.text import Text, msg
from touban.ui.core.screen import Part
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.ui.core.app import App


class Play(Part):
    def __init__(self, app: "App", document: Document[Sheet, Text]) -> None:
        super().__init__(app)
        self._document = document

    @property
    def character(self) -> Character:
        return self._document.value.character

    @property
    def settings(self) -> Settings:
        return self._document.value.settings

    def keep(self, character: Character, label: Text) -> None:
        self._document.commit(replace(self._document.value, character=character), label)

    def on_damage(self, form: Form) -> None:
        damage = to_hundredths(form.number("amount", msg("Damage taken"), 0, MAX_AMOUNT))
        label = msg("Take {amount} damage", amount=shown(damage))
        self.keep(take_damage(self.character, self.settings, damage), label)

    def on_wound(self, form: Form) -> None:
        part = BodyPart(form.text())
        if part in self.character.wounds:
            self.keep(cure(self.character, part), msg("Cure a wound: {part}", part=PARTS[part]))
        else:
            self.keep(wound(self.character, part), msg("Take a wound: {part}", part=PARTS[part]))

    def on_action(self, form: Form) -> None:
        action = Action(form.text())
        after = after_step(self._document.value, Step(action))
        self._document.commit(after, PRICES[action].name)

    def on_use(self, form: Form) -> None:
        character = activate(self.character, self.settings, form.text())
        ability = abilities(character)[form.text()]
        self.keep(character, msg("Use {skill}", skill=ability.name))
        if ability.aimed:
            self.app.tell(msg("Paid for. Tell the GM your target or choice."))

    def on_disarm(self, form: Form) -> None:
        armed, index = self.character.armed, int(form.text())
        character = replace(self.character, armed=armed[:index] + armed[index + 1 :])
        self.keep(character, msg("End {effect}", effect=buff_name(armed[index])))

    def on_equip(self, form: Form) -> None:
        item, slot = self._item(form), Slot(form.text())
        character = gear.equip(self.character, item.id, None if item.slot is slot else slot)
        self.keep(character, msg("Equip or stow {item}", item=item.name))

    def on_consume(self, form: Form) -> None:
        item = self._item(form)
        require_able(self.character, self.settings)
        character = gear.consume(gear.remove_item(self.character, item.id, 1), self.settings, item)
        self.keep(character, msg("Consume {item}", item=item.name))

    def on_reload(self, form: Form) -> None:
        item = self._item(form)
        self.keep(gear.reload(self.character, item.id), msg("Reload {item}", item=item.name))

    def on_wear(self, form: Form) -> None:
        item = self._item(form)
        self.keep(gear.wear(self.character, item.id), msg("Wear down {item}", item=item.name))
        if item.durability is not None and item.durability <= 1:
            self.app.tell(msg("{item} breaks.", item=item.name))

    def on_fire(self, form: Form) -> None:
        item = self._item(form)
        character = gear.replace_item(self.character, replace(item, loaded=max(0, item.loaded - 1)))
        self.keep(character, msg("Fire {item}", item=item.name))

    def on_drop(self, form: Form) -> None:
        item = self._item(form)
        self.keep(gear.remove_item(self.character, item.id, 1), msg("Drop {item}", item=item.name))

    def on_end_round(self, _form: Form) -> None:
        sheet = self._document.value
        character, _ = upkeep(sheet.character, sheet.settings)
        label = msg("End round {n}", n=sheet.round)
        self._document.commit(replace(sheet, character=character, round=sheet.round + 1), label)
        self.app.tell(msg("Round {n} begins.", n=sheet.round + 1), msg("Undo"), "frame.undo")

    def _item(self, form: Form) -> Item:
        return self.character.item(int(form.text("item")))
