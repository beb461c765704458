"""The longest frame that the largest inputs cause, in the main thread's CPU time.

Each case has a new page, so it includes loading the code. CPU time is what the clock would show
on an idle machine. A case waits for its outcome to be on the page, so a refusal cannot pass for it.
"""

import json
import struct
import zlib
from base64 import b64encode
from functools import cache, partial
from itertools import count, cycle, islice
from random import Random

from msgspec.structs import replace

from tests.bench.bench_bridge import MESSAGE, PASTE, PLATFORM
from tests.bench.bench_d2_table import A_TURN, crowd
from tests.bench.bench_kq_console import A_LOOK_AROUND, A_NIGHT, last_round
from tests.bench.bench_transfer import IDLE, chat_of, library_of
from tests.bench.harness import CLICK, Figure
from tests.browsers import FILL_OLD, OLD_KEYS, wait_until_ready, wait_until_saved
from tests.kq.game.simulation import new_game
from tests.saves.finished import write_everything, write_rows, write_workbook
from tests.saves.formats import FIXTURES
from tests.saves.support import Clock, noise
from touban.d2.character import Character, Role
from touban.d2.fight.state import MAX_COMBATANTS, Encounter
from touban.d2.stats import MAX_NOTES, MAX_STAT, Stats
from touban.dice.rolls import run
from touban.dice.sources import LocalDice
from touban.grid.tiles import MAX_BOARD_SIDE
from touban.grid.universal_vtt import MAX_WALL_LENGTH
from touban.kq.build import Build
from touban.kq.game.commands.gm import AddPlayer
from touban.kq.game.perform import perform
from touban.kq.game.state import MAX_TEMPLATES, MAX_THINGS, Area, Game, Thing
from touban.kq.settings import MAX_PLAYERS, Settings
from touban.kq.sheet import MAX_AREAS, Orders, Sheet
from touban.kq.upkeep import new_character
from touban.macros.chat import MAX_CHAT_LENGTH
from touban.saves.codes import write_code
from touban.saves.decoding import encode
from touban.saves.kinds import d2_character, d2_encounter, kq_character, kq_game
from touban.saves.library import Library
from touban.saves.limits import (
    MAX_DOCUMENTS,
    MAX_FILE_BYTES,
    MAX_SAVE_BYTES,
    MAX_SAVES,
    MAX_TEXT_LENGTH,
)
from touban.saves.pictures import address_of
from touban.saves.rows.d2 import CHARACTERS
from touban.saves.storage.backend import MemoryStorage
from touban.saves.storage.records import Head, pack, write_record
from touban.saves.storage.stack import LOG_CHUNK
from touban.text import translator, verbatim

ENGLISH = translator("en")
LONG_LOG = 20_000
CHATTER = "阿傑 21:04\n今天要去哪裡？I am at the door, wait for me ＠ home。\n"
ALERT = "[role=alert]"
UNDO = "#undo:enabled"
MOVED_IN = f"async () => {{ while ({OLD_KEYS}) await new Promise(requestAnimationFrame); }}"
# A long list is drawn over several frames, so this waits for three that change nothing.
DRAWN = """async () => {
  let quiet = 0;
  const watch = new MutationObserver(() => (quiet = 0));
  watch.observe(document.body, { subtree: true, childList: true, characterData: true });
  while (quiet++ < 3) await new Promise((then) => requestAnimationFrame(() => setTimeout(then)));
  watch.disconnect();
}"""
LOCAL_STORAGE = 5_000_000  # Characters


def strangers(many):
    random = Random(1)
    return [
        Character(f"Wolf {number}", stats=Stats(*(random.randint(1, 60) for _ in range(6))))
        for number in range(many)
    ]


def old_game(log_lines):
    [game] = json.loads((FIXTURES / "kq_game.v1.json").read_bytes())["documents"]
    return game | {"log": list(islice(cycle(game["log"]), log_lines))}


def long_game():
    game, events = last_round(13, LONG_LOG)
    return game, [
        replace(event, number=line, round=1 + line * game.settings.rounds // LONG_LOG)
        for line, event in zip(range(LONG_LOG), cycle(events))
    ]


@cache
def full_game():
    return new_game(MAX_PLAYERS // 4)


def in_chatter(text, length=MAX_TEXT_LENGTH):
    """Put a text at the end of a chat of this length."""
    return CHATTER * ((length - len(text)) // len(CHATTER)) + text


def png(size):
    """Make a picture of noise that takes about this many bytes."""
    side, random = int((size / 3) ** 0.5) - 2, Random(1)
    lines = b"".join(b"\0" + random.randbytes(3 * side) for _ in range(side))
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (header, b"IDAT" + zlib.compress(lines, 0), b"IEND")
    )


def longest_frame(bench, page, what, work, outcome="body"):
    bench.browser.start_tracing(page=page, categories=["toplevel"])
    work()
    page.wait_for_selector(outcome, state="attached", timeout=120_000)
    page.wait_for_selector(IDLE, state="attached", timeout=0)
    wait_until_saved(page).evaluate(DRAWN)
    events = json.loads(bench.browser.stop_tracing())["traceEvents"]
    threads = {
        (each["pid"], each["tid"])
        for each in events
        if each["args"].get("name") == "CrRendererMain"
    }
    longest = max(each.get("tdur", 0) for each in events if (each["pid"], each["tid"]) in threads)
    return Figure(f"Longest frame: {what}", longest / 1000, target="≤ 200 ms")


def clicking(page, *selectors):
    return lambda: [page.evaluate(CLICK, selector) for selector in selectors]


def visiting(page, address):
    return lambda: page.evaluate("(address) => (location.hash = address)", address)


def pasting(page, text, box="#main", *then):
    """Put a text on the clipboard, and give what presses Ctrl+V in a box and clicks on."""
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.focus(box)
    return lambda: (page.keyboard.press("Control+V"), clicking(page, *then)())


def choosing(bench, page, name, content, box="input[type=file]"):
    path = bench.scratch / name
    path.write_bytes(content)
    return lambda: page.set_input_files(box, path)


def imports(bench, what, content, export="", *, again=False):
    with bench.open("#/data") as page:
        read = choosing(bench, page, "large", content)
        yield longest_frame(bench, page, f"read {what}", read, "#apply")
        yield longest_frame(bench, page, "import that", clicking(page, "#apply"))
        if export:
            yield longest_frame(bench, page, "export that", clicking(page, export))
        if again:
            yield longest_frame(bench, page, "read that again", read, "#arrivals")


def rows(bench):
    many = strangers(MAX_DOCUMENTS)
    workbook, text = (write(CHARACTERS, many, ENGLISH) for write in (write_workbook, write_rows))
    yield from imports(bench, f"a workbook of {len(many):,} rows", workbook, "[data-format=xlsx]")
    yield from imports(bench, f"{len(many):,} CSV rows", text)
    with bench.open("#/data") as page:
        paste = pasting(page, text.decode("utf-8-sig"), "#pasted")
        yield longest_frame(bench, page, f"paste {len(many):,} rows under Saves", paste, "#apply")


def codes(bench):
    yield from imports(bench, "1,500 share codes", chat_of(strangers(1500)).encode())
    with bench.open("#/data") as page:
        paste = pasting(page, in_chatter(chat_of(strangers(MAX_DOCUMENTS))), "#pasted")
        what = f"paste 5 MB of chat with {MAX_DOCUMENTS:,} codes under Saves"
        yield longest_frame(bench, page, what, paste, "#apply")


def files(bench):
    file = write_everything(library_of(strangers(1500), LONG_LOG)).encode()
    what = f"a file of 1,500 saves and {LONG_LOG:,} log lines"
    yield from imports(bench, what, file, "#save-everything", again=True)
    file = json.dumps({"touban": 1, "documents": [old_game(5000)]}).encode()
    yield from imports(bench, "a version 1 game of 5,000 log lines", file)


def full_files(bench):
    library = Library(MemoryStorage())
    for number, each in enumerate(strangers(20)):
        picture = library.pictures.add(address_of(noise(1_700_000, number).encode()))
        library.create(d2_character.KIND, replace(each, picture=picture))
    file = write_everything(library).encode()
    yield from imports(bench, "a file of 45 MB of pictures", file, "#save-everything")


def most_saves(bench):
    documents = [
        {"kind": "d2_character", "version": 1, "id": f"wolf{number}", "value": each}
        for number, each in enumerate(strangers(MAX_SAVES))
    ]
    file = encode({"touban": 1, "documents": documents})
    yield from imports(bench, f"a file of {MAX_SAVES:,} saves", file, "#save-everything")


def largest_game():
    """Fill every area with loot, and lengthen its notes until the game is as large as may be."""
    game = full_game()
    spare = (Area(game.last_id + 1 + n, f"Store {n}") for n in range(MAX_AREAS - len(game.areas)))
    areas, ids = (*game.areas, *spare), count(game.last_id + 1 + MAX_AREAS)

    def filled(note):
        items = [replace(e, note=note) for e in islice(cycle(game.templates), MAX_THINGS)]
        full = (replace(a, things=tuple(Thing(next(ids), e) for e in items)) for a in areas)
        return replace(game, areas=tuple(full), last_id=next(ids))

    return filled("x" * ((MAX_SAVE_BYTES - len(encode(filled("x")))) // (MAX_AREAS * MAX_THINGS)))


def wordiest_fight():
    """Give everyone in a full fight the longest notes, in Chinese that hardly compresses."""
    fight, random = crowd(MAX_COMBATANTS // len(crowd(0).combatants) - 1), Random(1)
    signs = [chr(0x4E00 + n) for n in range(3000)]
    notes = ("".join(random.choices(signs, k=MAX_NOTES)) for _ in count())
    cast = (replace(e, character=replace(e.character, notes=next(notes))) for e in fight.combatants)
    return replace(fight, combatants=tuple(cast))


def largest_saves(bench):
    for kind, value, name, tab, clicks in (
        (kq_game.KIND, largest_game(), "a KQ game", "#tab-game", A_NIGHT[:2]),
        (d2_encounter.KIND, wordiest_fight(), "a d2 fight", "#tab-fight", A_TURN[-3:]),
    ):
        file = encode({"touban": 1, "documents": [{"kind": kind.id, "version": 2, "value": value}]})
        with bench.open("#/data") as page:
            frame = partial(longest_frame, bench, page)
            read = choosing(bench, page, "large", file)
            yield frame(f"read {name} of {len(file) / 10**6:.0f} MB", read, "#apply")
            yield frame("import that", clicking(page, "#apply"), "#roster")
            yield frame("play on in it", clicking(page, *clicks), UNDO)
            yield frame("undo a step", clicking(page, "#undo"), "#redo:enabled")
            yield frame("export it", clicking(page, tab, "[data-do='sharing.export']"))
            address = page.evaluate("location.hash")
            visiting(page, "#/data")()
            page.reload()
            wait_until_ready(page)
            yield frame("open it on a later visit", visiting(page, address), "#roster")
            yield frame("save everything", clicking(page, "#unexported"))


def full_bin(bench):
    library = library_of(strangers(MAX_DOCUMENTS), 0)
    for entry in library.entries(d2_character.KIND):
        library.delete(d2_character.KIND, entry.id)
    with bench.open_stored("#/data", library.store.storage) as page:
        empty = clicking(page, "[data-fold=bin]", "[data-value=empty_bin]", "[data-do=empty_bin]")
        yield longest_frame(bench, page, f"empty a bin of {MAX_DOCUMENTS:,}", empty, "#bin .empty")


def long_logs(bench):
    storage, clock, (game, log) = MemoryStorage(), Clock(), long_game()
    document = Library(storage, clock).create(kq_game.KIND, game, log, "long")
    clock.now += 600
    document.commit(replace(game, name="Later"), verbatim("Rename"))
    size = f"{LONG_LOG:,} log lines"
    for verb, action, outcome in ("look at", "preview", "#roster"), ("restore", "restore", "#bin"):
        with bench.open_stored("#/data?open=backups", storage) as page:
            click = clicking(page, f"[data-do={action}_backup]")
            done = f"{outcome}, .notice:not(#working)"
            yield longest_frame(bench, page, f"{verb} a backup of {size}", click, done)
    with bench.open_stored("#/kq/table", storage) as page:
        click = clicking(page, "[data-do=duplicate]")
        yield longest_frame(bench, page, f"duplicate a game of {size}", click, ".notice")
    with bench.open_stored("#/kq/table/long", storage) as page:
        click = clicking(page, "#tab-game", "[data-do='sharing.export']")
        yield longest_frame(bench, page, f"export a game of {size}", click, ".notice")
        click = clicking(page, "[data-do='log.download']")
        yield longest_frame(bench, page, "download its log as text", click)
        click = clicking(page, "#end-early", "#download-recap")
        yield longest_frame(bench, page, "end it, and write its recap", click, "#download-recap")


def old_storage(bench):
    """Fill localStorage as the first release would, with games of long logs."""
    game, records = old_game(LONG_LOG), {}
    value = write_record(Head(1, "Old", log=LONG_LOG), pack(json.dumps(game["value"]).encode()))
    chunks = [
        pack(json.dumps(dict(enumerate(game["log"][at : at + LOG_CHUNK], at))).encode())
        for at in range(0, LONG_LOG, LOG_CHUNK)
    ]
    for id in range(LOCAL_STORAGE // sum(len(each) + 40 for each in (value, *chunks))):
        records[f"touban/head/kq_game/old{id}"] = value
        records |= {f"touban/log/kq_game/old{id}/{at}": each for at, each in enumerate(chunks)}
    with bench.open("#/kq/table") as page:
        page.reload()
        usual = wait_until_ready(page).evaluate("readyAt")
        page.evaluate(FILL_OLD, records)
        page.reload()
        moving = wait_until_ready(page).evaluate("readyAt")
        what = "the rest of moving a full version 1 localStorage in"
        yield longest_frame(bench, page, what, lambda: page.evaluate(MOVED_IN))
        yield Figure("The start that moves it in", moving, "ms", usual, "a usual start")
        what = f"first open a version 1 game of {LONG_LOG:,} log lines"
        yield longest_frame(bench, page, what, visiting(page, "#/kq/table/old0"), "#roster")


def tables(bench):
    fight = crowd(MAX_COMBATANTS // len(crowd(0).combatants) - 1)
    size = len(fight.combatants)
    with bench.open_saved("#/d2/table/", d2_encounter.KIND, fight) as page:
        yield longest_frame(bench, page, f"a turn at a d2 table of {size}", clicking(page, *A_TURN))
    with bench.open_saved("#/macros/d2/table/", d2_encounter.KIND, fight) as page:
        download = clicking(page, PLATFORM.format("foundry"), "[data-do=installer]")
        yield longest_frame(bench, page, f"the Foundry pack of {size}", download)
    game, log = last_round(130, 5000)
    game = replace(game, round=game.round - 1, just_ended=False)
    with bench.open_saved("#/kq/table/", kq_game.KIND, game, log) as page:
        night = clicking(page, *A_LOOK_AROUND, *A_NIGHT)
        yield longest_frame(bench, page, "every tab and End Round, 130 KQ players", night)


def d2_rows(bench):
    text = write_rows(CHARACTERS, strangers(MAX_COMBATANTS), ENGLISH).decode("utf-8-sig")
    with bench.open_saved("#/d2/table/", d2_encounter.KIND, Encounter()) as page:
        what = f"paste {MAX_COMBATANTS} rows into a d2 fight"
        yield longest_frame(bench, page, what, pasting(page, text), UNDO)
        chat = "".join(
            f"Ann:\n{each.name}\nInitiative ‹initiative {each.stats.speed}d2› {each.stats.speed}\n"
            for each in strangers(MAX_COMBATANTS)
        )
        yield longest_frame(bench, page, "paste all their initiative", pasting(page, chat))
    with bench.open("#/d2/table/party") as page:
        what = f"paste {MAX_COMBATANTS} rows into the party"
        yield longest_frame(bench, page, what, pasting(page, text), UNDO)


def d2_latecomers(bench):
    fight = crowd(0)
    steps = list(zip(("pass the turn", "roll for them", "apply that"), A_TURN[-3:], strict=True))
    for role, name, clicks in (Role.NPC, "NPCs", steps[:1]), (Role.PLAYER, "players", steps):
        late = [replace(e, role=role) for e in strangers(MAX_COMBATANTS - len(fight.combatants))]
        text = write_rows(CHARACTERS, late, ENGLISH).decode("utf-8-sig")
        with bench.open_saved("#/d2/table/", d2_encounter.KIND, fight) as page:
            clicking(page, "#tab-add")()
            what = f"paste {len(late)} {name} into a d2 fight that has begun"
            yield longest_frame(bench, page, what, pasting(page, text), UNDO)
            for what, button in clicks:
                yield longest_frame(bench, page, what, clicking(page, button))


def kq_talents(bench):
    empty = replace(full_game(), players=(), settings=Settings(players=MAX_PLAYERS))
    text = "Name,Strength,Agility,Intellect,Vitality,Luck,Talent grade\n"
    text += "".join(f"Player {number},3,3,3,2,2,d5\n" for number in range(MAX_PLAYERS))
    with bench.open_saved("#/kq/table/", kq_game.KIND, empty) as page:
        what = f"paste {MAX_PLAYERS} KQ players who roll for their talents"
        yield longest_frame(bench, page, what, pasting(page, text), "#apply")
        yield longest_frame(bench, page, "apply that", clicking(page, "#apply"), UNDO)
        yield longest_frame(
            bench, page, "place them all at random", clicking(page, "#tab-join", "#place-all")
        )


def kq_words(bench):
    game = full_game()
    for number in range(len(game.players), MAX_PLAYERS):
        late = new_character(f"Guest {number}", Build(), game.settings)
        area = game.areas[number % len(game.areas)]
        game = run(perform(game, AddPlayer(late, area.id)), LocalDice()).state
    for words, sort in (
        ("Go next door, and search.", "words"),
        ("Mull it all over.", "unknown words"),
    ):
        text = "".join(f"{each.name}: {words}\n" for each in game.players)
        with bench.open_saved("#/kq/table/", kq_game.KIND, game) as page:
            what = f"paste {len(game.players)} KQ players’ orders in {sort}"
            yield longest_frame(bench, page, what, pasting(page, text), UNDO)
            move = clicking(page, "#tab-orders", "[data-do='queue.move']:enabled")
            yield longest_frame(bench, page, "list those, and move one", move)
            yield longest_frame(bench, page, "confirm them all", clicking(page, "#confirm-all"))


def d2_maps(bench):
    random, side = Random(1), MAX_BOARD_SIDE
    corners = [
        (random.randrange(side), random.randrange(side)) for _ in range(MAX_WALL_LENGTH // 4)
    ]
    drawn = {
        "resolution": {"map_size": {"x": side, "y": side}},
        "line_of_sight": [[{"x": x, "y": y}, {"x": x + 2, "y": y + 2}] for x, y in corners],
        "image": b64encode(png(MAX_FILE_BYTES * 0.7)).decode(),
    }
    for name, content, what in (
        ("map.png", png(MAX_FILE_BYTES), "a picture of 50 MB"),
        ("map.dd2vtt", json.dumps(drawn).encode(), "a .dd2vtt of 48 MB with the most wall"),
    ):
        with bench.open("#/d2/table/example") as page:
            clicking(page, "#edit-map")()
            choose = choosing(bench, page, name, content, "[data-do='pictures.map']")
            yield longest_frame(bench, page, what, choose, UNDO)


def kq_setup(bench):
    empty = replace(full_game(), players=(), settings=Settings(players=MAX_PLAYERS))
    text = "Name,Strength,Agility,Intellect,Vitality,Luck\n"
    text += "".join(f"Player {number},3,3,3,2,2\n" for number in range(MAX_PLAYERS))
    with bench.open_saved("#/kq/table/", kq_game.KIND, empty) as page:
        what = f"paste {MAX_PLAYERS} players into a KQ game"
        yield longest_frame(bench, page, what, pasting(page, text), "#apply")
        yield longest_frame(bench, page, "apply that", clicking(page, "#apply"), UNDO)
        night = clicking(page, *A_LOOK_AROUND, *A_NIGHT)
        yield longest_frame(bench, page, "every tab and End Round of that game", night)
    loot = f"{empty.templates[0].name} ×2"
    text = "Area,Exits,Places,Loot\n" + "".join(
        f"Area {area},Area {max(0, area - 1 - spot % 2 * 19) or 1 - area % 2},Spot {spot},{loot}\n"
        for area in range(2, MAX_AREAS)
        for spot in range(MAX_DOCUMENTS // MAX_AREAS)
    )
    text += "Area 0,Area 1,,\nArea 1,Area 2,,\n"
    with bench.open_saved("#/kq/table/", kq_game.KIND, replace(empty, areas=())) as page:
        what, apply = f"paste a KQ map of {MAX_AREAS} areas", "[data-do='planner.apply']"
        yield longest_frame(bench, page, what, pasting(page, text), apply)
        yield longest_frame(bench, page, "apply that", clicking(page, apply), UNDO)


def kq_items(bench):
    text = "Name,Kind,Weight\n" + "".join(f"Rope {n},Other,1\n" for n in range(MAX_TEMPLATES))
    storage = MemoryStorage()
    Library(storage).create(kq_game.KIND, Game("Island"))
    with bench.open_stored("#/data", storage) as page:
        what = f"paste {MAX_TEMPLATES:,} KQ items"
        yield longest_frame(bench, page, what, pasting(page, text), "#add-items")
        add = clicking(page, "#add-items .primary")
        yield longest_frame(bench, page, "add those to a game", add, UNDO)


def kq_orders(bench):
    game, words = full_game(), "Go next door, search, and attack whoever is there."
    sheets = (Sheet(each.character, orders=Orders(private=words)) for each in game.players)
    coded = "".join(f"Mei 21:04\n{write_code(kq_character.KIND, each)}\n" for each in sheets)
    spoken = "".join(f"{each.name}: {words}\n" for each in game.players)
    for text, what in (
        (coded, "coded orders"),
        (spoken, "orders in words"),
        (in_chatter(coded), "orders in 5 MB of chat"),
    ):
        with bench.open_saved("#/kq/table/", kq_game.KIND, game) as page:
            what = f"paste {len(game.players)} KQ players’ {what}"
            yield longest_frame(bench, page, what, pasting(page, text), UNDO)


def chats(bench):
    chat = MESSAGE * (MAX_CHAT_LENGTH // len(MESSAGE))
    with bench.open("#/d2/table/example") as page:
        what = f"paste {len(chat):,} characters of chat"
        yield longest_frame(bench, page, what, lambda: page.evaluate(PASTE, chat))
    with bench.open("#/d2/table/example") as page:
        paste = pasting(page, chat, "#pasted-chat")
        yield longest_frame(bench, page, "the same, from the clipboard", paste)
    for name, address in ("d2", "#/d2/example"), ("KQ", "#/kq/example"):
        with bench.open(address) as page:
            what = f"paste 5 MB of chat on a {name} sheet"
            yield longest_frame(bench, page, what, pasting(page, in_chatter("")), ALERT)


def grapple(bench):
    storage = MemoryStorage()
    for id in "ab":
        giant = Character(id, stats=Stats(*[MAX_STAT] * 6))
        Library(storage).create(d2_character.KIND, giant, id=id)
    with bench.open_stored("#/d2", storage) as page:
        what = f"the grapple check with pools of {MAX_STAT:,}"
        visit = visiting(page, "#/d2/grapple?grappler_id=a&target_id=b")
        yield longest_frame(bench, page, what, visit)


SAVES = (
    rows,
    codes,
    files,
    full_files,
    most_saves,
    largest_saves,
    full_bin,
    long_logs,
    old_storage,
)
D2 = (d2_rows, d2_latecomers, d2_maps, grapple)
KQ = (kq_setup, kq_talents, kq_items, kq_orders, kq_words)
PLAY = (tables, *D2, *KQ, chats)


def measure(bench):
    for cases in (*SAVES, *PLAY):
        yield from cases(bench)
