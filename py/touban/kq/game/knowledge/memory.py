"""How a player's map changes. A change made while they are away waits until they see it."""

from collections.abc import Iterable

from touban.kq.game.draft import Draft
from touban.kq.game.knowledge.chart import as_recalled, chart, charted
from touban.kq.game.state import Player, with_ids, without
from touban.kq.sheet import MAX_AREAS
from touban.text import msg


def has_seen(player: Player, area: int) -> bool:
    """Tell whether a player has seen an area with their own eyes, as it now is."""
    return area in player.known and all(each.area != area for each in player.recalled)


def visit(draft: Draft, visitor: int, area: int) -> None:
    """Bring a player's map up to date with an area and its exits."""
    _find_gone(draft, visitor, area)
    player = draft.player(visitor)
    draft.change(
        visitor,
        known=with_ids(player.known, area),
        recalled=tuple(each for each in player.recalled if each.area != area),
        mistaken=tuple(pair for pair in player.mistaken if area not in pair),
    )
    _forget_removed(draft, visitor)


def hear_of(draft: Draft, hearer: int, areas: Iterable[int], teller: Player | None = None) -> None:
    """Add areas to a map as `teller` has them, or as they are. What it held stays as it was."""
    player = draft.player(hearer)
    old = set(player.known)
    source = chart(teller, draft.areas) if teller else draft.areas
    new = [as_recalled(source[each]) for each in areas if each not in old]
    # A description is kept even where it is right, so that the first visit still gives it.
    recalled = (
        each
        for each in new
        if each.description
        or each.area not in draft.areas
        or each != as_recalled(draft.areas[each.area])
    )
    errors = (pair for pair in (teller.mistaken if teller else ()) if old.isdisjoint(pair))
    # The GM's word also corrects the exits between old areas and new.
    corrected = set() if teller else {each.area for each in new}
    draft.change(
        hearer,
        known=with_ids(player.known, *(each.area for each in new)),
        recalled=(*player.recalled, *recalled),
        mistaken=(*filter(corrected.isdisjoint, player.mistaken), *errors),
    )
    _forget_removed(draft, hearer)


def keep_only(draft: Draft, holder: int, known: tuple[int, ...]) -> None:
    """Cut a player's map down to these areas."""
    player, kept = draft.player(holder), set(known)
    draft.change(
        holder,
        known=known,
        recalled=tuple(each for each in player.recalled if each.area in kept),
        mistaken=tuple(pair for pair in player.mistaken if not kept.isdisjoint(pair)),
    )


def miss_change(draft: Draft, area: int) -> None:
    """Fix an area on the maps of those who are away, before it is edited, moved or removed."""
    for player in _away_from(draft, area):
        others = (each for each in player.recalled if each.area != area)
        draft.change(player.id, recalled=(*others, as_recalled(charted(player, draft.areas, area))))


def miss_exit(draft: Draft, one: int, other: int) -> None:
    """Keep an exit that opens or closes as it was on the maps of those who are away."""
    pair = (min(one, other), max(one, other))
    for player in _away_from(draft, *pair):
        draft.change(player.id, mistaken=tuple(sorted(set(player.mistaken) ^ {pair})))


def see_gone(draft: Draft, viewer: int, area: int) -> None:
    """Take a removed area, and every way to it, off the map of a player who stands next to it."""
    player = draft.player(viewer)
    if area in player.known:
        name = charted(player, draft.areas, area).name
        draft.tell(viewer, msg("{area} is no longer there.", area=name))
        draft.change(viewer, mistaken=tuple(pair for pair in player.mistaken if area not in pair))
        keep_only(draft, viewer, without(player.known, area))


def _find_gone(draft: Draft, visitor: int, area: int) -> None:
    ends = [end for pair in draft.player(visitor).mistaken if area in pair for end in pair]
    for end in ends:
        if end not in draft.areas:
            see_gone(draft, visitor, end)


def _forget_removed(draft: Draft, holder: int) -> None:
    """Drop the removed areas from a map that they would take past the limit."""
    known = draft.player(holder).known
    if len(known) > MAX_AREAS:
        keep_only(draft, holder, tuple(each for each in known if each in draft.areas))


def _away_from(draft: Draft, *areas: int) -> list[Player]:
    """List those who know one of the areas, and are not there to see it change."""
    return [
        each
        for each in draft.players.values()
        if any(area in each.known for area in areas) and not (each.alive and each.area in areas)
    ]
