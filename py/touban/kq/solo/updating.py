"""Which updates a sheet may take, by whatever way they reach it."""

from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq.sheet import Sheet, facts, updated
from touban.text import msg


class OtherSheetError(RuleError):
    """A whole update bears another name or game, which the GM may have changed."""


def is_from_gm(sheet: Sheet) -> bool:
    """Tell the GM's view, which says where its player is, from what a player wrote."""
    return sheet.place is not None


def last_given(sheet: Sheet) -> Sheet:
    """Give the facts of a sheet's latest update, or its own if it has had none."""
    return sheet.given[0] if sheet.given else facts(sheet)


def replaced_by_code(sheet: Sheet, sent: Sheet) -> Sheet:
    """Take a share code. Once a sheet follows a game, only a later update of it is taken."""
    if is_from_gm(sheet):
        require_own(sheet, sent)
        if facts(sent) != last_given(sheet):
            require_later(sheet, sent.serial, facts(sent))
    taken = updated(sheet, replace(sent, serial=max(sent.serial, sheet.serial)))
    return taken if is_from_gm(sent) else replace(taken, given=())


def require_own(sheet: Sheet, update: Sheet) -> None:
    """Refuse a whole update that the GM did not write for this sheet."""
    known = last_given(sheet)
    if not is_from_gm(update):
        raise RuleError(
            msg(
                "This is a code that a player sends to the GM, so nothing was changed. "
                "Paste the GM’s report, or ask for the whole sheet (“Copy the sheet code”)."
            )
        )
    if update.character.name != known.character.name or known.game not in ("", update.game):
        raise OtherSheetError(
            msg(
                "This update is for {other} in “{game}”, and this sheet is {name}. "
                "Use it only if the GM has renamed you or the game.",
                other=update.character.name,
                game=update.game,
                name=known.character.name,
            )
        )


def require_later(sheet: Sheet, serial: int, view: Sheet | None) -> None:
    """Refuse an update from before the sheet's latest."""
    known = last_given(sheet)
    if serial:
        earlier = serial < sheet.serial
    else:
        earlier = view is not None and _looks_earlier(view, known, numbered=bool(sheet.serial))
    if earlier:
        raise RuleError(
            msg(
                "This update is older than the one that your sheet has, so nothing was changed. "
                "If it begins a new game, paste it in the list of characters instead."
            )
        )


def _looks_earlier(view: Sheet, known: Sheet, *, numbered: bool) -> bool:
    """Judge an update with no number, as version 1 wrote them, by what only goes one way."""
    if known.place is None:
        return False
    if known.character.dead and not view.character.dead:
        return True
    if view.round != known.round:
        return view.round < known.round
    return numbered or len(view.areas) < len(known.areas)
