"""Macro packs and pasted chat, from Python and in the page, at usual size and far beyond it."""

from functools import partial
from statistics import median

import touban
from tests.bench.bench_d2_table import crowd
from tests.bench.bench_transfer import FINISH
from tests.bench.harness import CLICK, Figure, milliseconds
from tests.macros.readers import read_chat
from touban.macros.chat import MAX_CHAT_LENGTH
from touban.macros.d2.pack import character_group
from touban.macros.packs import Packer
from touban.saves.kinds.d2_encounter import KIND
from touban.text import verbatim

PLATFORM = "main [data-do='frame.platform'][data-value={}]"
DOWNLOADS = {"foundry": "[data-do=installer]", "roll20": "[data-do=mod]"}
PASTE = """(text) => new Promise((resolve) => {
    const box = document.querySelector("#pasted-chat");
    box.value = text;
    const start = performance.now();
    box.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertFromPaste" }));
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
})"""
MESSAGE = "8:03PM Ann:\nIs it my turn?\nLin\nHit ‹hit 24d2›\t36\nSpeed check ‹speed 20d2›\t30\n"
CHAT_SIZES = (20, MAX_CHAT_LENGTH // len(MESSAGE))


def pack(fight, platform):
    packer = Packer(platform, touban.translator("en"), private=False, reusable=True)
    for each in fight.combatants:
        packer.pack(character_group(each.character, fight.settings))


def packs(bench, fight):
    size = f"{len(fight.combatants)} combatants"
    with bench.open_saved("#/macros/d2/table/", KIND, fight) as page:
        for platform, download in DOWNLOADS.items():
            [time] = bench.medians(partial(milliseconds, partial(pack, fight, platform)))
            yield Figure(f"Python: {platform} pack of {size}", time)
            time = page.evaluate(CLICK, PLATFORM.format(platform))
            yield Figure(f"Page: first click on {platform}, {size}", time, target="≤ 50 ms")
            time = page.evaluate(FINISH, download)
            yield Figure(f"Page: download the {platform} pack, {size}", time)


def chats(bench):
    rolls = [touban.Roll("hit.c1", verbatim("Hit"), touban.Dice(24))]
    with bench.open("#/d2/table/example") as page:
        for messages in CHAT_SIZES:
            chat = MESSAGE * messages
            [time] = bench.medians(partial(milliseconds, partial(read_chat, chat, rolls)))
            yield Figure(f"Python: read {messages:,} chat messages", time)
            time = median(page.evaluate(PASTE, chat) for _ in range(bench.rounds))
            yield Figure(f"Page: paste {messages:,} chat messages", time)


def measure(bench):
    for clones in (0, 9):
        yield from packs(bench, crowd(clones))
    yield from chats(bench)
