"""The same events, played on a sheet and at a real table with real opponents."""

from random import Random

import pytest
from msgspec.structs import replace

from touban.dice.rolls import run
from touban.errors import RuleError
from touban.kq.body import BodyPart
from touban.kq.build import Build
from touban.kq.character import Character
from touban.kq.examples import example_items
from touban.kq.game import perform as table_rules
from touban.kq.game.commands import gm
from touban.kq.game.commands import players as c
from touban.kq.game.state import Game
from touban.kq.items import Item, ItemKind
from touban.kq.ladder import Band
from touban.kq.mechanics.abilities import abilities
from touban.kq.mechanics.gear import add_item
from touban.kq.settings import Settings
from touban.kq.sheet import Sheet
from touban.kq.skills import SKILLS
from touban.kq.skills.skill import FOE, ME, NEXT_DOOR
from touban.kq.solo.commands import LoseTurn, MakeAttack, SetFighting, TakeHit, Threat
from touban.kq.solo.perform import perform
from touban.text import translator

YARD, SHED, BO, ANN = 1, 2, 3, 4
WEAPONS = {Threat.BLUNT: 1, Threat.BLADE: 2, Threat.THROWN: 3, Threat.GUN: 4}
FOES_PACK = tuple(
    Item(threat, ItemKind(threat), number, count=9, attack=number, loaded=99)
    for threat, number in WEAPONS.items()
)
# A sheet cannot know what others roll in its area, which is what 祥瑞体质 gathers.
CHOSEN_FROM = [key for key, each in SKILLS.items() if not each.aimed and key != "lucky_aura"]


class Both:
    def __init__(self, seed):
        self.random = random = Random(seed)
        ann = Character("Ann", Build((5,) * 5, tuple(random.sample(CHOSEN_FROM, 12))))
        for item in random.sample(list(example_items(translator("en")).values()), 7):
            ann = add_item(ann, replace(item, weight=item.weight // 2))
        settings = Settings(
            multiply_base_defence_only=seed % 3 == 0, graze_is_a_tenth=seed % 4 == 0, rounds=99
        )
        self.sheet, self.game, self.faces = Sheet(ann, settings=settings), Game("", settings), {}
        bo = Character("Bo", items=FOES_PACK)
        self.at_table(gm.AddArea("Yard"), gm.AddArea("Shed", (YARD,)))
        self.at_table(gm.AddPlayer(bo, YARD), gm.AddPlayer(ann, YARD))

    def die(self, roll):
        """A roll of one name shows one face on both sides."""
        name = roll.key.partition(".")[0]
        return self.faces.setdefault(name, self.random.randint(1, roll.dice.highest))

    def at_table(self, *commands):
        for command in commands:
            self.game = run(table_rules.perform(self.game, command), self.die).state

    def on_sheet(self, command):
        self.sheet = run(perform(self.sheet, command), self.die).state

    def play(self, command, on_sheet):
        refused = []
        for side, each in ((self.at_table, command), (self.on_sheet, on_sheet)):
            try:
                side(each)
                refused.append(False)
            except RuleError:
                refused.append(True)
        assert refused[0] == refused[1], command
        return not refused[0]

    def own(self, command):
        """A command of Ann's, which differs on the sheet only in its ids."""
        ids = {"actor": ME, "player": ME, "target": FOE, "to": NEXT_DOOR}
        named = {name: value for name, value in ids.items() if getattr(command, name, None)}
        same = replace(command, **named)
        return self.play(command, MakeAttack(same) if isinstance(same, c.Attack) else same)

    def face_to_face(self, first):
        area = self.game.player(ANN).area
        if self.game.player(BO).area != area:
            self.at_table(gm.PutInArea(BO, area))
        self.at_table(gm.Reveal(ANN, BO))
        if self.game.fight_of(first):
            self.at_table(gm.GiveTurn(first))
        self.follow_turns()

    def follow_turns(self):
        """The sheet is told only what it cannot know: whose turn passed, and if the fight ended."""
        if self.sheet.character.loses_turn and not self.game.player(ANN).character.loses_turn:
            self.on_sheet(LoseTurn())
        if self.sheet.fighting and not self.game.fight_of(ANN):
            self.on_sheet(SetFighting(False))

    def take_hit(self):
        self.face_to_face(BO)
        random = self.random
        threat, result = random.choice(list(WEAPONS)), random.choice(list(Band))
        parts, answer = (random.choice(list(BodyPart)),), random.choice(["none", "dodge", "defend"])
        damage = random.choice([None, None, 150])
        self.faces["stun"] = random.choice([1, 100])
        attack = c.Attack(
            BO, ANN, parts, WEAPONS[threat], response=answer, gm_band=result, gm_damage=damage
        )
        if damage:
            # What the GM tells has had its luck. The blow behind it was one that hurts.
            self.faces |= {"negate": 100, "lucky_break": 100}
            self.at_table(gm.SetCharacter(BO, _bo(attack=99)))
        stuns = threat is Threat.BLUNT and self.faces["stun"] == 1
        power = 1 + WEAPONS[threat]
        return self.play(attack, TakeHit(threat, result, damage, power, parts, answer, stuns))

    def act(self):
        character, random = self.sheet.character, self.random
        item = random.choice(character.items).id if character.items else 0
        other_area = YARD + SHED - self.game.player(ANN).area
        command = random.choice(
            [
                *[c.Attack(ANN, BO)] * 3,
                *[c.UseSkill(ANN, random.choice(list(abilities(character))))] * 6,
                *[c.Equip(ANN, item, random.random() < 0.2)] * 3,
                c.Use(ANN, item),
                c.Reload(ANN, item),
                c.Search(ANN),
                c.Move(ANN, other_area),
                gm.Overrule(ANN, hp=random.choice([400, 1000, 2000]), sp=8),
                gm.EndRound(self.game.round, again=True),
            ]
        )
        if isinstance(command, c.Attack) or self.game.fight_of(ANN):
            self.face_to_face(ANN)
        if isinstance(command, c.Search | c.Move) and self.game.fight_of(ANN):
            self.at_table(gm.EndFight(ANN))
            self.follow_turns()
        if not isinstance(command, c.Attack) and not self.game.fight_of(ANN):
            self.at_table(gm.PutInArea(BO, self.far_away()))
        return self.own(command)

    def far_away(self):
        if len(self.game.areas) < 3:
            self.at_table(gm.AddArea("Island"))
        return self.game.areas[2].id


def _bo(attack=None):
    pack = tuple(replace(item, attack=attack or item.attack) for item in FOES_PACK)
    return Character("Bo", hp=90_000, items=pack)


@pytest.mark.parametrize("seed", range(40))
def test_a_sheet_and_a_table_agree_after_every_event(seed):
    both, played = Both(seed), 0
    for _ in range(40):
        both.faces.clear()
        if both.sheet.character.dead:
            both.own(gm.Overrule(ANN, hp=2000, satiety=1000))
        both.at_table(gm.SetCharacter(BO, _bo()))
        both.follow_turns()
        played += both.take_hit() if both.random.random() < 0.25 else both.act()
        both.follow_turns()
        assert both.sheet.character == both.game.player(ANN).character
        assert both.sheet.fighting == bool(both.game.fight_of(ANN))
        assert both.sheet.round == both.game.round
    assert played >= 10
