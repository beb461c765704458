"""A rule's question is put to the GM where dice are, once the die before it has been seen."""

from tests.kq.game.casebook import stage


def options(console):
    return [each.get_text() for each in console.all(".question button")]


def test_beyond_fate_waits_for_an_answer_which_can_be_changed(console_on):
    console = console_on(stage({"cast": {"A": {"skills": "beyond_fate"}}}))
    console.page_of("A", "act").begin("Search")
    assert options(console) == []
    console.roll(49)
    assert options(console) == ["Keep it", "Add a second die"]
    assert not console.all("#apply, #roll-rest")
    console.click(".question [data-value='1']")
    assert console.all("#apply")
    console.click(".question [data-value='2']")
    console.roll(100).apply()
    assert console.player("A").character.used("beyond_fate").this_game == 1


def test_rolling_the_rest_stops_at_a_choice(console_on):
    console = console_on(stage({"cast": {"A": {"skills": "beyond_fate"}}}))
    console.app.dice = lambda roll: 10
    console.page_of("A", "act").begin("Search").click("#roll-rest")
    assert options(console) == ["Keep it", "Add a second die"]
    assert not console.all("#apply")


def test_a_standing_order_answers_for_the_player(console_on):
    console = console_on(stage({"cast": {"A": {"skills": "beyond_fate"}}}))
    console.page_of("A", "overrule").begin("SetStanding", second_die_below="50").apply()
    console.page_of("A", "act").begin("Search").roll(49, 100).apply()
    assert console.player("A").character.used("beyond_fate").this_game == 1


def test_the_wound_that_a_kit_closes_is_chosen(console_on):
    console = console_on(stage({"cast": {"A": {"carries": "kit", "wounds": ["head", "body"]}}}))
    console.page_of("A", "act").begin("Use")
    assert options(console) == ["Head", "Body"]
    console.click(".question [data-value='2']")
    console.apply()
    assert console.player("A").character.wounds == ("head",)
