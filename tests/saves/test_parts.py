import textwrap
from itertools import permutations

import pytest

from tests.saves.support import KIND, hero, noise
from touban.errors import InputError
from touban.saves.codes import add_earlier_parts, find_codes, read_codes, write_code
from touban.saves.parts import chat_messages

MEI, LIN = (hero(name=name, notes=noise(6_000)) for name in ("Mei", "Lin"))
MEIS, LINS = (chat_messages(write_code(KIND, each)) for each in (MEI, LIN))


def chat(*messages):
    return "".join(f"Mei 21:0{n}\n{text}\nGM: ok 2\n" for n, text in enumerate(messages))


def values(text):
    return [saved.value for saved in read_codes(text)]


def test_a_long_code_is_numbered_parts_that_fit_a_message():
    assert [part[:16] for part in MEIS] == [f"Touban1part{n}of3x" for n in (1, 2, 3)]
    assert all(len(part) < 2_000 and part.isalnum() for part in MEIS)
    short = write_code(KIND, hero())
    assert chat_messages(short) == [short]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_parts_join_in_any_order_among_chat_and_repeats(order):
    first, second, third = (MEIS[place] for place in order)
    wrapped = "\n> ".join(textwrap.wrap(second, 60))
    assert values(chat(first, first[:70] + "…", wrapped, first, third)) == [MEI]


def test_mixed_codes_are_in_the_order_of_their_last_parts():
    short = write_code(KIND, hero())
    mixed = chat(MEIS[0], LINS[2], LINS[0], MEIS[1], LINS[1], short, MEIS[2])
    assert values(mixed) == [LIN, hero(), MEI]


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        ([MEIS[0], MEIS[2]], "Part 2 of 3 is missing"),
        ([MEIS[1]], "Parts 1, 3 of 3 are missing"),
        ([MEIS[0], MEIS[1][:-4], MEIS[2]], "Part 2 of 3 was cut off"),
    ],
    ids=["one", "two", "cut"],
)
def test_a_missing_part_is_named(sent, reason):
    for text in (chat(*sent), chat(*sent, *LINS)):
        with pytest.raises(InputError, match=reason):
            read_codes(text)
    [saved], [remark] = find_codes(chat(*sent, *LINS))
    assert saved.value == LIN
    assert reason in str(remark)


def test_earlier_parts_come_back_only_for_their_own_code():
    earlier = ""
    for part in (MEIS[2], LINS[0], MEIS[0], MEIS[1]):
        text, earlier = add_earlier_parts(part, earlier)
    assert values(text) == [MEI]
    assert add_earlier_parts("hello", earlier) == ("hello", earlier)


def test_a_report_with_codes_loses_no_word_and_every_message_fits():
    words = ["You hear 🐺 " * 400, *(f"Line {n}" for n in range(400))]
    codes = write_code(KIND, MEI) + write_code(KIND, hero())
    messages = chat_messages("\n".join([*words, f"Mei: {codes}"]))
    assert max(len(each.encode("utf-16-le")) // 2 for each in messages) < 2_000
    assert "".join(messages).replace("\n", "").startswith("".join(words))
    assert values(chat(*messages)) == [MEI, hero()]
