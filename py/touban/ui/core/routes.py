"""Which screen an address shows. A screen's module is imported on its first visit."""

from importlib import import_module

from touban.errors import InputError
from touban.text import Text, msg
from touban.ui.core.app import App
from touban.ui.core.screen import Screen

# `*` matches one part of the path, which is passed to the screen. A word after the class is too.
ROUTES = {
    "": "home:Home",
    "about": "home:About",
    "join": "live.join:JoinScreen",
    "link": "tabletop.screen:LinkScreen",
    "data": "saves.screen:DataScreen",
    "macros": "macros.tools:ToolsScreen",
    "macros/d2/*": "macros.d2_packs:CharacterPackScreen",
    "macros/d2/table/*": "macros.d2_packs:EncounterPackScreen",
    "macros/kq/*": "macros.kq_pack:SheetPackScreen",
    "d2": "d2.library:LibraryScreen",
    "d2/example": "d2.sheet.screen:SheetScreen example",
    "d2/sheet/*": "d2.sheet.screen:SheetScreen",
    "d2/seat/*": "d2.live.screen:SeatScreen",
    "d2/grapple": "d2.grapple:GrappleScreen",
    "d2/roll": "d2.roll:RollScreen",
    "d2/settings": "d2.settings:SettingsScreen",
    "d2/settings/*": "d2.settings:SettingsScreen",
    "d2/table/party": "d2.party:PartyScreen",
    "d2/table/party/*": "d2.party:PartyScreen",
    "d2/rules": "d2.rules:RulesScreen",
    "d2/table": "d2.table.library:LibraryScreen",
    "d2/table/*": "d2.table.screen:TableScreen",
    "kq": "kq.library:LibraryScreen",
    "kq/example": "kq.sheet.screen:SheetScreen example",
    "kq/sheet/*": "kq.sheet.screen:SheetScreen",
    "kq/seat/*": "kq.sheet.live_seat:SeatScreen",
    "kq/build": "kq.builder:BuilderScreen",
    "kq/rules": "kq.rules:RulesScreen",
    "kq/table": "kq.table.library:LibraryScreen",
    "kq/table/*": "kq.table.screen:TableScreen",
}

# The first tab of a game also stands for every address that no other tab begins.
TABS: dict[str, dict[str, Text]] = {
    "d2": {
        "": msg("Characters"),
        "table": msg("GM table"),
        "grapple": msg("Grapple check"),
        "roll": msg("Any pool"),
        "rules": msg("Rules"),
        "settings": msg("Settings"),
    },
    "kq": {
        "": msg("Characters"),
        "build": msg("Builder"),
        "table": msg("GM table"),
        "rules": msg("Rules"),
    },
}


def open_screen(app: App, path: tuple[str, ...]) -> Screen:
    arguments: tuple[str, ...] = ()
    route = ROUTES.get("/".join(path).lower()) if "*" not in path else None
    if route is None:
        route, arguments = ROUTES.get("/".join(path[:-1]).lower() + "/*"), path[-1:]
    if route is None:
        raise InputError(msg("There is no page at this address."))
    return screen_class(route)(app, *route.split()[1:], *arguments)


def module_of(route: str) -> str:
    return f"touban.ui.{route.partition(':')[0]}"


def screen_class(route: str) -> type[Screen]:
    found: type[Screen] = getattr(import_module(module_of(route)), route.split()[0].split(":")[1])
    return found
