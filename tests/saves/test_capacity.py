"""Ten times a usual table fits in a browser's storage, and in a file that can be read back."""

from itertools import count

from msgspec.structs import replace

from tests.saves.finished import write_everything
from tests.saves.formats import examples
from touban.saves.files import read_file
from touban.saves.kind import find_kind
from touban.text import msg


def play(library, kind_id, value, events, members, change):
    """Change one member a step, until the log has 5,000 lines."""
    document = library.create(find_kind(kind_id), value)
    for step in count(1):
        crowd = list(getattr(document.value, members))
        member = crowd[step % len(crowd)]
        crowd[step % len(crowd)] = replace(member, character=change(member.character, step))
        document.commit(replace(value, **{members: tuple(crowd)}), msg("Step"), (events * 9)[:20])
        if document.log_length >= 5000:
            return


def test_a_large_library_fits_with_room_to_spare(storage, library):
    made = examples()
    for number in range(500):
        library.create(
            find_kind("d2_character"), replace(made["d2_character"][0], name=f"{number}")
        )
    fight, events = made["d2_encounter"]
    extras = [replace(fight.combatants[n % 8], id=100 + n) for n in range(72)]
    fight = replace(fight, combatants=(*fight.combatants, *extras), next_id=200, grid=False)
    play(library, "d2_encounter", fight, events, "combatants", lambda c, n: replace(c, hp_lost=n))
    game, events = made["kq_game"]
    extras = [
        replace(game.players[0], id=1000 + n, mates=()) for n in range(130 - len(game.players))
    ]
    game = replace(game, players=(*game.players, *extras), last_id=2000)
    play(library, "kq_game", game, events, "players", lambda c, n: replace(c, hp=n))
    assert storage.size < 2_500_000
    assert len(read_file(write_everything(library))) == 502
