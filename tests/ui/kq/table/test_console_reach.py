"""Every command of the rules, and every option of each, can be given from the page."""

import inspect

import pytest
from msgspec.structs import replace

from tests.kq.game.running.support import STALKED, Day, dice, step
from tests.ui.kq.support import halted_move
from touban.kq.build import Build
from touban.kq.examples import example_items
from touban.kq.game.commands import gm, players, setup
from touban.kq.game.example import example_game
from touban.kq.game.state import AttackRecord, Fight, Fighter, Thing, Trap
from touban.kq.items import Slot
from touban.kq.mechanics.gear import add_item, equip
from touban.kq.sheet import Orders, Sheet
from touban.kq.skills import SKILLS, agility, general, intellect, luck, strength, vitality
from touban.kq.upkeep import new_character
from touban.text import translator
from touban.ui.kq.sheet.gm_code import code_for_gm, order_code
from touban.ui.kq.table import table

CLASSES = {
    each
    for module in (players, gm, setup, agility, general, intellect, luck, strength, vitality)
    for _, each in inspect.getmembers(module, inspect.isclass)
    if issubclass(each, players.Command) and not each.__subclasses__()
}
AKI, BAI, CHEN, DONG, ENYA = range(1, 6)
ARMOURY, HALL, FU, GU = 6, 7, 20, 21


def rich_game():
    """Aki has every skill, two teammates, two foes, a body to loot and things all around."""
    game, items = example_game(translator("en")), example_items(translator("en"))
    aki = game.player(AKI).character
    for item in (replace(items["pistol"], loaded=1), items["bullets"], items["bread"]):
        aki = add_item(aki, item)
    aki = equip(aki, aki.items[-3].id, Slot.MAIN)
    aki = replace(aki, build=Build((5,) * 5, tuple(SKILLS)), sp=99, ap=99, wounds=("head",))
    changes = {
        AKI: {"character": aki, "mates": (BAI, GU), "sees": (BAI, CHEN, DONG), "blocking": HALL},
        BAI: {"mates": (AKI,), "sees": (AKI, CHEN, DONG)},
        CHEN: {"sees": (DONG,)},
        DONG: {"sees": (CHEN,)},
        ENYA: {"character": replace(game.player(ENYA).character, hp=0)},
    }
    players = [
        replace(p, area=ARMOURY, known=(ARMOURY, HALL), **changes[p.id]) for p in game.players
    ]
    far = replace(game.player(BAI), id=FU, character=new_character("Fu", Build(), game.settings))
    mate = replace(players[1], id=GU, character=replace(far.character, name="Gu"))
    armoury = replace(
        game.area(ARMOURY),
        things=(Thing(17, items["darts"], owner=AKI, thrown=True),),
        traps=(Trap(18, known_to=(AKI,)),),
    )
    return replace(
        game, players=(*players, far, mate), last_id=GU, areas=(armoury, *game.areas[1:])
    )


def fighting(game):
    """Bai has just attacked Chen, Fu has fled, and it is Aki's turn."""
    fighters = (Fighter(AKI, 0, 1), Fighter(BAI, 0, 1), Fighter(CHEN, 1, 2), Fighter(DONG, 1, 2))
    fight = Fight(19, ARMOURY, fighters, (AKI,), begun=True, last=AttackRecord(BAI, CHEN))
    aki = game.player(AKI)
    armed = replace(aki.character, armed=SKILLS["sure_hit"].power.buffs)
    players = (replace(aki, character=armed, quarry=FU), *game.players[1:])
    return replace(game, fights=(fight,), players=players)


@pytest.fixture
def given(monkeypatch):
    """Each command that reaches the rules."""
    seen, perform = [], table.ENGINE.perform

    def watched(game, command):
        seen.append(command)
        return perform(game, command)

    monkeypatch.setattr(table, "ENGINE", replace(table.ENGINE, perform=watched))
    return seen


def try_each_form(console, asked):
    """Opens every form on offer, and notes the fields that it shows."""
    names = [
        each["data-value"] for each in console.all("#panel [data-do=begin]:not(.console-next)")
    ]
    for name in [each for each in names if each not in asked]:
        console.begin(name)
        if console.all("#advanced"):
            console.click("#advanced")
        for field, value in (("response", "cover_defend"), ("text", "Words"), ("name", "Name")):
            if console.all(f"#command [name={field}]"):
                console.fill(**{field: value})
        for field in ("items", "gifts"):
            if boxes := console.all(f"#command [name={field}]"):
                console.fill(**{field: boxes[0]["value"]})
        asked[name] = {each["name"] for each in console.all("#command [name]")}
        console.click("#cancel")


def use_the_other_controls(console):
    """Those for commands that take a character, a talent, settings or a place in a list."""
    newcomer = Sheet(new_character("Zed", Build(), console.game.settings))
    console.page_of("Chen", "edit").change(".console-sheet [data-field=last_damage]", "3")
    console.click("#replace-character", pasted=code_for_gm(newcomer), penalty="on")
    console.page_of("Chen", "grant").click("form[data-at=talents]")
    console.click("[data-do='opened.giver.add_buff']").click("#grant")
    console.click("#tab-join").click("#add-players", pasted="Zed")
    console.click("#tab-orders").click("#raise-1").change("#order-1", "Wait")
    console.change("#queued-1 [name=done]", "on").change("#queued-1 [name=done]", "")
    console.click("[data-do='queue.withdraw']")
    posted = Sheet(console.player("Bai").character, orders=Orders(pursue=True))
    console.click("#paste-orders", pasted=order_code(posted))
    console.click("#tab-map").act("atlas.drag", value=HALL, dx=0, dy=-1).act(
        "atlas.place", x=5, y=5
    )
    console.fill(name="Attic").click("#tab-game").change("#game-name", "Renamed")
    console.change("[name=language]", "zh-Hans").change("[data-field=rounds]", "20")
    console.click("[data-do='setup.page'][data-value=items]")
    console.click("[data-at='templates.#2']").change("[data-field=name]", "Bat")
    console.click("[data-do='setup.editor.remove']").click("#end-round")
    console.apply().click("#send-report").click("#end-round").change("#again", "on")


def set_up_and_end(console):
    console.click("#tab-map").click("#unfold-whole-map")
    console.click("#scatter", template=console.template("Bread"))
    console.click("#ready-station").act("planner.apply").click("#tab-join").click("#kit", kit="PDA")
    console.click("#place-all").click("#add-players", pasted="Zed").click("#apply")
    built = Sheet(new_character("Zed", Build((2,) * 5), console.game.settings))
    console.paste(code_for_gm(built)).click("#apply").click("#tab-game").click("#end-early")


def run_orders(console_on):
    """A is seen on the way, and the second step is impossible."""
    day = Day({"B": {"area": 2}}).order("A", step("move", to="Area 3"), step("talk"), step("hide"))
    console = console_on(day.game)
    console.app.dice = dice(STALKED)
    console.paste("B: hide").click("[data-do='queue.confirm']")
    console.click("#run-orders").click("#decide-spare").click("#decide-skip")
    console.paste("B: good luck, all")


def options_set(command):
    names, defaults = command.__struct_fields__, command.__struct_defaults__
    usual = dict(zip(reversed(names), reversed(defaults), strict=False))
    return {name for name in names if name not in usual or getattr(command, name) != usual[name]}


def test_every_command_and_option_is_on_the_page(console_on, open_tab, given):
    asked = {}
    for game in (rich_game(), fighting(rich_game())):
        console = console_on(game)
        for page in ("act", "overrule"):
            try_each_form(console.page_of("Aki", page), asked)
    console.click(f"#area-{ARMOURY}")
    try_each_form(console, asked)
    console.click("#tab-reports").click("#copy-code")
    try_each_form(console, asked)
    console.click("#tab-map").act("atlas.place", x=9, y=9)
    asked["AddArea"] = {each["name"] for each in console.all("#command [name]")}
    use_the_other_controls(console)
    run_orders(console_on)
    halted_move(open_tab).click("[data-value=LetPass]")
    set_up_and_end(console_on(replace(example_game(translator("en")), round=1)))

    assert CLASSES - set(map(type, given)) == set()
    for command in given:
        asked.setdefault(type(command).__name__, set()).update(options_set(command))
    missing = {
        each.__name__: set(each.__struct_fields__) - asked[each.__name__] for each in CLASSES
    }
    # The rules refuse a defender's skills against attacks that allow no response.
    refused = {name: {"defender_skills"} for name in ("Ambush", "Betray", "Snipe")}
    assert {name: fields for name, fields in missing.items() if fields} == refused
