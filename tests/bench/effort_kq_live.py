"""A KQ round in a live room, from the players' orders to their next reports."""

from msgspec.structs import replace

from tests.bench.effort import Job
from tests.bench.effort_kq_round import KEYS, PLAYERS, staged
from touban.saves.codes import write_code
from touban.saves.kinds.kq_game import KIND

HEARD = ".link-status:not(.sending)"
_OPTION = "#kq-question [data-value='{}']"


def load(gm, players):
    """Import the staged game, in which the first two players are face to face."""
    game = staged()
    gm.type("#pasted", write_code(KIND, replace(game, players=game.players[:players])))
    gm.click("[data-do='importer.read']")
    gm.click("#apply")
    gm.wait("#console-bar")
    return [each.name for each in game.players[:players]]


def link_of(gm, name):
    link = gm.text(f'[data-invite][data-who="{name}"]')
    return link[link.index("#") :]


def seat_players(gm, open_page, names):
    phones = {name: open_page(link_of(gm, name)) for name in names}
    for phone in phones.values():
        phone.click("[data-job=join]")
    for phone in phones.values():
        phone.wait("#write-orders")
    return phones


def send_orders(phone, *verbs):
    phone.click("#write-orders")
    for verb in verbs:
        phone.click(f"[data-do='composer.add'][data-value={verb}]")
    phone.click("#send-orders")


def answer(phone, *wanted):
    """Take the first option that begins with a wanted word, or else the first of all."""
    phone.wait(f"{_OPTION.format(0)}:not([disabled])")
    options = [_OPTION.format(at) for at in range(12) if phone.has(_OPTION.format(at))]
    chosen = next((e for word in wanted for e in options if phone.text(e).startswith(word)), None)
    phone.click(chosen or options[0])
    phone.wait(HEARD)


def play_day(gm, phones, most_blows):
    """Play until the next day's reports are read, and count the blows that a phone answered."""
    for at, phone in enumerate(phones.values()):
        send_orders(phone, *["attack"] * (at == 0), "search", "search")
    for phone in phones.values():
        phone.wait("[data-sent=in]")
    gm.click("#tab-play")
    gm.press("r")
    blows = 0
    while True:
        gm.wait("#panel-body:not(:has([data-do='runner.pause']))")
        if not gm.has("[data-stop]"):
            break
        cause = gm.attribute("[data-stop]", "data-stop")
        if gm.has("#ask-players"):
            gm.press("k")
        elif gm.has("[data-asked]"):
            blows += cause == "response"
            asked = phones[gm.attribute("[data-asked]", "data-asked")]
            answer(asked, *["Attack"] * (blows < most_blows), "Talk")
        else:
            gm.press("p" if cause in ("fight", "response") else KEYS[cause])
    gm.click("#end-round" if gm.has("#end-round") else "#next-step")
    gm.click("#apply")
    gm.press("v")
    for phone in phones.values():
        phone.wait("[data-round='2']")
    return blows


def a_live_round(open_page):
    gm = open_page("#/data")
    names = load(gm, PLAYERS)
    gm.click("[data-job=open-room]")
    phones = seat_players(gm, open_page, names)
    gm.presses = 0  # A room is opened once for a whole game.
    assert play_day(gm, phones, most_blows=4) > 1
    return gm


JOBS = [Job("KQ: a live round for eight with one fight", a_live_round, 25, 0, live=True)]
