"""A d2 round as a Roll20 table plays it. The players' sheets are tabs with no browser."""

import re
from functools import partial
from random import Random

from msgspec.structs import replace

from tests.bench.effort import Job
from tests.ui.conftest import Tab
from touban.d2.character import Role
from touban.d2.samples.fight import example_fight
from touban.macros.tags import TAG, tagged_dice
from touban.saves.kinds import d2_character, d2_encounter
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage
from touban.text import translator

ROW = re.compile(r"\{\{([^=]*)=(.*?)\}\}(?= \{\{|$)")
LEFT_OUT = ("Goblin 2", "Goblin 3")


def in_roll20(macro, random):
    """Give a macro's card as it is copied from the chat, rolling the dice that its tags name."""
    lines = []
    for name, value in ROW.findall(macro):
        shown = value
        if tag := TAG.search(value):
            dice = tagged_dice(tag)
            throws = [
                sum(random.randint(1, dice.sides) for _ in range(dice.count)) + dice.bonus
                for _ in range(dice.throws)
            ]
            shown = f"{value[: tag.end()]} {(min if dice.advantage < 0 else max)(throws)}"
        lines.append(shown if name == "name" else f"{name}\t{shown}")
    return "\n".join(lines) + "\n"


def saved(kind, value):
    storage = MemoryStorage()
    Library(storage).create(kind, value, id="bench")
    return storage


def a_round(open_page, *, linked=False):
    """Three players and three monsters of the example attack once each, walking up if they must.

    Each paste is the whole chat so far, with its old rolls and result cards.
    """
    fight = example_fight(translator("en"))
    cast = tuple(each for each in fight.combatants if each.label not in LEFT_OUT)
    gm = open_page("#/d2/table/bench", saved(d2_encounter.KIND, replace(fight, combatants=cast)))
    sheets = {
        each.label: Tab("#/d2/sheet/bench", saved(d2_character.KIND, each.character))
        for each in cast
        if each.character.role is Role.PLAYER
    }
    random, chat, attacks = Random(1), "", 0

    def go_on(key):
        nonlocal chat
        gm.press(key)
        chat += f"GM:\n{in_roll20(gm.posted()[-1] if linked else gm.clipboard(), random)}"
        for sheet in sheets.values():
            sheet.paste(chat)

    while gm.text("#turn").startswith("Round 1"):
        actor = gm.text("#actor [selected]")
        target = gm.text("#targets [aria-pressed=true]").partition(" ·")[0]
        player, job = (actor, "attack") if actor in sheets else (target, "defend")
        macro = sheets[player].click(f"[data-job={job}]").host.clipboard
        if linked:
            gm.say(player, macro)
        else:
            chat += f"{player}:\n{in_roll20(macro, random)}"
            gm.paste(chat)
        if gm.has("#close-in"):
            gm.press("Enter")
        # A sheet knows nothing of flanking.
        while gm.has("[data-do$=use_found]"):
            gm.click("[data-do$=use_found]")
        go_on("Enter")
        attacks += 1
        if gm.has("[data-panel=dice]"):
            # A player's bleeding, which the GM rolls for them.
            gm.press("r")
            go_on("Enter" if linked else "c")
    assert attacks == len(cast)
    return gm


JOBS = [
    Job("d2: a round of six attacks, three players in Roll20", a_round, 15, 6, (40, 12)),
    Job(
        "d2: the same round, with the Roll20 extension",
        partial(a_round, linked=True),
        10,
        0,
        (40, 12),
        linked=True,
    ),
]
