"""Giving orders to the casebook's players, who stand on a west-to-east row of six areas."""

from tests.kq.game.casebook import named, stage
from touban.dice.rolls import run
from touban.kq.game.check import check_game
from touban.kq.game.commands.gm import PostOrder
from touban.kq.game.perform import perform
from touban.kq.game.running.run import Leeway, run_orders, upcoming
from touban.kq.sheet import Orders
from touban.kq.steps import OrderStep, Verb

MEETS, UNSEEN, STALKED, STALKS = 140, 100, 1, 200  # Faces of the encounter die


def step(verb, **fields):
    return OrderStep(Verb(verb), **fields)


def dice(encounter=MEETS):
    return lambda roll: (
        encounter if roll.key.startswith("encounter") else roll.dice.highest * 3 // 5
    )


class Day:
    def __init__(self, cast, encounter=MEETS, **case):
        self.game = stage({"cast": {"B": {"area": 6}} | cast} | case)
        self.dice, self.log = dice(encounter), []

    def __getitem__(self, name):
        return named(self.game, name)

    def _keep(self, procedure):
        outcome = run(procedure, self.dice)
        self.game = outcome.state
        self.log += outcome.events
        check_game(self.game)

    def do(self, *commands):
        for command in commands:
            self._keep(perform(self.game, command))
        return self

    def order(self, name, *steps, **standing):
        return self.do(PostOrder(self[name].id, Orders(steps, **standing)))

    def run(self, **leeway):
        leeway = Leeway(**{k: frozenset(self[n].id for n in v) for k, v in leeway.items()})
        self._keep(run_orders(self.game, leeway))
        return upcoming(self.game, leeway)

    def decide(self, option):
        return self.do(*upcoming(self.game).options[option].commands).run()

    def pack(self, name):
        return [item.name for item in self[name].character.items]
