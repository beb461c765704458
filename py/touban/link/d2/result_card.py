"""The card that the GM posts after a step: its headline, who is next, and the sheets' update."""

from collections.abc import Sequence

from msgspec.structs import replace

from touban.d2.describing import in_a_row
from touban.d2.fight.events import Event
from touban.d2.fight.knowledge.public import whose_turn
from touban.d2.fight.knowledge.result import result_of
from touban.d2.fight.state import Encounter
from touban.errors import InputError
from touban.link.d2.update_codes import write_update
from touban.link.d2.updates import SheetUpdate
from touban.macros.card import Card, Fact
from touban.text import Text, Translator, msg, msg_in


def result_card(
    events: Sequence[Event], encounter: Encounter, update: SheetUpdate, translate: Translator
) -> Card:
    """Make the card for events that have left the fight as `encounter`."""
    result = result_of(events)
    lines = list(result.lines)
    if not (result.deed or lines or update.standings):
        raise InputError(msg("Nothing here is for the players to know."))
    title = result.headline or result.deed or (lines.pop(0) if lines else msg("How things stand"))
    now, following = whose_turn(encounter)
    turn = msg("{name}’s turn", name=now or "")
    if lines[-1:] == [turn]:
        lines.pop()
    facts = []
    if result.headline and result.deed:
        facts.append(Fact(msg_in("result", "Action"), result.deed))
    if lines:
        facts.append(Fact(msg_in("result", "Details"), _prose(lines, translate)))
    if now:
        turns = [turn, msg("then {name}", name=following)] if following else [turn]
        facts.append(Fact(msg_in("result", "Next"), in_a_row(turns)))
    return with_update(Card(title, (), facts=tuple(facts)), update)


def with_update(card: Card, update: SheetUpdate) -> Card:
    """Add to a card the code that brings the players' sheets up to date, if there are any."""
    if not update.standings:
        return card
    code = Fact(msg("Paste on your sheet"), write_update(update))
    return replace(card, facts=(*card.facts, code))


def _prose(lines: Sequence[Text], translate: Translator) -> str:
    """Run lines together. A heading has no full stop, so a dot parts it from the next."""
    words = " ".join(
        line if line.endswith((".", "。")) else f"{line} ·" for line in map(translate, lines)
    )
    return words.removesuffix(" ·").replace("。 ", "。")
