"""Items, talents and a sheet of our own making. The rulebook has none."""

from typing import Any

from msgspec.structs import replace

from touban.kq.body import BodyPart
from touban.kq.build import Build
from touban.kq.character import Character
from touban.kq.effects import Buff, Case, Effect, Grade, Power, Recipient, Stat, Talent, Trigger
from touban.kq.items import Item, ItemKind
from touban.kq.mechanics.describing import paragraph, section
from touban.kq.mechanics.gear import add_item, equip
from touban.kq.sheet import KnownArea, Sheet
from touban.kq.skills.skill import SkillId
from touban.text import Text, Translator, msg, msg_in


def example_items(translate: Translator) -> dict[str, Item]:
    """Make the example items, by key, with names in one language."""
    bullets, arrows = translate(msg_in("kq", "Bullets")), translate(msg_in("kq", "Arrows"))
    rush = Buff("rush", (Effect(Stat.HIT, 20), Effect(Stat.EVADE, 20)))

    def item(name: Text, kind: ItemKind = ItemKind.OTHER, **numbers: Any) -> Item:
        return Item(translate(name), kind, **numbers)

    return {
        "sword": item(msg_in("kq", "Sword"), ItemKind.BLADE, weight=300, attack=3, durability=6),
        "club": item(msg_in("kq", "Club"), ItemKind.BLUNT, weight=200, attack=2, durability=8),
        "hammer": item(
            msg_in("kq", "Sledgehammer"),
            ItemKind.BLUNT,
            weight=600,
            attack=5,
            durability=8,
            two_handed=True,
        ),
        "darts": item(
            msg_in("kq", "Darts"), ItemKind.THROWN, count=3, weight=20, attack=1, recoverable=True
        ),
        "grenade": item(msg_in("kq", "Grenade"), ItemKind.THROWN, weight=50, attack=7),
        "pistol": item(
            msg_in("kq", "Pistol"),
            ItemKind.GUN,
            weight=200,
            attack=4,
            loaded=6,
            capacity=6,
            ammunition=bullets,
        ),
        "bow": item(
            msg_in("kq", "Bow"),
            ItemKind.BOW,
            weight=200,
            attack=3,
            two_handed=True,
            loaded=1,
            capacity=1,
            ammunition=arrows,
        ),
        "bullets": item(msg_in("kq", "Bullets"), ItemKind.AMMUNITION, count=6, weight=5),
        "arrows": item(msg_in("kq", "Arrows"), ItemKind.AMMUNITION, count=6, weight=10),
        "helmet": item(
            msg_in("kq", "Hard hat"), ItemKind.HEAD, weight=100, defence=1, durability=3
        ),
        "jacket": item(
            msg_in("kq", "Leather jacket"), ItemKind.BODY, weight=200, defence=1, durability=4
        ),
        "vest": item(msg_in("kq", "Stab vest"), ItemKind.BODY, weight=300, defence=2, durability=5),
        "shield": item(
            msg_in("kq", "Riot shield"), ItemKind.SHIELD, weight=300, defence=1, durability=5
        ),
        "boots": item(
            msg_in("kq", "Running shoes"),
            ItemKind.FEET,
            weight=50,
            durability=2,
            effects=(Effect(Stat.EVADE, 10),),
        ),
        "torch": item(msg_in("kq", "Torch"), weight=50, effects=(Effect(Stat.SEARCH, 15),)),
        "bread": item(msg_in("kq", "Bread"), ItemKind.FOOD, weight=50, satiety=300),
        "first_aid": item(
            msg_in("kq", "First-aid kit"), ItemKind.MEDICINE, weight=100, hp=300, cures_wounds=1
        ),
        "antidote": item(msg_in("kq", "Antidote"), ItemKind.MEDICINE, weight=20, cures_poison=True),
        "tonic": item(
            msg_in("kq", "Energy drink"), ItemKind.MEDICINE, weight=30, sp=2, buffs=(rush,)
        ),
        "pda": item(msg_in("kq", "PDA"), bound=True),
        "collar": item(msg_in("kq", "Collar"), bound=True),
    }


def example_talents(translate: Translator) -> dict[str, Talent]:
    """Make an example talent of each grade, by key."""
    braced = Buff("braced", (Effect(Stat.DAMAGE_TAKEN, -2),), (Trigger.DEFENCE,))
    named = {
        "true_sight": (
            msg_in("kq", "True Sight"),
            Grade.S,
            Power((Effect(Stat.EVADE, reach=Recipient.TARGET, cancels=True),)),
        ),
        "rallying_voice": (
            msg_in("kq", "Rallying Voice"),
            Grade.A,
            Power((Effect(Stat.ATTACK_PERCENT, 20, reach=Recipient.PARTY),)),
        ),
        "duellist": (
            msg_in("kq", "Duellist"),
            Grade.B,
            Power((Effect(Stat.CRIT, 15, (Case.BLADE,)),)),
        ),
        "brace": (msg_in("kq", "Brace"), Grade.C, Power(sp=1, buffs=(braced,), per_round=1)),
        "light_eater": (msg_in("kq", "Light Eater"), Grade.D, Power((Effect(Stat.APPETITE, -1),))),
    }
    note = translate(msg("An example by Touban, not from the rulebook."))
    return {
        key: Talent(translate(name), grade, power, note)
        for key, (name, grade, power) in named.items()
    }


def example_sheet(translate: Translator) -> Sheet:
    """Make the example sheet: a wounded swordswoman in the fifth round."""
    names = "melee_expert born_strong sure_hit hot_blood burst_fang minds_eye hp_recovery"
    skills = tuple(map(SkillId, names.split()))
    character = Character(
        translate(msg_in("kq", "Lin Yue")),
        Build((5, 2, 1, 2, 2), skills, discounts=(SkillId("burst_fang"),)),
        (example_talents(translate)["duellist"],),
        hp=650,
        satiety=200,
        wounds=(BodyPart.LEFT_FOOT,),
    )
    items = example_items(translate)
    for key in ("sword", "jacket"):
        character = add_item(character, items[key])
        character = equip(character, character.items[-1].id, items[key].slots[0])
    for item in (
        replace(items["pistol"], loaded=2),
        items["bullets"],
        replace(items["bread"], count=2),
        items["first_aid"],
        items["pda"],
    ):
        character = add_item(character, item)
    areas = (
        KnownArea(translate(msg_in("kq", "Armoury")), 0, 0, (1,)),
        KnownArea(translate(msg_in("kq", "Hall")), 1, 0, (0, 2)),
        KnownArea(translate(msg_in("kq", "Corridor")), 1, 1, (1,), unexplored=2),
    )
    report = (
        msg("[Round {round}, for {name}]", round=4, name=character.name),
        section(msg_in("kq report", "What happened")),
        msg("You search the place and turn up {items}.", items=items["pistol"].name),
        paragraph(
            msg("You go to {area}.", area=areas[1].name),
            msg("You walk into a trap."),
            msg("You are wounded in the {parts}.", parts=msg_in("kq report", "left foot")),
        ),
        section(msg_in("kq report", "What you must decide")),
        msg("It is round {round}. What do you do?", round=5),
    )
    words = "\n".join(map(translate, report))
    return Sheet(character, round=5, areas=areas, place=1, reports=(words,))
