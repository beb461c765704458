"""Migration steps that several kinds share."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from touban.saves.kind import Migration
from touban.text import id_of, message_key

_MESSAGE_FIELDS = {"id", "values", "context", "plural"}


def give_message_ids(plain: Any) -> None:
    """Replace the English by which version 1 knew each message with the message's stable id."""
    if isinstance(plain, dict):
        if plain.keys() <= _MESSAGE_FIELDS:
            parts = plain.get("id"), plain.get("context", ""), plain.get("plural", "")
            if set(map(type, parts)) == {str}:
                plain["id"] = _id_of(plain["id"], plain.pop("context", ""), plain.pop("plural", ""))
        plain = plain.values()
    elif not isinstance(plain, list):
        return
    for inner in plain:
        if isinstance(inner, (dict, list)):
            give_message_ids(inner)


@lru_cache(maxsize=4096)
def _id_of(message: str, context: str, plural: str) -> str:
    return id_of(message_key(message, context, plural))


MESSAGE_IDS = Migration(give_message_ids, give_message_ids)


def _unchanged(_line: Any) -> None:
    pass


def _count_own_turn(character: Any) -> None:
    """A d2 sheet once counted nothing of a turn but a breather or a withdrawal."""
    own = character.get("own_turn") if isinstance(character, dict) else None
    if isinstance(own, dict) and (plan := own.pop("spent_on", None)):
        own["counted"] = {"open": own.get("open", False), "plan": plan, "actions": 0}


def _drop_own_turns(plain: Any) -> None:
    """A d2 fight or party once took in a sheet's own record of its turn, and never used it."""
    for holder in (*_rows(plain, "combatants"), *_rows(plain, "members")):
        if isinstance(character := holder.get("character"), dict):
            character.pop("own_turn", None)


COUNT_OWN_TURN = Migration(_count_own_turn, _unchanged)
DROP_OWN_TURNS = Migration(_drop_own_turns, _unchanged)


# Version 1 spent these KQ buffs on any attack, even one that missed.
_SPENT_BY = {
    "deflect": ["contact"],
    "parry": ["contact"],
    "sure_dodge": ["contact", "trap"],
    "unyielding": ["damage"],
    "mountain": ["damage"],
}


def _upgrade_kq(plain: Any) -> None:
    """Take a KQ sheet or game from version 1 to 2."""
    give_message_ids(plain)
    for holder in (plain, *_rows(plain, "players")):
        _update_kq_buffs(holder.get("character") if isinstance(holder, dict) else None)
    fighters = [each for fight in _rows(plain, "fights") for each in _rows(fight, "fighters")]
    healers = [each.get("player") for each in fighters if each.pop("healed", False)]
    for player in _rows(plain, "players"):
        healed = [{"key": "healed"}] * (player.get("id") in healers)
        if memos := [*_kq_memos(player, plain.get("last_id", 0)), *healed]:
            player["memos"] = memos


def _note_logged_names(plain: Any) -> None:
    """A KQ game's log once knew its players only by name."""
    for player in _rows(plain, "players"):
        if isinstance(character := player.get("character"), dict) and plain.get("logged"):
            player["logged_as"] = [plain["logged"], character.get("name")]


KQ_MIGRATIONS = (
    Migration(_upgrade_kq, give_message_ids),
    Migration(_note_logged_names, _unchanged),
)


def _update_kq_buffs(character: Any) -> None:
    """Bring a version 1 character's buffs up to date. 超越命运 was paid for when it was armed."""
    armed = _rows(character, "armed")
    for buff in armed:
        if str(buff.get("key")) in _SPENT_BY:
            buff["spent_by"] = _SPENT_BY[buff["key"]]
        if buff.get("key") == "beyond_fate":
            character["armed"].remove(buff)
            for use in _rows(character, "uses"):
                for count in ("this_round", "this_game") if use.get("key") == buff["key"] else ():
                    if isinstance(use.get(count), int):
                        use[count] = max(0, use[count] - 1)


def _kq_memos(player: dict[str, Any], last_id: Any) -> Iterator[dict[str, Any]]:
    """Take the fields that each served one skill out of a version 1 player, as memos."""

    def listed(value: Any) -> list[Any]:
        return value if isinstance(value, list) else [[value]]  # Which no memo's type takes

    star, share = player.pop("star", None), player.pop("heir_percent", 0)
    for field in ("owed", "unused") if star is not None else ():
        bond = star if isinstance(star, dict) else {field: star}
        for gift in listed(bond.get(field, [])):
            yield {"key": f"gift_{field}", "about": bond.get("mate"), "word": gift}
    for area in listed(player.pop("sensed", [])):
        yield {"key": "sensed", "about": area, "amount": last_id}
    yield from ({"key": key} for key in ("sniped", "owes_trap") if player.pop(key, False))
    if watched := player.pop("watching", 0):
        yield {"key": "watching", "about": watched}
    if heir := player.pop("heir", 0):
        yield {"key": "heir", "about": heir, "amount": share}
    if ones := player.pop("forced_ones", 0):
        yield {"key": "forced_ones", "amount": ones}


def _rows(plain: Any, field: str) -> list[dict[str, Any]]:
    """List a field's objects. Whatever else a damaged file holds is left for its type to refuse."""
    rows = plain.get(field) if isinstance(plain, dict) else None
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []
