"""Setting a fight up, overruling it, and taking its party on."""

from touban.d2.character import Character, Role
from touban.d2.samples.characters import ogre, swordswoman
from touban.d2.settings import Settings
from touban.saves.codes import read_code, read_codes, write_code
from touban.saves.kinds import d2_character, d2_settings
from touban.text import translator

LIN, GOBLIN = "Lin Shuang", "Goblin 1"
ENGLISH = translator("en")


def save(gm, character):
    return gm.app.library.create(d2_character.KIND, character)


def names(gm):
    return [each.get_text() for each in gm.all(".fight-name")]


def test_a_new_fight_from_saved_characters_and_quick_npcs(newcomer):
    gm, lin = newcomer, save(newcomer, swordswoman(ENGLISH))
    gm.press("#new")
    assert gm.one("#ready").has_attr("disabled")
    gm.press(f"#add-{lin.id}").set("input[data-do='joining.count']", 2)
    gm.click("#quick-npc", npc="Wolf", vitality="３", weapon="+6", size="2")
    assert names(gm) == [LIN, "Wolf 1", "Wolf 2"]
    assert "30/30" in gm.row("Wolf 2")
    assert [each.side for each in gm.encounter.combatants] == ["party", "enemies", "enemies"]
    gm.press("#ready", "#start").enter(20, 10, 9).resolve()
    assert gm.text("#turn") == "Round 1 Lin Shuang"
    assert gm.one("#panel-body")["data-panel"] == "act"


def test_a_player_can_be_typed_in_too(newcomer):
    newcomer.press("#new").click("#quick-npc", npc="Mei", role="player")
    assert (newcomer["Mei"].side, newcomer["Mei"].character.role) == ("party", Role.PLAYER)


def test_a_crowd_is_asked_for_its_dice_a_page_at_a_time(newcomer):
    gm = newcomer.press("#new").set("input[data-do='joining.count']", 45)
    gm.click("#quick-npc", npc="Rat", speed="30")
    gm.press("#ready", "#start")
    assert len(gm.pools()) == 40
    gm.enter(*[45] * 40)
    assert "Rat 41" in gm.text(".steps li")
    assert gm.resolve().encounter.round == 1


def test_a_bad_quick_npc_names_the_field_and_adds_nobody(newcomer):
    newcomer.press("#new").click("#quick-npc", speed="fast")
    assert "Speed" in newcomer.alert
    assert not names(newcomer)


def test_pasted_codes_join_in_one_step(newcomer):
    codes = [write_code(d2_character.KIND, make(ENGLISH)) for make in (swordswoman, ogre)]
    newcomer.press("#new").click("#paste-cast", pasted="mine: {}\nand: {}".format(*codes))
    assert names(newcomer) == [LIN, "Ogre"]
    assert not names(newcomer.press("#undo"))


def test_clones_are_named_apart_and_unhurt(gm):
    gm.open(GOBLIN).set("#hp", 5).press("#clone")
    assert names(gm)[-4:] == ["Goblin 4", "Goblin 5", "Goblin 6", "Goblin 7"]
    assert "40/40" in gm.row("Goblin 7")


def test_a_combatant_can_be_restored(gm):
    gm.open(LIN).set("#left-vitality", 10)
    assert "100/100" in gm.row(LIN)
    assert "120/120" in gm.press("[data-do='play.restore']").row(LIN)


def test_the_bestiary_lists_npcs_kept_from_a_fight(gm):
    save(gm, Character(name="A player"))
    gm.open("Ogre").set("#hp", 5).open("Ogre", "share").press("[data-do='opened.keep']")
    gm.visit("#/d2/table")
    assert [each.get_text() for each in gm.all("#bestiary a")] == ["Ogre"]
    gm.visit(gm.one("#bestiary a")["href"])
    assert gm.one("#hp")["value"] == "160"
    gm.visit("#/d2/table").click("[data-do=new_npc]")
    assert gm.encounter.role is Role.NPC


def test_an_ambush_comes_before_initiative(gm):
    gm.press("#tab-fight", "#panel [data-do=end]", "#tab-start")
    gm.press("[data-do='scenario.ambush_by'][data-value=enemies]").set("#ambush-4 select", "")
    gm.press("#start").resolve()
    assert gm.text("#turn") == "Ambush Goblin 1"
    assert "Surprised" in gm.row(LIN)
    assert "Surprised" not in gm.row("Bai Lu")


def test_the_dying_show_their_saves_and_an_unwarned_table_is_told(table):
    gm = table(lethal=False).open("Bai Lu").set("#hp", 0)
    assert "Players must be warned" in gm.text("#log")
    gm.next_turn().next_turn().press("#next-turn").enter(50).press("#apply")
    assert "Dying: 1 passed, 0 failed" in gm.row("Bai Lu")
    assert gm.all("#end-turn")
    gm.press("#tab-fight").set("[name=lethal]", "on")
    assert "Deadly" in gm.text("#fight-bar")
    assert "can die" in gm.text("#panel [data-macro]")


def test_the_party_carries_its_wounds_on(gm):
    gm.open(LIN).set("#hp", 77).set("#left-magic", 4).press("#tab-fight", "#carry-on")
    assert gm.app.address.path[-1] != "test"
    assert names(gm) == [LIN, "Bai Lu", "Ah Jie"]
    assert "77/120" in gm.row(LIN)
    assert "Magic 4" in gm.row(LIN)


def test_share_codes_take_only_the_party_back_to_players(gm):
    gm.open(LIN).set("#hp", 77).press("#tab-fight", "[data-do='scenario.share_party']")
    sent = {each.value.name: each.value.hp for each in read_codes(gm.host.clipboard)}
    assert sent == {LIN: 77, "Bai Lu": 80, "Ah Jie": 140}
    gm.open(LIN, "share").press("[data-do='opened.share']")
    code = gm.host.clipboard
    assert read_code(code)[1].hp == 77
    assert "77/120" in gm.press("#undo").set("#opened-code", code).row(LIN)


def test_house_rules_travel_with_a_players_code(table):
    house = Settings(speed_bonus_percent=150)
    gm = table(settings=house).open(LIN, "share").press("[data-do='opened.share']")
    assert [each.value for each in read_codes(gm.host.clipboard)] == [gm[LIN].character, house]
    gm.open(GOBLIN, "share").set("#opened-code", gm.host.clipboard).press("#take-stranger")
    assert names(gm)[1] == LIN


def test_saved_sheets_change_only_when_the_gm_updates_them(newcomer):
    gm, lin = newcomer, save(newcomer, swordswoman(ENGLISH))
    gm.press("#new", f"#add-{lin.id}").open(LIN).set("#hp", 77)
    assert lin.value.hp == 120
    gm.press("#tab-fight", "[data-do='scenario.write_back']")
    assert lin.value.hp == 77


def test_updating_the_partys_sheets_leaves_the_bestiary_alone(newcomer):
    gm, guard = newcomer, Character("Guard", role=Role.NPC)
    lin, kept = save(gm, swordswoman(ENGLISH)), save(gm, guard)
    gm.press("#new").set("[data-do='joining.side']", "party")
    gm.set("input[data-do='joining.count']", 2).press(f"#add-{kept.id}", "#tab-fight")
    assert not gm.all("[data-do='scenario.write_back']")
    gm.press("#tab-add", f"#add-{lin.id}").open("Guard 1").set("#hp", 0)
    gm.press("#tab-fight", "[data-do='scenario.write_back']")
    assert kept.value == guard


def test_a_fight_keeps_its_own_rulings(newcomer):
    gm, house = newcomer, Settings(speed_bonus_percent=150)
    gm.app.library.create(d2_settings.KIND, house)
    assert gm.press("#new").encounter.settings == house
    gm.press("#tab-fight", "[data-fold=rulings]").set("[name=stance_break]", 5)
    assert gm.encounter.settings.stance_break == 5
    assert gm.press("[data-do='scenario.table_settings']").encounter.settings == house


def test_changing_the_round_leaves_the_turn_as_it_was(gm):
    gm.resolve().press("#tab-fight").set("[name=round]", 4)
    assert gm.text("#turn") == "Round 4 Lin Shuang"
    assert gm[LIN].turn.actions == 0


def test_the_export_and_the_macro_pack_are_one_click_away(gm):
    gm.press("#tab-fight", "[data-do='sharing.export']")
    assert b"Goblin archer" in gm.host.downloads[0][1]
    gm.visit(gm.one("a[href^='#/macros/d2/table/']")["href"])
    assert "Goblin archer" in gm.text()


def test_the_example_can_be_played_and_reset(newcomer):
    newcomer.visit("#/d2/table/example")
    newcomer.resolve().next_turn().press("#tab-fight", "[data-do='scenario.restart']")
    assert newcomer.text("#turn") == "Round 1 Lin Shuang"
    assert not newcomer.all("#log li")
    assert len(newcomer.app.library.entries("d2_encounter", binned=True)) == 1


def test_the_last_combatant_can_leave(gm):
    for name in names(gm):
        gm.open(name).press("[data-do='opened.remove']")
    assert gm.one("#panel-body")["data-panel"] == "add"


def test_an_edit_is_its_own_entry_in_the_log(gm):
    gm.resolve().open("Ogre").set("#hp", 9)
    assert gm.text("#log li").startswith("Ogre: Edit: HP")
    assert len(gm.all("#log li")) == 2


def test_a_long_log_is_shown_a_part_at_a_time(gm):
    for _ in range(40):
        gm.next_turn()
    assert len(gm.all("#log .fight-line")) == 30
    assert len(gm.press("[data-do='log.more']").all("#log .fight-line")) == 45


def test_initiative_goes_to_the_tracker_and_asks_for_a_tie_break_only_after_a_tie(gm):
    gm.press("#tab-fight", "#panel [data-do=end]", "#ready", "#start")
    assert "+20/1000 &{tracker}" in gm.text(".resolver [data-macro]")  # Lin Shuang’s speed is 20.
    assert not gm.all("[id^=step-tie]")
    gm.set("#pasted-chat", "Lin Shuang: Initiative ‹initiative.c1 20d2› 33.02")
    assert gm.one("[id='total-initiative.c1']")["value"] == "33"
    gm.enter(30, 30, 27, 26, 25, 22, 19)  # Two goblins of one speed roll 30.
    assert [each["id"] for each in gm.all("li[id^=step-tie]")] == ["step-tie1.c2", "step-tie1.c3"]


def test_a_fight_says_when_the_table_settings_have_moved_on(gm):
    assert not gm.all("#own-rulings")
    gm.visit("#/d2/settings").change("[name=stance_break]", "5").visit("#/d2/table/test")
    gm.press("#own-rulings", "[data-do='scenario.table_settings']")
    assert (gm.encounter.settings.stance_break, gm.all("#own-rulings")) == (5, [])


def test_a_crowd_of_late_npcs_is_rolled_for_as_the_turn_passes(table):
    gm = table(npc_dice="")
    gm.press("#tab-add").act("joining.count", value=101)
    gm.act("joining.quick", npc="Rat", role="npc")
    active = gm.encounter.active
    gm.press("#next-turn")
    if gm.all("[data-panel=dice] #roll-rest"):  # A rat has tied with a player.
        gm.press("#roll-rest", "#apply")
    assert len(gm.encounter.combatants) > 101
    assert all(each.initiative for each in gm.encounter.combatants)
    assert gm.encounter.active != active
