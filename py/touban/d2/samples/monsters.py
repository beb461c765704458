"""A dozen monsters made for Touban, in the reader's language. The rulebook has none."""

from fractions import Fraction
from typing import Any

from touban.d2.character import Character, Role
from touban.d2.gear import AreaShape, Edge, Force, Gear, Heft, Shield, Technique, Trait, Weapon
from touban.d2.riders import Does, OwnRider, When
from touban.d2.size import Size
from touban.d2.stats import Points, Stats
from touban.d2.statuses.states import Condition
from touban.text import Text, Translator, msg, msg_in

OURS = msg("Made for Touban, not from the rulebook.")

_SMALL = Size.of(Fraction(1, 2), Fraction(1, 2))


def starter_monsters(word: Translator) -> dict[str, Character]:
    """Build the monsters by id, from the weakest to the strongest."""

    def monster(name: Text, stats: Stats, weapon: Weapon, armour: int, **more: Any) -> Character:
        more.setdefault("role", Role.NPC)
        return Character(
            word(name),
            stats=stats,
            weapons=(weapon,),
            armour=Gear(dice=armour),
            notes=word(OURS),
            **more,
        )

    def weapon(name: Text, dice: int, **more: Any) -> Weapon:
        return Weapon(word(name), dice, held=True, **more)

    fangs, blunt = msg_in("monster", "Fangs"), Edge.BLUNT
    return {
        "rat": monster(
            msg_in("monster", "Granary rat"),
            Stats(3, 14, 0, 19, 18, 19),
            weapon(fangs, 14, heft=Heft.LIGHT),
            0,
            size=_SMALL,
        ),
        "moth": monster(
            msg_in("monster", "Lantern moth"),
            Stats(4, 12, 16, 21, 27, 22),
            weapon(msg_in("monster", "Glowing dust"), 8, force=Force.MAGIC, edge=Edge.NONE),
            0,
            size=_SMALL,
            flies=True,
        ),
        "hound": monster(
            msg_in("monster", "Ash hound"), Stats(5, 19, 0, 21, 22, 19), weapon(fangs, 12), 5
        ),
        "slinger": monster(
            msg_in("monster", "Reed slinger"),
            Stats(6, 17, 0, 22, 24, 17),
            weapon(
                msg_in("monster", "Sling"), 17, edge=blunt, reach_cm=2000, traits=(Trait.RANGED,)
            ),
            5,
        ),
        "bandit": monster(
            msg_in("monster", "Salt-road bandit"),
            Stats(8, 21, 0, 21, 24, 17),
            weapon(msg_in("monster", "Sabre"), 15),
            8,
        ),
        "sentry": monster(
            msg_in("monster", "Clay sentry"),
            Stats(10, 22, 0, 23, 27, 13),
            weapon(
                msg_in("example", "Spear"), 15, reach_cm=200, traits=(Trait.SPEAR, Trait.PIERCING)
            ),
            8,
            shield=Shield(dice=4, held=True),
        ),
        "witch": monster(
            msg_in("monster", "Bog witch"),
            Stats(10, 16, 24, 23, 28, 17),
            weapon(msg_in("monster", "Crooked staff"), 12, edge=blunt),
            8,
            techniques=(
                Technique(word(msg_in("monster", "Marsh fire")), Points(magic=4), range_cm=1200),
                Technique(
                    word(msg_in("monster", "Sour mist")),
                    Points(magic=8),
                    range_cm=1200,
                    radius_cm=200,
                ),
            ),
        ),
        "boar": monster(
            msg_in("monster", "Ironbristle boar"),
            Stats(14, 27, 0, 22, 26, 17),
            weapon(msg_in("monster", "Tusks"), 15),
            5,
            size=Size.of(2, 1),
        ),
        "toad": monster(
            msg_in("monster", "Millstone toad"),
            Stats(22, 28, 0, 23, 28, 15),
            weapon(msg_in("monster", "Tongue"), 17, edge=blunt, reach_cm=300),
            4,
            size=Size.of(2, 2),
        ),
        "centipede": monster(
            msg_in("monster", "Well centipede"),
            Stats(20, 27, 0, 24, 26, 19),
            weapon(
                fangs,
                17,
                riders=(
                    OwnRider(Does.GIVE, When.MARGIN, 10, condition=Condition.POISONED, rounds=2),
                ),
            ),
            6,
            size=Size.of(3, 1),
        ),
        "bell": monster(
            msg_in("monster", "Walking temple bell"),
            Stats(28, 30, 24, 23, 26, 14),
            weapon(msg_in("monster", "Bronze fist"), 18, heft=Heft.HEAVY, edge=blunt, reach_cm=200),
            5,
            size=Size.of(3, 3),
            role=Role.SPECIAL_NPC,
            immune_to=(Condition.FROSTBITE, Condition.FEAR),
            techniques=(
                Technique(
                    word(msg_in("monster", "Great toll")),
                    Points(magic=8),
                    skips_hit=True,
                    area=AreaShape.AROUND,
                    radius_cm=400,
                ),
            ),
        ),
        "wyrm": monster(
            msg_in("monster", "Floodgate wyrm"),
            Stats(28, 29, 25, 24, 24, 17),
            weapon(fangs, 19, heft=Heft.HEAVY, reach_cm=200),
            4,
            size=Size.of(4, 4),
            role=Role.SPECIAL_NPC,
            immune_to=(Condition.FROSTBITE, Condition.FEAR),
            techniques=(
                Technique(
                    word(msg_in("monster", "Scalding flood")),
                    Points(magic=10),
                    area=AreaShape.CONE,
                    radius_cm=600,
                ),
            ),
        ),
    }
