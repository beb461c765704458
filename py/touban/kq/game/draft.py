"""A game in the middle of one command. Dropping it leaves the game as it was."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from touban.dice.pool import Dice
from touban.dice.rolls import Outcome, Procedure, Roll, T, choose
from touban.errors import RuleError
from touban.kq.character import Character
from touban.kq.game.events import Event, Sum, Telling
from touban.kq.game.knowledge.names import Viewpoint, person
from touban.kq.game.state import NO_AREA, NO_PLAYER, Area, Fight, Game, Player, allied
from touban.kq.settings import DIE, Settings
from touban.kq.skills import MEMO_KINDS
from touban.kq.skills.memos import Memo, Moment
from touban.text import Text, msg, msg_in

GM = msg_in("kq", "GM")


class Draft:
    def __init__(self, game: Game, follows: "Draft | None" = None) -> None:
        """Open a game. A draft that `follows` another gives its dice fresh keys."""
        self.before = self.game = game
        self.players = {player.id: player for player in game.players}
        self.areas = {area.id: area for area in game.areas}
        self.fights = {fight.id: fight for fight in game.fights}
        self.gm = Viewpoint(self.players, self.areas)
        self.passives: set[tuple[int, str]] = set()  # Each holder, and a passive that has counted
        self.going_first: list[int] = []  # Those who seize the turn when the command ends
        self._events: list[Event] = []
        self._rolled: Counter[str] = follows._rolled if follows else Counter()

    @property
    def settings(self) -> Settings:
        """Give the table's settings."""
        return self.game.settings

    @property
    def logged(self) -> int:
        """Give the number of the latest event."""
        return self.before.logged + len(self._events)

    def player(self, player: int) -> Player:
        """Find a player, or refuse."""
        if player not in self.players:
            raise RuleError(NO_PLAYER)
        return self.players[player]

    def character(self, player: int) -> Character:
        """Find a player's character, or refuse."""
        return self.player(player).character

    def name(self, player: int) -> Text:
        """Name a player to every listener. `who` names them only to those who know."""
        return person(self.player(player))

    def area(self, area: int) -> Area:
        """Find an area, or refuse."""
        if area not in self.areas:
            raise RuleError(NO_AREA)
        return self.areas[area]

    def area_of(self, player: int) -> Area:
        """Give the area that a player is in."""
        return self.areas[self.player(player).area]

    def fight_of(self, player: int) -> Fight | None:
        """Find the meeting or fight that a player is in."""
        area = self.player(player).area
        return next(
            (each for each in self.fights.values() if each.area == area and player in each.players),
            None,
        )

    def living_in(self, area: int) -> list[Player]:
        """List the living players in an area, noticed or not."""
        return [each for each in self.players.values() if each.area == area and each.alive]

    def party(self, player: int) -> tuple[int, ...]:
        """List a player, then their living teammates in the same area."""
        leader = self.player(player)
        mates = (self.players[mate] for mate in leader.mates)
        here = (mate for mate in mates if mate.area == leader.area and mate.alive)
        return (player, *(mate.id for mate in here if allied(leader, mate)))

    def amend(self, **changes: object) -> None:
        """Set fields of the game, other than its players, areas and fights."""
        self.game = replace(self.game, **changes)

    def change(self, player: int, /, **changes: object) -> None:
        """Set fields of a player."""
        self.players[player] = replace(self.player(player), **changes)

    def put(self, player: int, character: Character, /, **changes: object) -> None:
        """Give a player this character, with any fields changed."""
        self.change(player, character=replace(character, **changes) if changes else character)

    def change_area(self, area: int, /, **changes: object) -> None:
        """Set fields of an area."""
        self.areas[area] = replace(self.area(area), **changes)

    def change_fight(self, fight: int, /, **changes: object) -> Fight:
        """Set fields of a fight, and return it."""
        self.fights[fight] = replace(self.fights[fight], **changes)
        return self.fights[fight]

    def forget(self, player: int, ended: Callable[[Memo], bool]) -> None:
        """Take some memos off a player."""
        memos = self.player(player).memos
        if any(map(ended, memos)):
            self.change(player, memos=tuple(each for each in memos if not ended(each)))

    def reach(self, moment: Moment, player: int, subject: int = 0) -> bool:
        """Let a player's skills act at a moment, and end the memos that it ends, of any `subject`.

        Tell whether a skill stepped in.
        """
        hooks = self.character(player).hooks(lambda each: each.at.get(moment))
        answers = [hook(self, player) for hook in hooks]
        self.forget(
            player, lambda memo: moment in MEMO_KINDS[memo.key].ends and subject in (0, memo.about)
        )
        return any(answers)

    def new_id(self) -> int:
        """Take the next id of the game's series."""
        self.amend(last_id=self.game.last_id + 1)
        return self.game.last_id

    def roll(self, key: str, label: Text, player: int, sides: int = DIE) -> Procedure[int]:
        """Ask for a die that the player may roll, and so with no modifier and no secret."""
        roller = self.player(player).name
        return (
            yield Roll(self._key(key, player), label, Dice(1, sides), roller=roller, who=player)
        )

    def secret_roll(
        self, key: str, label: Text, player: int, sides: int = DIE, *, resists: bool = False
    ) -> Procedure[int]:
        """Ask the GM for a die whose mere existence tells something."""
        label = msg("{roll} ({name})", roll=label, name=self.player(player).name)
        dice = Dice(1, sides)
        return (yield Roll(self._key(key, player), label, dice, roller=GM, resists=resists))

    def ask(self, key: str, question: Text, player: int, options: Mapping[T, Text]) -> Procedure[T]:
        """Put a choice to a player, the cautious option first."""
        return choose(self._key(key, player), question, self.player(player).name, options, player)

    def chance(self, key: str, label: Text, player: int, percent: int) -> Procedure[bool]:
        """Tell whether a chance comes up on the GM's d100. What is certain takes no roll."""
        if not 0 < percent < 100:
            return percent > 0
        label = msg("{roll}, {n} or less", roll=label, n=percent)
        return (yield from self.secret_roll(key, label, player, 100)) <= percent

    def note(self, text: Text, *sums: Sum, warning: bool = False) -> None:
        """Log a line for the GM alone."""
        self.record(text, (), *sums, warning=warning)

    def tell(self, to: int | Iterable[int], text: Text, *sums: Sum, warning: bool = False) -> None:
        """Log a line for the GM and some players, who get its mentions in their own terms."""
        self.record(text, self.retell(to, text), *sums, warning=warning)

    def show(self, player: int, text: Text, *sums: Sum) -> None:
        """Log a line for the GM, a player, and all who have noticed them."""
        self.tell(self.witnesses(player), text, *sums)

    def confide(self, player: int, text: Text, *, warning: bool = False) -> None:
        """Tell one player, in words that do not name them. The GM's line does."""
        named = msg("{name}: {text}", name=self.player(player).name, text=text)
        self.record(named, self.retell(player, text), warning=warning)

    def retell(self, to: int | Iterable[int], text: Text) -> tuple[Telling, ...]:
        """Word a line for each of these listeners, without logging it."""
        heard: dict[Text, list[int]] = {}
        for viewer in (to,) if isinstance(to, int) else dict.fromkeys(to):
            view = Viewpoint(self.players, self.areas, self.players[viewer])
            heard.setdefault(view.words(text), []).append(viewer)
        return tuple(Telling(tuple(viewers), words) for words, viewers in heard.items())

    def witnesses(self, *players: int) -> tuple[int, ...]:
        """List these players, and all who have noticed one of them."""
        watched = set(players)
        everyone = self.players.values()
        return tuple(e.id for e in everyone if e.id in watched or not watched.isdisjoint(e.sees))

    def record(
        self, text: Text, tellings: tuple[Telling, ...], *sums: Sum, warning: bool = False
    ) -> None:
        """Log a line for the GM, with what players are told of it."""
        words = self.gm.words(text)
        self._events.append(Event(self.logged + 1, self.game.round, words, sums, tellings, warning))

    @contextmanager
    def as_one(self, text: Text, *sums: Sum, warning: bool = False) -> Iterator[None]:
        """Give the GM one line for all that players are told within."""
        first = len(self._events)
        yield
        tellings = tuple(line for event in self._events[first:] for line in event.tellings)
        del self._events[first:]
        self.record(text, tellings, *sums, warning=warning)

    def told(self) -> Counter[int]:
        """Count the lines that each player has been told so far."""
        return Counter(to for event in self._events for line in event.tellings for to in line.to)

    def finish(self) -> Outcome[Game, Event]:
        """Give the game as it now stands, with the events and each player's count of news."""
        for player, lines in self.told().items():
            if held := self.players[player].held:
                self.change(player, held=replace(held, lines=held.lines + lines))
            else:
                self.change(player, news=self.players[player].news + lines)
        areas = tuple(self.areas.values())
        game = replace(
            self.game,
            players=tuple(self.players.values()),
            areas=self.before.areas if areas == self.before.areas else areas,
            fights=tuple(self.fights.values()),
            logged=self.logged,
        )
        return Outcome(game, tuple(self._events))

    def _key(self, name: str, player: int) -> str:
        # A macro shows the key, and an id would count the traps and stashes made before it.
        key = f"{name}.p{list(self.players).index(player) + 1}"
        self._rolled[key] += 1
        return key if self._rolled[key] == 1 else f"{key}.{self._rolled[key]}"
