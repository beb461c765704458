"""What a player does to their own character from the sheet."""

from collections.abc import Iterator

from msgspec.structs import replace

from touban.dice.rolls import Outcome
from touban.errors import FieldError
from touban.fields import Field
from touban.kq.body import BodyPart
from touban.kq.character import Character
from touban.kq.effects import HUNDREDTHS
from touban.kq.game.commands import gm, players
from touban.kq.items import Item, ItemKind, Slot
from touban.kq.ladder import BANDS, Band
from touban.kq.mechanics.abilities import abilities
from touban.kq.mechanics.checks import CHECK_NAMES, Check
from touban.kq.mechanics.costs import PRICES
from touban.kq.sheet import Sheet
from touban.kq.skills import MEMO_KINDS, buff_name
from touban.kq.skills.skill import ME
from touban.kq.solo import commands
from touban.kq.solo.commands import (
    ACTIONS,
    STRIKES,
    HitResponse,
    SheetCommand,
    TakeHit,
    Threat,
    ways_to_use,
)
from touban.kq.steps import Verb
from touban.kq.upkeep import shown
from touban.kq.words import ITEM_KINDS, PARTS
from touban.text import Text, msg, msg_in, verbatim
from touban.ui.core.app import App
from touban.ui.core.screen import Kept, Part
from touban.ui.dispatch.dispatcher import Request
from touban.ui.forms.fields import read_control
from touban.ui.forms.form import Form
from touban.ui.kq.dice import DiscreetResolver
from touban.ui.kq.saved import SheetDispatcher
from touban.ui.kq.vitals import read_vital

THREATS: dict[str, Text] = {
    Threat.FISTS: msg("Bare hands"),
    **{
        Threat(kind): ITEM_KINDS[kind]
        for kind in (ItemKind.BLUNT, ItemKind.BLADE, ItemKind.THROWN, ItemKind.GUN)
    },
    **{threat: CHECK_NAMES[skill] for threat, skill in commands.SHOT_THREATS.items()},
    Threat.TRAP: msg("A trap, or other harm"),
}
ANSWERS: dict[HitResponse, Text] = {
    "none": msg("Do nothing"),
    "dodge": PRICES[Verb.DODGE].name,
    "defend": PRICES[Verb.DEFEND].name,
    "cover_dodge": PRICES[Verb.COVER_DODGE].name,
    "cover_defend": PRICES[Verb.COVER_DEFEND].name,
    "surprised": msg("Ambushed or betrayed"),
}
# By the names of their boxes
_HIT = {
    "threat": Field("threat", msg("Hit by"), THREATS),
    "result": Field("result", msg("Result"), BANDS),
    "part": Field("parts.0", msg("Aimed at"), PARTS),
    "answer": Field("answer", msg("Your response"), ANSWERS),
    "second_part": Field("parts.1", msg("And at"), {None: verbatim("—"), **PARTS}),
    "stuns": Field("stuns", msg_in("kq", "Stunned")),
    "amount": Field("damage", msg("Damage taken"), parts=HUNDREDTHS, low=0),
    "power": Field("power", msg("Or their attack power")),
}
_TRAP_RESULT = replace(_HIT["result"], options={Band.HIT: msg("Caught"), Band.MISS: msg("Evaded")})
_USUAL_HIT = {"threat": Threat.FISTS, "result": Band.HIT, "part": BodyPart.BODY}


class SheetPlay(Part):
    """`hit` holds what has been entered so far about a hit that is being taken.

    It ends with the round, and the target's `evasion` with the round or the fight.
    """

    hit_type, attack_type = TakeHit, commands.MakeAttack
    evasion_field = Field("evasion", msg("Target’s evasion"))
    hit: Kept[dict[str, str]]
    evasion: Kept[int] = 0
    _moment: Kept[tuple[int, bool]] = (0, False)  # The round, and whether in a fight

    def __init__(self, app: App, dispatcher: SheetDispatcher) -> None:
        super().__init__(app)
        self.hit = {}
        self.resolver = DiscreetResolver(app, dispatcher, self._applied)
        self._dispatcher = dispatcher

    @property
    def character(self) -> Character:
        return self._dispatcher.state.character

    def catch_up(self) -> None:
        """Drop what was entered for a round or a fight that is over, however it ended."""
        sheet, (day, fought) = self._dispatcher.state, self._moment
        if sheet.round != day:
            self.hit = {}
        if sheet.round != day or (fought and not sheet.fighting):
            self.evasion = 0
        self._moment = sheet.round, sheet.fighting

    def hit_boxes(self) -> Iterator[tuple[str, Field, str]]:
        """List the boxes that apply to the hit being entered, each with what it holds."""
        entered = _USUAL_HIT | self.hit
        threat = entered["threat"]
        applies = {
            "part": threat != Threat.TRAP,
            "answer": threat not in (Threat.TRAP, *commands.SHOT_THREATS),
            "second_part": threat == Threat.BLADE,
            "stuns": threat == Threat.BLUNT,
        }
        for name, field in (
            _HIT | {"result": _TRAP_RESULT} if threat == Threat.TRAP else _HIT
        ).items():
            if applies.get(name, True):
                yield name, field, entered.get(name, "")

    def attack_die(self) -> int | None:
        """Give the die of the attack that is being made, once it is known."""
        steps = self.resolver.progress().steps
        return next((step.total for step in steps if step.roll.key == f"attack.p{ME}"), None)

    def on_number(self, form: Form) -> None:
        self._start(*read_vital(form, ME, self.character, self._dispatcher.state.settings))

    def on_evasion(self, form: Form) -> None:
        """It counts for an attack that is being rolled too, whose dice stand."""
        self.evasion = self.evasion_field.read(commands.MakeAttack, form.text().strip() or "0")
        request, entered = self.resolver.request, self.resolver.entered
        if request and isinstance(attack := request.commands[0], commands.MakeAttack):
            self._start(request.title, attack)
            self.resolver.entered = entered

    def on_strike(self, form: Form) -> None:
        check = form.choice("value", msg("Kind of attack"), STRIKES)
        self._start(CHECK_NAMES[check], STRIKES[check])
        if form.flag("roll"):
            self.resolver.on_roll_rest(form)

    def on_action(self, form: Form) -> None:
        """A response opens the hit that it answers."""
        action = Verb(form.text())
        if isinstance(command := ACTIONS[action], TakeHit):
            self.hit["answer"] = command.answer
            self.app.host.focus("#kq-hit [name=amount]")
        else:
            self._start(PRICES[action].name, command)

    def on_describe_hit(self, form: Form) -> None:
        self.hit = {name: form.text(name) for name in _HIT if form.text(name)}

    def on_damage(self, form: Form) -> None:
        hit = _read_hit(form)
        title = msg("Take a hit")
        if hit.damage:
            title = msg("Take {amount} damage", amount=shown(hit.damage))
        self._start(title, hit)

    def on_meet(self, _form: Form) -> None:
        self._start(CHECK_NAMES[Check.ENCOUNTER], commands.Meet())

    def on_lose_turn(self, _form: Form) -> None:
        self._start(msg("Lose the turn"), commands.LoseTurn())

    def on_end_turn(self, _form: Form) -> None:
        self._start(msg_in("kq", "End my turn"), commands.EndTurn())

    def on_fighting(self, form: Form) -> None:
        title = msg("In a fight") if form.flag() else msg("The fight is over.")
        self._start(title, commands.SetFighting(form.flag()))

    def on_wound(self, form: Form) -> None:
        part, wounds = BodyPart(form.text()), self.character.wounds
        if part in wounds:
            title = msg("Cure a wound: {part}", part=PARTS[part])
            self._set_states(title, wounds=tuple(each for each in wounds if each is not part))
        else:
            self._set_states(msg("Take a wound: {part}", part=PARTS[part]), wounds=(*wounds, part))

    def on_poisoned(self, form: Form) -> None:
        title = msg("Edit: {field}", field=msg_in("kq", "Poisoned"))
        self._set_states(title, poisoned=form.flag())

    def on_use(self, form: Form) -> None:
        ability = abilities(self.character)[form.text()]
        _, command = ways_to_use(self.character, ability.key)[form.text("way")]
        self._start(msg("Use {skill}", skill=ability.name), command)
        if ability.aimed and not form.text("way"):
            self.app.tell(msg("Paid for. Tell the GM your target or choice."))

    def on_disarm(self, form: Form) -> None:
        buff = next(each for each in self.character.armed if each.key == form.text())
        self._start(msg("End {effect}", effect=buff_name(buff)), gm.RemoveBuff(ME, buff.key))

    def on_forget(self, form: Form) -> None:
        kind = MEMO_KINDS[form.text()]
        self._start(msg("End {effect}", effect=kind.on_sheet or ""), commands.ForgetMemo(kind.key))

    def on_equip(self, form: Form) -> None:
        item, slot = self._item(form), Slot(form.text())
        equip = players.Equip(ME, item.id, off_hand=slot is Slot.OFF)
        command = players.Unequip(ME, item.id) if item.slot is slot else equip
        self._start(msg("Equip or stow {item}", item=item.name), command)

    def on_item(self, form: Form) -> None:
        item, deed = self._item(form), form.text()
        deeds: dict[str, tuple[Text, SheetCommand]] = {
            "consume": (msg("Consume {item}", item=item.name), players.Use(ME, item.id)),
            "reload": (msg("Reload {item}", item=item.name), players.Reload(ME, item.id)),
            "wear": (msg("Wear down {item}", item=item.name), commands.WearItem(item.id)),
            "fire": (msg("Fire {item}", item=item.name), commands.FireOnce(item.id)),
            "drop": (msg("Drop {item}", item=item.name), players.Drop(ME, item.id, 1)),
            "stash": (PRICES[Verb.STASH].name, players.Stash(ME, item.id)),
            "poison": (PRICES[Verb.POISON].name, players.Poison(ME, item.id)),
        }
        self._start(*deeds[deed])
        if deed == "wear" and item.durability is not None and item.durability <= 1:
            self.app.tell(msg("{item} breaks.", item=item.name))

    def on_end_round(self, _form: Form) -> None:
        day = self._dispatcher.state.round
        self._start(msg("End round {n}", n=day), gm.EndRound(day))
        self.app.tell(msg("Round {n} begins.", n=day + 1), msg("Undo"), "frame.undo")

    def _start(self, title: Text, command: SheetCommand) -> None:
        if isinstance(command, commands.MakeAttack):
            command = replace(command, evasion=self.evasion)
        self.resolver.start(title, command)

    def _applied(self, request: Request[SheetCommand], outcome: Outcome[Sheet, Text]) -> None:
        if isinstance(request.commands[0], TakeHit):
            self.hit = {}
        if outcome.events:
            report = verbatim(" ".join(map(self.app.translate, outcome.events)))
            self.app.tell(report, msg("Undo"), "frame.undo")

    def _set_states(self, title: Text, **changes: object) -> None:
        now = self.character
        states = gm.SetStates(ME, now.wounds, now.poisoned, now.loses_turn or now.loses_response)
        self._start(title, replace(states, **changes))

    def _item(self, form: Form) -> Item:
        return self.character.item(int(form.text("item")))


def _read_hit(form: Form) -> TakeHit:
    values = {
        field.path: read_control(field, TakeHit, form, name)
        for name, field in _HIT.items()
        if form.text(name).strip()
    }
    parts = dict.fromkeys(filter(None, (values.pop("parts.0", None), values.pop("parts.1", None))))
    if values.get("result") is not Band.MISS and values.keys().isdisjoint(("damage", "power")):
        raise FieldError(_HIT["amount"].label, msg("write the damage, or else their attack power"))
    return TakeHit(parts=tuple(parts), **values)
