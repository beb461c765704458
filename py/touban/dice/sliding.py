"""Sums of products of two rows of large counts, which is where exact odds spend their time."""

from collections.abc import Iterator, Sequence
from operator import mul

_SHORT_ROWS = 100  # Counts in both rows together
_WORTH_SPLITTING = 40
# The weights of interpolation at the seven points, multiplied up to whole numbers
_WEIGHTS, _TIMES = (-90, -60, 20, 5, -3, 4, 180), 360


def sliding_sums(ours: Sequence[int], theirs: Sequence[int]) -> Iterator[int]:
    """For each shift, give the sum of `ours[shift + i] * theirs[i]`. Zeros may follow the last."""
    if len(ours) + len(theirs) > _SHORT_ROWS:
        return _split_sums(ours, theirs, 2)
    # One product does it all, of two integers that hold a count in every `width` bits.
    width, first, second = (sum(ours) * sum(theirs)).bit_length() + 1, 0, 0
    for count in reversed(ours):
        first = first << width | count
    for count in theirs:
        second = second << width | count
    sums, mask = first * second >> width * (len(theirs) - 1), (1 << width) - 1
    return iter([sums >> place & mask for place in range(0, width * len(ours), width)])


def _split_sums(ours: Sequence[int], theirs: Sequence[int], splits: int) -> Iterator[int]:
    """Get four sums from 7 products in place of 16, by the Toom-Cook method as Winograd put it.

    Every four counts are a polynomial, which is multiplied at 0, 1, -1, 2, -2, 1/2 and infinity.
    More splits would work in longer bursts, between which the page takes input.
    """
    if not splits or len(ours) < _WORTH_SPLITTING:
        for shift in range(len(ours)):
            yield sum(map(mul, ours[shift:], theirs))
        return
    a, b = (*ours, *[0] * 6), (*theirs, 0, 0, 0)
    lefts = zip(*[_spread(*a[at : at + 7]) for at in range(0, len(ours), 4)], strict=True)
    rights = zip(*[_valued(*b[at : at + 4]) for at in range(0, len(theirs), 4)], strict=True)
    parts = [_split_sums(*pair, splits - 1) for pair in zip(lefts, rights, strict=True)]
    for products in zip(*parts, strict=True):
        zero, one, minus_one, two, minus_two, half, top = map(mul, _WEIGHTS, products)
        even, odd, even2, odd2 = one + minus_one, one - minus_one, two + minus_two, two - minus_two
        yield (zero + even + even2 + 8 * half) // _TIMES
        yield (odd + 2 * odd2 + 4 * half) // _TIMES
        yield (even + 4 * even2 + 2 * half) // _TIMES
        yield (odd + 8 * odd2 + half + top) // _TIMES


def _valued(b0: int, b1: int, b2: int, b3: int) -> tuple[int, ...]:
    """Give a cubic's value at each point, and at 1/2 eight times its value."""
    even, odd, even2, odd2 = b0 + b2, b1 + b3, b0 + 4 * b2, 2 * b1 + 8 * b3
    half = 8 * b0 + 4 * b1 + 2 * b2 + b3
    return b0, even + odd, even - odd, even2 + odd2, even2 - odd2, half, b3


def _spread(a0: int, a1: int, a2: int, a3: int, a4: int, a5: int, a6: int) -> tuple[int, ...]:
    """For each point, weigh seven counts by the polynomial that is zero at all the other points."""
    d0, d1, d2 = 2 * a1 - a0, 2 * a2 - a1, 2 * a3 - a2
    d3, d4, d5 = 2 * a4 - a3, 2 * a5 - a4, 2 * a6 - a5
    even, odd, even2, odd2 = d4 - 4 * d2, d3 - 4 * d1, d4 - d2, 2 * (d3 - d1)
    zero, half, top = 4 * d0 + even - d2, 4 * a1 - 5 * a3 + a5, d5 - 4 * d3 - odd
    return zero, even + odd, even - odd, even2 + odd2, even2 - odd2, half, top
