"""The difference between two JSON texts, small enough to keep hundreds of."""

from typing import TypeAlias

# A run of the source's pieces, as (start, stop), or one new piece.
Patch: TypeAlias = list[tuple[int, int] | str]

# Cutting after each object keeps pieces few, and a change to one object within one piece.
_CUT = b"},"


def make_patch(source: bytes, target: bytes) -> Patch:
    """What `apply_patch` needs to turn `source` into `target`."""
    pieces = source.split(_CUT)
    count = len(pieces)
    places = dict(zip(pieces, range(count), strict=True))
    patch: Patch = []
    start = stop = 0
    for piece in target.split(_CUT):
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
    return patch


def apply_patch(source: bytes, patch: Patch) -> bytes:
    pieces = source.split(_CUT)
    return _CUT.join(
        part.encode() if isinstance(part, str) else _CUT.join(pieces[part[0] : part[1]])
        for part in patch
    )
