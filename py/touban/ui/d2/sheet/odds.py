"""A sheet's odds: the table's own, against a foe whom the player describes."""

from math import ceil
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from touban.d2.character import HP_PER_VITALITY, MAX_HP, Character, Role
from touban.d2.fight.attempts import attempt_of
from touban.d2.stats import CHECK_NAMES, STAT_NAMES, Check, Score, Stat, Stats
from touban.fields import Field
from touban.text import msg, msg_in
from touban.ui.core.screen import Kept
from touban.ui.d2.odds import Odds, has_odds
from touban.ui.d2.sheet.offers import Offer
from touban.ui.d2.sheet.view import SheetView
from touban.ui.forms.fields import applied, named_field
from touban.ui.forms.form import Form


class Foe(Struct, frozen=True):
    """What a player guesses of a foe. `defence` is its whole pool, against either force."""

    evasion: Score = 20
    defence: Score = 25
    speed: Score = 20
    hp: Annotated[int, Meta(ge=1, le=MAX_HP)] = 100

    def character(self, name: str) -> Character:
        vitality, pool = ceil(self.hp / HP_PER_VITALITY), self.defence
        stats = Stats(vitality=vitality, physical=pool, perception=pool, speed=self.speed)
        foe = Character(name, Role.NPC, stats, evasion=self.evasion)
        return replace(foe, hp_lost=foe.max_hp - self.hp)


class SheetOdds(Odds):
    """Works nothing out until its fold is opened."""

    fields = (
        Field("evasion", CHECK_NAMES[Check.EVASION], dice=True),
        Field("defence", msg_in("foe", "Defence"), dice=True),
        Field("speed", STAT_NAMES[Stat.SPEED], dice=True),
        Field("hp", msg("HP")),
    )

    foe: Kept[Foe] = Foe()
    _chosen: Kept[str] = ""

    def choices(self, sheet: SheetView) -> tuple[list[Offer], Offer]:
        """List the attacks that have odds, and give the one that is shown."""
        offers = [each for each in sheet.attacks() if each.attempt and has_odds(each.attempt)]
        return offers, next((each for each in offers if each.id == self._chosen), offers[0])

    def follow_sheet(self, sheet: SheetView) -> None:
        """Put the foe in the place of the stand-in at the sheet's table of one."""
        offer = self.choices(sheet)[1] if self.app.frame.is_open("odds") else None
        if offer is None or offer.attempt is None or offer.why_not:
            self.follow(None)
            return
        table, foe = offer.attempt.encounter, self.foe.character(self.app.translate(msg("Foe")))
        me, others = table.combatants
        others = replace(others, character=replace(foe, size=others.character.size))
        self.follow(attempt_of(replace(table, combatants=(me, others)), offer.attempt.act))

    def on_choose(self, form: Form) -> None:
        self._chosen = form.text()

    def on_foe(self, form: Form) -> None:
        self.foe = applied(named_field(self.fields, form), self.foe, form)
