"""The few characters that stand for a name on its token: G2 for Goblin 2, LS for Lin Shuang."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, count, zip_longest

from touban.lettering import symbols_of

_NUMBER = re.compile(r"\d{0,3}$")


@lru_cache(maxsize=4)
def initials(names: tuple[str, ...]) -> tuple[str, ...]:
    """Give each name initials that no other has. Numbered copies share their letters."""
    numbers = [_NUMBER.findall(name.strip())[0] for name in names]
    stems = [name.strip().removesuffix(n).strip() for name, n in zip(names, numbers, strict=True)]
    letters = _letters({stem: bool(n) for stem, n in zip(stems, numbers, strict=True)})
    plain = [letters[stem] + number for stem, number in zip(stems, numbers, strict=True)]
    shared = Counter(plain)
    suffixes: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    return tuple(f"{each}·{next(suffixes[each])}" if shared[each] > 1 else each for each in plain)


def type_size(text: str) -> float:
    """The height of type at which initials fit a token, as a share of its side."""
    width = sum(1 if each.isascii() or each == "·" else 1.7 for each in symbols_of(text))
    return round(min(0.62, 1.25 / (width + 0.4)), 2)


def _letters(numbered: dict[str, bool]) -> dict[str, str]:
    """Shorten each stem. Those that would be alike take the letter at which they part."""
    alike: dict[str, list[str]] = defaultdict(list)
    for stem, has_number in numbered.items():
        alike[_usual(stem, has_number)].append(stem)
    letters, taken = {}, set(alike)
    for usual, stems in alike.items():
        if len(stems) == 1:
            letters[stems[0]] = usual
            continue
        spelled = [symbols_of("".join(stem.split())) for stem in stems]
        parting = next((i for i, at in enumerate(zip_longest(*spelled)) if len(set(at)) > 1), 0)
        copied = [stem for stem in stems if numbered[stem]]
        for stem, symbols in zip(stems, spelled, strict=True):
            if copied == [stem]:  # Its number tells it from the others.
                letters[stem] = usual
                continue
            seconds = chain(symbols[max(1, parting) :], symbols[1:])
            pairs = (symbols[0] + second for second in seconds)
            letters[stem] = next((each for each in pairs if each not in taken), usual)
            taken.add(letters[stem])
    return letters


def _usual(stem: str, numbered: bool) -> str:
    words = [symbols_of(word) for word in stem.split()]
    if len(words) > 1:
        return (words[0][0] + words[-1][0]).upper()
    return "".join(symbols_of(stem)[: 2 if stem.isascii() and not numbered else 1])
