"""Keeping a talent's uses, effects and orders when it is renamed, as its key holds its name."""

from collections.abc import Mapping

from msgspec.structs import replace

from touban.kq.character import Character
from touban.kq.effects import Talent
from touban.kq.steps import OrderStep, numbered


class Renaming:
    """The talents that an edit has renamed: those that differ from before in nothing else."""

    def __init__(self, old: Character, new: Character) -> None:
        now = {replace(each, name=""): each for each in numbered(new.talents)}
        kept = {each.key for each in new.talents}
        self._talents: Mapping[str, Talent] = {
            each.key: twin
            for each in numbered(old.talents)
            if each.key not in kept and (twin := now.get(replace(each, name="")))
        }

    def key(self, key: str) -> str:
        """Give the key that an ability has now."""
        return self._talents[key].key if key in self._talents else key

    def steps(self, steps: tuple[OrderStep, ...]) -> tuple[OrderStep, ...]:
        """Make an order's steps use the same abilities as before."""
        return tuple(replace(each, ability=self.key(each.ability)) for each in steps)

    def character(self, character: Character) -> Character:
        """Move a character's counted uses and armed effects to the new keys."""
        # A deleted talent of the same name may have left its count behind.
        stale = {each.key for each in self._talents.values()}
        uses = (replace(e, key=self.key(e.key)) for e in character.uses if e.key not in stale)
        armed = (
            replace(buff, key=talent.key, name=talent.name)
            if (talent := self._talents.get(buff.key))
            else buff
            for buff in character.armed
        )
        return replace(character, uses=tuple(uses), armed=tuple(armed))
