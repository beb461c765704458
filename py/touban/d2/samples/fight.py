"""A fight of three against five to try things on, named in the reader's language."""

from itertools import pairwise

from msgspec.structs import replace

from touban.d2.character import Character, Role
from touban.d2.fight.gm.names import numbered
from touban.d2.fight.state import Combatant, Encounter, Side, TurnStage
from touban.d2.gear import Edge, Force, Gear, Heft, Shield, Technique, Trait, Weapon
from touban.d2.riders import Does, OwnRider, When
from touban.d2.samples.characters import ogre, swordswoman
from touban.d2.samples.techniques import starter_techniques
from touban.d2.stats import Points, Stats
from touban.d2.statuses.states import Condition
from touban.d2.turn import Turn
from touban.grid.terrain import BARE, Feature, Terrain, edges_between
from touban.grid.tiles import Box
from touban.text import Translator, msg_in


def _spearman(word: Translator) -> Character:
    spear = word(msg_in("example", "Spear"))
    return Character(
        name=word(msg_in("example", "Ah Jie")),
        stats=Stats(vitality=14, physical=26, magic=4, precision=21, perception=12, speed=15),
        weapons=(Weapon(spear, 14, held=True, reach_cm=300, traits=(Trait.SPEAR, Trait.PIERCING)),),
        shield=Shield(word(msg_in("example", "Round shield")), 6, held=True),
        armour=Gear(word(msg_in("example", "Chain mail")), 14),
    )


def _mage(word: Translator) -> Character:
    starters = starter_techniques(word)
    return Character(
        name=word(msg_in("example", "Bai Lu")),
        stats=Stats(vitality=8, physical=10, magic=28, precision=23, perception=24, speed=17),
        armour=Gear(word(msg_in("example", "Padded robe")), 12),
        techniques=(
            Technique(word(msg_in("example", "Small fireball")), Points(magic=3)),
            Technique(
                word(msg_in("example", "Frost burst")),
                Points(magic=9),
                skips_hit=True,
                radius_cm=200,
                riders=(OwnRider(Does.GIVE, When.MARGIN, 15, condition=Condition.FROSTBITE),),
            ),
            Technique(
                word(msg_in("example", "Flying stone")),
                Points(magic=5),
                deals=Force.PHYSICAL,
                edge=Edge.BLUNT,
            ),
            starters["heal"],
            starters["bless"],
        ),
    )


def _goblin(word: Translator, name: str, weapon: Weapon) -> Character:
    return Character(
        name=name,
        role=Role.NPC,
        stats=Stats(vitality=4, physical=18, magic=0, precision=20, perception=14, speed=18),
        weapons=(weapon,),
        armour=Gear(word(msg_in("example", "Leather armour")), 6),
    )


def _toll_bridge() -> Terrain:
    """Paint a river, a wide bridge, some boulders, and a hut with a door."""
    river = (Box(16, 0, 3, 2), Box(15, 2, 3, 2), Box(15, 10, 3, 2))
    boulders = (Box(5, 1, 2, 1), Box(2, 9), Box(3, 10), Box(19, 2))
    fills = {Feature.WATER: river, Feature.PLANKS: [Box(14, 4, 5, 6)], Feature.OBSTACLE: boulders}
    terrain = BARE
    for feature, boxes in fills.items():
        tiles = (tile for box in boxes for tile in box.tiles())
        terrain = terrain.painted(feature, ((2 * each.x + 1, 2 * each.y + 1) for each in tiles))
    hut = pairwise(((9, 10), (13, 10), (13, 12), (9, 12), (9, 10)))
    walls = (edge for corners in hut for edge in edges_between(*corners))
    return terrain.painted(Feature.WALL, walls).painted(
        Feature.DOOR, edges_between((11, 10), (12, 10))
    )


def example_fight(word: Translator) -> Encounter:
    """Build the example: round 1, with a foe in reach of the one whose turn it is."""
    dagger = Weapon(word(msg_in("example", "Dagger")), 12, held=True, heft=Heft.LIGHT)
    bow = word(msg_in("example", "Short bow"))
    archer = _goblin(
        word,
        word(msg_in("example", "Goblin archer")),
        Weapon(bow, 12, held=True, hands=2, heft=Heft.LIGHT, reach_cm=3000, traits=(Trait.RANGED,)),
    )
    first, second, third = (
        _goblin(word, numbered(word(msg_in("example", "Goblin")), number), dagger)
        for number in (1, 2, 3)
    )
    # Each with its side, tile, initiative total and movement die
    cast = (
        (swordswoman(word), Side.PARTY, (8, 4), 33, 4),
        (first, Side.ENEMIES, (9, 4), 30, 3),
        (archer, Side.ENEMIES, (14, 3), 28, 7),
        (_mage(word), Side.PARTY, (5, 5), 27, 6),
        (second, Side.ENEMIES, (11, 2), 26, 11),
        (third, Side.ENEMIES, (10, 8), 25, 2),
        (_spearman(word), Side.PARTY, (8, 7), 22, 9),
        (ogre(word), Side.ENEMIES, (11, 5), 19, 5),
    )
    combatants = tuple(
        Combatant(
            who,
            replace(character, move_roll=die),
            side,
            tile,
            initiative=initiative,
            stage=TurnStage.BEGUN if who == 1 else TurnStage.TO_COME,
            turn=Turn(open=who == 1),
        )
        for who, (character, side, tile, initiative, die) in enumerate(cast, 1)
    )
    return Encounter(
        name=word(msg_in("example", "The ogre’s toll bridge")),
        lethal=True,
        combatants=combatants,
        next_id=len(cast) + 1,
        round=1,
        active=1,
        terrain=_toll_bridge(),
    )
