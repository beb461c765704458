"""Where a character can be wounded, and how well fed they can be."""

from enum import StrEnum, auto

from touban.kq.items import Slot


class BodyPart(StrEnum):
    """负伤部位"""

    HEAD = auto()
    BODY = auto()
    LEFT_HAND = auto()
    RIGHT_HAND = auto()
    LEFT_FOOT = auto()
    RIGHT_FOOT = auto()


HANDS = (BodyPart.LEFT_HAND, BodyPart.RIGHT_HAND)
FEET = (BodyPart.LEFT_FOOT, BodyPart.RIGHT_FOOT)
COVERED_BY = {
    BodyPart.HEAD: Slot.HEAD,
    BodyPart.BODY: Slot.BODY,
    **dict.fromkeys(HANDS, Slot.HANDS),
    **dict.fromkeys(FEET, Slot.FEET),
}


class Hunger(StrEnum):
    """Judged from satiety as a round starts, and kept for that round."""

    STARVED = auto()
    WEAK = auto()  # 虚弱
    HUNGRY = auto()  # 低度饥饿
    FED = auto()
    SLUGGISH = auto()  # 迟缓
    STUFFED = auto()
