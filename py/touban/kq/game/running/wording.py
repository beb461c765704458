"""Reading plain words as steps. A clause becomes a step only if every word of it is understood."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, product
from math import prod
from operator import attrgetter
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from touban.kq.game.knowledge.chart import chart
from touban.kq.game.running import vocabulary as words
from touban.kq.game.state import Game, Player
from touban.kq.mechanics.abilities import abilities
from touban.kq.orders import ANSWERS, COMPASS, PROVISOS, VERBS, blanks
from touban.kq.steps import MAX_DETAIL, OrderStep, Verb
from touban.text import LANGUAGES, Text, translator
from touban.typed import fold, simplify

# A field of a step with its value, or "use", "towards", "self", "with", "filler" or "joins".
Sense: TypeAlias = tuple[str, Any]
Lexicon: TypeAlias = dict[str, list[Sense]]

_SENTENCE = re.compile(r"(?:[^\n。.!！]|(?<=\d)\.(?=\d))+")
_NUMBERING = re.compile(r"(?m)^\s*(?:\(?\d+[.)、．）](?!\d)|[-*•])\s*")
_COMMA = re.compile(r"[,，;；→]|->")
_SKIPPED = ' \t\r:"「」『』“”'
_MUTE = ("filler", "self", "with")
_MOST_READINGS = 64
_MOST_WORDS = 12
_name = attrgetter("name")
# They need no name. Any other verb alone is more likely to be talk than an order.
_COMPLETE = (
    *(Verb.SEARCH, Verb.HIDE, Verb.FOLLOW, Verb.LIFT_BLOCKADE, Verb.SET_TRAP, Verb.TALK),
    *(Verb.ATTACK, Verb.AMBUSH, Verb.ASSIST, Verb.FLEE, Verb.PURSUE, Verb.RELOAD, Verb.RECOVER),
    *(Verb.TEAM_UP, Verb.LEAVE_TEAM, Verb.SHARE_MAP),
    *(verb for verb, row in VERBS.items() if row.skill),
)


class _Clause(Struct):
    """`senses` holds the meanings of each word, and is None if any word is unknown."""

    text: str
    senses: list[list[Sense]] | None


def suggest(game: Game, player: Player, text: str) -> tuple[OrderStep, ...]:
    """Read words as steps, in order. What is not understood is kept, as steps of `Verb.OTHER`."""
    lexicon = _lexicon(game, player)
    sentences = _SENTENCE.findall(_NUMBERING.sub("", text))
    steps: list[OrderStep] = []
    governed = False
    for sentence in filter(None, map(str.strip, sentences)):
        steps += _unread(sentence) if governed else _read_sentence(sentence, lexicon)
        # A line such as "If it rains:" governs the lines under it.
        governed = governed or (sentence[-1] in ":：,，" and _is_doubtful(sentence, lexicon))
    return tuple(steps)


def with_detail_read(game: Game, player: Player, step: OrderStep) -> OrderStep:
    """Put a step's free words in its blanks, if they are nothing but names for those."""
    if not step.detail or step.action is Verb.OTHER:
        return step
    clauses = _clauses(step.detail, _lexicon(game, player))
    senses = clauses[0].senses if len(clauses) == 1 else None
    return (senses and _read_clause(senses, replace(step, detail=""))) or step


def _read_sentence(sentence: str, lexicon: Lexicon) -> list[OrderStep]:
    steps: list[OrderStep] = []
    start = OrderStep()
    for phrase in filter(None, map(str.strip, _COMMA.split(sentence))):
        read = []
        for clause in _clauses(phrase, lexicon):
            senses = clause.senses or []
            if provisos := [each[0] for each in senses if each[0][0] == "only_if"]:
                # What it governs is plain only if it comes before its steps, and alone.
                if start.only_if or provisos[1:] or not _opens(senses):
                    return _unread(sentence)
                start = OrderStep(only_if=provisos[0][1])
                senses = [each for each in senses if each[0] not in provisos]
                if all(map(_is_mute, senses)):
                    continue
            found = _read_run(senses, start)
            doubt = _mentions(words.CONDITION_WORDS, clause.text) or start.only_if
            if not found and doubt:
                return _unread(sentence)
            read += found or _unread(clause.text)
        negated = any(_mentions(words.NEGATION_WORDS, each.detail) for each in read)
        steps += _unread(phrase) if negated else read
    dangling = start.only_if and not any(each.only_if for each in steps)
    # In 門開了，就往南 the first clause is a condition, with no word for "if".
    implied = "就" in sentence and any(each.detail for each in steps)
    return _unread(sentence) if dangling or implied else steps


def _opens(senses: list[list[Sense]]) -> bool:
    return next(each for each in senses if not _is_mute(each))[0][0] == "only_if"


def _is_doubtful(sentence: str, lexicon: Lexicon) -> bool:
    marked = _mentions(f"{words.CONDITION_WORDS}|{words.NEGATION_WORDS}", sentence)
    return marked and any(each.detail for each in _read_sentence(sentence, lexicon))


def _clauses(phrase: str, lexicon: Lexicon) -> list[_Clause]:
    """Split a phrase at its joining words, taking the longest known word at each place."""
    letters = [fold(each.replace("’", "'")) or " " for each in phrase]
    parts = [_parts(letters, at) for at in range(len(phrase) + 1)]
    longest = max(map(len, lexicon))
    clauses, begun, at = [], 0, 0
    senses: list[list[Sense]] | None = []
    while at < len(phrase):
        ends = range(min(len(phrase), at + longest), at, -1) if parts[at] else ()
        known = ((end, _look_up("".join(letters[at:end]), lexicon)) for end in ends if parts[end])
        end, found = next((each for each in known if each[1]), (0, None))
        if found and ("joins", None) in found:
            clauses.append(_Clause(phrase[begun:at].strip(), senses))
            begun, senses = end, []
        elif found and senses is not None:
            senses.append(found)
        elif letters[at] not in _SKIPPED:
            senses = None
        at = end or at + 1
    clauses.append(_Clause(phrase[begun:].strip(), senses))
    return [each for each in clauses if not _is_empty(each)]


def _look_up(word: str, lexicon: Lexicon) -> list[Sense] | None:
    return lexicon.get(word) or lexicon.get(simplify(word))


def _is_mute(meanings: list[Sense]) -> bool:
    return all(field in _MUTE for field, _ in meanings)


def _is_empty(clause: _Clause) -> bool:
    return clause.senses is not None and all(map(_is_mute, clause.senses))


def _parts(letters: list[str], at: int) -> bool:
    """Tell whether a word can start or end here: not between two Latin letters or digits."""
    pair = "".join(letters[max(0, at - 1) : at + 1])
    return not (0 < at < len(letters) and pair.isascii() and pair.isalnum())


def _read_run(senses: list[list[Sense]], start: OrderStep) -> list[OrderStep]:
    """Read a clause as one step, or else as two with nothing between, as in 去廚房探索."""
    if step := _read_clause(senses, start):
        return [step]
    pairs = {
        (first, second)
        for at in range(1, min(len(senses), _MOST_WORDS))
        if (first := _read_clause(senses[:at], start))
        and (second := _read_clause(senses[at:], start))
        and senses[at][0][0] in ("action", "use", "towards")
    }
    return list(pairs.pop()) if len(pairs) == 1 else []


def _read_clause(senses: list[list[Sense]], start: OrderStep) -> OrderStep | None:
    """Give the one step that the words can mean, if there is exactly one."""
    if len(senses) > _MOST_WORDS or prod(map(len, senses)) > _MOST_READINGS:
        return None
    steps = {step for reading in product(*senses) if (step := _assemble(reading, start))}
    return steps.pop() if len(steps) == 1 else None


def _assemble(reading: Iterable[Sense], start: OrderStep) -> OrderStep | None:
    given: dict[str, Any] = {}
    for field, value in reading:
        acting = start.action or start.ability or given.keys() & {"action", "ability"}
        if field == "self" and acting:
            return None
        if field == "target" and not acting and not given.keys() & {"with", "towards"}:
            return None
        if given.setdefault(field, value) != value:
            return None
    for field in _MUTE:
        given.pop(field, None)
    uses, towards = given.pop("use", False), given.pop("towards", False)
    if not (start.action or start.ability or "ability" in given or "action" in given):
        if not (uses and "item" in given) and not towards and "way" not in given:
            return None
        given["action"] = Verb.USE_ITEM if uses else Verb.MOVE
    if any(getattr(start, field) not in ("", None, 0, value) for field, value in given.items()):
        return None
    step = replace(start, **given)
    names = {"to" if each == "way" else each for each in given} - {"action", "ability", "nth"}
    clear = not (step.action and step.ability) and not (step.to and step.way)
    clear = clear and bool(step.way or not step.nth)
    whole = names or step.ability or step.action in _COMPLETE
    return step if clear and whole and names <= set(blanks(step)) else None


def _unread(text: str) -> list[OrderStep]:
    pieces = range(0, len(text), MAX_DETAIL)
    return [OrderStep(Verb.OTHER, detail=text[at : at + MAX_DETAIL]) for at in pieces]


def _mentions(listed: str, text: str) -> bool:
    plain = fold(text).replace("’", "'")
    return re.search(rf"(?<![a-z])({listed})(?![a-z])", plain) is not None


def _lexicon(game: Game, player: Player) -> Lexicon:
    """Gather the common words, and the names that a player could use."""
    character = player.character
    lying = (thing.item for area in game.areas for thing in area.things)
    exact, simplified = _names_in_game(
        frozenset(spot for area in game.areas for spot in area.spots),
        frozenset(map(_name, chain(game.templates, lying))),
        frozenset(map(_name, map(attrgetter("character"), game.players))),
    )
    known = chart(player, {area.id: area for area in game.areas}).values()
    own = [*_named("to", map(_name, known)), *_named("item", map(_name, character.items))]
    for ability in abilities(character).values():
        own += [(name, ("ability", ability.key)) for name in _spellings(ability.name)]
    exact, simplified = _with_names(exact, simplified, own)
    return simplified | exact


@lru_cache(maxsize=1)  # They are the same for each of a crowd's orders.
def _names_in_game(
    spots: frozenset[str], items: frozenset[str], players: frozenset[str]
) -> tuple[Lexicon, Lexicon]:
    names = [*_named("spot", spots), *_named("item", items), *_named("target", players)]
    return _with_names(_common_words(), {}, names)


def _named(field: str, names: Iterable[str]) -> Iterator[tuple[str, Sense]]:
    return ((name, (field, name)) for name in names)


def _with_names(
    exact: Lexicon, simplified: Lexicon, names: Iterable[tuple[str, Sense]]
) -> tuple[Lexicon, Lexicon]:
    """Add names to copies of two lexicons: as they are written, and in Simplified characters."""
    exact, simplified = dict(exact), dict(simplified)
    for name, sense in names:
        word = fold(name)
        if word and sense not in exact.get(word, ()):
            exact[word] = [*exact.get(word, ()), sense]
            simplified[simplify(word)] = [*simplified.get(simplify(word), ()), sense]
    return exact, simplified


@lru_cache(maxsize=1)
def _common_words() -> Lexicon:
    verbs = {
        verb: row.name
        for verb, row in VERBS.items()
        if verb not in (*ANSWERS, Verb.OTHER, Verb.WAIT, Verb.CHANGE_ROW)
    }
    tables: dict[str, tuple[Any, Any]] = {
        "action": (verbs, words.VERB_WORDS),
        "way": (COMPASS, words.COMPASS_WORDS),
        "only_if": (PROVISOS, words.PROVISO_WORDS),
    }
    listed: dict[Sense, list[str]] = {
        (field, value): [*_spellings(name), *more.get(value, "").split("|")]
        for field, (names, more) in tables.items()
        for value, name in names.items()
    }
    listed |= {("nth", nth): [str(nth)] for nth in range(1, 10)}
    listed["use", True] = words.USE_WORDS.split("|")
    listed["towards", True] = words.TOWARDS_WORDS.split("|")
    listed["self", None] = words.SELF_WORDS.split("|")
    listed["with", None] = words.WITH_WORDS.split("|")
    listed["filler", None] = words.FILLER_WORDS.split("|")
    listed["joins", None] = words.JOINING_WORDS.split("|")
    lexicon: Lexicon = {}
    for sense, spellings in listed.items():
        for word in dict.fromkeys(map(fold, filter(None, spellings))):
            lexicon.setdefault(word, []).append(sense)
    return lexicon


def _spellings(name: Text) -> Iterator[str]:
    return (translator(language)(name) for language in LANGUAGES)
