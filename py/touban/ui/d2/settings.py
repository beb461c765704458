"""The table's choice wherever the rulebook can be read in two ways."""

from touban.d2.mechanics.movement import COMBAT_PACE, FLAT_COMBAT_METRES
from touban.d2.mechanics.reserves import BREATHER_PERCENT_A_VITALITY
from touban.d2.rulebook.rulings import Ruled
from touban.d2.settings import Adopt, Settings, adopt
from touban.fields import Field
from touban.saves.kinds.d2_settings import KIND
from touban.text import Text, msg
from touban.typed import write_number
from touban.ui.core.app import App
from touban.ui.core.screen import Screen
from touban.ui.d2.saved import open_settings
from touban.ui.dispatch.dispatcher import Dispatcher, Engine
from touban.ui.forms.fields import applied, named_field
from touban.ui.forms.form import Form
from touban.ui.saves.sharing import Sharing


def _either(ruling: Ruled, path: str, label: Text, usual: Text, other: Text) -> tuple[Ruled, Field]:
    return ruling, Field(path, label, {False: usual, True: other})


# Each field, after the ruling that explains it.
SETTINGS: tuple[tuple[Ruled, Field], ...] = (
    (
        Ruled.SPEED_BONUS,
        Field(
            "speed_bonus_percent",
            msg("Damage after a won speed check"),
            {125: msg("×1.25, as stated"), 150: msg("×1.5, as in the example")},
        ),
    ),
    _either(
        Ruled.NARROW_WIN,
        "never_below_chip",
        msg("A narrowly won attack"),
        msg("Deals the difference"),
        msg("Deals at least chip damage"),
    ),
    _either(
        Ruled.GEAR_DICE,
        "gear_replaces_stat",
        msg("Weapon and armour dice"),
        msg("Add to the stat"),
        msg("Replace the stat"),
    ),
    _either(
        Ruled.SPENDING_DRAINS,
        "spending_shrinks_pools",
        msg("Spent points"),
        msg("Only drain a reserve"),
        msg("Also shrink later pools"),
    ),
    _either(
        Ruled.BREATHER_RATE,
        "breather_multiplies",
        msg("A breather restores"),
        msg("({percent} × vitality + physical)%", percent=BREATHER_PERCENT_A_VITALITY),
        msg("((vitality + 1) × physical)%"),
    ),
    _either(
        Ruled.ADVANTAGE_REACH,
        "advantage_on_every_roll",
        msg("Advantage applies to"),
        msg("Hit and evasion"),
        msg("Every roll"),
    ),
    (Ruled.STANCE_BREAK, Field("stance_break", msg("A stance breaks on damage over"))),
    (
        Ruled.SURPRISE,
        Field(
            "surprise_divisor",
            msg("Surprise takes"),
            {15: msg("A fifteenth of the dice"), 5: msg("A fifth of the dice")},
        ),
    ),
    _either(
        Ruled.COMBAT_MOVE,
        "flat_combat_move",
        msg("Movement in combat"),
        msg("Speed × {pace} + 1d(speed)", pace=write_number(COMBAT_PACE)),
        msg("Always {metres} m", metres=FLAT_COMBAT_METRES),
    ),
    (Ruled.COMBAT_ZONE, Field("tile_cm", msg("Metres a tile"), parts=100)),
    _either(
        Ruled.COMBAT_ZONE,
        "true_diagonals",
        msg("A diagonal step counts as"),
        msg("One tile"),
        msg("Its true length"),
    ),
    (
        Ruled.SIZE_GAP,
        Field(
            "grapple_size_gap",
            msg("Size settles a grapple at a gap of"),
            {2: msg("Two classes"), 1: msg("One class")},
        ),
    ),
    _either(
        Ruled.SURE_GRAPPLE,
        "sure_grapple_needs_hit",
        msg("A grapple won by size"),
        msg("Needs no roll"),
        msg("Still has to hit"),
    ),
)


def changed_setting(settings: Settings, form: Form) -> tuple[Settings, Text]:
    """The settings after one field of the form was changed, and a name for that step."""
    field = named_field((field for _, field in SETTINGS), form)
    return applied(field, settings, form), msg("Edit: {field}", field=field.label)


class SettingsScreen(Screen):
    template = "d2/settings.html"

    def __init__(self, app: App, backup_id: str = "") -> None:
        super().__init__(app)
        self._settings = app.library.open(KIND, backup_id) if backup_id else open_settings(app)
        self.document = self._settings
        self._dispatcher = Dispatcher(self._settings, Engine(Adopt, adopt))
        self.sharing = Sharing(app, self._settings)

    def title(self) -> Text:
        return msg("Table settings")

    def view(self) -> dict[str, object]:
        return {"fields": SETTINGS, "settings": self._settings.value, "defaults": Settings()}

    def on_set(self, form: Form) -> None:
        settings, label = changed_setting(self._settings.value, form)
        self._dispatcher.do(label, Adopt(settings))

    def on_reset(self, _form: Form) -> None:
        self._dispatcher.do(msg("Back to the defaults"), Adopt(Settings()))
