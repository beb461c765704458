"""Two worlds that differ only in the GM's secrets send every seat exactly the same."""

import pytest
from msgspec.structs import replace

from tests.ui.d2.live.room import (
    EXAMPLE,
    GOBLIN,
    LIN,
    OGRE,
    Room,
    alias,
    changed,
    received,
    table_of,
)
from touban.d2.character import Character, Role
from touban.d2.fight import commands as c
from touban.d2.fight import edits
from touban.d2.fight.state import Combatant
from touban.d2.gear import Gear, Item, Technique, Weapon
from touban.d2.stats import Points, Stats
from touban.d2.statuses.states import Condition, OwnCondition, Status
from touban.d2.turn import Turn
from touban.link.d2.seats import Answer
from touban.text import msg

LURKER = 9


def cursed(fight, notes, tick_dice):
    curse = OwnCondition("Curse", tick_dice=tick_dice, notes=notes)
    fight = changed(fight, OGRE, {"statuses": (Status(curse, note=notes),)})
    return changed(fight, LIN, {"statuses": (Status(OwnCondition("Mark", notes=notes)),)})


def with_secrets(fight):
    """Change every number of the monsters, and hide an assassin who was added before the ogre."""
    for each in fight.combatants:
        if each.character.role is not Role.PLAYER:
            sheet = {
                "stats": Stats(40, 41, 42, 43, 44, 45),
                "hp_lost": 17,
                "spent": Points(physical=3),
                "weapons": (Weapon("Secret blade", 30, held=True, reach_cm=100),),
                "armour": Gear("Secret plate", 50),
                "inventory": (Item("Secret key"),),
                "techniques": (Technique("Secret art"),),
                "immune_to": (Condition.BLEEDING,),
                "notes": "Secret plan",
                "advantage": 2,
                "move_roll": 12,
            }
            fight = changed(fight, each.id, sheet, initiative=each.initiative + 100)
    fight = changed(cursed(fight, "Secret cure", 3), OGRE, id=LURKER + 1, turn=Turn(moved_cm=300))
    assassin = Character("Secret assassin", Role.NPC, move_roll=3)
    lurker = Combatant(LURKER, assassin, tile=(0, 11), initiative=1, hidden=True)
    everyone = (*fight.combatants, lurker)
    return replace(fight, name="Secret", notes="Secret", combatants=everyone, next_id=LURKER + 2)


def gm_does(room, command):
    room.gm.app.screen.fight.do(command, msg("Edit"))
    room.gm.redraw()
    room.settle()


def play(room, meddle):
    """Yield after each step of a turn. `meddle` is what the GM does unseen between them."""
    me, foe = table_of(room.lin).me, alias(room.lin, "Goblin 1")
    for command in (
        c.Act(me, targets=(alias(room.lin, "Ogre"),)),
        c.Act(me, targets=(LURKER,)),
        c.Act(me, "grapple", (foe,), Points(physical=999)),
        c.Act(me, targets=(foe,), sunder=c.Sunder.ARMOUR),
        c.Walk(me, (40, 11)),
        c.Walk(me, (9, 4)),
        c.Act(me, targets=(foe,)),
    ):
        meddle(room)
        room.command(room.lin, command)
        yield
        if room.gm.all("#turn-down"):
            room.click(room.gm, "#turn-down")
    room.command(room.lin, c.Walk(me, (8, 3)))
    yield
    room.click(room.gm, "#next-turn")
    yield
    room.press("Enter")
    assert room.lin.all("#question")
    yield
    room.send(room.lin, Answer(0))
    yield
    room.act(room.gm, "action.guard", who=LIN, field="hits", value="False")
    yield
    room.act(room.gm, "end")
    assert table_of(room.lin).recap
    yield


def meddle(room):
    gm_does(room, c.Edit(GOBLIN, edits.Spend(Points(precision=1))))
    gm_does(room, c.Place(LURKER, (1 - room.fight.get(LURKER).tile[0], 11)))
    gm_does(room, c.Edit(LURKER, edits.LoseHp(1)))
    gm_does(room, c.Configure(notes="Secret change"))


def test_two_worlds_send_the_same_views_refusals_and_revisions_as_often(open_tab):
    def history(fight, meddle):
        room = Room(open_tab, fight)
        topics = [each.app.screen.visiting.visit.invite.ticket.to_seat for each in room.phones]
        for _ in play(room, meddle):
            sizes = [[len(sent) for at, sent in room.relay.traffic if at == to] for to in topics]
            yield [received(each) for each in room.phones], sizes

    plain = list(history(cursed(EXAMPLE, "", 0), lambda _: None))
    secret = list(history(with_secrets(EXAMPLE), meddle))
    for step, pair in enumerate(zip(plain, secret, strict=True)):
        assert pair[0] == pair[1], step
    assert len({seats[0][1] for seats, _ in plain}) > 4


@pytest.mark.parametrize("goal", [(8, 2), (8, 1)])
def test_a_walk_into_someone_hidden_is_told_to_the_gm_alone(open_tab, goal):
    def sent(fight):
        room = Room(open_tab, fight)
        room.command(room.lin, c.Walk(table_of(room.lin).me, goal))
        assert room.fight.get(LIN).tile == goal
        return received(room.lin), room.gm.text("#notices")

    plain, _ = sent(cursed(EXAMPLE, "", 0))
    secret, told = sent(changed(with_secrets(EXAMPLE), LURKER, tile=(8, 2)))
    assert secret == plain
    assert "walks into Secret assassin" in told


@pytest.mark.parametrize("answered", [False, True])
def test_a_hidden_attacker_is_not_named(open_tab, answered):
    room = Room(open_tab, changed(EXAMPLE, GOBLIN, hidden=True))
    room.click(room.lin, "#end-turn")
    room.press("Enter")
    assert room.lin.text("#question h2") == "You are attacked"
    if answered:
        room.click(room.lin, "[data-job=defend]")
    assert not any("Goblin 1" in str(received(each)) for each in room.phones)


def begin_an_opportunity_attack(gm):
    gm.click(f"[data-opening] [data-do=hand_to][data-who='{LURKER}']")
    gm.change(".resolver [data-waiting]", "7")


def begin_a_fall(gm):
    gm.act("open", who=LURKER).act("play.fall", metres=10).change(".resolver [data-waiting]", "7")


@pytest.mark.parametrize("begin", [None, begin_an_opportunity_attack, begin_a_fall])
def test_what_the_gm_is_settling_unseen_delays_no_player_and_is_kept(open_tab, begin):
    def history(fight, begin):
        room = Room(open_tab, fight)
        room.act(room.gm, "room.calls.let_through", value="on")
        room.act(room.gm, "fight.npc_dice", value="")
        me = table_of(room.lin).me
        room.command(room.lin, c.Walk(me, (8, 5)))
        if begin:
            begin(room.gm)
        seen = []
        for command in (
            c.Walk(me, (9, 5)),
            c.Edit(me, edits.HoldShield()),
            c.Act(me, "stance.parry"),
            c.NextTurn(),
        ):
            room.command(room.lin, command)
            seen.append([received(each) for each in room.phones])
        assert room.fight.active == GOBLIN and room.fight.get(LIN).character.stance == "parry"
        return seen, room.gm

    plain, _ = history(cursed(EXAMPLE, "", 0), None)
    secret, gm = history(changed(with_secrets(EXAMPLE), LURKER, tile=(7, 3)), begin)
    assert secret == plain
    assert gm.all("[data-opening='Secret assassin']")
    assert ("7" in [each["value"] for each in gm.all(".steps input")]) == bool(begin)


def test_nobody_is_offered_an_attack_on_one_whom_they_cannot_see(open_tab):
    room = Room(open_tab, changed(EXAMPLE, GOBLIN, hidden=True))
    room.click(room.lin, "#end-turn")
    room.act(room.gm, "board.drag", who=GOBLIN, dx=1, dy=-2)
    assert room.fight.get(GOBLIN).tile != EXAMPLE.get(GOBLIN).tile and not room.fight.openings
