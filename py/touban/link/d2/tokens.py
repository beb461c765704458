"""What a tabletop's tokens mean to a d2 fight, and what the fight may show on that tabletop."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import floor
from typing import TypeAlias, TypeVar

from touban.d2.character import Role
from touban.d2.fight.state import Combatant, Encounter
from touban.d2.size import MAX_TILES, Size
from touban.grid.tiles import Tile
from touban.link.tabletop.messages import TabletopToken, TrackerRow
from touban.typed import fold

T = TypeVar("T")
Matched: TypeAlias = Mapping[int, TabletopToken]  # By the combatant's id


def token_size(token: TabletopToken) -> Size:
    """Give a token's size, to the nearest half tile."""
    wide, high = (
        min(max(1, _nearest(2 * side)), 2 * MAX_TILES) for side in (token.width, token.height)
    )
    return Size(wide, high)


def token_tile(token: TabletopToken) -> Tile:
    """Give the corner of the whole tiles that a token mostly covers."""
    size = token_size(token)
    return (
        _nearest(token.x + (token.width - size.columns) / 2),
        _nearest(token.y + (token.height - size.rows) / 2),
    )


def _nearest(number: float) -> int:
    return floor(number + 0.5)


def match_names(names: Mapping[T, str], tokens: Iterable[TabletopToken]) -> dict[T, TabletopToken]:
    """Pair each name with the one token that has it, unless another of the names is the same."""
    bearers, tokens_named = defaultdict(list), defaultdict(list)
    for bearer, name in names.items():
        bearers[_plain(name)].append(bearer)
    for token in tokens:
        tokens_named[_plain(token.name)].append(token)
    return {
        alike[0]: tokens_named[name][0]
        for name, alike in bearers.items()
        if name and len(alike) == len(tokens_named[name]) == 1
    }


def _plain(name: str) -> str:
    """Keep letters and digits, so that Foundry's `Goblin (2)` is the table's `Goblin 2`."""
    return "".join(filter(str.isalnum, fold(name)))


def shown_bars(encounter: Encounter, matched: Matched) -> dict[str, tuple[int, int]]:
    """Give HP and its maximum by token, for the players' characters only.

    Every player's browser is sent every bar, including one that it does not draw.
    """
    return {
        matched[each.id].id: (each.character.hp, each.character.max_hp)
        for each in encounter.combatants
        if each.id in matched and each.character.role is Role.PLAYER and _is_seen(each, matched)
    }


def shown_turns(encounter: Encounter, matched: Matched) -> tuple[TrackerRow, ...]:
    """List the order from whoever is acting, without the hidden and those who are gone.

    During a hidden combatant's turn, the one before it stays first.
    """
    if encounter.active is None:
        return ()
    after, everyone = encounter.place_of(encounter.active) + 1, encounter.combatants
    turns = [
        TrackerRow(
            matched[each.id].id if each.id in matched else "", each.character.name, each.initiative
        )
        for each in everyone[after:] + everyone[:after]
        if _is_seen(each, matched) and not each.character.gone
    ]
    return (*turns[-1:], *turns[:-1])


def merged_turns(
    ours: Sequence[TrackerRow], before: Sequence[TrackerRow], there: Iterable[TrackerRow]
) -> list[TrackerRow]:
    """Put our rows in place of those that we wrote `before`, with the GM's own among them."""
    written = {each.token or each.name for each in (*ours, *before)}
    turns = list(ours)
    for own in (each for each in there if (each.token or each.name) not in written):
        turns.insert(_place_for(own, turns) if ours else len(turns), own)
    return turns


def _place_for(turn: TrackerRow, turns: Sequence[TrackerRow]) -> int:
    """Find the place after the slowest row that is no slower. Failing that, it ends a round."""
    rows = [(each.value, -place) for place, each in enumerate(turns, 1) if each.value is not None]
    if turn.value is None or not rows:
        return len(turns)
    return -min([row for row in rows if row[0] >= turn.value] or rows)[1]


def _is_seen(combatant: Combatant, matched: Matched) -> bool:
    token = matched.get(combatant.id)
    return not (combatant.hidden or (token and token.hidden))
