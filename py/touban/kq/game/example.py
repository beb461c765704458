"""A small game of our own making, at the dawn of its fifth round."""

from msgspec.structs import replace

from touban.kq.body import Hunger
from touban.kq.build import Build
from touban.kq.character import Character
from touban.kq.examples import example_items
from touban.kq.game.state import Area, Game, Order, Player, Thing, Trap
from touban.kq.items import Item
from touban.kq.mechanics.gear import add_item, equip
from touban.kq.skills.skill import SkillId
from touban.kq.steps import Compass, OrderStep, Proviso, Verb, numbered
from touban.text import Translator, msg, msg_in

A, B, C, D, E = range(1, 6)
ARMOURY, HALL, CORRIDOR, KITCHEN, CLINIC = range(6, 11)
_BUILDS = {
    A: (
        (5, 2, 1, 2, 2),
        "melee_expert born_strong sure_hit hot_blood burst_fang minds_eye hp_recovery",
        ("burst_fang",),
    ),
    B: (
        (1, 4, 3, 2, 3),
        "marksman haste hazy_moon sure_dodge snipe trapper sp_recovery sixth_sense",
        (),
    ),
    C: (
        (2, 2, 4, 3, 2),
        "command test_poison sp_recovery heal treasure_hunt unyielding guard_stance blessed",
        (),
    ),
    D: (
        (3, 3, 2, 3, 2),
        "tenacity courage parry shockwave iron_skin guard_stance minds_eye glutton",
        (),
    ),
    E: (
        (0, 2, 3, 2, 5),
        "lucky_aura doom blessed fork_of_fate beyond_fate focus minds_eye",
        ("doom",),
    ),
}


def example_game(translate: Translator) -> Game:
    """Make the example game, with names in one language."""
    items = example_items(translate)
    return Game(
        translate(msg("Example game (by Touban)")),
        round=5,
        areas=_areas(translate, items),
        players=_players(translate, items),
        orders=_orders(translate),
        templates=tuple(items.values()),
        last_id=20,
    )


def _orders(translate: Translator) -> tuple[Order, ...]:
    aki, corridor = translate(msg_in("kq", "Aki")), translate(msg_in("kq", "Corridor"))
    east = OrderStep(Verb.MOVE, way=Compass.EAST)
    steps = {
        E: (OrderStep(ability="doom", target=aki, secret=True), OrderStep(Verb.HIDE)),
        C: (east, OrderStep(Verb.SEARCH), OrderStep(Verb.TALK, only_if=Proviso.MET)),
        D: (OrderStep(Verb.FOLLOW),),
        A: (OrderStep(Verb.MOVE, to=corridor), east, OrderStep(Verb.ATTACK, only_if=Proviso.MET)),
    }
    return tuple(Order(player, steps=numbered(each)) for player, each in steps.items())


def _players(translate: Translator, items: dict[str, Item]) -> tuple[Player, ...]:
    names = (
        msg_in("kq", "Aki"),
        msg_in("kq", "Bai"),
        msg_in("kq", "Chen"),
        msg_in("kq", "Dong"),
        msg_in("kq", "Enya"),
    )

    def character(player: int, *gear: str, **state: object) -> Character:
        attributes, skills, discounts = _BUILDS[player]
        build = Build(
            attributes, tuple(map(SkillId, skills.split())), tuple(map(SkillId, discounts))
        )
        made = replace(Character(translate(names[player - A]), build, satiety=500), **state)
        for item in map(items.__getitem__, (*gear, "pda", "collar")):
            made = add_item(made, item)
            made = equip(made, made.items[-1].id, item.slots[0]) if item.slots else made
        return made

    hungry = character(A, "sword", "jacket", satiety=-200, hunger=Hunger.HUNGRY, ap=6)
    return (
        Player(A, hungry, ARMOURY, (ARMOURY, HALL, CORRIDOR)),
        Player(B, character(B, "pistol", "bullets", sp=7), CLINIC, (HALL, CORRIDOR, CLINIC)),
        Player(C, character(C, "first_aid"), CORRIDOR, (CLINIC, CORRIDOR), (D,), sees=(D,)),
        Player(D, character(D, "club", "vest"), CORRIDOR, (CLINIC, CORRIDOR), (C,), sees=(C,)),
        Player(E, character(E, hp=500, poisoned=True), KITCHEN, (KITCHEN,)),
    )


def _areas(translate: Translator, items: dict[str, Item]) -> tuple[Area, ...]:
    locker, pantry = translate(msg_in("kq", "Locker")), translate(msg_in("kq", "Pantry"))
    wire = Trap(11, translate(msg_in("kq", "Tripwire")), owner=B, known_to=(B,))
    return (
        Area(
            ARMOURY,
            translate(msg_in("kq", "Armoury")),
            exits=(HALL,),
            description=translate(msg("The racks are bare, but one locker is still shut.")),
            spots=(locker,),
            things=(Thing(12, items["shield"], 140, locker),),
        ),
        Area(HALL, translate(msg_in("kq", "Hall")), 1, 0, (ARMOURY, CORRIDOR), traps=(wire,)),
        Area(CORRIDOR, translate(msg_in("kq", "Corridor")), 2, 0, (HALL, KITCHEN, CLINIC)),
        Area(
            KITCHEN,
            translate(msg_in("kq", "Kitchen")),
            3,
            0,
            (CORRIDOR,),
            translate(msg("Cold stoves, and a smell of stale flour.")),
            (pantry,),
            things=(Thing(13, items["bread"], 100), Thing(14, items["tonic"], 160, pantry)),
        ),
        Area(
            CLINIC,
            translate(msg_in("kq", "Clinic")),
            2,
            1,
            (CORRIDOR,),
            things=(Thing(15, items["antidote"], 120), Thing(16, items["darts"])),
        ),
    )
