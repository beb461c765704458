"""Sending the players a result and its update, from a fight or from the party between fights."""

from collections.abc import Iterable, Sequence

from touban.d2.character import Character
from touban.d2.fight.events import Event
from touban.d2.fight.state import Combatant, Encounter, Side
from touban.link.d2.result_card import result_card
from touban.link.d2.updates import SheetUpdate, next_stamp, update_of
from touban.macros.card import Card
from touban.macros.platforms import write
from touban.text import msg
from touban.ui.core.app import App

_LAST_STAMP = "d2-update-stamp"


def next_update(app: App, encounter: Encounter, fight_id: str) -> SheetUpdate:
    """Make an update of a fight as it stands. Stamps rise across all fights, and despite undo."""
    last = app.library.preference(_LAST_STAMP) or ""
    stamp = next_stamp(int(last) if last.isdecimal() else 0, app.library.shelf.clock())
    app.library.set_preference(_LAST_STAMP, str(stamp))
    return update_of(encounter, fight_id, stamp)


def post_result(
    app: App, events: Sequence[Event], encounter: Encounter, update: SheetUpdate
) -> None:
    """Send or copy a result's card."""
    post(app, result_card(events, encounter, update, app.translate))


def post(app: App, card: Card) -> None:
    """Send or copy a card. It is for everyone, even while macros are GM only."""
    text = write(card, app.frame.platform, app.translate)
    if app.tabletop and app.frame.sends:
        app.tabletop.send(text, card.title)
    else:
        app.copy(text, msg("Copied for the chat: {headline}", headline=card.title), for_chat=True)


def post_party(app: App, members: Iterable[Character]) -> None:
    """Send or copy a card of how the party stands, outside any fight."""
    seated = (Combatant(id, each, Side.PARTY) for id, each in enumerate(members, 1))
    party = Encounter(combatants=tuple(seated))
    post_result(app, (), party, next_update(app, party, ""))
