"""Many playings of a fight, against chances worked out another way."""

from functools import cache

import pytest
from icepool import d

from touban import d2
from touban.d2.character import Character, Role
from touban.d2.fight.simulate.outlook import Simulation, share
from touban.d2.fight.state import Combatant, Encounter, Side
from touban.d2.gear import Affects, Edge, Gear, Technique, Weapon
from touban.d2.riders import Does, OwnRider
from touban.d2.samples.fight import example_fight
from touban.d2.stats import Points, Stats
from touban.d2.statuses.states import Condition, Fate, Life
from touban.errors import RuleError
from touban.grid.terrain import Feature, Terrain
from touban.text import translator

ENGLISH = translator("en")


def fight(party, enemies, grid=False, gap=1, **fields):
    cast = [(each, Side.PARTY, (2, y)) for y, each in enumerate(party)]
    cast += [(each, Side.ENEMIES, (2 + gap, y)) for y, each in enumerate(enemies)]
    combatants = tuple(Combatant(who, *each) for who, each in enumerate(cast, 1))
    return Encounter(grid=grid, combatants=combatants, next_id=len(cast) + 1, **fields)


def fighter(vitality=1, precision=6, speed=5, weapon=0, armour=0, **fields):
    return Character(
        stats=Stats(vitality, 0, fields.pop("magic", 0), precision, 0, speed),
        weapons=(Weapon(dice=weapon, held=True, edge=Edge.NONE),),
        armour=Gear(dice=armour),
        **{"role": Role.NPC} | fields,
    )


def agrees(estimate, exact):
    """Within 3 standard errors, where the estimate's own range is about 2."""
    return abs(estimate.value - float(exact)) <= 1.5 * estimate.error


def beats(ours, theirs):
    return (ours @ d(2) > theirs @ d(2)).probability(True)


def test_a_duel_agrees_with_exact_odds():
    # 200 dice against 245 always chip 5 HP and leave no wound, so 20 HP last four hits.
    ours = fighter(2, precision=7, speed=7, weapon=200, armour=245)
    theirs = fighter(2, precision=8, speed=6, weapon=200, armour=245)
    hit, hit_back = beats(7, 6), beats(8, 7)
    first = 1 - beats(6, 7)  # A tie in initiative goes to the faster.

    def two_attacks(chance):
        return [(0, (1 - chance) ** 2), (1, 2 * chance * (1 - chance)), (2, chance**2)]

    @cache
    def leader(needs, foe_needs, chance, foes_chance):
        """The chance that the one who goes first wins, and the mean of the rounds."""
        wins, rounds, nothing = 0, 1, 0
        for hits, p in two_attacks(chance):
            wins += p * (hits >= needs)
            for back, q in two_attacks(foes_chance) if hits < needs else ():
                if hits == back == 0:
                    nothing = p * q
                elif back < foe_needs:
                    later = leader(needs - hits, foe_needs - back, chance, foes_chance)
                    wins, rounds = wins + p * q * later[0], rounds + p * q * later[1]
        return wins / (1 - nothing), rounds / (1 - nothing)

    leading, following = leader(4, 4, hit, hit_back), leader(4, 4, hit_back, hit)
    outlook = d2.simulate(fight([ours], [theirs]), 600)
    assert agrees(outlook.win, first * leading[0] + (1 - first) * (1 - following[0]))
    assert agrees(outlook.rounds, first * leading[1] + (1 - first) * following[1])
    assert outlook.down[1].value == pytest.approx(1 - outlook.win.value)


def test_a_mirror_match_comes_out_even():
    pair = [fighter(2, weapon=14, armour=4), fighter(1, precision=8, weapon=10)]
    outlook = d2.simulate(fight(pair, pair, grid=True, gap=5, columns=10, rows=2), 300)
    assert agrees(outlook.win, 0.5)
    assert outlook.stalemate.value == 0


def test_a_lone_loser_dies_as_often_as_the_death_saves_say():
    @cache
    def lives(passed, failed):
        # 50 or more passes, 2 to 49 fails, and a 1 starts the countdown.
        if 4 in (passed, failed):
            return passed == 4
        return 0.51 * lives(passed + 1, failed) + 0.48 * lives(passed, failed + 1)

    victim = fighter(30, precision=0, speed=0, role=Role.PLAYER, hp_lost=299)
    outlook = d2.simulate(fight([victim], [fighter(weapon=10)]), 400)
    assert (outlook.win.value, outlook.down[1].value) == (0, 1)
    assert agrees(outlook.dies[1], 1 - lives(0, 0))


def test_the_winners_help_their_dying():
    dying = fighter(role=Role.PLAYER, hp_lost=10, fate=Fate(Life.COUNTDOWN, rounds_left=2))
    party = [dying.with_layers(Condition.UNCONSCIOUS, 1), fighter(precision=40, weapon=3)]
    outlook = d2.simulate(fight(party, [fighter(6, precision=0)], grid=True), 10)
    assert (outlook.win.value, outlook.dies[1].value, outlook.any_down.value) == (1, 0, 0)


def test_those_who_cannot_hurt_each_other_reach_a_stalemate():
    outlook = d2.simulate(fight([fighter(armour=50)], [fighter(armour=50)]), 3)
    assert (outlook.stalemate.value, outlook.win.value, outlook.rounds.value) == (1, 0, 12)


def test_a_caster_casts_and_takes_a_breather_to_cast_again():
    bolt = Technique("Bolt", Points(magic=10))
    caster = fighter(20, precision=40, magic=10, techniques=(bolt,))
    outlook = d2.simulate(fight([caster], [fighter(10, precision=0, armour=99)]), 5)
    assert outlook.win.value == 1


def test_a_healer_raises_the_dying_at_once():
    mend = Technique("Mend", affects=Affects.ALLIES, riders=(OwnRider(Does.HEAL, amount=5),))
    healer = fighter(precision=0, speed=40, armour=50, techniques=(mend,))
    dying = fighter(speed=0, role=Role.PLAYER, hp_lost=10, fate=Fate(Life.DYING, failures=2))
    party = [dying.with_layers(Condition.UNCONSCIOUS, 1), healer]
    outlook = d2.simulate(fight(party, [fighter(precision=200, weapon=200)]), 10)
    assert (outlook.win.value, outlook.dies[1].value) == (0, 0)


def test_a_condition_is_worth_giving_when_no_blow_tells():
    sleep = OwnRider(Does.GIVE, condition=Condition.UNCONSCIOUS)
    lullaby = Technique("Lullaby", harms=False, skips_hit=True, riders=(sleep,))
    singer, foe = fighter(armour=50, techniques=(lullaby,)), fighter(armour=50)
    assert d2.simulate(fight([singer], [foe]), 3).win.value == 1


def test_casting_in_reach_draws_an_opportunity_attack():
    bolt = Technique("Bolt", Points(magic=1))
    caster = fighter(precision=40, speed=40, magic=3, techniques=(bolt,))
    brute = fighter(50, precision=200, speed=1, weapon=200)
    events = []
    simulation = Simulation(fight([caster], [brute], grid=True))
    events += simulation.play_one()
    # Start, full attack, the bolt, then the blow that fells the caster before the brute's turn.
    assert (len(events), simulation.endings[0].down) == (3, {1})


def test_foes_cross_the_board_to_meet():
    slow = fighter(precision=40, speed=2, weapon=40)
    apart = fight([slow], [fighter(precision=0, speed=0)], grid=True, gap=60, columns=70)
    assert d2.simulate(apart, 2).win.value == 1


@pytest.mark.parametrize("reach_cm", [100, 2000])
@pytest.mark.parametrize(
    ("gap", "wins"), [(Feature.NOTHING, 1), (Feature.DOOR, 1), (Feature.WALL, 0)]
)
def test_a_wall_is_walked_round_or_else_ends_in_a_stalemate(gap, wins, reach_cm):
    wall = (
        Terrain().painted(Feature.WALL, [(6, y) for y in range(1, 24, 2)]).painted(gap, [(6, 23)])
    )
    hunter = fighter(precision=40)
    hunter = hunter.with_weapon(Weapon(dice=40, held=True, reach_cm=reach_cm))
    prey = fighter(precision=0, speed=0)
    outlook = d2.simulate(fight([hunter], [prey], grid=True, terrain=wall), 2)
    assert (outlook.win.value, outlook.stalemate.value) == (wins, 1 - wins)
    assert outlook.rounds.value > 1


def test_an_ambush_counts():
    even = fight([fighter(precision=40, weapon=40)], [fighter(precision=40, weapon=40)])
    assert d2.simulate(even, 10, start=d2.Start(ambushers=(2,))).win.value == 0


def test_a_seed_repeats_and_a_longer_run_only_adds_to_a_shorter():
    def endings(fights, seed):
        simulation = Simulation(example_fight(ENGLISH), seed)
        for _ in range(fights):
            d2.finish(simulation.play_one())
        return simulation.endings

    assert endings(4, 7)[:3] == endings(3, 7) != endings(3, 8)


def test_a_fight_of_one_side_is_refused():
    with pytest.raises(RuleError, match="someone standing"):
        d2.simulate(fight([fighter()], []))


def test_a_chance_never_seen_still_has_an_error():
    # Wilson's interval for 0 of 10 and for 5 of 10, as tables give it
    assert share(0, 10).high == pytest.approx(0.2775, abs=1e-4)
    assert (share(5, 10).low, share(5, 10).high) == pytest.approx((0.2366, 0.7634), abs=1e-4)


def test_the_example_party_beats_the_weakest_monster_and_can_fall_to_the_strongest():
    party = [e.character for e in example_fight(ENGLISH).combatants if e.side is Side.PARTY]
    weakest, *_, strongest = d2.starter_monsters(ENGLISH).values()
    assert d2.simulate(fight(party, [weakest] * 3), 5).any_down.value == 0
    assert d2.simulate(fight(party, [strongest]), 10).any_down.value > 0
