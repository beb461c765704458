"""Macros copied from the page come back as totals at the GM's table."""

from tests.ui.macros.test_screens import choose, macros

TABLE = "#/d2/table/example"
# Lin Shuang's attack and a goblin's defence: the dice of hit, damage and speed, and their answers.
ATTACK = "Lin Shuang\nHit ‹hit 24d2› {}\nDamage ‹physical_damage 37d2› {}\nSpeed ‹speed 20d2› {}\n"
DEFENCE = "Goblin 1\nA ‹evasion 18d2› {}\nB ‹physical_defence 24d2› {}\nC ‹speed 18d2› {}\n"


def own_dice(tab):
    """Open the table of a GM who rolls the NPCs' dice in the chat too."""
    return tab.visit(TABLE).click("#tab-fight").change("[name=npc_dice]", "").click("#tab-act")


def filled(tab):
    return [int(box["value"]) for box in tab.all(".steps input") if box["value"]]


def test_the_cards_of_a_missed_attack_do_not_fill_the_next(open_tab):
    attack, defence = ATTACK.format(25, 55, 30), DEFENCE.format(35, 36, 27)
    tab = (
        own_dice(open_tab()).change("#pasted-chat", attack).reload().change("#pasted-chat", defence)
    )
    assert filled(tab) == [25, 35]
    tab = tab.click("#apply").click("#undo").reload()
    assert filled(tab.change("#pasted-chat", attack + defence)) == []
    again = attack + defence + ATTACK.format(25, 55, 31)
    assert filled(tab.change("#pasted-chat", again)) == [25, 55, 31]


def test_a_hidden_bot_roll_from_a_pack_fills_its_boxes(open_tab):
    tab = choose(open_tab("#/macros/d2/example").change("#private", "on"), "sealdice")
    reasons = [line.split(" ", 2)[2] for line in macros(tab)["Attack: Longsword"].splitlines()]
    chat = "".join(
        f"由于{reason}，掷出了 d2={total}\n"
        for reason, total in zip(reasons, (40, 55, 30), strict=True)
    )
    assert filled(own_dice(tab).change("#pasted-chat", chat)) == [40, 55, 30]
