import pytest
from msgspec.structs import replace

from tests.kq.game.casebook import named
from touban.kq.game.example import example_game
from touban.kq.game.running.wording import suggest
from touban.kq.items import Item
from touban.kq.orders import called, step_text
from touban.kq.steps import Verb
from touban.text import LANGUAGES, translator

GAME = example_game(translator("en"))
GAME = replace(GAME, areas=(replace(GAME.areas[0], spots=("Locker", "櫃子")), *GAME.areas[1:]))


def read(words):
    aki = named(GAME, "Aki")
    return [
        f"?{each.detail}" if each.action is Verb.OTHER else str(step_text(aki.character, each))
        for each in suggest(GAME, aki, words)
    ]


@pytest.mark.parametrize(
    ("words", "steps"),
    [
        ("探索櫃子，往南", ["Search: 櫃子", "Move south"]),
        ("我要先往东北走，然后隐藏。", ["Move north-east", "Hide"]),
        ("使用熱血再攻擊Bai", ["Use Hot Blood", "Attack Bai"]),
        ("使用热血，和Ｂａｉ组队", ["Use Hot Blood", "Team up with Bai"]),
        ("Go to the HALL and then search the locker", ["Move to Hall", "Search: Locker"]),
        ("1. Move: Corridor\n2. Hide", ["Move to Corridor", "Hide"]),
        ("去Hall探索櫃子", ["Move to Hall", "Search: 櫃子"]),
        ("用熱血攻擊Bai", ["Use Hot Blood", "Attack Bai"]),
        ("go east 2", ["Move east 2"]),
        ("eat bread; give Bai the bread", ["Use an item: Bread", "Give: Bai, Bread"]),
        ("If I meet anyone, hide. Go south", ["If I meet anyone: Hide", "Move south"]),
        ("往南，如果遇到人就逃跑", ["Move south", "If I meet anyone: Flee"]),
        ("往南，唱一首歌，隱藏", ["Move south", "?唱一首歌", "Hide"]),
        ("不要探索，往南", ["?不要探索", "Move south"]),
    ],
)
def test_plain_words_become_steps(words, steps):
    assert read(words) == steps


@pytest.mark.parametrize(
    "words",
    [
        *("不要往南", "别攻击Bai", "不探索、往南", "Don’t search and go south", "never attack Bai"),
        *(
            "如果下雨，往南",
            "门开了，就往南",
            "Bai來的話，攻擊Bai",
            "往南，除非有陷阱",
            "往南或往北",
        ),
        *("If it rains, hide", "Hide, unless Bai comes", "hide if I meet anyone", "往南？"),
        *("If it rains:\nhide\ngo south", "If I meet anyone", "If I meet anyone, sing, hide"),
        *(
            "Bai attacks",
            "Bai攻擊",
            "攻擊我",
            "Bai往南",
            "attack Bai Chen",
            "go south north",
            "hideout",
            "go",
            "Bai",
        ),
        "Go to the Kitchen",  # Aki has never heard of it.
        "Use Doom on Bai",  # Nor is that Aki's skill.
    ],
)
def test_what_is_not_understood_never_becomes_a_step(words):
    found = read(words)
    assert found
    assert all(each.startswith("?") for each in found)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "words", ["go east 2", "go to Hall", "attack Bai", "ambush Bai", "team up Bai", "flee to Hall"]
)
def test_a_step_as_the_composer_words_it_is_read_back(words, language):
    aki = named(GAME, "Aki")
    (step,) = suggest(GAME, aki, words)
    assert step.action is not Verb.OTHER
    assert suggest(GAME, aki, translator(language)(step_text(aki.character, step))) == (step,)


def test_long_words_are_kept_whole():
    assert "".join(each[1:] for each in read("唱" * 450)) == "唱" * 450


@pytest.mark.parametrize(
    ("area", "item", "words"),
    [("圖書館", "餅乾", "去图书馆，吃饼干"), ("图书馆", "饼干", "去圖書館，吃餅乾")],
)
def test_a_name_is_found_in_either_script(area, item, words):
    areas = (GAME.areas[0], replace(GAME.areas[1], name=area), *GAME.areas[2:])
    game = replace(GAME, areas=areas, templates=(Item(item),))
    go, eat = suggest(game, named(game, "Aki"), words)
    assert (go.action, go.to, eat.action, eat.item) == (Verb.MOVE, area, Verb.USE_ITEM, item)


def test_the_script_that_was_written_decides_between_two_names():
    items = [Item("面"), Item("麵"), Item("鐵劍")]
    assert [called(name, items) for name in ("面", "麵", "铁剑")] == [[each] for each in items]
