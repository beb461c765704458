"""Ctrl+V and Enter. Lin Shuang has the turn, next to Goblin 1, and NPCs roll themselves."""

import pytest
from msgspec.structs import replace

from touban.d2.gear import Affects, Technique
from touban.d2.riders import Does, OwnRider
from touban.d2.stats import Points
from touban.d2.statuses.states import Condition, Status
from touban.saves.codes import write_code
from touban.saves.kinds.d2_character import KIND

LIN, GOBLIN, JIE = "Lin Shuang", "Goblin 1", "Ah Jie"


def card(title, *rows):
    return "".join(f"{line}\n" for line in ("Ann:", title, *rows))


def sword(hit=48, damage=55, dice=37, *more, title=f"{LIN} · Longsword"):
    rolls = f"Hit\t‹hit 24d2› {hit}", f"Physical damage\t‹damage {dice}d2› {damage}"
    return card(title, *rolls, "Speed check\t‹speed 20d2› 30", *more)


def defence(name=LIN, evasion="20d2› 40", armour="32d2› 50", speed="20d2› 31"):
    rows = f"Evasion\t‹evasion {evasion}", f"Defence\t‹defence {armour}", f"Speed\t‹speed {speed}"
    return card(name, *rows)


SPEAR = card(
    f"{JIE} · Spear", "Hit\t‹hit 21d2› 42", "Damage\t‹damage 40d2› 41", "Speed\t‹speed 15d2› 20"
)
MISS = sword(24)


@pytest.fixture
def gm(table):
    return table(npc_dice="")


def totals(gm, name):
    boxes = gm.all(f".steps input[data-key$='.c{gm[name].id}']")
    return [int(box["value"]) for box in boxes if box["value"]]


def enter(gm):
    gm.tab.press("Enter")
    assert not gm.alert
    return gm


def turn(gm):
    return gm.text("#turn b")


def test_a_paste_previews_and_enter_applies_copies_and_goes_on(gm):
    gm.paste(sword(48, 60, 40, "Spends\t3 Physical"))
    assert (totals(gm, LIN), len(totals(gm, GOBLIN))) == ([48, 60, 30], 3)
    assert gm.text("[data-headline]").startswith("Hit")
    assert (gm[GOBLIN].character.hp, gm.host.clipboard) == (40, "")
    enter(gm)
    assert gm[LIN].character.spent == Points(physical=3)
    assert turn(gm) == GOBLIN
    # The goblin's bleeding rolled itself.
    assert (gm[GOBLIN].character.layers(Condition.BLEEDING), gm.all("[data-panel=dice]")) == (1, [])
    assert "{{name=Hit · " in gm.host.clipboard
    assert "Goblin 1’s turn" in gm.host.clipboard


def test_apply_alone_keeps_the_turn_and_the_clipboard(gm):
    gm.paste(MISS)
    gm.press("#apply")
    assert (turn(gm), gm.host.clipboard) == (LIN, "")
    assert turn(enter(gm)) == GOBLIN


def test_an_npcs_attack_takes_the_players_defence_and_leaves_her_old_attack(gm):
    gm.paste(MISS)
    enter(gm).paste(MISS + defence())
    assert totals(gm, LIN) == [40]
    assert turn(enter(gm)) == "Goblin archer"


def test_a_defence_rolled_later_gives_nothing_to_her_attack(gm):
    gm.paste(sword() + defence())
    assert totals(gm, LIN) == [48, 55, 30]


def test_a_roll_that_was_applied_is_not_taken_again(gm):
    gm.move("full_attack").press("#apply").paste(MISS)
    enter(gm).paste(sword(25) + MISS)
    assert totals(gm, LIN) == []
    assert "used before" in gm.text(".resolver")


def test_of_two_rolls_for_one_attack_the_newer_counts(gm):
    gm.paste(sword(48) + sword(47, 56))
    assert totals(gm, LIN) == [47, 56, 30]


def test_one_paste_serves_both_attacks_of_a_full_attack_in_order(gm):
    gm.move("full_attack").press("#apply").paste(MISS + sword(48))
    assert totals(gm, LIN)[0] == 24
    assert (totals(enter(gm), LIN)[0], turn(gm)) == (48, LIN)


@pytest.mark.parametrize(("chat", "taken"), [(MISS + defence(), [40]), (defence() + MISS, [])])
def test_only_the_rolls_after_an_applied_one_carry_over(gm, chat, taken):
    gm.paste(chat)
    assert totals(enter(gm), LIN) == taken


def test_a_roll_out_of_turn_is_asked_about(table):
    gm = table(npc_dice="", grid=False)
    gm.paste(SPEAR)
    assert "not the turn of Ah Jie" in gm.text("#doubt")
    assert totals(gm, LIN) == []
    gm.press("#doubt [data-do='pasting.choose']").target(GOBLIN)
    assert gm.text("#moves [aria-pressed=true]") == "Opportunity attack"
    assert totals(gm, JIE)[0] == 42
    assert (turn(enter(gm)), gm[JIE].reacted) == (LIN, True)


def test_the_roll_of_one_who_has_an_opening_takes_it(gm):
    gm.press("#next-turn").drag(GOBLIN, 3, -3).paste(MISS)
    assert gm.text("#moves [aria-pressed=true]") == "Opportunity attack"
    assert (turn(enter(gm)), gm[LIN].reacted) == (GOBLIN, True)


def test_an_unknown_move_waits_for_the_gm(gm):
    gm.paste(sword(48, 55, 30, title=f"{LIN} · Moonfall"))
    assert "“Moonfall”" in gm.text("#doubt")
    assert totals(gm, LIN) == []
    gm.press("#doubt [data-do='pasting.choose']")
    assert (totals(gm, LIN), gm.text("#doubt")) == ([48, 30], "")
    assert "not this pool" in gm.text(".resolver")


def test_a_weapon_that_the_table_calls_otherwise_is_known_by_its_dice(gm):
    gm.paste(sword(title=f"{LIN} · Grandfather’s blade"))
    assert totals(gm, LIN) == [48, 55, 30]


def test_a_weapons_card_serves_the_move_that_the_gm_chose(gm):
    gm.move("charge").paste(sword())
    assert gm.text("#moves [aria-pressed=true]") == "Charge"


def test_with_no_grid_the_totals_wait_for_a_target(table):
    gm = table(npc_dice="", grid=False)
    gm.paste(sword(48, 60, 40, "Spends\t3 Physical"))
    assert (gm.alert, gm.text("[data-refusal]")) == ("", "Choose a target.")
    assert totals(gm.target("Ogre"), LIN) == [48, 60, 30]
    assert gm.target(GOBLIN).all("#go-on")


def test_the_one_who_defends_is_the_target(table):
    gm = table(npc_dice="", grid=False).press("#next-turn")
    gm.paste(defence(JIE, "15d2› 30", "46d2› 60", "15d2› 20"))
    assert (gm.text("#targets [aria-pressed=true]"), totals(gm, JIE)[0]) == (JIE, 30)


def test_anothers_defence_is_not_taken_for_the_chosen_targets(gm):
    gm.press("#next-turn").target(LIN).paste(defence(JIE))
    assert "holds no roll" in gm.alert
    assert totals(gm, LIN) == []


def test_points_that_either_reserve_could_pay_are_asked_about_even_for_a_miss(gm):
    gm.paste(sword(24, 60, 40, "Physical damage: points spent (Physical，Magic)\t3"))
    assert not gm.all("#apply")
    assert gm.text("#doubt button:nth-of-type(2)") == "3 Magic"
    assert enter(gm.press("#doubt button:nth-of-type(2)"))[LIN].character.spent == Points(magic=3)


def test_the_gms_change_of_spending_stands(gm):
    gm.paste(sword(48, 60, 40, "Spends\t3 Physical"))
    gm.press("#drawer-spend").set("input[data-field='spend.physical']", 1)
    assert gm.text("#cost") == "Costs 1 Physical"


def test_cleared_totals_stay_cleared(gm):
    gm.paste(sword())
    assert totals(gm.press("[data-do$='.clear']").target("Ogre").target(GOBLIN), LIN) == []


def test_a_players_bleeding_waits_and_the_card_names_her_turn(table):
    gm = table({LIN: {"statuses": (Status(Condition.BLEEDING, 1),)}}, npc_dice="")
    while gm.text("#turn b") != "Ogre":
        gm.press("#next-turn")
    enter(gm).paste(defence())
    assert enter(gm).pools() == ["2d2"]
    assert "Next=Lin Shuang’s turn" in gm.host.clipboard
    before = gm[LIN].character.hp
    gm.paste(card(LIN, "Bleeding 1\t‹bleeding 2d2› 3"))
    assert (turn(enter(gm)), gm[LIN].character.hp) == (LIN, before - 3)


def test_one_chat_of_initiative_starts_the_fight(gm):
    gm.press("#tab-fight", "#panel [data-do=end]")
    gm.paste(
        "".join(
            card(
                name, f"Initiative\t‹initiative {speed}d2› {total}", f"Move\t‹move 1d{speed}› {die}"
            )
            for name, speed, total, die in (
                (LIN, 20, 40, 7),
                (JIE, 15, 15, 2),
                ("Bai Lu", 17, 17, 9),
            )
        )
    )
    assert turn(enter(gm)) == LIN
    players = [gm[name] for name in (LIN, JIE, "Bai Lu")]
    assert [(each.initiative, each.character.move_roll) for each in players] == [
        (40, 7),
        (15, 2),
        (17, 9),
    ]


def test_healing_goes_to_the_ally_who_is_worst_hurt(table):
    mend = Technique("Mend", affects=Affects.ALLIES, riders=(OwnRider(Does.HEAL, dice=8),))
    gm = table({LIN: {"techniques": (mend,)}, JIE: {"hp_lost": 30}}, npc_dice="")
    gm.paste(f"由于“{LIN} · Mend · Healing” ‹治療1 8d2›，<Ann>掷出了 8d2=12")
    assert enter(gm)[JIE].character.hp_lost == 18


def test_a_move_with_no_dice_is_read_unless_rolls_came_after_it(gm):
    breather = card(f"{LIN} · Take a breather")
    gm.paste(breather + defence(JIE))
    assert gm.text("#moves [aria-pressed=true]") == "Plain attack"
    gm.paste(breather)
    assert (gm.text("#moves [aria-pressed=true]"), gm.alert) == ("Take a breather", "")
    assert gm.one("#go-on")["data-shortcut"] == "Enter"


def test_the_gm_can_keep_the_npcs_dice(gm):
    gm.press("#tab-fight").set("[name=npc_dice]", "").paste(sword())
    assert (totals(gm, LIN), totals(gm, GOBLIN)) == ([48, 55, 30], [])
    assert enter(gm).all("#go-on")


def test_a_move_that_is_for_moving_keeps_the_turn(gm):
    gm.move("full_move").press("#go-on")
    assert turn(gm) == LIN


def test_with_no_chat_enter_only_applies(gm):
    gm.tab.press("r")
    assert (turn(enter(gm)), gm.host.clipboard) == (LIN, "")
    assert gm[GOBLIN].character.hp < 40


def test_the_tables_own_macro_outranks_unused_cards(gm):
    chat = card(f"{LIN} · Small fireball", "Hit\t‹hit 24d2› 30") + SPEAR
    gm.paste(chat + card(f"{LIN} → {GOBLIN}: Plain attack", "Hit\t‹hit.c1 24d2› 47"))
    assert (gm.text("#moves [aria-pressed=true]"), gm.text("#doubt")) == ("Plain attack", "")
    assert totals(gm, LIN) == [47]


def test_a_pasted_character_joins_and_other_text_changes_nothing(gm):
    before = gm.encounter
    gm.paste("I rolled 41")
    assert "holds no roll" in gm.alert
    assert gm.encounter == before
    gm.paste(write_code(KIND, replace(gm[LIN].character, name="Mei")))
    assert gm["Mei"].side == "party"


def test_a_whirls_d4_is_read_from_its_card(gm):
    gm.open(LIN).set("[data-do='play.hold_weapon'][data-weapon='1']", "on")
    rows = "Keeping balance\t‹balance 1d4› 1", "Weapon\tLongsword", "Spends\t6 Physical"
    gm.paste(sword(48, 55, 37, *rows, title=f"{LIN} · Whirl"))
    assert enter(gm)[LIN].character.layers(Condition.OFF_BALANCE)
