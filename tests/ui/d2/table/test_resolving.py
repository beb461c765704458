"""Declaring and resolving moves. Lin Shuang has the turn, and Goblin 1 stands next to her."""

from fractions import Fraction
from math import comb

import pytest

from touban.d2.fight.odds.blow import DamageOdds
from touban.d2.size import Size
from touban.d2.stats import Stats
from touban.ui.d2.odds import bars_of
from touban.ui.forms.form import Form

LIN, GOBLIN = "Lin Shuang", "Goblin 1"


def test_a_plain_attack_with_local_dice_takes_two_clicks(gm):
    gm.press("#roll-rest", "#apply")
    assert gm[GOBLIN].character.hp < 40
    assert gm.host.focused == "#end-turn"
    assert "Plain attack" in gm.one("#undo")["title"]


def test_typed_totals_are_previewed_and_then_applied(gm):
    assert gm.pools() == ["24d2", "18d2", "37d2", "24d2", "20d2", "18d2"]
    gm.enter(36, 27, "５０", 40, 30, 24)
    assert "(50 − 40) × 1.25 = 12.5" in gm.text(".preview")
    assert gm[GOBLIN].character.hp == 40
    gm.press("#apply")
    assert "28/40" in gm.row(GOBLIN)
    assert "Bleeding 1" in gm.row(GOBLIN)
    assert "Physical damage 50 (37d2)" in gm.text("#log")


def test_an_impossible_total_is_refused(gm):
    gm.change(".resolver [data-waiting]", "49")
    assert "24 to 48" in gm.alert
    assert not gm.all("#apply")


def test_the_log_explains_chip_damage_and_links_its_ruling(gm):
    gm.enter(36, 27, 40, 45).press("#apply")
    assert gm[GOBLIN].character.hp == 36
    assert "chips through" in gm.one("#log [href='#/d2/rules?ruling=5']").parent.get_text()


def test_rolling_for_npcs_leaves_the_players_dice(gm):
    gm.press("#roll-npcs")
    filled = {each["data-key"] for each in gm.all(".steps input") if each["value"]}
    assert filled == {"evasion.c2", "physical_defence.c2", "speed.c2"}


def test_spending_adds_dice_on_both_sides_and_is_paid_on_apply(gm):
    gm.press("#drawer-spend").set("input[data-field='spend.physical']", 5)
    gm.set("input[data-field='evasion.physical']", 2)
    assert gm.pools()[:3] == ["24d2", "20d2", "42d2"]
    assert "Physical 22" in gm.row(LIN)
    gm.resolve()
    assert "Physical 17" in gm.row(LIN)
    assert "Physical 16" in gm.row(GOBLIN)


def test_unavailable_moves_say_why(gm):
    gm.press("#all-moves")
    assert "Needs a heavy weapon" in gm.text(".fight-menu .barred[data-value=quake]")
    assert "6 Physical" in gm.text(".fight-menu [data-value=uppercut]:not(.barred)")


def test_a_refusal_can_be_overruled_but_an_empty_reserve_cannot(table):
    gm = table({LIN: {"stats": Stats(physical=2)}}).target("Ogre")
    assert "3 m away" in gm.text("[data-refusal]")
    assert gm.press("#overrule").all("#roll-rest")
    gm.move("uppercut")
    assert "Needs 6 Physical" in gm.text("[data-refusal]")
    assert not gm.all("#overrule")


@pytest.mark.parametrize(("grappler", "verdict"), [(LIN, "contest"), ("Ogre", "succeeds")])
def test_the_size_verdict_is_shown_in_a_grapple(table, grappler, verdict):
    gm = table({"Ogre": {"size": Size.of(3, 3)}}).actor(grappler).move("grapple")
    assert gm.one("[data-verdict]")["data-verdict"] == verdict


def test_a_hold_shows_on_both_rows_and_offers_the_struggle(gm):
    gm.move("grapple").enter(40, 20, 40, 20).press("#apply")
    assert "Holds Goblin 1" in gm.row(LIN)
    assert "Held by Lin Shuang" in gm.row(GOBLIN)
    assert gm.next_turn().all("#moves [data-value=struggle]")


def test_an_interrupt_keeps_the_turn_and_the_move_that_it_interrupts(gm):
    gm.press("#moves [data-value='technique.0']").enter(36)
    gm.press("#declared [data-move=opportunity]").enter(20, 40).press("#apply")
    assert "Reaction used" in gm.row(GOBLIN)
    assert gm.text("#turn") == "Round 1 Lin Shuang"
    assert gm.text("#moves [aria-pressed=true]") == "Small fireball"
    assert gm.one("[id='total-hit.c1']")["value"] == "36"


def test_one_chosen_out_of_turn_starts_from_an_opportunity_attack_on_the_mover(table):
    gm = table(grid=False).actor("Ogre")
    assert gm.text("#moves [aria-pressed=true]") == "Opportunity attack"
    assert gm.text("#targets [aria-pressed=true]") == LIN
    assert gm.resolve().text("#actor [selected]") == LIN


def test_a_full_attack_gives_two_attacks(gm):
    gm.move("full_attack").resolve().enter(24, 36).press("#apply")
    assert "1 action" in gm.text("#time-left")
    assert gm.enter(24, 36).press("#apply").all("#end-turn")


def test_a_readied_action_is_offered_until_it_is_taken(gm):
    gm.move("ready").set("[name=note]", "it moves").resolve().next_turn()
    assert "it moves" in gm.text("[data-waiting-on]")
    gm.press("[data-waiting-on] button").enter(24, 36).press("#apply")
    assert not gm.all("[data-waiting-on]")
    assert gm.text("#actor [selected]") == GOBLIN


def test_a_technique_takes_several_targets(gm):
    gm.press("#moves [data-value='technique.0']").target("Goblin 2").target("Goblin 3")
    assert [each["id"] for each in gm.all("#targets [aria-pressed=true]")] == [
        "target-5",
        "target-6",
    ]
    gm.press("[data-do='odds.about'][data-value='6']")
    assert "Goblin 3" in gm.text("#odds h2")
    assert len(gm.target("Goblin 2").all("#targets [aria-pressed=true]")) == 1


def test_next_turn_asks_for_the_bleeding_and_can_be_called_off(gm):
    gm.enter(36, 27, 50, 40, 30, 30).press("#apply", "#end-turn")
    assert gm.pools() == ["2d2"]
    gm.press("[data-do='fight.cancel']")
    assert gm.text("#turn") == "Round 1 Lin Shuang"
    gm.press("#next-turn").enter(3).press("#apply")
    assert gm.text("#turn") == "Round 1 Goblin 1"
    assert "27/40" in gm.row(GOBLIN)


def test_an_undo_calls_off_dice_that_were_asked_of_the_undone_state(gm):
    gm.enter(36, 27, 50, 40, 30, 30).press("#apply", "#end-turn", "#undo")
    assert gm.one("#panel-body")["data-panel"] == "act"
    assert gm[GOBLIN].character.hp == 40


def test_removing_a_chosen_target_leaves_a_usable_panel(gm):
    gm.target(GOBLIN).open(GOBLIN).press("[data-do='opened.remove']", "#tab-act")
    assert gm.all("#targets [aria-pressed=true]")


def test_the_chance_to_hit_is_exact(gm):
    # 24d2 beats 18d2 when the 42 coins show more than 12 of the attacker's wanted faces.
    wanted = Fraction(sum(comb(42, heads) for heads in range(13, 43)), 2**42)
    assert float(gm.one("[data-odds=hit]")["data-chance"]) == float(wanted)
    assert gm.all(".fight-chart rect")
    assert len(gm.all("#drops td")) == 5
    assert len(gm.press("#offers").all("[data-offer]")) == 4


def test_odds_of_a_thousand_dice_wait_for_the_job(table):
    giant = {"stats": Stats(*[1000] * 6)}
    gm = table({LIN: giant, GOBLIN: giant})
    before = gm.text("#odds")
    gm.app.act("action.set", Form([("field", "spend.physical"), ("value", "40")]))
    gm.renderer.changes()
    assert gm.app.jobs
    assert 'id="odds-working" class="fight-working">' in gm.renderer.shown_html()
    assert gm.redraw().text("#odds") != before


def test_bars_keep_every_chance_of_damage():
    ways = {amount: comb(400, amount) for amount in range(401)}
    bars = bars_of(DamageOdds(ways | {0: 2**400 + 1}, 2**401))
    assert len(bars) <= 32
    assert sum(bar.chance for bar in bars) == pytest.approx(0.5)
    assert [bar.low for bar in bars] == [1, *(bar.high + 1 for bar in bars[:-1])]
    assert bars[-1].high == 400


def test_a_log_entry_copies_as_chat_in_which_no_name_rolls(table):
    gm = table({GOBLIN: {"name": "[[1d6]] <b>x</b>"}}).enter(24, 36).press("#apply")
    gm.press("#log li [data-do='log.copy']")
    assert "It misses" in gm.host.clipboard
    assert "Hit 24 (24d2)" in gm.text("#log")
    assert "[[" not in gm.host.clipboard
    assert not gm.all("#log b")
    gm.press("[data-do='log.download']")
    assert "It misses [[1d6]]" in gm.host.downloads[0][1].decode()


def test_a_long_entry_is_shown_and_copied_from_its_first_line(gm):
    gm.move("improvised").set("[name=radius_cm]", 30).set("[name=skips_hit]", "on")
    gm.set("[name='cost.magic']", 15).enter(60, 15, 40, 20, 15, 20, 15, 20, 15, 20, 15, 20)
    gm.resolve()
    assert len(gm.one("#log li").select(".fight-line")) > 30
    assert gm.text("#result").startswith("Lin Shuang → Goblin 1")
    assert not gm.all("[data-do='log.more']")
    for button in ("#panel [data-do='log.copy']", "[data-do='log.copy_shown']"):
        assert "Lin Shuang → Goblin 1, " in gm.press(button).host.clipboard


def test_a_disarm_and_its_counter_are_one_entry(gm):
    gm.move("disarm").enter(20, 40, 44, 18).press("#apply")
    assert gm.text("#result").startswith("Lin Shuang → Goblin 1: Disarm")
    assert len(gm.all("#log li")) == 1
