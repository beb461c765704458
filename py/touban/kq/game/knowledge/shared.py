"""A report for the group chat of an encounter. It holds only what every one of them was told."""

from collections.abc import Collection, Sequence

from touban.kq.game.events import Event
from touban.kq.game.knowledge.names import MYSTERY, is_person, unmarked, with_people, without_names
from touban.kq.game.knowledge.reports import released, told
from touban.kq.game.knowledge.story import FEINTS, ends_a_meeting, finds, happenings
from touban.kq.game.knowledge.voice import NIGHT, THREAT, TURN, addressed, kind_of
from touban.kq.game.state import Game
from touban.text import Text, Value, msg


def company(game: Game, player_id: int, events: Sequence[Event]) -> tuple[int, ...]:
    """List those in a player's encounter, or in the last of `events`, in the roster's order.

    One who watches unnoticed is no part of it.
    """
    player, fight = game.player(player_id), game.fight_of(player_id)
    ended = (
        each.to
        for event in reversed(events)
        for each in event.tellings
        if player_id in each.to and ends_a_meeting(each.text)
    )
    facing = [each for each in player.sees if player_id in game.player(each).sees]
    members = fight.players if fight else next(ended, facing)
    return tuple(each.id for each in game.players if each.id in (player_id, *members))


def shared_report(
    game: Game, members: Collection[int], events: Sequence[Event], anonymous: bool = False
) -> list[Text]:
    """Write what all the members saw in the latest round in which they saw anything together.

    Whoever is a mystery person to one of them is one here, and so is everyone if `anonymous`.
    """
    for member in members:
        events = released(game.player(member), events)
    common = [
        (event.round, line)
        for event in events
        if (line := _known_to_all(event, members)) and kind_of(line) != NIGHT
    ]
    if not common:
        return []
    day = common[-1][0]
    lines = [without_names(line) if anonymous else line for when, line in common if when == day]
    heading = msg("[Round {round}, for everyone present]", round=min(day, game.settings.rounds))
    turn = [addressed(line) for line in lines[-1:] if kind_of(line) == TURN]
    return [heading, *happenings(lines), *finds(lines), *turn]


def _known_to_all(event: Event, members: Collection[int]) -> Text | None:
    heard = [told((event,), member) for member in members]
    if not (heard and all(heard)):
        return None
    lines = [with_people(each[0], unmarked) for each in heard]
    feinted = any(kind_of(line) in FEINTS for line in lines)
    common = _common([_unaimed(line, feinted) for line in lines])
    return common if isinstance(common, Text) else None


def _unaimed(line: Text, feinted: bool) -> Text:
    """Leave out the aim of an attack that is announced or a feint, which would else leave a gap."""
    name = dict(line.values).get("name", MYSTERY)
    if kind_of(line) == THREAT:
        return msg("{name} is about to attack. How do you respond?", name=name)
    return msg("{name} attacks.", name=name) if feinted else line


def _common(versions: list[Value]) -> Value | None:
    """Give what versions of one value agree on, or None if they differ in more than a name."""
    first = versions[0]
    if all(each == first for each in versions):
        return first
    if MYSTERY in versions and all(each == MYSTERY or is_person(each) for each in versions):
        return MYSTERY
    texts = [each for each in versions if isinstance(each, Text)]
    if len(texts) < len(versions) or any(each.id != texts[0].id for each in texts):
        return None
    values = []
    for slot, _ in texts[0].values:
        if (value := _common([dict(each.values).get(slot, "") for each in texts])) is None:
            return None
        values.append((slot, value))
    return Text(texts[0].id, tuple(values))
