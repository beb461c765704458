"""The map as each player last learned it. A change made while they are away waits for a visit."""

from collections.abc import Iterable

from touban.kq.game.draft import Draft
from touban.kq.game.state import Area, Player, Recalled, with_ids


def recalled_description(player: Player, area: Area) -> str:
    return next((e.description for e in player.recalled if e.area == area.id), area.description)


def recalled_exits(player: Player, area: Area) -> set[int]:
    ends = (end for pair in player.mistaken if area.id in pair for end in pair if end != area.id)
    return set(area.exits).symmetric_difference(ends)


def has_seen(player: Player, area: int) -> bool:
    """With their own eyes, and as it is now described."""
    return area in player.known and all(each.area != area for each in player.recalled)


def visit(draft: Draft, visitor: int, area: int) -> None:
    player = draft.player(visitor)
    draft.change(
        visitor,
        known=with_ids(player.known, area),
        recalled=tuple(each for each in player.recalled if each.area != area),
        mistaken=tuple(pair for pair in player.mistaken if area not in pair),
    )


def hear_of(draft: Draft, hearer: int, areas: Iterable[int], teller: Player | None = None) -> None:
    """Add areas as `teller` recalls them, or as they are. What the hearer knew stays as it was."""
    player = draft.player(hearer)
    old = set(player.known)
    new = [draft.area(each) for each in areas if each not in old]
    heard = (
        Recalled(area.id, text)
        for area in new
        if (text := recalled_description(teller, area) if teller else area.description)
        or area.description
    )
    errors = (pair for pair in (teller.mistaken if teller else ()) if old.isdisjoint(pair))
    draft.change(
        hearer,
        known=with_ids(player.known, *(area.id for area in new)),
        recalled=(*player.recalled, *heard),
        mistaken=(*player.mistaken, *errors),
    )


def keep_only(draft: Draft, holder: int, known: tuple[int, ...]) -> None:
    player, kept = draft.player(holder), set(known)
    draft.change(
        holder,
        known=known,
        recalled=tuple(each for each in player.recalled if each.area in kept),
        mistaken=tuple(pair for pair in player.mistaken if not kept.isdisjoint(pair)),
    )


def miss_description(draft: Draft, area: Area) -> None:
    """Those who are away keep the description that `area` is about to lose."""
    for player in _away_from(draft, area.id):
        if has_seen(player, area.id):
            recalled = (*player.recalled, Recalled(area.id, area.description))
            draft.change(player.id, recalled=recalled)


def miss_exit(draft: Draft, one: int, other: int) -> None:
    """An exit opens or closes. Whoever was mistaken about it is now right again."""
    pair = (min(one, other), max(one, other))
    for player in _away_from(draft, *pair):
        draft.change(player.id, mistaken=tuple(sorted(set(player.mistaken) ^ {pair})))


def _away_from(draft: Draft, *areas: int) -> list[Player]:
    """Those who know one of the areas, and are not there to see it change."""
    return [
        each
        for each in draft.players.values()
        if any(area in each.known for area in areas) and not (each.alive and each.area in areas)
    ]
