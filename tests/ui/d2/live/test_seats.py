"""A d2 fight played from the players' phones."""

import pytest
from msgspec import json
from msgspec.structs import replace

from tests.ui.d2.live.room import (
    BAI,
    EXAMPLE,
    GOBLIN,
    JIE,
    LIN,
    OGRE,
    Room,
    alias,
    changed,
    table_of,
)
from touban.d2.character import Character
from touban.d2.fight import commands as c
from touban.d2.fight import edits
from touban.d2.stats import Points, Stats
from touban.d2.statuses.states import Condition, Fate, Life, Status
from touban.link.d2.seats import Answer, Arrive, Do, asked_in
from touban.saves.kinds import d2_character
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage

ATTACK, DEFEND = "[data-job=attack]", "[data-job=defend]"


@pytest.fixture
def room(open_tab):
    return Room(open_tab)


def test_nothing_connects_until_the_example_is_opened_with_one_click(open_tab, room):
    gm = open_tab("#/d2/table/example", relay=room.relay)
    assert gm.host.connection is None
    invites = gm.click("[data-job=open-room]").all("[data-invite]")
    assert [each["data-who"] for each in invites] == ["Lin Shuang", "Bai Lu", "Ah Jie"]
    phone = open_tab(invites[0].get_text(), relay=room.relay)
    assert phone.host.connection is None and phone.text("[data-relay-name]") == "relay.test"


def test_a_player_sees_their_sheet_the_order_and_no_monsters_numbers(room):
    assert room.bai.text("h1") == "Bai Lu" and room.bai.one("#hp")["data-hp"] == "80"
    assert [e.get_text() for e in room.bai.all(".fight-name")] == [
        each.label for each in EXAMPLE.combatants
    ]
    with_hp = [each["data-who"] for each in room.bai.all("#roster [data-hp]")]
    assert with_hp == ["Lin Shuang", "Bai Lu", "Ah Jie"]
    assert room.lin.text("#turn") == "Round 1 Your turn" and not room.bai.all(ATTACK)


def test_an_attack_waits_for_one_key_and_every_phone_gets_its_result(room):
    room.click(room.lin, ATTACK)
    assert room.fight == EXAMPLE and room.lin.all("#offered")
    room.press("Enter")
    assert room.fight.get(LIN).turn.actions == 0
    for phone in room.phones:
        assert phone.text("#latest").startswith("Lin Shuang → Goblin 1")
    assert "Hit" in room.lin.text("[data-thrown]") and not room.bai.all("[data-thrown]")
    room.click(room.lin, "#end-turn")
    assert room.fight.active != LIN


def test_the_gm_can_turn_a_move_down(room):
    room.click(room.lin, ATTACK)
    room.click(room.gm, "#turn-down")
    assert room.fight == EXAMPLE and "turned that move down" in room.lin.alert
    assert room.lin.all(ATTACK)


def test_a_legal_action_goes_through_with_its_points_if_the_gm_lets_it(room):
    room.act(room.gm, "room.calls.let_through", value="on")
    room.lin.click("#drawer-spend").change("input[data-field='spend.precision']", "3")
    room.click(room.lin, ATTACK)
    assert room.fight.get(LIN).character.spent == Points(precision=3)


@pytest.mark.parametrize(
    "extra",
    [{"move": "opportunity"}, {"move": "improvised"}, {"called": c.Called("arm")}],
    ids=str,
)
def test_what_needs_a_ruling_is_never_let_through(room, extra):
    room.act(room.gm, "room.calls.let_through", value="on")
    me, foe = table_of(room.lin).me, alias(room.lin, "Goblin 1")
    room.command(room.lin, c.Act(me, targets=(foe,), **extra))
    assert room.fight == EXAMPLE and room.lin.all("#offered")


def walk_off_and_end_the_turn(room):
    for _ in range(2):
        room.act(room.lin, "board.point", who=table_of(room.lin).me, x=6, y=3)
    assert room.fight.get(LIN).tile == (6, 3)
    room.click(room.lin, "#end-turn")
    assert room.fight.active == LIN and room.gm.all("[data-opening]")


@pytest.mark.parametrize("attacks", [False, True])
def test_a_walk_goes_through_and_the_attack_it_invites_holds_the_turn(room, attacks):
    walk_off_and_end_the_turn(room)
    assert room.lin.all("#offered") and room.gm.all("#turn-held") and not room.lin.alert
    room.gm = room.gm.reload()
    room.settle()
    if attacks:
        room.gm.click("[data-opening] [data-do=hand_to]")
        room.click(room.gm, "#ask")
        room.click(room.lin, DEFEND)
    else:
        room.click(room.gm, "[data-do=decline]")
    assert (room.fight.active, room.fight.get(GOBLIN).reacted) == (GOBLIN, attacks)


def test_undoing_the_walk_gives_back_a_turn_that_was_held(room):
    walk_off_and_end_the_turn(room)
    room.click(room.gm, "#undo")
    room.click(room.gm, "#tab-fight")
    assert room.fight.active == LIN and room.lin.all("#end-turn")


def test_a_second_intent_is_refused_while_a_move_waits(room):
    room.click(room.lin, ATTACK)
    room.command(room.lin, c.NextTurn())
    assert room.lin.alert == "Your move waits for the GM." and room.gm.all("#allow")


def test_a_turn_that_waits_for_dice_passes_once_whoever_else_ends_it(open_tab):
    room = Room(open_tab, changed(EXAMPLE, GOBLIN, {"statuses": (Status(Condition.BLEEDING),)}))
    room.gm.act("fight.npc_dice", value="").click("#next-turn").change(".steps input", "3")
    room.command(room.bai, c.Edit(table_of(room.bai).me, edits.HoldWeapon(0, held=False)))
    room.click(room.lin, "#end-turn")
    assert room.lin.all("#offered") and not room.fight.get(BAI).character.held_weapons
    room.click(room.gm, "#apply")
    assert (room.fight.active, room.fight.get(GOBLIN).character.hp_lost) == (GOBLIN, 3)


def goblins_turn(room):
    room.click(room.lin, "#end-turn")
    assert room.fight.active == GOBLIN


def test_a_defence_is_asked_for_only_when_the_gm_says_and_then_settles_itself(room):
    goblins_turn(room)
    assert not room.lin.all(DEFEND)
    room.press("Enter")
    assert room.lin.text("#question h2") == "Goblin 1: Plain attack" and not room.bai.all(DEFEND)
    room.lin.change("input[data-field='evasion.physical']", "2")
    room.click(room.lin, DEFEND)
    assert room.fight.get(LIN).character.spent.physical == 2
    assert room.fight.active != GOBLIN


def test_the_gm_answers_for_an_absent_player_whose_late_answer_is_refused(room):
    goblins_turn(room)
    room.press("Enter")
    late = Answer(asked_in(table_of(room.lin)), Points(physical=2))
    room.press("r")
    room.press("Enter")
    after = room.fight
    assert after.get(GOBLIN).turn.actions == 0
    room.send(room.lin, late)
    assert room.fight == after and "Things have changed" in room.lin.alert


def test_a_defence_that_cannot_be_paid_for_is_asked_again(room):
    goblins_turn(room)
    room.press("Enter")
    room.send(room.lin, Answer(asked_in(table_of(room.lin)), Points(physical=999)))
    assert room.fight.active == GOBLIN and room.lin.all(DEFEND) and room.lin.all(".note.danger")
    room.click(room.lin, DEFEND)
    assert room.fight.active != GOBLIN


@pytest.mark.parametrize("takes", [True, False])
def test_a_reaction_is_offered_on_the_phone(room, takes):
    goblins_turn(room)
    room.act(room.gm, "board.drag", who=GOBLIN, dx=1, dy=-2)
    assert room.lin.all("[data-opening]") and not room.bai.all("[data-opening]")
    if takes:
        room.lin.click("[data-do=hand_to]")
        room.click(room.lin, ATTACK)
        room.press("Enter")
    else:
        room.click(room.lin, "[data-do=decline]")
    assert LIN not in [each.attacker for each in room.fight.openings]
    assert room.fight.get(LIN).reacted == takes


def test_a_death_save_is_asked_for_as_the_turn_comes(open_tab):
    down = {"hp_lost": 80, "fate": Fate(Life.DYING), "statuses": (Status(Condition.UNCONSCIOUS),)}
    room = Room(open_tab, changed(EXAMPLE, BAI, down))
    for _ in range(3):
        room.click(room.gm, "#next-turn")
    assert "Death save" in room.bai.text("#question") and not room.lin.all("#question")
    room.click(room.bai, "[data-job=roll]")
    fate = room.fight.get(BAI).character.fate
    assert room.fight.active == BAI and fate.successes + fate.failures == 1
    assert "Death save" in room.bai.text("[data-thrown]")


def test_a_seat_commands_only_its_own_character_and_never_overrules(room):
    room.act(room.gm, "room.calls.let_through", value="on")
    me, foe, ally = (alias(room.lin, name) for name in ("Lin Shuang", "Goblin 1", "Bai Lu"))
    attack = c.Act(me, targets=(foe,))
    for command in (
        replace(attack, actor=ally),
        replace(attack, overrule=True),
        replace(attack, guards=(c.Guard(foe, damage=99),)),
        replace(attack, advantage=3),
        replace(attack, flanking=True),
        replace(attack, tweaks=(c.Tweak("hit.c1", 9),)),
        replace(attack, called=c.Called("arm", limit=1)),
        c.Walk(me, (0, 0), overrule=True),
        c.Walk(foe, (10, 3)),
        c.Place(me, (0, 0)),
        c.Decline(),
        c.Remove(foe),
        c.Edit(me, edits.RecoverFully()),
        c.Edit(foe, edits.HoldShield()),
    ):
        room.command(room.lin, command)
        assert room.lin.alert == "Only the GM can do that.", command
    room.command(room.lin, c.Walk(me, metres=-5))
    assert "could not read" in room.lin.alert
    room.command(room.bai, c.NextTurn())
    assert room.bai.alert == "It is not Bai Lu’s turn."
    room.send(room.lin, Arrive(Character("Twin")))
    room.send(room.lin, {"type": "Nonsense"})
    assert room.fight == EXAMPLE and not room.gm.all("#from-seat")


def test_a_stale_intent_is_refused(room):
    old = table_of(room.lin)
    room.gm.app.screen.fight.do(c.Remove(OGRE), room.gm.app.screen.panels["act"])
    room.gm.redraw()
    room.send(room.lin, Do(old.revision, c.NextTurn()))
    assert room.fight.active == LIN and "Things have changed" in room.lin.alert


def test_the_gms_reload_keeps_a_waiting_move_and_undo_reaches_the_phones(room):
    room.click(room.lin, ATTACK)
    room.gm = room.gm.reload()
    room.settle()
    room.press("Enter")
    assert room.lin.all("#latest:not([hidden])")
    room.click(room.gm, "#undo")
    room.relay.restart()
    room.settle()
    assert room.fight == EXAMPLE and room.lin.all(ATTACK) and room.lin.all("#latest[hidden]")


def test_seats_follow_the_party_to_a_fight_that_is_unseen_until_it_starts(room):
    room.act(room.gm, "end")
    room.act(room.gm, "scenario.carry_on")
    room.act(room.gm, "joining.quick", npc="Assassin", role="npc")
    assert "Assassin" not in room.lin.html
    room.act(room.gm, "start")
    for phone in room.phones:
        room.click(phone, "[data-job=roll]")
    assert room.fight.round == 1 and "Assassin" in room.jie.text("#roster")


def test_a_seat_follows_a_change_of_name(room):
    room.gm.act("open", who=JIE)
    room.act(room.gm, "editor.set", form="name", field="name", value="Old Jie")
    assert room.jie.text("h1") == "Old Jie"


@pytest.mark.parametrize("name", ["Mei", "Bai Lu"])
def test_a_newcomer_sends_a_character_whose_saved_sheet_then_keeps_in_step(room, name):
    storage = MemoryStorage()
    Library(storage).create(d2_character.KIND, Character(name, stats=Stats(vitality=9)), id="own")
    room.gm.click("#tab-room").click("#newcomer")
    phone = room.join(room.links()[-1], storage)
    room.click(phone, "[data-do=arrive]")
    if name == "Bai Lu":
        assert room.fight == EXAMPLE and "in the party already" in phone.alert
        return
    assert phone.text("h1") == "Mei" and len(room.links()) == 4
    room.gm.act("open", who=EXAMPLE.next_id)
    room.act(room.gm, "play.hp", value="-7")
    assert phone.app.library.open(d2_character.KIND, "own").value.hp == 83


def test_a_revoked_seat_holds_no_view(room):
    room.gm.click("#tab-room")
    room.click(room.gm, "[data-do$=revoke]")
    assert "closed this seat" in room.lin.alert
    assert json.decode(room.lin.app.screen.visiting.visit.latest.view) is None


def test_the_seat_of_one_who_has_left_the_fight_can_still_be_revoked(room):
    room.gm.act("open", who=LIN).act("opened.remove").click("#tab-room")
    [row] = [each for each in room.gm.all(".seats li") if "Lin Shuang (not at" in each.get_text()]
    room.gm.send(row.select_one("[data-do$=revoke]"), {})
    room.settle()
    assert "closed this seat" in room.lin.alert


def test_an_intent_is_said_to_be_heard_only_once_it_is_stored(room, monkeypatch):
    with monkeypatch.context() as slow_disk:
        slow_disk.setattr(type(room.gm.app.library.store), "saved", False)
        room.click(room.gm, "#next-turn")
        assert room.bai.text("#turn") == "Round 1 Goblin 1"
        room.click(room.gm, "#undo")
        room.click(room.lin, "#end-turn")
        assert room.fight.active == GOBLIN and room.lin.all(".sending")
    room.gm.redraw()
    room.settle()
    assert not room.lin.all(".sending")


def test_a_fight_with_no_grid_counts_a_players_metres_and_offers_no_overrule(open_tab):
    room = Room(open_tab, replace(EXAMPLE, grid=False))
    assert "of movement left" in room.lin.click("form.fight-walk", metres="999").alert
    room.lin.click("form.fight-walk", metres="3")
    room.settle()
    assert room.fight.get(LIN).turn.moved_cm == 300


def test_every_move_can_be_picked_and_sent_or_is_refused_with_a_reason(room):
    moves = [each["data-value"] for each in room.lin.click("#all-moves").all(".fight-menu button")]
    assert len(moves) > 20
    for move in moves:
        room.lin.act("action.move", value=move)
        if room.lin.all("#send"):
            room.click(room.lin, "#send")
            assert room.gm.all("#allow"), move
            room.click(room.gm, "#turn-down")
        else:
            assert room.lin.text("[data-refusal]"), move


def test_a_seat_is_given_the_recap_and_then_offered_no_attack_or_walk_unasked(room):
    room.click(room.gm, "#tab-fight")
    room.click(room.gm, "#panel [data-do=end]")
    recap = [each.get_text() for each in room.gm.all("#recap h2, #recap p")]
    assert [each.get_text() for each in room.bai.all("#turn b, #recap p")] == recap != []
    assert not room.lin.all("#send, #close-in")
    room.click(room.lin, "#all-moves")
    room.click(room.lin, ".fight-menu [data-value=attack]")
    room.act(room.lin, "action.target", who=alias(room.lin, "Ogre"))
    assert room.lin.all("[data-refusal]") and not room.lin.all("#close-in")


def test_a_rest_in_a_room_asks_for_no_posting(room):
    room.act(room.gm, "play.hp", value=5)
    room.act(room.gm, "end")
    room.click(room.gm, "#rest")
    assert "Post" not in room.gm.text("#notices") and room.lin.one("#hp")["value"] == "120"
