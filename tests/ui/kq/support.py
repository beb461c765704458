from touban.kq.game.commands.gm import SetKnown


def show(tab, name):
    return tab.click(f"[data-do=tab][data-value={name}]")


def halted_move(open_tab):
    """A console on which Ann, on her way to the Yard, has walked into Bo's ambush."""
    tab = open_tab("#/kq/table").act("new")
    for name in ("Gate", "Hall", "Yard"):
        tab.act("atlas.add", name=name)
    gate, hall, yard = (area.id for area in tab.app.screen.table.game.areas)
    for name, area in (("Ann", gate), ("Bo", hall)):
        tab.act("joining.area", value=area).act("joining.paste", pasted=name).click("#apply")
    ann = tab.app.screen.table.game.players[0].id
    tab.app.screen.table.do(SetKnown(ann, (gate, hall, yard)))
    tab.click("#tab-play").act("begin", value="Move", subject=ann).act("action.change", to=yard)
    tab.change("[data-waiting]", "1").click("#apply")
    return tab
