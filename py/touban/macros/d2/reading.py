"""What a chat says of a fight: who acts, with which move and spending, and what they rolled.

It changes nothing, and is the same whether the chat was pasted or heard.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from touban.d2.fight.attack.pools import exchanges
from touban.d2.fight.attempts import attempt_of, counters_of, why_out_of_reach
from touban.d2.fight.commands import BARE_HANDS, Act
from touban.d2.fight.move import Ask, Attempt, Targets
from touban.d2.fight.moves.table import moves_of
from touban.d2.fight.state import Combatant, Encounter, Phase
from touban.d2.fight.turns.economy import has_turn
from touban.d2.gear import UNARMED, Weapon
from touban.d2.mechanics.reserves import list_points
from touban.d2.pools import BOOSTED_BY, usable
from touban.d2.stats import NO_POINTS, SPENDABLE, Check, Points
from touban.dice.rolls import Roll
from touban.macros.chat import Chat, Found
from touban.macros.chat_totals import ChatTotal
from touban.macros.d2.cards import SPENDS, WEAPON, spending_prompt, spends_on
from touban.macros.d2.posted import Posted, posted_cards
from touban.macros.tags import kind_of
from touban.text import Text, msg

_MOST_CHOICES = 8


class PossibleMove(Struct, frozen=True):
    label: Text
    act: Act


class HeardMove(Struct, frozen=True):
    """The move as far as it is clear. With a `doubt`, a person must settle the rest."""

    act: Act
    doubt: Text | None = None
    choices: tuple[PossibleMove, ...] = ()


class ChatReader:
    """Reads a chat for a fight. `used` holds the marks of the cards that were applied before.

    A card is old once a later one of its owner's and of its sort was used; with `since_use`, once
    any later one was.
    """

    def __init__(
        self,
        text: str,
        encounter: Encounter,
        used: Collection[str] = (),
        *,
        since_use: bool = False,
    ) -> None:
        self.chat, self.since_use = Chat(text, used), since_use
        cards = posted_cards(self.chat, encounter)
        self.is_empty = not (cards or self.chat.totals)
        self._card_of = {seen.place: card for card in cards for seen in card.totals.values()}

        def sort(card: Posted) -> object:
            return since_use or (card.owners, bool(card.what), card.defends)

        last_used = {sort(card): card.place for card in cards if card.used}
        self._fresh = [card for card in cards if card.place > last_used.get(sort(card), 0)]
        self._since = last_used.get(True, 0)
        self._old = {card for card in cards if not card.used}.difference(self._fresh)
        # A macro made at the table answers the move declared there, whatever was rolled before.
        for_table = {seen.key: seen.place for seen in self.chat.totals}
        self._moves: dict[int, Posted] = {}
        declaring = defaultdict(list)
        for card in self._fresh:
            for who in card.owners if card.what else ():
                declaring[who].append(card)
        for each in encounter.combatants:
            # One with two attacks left makes its last two in order. Otherwise the newest counts.
            actions = max(1, each.turn.actions) if each.turn.open else 1
            since = for_table.get(f"hit.c{each.id}", 0)
            if made := [card for card in declaring[each.id] if card.place > since]:
                self._moves[each.id] = made[-actions:][0]

    @property
    def has_initiative(self) -> bool:
        return any(Check.INITIATIVE in card.totals for card in self._fresh)

    def declares(self, who: int) -> bool:
        """Say whether a combatant has a move in the chat."""
        return who in self._moves

    def totals(self, rolls: Sequence[Roll]) -> dict[str, Found]:
        """Find a total for each roll that has one, by key."""
        return self.chat.answers(rolls, self._may_answer)

    def move(self, declared: Attempt, *, chosen: bool = False, targeted: bool = False) -> HeardMove:
        """Read who acts and how. `chosen` and `targeted` say what of `declared` is no mere guess.

        The act has no targets unless the chat or `declared` gives them.
        """
        encounter, moves = declared.encounter, self._moves
        makers = [each for each in encounter.combatants if each.id in moves]
        makers.sort(key=lambda each: moves[each.id].place, reverse=True)
        if encounter.phase is Phase.SETUP:
            makers = makers[:1]
        offered = {each.attacker for each in encounter.openings}
        for entitled in (
            [each for each in makers if each.id in offered],
            [each for each in makers if each.id == declared.actor.id],
            [each for each in makers if has_turn(encounter, each)],
        ):
            if entitled:
                maker = declared.actor if declared.actor in entitled else entitled[0]
                return self._made(declared, maker, chosen)
        if self._answers(declared):
            return HeardMove(declared.act)
        if not targeted and (defender := self._lone_defender(declared)):
            return HeardMove(replace(declared.act, targets=(defender,)))
        if not makers:
            return HeardMove(declared.act)
        choices = (choice for each in makers for choice in self._meant(declared, each))
        doubt = msg(
            "It is not the turn of {names}. Use a roll out of turn?",
            names=tuple(each.label for each in makers[:_MOST_CHOICES]),
        )
        return HeardMove(declared.act, doubt, tuple(choices)[:_MOST_CHOICES])

    def spending(self, declared: Attempt) -> HeardMove:
        """Read what each side spends on the rolls of a move."""
        act, unclear = declared.act, None
        for roll, check, spent, spend in _raised_rolls(declared):
            card = self._card_for(roll)
            if card is None:
                continue
            ways = _ways_to_pay(card, check, declared, roll.who)
            as_declared = not ways and card.totals[kind_of(roll.key)].dice == roll.dice
            if len(ways) > 1 and spent not in ways:
                unclear = unclear or (roll, ways, spend)
            elif not as_declared and spent not in ways:
                act = spend(act, ways[0] if ways else NO_POINTS)
        if unclear is None:
            return HeardMove(act)
        roll, ways, spend = unclear
        doubt = msg("What does {name} spend on {roll}?", name=roll.roller, roll=roll.label)
        choices = (PossibleMove(list_points(way)[0], spend(act, way)) for way in ways)
        return HeardMove(act, doubt, tuple(choices))

    def _made(self, declared: Attempt, maker: Combatant, chosen: bool) -> HeardMove:
        choices, own = self._meant(declared, maker), maker.id == declared.actor.id
        if len(choices) == 1:
            return HeardMove(choices[0].act)
        card = self._moves[maker.id]
        if own and any(choice.act == declared.act for choice in choices) and chosen:
            return HeardMove(declared.act)
        if choices:
            doubt = msg("{name} has more than one “{what}”.", name=maker.label, what=card.what)
            return HeardMove(declared.act, doubt, tuple(choices[:_MOST_CHOICES]))
        if own and (chosen or _has_the_dice_of(card, declared)):
            return HeardMove(declared.act)
        doubt = msg(
            "{name} rolled “{what}”, which this table’s copy of the sheet lacks. Choose the move.",
            name=maker.label,
            what=card.what,
        )
        plain = _weapon_attack(declared, maker, None)
        name = attempt_of(declared.encounter, plain).move.name
        return HeardMove(declared.act, doubt, (PossibleMove(name, plain),))

    def _meant(self, declared: Attempt, maker: Combatant) -> list[PossibleMove]:
        """List the acts that the title of a combatant's card could mean."""
        card, character = self._moves[maker.id], maker.character
        weapons = _distinct_weapons(maker)
        named = [(id, weapon) for id, weapon in weapons if card.names(weapon.label)]
        in_hand = [(id, weapon) for id, weapon in named if weapon.held]
        choices = [
            PossibleMove(
                _titled(maker, msg("{weapon} ({n} dice)", weapon=weapon.label, n=weapon.dice)),
                _weapon_attack(declared, maker, id),
            )
            for id, weapon in in_hand or named
        ]
        stated = max(
            (pair for pair in weapons if card.states(WEAPON, pair[1].label)),
            key=lambda pair: len(pair[1].name),
            default=(None, UNARMED),
        )[0]
        for move in moves_of(character).values():
            if card.names(move.name):
                act = _continuing(declared, Act(maker.id, move.id, weapon=stated))
                choices.append(PossibleMove(_titled(maker, move.name), act))
        return choices

    def _answers(self, declared: Attempt) -> bool:
        """Say whether the chat has a new total for a move, or for a counter to it."""
        attempts = (declared, *(counter for counter, _ in counters_of(declared)))
        duels = (
            duel
            for attempt in attempts
            for each in exchanges(attempt)
            for duel in (each.hit, each.damage, each.contest)
        )
        rolls = dict.fromkeys(roll for duel in duels if duel for roll in (duel.ours, duel.theirs))
        return any(not each.used for each in self.totals(list(rolls)).values())

    def _lone_defender(self, declared: Attempt) -> int | None:
        """Find the one foe in reach who has rolled a defence, if there is just one."""
        defenders = {who for card in self._fresh if card.defends for who in card.owners}
        foes = [
            each.id
            for each in declared.encounter.combatants
            if each.id in defenders
            and each.side is not declared.actor.side
            and not why_out_of_reach(declared, each)
        ]
        return foes[0] if declared.move.targets is Targets.ONE and len(foes) == 1 else None

    def _card_for(self, roll: Roll) -> Posted | None:
        kind = kind_of(roll.key)
        cards = (card for card in reversed(self._fresh) if kind in card.totals)
        return next((card for card in cards if self._may_answer(card.totals[kind], [roll])), None)

    def _may_answer(self, seen: ChatTotal, rolls: list[Roll]) -> list[Roll]:
        """Keep the rolls that a total could be for, going by its card."""
        card = self._card_of.get(seen.place)
        if seen.place <= self._since or card in self._old:
            return []
        if card is None:
            return rolls
        return [roll for roll in rolls if roll.who in card.owners and self._suits(card, roll)]

    def _suits(self, card: Posted, roll: Roll) -> bool:
        # A counter turns the sides of the move round.
        defending = roll.resists != (".counter" in roll.key)
        if card.what and (defending or self._moves.get(roll.who, card) is not card):
            return False
        return defending or not card.defends


def _titled(maker: Combatant, what: Text) -> Text:
    return msg("{name} · {what}", name=maker.label, what=what)


def _distinct_weapons(maker: Combatant) -> list[tuple[int | None, Weapon]]:
    """Pair each weapon with the id by which an act names it. The one in hand needs none."""
    character = maker.character
    ids: dict[Weapon, int | None] = {}
    for id, weapon in (
        (None, character.weapon),
        *((each.id, each) for each in character.weapons),
        (BARE_HANDS, UNARMED),
    ):
        ids.setdefault(replace(weapon, id=0), id)
    return [(id, weapon) for weapon, id in ids.items()]


def _weapon_attack(declared: Attempt, maker: Combatant, weapon: int | None) -> Act:
    """A weapon's card serves whichever of its attacks is called for."""
    if maker.id == declared.actor.id and Ask.WEAPON in declared.move.asks:
        return replace(declared.act, weapon=weapon)
    for opening in declared.encounter.openings:
        if opening.attacker == maker.id:
            move = "braced_strike" if opening.braced else "opportunity"
            return Act(maker.id, move, (opening.target,), weapon=weapon)
    move = "attack" if has_turn(declared.encounter, maker) else "opportunity"
    return Act(maker.id, move, weapon=weapon)


def _continuing(declared: Attempt, act: Act) -> Act:
    """Keep what was declared for a move, if it is this move."""
    same = (act.actor, act.move) == (declared.act.actor, declared.act.move)
    return replace(declared.act, weapon=act.weapon) if same else act


def _has_the_dice_of(card: Posted, declared: Attempt) -> bool:
    rolls = [roll for roll, *_ in _raised_rolls(declared) if roll.who == declared.actor.id]
    pools = {kind_of(roll.key): roll.dice for roll in rolls}
    thrown = {kind: seen.dice for kind, seen in card.totals.items() if kind in ("hit", "damage")}
    return bool(pools) and pools == thrown


def _raised_rolls(
    attempt: Attempt,
) -> Iterator[tuple[Roll, Check, Points, Callable[[Act, Points], Act]]]:
    """List the rolls that points can raise, each with what is spent and a way to change that."""
    act = attempt.act
    for exchange in exchanges(attempt):
        for duel, field in ((exchange.hit, "evasion"), (exchange.damage, "defence")):
            if duel:
                ours, theirs = (
                    Check(each.key.partition(".")[0]) for each in (duel.ours, duel.theirs)
                )
                yield duel.ours, ours, usable(act.spend, ours), partial(_spend, ours)
                guarding = partial(_guard, exchange.target.id, field)
                yield duel.theirs, theirs, getattr(exchange.guard, field), guarding


def _spend(check: Check, act: Act, points: Points) -> Act:
    raised = {stat.value: points[stat] for stat in BOOSTED_BY[check]}
    return replace(act, spend=replace(act.spend, **raised))


def _guard(who: int, field: str, act: Act, points: Points) -> Act:
    guard = replace(act.guard(who), **{field: points})
    return replace(act, guards=(*(each for each in act.guards if each.target != who), guard))


def _ways_to_pay(card: Posted, check: Check, declared: Attempt, payer: int) -> list[Points]:
    """List what a card may mean to spend on one roll. A reusable one does not name the reserve."""
    if asked := card.answer(spending_prompt(check)):
        character = declared.encounter.get(payer).character
        able = [stat for stat in BOOSTED_BY[check] if character.reserve(stat) >= asked]
        return [Points(**{stat.value: asked}) for stat in able or BOOSTED_BY[check][:1]]
    if card.defends and len(card.totals) > 1:
        stated = card.points(spends_on(check))
    else:
        # A move's card lists its own cost too.
        total = card.points(SPENDS)
        cost = declared.move.cost(declared) if card.what else NO_POINTS
        stated = Points(*(max(0, total[stat] - cost[stat]) for stat in SPENDABLE))
    return [usable(stated, check)] if usable(stated, check) else []
