"""The difference between two JSON texts, small enough to keep hundreds of."""

from itertools import accumulate, chain
from typing import TypeAlias

# A run of the source's pieces, as (start, stop), or one new piece.
Patch: TypeAlias = list[tuple[int, int] | str]

# Cutting after each object keeps pieces few, and a change to one object within one piece.
CUT = b"},"


def make_patch(source: list[bytes], target: list[bytes], shared: dict[bytes, int]) -> Patch:
    """Make what `apply_patch` needs to turn one text into another, from their blocks.

    Blocks are runs of pieces. Those in `shared` are in both, hold that many, and need no cutting.
    """
    pieces = _pieces(source, shared)
    count = len(pieces)
    places = dict(zip(pieces, range(count), strict=True))
    patch: Patch = []
    start = stop = 0
    for piece in _pieces(target, shared):
        if stop < count and pieces[stop] == piece:
            stop += 1
            continue
        if start < stop:
            patch.append((start, stop))
        if piece in places:
            start = places[piece]
            stop = start + 1
        else:
            patch.append(piece.decode())
            start = stop = stop + 1
    if start < stop:
        patch.append((start, stop))
    if not shared:
        return patch
    at = [0, *accumulate(shared.get(piece, 1) for piece in pieces)]
    return [part if isinstance(part, str) else (at[part[0]], at[part[1]]) for part in patch]


def _pieces(blocks: list[bytes], shared: dict[bytes, int]) -> list[bytes]:
    return list(
        chain.from_iterable([each] if each in shared else each.split(CUT) for each in blocks)
    )


def apply_patch(source: list[bytes], patch: Patch, widths: dict[bytes, int]) -> bytes:
    """Patch a text, given as blocks. One whose number of pieces is known is cut only if need be."""
    ends = {end for part in patch if not isinstance(part, str) for end in part}
    pieces: list[bytes | None] = []
    for block in source:
        inside = range(len(pieces) + 1, len(pieces) + widths.get(block, 0))
        whole = inside and ends.isdisjoint(inside)
        pieces += [block, *[None] * len(inside)] if whole else block.split(CUT)
    runs = ([part.encode()] if isinstance(part, str) else pieces[slice(*part)] for part in patch)
    return CUT.join([piece for run in runs for piece in run if piece is not None])
