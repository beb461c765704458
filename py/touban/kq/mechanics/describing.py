"""The words that a sheet, the roster and a report share: states, effects, items and titles."""

from collections.abc import Iterator
from functools import reduce

from touban.kq.body import Hunger
from touban.kq.character import Character
from touban.kq.effects import HUNDREDTHS, Effect, Recipient
from touban.kq.items import SHOOTERS, Item, ItemKind
from touban.kq.mechanics.costs import BADLY_HURT, OVERLOADED, carry_limit
from touban.kq.settings import Settings
from touban.kq.upkeep import shown
from touban.kq.words import CASES, HUNGERS, ITEM_KINDS, PARTS, REACHES, STATS
from touban.text import Text, msg, msg_in, verbatim

SECTION_MARK = "■ "  # Begins the title of each part of a report


def states(character: Character, settings: Settings) -> Iterator[Text]:
    """Name each state that a character is in, the gravest first."""
    return (name for _, name in states_by_kind(character, settings))


def states_by_kind(character: Character, settings: Settings) -> Iterator[tuple[str, Text]]:
    """Give the kind and the name of each state. All wounds are of one kind, as is all hunger."""
    if character.dead:
        yield "dead", msg_in("kq", "Dead")
        return
    for kind, holds, name in (
        ("dying", character.dying, msg_in("kq", "Dying")),
        ("badly_hurt", character.badly_hurt, BADLY_HURT),
        ("hunger", character.hunger is not Hunger.FED, HUNGERS[character.hunger]),
        ("poisoned", character.poisoned, msg_in("kq", "Poisoned")),
        ("stunned", character.loses_turn or character.loses_response, msg_in("kq", "Stunned")),
        ("overloaded", character.load > carry_limit(character, settings), OVERLOADED),
    ):
        if holds:
            yield kind, name
    for part in character.wounds:
        yield "wound", msg("Wounded: {part}", part=PARTS[part])


def describe(effect: Effect) -> Text:
    """Say what an effect changes, by how much, and when."""
    words = STATS[effect.stat]
    if effect.amount:
        words = _change(words, effect.amount * HUNDREDTHS)
    details = [CASES[case] for case in effect.when]
    if effect.reach is not Recipient.SELF:
        details.append(REACHES[effect.reach])
    if effect.cancels:
        details.append(msg("cancels lower priorities"))
    return msg("{effect} ({details})", effect=words, details=tuple(details)) if details else words


def item_facts(item: Item) -> Iterator[Text]:
    """List an item's kind and numbers. For a player's eyes, pass the item as `disclosed`."""
    if item.kind is not ItemKind.OTHER or not (item.effects or item.note):
        yield ITEM_KINDS[item.kind]
    if item.attack:
        yield msg("attack {n}", n=item.attack)
    if item.defence:
        yield msg("armour {n}", n=item.defence)
    if item.two_handed:
        yield msg("Two-handed")
    if item.durability is not None:
        yield msg("durability {n}", n=item.durability)
    if item.kind in SHOOTERS:
        yield msg("loaded {n}/{most}", n=item.loaded, most=max(1, item.capacity))
    for name, hundredths in (
        (msg_in("kq", "HP"), item.hp),
        (msg_in("kq", "SP"), item.sp * HUNDREDTHS),
        (msg_in("kq", "Satiety"), item.satiety),
        (msg("Wounds cured"), item.cures_wounds * HUNDREDTHS),
    ):
        if hundredths:
            yield _change(name, hundredths)
    if item.cures_poison:
        yield msg("Cures poison")
    yield from map(describe, item.effects)
    yield from (describe(effect) for buff in item.buffs for effect in buff.effects)
    if item.weight:
        yield msg("weight {n}", n=shown(item.weight * item.count))
    if item.note:
        yield verbatim(item.note)


def paragraph(*sentences: Text) -> Text:
    """Join whole sentences into one text."""
    return reduce(lambda one, other: msg("{sentence} {next}", sentence=one, next=other), sentences)


def section(title: Text) -> Text:
    """Write the line that begins a part of a report."""
    return Text(SECTION_MARK + "{title}", (("title", title),))


def _change(stat: Text, hundredths: int) -> Text:
    amount = ("+" if hundredths > 0 else "−") + shown(abs(hundredths))
    return msg("{stat} {amount}", stat=stat, amount=amount)
