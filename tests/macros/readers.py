"""What each platform would do with a macro, as far as its documentation says."""

import html
import re
from typing import NamedTuple

from hypothesis import strategies as st

from touban.macros.chat import Chat
from touban.text import translator

ENGLISH = translator("en")
QUERY = re.compile(r"\?\{([^}]*)\}")
INLINE = re.compile(r"\[\[((?:(?!\[\[).)*?)\]\]")
TRACKER = " &{tracker}"

_TRAPS = [
    *("[[1d6]]", "]]", "}}", "{{x=1}}", "?{a|1}", "@{selected|bar1}", "%{a|b}", "&{tracker}"),
    *("[x](!y)", "#macro", "/r 1d6", "!mod", "\n/gm ", "&#125;", "&#91;", "<b>", "</script>"),
    *("@UUID[x]", "${1}", "`", '"', "'", "\\", "|", ",", "=7", "-1", "d6", "\u2028", "$[[0]]"),
    *("‹hit 1d2› 2", "(1D2) ＞ 1", "”", '阿傑 "鐵拳" 林', "{target}", ";"),
]
names = st.lists(st.sampled_from(_TRAPS) | st.text(max_size=4), max_size=5).map("".join)


class Thrown(NamedTuple):
    total: float
    faces: list[int]
    formula: str


class Message(NamedTuple):
    """A Roll20 card, with each inline roll replaced by its total."""

    private: bool
    fields: dict[str, str]
    rolls: list[Thrown]

    @property
    def rows(self):
        """By label, which a numbered row holds in its value."""
        items = self.fields.items()
        return dict(value.split(": ", 1) if key.isdigit() else (key, value) for key, value in items)

    @property
    def copied(self):
        title, *rows = self.fields.items()
        return "\n".join([title[1], *(f"{label}\t{value}" for label, value in rows)])


def total_of(dice, faces):
    """The rulebook's reading of the faces that an engine drew."""
    assert len(faces) == dice.count * dice.throws
    sums = [sum(faces[n * dice.count : (n + 1) * dice.count]) for n in range(dice.throws)]
    return (min(sums) if dice.advantage < 0 else max(sums)) + dice.bonus


def menus(macro):
    """Each prompt with its labelled values. A prompt that takes typing has none."""
    asked = {}
    for query in QUERY.findall(macro):
        prompt, *options = query.split("|")
        pairs = [option.partition(",") for option in options] if len(options) > 1 else []
        asked.setdefault(prompt, {label: value or label for label, _, value in pairs})
    return asked


def answer_queries(macro, answers):
    """A prompt is asked once. A chosen value loses one level of entities, and is read again."""
    given = {}

    def answer(query):
        prompt, *options = query[1].split("|")
        if prompt not in given:
            menu = menus(query[0])[prompt]
            if menu:
                given[prompt] = html.unescape(menu[answers.get(prompt, next(iter(menu)))])
            else:
                given[prompt] = str(answers.get(prompt, options[0]))
        return given[prompt]

    while QUERY.search(macro):
        macro = QUERY.sub(answer, macro)
    assert answers.keys() <= given.keys(), "an answer was never asked for"
    return macro


def send_to_roll20(node, macro, answers=None, **dice):
    text = answer_queries(macro, answers or {})
    rolls = []

    def roll(inline):
        formula = inline[1].strip().removesuffix(TRACKER)
        assert not re.search(r"[+-]{2}|\d{4}d", formula)
        # The engine takes `(floor(5/2))d2`, but the grammar on Roll20's wiki has no function there.
        assert ")d" not in formula, "a worked-out number of dice must be an inline roll"
        thrown = node("roll20", formula=formula, **dice)
        rolls.append(Thrown(thrown["total"], thrown["faces"], inline[1].strip()))
        return str(thrown["total"])

    assert not re.search(r"\[{3}|\]{3}", text), "nested rolls need a space between brackets"
    while INLINE.search(text):
        text = INLINE.sub(roll, text, 1)
    card = re.fullmatch(r"(/w gm )?&\{template:default\}((?: \{\{[^{}\n]*\}\})+)", text)
    assert card, text
    assert not re.search(r"[\[\]#*`<>@&]", card[2]), "live syntax is left in the card"
    fields = [field.split("=") for field in re.findall(r"\{\{(.*?)\}\}", card[2])]
    assert len(dict(fields)) == len(fields), "a repeated label loses a row"
    assert all(key.isascii() for key, _ in fields)
    return Message(bool(card[1]), dict(fields), rolls)


def send_to_foundry(node, macro, **dice):
    """The text of the chat message, and its inline rolls."""
    body = macro.removeprefix("/w gm ")
    assert not re.search(r"^/|[<>&@]", body, re.MULTILINE)
    rolls = []

    def roll(inline):
        assert not re.search(r"c[sf]|\d{4}d", inline[1])
        thrown = node("strict", formula=inline[1], **dice)
        rolls.append(Thrown(thrown["total"], thrown["faces"], inline[1]))
        return f" {thrown['total']}"

    return INLINE.sub(roll, body), rolls


def foundry_lines(message):
    """The words of a script's message. Only our own few elements may be in it."""
    text = re.sub(r"</?strong[^>]*>", "", message["content"])
    lines = re.split(r" <br[^>]*>", text)
    assert not re.search(r"[<>&@\[\]]", "".join(lines))
    return lines


def send_to_hktrpg(node, macro):
    """Each message with its reply, the faces drawn, and whether the group gets the replies.

    The bot takes off `ddr` and `.bc`, and gives BCDice the rest, with its leading space.
    """
    chat, faces = [], []
    for seed, line in enumerate(macro.splitlines(), 1):
        hidden, command = re.fullmatch(r"(ddr )?\.bc( .+)", line).groups()
        reply = node("bcdice", command=command, seed=seed)
        chat.append(f"Ann — 20:14\n{line}\nHKTRPG — 20:14\n@Ann\n{reply['text']}")
        faces += reply["faces"]
    return "\n".join(chat), faces, not hidden


def read_chat(text, rolls, used=()):
    return Chat(text, used).answers(rolls)
