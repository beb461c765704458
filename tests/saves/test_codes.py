import base64
import textwrap
import tracemalloc
import zlib

import pytest

from tests.saves.finished import read_text
from tests.saves.support import KIND, hero, noise
from touban.d2.samples.characters import swordswoman
from touban.errors import InputError
from touban.saves.codes import read_code, read_codes, write_code, write_link
from touban.text import translator

CHARACTER = swordswoman(translator("en"))
CODE = write_code(KIND, CHARACTER)


def code_of(data):
    """The format as docs/saves.md states it."""
    body = base64.b64encode(zlib.compress(data)).decode().rstrip("=")
    body = body.replace("Z", "Z0").replace("+", "Z1").replace("/", "Z2")
    return f"Touban1x{len(body)}x{body}"


def test_the_documented_format_is_read():
    code = code_of('["d2_character",1,{"name":"阿傑","hp_lost":3}]'.encode())
    assert read_code(code) == (KIND, hero(3))


@pytest.mark.parametrize(
    "sent",
    [
        CODE,
        "\r\n".join(textwrap.wrap(CODE, 7)),
        "> " + "\n> ".join(textwrap.wrap(CODE, 60)),
        f"Mei 21:04\n這是我的角色 here it is: `{CODE}`. Thanks 2 all\nGM: ok",
        "\u200b".join(CODE),
        "".join(chr(ord(letter) + 0xFEE0) for letter in CODE),
        f"https://example.org/touban/#/data?code={CODE}&lang=en",
        f"{CODE} and again {CODE}",
        f"{{Mei}} {CODE}",
        f"[[GM] Mei] {CODE}",
    ],
    ids=range(10),
)
def test_a_code_survives_chat(sent):
    assert [saved.value for saved in read_text(sent).documents] == [CHARACTER]


def test_a_chat_gives_every_players_code():
    chat = f"A: {CODE}\nB: {write_code(KIND, hero())}"
    assert [saved.value for saved in read_codes(chat)] == [CHARACTER, hero()]
    with pytest.raises(InputError, match="several"):
        read_code(chat)


def test_a_reply_that_quotes_the_start_of_a_code_is_passed_over():
    for chat in (
        f"Mei: {CODE}\nGM 21:05\n> {CODE[:40]}…\nok",
        f"{CODE[:90]}\nsorry, again\n{CODE}",
    ):
        incoming = read_text(chat)
        assert ([each.value for each in incoming.documents], incoming.remarks) == ([CHARACTER], [])


def test_one_cut_off_code_is_named_and_does_not_stop_the_others():
    chat = f"A: {write_code(KIND, hero())}\nB: {CODE[:-30]}"
    incoming = read_text(chat)
    assert [each.value for each in incoming.documents] == [hero()]
    assert "30 characters are missing" in str(*incoming.remarks)
    with pytest.raises(InputError, match="cut off"):
        read_codes(chat)


def test_a_cut_off_code_says_so():
    with pytest.raises(InputError, match="cut off: 30 characters"):
        read_code(CODE[:-30])
    for length in range(14, len(CODE) - 2):
        with pytest.raises(InputError, match="cut off"):
            read_code(CODE[:length] + " and some chatter" * 100)


@pytest.mark.parametrize("missed", [1, 12, 200])
def test_a_code_without_its_start_is_not_taken_for_rows(missed):
    with pytest.raises(InputError, match="starts with “Touban”"):
        read_text(CODE[missed:])


def test_a_changed_letter_never_gives_another_character():
    for place in range(12, len(CODE)):
        try:
            assert read_code(CODE[:place] + "q" + CODE[place + 1 :])[1] == CHARACTER
        except InputError as error:
            assert "changed" in str(error)


@pytest.mark.parametrize(
    "code",
    [CODE.replace("Touban1", "Touban2"), code_of(b'["d2_character",99,{}]')],
    ids=["format", "kind"],
)
def test_a_newer_code_is_refused_with_what_to_do(code):
    with pytest.raises(InputError, match="Get the newest copy"):
        read_code(code)


def test_a_small_code_that_inflates_hugely_is_refused_in_little_memory():
    bomb = code_of(b" " * 100_000_000)
    tracemalloc.start()
    with pytest.raises(InputError, match="5 MB"):
        read_code(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000_000


def test_many_codes_share_one_limit():
    codes = [code_of(b'["d2_character",1,{}]' + b" " * (2_000_000 + n)) for n in range(3)]
    with pytest.raises(InputError, match="5 MB"):
        read_codes(" ".join(codes))


def test_a_code_is_only_letters_and_digits():
    code = write_code(KIND, hero(notes=noise(5_000)))
    assert code.isascii()
    assert code.isalnum()


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("https://example.org/t/?a=1#/d2", "https://example.org/t/#/data?code=C"),
        ("file:///C:/Users/mei/touban.html", None),
        ("content://downloads/12", None),
        (None, None),
    ],
)
def test_no_link_holds_a_local_path(page, link):
    assert write_link(page, "C") == link
