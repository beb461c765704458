from tests.link.tabletop import Game
from touban.d2.character import Character
from touban.saves.kinds.d2_character import KIND
from touban.ui.forms.form import Upload


def test_a_tabletops_copy_offers_to_bring_saves_over_until_it_has_some(open_tab):
    plain = open_tab()
    assert not plain.all("#bring-saves")
    plain.app.library.create(KIND, Character("Ann"))
    name, content = plain.act("frame.save_everything").host.downloads[-1]

    tab = open_tab(tabletop=Game().seat())
    tab.act(tab.one("#bring-saves [type=file]")["data-do"], Upload(name, content))
    tab.click("[data-do$='apply']")
    assert [each.title for each in tab.app.library.entries(KIND)] == ["Ann"]
    assert not tab.visit("#/").all("#bring-saves")
