"""What the GM can do outside the rules. None of it costs a player anything."""

from typing import Literal

from touban.kq.body import BodyPart
from touban.kq.character import Character
from touban.kq.effects import Buff, Count, Hundredths, Name, Note, PlusHundredths, Quantity, Talent
from touban.kq.game.commands.players import Command
from touban.kq.game.state import Marks, OrderSteps, SentSheet, Spots
from touban.kq.items import TRAP_DAMAGE, TRAP_EVADE, TRAP_TRIGGER, Item
from touban.kq.settings import Settings
from touban.kq.sheet import Orders
from touban.text import Language


class PlayerEdit(Command, frozen=True):
    player: int


class AreaEdit(Command, frozen=True):
    area: int


class AddPlayer(Command, frozen=True):
    """A build that leaves its talent to the d5 has it rolled now."""

    character: Character
    area: int


class RemovePlayer(PlayerEdit, frozen=True):
    pass


class SetCharacter(PlayerEdit, frozen=True):
    """Overrule anything on a character at once."""

    character: Character


class ChangeCharacter(PlayerEdit, frozen=True):
    """更换角色, which costs a talent grade."""

    character: Character


class Overrule(PlayerEdit, frozen=True):
    """HP and satiety are in hundredths. None leaves a number alone."""

    hp: PlusHundredths | None = None
    sp: Count | None = None
    ap: Count | None = None
    cp: Count | None = None
    satiety: Hundredths | None = None


class SetStates(PlayerEdit, frozen=True):
    wounds: tuple[BodyPart, ...] = ()
    poisoned: bool = False
    stunned: bool = False
    hidden: bool = False
    disguised: bool = False


class PutInArea(PlayerEdit, frozen=True):
    to: int


class GrantItem(PlayerEdit, frozen=True):
    template: int
    count: Quantity | None = None
    poisoned: bool = False


class TakeItem(PlayerEdit, frozen=True):
    item: int
    count: Quantity | None = None


class GrantTalent(PlayerEdit, frozen=True):
    """Add a talent, or replace the one of that name. With `skill`, it is that skill's text."""

    talent: Talent


class GrantBuff(PlayerEdit, frozen=True):
    buff: Buff


class RemoveBuff(PlayerEdit, frozen=True):
    buff: str


class SpringTrap(PlayerEdit, frozen=True):
    """A trap of the GM's, which needs no roll."""

    damage: PlusHundredths = TRAP_DAMAGE


class Reveal(PlayerEdit, frozen=True):
    """Let a player notice another, whatever the dice said."""

    target: int
    both_ways: bool = True
    masked: bool = False


class SetKnown(PlayerEdit, frozen=True):
    known: tuple[int, ...] = ()


class StartFight(PlayerEdit, frozen=True):
    """A meeting in which `player` has the initiative."""

    target: int


class LetPass(PlayerEdit, frozen=True):
    """No ambush follows, so a waiting move goes on. `player` is on either side of it."""


class GiveTurn(PlayerEdit, frozen=True):
    pass


class EndFight(PlayerEdit, frozen=True):
    pass


class Spare(PlayerEdit, frozen=True):
    """A player passes up an ambush, a pursuit, or a free step in a fight. Nobody is told."""


class ReceiveOrder(PlayerEdit, frozen=True):
    """Words are added to a player's orders, which keep their place."""

    text: Note = ""


class PostOrder(PlayerEdit, frozen=True):
    """Orders replace a player's earlier ones, but for the steps that have been played.

    With `standing`, they replace the standing orders too. `marks` are remembered as seen.
    With `adds`, they are only words, which join the earlier orders.
    """

    orders: Orders
    standing: bool = True
    marks: Marks = ()
    adds: bool = False


class ConfirmSteps(PlayerEdit, frozen=True):
    """The words of an order are dealt with, and these steps take their place."""

    steps: OrderSteps = ()


class SetUnderway(PlayerEdit, frozen=True):
    """While orders are under way, their player is sent nothing of them until they meet someone."""

    underway: bool = True


class MarkStep(PlayerEdit, frozen=True):
    """A move that is `bound_for` an area counts as played only once its player is there.

    It has got no further if they are still where it `set_out` from.
    """

    step: int
    progress: Literal["open", "played", "skipped"] = "played"
    bound_for: int = 0
    set_out: int = 0


class EditOrder(PlayerEdit, frozen=True):
    text: Note


class SetStanding(PlayerEdit, frozen=True):
    standing_response: Literal["none", "dodge", "defend"] = "none"
    guard_with: str = ""
    strike_back: bool = False
    pursue: bool = False
    flee_at: PlusHundredths = 0
    second_die_below: Count | None = None


class MoveOrder(PlayerEdit, frozen=True):
    by: int


class FinishOrder(PlayerEdit, frozen=True):
    done: bool = True


class WithdrawOrder(PlayerEdit, frozen=True):
    pass


class MarkSent(PlayerEdit, frozen=True):
    """The player has been sent their report, with any update of their `sheet`, or that alone."""

    sheet: SentSheet | None = None
    sheet_only: bool = False


class Tell(Command, frozen=True):
    """The GM's own words, for some players or, with none named, for all."""

    text: Note
    listeners: tuple[int, ...] = ()


class AddArea(Command, frozen=True):
    """With no position, it takes a free one, beside its first exit if it has any."""

    name: Name
    exits: tuple[int, ...] = ()
    description: Note = ""
    spots: Spots = ()
    x: int | None = None
    y: int | None = None


class EditArea(AreaEdit, frozen=True):
    name: Name
    exits: tuple[int, ...] = ()
    description: Note = ""
    spots: Spots = ()
    note: Note = ""


class MoveArea(AreaEdit, frozen=True):
    x: int
    y: int


class RemoveArea(AreaEdit, frozen=True):
    pass


class AddLoot(AreaEdit, frozen=True):
    template: int
    count: Quantity | None = None
    needs: Count = 100
    spot: str = ""
    poisoned: bool = False


class RemoveThing(AreaEdit, frozen=True):
    thing: int


class AddTrap(AreaEdit, frozen=True):
    name: Name = ""
    trigger: Count = TRAP_TRIGGER
    evade: Count = TRAP_EVADE
    damage: PlusHundredths = TRAP_DAMAGE
    poisons: bool = False
    lasting: bool = False


class RemoveTrap(AreaEdit, frozen=True):
    trap: int


class SaveTemplates(Command, frozen=True):
    """Add item templates, replacing those of the same names."""

    templates: tuple[Item, ...]


class EditTemplate(Command, frozen=True):
    """Put this item in the place of the template that has its id."""

    template: Item


class RemoveTemplate(Command, frozen=True):
    template: int


class SetSettings(Command, frozen=True):
    settings: Settings


class SetLanguage(Command, frozen=True):
    language: Language | None


class RenameGame(Command, frozen=True):
    name: Name


class EndRound(Command, frozen=True):
    """`round` is the one meant. Ending one in which nothing was played needs `again`."""

    round: int
    again: bool = False
