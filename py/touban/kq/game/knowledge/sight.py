"""Who has noticed whom."""

from collections.abc import Iterable

from touban.errors import RuleError
from touban.kq.game.draft import Draft
from touban.kq.game.events import crowd, who
from touban.kq.game.state import Player, allied, with_ids, without
from touban.text import msg


def notice(
    draft: Draft, viewers: Iterable[int], subjects: Iterable[int], *, masked: bool = False
) -> None:
    """Let viewers notice subjects, and tell each of those who are new to them."""
    subjects, told = tuple(subjects), {}
    for viewer in viewers:
        if new := without(subjects, viewer, *draft.player(viewer).sees):
            see(draft, viewer, new, masked=masked)
            told[viewer] = new
    for new in dict.fromkeys(told.values()):
        group = [viewer for viewer in told if told[viewer] == new]
        draft.tell(group, msg("{names} noticed {others}.", names=crowd(group), others=crowd(new)))


def see(draft: Draft, viewer: int, subjects: tuple[int, ...], *, masked: bool = False) -> None:
    """Let a viewer notice subjects, without telling them."""
    player = draft.player(viewer)
    strangers = (each for each in subjects if masked or _unknowable(draft.player(each), player))
    draft.change(
        viewer,
        sees=with_ids(player.sees, *subjects),
        strangers=with_ids(player.strangers, *strangers),
    )


def mask(draft: Draft, subject: int) -> None:
    """Make a player a mystery person to all who have noticed them."""
    for viewer in without(draft.witnesses(subject), subject):
        see(draft, viewer, (subject,), masked=True)


def unmask(draft: Draft, subject: int) -> None:
    """Name a mystery person to those who see them, unless a veil or a disguise prevents it."""
    player = draft.player(subject)
    viewers = [
        each
        for each in draft.living_in(player.area)
        if subject in each.strangers and not _unknowable(player, each)
    ]
    for viewer in viewers:
        draft.change(viewer.id, strangers=without(viewer.strangers, subject))
    if viewers:
        draft.tell(
            (viewer.id for viewer in viewers),
            msg("The mystery person is {name}.", name=who(subject)),
        )


def lose_sight(draft: Draft, subject: int) -> None:
    """Make a player and everyone else lose sight of each other."""
    for viewer in map(draft.player, draft.witnesses(subject)):
        draft.change(
            viewer.id,
            sees=without(viewer.sees, subject),
            strangers=without(viewer.strangers, subject),
            spared=without(viewer.spared, subject),
        )
    draft.change(subject, sees=(), strangers=(), spared=())


def stalkers(players: Iterable[Player], party: tuple[int, ...]) -> tuple[int, ...]:
    """List those who have noticed a party's leader without being noticed, and so may ambush."""
    watching = {each.id: each for each in players if each.id == party[0] or party[0] in each.sees}
    return without(tuple(watching), *party, *watching[party[0]].sees)


def require_seen(draft: Draft, actor: int, target: int, *, or_self: bool = False) -> None:
    """Refuse a target whom the actor has not noticed."""
    if target == actor and not or_self:
        raise RuleError(msg("Choose someone other than {name}.", name=draft.name(actor)))
    if target != actor and target not in draft.player(actor).sees:
        raise RuleError(
            msg(
                "{name} has not noticed {target} here.",
                name=draft.name(actor),
                target=draft.name(target),
            )
        )


def approach(draft: Draft, actor: int, target: int) -> None:
    """Go up to someone whom the actor has noticed, and so be noticed by their party."""
    require_seen(draft, actor, target)
    notice(draft, draft.party(target), (actor,))


def _unknowable(subject: Player, viewer: Player) -> bool:
    return (subject.veiled or subject.disguised) and not allied(subject, viewer)
