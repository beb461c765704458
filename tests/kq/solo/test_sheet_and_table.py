"""The same events, played on a sheet and at a real table with a real foe and a real teammate."""

from collections import Counter
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from touban.dice.rolls import run
from touban.errors import RuleError
from touban.kq.body import BodyPart
from touban.kq.build import Build
from touban.kq.character import Character
from touban.kq.effects import Buff, Case, Effect, Power, Recipient, Stat, Talent, Trigger
from touban.kq.examples import example_items, example_talents
from touban.kq.game import perform as table_rules
from touban.kq.game.commands import gm
from touban.kq.game.commands import players as c
from touban.kq.game.state import Game
from touban.kq.items import Item, ItemKind
from touban.kq.ladder import Band
from touban.kq.mechanics.abilities import abilities
from touban.kq.mechanics.buffs import drop_unseen
from touban.kq.mechanics.costs import inability
from touban.kq.mechanics.gear import add_item
from touban.kq.settings import Settings
from touban.kq.sheet import Orders, Sheet
from touban.kq.skills import SKILLS
from touban.kq.skills.agility import Snipe
from touban.kq.skills.intellect import HEALED, Disarm, Heal
from touban.kq.skills.skill import FOE, MATE, ME, NEXT_DOOR
from touban.kq.solo import commands as own
from touban.kq.solo.commands import MakeAttack, SetFighting, TakeHit, Threat, ways_to_use
from touban.kq.solo.perform import perform
from touban.text import translator

YARD, SHED, ISLAND, BO, ANN, CY = range(1, 7)
WEAPONS = {Threat.FISTS: 0, Threat.BLUNT: 1, Threat.BLADE: 2, Threat.THROWN: 3, Threat.GUN: 4}
FOES_PACK = tuple(
    Item(threat, ItemKind(threat), number, count=9, attack=number, loaded=99, bound=True)
    for threat, number in WEAPONS.items()
    if number
)
ITEMS = [
    *example_items(translator("en")).values(),
    Item("Charm", effects=(Effect(Stat.NEGATE, 50), Effect(Stat.DAMAGE_TAKEN, -1, (Case.TRAP,)))),
    Item("Thorns", effects=(Effect(Stat.ATTACK, -1, reach=Recipient.ATTACKER),)),
    Item("Bad egg", ItemKind.FOOD, satiety=200, poisoned=True),
    Item("Brew", ItemKind.FOOD, buffs=(Buff("b", (Effect(Stat.ARMOUR, 1),), (Trigger.DAMAGE,)),)),
]
ARMS = [item for item in ITEMS if item.name in ("Sword", "Pistol")]
TALENTS = [
    *example_talents(translator("en")).values(),
    Talent("Tough", power=Power((Effect(Stat.DAMAGE_TAKEN, -1),), per_round=1)),
    Talent("Dread", power=Power((Effect(Stat.ATTACK_PERCENT, -30, reach=Recipient.OTHERS),))),
    Talent("Keen", power=Power((Effect(Stat.HIT, 9), Effect(Stat.SEARCH, 9)), per_round=2)),
    Talent("Surge", power=Power(sp=1, gain_hp=2, gain_ap=2, per_game=2)),
    Talent("Ready", power=Power(sp=0, buffs=(Buff("r", spent_by=tuple(Trigger), charges=4),))),
]
# These change what is written on a sheet, by no rule of the game.
EDITS = {own.Rewrite, own.SetBuild, own.TakeUpdate, own.KeepReports}
EDITS |= {own.WearItem, own.FireOnce, own.ForgetMemo}


def bo(attack=None):
    pack = tuple(replace(item, attack=attack or item.attack) for item in FOES_PACK)
    return Character("Bo", Build(skills=("snipe",)), hp=90_000, items=pack)


def cy():
    return Character("Cy", hp=90_000, items=(Item("Tin"),))


class Both:
    """Ann's sheet, and a game in which the others wait on an island until an event needs them."""

    def __init__(self, seed, skill):
        self.random = random = Random(seed)
        self.skill, self.faces, self.played = skill, {}, Counter()
        skills = tuple(dict.fromkeys((skill, *random.sample(list(SKILLS), 11))))
        ann = Character("Ann", Build((5,) * 5, skills), tuple(random.sample(TALENTS, 3)))
        for item in dict.fromkeys((*ARMS, *random.sample(ITEMS, 7))):
            ann = add_item(ann, replace(item, weight=item.weight // 3))
        settings = Settings(
            multiply_base_defence_only=seed % 3 == 0,
            graze_is_a_tenth=seed % 4 == 0,
            cp_per_fight=seed % 5 == 0,
            flee_threshold=100 * (seed % 2),
            rounds=99,
        )
        self.sheet, self.game = Sheet(ann, settings=settings, marks_turns=True), Game("", settings)
        self.at_table(gm.AddArea("Yard"), gm.AddArea("Shed", (YARD,)), gm.AddArea("Island"))
        self.at_table(*(gm.AddPlayer(each, YARD) for each in (bo(), ann, cy())))
        self.set(ANN, known=(YARD, SHED))

    @property
    def ann(self):
        return self.game.player(ANN)

    @property
    def next_door(self):
        return YARD + SHED - self.ann.area

    def die(self, roll):
        """A roll of one name shows one face on both sides."""
        name = roll.key.partition(".")[0]
        face = self.faces.setdefault(name, self.random.randint(1, roll.dice.highest))
        return min(face, roll.dice.highest)

    def at_table(self, *commands):
        for command in commands:
            self.game = run(table_rules.perform(self.game, command), self.die).state

    def on_sheet(self, *commands):
        for command in commands:
            self.sheet = run(perform(self.sheet, command), self.die).state

    def set(self, player, **fields):
        players = (replace(e, **fields) if e.id == player else e for e in self.game.players)
        self.game = replace(self.game, players=tuple(players))

    def play(self, command, *on_sheet):
        before, refusals = (self.game, self.sheet), []
        for side, commands in ((self.at_table, (command,)), (self.on_sheet, on_sheet)):
            try:
                side(*commands)
            except RuleError as error:
                refusals.append(error.reason)
        assert len(refusals) != 1, (command, str(refusals[0]))
        if refusals:
            self.game, self.sheet = before
        else:
            self.played.update(map(kinds_of, on_sheet))
        self.compare(command)

    def own(self, command):
        """Play a command of Ann's, which differs on the sheet only in its ids."""
        ids = {ME: ANN, FOE: BO, MATE: CY, NEXT_DOOR: self.next_door}
        named = {
            name: ids[getattr(command, name)]
            for name in ("actor", "player", "target", "to")
            if getattr(command, name, None)
        }
        sent = MakeAttack(command) if isinstance(command, c.Strike) else command
        self.play(replace(command, **named), sent)

    def compare(self, event):
        """The sheet is told only what it cannot know: whose turn passed, and if the fight ended."""
        if self.sheet.character.loses_turn and not self.ann.character.loses_turn:
            self.on_sheet(own.LoseTurn())
            self.played[own.LoseTurn,] += 1
        fight = self.game.fight_of(ANN)
        if self.sheet.fighting and not fight:
            self.on_sheet(SetFighting(False))
        # Its player has seen every die, so no spent charge needs to go on showing.
        self.set(ANN, character=drop_unseen(self.ann.character))
        assert self.sheet.character == self.ann.character, event
        assert HEALED.on(self.sheet) == HEALED.on(self.ann), event
        assert self.sheet.fighting == bool(fight and fight.begun), event
        assert (self.sheet.round, self.sheet.free_step) == (self.game.round, self.ann.free_step)

    def aside(self, *commands):
        """Play what others do among themselves, which spends nothing of Ann's."""
        was = self.ann
        self.at_table(*commands)
        kept = replace(self.ann.character, armed=was.character.armed, uses=was.character.uses)
        self.set(ANN, character=kept, free_step=was.free_step)
        self.compare(commands)

    def clear(self):
        """Undo what the last event did to the others and to the scene."""
        self.faces.clear()
        fight = self.game.fight_of(ANN)
        if fight and not (fight.begun and BO in fight.players and self.ann.mates):
            self.calm()
        bare = tuple(replace(area, traps=(), things=()) for area in self.game.areas)
        self.game = replace(self.game, areas=bare)
        # A sheet does not follow what others may do to its character.
        memos = tuple(each for each in self.ann.memos if each.key != "sniped")
        self.set(ANN, hidden=False, blocking=0, mates=(CY,), memos=memos)
        self.set(BO, character=bo(), memos=(), known=(YARD, SHED, ISLAND))
        self.set(CY, character=cy(), mates=(ANN,))
        self.aside(*(gm.PutInArea(each, ISLAND) for each in (CY, BO)[: 2 - self.sheet.fighting]))
        if fight := self.game.fight_of(ANN):
            fighters = tuple(replace(each, row=1 + each.side) for each in fight.fighters)
            self.game = replace(self.game, fights=(replace(fight, fighters=fighters),))

    def calm(self):
        if self.game.fight_of(ANN):
            self.play(gm.EndFight(ANN), SetFighting(False))
        self.aside(gm.PutInArea(BO, ISLAND))

    def bring(self, *others):
        for each in others:
            if self.game.player(each).area != self.ann.area:
                self.aside(gm.PutInArea(each, self.ann.area), gm.Reveal(ANN, each))

    def fight(self):
        if not self.sheet.fighting:
            self.bring(BO)
            self.play(c.Declare(BO, ANN), SetFighting(True))

    def fight_beside_cy(self, *attack):
        """Have Cy join the fight, and the order rolled, with an attack that misses."""
        self.fight()
        self.bring(CY)
        self.aside(gm.Reveal(CY, BO), gm.StartFight(CY, BO), gm.GiveTurn(attack[0]))
        self.aside(c.Attack(*attack, gm_band=Band.MISS))

    def turn_of(self, player):
        if self.game.fight_of(player):
            self.aside(gm.GiveTurn(player), gm.GiveTurn(player))  # A stun takes the first.

    def item(self, wanted=lambda _: True):
        items = [each.id for each in self.ann.character.items if wanted(each)]
        return self.random.choice(items or [0])

    def told_damage(self):
        """What the GM tells has had its luck, and the blow behind it was one that hurts."""
        damage = self.random.choice([None, None, 150])
        if damage:
            self.faces |= {"negate": 100, "lucky_break": 100, "fork_of_fate": 100}
            self.faces |= {"second_die": 1, "beyond_fate": 200, "trap": 200}
            self.set(BO, character=bo(attack=99))
        return damage

    # The events

    def suffer(self, threat, answer):
        random = self.random
        result, parts = random.choice(list(Band)), (random.choice(list(BodyPart)),)
        weapon = WEAPONS.get(threat, WEAPONS[Threat.GUN])
        if threat == "sniper":
            self.calm()
            self.aside(gm.PutInArea(BO, self.next_door))
            attack = Snipe(BO, ANN)
        elif answer == "surprised":
            self.calm()
            self.aside(gm.PutInArea(BO, self.ann.area), gm.Reveal(BO, ANN, both_ways=False))
            attack = c.Ambush(BO, ANN)
        elif answer.startswith("cover"):
            self.fight_beside_cy(BO, CY)
            attack = c.Attack(BO, CY, response=answer, coverer=ANN)
        else:
            self.bring(BO)
            attack = c.Attack(BO, ANN, response=answer)
        self.turn_of(BO)
        damage = self.told_damage() if weapon else None
        self.faces["stun"] = random.choice([1, 100])
        stuns = threat is Threat.BLUNT and self.faces["stun"] == 1
        attack = replace(attack, parts=parts, weapon=weapon, gm_band=result, gm_damage=damage)
        self.play(attack, TakeHit(threat, result, damage, 1 + weapon, parts, answer, stuns))

    def take_hit(self):
        self.suffer(
            self.random.choice(list(WEAPONS)), self.random.choice(["none", "dodge", "defend"])
        )

    def take_special_hit(self):
        answer = self.random.choice(["surprised", "cover_dodge", "cover_defend"])
        self.suffer(self.random.choice(list(WEAPONS)), answer)

    def be_shot(self):
        self.suffer("sniper", "none")

    def walk_into_trap(self):
        self.calm()
        result = self.random.choice([Band.HIT, Band.HIT, Band.MISS])
        self.faces["trap_evade"] = 100
        self.aside(gm.AddTrap(self.next_door, "", 9999, 9999 * result.hits, 300))
        trap = TakeHit(Threat.TRAP, result, power=3)
        self.play(c.Move(ANN, self.next_door), c.Move(ME, NEXT_DOOR), trap)

    def be_met(self):
        self.calm()
        self.aside(gm.PutInArea(BO, self.next_door))
        self.faces |= {"encounter": 1, "fork_of_fate": 100}
        self.play(c.Move(BO, self.ann.area), own.Meet())

    def attack(self):
        self.bring(BO)
        self.turn_of(ANN)
        self.own(c.Attack(ME, FOE))

    def ambush(self):
        self.calm()
        self.aside(gm.PutInArea(BO, self.ann.area), gm.Reveal(ANN, BO, both_ways=False))
        self.own(c.Ambush(ME, FOE))

    def betray(self):
        self.bring(CY)
        self.turn_of(ANN)
        self.own(c.Betray(ME, MATE))

    def assist(self):
        self.fight_beside_cy(CY, BO)
        self.own(c.Assist(ME, FOE))

    def shoot(self):
        self.calm()
        self.aside(gm.PutInArea(BO, self.next_door))
        self.own(c.Equip(ME, self.item(lambda item: item.kind is ItemKind.GUN)))
        self.own(Snipe(ME, FOE))

    def rob(self):
        self.calm()
        self.bring(BO)
        self.own(c.Rob(ME, FOE))

    def change_row(self):
        self.fight()
        self.turn_of(ANN)
        back = 3 * self.game.fight_of(ANN).fighter(ANN).side
        self.play(c.ChangeRow(ANN, back), c.ChangeRow(ME, 0))

    def end_turn(self):
        self.fight()
        self.turn_of(ANN)
        if not inability(self.ann.character, self.game.settings):  # Else the table passes her by
            self.play(c.Wait(ANN), own.EndTurn())

    def heal(self):
        self.fight()
        self.own(gm.Overrule(ME, sp=8))
        self.own(Heal(ME, ME))

    def flee(self):
        self.fight()
        self.turn_of(ANN)
        self.own(c.Flee(ME, NEXT_DOOR))

    def pursue(self):
        self.fight()
        self.turn_of(BO)
        self.faces |= {"flee": 200, "fork_of_fate": 100}
        self.aside(c.Flee(BO, self.next_door))
        self.own(c.Pursue(ME))

    def explore(self):
        self.calm()
        command = self.random.choice(
            [
                *(c.Move(ME, NEXT_DOOR), c.Carry(ME, MATE, NEXT_DOOR), c.Search(ME), c.Hide(ME)),
                *(c.Blockade(ME, NEXT_DOOR), c.SetTrap(ME), c.Stash(ME, self.item())),
            ]
        )
        self.bring(CY)
        self.own(command)

    def equip(self):
        self.turn_of(ANN)
        self.own(c.Equip(ME, self.item(lambda item: item.slots), self.random.random() < 0.2))

    def handle_item(self):
        self.turn_of(ANN)
        food = self.item(lambda item: item.kind in (ItemKind.FOOD, ItemKind.MEDICINE))
        gun, worn = self.item(lambda item: item.capacity), self.item(lambda item: item.slot)
        choices = [c.Use(ME, food), c.Poison(ME, food), c.Reload(ME, gun), c.Unequip(ME, worn)]
        self.own(self.random.choice([*choices, c.Use(ME, food), c.Drop(ME, self.item(), 1)]))

    def use(self, key=None):
        character = self.ann.character
        key = key or self.random.choice(
            [k for k, e in abilities(character).items() if e.power.sp is not None] or [self.skill]
        )
        _, command = self.random.choice(list(ways_to_use(character, key).values()))
        if command.needs_fight:
            self.fight()
        self.bring(*{FOE: [BO], MATE: [CY]}.get(getattr(command, "target", 0), []))
        self.turn_of(ANN)
        self.own(command)

    def use_own_skill(self):
        self.own(gm.Overrule(ME, sp=8))
        if needed := SKILLS[self.skill].in_hand:
            self.own(c.Equip(ME, self.item(lambda item: item.kind in needed.kinds)))
        self.use(self.skill)

    def overrule(self):
        random, armed = self.random, self.ann.character.armed
        wounds = tuple(random.sample(list(BodyPart), random.choice([0, 0, 1, 2])))
        states = gm.SetStates(ME, wounds, random.random() < 0.2, random.random() < 0.2)
        ending = gm.RemoveBuff(ME, random.choice(armed).key if armed else "")
        self.own(random.choice([states, states, ending]))
        self.own(gm.Overrule(ME, hp=random.choice([400, 1000, 2000]), sp=8))

    def give_standing_order(self):
        below = self.random.choice([None, 0, 30, 200])
        orders = Orders(second_die_below=below)
        self.play(gm.SetStanding(ANN, second_die_below=below), own.SetOrders(orders))

    def sleep(self):
        self.bring(CY)
        self.own(gm.EndRound(self.game.round, again=True))


EVENTS = [
    *(Both.take_hit, Both.take_hit, Both.take_special_hit, Both.be_shot, Both.walk_into_trap),
    *(Both.be_met, Both.attack, Both.attack, Both.ambush, Both.betray, Both.assist, Both.shoot),
    *(Both.rob, Both.change_row, Both.flee, Both.pursue, Both.explore, Both.explore),
    *(Both.equip, Both.equip, Both.handle_item, Both.handle_item, Both.use, Both.use, Both.use),
    *(Both.use_own_skill, Both.use_own_skill, Both.overrule, Both.give_standing_order),
    *(Both.sleep, Both.sleep, Both.end_turn),
]


def kinds_of(command):
    """A sheet's command as its class, and what else tells one kind of event from another."""
    match command:
        case MakeAttack():
            return MakeAttack, type(command.strike)
        case TakeHit():
            return TakeHit, command.threat, command.answer
        case c.UseSkill():
            return c.UseSkill, command.skill
    return (type(command),)


def play_through(seed, skill):
    both = Both(seed, skill)
    for event in [Both.equip, *both.random.sample(EVENTS, len(EVENTS))]:
        if both.ann.character.dead or both.ann.character.ap < 2:
            both.own(gm.Overrule(ME, hp=2000, ap=8, satiety=1000))
        both.clear()
        event(both)
    return both.played


def test_a_sheet_and_a_table_agree_after_every_kind_of_event_with_every_skill():
    played = sum(map(play_through, range(len(SKILLS)), SKILLS), Counter())
    seen = {each for kinds in played for each in kinds}
    # A sheet knows of no trap to disarm. It counts that as any other use of the skill.
    assert set(get_args(own.SheetCommand)) - seen == EDITS | {Disarm}
    assert {type(each.strike) for each in own.STRIKES.values()} | {c.Betray} <= seen
    assert {*Threat, *own.SHOT_THREATS, *get_args(own.HitResponse)} <= seen
    plain = {key for key, each in SKILLS.items() if not (each.passive or each.aimed)}
    assert plain - seen == set()


@pytest.mark.parametrize("between", dict.fromkeys(EVENTS), ids=lambda event: event.__name__)
def test_heal_is_once_a_turn_on_both_whatever_comes_between(between):
    both = Both(1, "heal")
    for event in (Both.heal, Both.heal, between, Both.heal):
        both.clear()
        event(both)
    assert both.played[Heal,]
