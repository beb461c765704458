"""Declaring a move: who makes it, on whom, with what spent and what overruled."""

from contextlib import suppress

from msgspec import Struct, field
from msgspec.structs import replace

from touban.d2.fight.commands import Act, Called, Command, Sunder, Tweak, Walk
from touban.d2.fight.move import Targets
from touban.d2.fight.turns.economy import has_turn
from touban.errors import RuleError
from touban.grid.tiles import Tile
from touban.text import Text, msg
from touban.ui.core.latest import Latest
from touban.ui.core.screen import Kept
from touban.ui.d2.play import WALKED
from touban.ui.d2.table.declaring import options
from touban.ui.d2.table.declaring.declared import Declared
from touban.ui.d2.table.fight import FightOutcome, FightPart, SavedFight, TableResolver
from touban.ui.dispatch.dispatcher import Request
from touban.ui.dispatch.resolver import Entered
from touban.ui.forms.fields import applied, named_field, read_control
from touban.ui.forms.form import Form


class Call(Struct):
    """The players' part in a move at a live table. One that `goes` needs no more from the GM.

    The dice of those who have `answered` roll themselves.
    """

    answered: set[int]
    goes: bool
    from_seat: bool = False


class Declaration(Struct):
    """A move being declared. One that the GM `asked` for is not a guess.

    `entered` holds what was entered for it, while another move interrupts it. It ends with the
    turn, unless it `outlasts` that.
    """

    command: Act
    asked: bool
    targeted: bool
    entered: Entered = field(default_factory=Entered)
    call: Call | None = None
    outlasts: bool = False


class ActionPanel(FightPart):
    """An interrupt is a draft on top of another, which is taken up again afterwards."""

    drawer: Kept[str] = ""
    listing_moves: Kept[bool] = False
    _drafts: Kept[list[Declaration]]
    _turn: Kept[tuple[int, int | None] | None] = None
    _favourites: Kept[dict[int, int]]

    def __init__(self, fight: SavedFight) -> None:
        super().__init__(fight)
        self.resolver = TableResolver(self.app, fight.dispatcher, self._done, self._request)
        self._drafts, self._favourites = [], {}
        self._declared = Latest[Declared]()

    @property
    def declared(self) -> Declared:
        """Raises only when the fight is empty."""
        encounter = self.encounter
        if self._turn != (encounter.round, encounter.active):
            self._turn = encounter.round, encounter.active
            self._start_afresh()
        while self._drafts:
            draft = self._drafts[-1]
            # An undo or an edit may have taken away something that it names.
            with suppress(RuleError):
                return self._read(draft)
            self._drop()
        self._begin_guess()
        return self._read(self._drafts[-1])

    @property
    def drafts(self) -> list[Declaration]:
        assert self.declared
        return self._drafts

    @property
    def draft(self) -> Declaration:
        return self.drafts[-1]

    @property
    def interrupts(self) -> bool:
        return self.draft is not self._drafts[0]

    @property
    def idle(self) -> bool:
        """Whether the one whose turn it is has nothing left to do but end it."""
        return not self.draft.asked and self.declared.no_time is not None

    def drop_strays(self) -> None:
        present = {each.id for each in self.encounter.combatants}
        self.resolver.drop_strays(present, (each.entered for each in self._drafts))

    def aim_at(self, who: int) -> None:
        if self.declared.attempt.move.targets is Targets.NONE:
            self.draft.command = self._opening_move(self.draft.command.actor)
        attempt, draft = self.declared.attempt, self.draft
        targets = [each.id for each in attempt.targets]
        guessed = not draft.targeted and not attempt.move.finds_targets
        if attempt.move.targets is not Targets.MANY or guessed:
            targets = [who]
        else:
            targets = (
                [each for each in targets if each != who] if who in targets else [*targets, who]
            )
        draft.targeted = True
        self._change(targets=tuple(targets))

    def keep_targets(self) -> None:
        """Stop guessing, as a walk may bring someone else nearer."""
        draft, targets = self.draft, self.declared.attempt.act.targets
        draft.command, draft.targeted = replace(draft.command, targets=targets), True

    def aim_at_tile(self, tile: Tile) -> None:
        """Where a dash ends or an area is centred. The grid then finds the targets afresh."""
        self._change(to=tile, targets=())

    def hand_to(self, who: int, move: str = "", targets: tuple[int, ...] = ()) -> None:
        """Let anyone act, keeping what was being declared for afterwards."""
        assert self.declared
        while not move and self._drafts[1:]:
            self._drop()
        if move or who != self._drafts[0].command.actor:
            self._begin(Act(who, move, targets) if move else self._opening_move(who), asked=True)
        self.listing_moves = False

    def hand_over(self, command: Act) -> None:
        """Take up a move that was declared elsewhere, keeping what was being declared here."""
        assert self.declared
        self._begin(command, asked=True)
        self.listing_moves = False

    def keep_interrupts(self) -> None:
        """Let what others are doing outlast the turn, which its player is ending."""
        for each in self.drafts:
            each.outlasts = each.command.actor != self.encounter.active

    def declare(self, command: Act, *, asked: bool = False) -> None:
        """Make this the move being declared. Targets that were only guessed stay guesses."""
        before = self.declared.attempt.act
        if command.actor != before.actor:
            self.hand_to(command.actor, command.move, command.targets)
        draft = self.draft
        if (command.actor, command.targets) != (before.actor, before.targets):
            draft.targeted = bool(command.targets)
        elif not draft.targeted:
            command = replace(command, targets=())
        draft.command = command
        draft.asked = draft.asked or asked or self.declared.no_time is not None
        self.listing_moves = False

    def finish(self, made: Act) -> None:
        """Put away the move that was made. Its maker's next starts from the same target."""
        self._drop()
        if made.targets:
            self._favourites[made.actor] = made.targets[0]

    def on_actor(self, form: Form) -> None:
        self.hand_to(self.fight.named(form, "value").id)

    def on_back(self, _form: Form) -> None:
        self._drop()
        self.app.host.focus("#panel")

    def on_list_moves(self, _form: Form) -> None:
        self.listing_moves = not self.listing_moves

    def on_move(self, form: Form) -> None:
        draft, before = self.draft, self.declared.attempt
        self._drop()
        self._begin(Act(draft.command.actor, form.text()), asked=True)
        wanted = self.declared.candidates
        kept = [each for each in wanted if draft.targeted and each.combatant in before.targets]
        if kept and not self.declared.attempt.move.finds_targets:
            self.aim_at(kept[0].combatant.id)
        self.listing_moves = False
        self.app.host.focus("#moves [aria-pressed=true]")

    def on_target(self, form: Form) -> None:
        self.aim_at(self.fight.named(form).id)

    def on_drawer(self, form: Form) -> None:
        self.drawer = "" if self.drawer == form.text() else form.text()

    def on_set(self, form: Form) -> None:
        field = named_field(options.act_fields(self.declared.attempt), form)
        draft = self.draft
        draft.command, draft.asked = applied(field, draft.command, form), True
        if field.path == "facing":
            self._change(targets=())

    def on_flank(self, form: Form) -> None:
        self._change(flanking=form.flag() or None)

    def on_improvise(self, form: Form) -> None:
        technique = applied(
            named_field(options.IMPROVISED, form), self.draft.command.improvised, form
        )
        self._change(improvised=technique)

    def on_aim(self, form: Form) -> None:
        aim = form.text()
        sunder = next((each for each in Sunder if each == aim), None)
        self._change(called=Called("") if aim == "part" else None, sunder=sunder)
        if aim == "part":
            self.app.host.focus("[name='called.part']")

    def on_guard(self, form: Form) -> None:
        command, who = self.draft.command, self.fight.named(form).id
        guard = applied(named_field(options.GUARD_FIELDS, form), command.guard(who), form)
        self._change(guards=command.with_guard(guard).guards)

    def tweak(self, key: str) -> Tweak:
        return next((each for each in self.draft.command.tweaks if each.key == key), Tweak(key))

    def on_tweak(self, form: Form) -> None:
        tweak = applied(named_field(options.TWEAKS, form), self.tweak(form.text("key")), form)
        tweaks = (*(each for each in self.draft.command.tweaks if each.key != tweak.key), tweak)
        self._change(tweaks=tuple(each for each in tweaks if each.dice or each.advantage))

    def on_walk(self, form: Form) -> None:
        """Movement with the grid off. A refusal offers to make it anyway."""
        actor, name = self.declared.attempt.actor, "metres" if "metres" in form else "value"
        metres = read_control(WALKED, Walk, form, name)
        command = Walk(actor.id, metres=metres, overrule=name == "value")
        if refusal := self.fight.preview(command).refusal:
            self._refuse_walk(refusal, metres)
        else:
            self.fight.do(command, msg("Move {name}", name=actor.label))

    def _refuse_walk(self, refusal: Text, metres: int) -> None:
        self.app.tell(refusal, msg("Move anyway"), "action.walk", str(metres))

    def _change(self, **fields: object) -> None:
        draft = self.draft
        draft.command, draft.asked = replace(draft.command, **fields), True

    def _start_afresh(self) -> None:
        if self._drafts:
            self._drafts[-1].entered = self.resolver.entered
        kept = [replace(each, outlasts=False) for each in self._drafts if each.outlasts]
        self._drafts = []
        self._begin_guess()
        if kept:
            self._drafts += kept
            self.resolver.entered = kept[-1].entered
        else:
            self.listing_moves, self.drawer = False, "spend" if self.drawer == "spend" else ""

    def _begin_guess(self) -> None:
        encounter = self.encounter
        self._begin(self._opening_move(encounter.active or encounter.combatants[0].id), asked=False)

    def _begin(self, command: Act, *, asked: bool) -> None:
        if self._drafts:
            self._drafts[-1].entered = self.resolver.entered
        self.resolver.clear()
        self._drafts.append(Declaration(command, asked, bool(command.targets)))

    def _drop(self) -> None:
        """Give up the latest draft, and take up the one that it interrupted."""
        self._drafts.pop()
        self.resolver.clear()
        if self._drafts:
            self.resolver.entered = self._drafts[-1].entered

    def _opening_move(self, who: int) -> Act:
        """What a combatant most likely does. A caster with no weapon starts from a technique."""
        encounter = self.encounter
        combatant = encounter.get(who)
        character = combatant.character
        if not has_turn(encounter, combatant) and who != encounter.active:
            return Act(who, "opportunity")
        casts = character.techniques and not character.held_weapons
        return Act(who, character.techniques[0].move_id if casts else "attack")

    def _read(self, draft: Declaration) -> Declared:
        who, active = draft.command.actor, self.encounter.active
        favourite = self._favourites.get(who) if active in (None, who) else active
        inputs = self.encounter, draft.command, draft.targeted, favourite
        return self._declared.of(inputs, lambda: Declared(*inputs))

    def _request(self) -> Request[Command]:
        declared = self.declared
        return self.fight.dispatcher.request(declared.title, declared.attempt.act)

    def _done(self, request: Request[Command], _result: FightOutcome) -> None:
        """One who acts out of turn, as on a readied action, keeps the panel while it has time."""
        (made,) = request.commands
        assert isinstance(made, Act)
        self.finish(made)
        actor = self.encounter.get(made.actor)
        if actor.id != self.encounter.active and has_turn(self.encounter, actor):
            self._begin(self._opening_move(actor.id), asked=False)
            if self.declared.no_time:
                self._drop()
        self.app.host.focus("#end-turn" if self.idle else "#panel")
