"""What an update changed on a sheet, in a few words each."""

from collections import Counter
from collections.abc import Iterator

from touban.kq.character import Character
from touban.kq.mechanics.describing import states
from touban.kq.sheet import Sheet
from touban.kq.upkeep import shown
from touban.text import Text, Value, msg, msg_in


def changes(old: Sheet, new: Sheet) -> Iterator[Text]:
    """List the differences that a player would want pointed out."""
    for (label, before), (_, after) in zip(_numbers(old), _numbers(new), strict=True):
        if before != after:
            yield msg_in("kq", "{label} {old} → {new}", label=label, old=before, new=after)
    was, now = (list(states(each.character, each.settings)) for each in (old, new))
    yield from (each for each in now if each not in was)
    yield from (msg_in("kq", "no longer {state}", state=each) for each in was if each not in now)
    had, has = _pack(old.character), _pack(new.character)
    for name in had | has:
        if more := has[name] - had[name]:
            yield msg("{stat} {amount}", stat=name, amount=f"{more:+}".replace("-", "−"))
    if (place := _place(new)) != _place(old):
        yield msg_in("kq", "now in {area}", area=place)
    if new.teammates != old.teammates:
        yield msg("With {names}", names=new.teammates) if new.teammates else msg_in("kq", "alone")


def _numbers(sheet: Sheet) -> list[tuple[Text, Value]]:
    character = sheet.character
    return [
        (msg_in("kq", "HP"), shown(character.hp)),
        (msg_in("kq", "SP"), character.sp),
        (msg_in("kq", "Action points"), character.ap),
        (msg_in("kq", "Combat points"), character.cp),
        (msg_in("kq", "Satiety"), shown(character.satiety)),
        (msg_in("kq", "Known areas"), len(sheet.areas)),
    ]


def _pack(character: Character) -> Counter[str]:
    pack: Counter[str] = Counter()
    for item in character.items:
        pack[item.name] += item.count
    return pack


def _place(sheet: Sheet) -> str:
    return "" if sheet.place is None else sheet.areas[sheet.place].name
