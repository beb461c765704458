"""A fight as one player knows it. The rules run on it, so a phone can say what is allowed."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from touban.d2.character import Character, Role
from touban.d2.fight.events import HEADINGS, Event, Tone
from touban.d2.fight.knowledge.aliases import aliases
from touban.d2.fight.knowledge.public import own_sheet, public_lines
from touban.d2.fight.knowledge.result import Result, result_of
from touban.d2.fight.state import Combatant, Encounter, Opening
from touban.d2.gear import Gear, Weapon
from touban.d2.mechanics.death import fallen
from touban.d2.statuses.states import Fate, OwnCondition, Status
from touban.link.d2.updates import without_notes
from touban.text import Text, msg

_ = ""  # Stands for a value of a line

_DUEL = msg("{attacker}: {ours}. {defender}: {theirs}.", attacker=_, ours=_, defender=_, theirs=_)
_SAVES = (
    msg("{name} passes a death save with {total}.", name=_, total=_).id,
    msg("{name} fails a death save with {total}.", name=_, total=_).id,
)
_MOST_NEWS = 8


class KnownResult(Struct, frozen=True):
    """A public result, with what its reader rolled in it."""

    result: Result
    thrown: tuple[Text, ...]


def known_fight(encounter: Encounter, who: int) -> Encounter:
    """Build the fight that one combatant's player is sent. All in it go by their `aliases`.

    While a hidden one has the turn, the player is named as `active`, with no turn open.
    """
    alias = aliases(encounter, who)
    combatants = (
        replace(
            _own(each) if each.id == who else _seen(each),
            id=alias[each.id],
            holding=alias.get(each.holding or 0),
        )
        for each in encounter.combatants
        if each.id in alias
    )
    me = encounter.get(who)
    ties = {"aiming_at": alias.get(me.aiming_at or 0), "fears": alias.get(me.fears or 0)}
    return Encounter(
        settings=encounter.settings,
        lethal=encounter.lethal,
        grid=encounter.grid,
        columns=encounter.columns,
        rows=encounter.rows,
        terrain=encounter.terrain,
        backdrop=encounter.backdrop,
        combatants=tuple(replace(e, **ties) if e.id == alias[who] else e for e in combatants),
        round=encounter.round,
        active=encounter.active and alias.get(encounter.active, alias[who]),
        openings=tuple(
            Opening(alias[each.attacker], alias[each.target], each.tile, each.braced)
            for each in encounter.openings
            if each.attacker in alias and each.target in alias
        ),
    )


def _own(me: Combatant) -> Combatant:
    sheet = own_sheet(me.character)
    statuses = (replace(e, condition=without_notes(e.condition), note="") for e in sheet.statuses)
    return Combatant(
        me.id,
        replace(sheet, statuses=tuple(statuses)),
        me.side,
        me.tile,
        initiative=me.initiative,
        pace=me.pace,
        stage=me.stage,
        turn=me.turn,
        reacted=me.reacted,
    )


def _seen(other: Combatant) -> Combatant:
    """Make a stand-in with what anyone can see of a combatant, and none of its numbers."""
    real = other.character
    looks = Character(
        real.name,
        Role.NPC,
        size=real.footprint,
        weapons=(Weapon(dice=1, held=True),) if real.held_weapons else (),
        armour=Gear(dice=1),
        statuses=tuple(map(_seen_status, real.statuses)),
        fate=Fate(real.fate.life),
        picture=real.picture,
    )
    looks = replace(looks, hp_lost=looks.max_hp if fallen(real) else 0)
    return Combatant(other.id, looks, other.side, other.tile)


def _seen_status(status: Status) -> Status:
    condition = status.condition
    if isinstance(condition, OwnCondition):
        condition = OwnCondition(condition.name, most_layers=status.layers)
    return Status(condition, status.layers)


def news_for(events: Sequence[Event], who: int) -> tuple[KnownResult, ...]:
    """Retell the end of a log to one player, the latest first."""
    news: list[KnownResult] = []
    end = len(events)
    for start in reversed(range(end)):
        if events[start].tone in HEADINGS and len(news) < _MOST_NEWS:
            entry, end = events[start:end], start
            # A seat is shown the round and the turn apart.
            if public_lines(entry if entry[0].tone is Tone.MOVE else entry[1:]):
                news.append(KnownResult(result_of(entry), tuple(_thrown(entry, who))))
    return tuple(news)


def _thrown(events: Sequence[Event], who: int) -> Iterator[Text]:
    for event in events:
        values = dict(event.text.values)
        if event.text.id == _DUEL.id:
            for roller, roll in zip(event.who, ("ours", "theirs"), strict=False):
                if roller == who and isinstance(thrown := values[roll], Text):
                    yield thrown
        elif event.text.id in _SAVES and who in event.who:
            yield msg("{roll} {total}", roll=msg("Death save"), total=values["total"])
