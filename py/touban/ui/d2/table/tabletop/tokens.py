"""Matches a fight's combatants to the tabletop's tokens, and follows those tokens."""

from msgspec import Struct, json
from msgspec.structs import replace

from touban.d2.fight.commands import Amend, Arrange, Command, Place, Replace
from touban.d2.fight.space.board import board_for, board_of, box_of
from touban.d2.fight.state import Combatant, Encounter, Phase
from touban.d2.fight.turns.economy import has_turn
from touban.d2.size import Size
from touban.d2.statuses.states import Stance
from touban.grid.tiles import MAX_BOARD_SIDE, Box
from touban.link.d2.tokens import match_names, token_size, token_tile
from touban.link.tabletop.messages import TabletopToken
from touban.saves.library import kept_with
from touban.text import Text, msg
from touban.ui.d2.table.fight import FightPart, SavedFight
from touban.ui.d2.table.map.board import Board
from touban.ui.d2.table.tabletop.showing import Showing
from touban.ui.forms.form import Form
from touban.ui.tabletop.tokens import TokenList, token_label

_LARGEST_BOARD = Box(0, 0, MAX_BOARD_SIDE, MAX_BOARD_SIDE)
_SWITCHES = ("places", "bars", "tracker")
_FOLLOW = msg("Follow the tokens")


class Ties(Struct):
    """One fight's ties to one game. They are no part of the fight, so a file turns nothing on.

    `tokens` has a token's id for a combatant's, or "" where the GM chose none. `seen` and `hidden`
    are the tokens as they were last followed: only a change is followed, so Undo stays undone.
    """

    places: bool = False
    bars: bool = False
    tracker: bool = False
    tokens: dict[int, str] = {}
    seen: dict[int, tuple[int, int]] = {}
    hidden: set[int] = set()


class Astray(Struct, frozen=True):
    """A combatant who differs from its token: by a `step` that the token must take, or in size."""

    combatant: Combatant
    step: tuple[int, int] | None
    fits: bool
    size: Size | None


class FightTokens(FightPart):
    """Does nothing unless the page is linked to a game as its GM."""

    def __init__(self, fight: SavedFight, board: Board) -> None:
        super().__init__(fight)
        self._board = board
        self._link_to("")
        self._chosen: int | None = None
        self._waiting = False

    @property
    def linked(self) -> bool:
        return bool(self._key)

    @property
    def matched(self) -> dict[int, TabletopToken]:
        listed = self.listed.by_id
        return {who: listed[id] for who, id in self.ties.tokens.items() if id in listed}

    @property
    def unmatched(self) -> list[Combatant]:
        """Those with no token on this page, unless the GM chose none."""
        matched, tokens = self.matched, self.ties.tokens
        everyone = self.encounter.combatants
        return [each for each in everyone if each.id not in matched and tokens.get(each.id) != ""]

    @property
    def elsewhere(self) -> set[int]:
        """Those whose token was deleted, or is on another page."""
        return {who for who, id in self.ties.tokens.items() if id and id not in self.listed.by_id}

    @property
    def chosen(self) -> Combatant:
        """The combatant whose token can be picked."""
        first = (*self.unmatched, *self.encounter.combatants)[0]
        return self.fight.find(self._chosen) or first

    @property
    def choices(self) -> list[tuple[str, Text]]:
        """List the tokens, with those that nobody has first."""
        taken = set(self.ties.tokens.values())
        tokens = sorted(self.listed.by_id.values(), key=lambda each: (each.id in taken, each.name))
        return [(each.id, token_label(each)) for each in tokens]

    @property
    def astray(self) -> list[Astray]:
        found = []
        for each, token in self._followed():
            (x, y), size, own = token_tile(token), token_size(token), each.character.footprint
            step = (each.tile[0] - x, each.tile[1] - y) if each.tile != (x, y) else None
            resized = str(size) != str(own)
            if step or resized:
                found.append(Astray(each, step, _fits(each, token), size if resized else None))
        return found

    def follow(self) -> None:
        """Keep up with the link and the fight. Call it before each drawing."""
        presence = self.app.tabletop and self.app.tabletop.presence
        fight, key = self.fight.document, ""
        if presence and presence.gm and not fight.backup_of:
            key = kept_with(fight.kind.id, fight.id, f"tokens/{presence.game}")
        if key != self._key:
            self._link_to(key)
        if not (self.linked and self.listed.by_id):
            return
        if self._match() or (self._waiting and not self.fight.resolver.request):
            self._waiting = False
            self.refresh()
        # While the GM looks at another page, the tracker stays as it is.
        if (matched := self.matched) or not self.elsewhere:
            self.showing.follow(self._as_shown(), matched, self.ties.bars, self.ties.tracker)

    def refresh(self) -> None:
        if self.linked:
            self.listed.refresh()

    def on_switch(self, form: Form) -> None:
        switch, on = form.choice("switch", _FOLLOW, _SWITCHES), form.flag()
        setattr(self.ties, switch, on)
        if on and switch == "places":
            self.ties.seen.clear()
            self.fight.dispatcher.do(_FOLLOW, Arrange())
        elif on:
            self.showing.start(switch)
        self._keep()
        self._catch_up()

    def on_choose(self, form: Form) -> None:
        self._chosen = self.fight.named(form, "value").id

    def on_match(self, form: Form) -> None:
        """Give the chosen combatant a token, taking it from whoever had it."""
        who, token = self.fight.named(form).id, form.text()
        if token and token not in self.listed.by_id:
            return
        for other in [other for other, id in self.ties.tokens.items() if token and id == token]:
            self._forget(other)
        self._forget(who)
        self.ties.tokens[who] = token
        self._chosen = None if self.unmatched else who
        self._keep()
        self._catch_up()

    def on_match_again(self, _form: Form) -> None:
        for who in self.elsewhere:
            self._forget(who)
        self._keep()
        self._catch_up()

    def on_take_place(self, form: Form) -> None:
        who = self.fight.named(form)
        if token := self.matched.get(who.id):
            place = Place(who.id, token_tile(token))
            self.fight.do(Arrange((place,)), msg("Move {name}", name=who.label))

    def on_take_size(self, form: Form) -> None:
        who = self.fight.named(form)
        if token := self.matched.get(who.id):
            field = "mount_size" if who.character.stance is Stance.MOUNTED else "size"
            sized = replace(who.character, **{field: token_size(token)})
            in_place = Arrange((Place(who.id, who.tile),))
            self.fight.do_all([Replace(who.id, sized), in_place], msg("Take the token’s size"))

    def _link_to(self, key: str) -> None:
        self._key, self.showing = key, Showing(self.app)
        self.ties = json.decode(self.app.library.preference(key) or "{}", type=Ties)
        self.listed = TokenList(self.app, lambda _before: self._catch_up())
        self.refresh()

    def _as_shown(self) -> Encounter:
        """Hide those whose token is not on this page, as it may be hidden where it is."""
        encounter, elsewhere = self.encounter, self.elsewhere
        everyone = (
            replace(each, hidden=True) if each.id in elsewhere else each
            for each in encounter.combatants
        )
        return replace(encounter, combatants=tuple(everyone))

    def _followed(self) -> list[tuple[Combatant, TabletopToken]]:
        encounter, matched = self.encounter, self.matched
        if not (self.ties.places and encounter.grid):
            return []
        return [(each, matched[each.id]) for each in encounter.combatants if each.id in matched]

    def _match(self) -> bool:
        """Match the newcomers by name, and say whether any was."""
        tokens, everyone = self.ties.tokens, self.encounter.combatants
        left = tokens.keys() - {each.id for each in everyone}
        for who in left:
            self._forget(who)
        names = {each.id: each.character.name for each in everyone if each.id not in tokens}
        taken = set(tokens.values())
        free = (token for token in self.listed.by_id.values() if token.id not in taken)
        found = match_names(names, free) if names else {}
        tokens.update((who, token.id) for who, token in found.items())
        if left or found:
            self._keep()
        return bool(found)

    def _catch_up(self) -> None:
        """Do what the tokens have done since they were last followed."""
        if not self.linked:
            return
        self._match()
        # Any change to the fight would call off the dice that it is waiting for.
        self._waiting = self.fight.resolver.request is not None
        if self._waiting:
            return
        ties, encounter = self.ties, self.encounter
        commands, places, walks = self._hidings(), [], []
        for each, token in self._followed():
            tile, last = token_tile(token), ties.seen.get(each.id)
            ties.seen[each.id] = tile
            if tile == last or not _fits(each, token):
                continue
            if last and encounter.phase is not Phase.SETUP and has_turn(encounter, each):
                walks.append((each.id, tile))
            elif tile != each.tile:
                places.append(Place(each.id, tile))
        reached = (box_of(encounter.get(who)).at(tile) for who, tile in walks)
        needed = board_for(encounter, reached)
        if places or needed != board_of(encounter):
            commands.append(Arrange(tuple(places), needed.width, needed.height))
        with self.app.library.transaction():
            self._keep()
            if commands:
                self.fight.dispatcher.do(_FOLLOW, *commands)
        for who, tile in walks:
            self._board.drop(self.encounter.get(who), tile)

    def _hidings(self) -> list[Command]:
        """Hide and show combatants with their tokens, lest a result name one. It has no switch."""
        matched, was_hidden = self.matched, self.ties.hidden
        commands = list[Command]()
        for each in self.encounter.combatants:
            token = matched.get(each.id)
            if token and token.hidden != (each.id in was_hidden):
                was_hidden ^= {each.id}
                if each.hidden != token.hidden:
                    commands.append(Amend(each.id, hidden=token.hidden))
        return commands

    def _forget(self, who: int) -> None:
        self.ties.tokens.pop(who, None)
        self.ties.seen.pop(who, None)
        self.ties.hidden.discard(who)

    def _keep(self) -> None:
        text = json.encode(self.ties).decode()
        if self.linked and text != self.app.library.preference(self._key):
            self.app.library.set_preference(self._key, text)


def _fits(combatant: Combatant, token: TabletopToken) -> bool:
    return _LARGEST_BOARD.contains(box_of(combatant).at(token_tile(token)))
