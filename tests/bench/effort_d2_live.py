"""A round of the example fight in a live room, where the GM confirms every player's action."""

from itertools import count

from tests.bench.effort import Job

PLAYERS = ("Lin Shuang", "Bai Lu", "Ah Jie")
MOST_STEPS = 60
ATTACK, END = "[data-job=attack]", "#end-turn"


def seat_players(gm, open_page):
    """Join a phone to each seat of an open room, and give the phones by name."""
    phones = {}
    for name in PLAYERS:
        link = gm.text(f'[data-invite][data-who="{name}"]')
        phones[name] = open_page(link[link.index("#") :])
        phones[name].click("[data-job=join]")
    for phone in phones.values():
        phone.wait("#turn")
    gm.wait(".seats:not(:has(.absent))")
    gm.click("#tab-act")
    return phones


def tap(phone, selector):
    """Press a button once it is there, and wait until the GM's page has heard it."""
    phone.wait(f"{selector}:not([disabled])")
    phone.click(selector)
    phone.wait(".link-status:not(.sending)")


def play_round(gm, phones):
    """Let everyone walk up and attack, and count the moves that the players were a part of."""
    moves, steps = 0, count()
    while gm.text("#turn").startswith("Round 1"):
        assert next(steps) < MOST_STEPS, gm.text("#fight-bar") + gm.text("#panel")
        phone = phones.get(gm.text("#turn b"))
        if gm.has("#asked"):
            moves += gm.has("[data-panel=act]")
            tap(next(phones[e] for e in phones if e in gm.text("#asked")), "#question .primary")
        elif offered := [name for name in phones if gm.has(f'[data-opening="{name}"]')]:
            tap(phones[offered[0]], "[data-do=decline]")
        elif gm.has("#from-seat") or not phone:
            gm.press("Enter")
        elif gm.has("[data-opening]"):
            gm.click("#next-turn")
        elif gm.has(END):
            tap(phone, f"{END}.primary")
        else:
            phone.wait(f"{END}:not([disabled])")
            if phone.has("#close-in"):
                tap(phone, "#close-in")
            moves += phone.has(ATTACK)
            tap(phone, ATTACK if phone.has(ATTACK) else END)
    return moves


def a_live_round(open_page):
    gm = open_page("#/d2/table/example")
    gm.click("[data-job=open-room]")
    phones = seat_players(gm, open_page)
    gm.presses = 0  # A room is opened once for a whole campaign.
    assert play_round(gm, phones) >= 6
    return gm


JOBS = [Job("d2: a live round of three against five", a_live_round, 10, 0, live=True)]
