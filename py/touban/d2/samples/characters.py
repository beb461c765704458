"""Characters to try things on, named in the reader's language."""

from touban.d2.character import Character, Role
from touban.d2.gear import Edge, Force, Gear, Heft, Item, Shield, Technique, Trait, Weapon
from touban.d2.riders import Does, OwnRider, When
from touban.d2.samples.techniques import starter_techniques
from touban.d2.size import Size
from touban.d2.stats import Points, Stats
from touban.d2.statuses.states import Condition
from touban.text import Translator, msg_in


def swordswoman(word: Translator) -> Character:
    """Make the example player character."""
    return Character(
        name=word(msg_in("example", "Lin Shuang")),
        stats=Stats(vitality=12, physical=22, magic=15, precision=24, perception=16, speed=20),
        weapons=(
            Weapon(word(msg_in("example", "Longsword")), 15, grams=1500, held=True),
            Weapon(
                word(msg_in("example", "Dagger")),
                8,
                grams=400,
                heft=Heft.LIGHT,
                traits=(Trait.PIERCING,),
            ),
        ),
        shield=Shield(word(msg_in("example", "Round shield")), 4, grams=3000),
        armour=Gear(word(msg_in("example", "Leather armour")), 10, grams=6000),
        inventory=(
            Item(word(msg_in("example", "Bandages")), 3, 100),
            Item(word(msg_in("example", "Rope")), 1, 2000),
        ),
        techniques=(
            Technique(word(msg_in("example", "Small fireball")), Points(magic=3)),
            Technique(
                word(msg_in("example", "Flaming blade")),
                Points(magic=4),
                rolls=Force.PHYSICAL,
                deals=Force.PHYSICAL,
                uses_weapon=True,
                edge=Edge.SHARP,
                riders=(OwnRider(Does.GIVE, When.MARGIN, 10, condition=Condition.BURNING),),
            ),
            starter_techniques(word)["focus"],
        ),
    )


def ogre(word: Translator) -> Character:
    """Make the example NPC, who takes up four tiles."""
    club = word(msg_in("example", "Great club"))
    return Character(
        name=word(msg_in("example", "Ogre")),
        role=Role.SPECIAL_NPC,
        stats=Stats(vitality=16, physical=30, magic=0, precision=19, perception=10, speed=12),
        size=Size.of(2, 2),
        weapons=(
            Weapon(
                club,
                12,
                held=True,
                hands=2,
                heft=Heft.HEAVY,
                edge=Edge.BLUNT,
                riders=(OwnRider(Does.PUSH, When.MARGIN, 20),),
            ),
        ),
        immune_to=(Condition.FEAR,),
    )
