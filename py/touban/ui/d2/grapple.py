"""The size check for a grapple, on a drawn grid, with the rolls where dice decide."""

from fractions import Fraction
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.pools import roll_of
from touban.d2.settings import Settings
from touban.d2.size import (
    MAX_TILES,
    VERDICT_NAMES,
    Size,
    Verdict,
    grapple_verdict,
    read_size,
    verdict_reason,
)
from touban.d2.stats import MAX_STAT, Check, Stats
from touban.d2.statuses.conditions import can_evade
from touban.errors import FieldError, InputError
from touban.link.d2.tokens import match_names, token_size
from touban.link.tabletop.messages import TabletopToken
from touban.macros.card import Card
from touban.macros.d2.cards import roll_card
from touban.saves.kind import name_of
from touban.saves.kinds.d2_character import KIND
from touban.text import Text, msg, msg_in
from touban.ui.core.app import App
from touban.ui.d2.addressed import AddressedScreen
from touban.ui.d2.roll import Contest
from touban.ui.d2.saved import open_character, open_settings
from touban.ui.forms.form import Form
from touban.ui.tabletop.tokens import TokenList, token_label

DEFAULT_STAT = 20

SIDES = {"grappler": msg_in("address", "Grappler"), "target": msg_in("address", "Target")}
STATS = {
    "grappler": {"precision": msg("Grappler’s precision"), "physical": msg("Grappler’s physical")},
    "target": {"speed": msg("Target’s evasion"), "physical": msg("Target’s physical")},
}


class Opposed(Contest, frozen=True):
    """One roll of the grappler's against the target's, with a card for each."""

    title: Text
    cards: tuple[Card, Card]


class Grapple(Struct, frozen=True):
    grappler: Character
    target: Character
    settings: Settings

    @property
    def verdict(self) -> Verdict:
        return grapple_verdict(self.grappler.size, self.target.size, self.settings)

    @property
    def headline(self) -> Text:
        if self.verdict is Verdict.SUCCEEDS and self.stages:
            return msg("The grapple succeeds if it hits")
        return VERDICT_NAMES[self.verdict]

    @property
    def reason(self) -> Text:
        return verdict_reason(self.grappler.size, self.target.size, self.settings)

    @property
    def stages(self) -> list[Opposed]:
        rolled = self.verdict is Verdict.CONTEST
        must_hit = self.verdict is Verdict.SUCCEEDS and self.settings.sure_grapple_needs_hit
        stages = []
        if (rolled or must_hit) and can_evade(self.target):
            stages.append(self._opposed(msg("The hit roll"), Check.HIT, Check.EVASION))
        if rolled:
            stages.append(self._opposed(msg("The physical contest"), Check.CONTEST, Check.CONTEST))
        return stages

    @property
    def chance(self) -> float:
        possible = float(self.verdict is not Verdict.FAILS)
        return prod((stage.chance for stage in self.stages), start=possible)

    @property
    def shown_chance(self) -> float:
        return prod(stage.shown_chance for stage in self.stages)

    @property
    def board(self) -> tuple[int, int]:
        """Columns and rows. They grow in doublings, so the scale seldom shifts under a drag."""
        left, right = self.grappler.size, self.target.size
        columns, rows = 12, 6
        while left.columns + right.columns + 2 > columns or max(left.rows, right.rows) + 2 > rows:
            columns, rows = 2 * columns, 2 * rows
        return columns, rows

    def _opposed(self, title: Text, attempt: Check, answer: Check) -> Opposed:
        theirs = roll_of(self.target, answer, self.settings)
        ours = roll_of(self.grappler, attempt, self.settings)
        theirs = replace(theirs, key=f"{theirs.key}.target")
        cards = roll_card(self.grappler, ours), roll_card(self.target, theirs)
        return Opposed(ours.dice, theirs.dice, title, cards)


class GrappleScreen(AddressedScreen):
    template = "d2/grapple.html"
    sides = SIDES
    stats = STATS
    default_stat = DEFAULT_STAT

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.tokens = TokenList(app, self._follow_sizes)
        self.tokens.refresh()

    def title(self) -> Text:
        return msg("Grapple check")

    def follow_tabletop(self) -> None:
        self.tokens.refresh()

    def token_choices(self) -> list[tuple[str, Text]]:
        tokens = sorted(self.tokens.by_id.values(), key=lambda each: each.name)
        return [
            (each.id, msg("{token} ({size})", token=token_label(each), size=str(token_size(each))))
            for each in tokens
        ]

    def token_of(self, side: str, tokens: dict[str, TabletopToken]) -> str:
        """Give the id of a side's token, unless the side has been given another size since."""
        query = self.app.address.query
        token = tokens.get(query.get(f"{side}_token", ""))
        return token.id if token and str(token_size(token)) == query.get(side) else ""

    def saved_characters(self) -> list[tuple[str, Text | str]]:
        return [(each.id, name_of(KIND.id, each.title)) for each in self.app.library.entries(KIND)]

    def result(self) -> Grapple:
        return Grapple(self._side("grappler"), self._side("target"), open_settings(self.app).value)

    def on_pick(self, form: Form) -> None:
        side, chosen = form.text("side"), form.text()
        size = {side: str(open_character(self.app, chosen).value.footprint)} if chosen else {}
        self.app.set_query(**size, **{f"{side}_id": chosen or None})

    def on_token(self, form: Form) -> None:
        """Take a token's size, and the stats of the saved character who has its name."""
        side, token = form.text("side"), self.tokens.by_id.get(form.text())
        if token is None:
            self.app.set_query(**{f"{side}_token": None})
            return
        # A macro would give the name of a hidden token to the table.
        saved = {each.id: each.title for each in self.app.library.entries(KIND) if not token.hidden}
        namesake = next(iter(match_names(saved, [token])), None)
        size = str(token_size(token))
        self.app.set_query(**{side: size, f"{side}_token": token.id, f"{side}_id": namesake})

    def on_resize(self, form: Form) -> None:
        """Stretch a token from the size that it had when it was picked up."""
        side = form.text("side")
        size = read_size(form.text("size"), SIDES[side])
        width = _stretched(size.width, int(form.text("dx")))
        height = _stretched(size.height, int(form.text("dy")))
        self.app.set_query(**{side: str(Size.of(width, height))})

    def on_swap(self, _form: Form) -> None:
        query = self.app.address.query
        pairs = [(f"grappler{end}", f"target{end}") for end in ("", "_id", "_token", "_physical")]
        pairs.append(("grappler_precision", "target_speed"))
        swapped = {new: query.get(old) for pair in pairs for new, old in (pair, pair[::-1])}
        self.app.set_query(**swapped)

    def _follow_sizes(self, before: dict[str, TabletopToken]) -> None:
        for side in SIDES:
            if token := self.tokens.by_id.get(self.token_of(side, before)):
                self.app.set_query(**{side: str(token_size(token))})

    def _side(self, side: str) -> Character:
        character = self._saved(side) or self._typed(side)
        typed = self.app.address.query.get(side)
        if typed is None:
            return character
        size = read_size(typed, SIDES[side])
        # A saved character's overruled size class holds only for its own size.
        return character if str(size) == str(character.size) else replace(character, size=size)

    def _saved(self, side: str) -> Character | None:
        chosen = self.app.address.query.get(f"{side}_id")
        try:
            return open_character(self.app, chosen).value if chosen else None
        except InputError as error:
            raise FieldError(SIDES[side], error.reason) from error

    def _typed(self, side: str) -> Character:
        scores = {
            stat: self.dice(f"{side}_{stat}", label, MAX_STAT, DEFAULT_STAT)
            for stat, label in STATS[side].items()
        }
        name = msg("Grappler") if side == "grappler" else msg("Target")
        return Character(self.app.translate(name), stats=Stats(**scores))


def _stretched(side: Fraction, tiles: int) -> Fraction:
    return max(min(side, Fraction(1)), min(side + tiles, Fraction(MAX_TILES)))
