from random import Random

import pytest
from msgspec.structs import replace

from tests.kq.game.running.support import MEETS, STALKED, STALKS, Day, step
from tests.kq.game.simulation import BREAD, ITEMS, new_game
from touban.dice.rolls import run
from touban.dice.sources import LocalDice
from touban.kq.game.check import check_game
from touban.kq.game.commands import gm
from touban.kq.game.commands import players as c
from touban.kq.game.knowledge.reports import told
from touban.kq.game.perform import perform
from touban.kq.game.registry import ROWS
from touban.kq.game.running.plays import OrderPlay
from touban.kq.game.running.run import Leeway, run_orders, upcoming
from touban.kq.orders import command_of
from touban.kq.sheet import Orders
from touban.kq.skills import SKILLS
from touban.kq.steps import Compass, OrderStep, Proviso, Verb
from touban.link.kq.questions import decision_at

EAST = step("move", way=Compass.EAST)
MET = {"only_if": Proviso.MET}


def test_every_command_of_a_player_has_a_step():
    steps = [*map(OrderStep, Verb), *(OrderStep(ability=each) for each in SKILLS)]
    acts = {row.command for row in ROWS.values() if issubclass(row.command, c.Act)}
    # The GM announces attacks, and prices free words.
    assert acts - set(map(command_of, steps)) == {c.Declare, c.OtherAction}


def test_steps_name_things_that_are_only_found_on_the_way():
    day = Day({}, loot=[{"item": "bread", "area": 2, "needs": 10, "spot": "desk"}])
    day.order("A", EAST, step("search", spot="DESK"), step("drop", item="Bread"))
    assert day.run() is None
    assert (day["A"].area, day["A"].character.ap) == (2, 8 - 1 - 2)
    assert [(each.item.name, each.needs) for each in day.game.area(2).things] == [("bread", 0)]
    assert day.game.orders[0].done


def test_the_first_to_post_is_the_first_to_play():
    day = Day({"B": {}}, loot=[{"item": "pill"}])
    stop = day.order("B", step("pick_up")).order("A", step("pick_up"), step("hide")).run()
    assert "pill" in day.pack("B")
    assert (stop.cause, stop.player) == ("impossible", day["A"].id)
    assert "not there" in str(stop.text)
    assert day.decide("skip") is None
    assert day["A"].hidden
    assert "Not carried out: Pick up." in map(str, told(day.log, day["A"].id))


def test_a_move_goes_on_after_a_meeting():
    day = Day({"B": {"area": 2}}).order("A", step("move", to="Area 4"), step("hide"))
    assert (day.run().cause, day["A"].area) == ("meeting", 2)
    assert day.decide("talk").player == day["B"].id
    assert day.decide("talk") is None
    assert (day["A"].area, day["A"].hidden, day["A"].character.ap) == (4, True, 8 - 3 - 1)


def test_one_who_fled_is_not_walked_back_into_the_fight():
    day = Day({"B": {"area": 2}}).order("A", step("move", to="Area 4"))
    day.run()
    assert day.decide("flee").cause == "pursuit"
    assert "did not get there" in str(day.decide("spare").text)
    assert day["A"].area == 1


def test_a_blockade_stops_the_steps_that_were_meant_for_beyond_it():
    day = Day({"B": {"area": 2}}).order("B", step("blockade", way=Compass.WEST))
    assert day.order("A", EAST, step("search")).run().cause == "impossible"
    assert (day["A"].area, day["A"].character.ap) == (1, 8)


def test_a_blockade_in_company_is_tried_only_once():
    day = Day({"B": {}}).order("B", step("blockade", way=Compass.EAST))
    assert day.order("A", EAST).run().cause == "impossible"
    assert sum("is blockaded" in str(line) for line in told(day.log, day["A"].id)) == 1


def test_a_condition_waits_for_a_meeting_later_in_the_day():
    day = Day({"B": {"area": 2}}).order("B", step("talk", **MET), step("hide", **MET))
    assert day.run() is None
    assert not day["B"].hidden
    assert day.order("A", EAST, step("talk", **MET)).run() is None
    assert day["B"].hidden
    assert not day.game.fights


@pytest.mark.parametrize(("hp", "hidden"), [(4, True), (5, False)])
def test_a_step_whose_condition_fails_is_passed_over(hp, hidden):
    day = Day({"A": {"hp": hp}}).order("A", step("hide", only_if=Proviso.HURT))
    assert (day.run(), day["A"].hidden) == (None, hidden)


def test_teammates_come_along_only_by_their_own_orders():
    day = Day({each: {"team": 1} for each in "AMNP"})
    day.order("A", EAST, EAST).order("M", EAST).order("N", step("follow")).run()
    assert [day[each].area for each in "AMNP"] == [3, 2, 3, 1]
    assert day["M"].character.ap == 7


def test_a_team_takes_both_sides_and_a_map_goes_one_way():
    day = Day({"B": {}, "C": {}})
    day.do(gm.SetKnown(day["A"].id, (1,)))
    day.order("A", step("share_map", target="B"), step("team_up", target="B"))
    assert day.run().cause == "consent"
    assert (day["A"].known, day["A"].mates) == ((1,), ())
    assert day.order("B", step("team_up", target="A")).run() is None
    assert day["A"].mates == (day["B"].id,)


def test_a_gift_waits_for_its_takers_agreement():
    day = Day({"A": {"carries": "bread sword"}, "B": {}})
    day.order("A", step("give", item="bread", target="B"), step("give", item="sword", target="B"))
    assert (day.run().cause, day.pack("B")) == ("consent", [])
    assert day.decide("skip").cause == "consent"
    assert day.decide("play") is None
    assert (day.pack("A"), day.pack("B")) == (["blade", "bread"], ["sword"])


@pytest.mark.parametrize(("weight", "asked"), [(1000, False), (1001, True)])
def test_a_teammate_is_asked_only_about_a_gift_that_would_overload_them(weight, asked):
    anvil = {"name": "anvil", "id": 1, "weight": weight}
    day = Day({"A": {"team": 1, "items": [anvil]}, "B": {"team": 1}})
    stop = day.order("A", step("give", item="anvil", target="B")).run()
    assert (bool(stop), day.pack("B")) == (asked, [] if asked else ["anvil"])


def test_a_name_does_not_unmask_a_mystery_person():
    day = Day({"A": {"carries": "bread"}, "B": {}}, unnoticed=True)
    day.do(gm.Reveal(day["A"].id, day["B"].id, masked=True))
    assert day.order("A", step("give", item="bread", target="B")).run().cause == "impossible"


def test_an_unseen_player_decides_once_whether_to_ambush():
    day = Day({"B": {"area": 2}}, STALKS).order(
        "A", EAST, step("hide"), step("unequip", item="blade")
    )
    stop = day.run()
    assert (stop.cause, stop.player) == ("sighting", day["A"].id)
    assert day.decide("spare") is None


@pytest.mark.parametrize(("die", "verb"), [(MEETS, "Attack"), (STALKS, "Ambush")])
def test_a_stop_among_several_foes_offers_each_as_the_target(die, verb):
    day = Day({"B": {"area": 2}, "C": {"area": 2}}, die).order("A", EAST)
    stop = day.run()
    strikes = [stop.options["attack"], *stop.others.values()]
    foes = {each for each in "ABC" if day[each].id != stop.player}
    assert {str(play.title) for play in strikes} == {f"{verb} {each}" for each in foes}
    last = strikes[-1]
    day.do(*last.commands)
    assert [each for each in foes if day[each].character.hp < 1000] == [str(last.title)[-1]]
    day.do(gm.EndRound(1))
    assert "A fight in Area 2 carries over." in [str(event.text) for event in day.log]


def test_a_watcher_ambushes_by_a_condition():
    day = Day({"B": {"area": 2, "holds": "blade"}}, STALKED).order("B", step("ambush", **MET))
    assert day.order("A", step("move", to="Area 3")).run().cause == "fight"
    assert day["A"].character.hp < 1000
    assert day["A"].area == 2


def test_a_fight_plays_out_by_standing_orders():
    day = Day({"A": {"hp": 90}, "B": {"area": 2}}).order("B", strike_back=True, flee_at=900)
    assert day.order("A", EAST, step("attack")).run().cause == "fight"
    assert day.run(unattended="AB") is None
    assert (day["A"].area, day["B"].area, day.game.fights) == (2, 1, ())


def test_a_fight_can_wait_while_others_play():
    day = Day({"B": {"area": 2}, "C": {"area": 5}}).order("A", EAST, step("hide"))
    assert day.order("C", step("hide")).run().cause == "meeting"
    assert day.run(waiting="A") is None
    assert (day["A"].hidden, day["C"].hidden, len(day.game.fights)) == (False, True, 1)


def test_released_steps_run_where_their_words_are_a_name():
    day = Day({}).order("A", step("move", detail="area 2"), step("dodge"))
    assert day.run() is None
    stop = day.order("A", step("search", detail="under the rug")).run()
    assert (stop.cause, day["A"].area, day["A"].character.ap) == ("words", 2, 7)
    assert (day.decide("play"), day["A"].character.ap) == (None, 5)


@pytest.mark.parametrize("choice", [("gm_damage", "9000"), ("actor", "8"), ("response", "none")])
def test_an_order_cannot_set_what_is_not_the_players(choice):
    day = Day({"B": {}}).order("A", step("attack", choices=(choice, ("parts", "head"))))
    assert upcoming(day.game).commands[0] == c.Attack(day["A"].id, day["B"].id, ("head",))


def test_aimed_skills_take_their_choices():
    day = Day({"A": {"skills": "heal doom", "wounds": ["head"], "sp": 30}})
    heal = OrderStep(ability="heal", choices=(("part", "head"),))
    assert day.order("A", heal, OrderStep(ability="doom", target="b")).run() is None
    assert (day["A"].character.wounds, day["B"].character.is_armed("doom")) == ((), True)


def dawn(game, random):
    """Feed everyone, and give them orders at random."""
    bread = ITEMS["bread"].name
    for player in (each for each in game.players if each.alive):
        ways = (Compass.NORTH, Compass.EAST, Compass.SOUTH, Compass.WEST)
        walks = [step("move", way=random.choice(ways)) for _ in range(2)]
        meets = step(random.choice(("talk", "talk", "talk", "attack", "flee", "hide")), **MET)
        steps = (step("use_item", item=bread), *walks, step("search"), meets)
        standing = {"strike_back": random.random() < 0.3, "pursue": True, "flee_at": 600}
        yield gm.GrantItem(player.id, BREAD)
        yield gm.Overrule(player.id, hp=1000)
        yield gm.PostOrder(player.id, Orders(steps, **standing))


def test_eighteen_rounds_by_run_end_as_their_commands_do_one_at_a_time():
    """The game by hand gets no marks on its orders: only the acts, with the same dice."""
    start = game = new_game(8, seed=3)
    random, dice, given, causes = Random(3), LocalDice(Random(5)), [], set()
    shadow, shadow_dice = start, LocalDice(Random(5))
    everyone = Leeway(unattended=frozenset(each.id for each in game.players))

    def note(commands):
        nonlocal shadow
        for command in commands:
            given.append(command)
            shadow = run(perform(shadow, command), shadow_dice).state

    def do(commands):
        nonlocal game
        for command in commands:
            game = run(perform(game, command), dice).state
            note([command])

    while not game.over:
        do(list(dawn(game, random)))
        while found := upcoming(game, everyone):
            if isinstance(found, OrderPlay):
                game = run(run_orders(game, everyone), dice).state
                while shadow != game:
                    note(upcoming(shadow, everyone).commands)
            else:
                causes.add(found.cause)
                do(found.options["skip" if "skip" in found.options else "spare"].commands)
        check_game(game)
        do([gm.EndRound(game.round, again=True)])

    by_hand, dice = start, LocalDice(Random(5))
    for command in given:
        if not isinstance(command, gm.MarkStep | gm.SetUnderway | gm.FinishOrder):
            by_hand = run(perform(by_hand, command), dice).state

    def world(game):
        players = tuple(replace(each, news=0) for each in game.players)
        return replace(game, players=players, logged=0)

    assert game.round == 19
    assert world(by_hand) == world(game)
    assert {c.Attack, c.Flee, c.Talk, c.Search, c.Use} <= set(map(type, given))
    assert causes >= {"impossible", "sighting"}


def test_doom_by_name_does_not_tell_who_the_mystery_person_is():
    day = Day({"A": {"skills": "doom", "attributes": [2, 2, 2, 2, 4]}, "B": {"area": 1}})
    masked = replace(day["A"], strangers=(day["B"].id,))
    day.game = replace(day.game, players=(masked, day["B"]))
    day.order("A", OrderStep(ability="doom", target="B")).run()
    assert [buff.key for buff in day["B"].character.armed] == ["doom"]


def test_robbing_what_is_not_there_costs_its_points_and_starts_the_fight():
    day = Day({"B": {"area": 1, "carries": "sword"}})
    day.dice = lambda roll: roll.dice.highest
    day.order("A", step("rob", target="B", item="crown")).run()
    assert (day["A"].character.ap, day.pack("B")) == (8 - 2, ["sword"])
    assert day.game.fights[0].begun


def test_the_stop_for_an_ambush_names_every_line_that_it_would_repeat():
    day = Day({"B": {"area": 2}}, STALKED).order("A", step("move", to="Area 3"))
    stop = day.run()
    of_the_watcher = [each.text for each in day.log if "B" in str(each.text)]
    assert (stop.cause, len(of_the_watcher)) == ("sighting", 2)
    assert {each.id for each in of_the_watcher} == set(stop.restates)


def hit_and_run(*then, **standing):
    day = Day({"A": {"skills": "hit_and_run"}, "B": {"area": 1, "holds": "dagger"}})
    day.order("A", OrderStep(ability="hit_and_run"), step("attack"), *then, **standing)
    return day.order("B", step("attack", **MET))


def test_an_order_to_flee_takes_its_free_step_before_the_blow_is_returned():
    day = hit_and_run(step("flee", way=Compass.EAST))
    day.run()
    assert (day["A"].area, day["A"].character.hp, day["A"].character.cp) == (2, 1000, 4)


@pytest.mark.parametrize(("option", "area", "hp"), [("flee", 2, 1000), ("spare", 1, 600)])
def test_a_free_step_that_no_order_takes_is_put_to_its_holder(option, area, hp):
    day = hit_and_run()
    stop = day.run()
    assert (stop.cause, stop.player) == ("free_step", day["A"].id)
    day.decide(option)
    assert (day["A"].area, day["A"].character.hp) == (area, hp)


def test_a_standing_order_to_flee_takes_a_free_step():
    day = hit_and_run(flee_at=1000)
    day.run(unattended="AB")
    assert (day["A"].area, day["A"].character.hp) == (2, 1000)


@pytest.mark.parametrize("condition", [{}, MET])
def test_an_order_to_assist_is_played_whoever_has_the_turn(condition):
    cast = {"A": {"team": 1}, "B": {"area": 1}, "C": {"team": 1, "holds": "blade"}}
    day = Day(cast).order("A", step("attack")).order("C", step("assist", **condition))
    stop = day.order("B", step("wait", **MET)).run()
    # 5 from the attack, and 30% of 5 from the assist
    assert (day["B"].character.hp, day["C"].character.cp, stop.cause) == (350, 5, "fight")


def test_the_side_without_the_initiative_takes_up_its_rows_before_the_first_blow():
    day = Day({"B": {"area": 2}}).order("B", step("change_row", choices=(("row", "0"),), **MET))
    stop = day.order("A", EAST, step("attack", **MET)).run()
    character = day["B"].character
    assert (stop.cause, character.hp, character.cp) == ("meeting", 1000, 6)
    assert day.game.fights[0].fighter(day["B"].id).row == 3


def test_a_shooter_falls_back_before_the_blow_is_returned():
    day = Day({"A": {"holds": "gun"}, "B": {"area": 1}})
    day.order("A", step("attack"), step("change_row", choices=(("row", "0"),)))
    day.order("B", step("attack", **MET)).run()
    assert (day["A"].character.hp, day["A"].character.cp) == (1000, 3)


def test_a_skill_for_a_meeting_is_armed_before_the_first_blow():
    day = Day({"B": {"area": 2, "skills": "sure_dodge"}})
    day.order("B", OrderStep(ability="sure_dodge", **MET))
    day.order("A", EAST, step("attack", **MET)).run()
    assert day["B"].character.hp == 950  # 120 less 50 is a graze.


def test_a_player_in_a_live_room_is_asked_about_their_own_free_step():
    day = hit_and_run()
    stop = day.run()
    decision = decision_at(day.game, stop)
    assert decision.player == day["A"].id
    assert list(map(str, decision.question.options)) == ["Stay and fight", "Flee to Area 2"]
