"""相遇判定: one roll by the newcomers against each group that they have not noticed."""

from collections.abc import Iterator

from msgspec.structs import replace

from touban.dice.pool import Modifier
from touban.dice.rolls import Procedure
from touban.kq.effects import Rank, Stat, Trigger
from touban.kq.game.combat.turn_order import win_initiative
from touban.kq.game.draft import Draft
from touban.kq.game.events import all_of
from touban.kq.game.knowledge.sight import notice
from touban.kq.game.luck import sway
from touban.kq.game.reasons import DIE_FACE, against, by_gm, count_passives, gather, held_by, summed
from touban.kq.game.state import without
from touban.kq.mechanics.buffs import keep_showing, spend
from touban.kq.mechanics.checks import (
    AMBUSH_FROM,
    AMBUSHED_UP_TO,
    FIRST_FROM,
    HIDING_BONUS,
    PURSUIT_BONUS,
    SECOND_UP_TO,
)
from touban.kq.mechanics.modifiers import settle, whole
from touban.kq.skills.skill import SkillTrait
from touban.kq.words import STATS
from touban.text import msg, msg_in

_HIDING = msg_in("kq", "Hide")
PURSUIT = Modifier(msg_in("kq", "Pursue"), PURSUIT_BONUS)


def _unnoticed_groups(draft: Draft, leader: int) -> Iterator[tuple[int, ...]]:
    grouped = {leader}
    for other in draft.living_in(draft.player(leader).area):
        seen = draft.player(leader).sees
        if other.id not in grouped and other.id not in seen:
            group = without(draft.party(other.id), *grouped, *seen)
            grouped.update(group)
            yield group


def roll_encounters(
    draft: Draft, ours: tuple[int, ...], adjust: int = 0, quarry: int = 0
) -> Procedure[bool]:
    """Roll against each unnoticed group here, and tell whether `ours` noticed anyone."""
    met = False
    for theirs in _unnoticed_groups(draft, ours[0]):
        bonus = by_gm(adjust) + ((PURSUIT,) if quarry in theirs else ())
        met |= yield from _roll_encounter(draft, ours, without(theirs, *ours), bonus)
    return met


def _roll_encounter(
    draft: Draft, ours: tuple[int, ...], theirs: tuple[int, ...], bonus: tuple[Modifier, ...]
) -> Procedure[bool]:
    if not theirs:
        return False
    before = {each: draft.character(each) for each in ours + theirs}
    label = msg("Encounter with {names}", names=draft.gm.all(theirs))
    die = yield from draft.secret_roll("encounter", label, ours[0])
    for_us = yield from _group_modifiers(draft, ours)
    for_them = yield from _group_modifiers(draft, theirs)
    found = (Modifier(DIE_FACE, die), *for_us, *bonus, *against(for_them))
    rp = whole(found)
    first, second = (ours, theirs) if rp > SECOND_UP_TO else (theirs, ours)
    # Nobody ambushes those who were watching them all along.
    watched = any(first[0] in draft.player(each).sees for each in second)
    meet = not SECOND_UP_TO < rp < FIRST_FROM
    ambush = not (AMBUSHED_UP_TO < rp < AMBUSH_FROM or watched)
    names = {"first": all_of(first), "second": all_of(second)}
    if not meet and watched:
        verdict = msg("{first} still cannot see {second}.", **names)
    elif not meet:
        verdict = msg("{first} and {second} do not notice each other.", **names)
    elif ambush:
        verdict = msg("{first} may ambush {second}.", **names)
    else:
        verdict = msg("Initiative to {first}, against {second}.", **names)
    count_passives(draft)
    aware = () if not meet else first if ambush else ours + theirs
    for member, was in before.items():
        spent = spend(draft.character(member), Trigger.ENCOUNTER)
        draft.put(member, spent if member in aware else keep_showing(was, spent))
        if meet and was.can(SkillTrait.VEILED):
            draft.change(member, veiled=True)
    with draft.as_one(verdict, summed(STATS[Stat.ENCOUNTER], found), warning=rp <= AMBUSHED_UP_TO):
        if ambush:
            notice(draft, first, second)
            text = msg("Unseen so far, and able to ambush: {names}.", names=all_of(first))
            draft.tell(first, text)
        elif meet:
            win_initiative(draft, first, second)
    return ours[0] in aware


def _group_modifiers(draft: Draft, group: tuple[int, ...]) -> Procedure[tuple[Modifier, ...]]:
    """Gather a group's modifiers. It pools its skills, but only its leader's attributes."""
    pooled = [
        replace(source, name=held_by(source.name, draft.player(member)))
        for member in group
        for source in gather(draft, member, Stat.ENCOUNTER)
        if member == group[0] or source.rank is not Rank.RULE
    ]
    found = settle(pooled)
    if all(draft.player(member).hidden for member in group):
        found += (Modifier(held_by(_HIDING, draft.player(group[0])), HIDING_BONUS),)
    for member in group:
        found += yield from sway(draft, member)
    return found
