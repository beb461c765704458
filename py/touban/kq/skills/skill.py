"""One row of the skill table."""

from msgspec import Struct

from touban.kq.effects import Power, Rank
from touban.kq.settings import Attribute
from touban.text import Text, msg


class Skill(Struct, frozen=True):
    """`tree` is None for 综合. An `aimed` skill needs a target or a choice from its user."""

    tree: Attribute | None
    tier: int
    id: str
    term: str
    name: Text
    description: Text
    power: Power = Power()
    aimed: bool = False

    @property
    def rank(self) -> Rank:
        return Rank(2 * self.tier)

    @property
    def cost(self) -> Text:
        return cost_in_words(self.id, self.power)


def cost_in_words(key: str, power: Power) -> Text:
    if key == "wild_dance":
        return msg("costs HP")
    return msg("passive") if power.sp is None else msg("{n} SP", n=power.sp)
