"""The size check of a grapple inside the tabletop. Every ruling is asked of the d2 rules."""

from collections.abc import Sequence

from touban.d2.settings import Settings
from touban.d2.size import VERDICT_NAMES, Size, Verdict, grapple_verdict
from touban.d2.stats import Check
from touban.macros import roll20
from touban.macros.d2.script_pools import ORDINARY_DICE, TARGET, pool_label, pool_row
from touban.macros.formulas import signed
from touban.macros.safe import safe, safe_in_query
from touban.macros.scripts import script
from touban.macros.stacking import ADVANTAGE_CHOICES, advantage_name
from touban.text import Text, Translator, msg, msg_in

GRAPPLE = msg_in("macro", "Grapple")
MENU_SIZES = range(1, 9)
MOD_COMMAND = "!touban grapple @{selected|token_id} @{target|token_id}"

_GRAPPLER_SIZE = msg("Grappler’s longer side in tiles")
_TARGET_SIZE = msg("Target’s longer side in tiles")
_VERDICT = msg_in("macro", "Verdict")
_WHAT_TO_ROLL = msg(
    "If the dice decide: hit must beat evasion, then the grappler must win a physical contest."
)
_GRAPPLER = msg_in("macro", "Grappler")
_POOLS = (
    ("hit.attacker", _GRAPPLER, Check.HIT),
    ("evasion.target", TARGET, Check.EVASION),
    ("contest.attacker", _GRAPPLER, Check.CONTEST),
    ("contest.target", TARGET, Check.CONTEST),
)
_SLOTS = {"grappler": "{grappler}", "target": "{target}"}  # The script fills these in.
_ENTITIES = str.maketrans({"|": "&#124;", ",": "&#44;", "}": "&#125;"})


def plain_macro(settings: Settings, translate: Translator, private: bool = False) -> str:
    """Write a Roll20 macro that asks for two sizes and marks the verdict.

    Roll20 cannot branch, so each verdict is a row that comes out as 1 or 0.
    """
    menu = "|".join(f"{side}×{side},{side}" for side in MENU_SIZES)
    grappler, target = (safe_in_query(translate(each)) for each in (_GRAPPLER_SIZE, _TARGET_SIZE))

    def gap_reaches(gap: int) -> str:
        return f"floor((?{{{grappler}}}-?{{{target}}}{signed(100 - gap)})/100)"

    contested = [gap for gap in _gaps(settings) if _verdict(gap, settings) is Verdict.CONTEST]
    not_lost, won = gap_reaches(min(contested)), gap_reaches(max(contested) + 1)
    flags = {
        Verdict.FAILS: f"1-{not_lost}",
        Verdict.CONTEST: f"{not_lost}-{won}",
        Verdict.SUCCEEDS: won,
    }
    rows = [
        (safe(translate(_GRAPPLER)), f"?{{{grappler}|{menu}}}"),
        (safe(translate(TARGET)), f"?{{{target}|{menu}}}"),
        *(
            (safe(translate(_verdict_words(each, settings))), f"[[{flags[each]}]]")
            for each in Verdict
        ),
    ]
    notes = f"{translate(msg('The row that shows 1 applies.'))} {translate(_WHAT_TO_ROLL)}"
    rows.append((translate(roll20.NOTE), safe(notes)))
    return roll20.template(safe(translate(GRAPPLE)), rows, private)


def worded_macro(settings: Settings, translate: Translator, private: bool = False) -> str:
    """Write a Roll20 macro that says the verdict in words, from a menu inside a menu.

    Its entities survive only in a character's Ability.
    """

    def targets(grappler: int) -> str:
        options = "|".join(
            f"{side}×{side},{grappler}×{grappler} → {side}×{side} · "
            + safe_in_query(
                translate(_verdict_words(_verdict(grappler - side, settings), settings))
            )
            for side in MENU_SIZES
        )
        return f"?{{{safe_in_query(translate(_TARGET_SIZE))}|{options}}}".translate(_ENTITIES)

    menu = "|".join(f"{side}×{side},{targets(side)}" for side in MENU_SIZES)
    rows = [
        (translate(_VERDICT), f"?{{{safe_in_query(translate(_GRAPPLER_SIZE))}|{menu}}}"),
        (translate(roll20.NOTE), safe(translate(_WHAT_TO_ROLL))),
    ]
    return roll20.template(safe(translate(GRAPPLE)), rows, private)


def foundry_script(settings: Settings, translate: Translator, private: bool = False) -> str:
    """Write a Foundry script that reads the selected and the targeted token."""
    return script("foundry_grapple", _data(settings, translate), translate, private)


def roll20_mod(
    settings: Settings,
    translate: Translator,
    private: bool = False,
    pack: Sequence[tuple[str, str]] = (),
) -> str:
    """Write a Roll20 Mod script that reads two tokens.

    `pack` holds the names and texts of more macros to install, which only the GM will see.
    """
    name = roll20.macro_name(f"Touban {translate(GRAPPLE)}")
    macros = [{"name": name, "action": MOD_COMMAND, "visibleto": "all", "istokenaction": True}] + [
        {"name": name, "action": action, "visibleto": "", "istokenaction": False}
        for name, action in pack
    ]
    queries = [_query(side, check, translate) for _, side, check in _POOLS]
    words = {
        "note": roll20.NOTE,
        "result": _VERDICT,
        "unnamed": msg("An unnamed token"),
        "unreadable": msg("Enter a number of dice, such as 24 or 35d2+5."),
        "gmOnly": msg("Only the GM can install macros."),
        "installed": msg("Macros installed in Collections: {count}", count="{count}"),
        "help": msg("Type “!touban install”, then select a token and click its grapple button."),
    }
    data = _data(settings, translate) | {key: translate(text) for key, text in words.items()}
    return script("roll20_mod", data | {"queries": queries, "macros": macros}, translate, private)


def _gaps(settings: Settings) -> range:
    return range(-settings.grapple_size_gap, settings.grapple_size_gap + 1)


def _verdict(gap: int, settings: Settings) -> Verdict:
    grappler, target = 1 + max(0, gap), 1 + max(0, -gap)
    return grapple_verdict(Size.of(grappler, grappler), Size.of(target, target), settings)


def _verdict_words(verdict: Verdict, settings: Settings) -> Text:
    if verdict is Verdict.SUCCEEDS and settings.sure_grapple_needs_hit:
        return msg("The grapple succeeds if it hits")
    return VERDICT_NAMES[verdict]


def _data(settings: Settings, translate: Translator) -> dict[str, object]:
    pools_needed = {
        Verdict.FAILS: 0,
        Verdict.CONTEST: len(_POOLS),
        Verdict.SUCCEEDS: 2 if settings.sure_grapple_needs_hit else 0,
    }
    verdicts = [_verdict(gap, settings) for gap in _gaps(settings)]
    return {
        "rulings": [
            {"words": translate(_verdict_words(each, settings)), "pools": pools_needed[each]}
            for each in verdicts
        ],
        "pools": [pool_row(*each, translate) for each in _POOLS],
        "title": translate(msg("{grappler} grapples {target}", **_SLOTS)),
        "sizes": translate(msg("{grappler} against {target}", **_SLOTS)),
        "lost": [translate(msg("The grab misses.")), translate(msg("The target pulls free."))],
        "held": translate(msg("The target is held.")),
        "needsTokens": translate(msg("Select the grappler and target one other token.")),
    }


def _query(side: Text, check: Check, translate: Translator) -> str:
    """Write what the Mod's chat button asks about one pool."""
    label = translate(pool_label(side, check))
    query = f"?{{{label}|{ORDINARY_DICE}}}"
    if check is Check.CONTEST:
        return query
    menu = "|".join(f"{translate(advantage_name(each))},{each}" for each in ADVANTAGE_CHOICES)
    return f"{query}^?{{{label} · {translate(msg_in('macro', 'Advantage'))}|{menu}}}"
