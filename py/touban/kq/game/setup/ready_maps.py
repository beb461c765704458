"""Two complete maps of our own making, stocked for 18 rounds.

Satiety starts at 10 and falls by 3 a round, and below −20 kills. So a player must eat 21 to see the
eighteenth dawn, and 41 never to go hungry. Each map holds about 30 a head: enough for all to live
if all of it is found and shared, and too little for comfort.
"""

from msgspec import Struct

from touban.kq.examples import example_items
from touban.kq.game.commands.setup import AreaPlan, Loot
from touban.kq.items import Item, ItemKind
from touban.text import Text, Translator, msg_in


class Site(Struct, frozen=True):
    """`ways` lead east or south. Each place has its loot: `key*count@RP`, with `!` if poisoned."""

    name: Text
    ways: str
    description: Text
    places: dict[Text, str]


class ReadyMap(Struct, frozen=True):
    """`sites` fill a grid of this `width`, row by row."""

    name: Text
    players: int
    width: int
    sites: tuple[Site, ...]

    def made(self, translate: Translator) -> tuple[tuple[Item, ...], tuple[AreaPlan, ...]]:
        """Give the item templates that the map uses, and its areas, in one language."""
        items, sites = map_items(translate), self.sites
        names, ahead = [translate(site.name) for site in sites], {"e": 1, "s": self.width}
        plans = tuple(
            AreaPlan(
                names[at],
                (at % self.width, at // self.width),
                tuple(names[at + ahead[way]] for way in site.ways),
                tuple(map(translate, site.places)),
                tuple(
                    _loot(entry, translate(place), items)
                    for place, entries in site.places.items()
                    for entry in entries.split()
                ),
                translate(site.description),
            )
            for at, site in enumerate(sites)
        )
        used = {loot.template for plan in plans for loot in plan.loot or ()}
        return tuple(item for item in items.values() if item.name in used), plans


def map_items(translate: Translator) -> dict[str, Item]:
    """Make the example items and the food that the maps add to them, by key."""
    tin, ration = translate(msg_in("kq map", "Tinned stew")), translate(msg_in("kq map", "Ration"))
    return example_items(translate) | {
        "tin": Item(tin, ItemKind.FOOD, weight=60, satiety=500),
        "ration": Item(ration, ItemKind.FOOD, weight=80, satiety=800),
    }


def _loot(entry: str, place: str, items: dict[str, Item]) -> Loot:
    stack, _, needs = entry.removesuffix("!").partition("@")
    key, _, count = stack.partition("*")
    item = items[key]
    return Loot(item.name, int(count or item.count), int(needs), place, entry.endswith("!"))


_DESK = msg_in("kq map", "Desk")
_LOCKERS = msg_in("kq map", "Lockers")
_SHELVES = msg_in("kq map", "Shelves")
_CABINET = msg_in("kq map", "Cabinet")
_CRATES = msg_in("kq map", "Crates")
_BEDS = msg_in("kq map", "Beds")
_BENCH = msg_in("kq map", "Workbench")
_COUNTER = msg_in("kq map", "Counter")
_FRIDGE = msg_in("kq map", "Refrigerator")
_BINS = msg_in("kq map", "Bins")
_SEATS = msg_in("kq map", "Seats")
_VENDING = msg_in("kq map", "Vending machine")
_SAFE = msg_in("kq map", "Safe")
_LUGGAGE = msg_in("kq map", "Luggage")
_UNDERGROWTH = msg_in("kq map", "Undergrowth")
_BOAT = msg_in("kq map", "Rowing boat")
_ALTAR = msg_in("kq map", "Altar")
_TRUCK = msg_in("kq map", "Truck")
_PIPES = msg_in("kq map", "Pipes")
_TENT = msg_in("kq map", "Tent")

_STATION = (
    Site(
        msg_in("kq map", "Dome"),
        "es",
        msg_in(
            "kq map", "The shutter is stuck half open, and snow has drifted over the telescope."
        ),
        {_DESK: "torch@60 bread*2@40", _CRATES: "bow@140 arrows@100 ration@120"},
    ),
    Site(
        msg_in("kq map", "Radio room"),
        "e",
        msg_in("kq map", "Every set is tuned to static. Someone has cut the microphone leads."),
        {_DESK: "tonic@80 tin*2@60", _CABINET: "bullets@120 bread*2@100"},
    ),
    Site(
        msg_in("kq map", "Office"),
        "es",
        msg_in("kq map", "The carpet is thick, and one painting hangs crooked."),
        {_DESK: "darts@60 bread*2@80", _SAFE: "pistol@170 ration@140"},
    ),
    Site(
        msg_in("kq map", "Sick bay"),
        "s",
        msg_in("kq map", "Two cots, a curtain, and a sharp smell of alcohol."),
        {_CABINET: "first_aid@60 first_aid@120 antidote*2@100", _BEDS: "tin*2@80 tonic@140"},
    ),
    Site(
        msg_in("kq map", "Bunk room"),
        "es",
        msg_in("kq map", "Eight bunks, all neatly made. None has been slept in."),
        {_BEDS: "bread*2@40 boots@100", _LOCKERS: "jacket@80 tin*2@120 club@60"},
    ),
    Site(
        msg_in("kq map", "Mess hall"),
        "es",
        msg_in("kq map", "Long tables, with the chairs stacked on top. There is nowhere to hide."),
        {_COUNTER: "bread*3@40 tin*2@100", _VENDING: "tonic@60 bread*2@120"},
    ),
    Site(
        msg_in("kq map", "Main stairs"),
        "es",
        msg_in("kq map", "Iron steps that ring under every footfall."),
        {_BINS: "bread*2@40! bread*2@80", _CABINET: "club@80 first_aid@140"},
    ),
    Site(
        msg_in("kq map", "Laboratory"),
        "s",
        msg_in("kq map", "Rows of ice cores are slowly melting in their trays."),
        {_BENCH: "darts@80 antidote@120", _FRIDGE: "tin*2@60 tin@100! ration@160"},
    ),
    Site(
        msg_in("kq map", "Cold store"),
        "e",
        msg_in("kq map", "The door is heavy, and has no handle on the inside."),
        {_SHELVES: "tin*3@60 tin*2@120", _CRATES: "ration*2@100 ration@160"},
    ),
    Site(
        msg_in("kq map", "Galley"),
        "",
        msg_in("kq map", "The stove is still warm. The knife rack is empty."),
        {_CABINET: "bread*3@60 sword@140", _FRIDGE: "tin*2@80 ration@120"},
    ),
    Site(
        msg_in("kq map", "Boiler room"),
        "e",
        msg_in("kq map", "It is hot, dark, and too loud to hear anyone coming."),
        {_PIPES: "club@40 ration@140", _BENCH: "helmet@80 hammer@140 first_aid@100"},
    ),
    Site(
        msg_in("kq map", "Garage"),
        "",
        msg_in("kq map", "The snowcat has no tracks, and the outer door is welded shut."),
        {_TRUCK: "ration*2@80 grenade@180", _LOCKERS: "vest@140 shield@120 sword@100"},
    ),
)

_ISLAND = (
    Site(
        msg_in("kq map", "Lighthouse"),
        "es",
        msg_in("kq map", "The lamp still turns. From the gallery, the sea is empty on every side."),
        {_DESK: "torch@40 tin*2@80", _CRATES: "ration*2@120 bow@140 arrows@100"},
    ),
    Site(
        msg_in("kq map", "Cliff path"),
        "e",
        msg_in("kq map", "A narrow track, with a rope for a handrail."),
        {_UNDERGROWTH: "club@40 bread*2@80", _LUGGAGE: "tin*2@100 boots@120"},
    ),
    Site(
        msg_in("kq map", "Shrine"),
        "es",
        msg_in("kq map", "The incense is cold, but the offerings look fresh."),
        {_ALTAR: "bread*3@40 bread*2@60!", _CABINET: "sword@140 ration@120"},
    ),
    Site(
        msg_in("kq map", "Pine wood"),
        "e",
        msg_in("kq map", "The trees stand so close that it is dusk all day."),
        {_UNDERGROWTH: "darts@60 tin*2@100", _TENT: "ration*2@120 jacket@80"},
    ),
    Site(
        msg_in("kq map", "Campsite"),
        "es",
        msg_in("kq map", "Three tents around a fire that went out in the rain."),
        {_TENT: "tin*3@60 torch@100", _LUGGAGE: "bow@120 arrows@80 bread*2@40"},
    ),
    Site(
        msg_in("kq map", "Old battery"),
        "s",
        msg_in("kq map", "The guns are gone, but the magazine is still padlocked."),
        {_CRATES: "bullets@80 ration*2@140 grenade@180", _LOCKERS: "helmet@60 pistol@170"},
    ),
    Site(
        msg_in("kq map", "School"),
        "es",
        msg_in("kq map", "One classroom. Today’s date is on the blackboard."),
        {_DESK: "bread*2@40 darts@80", _LOCKERS: "club@60 first_aid@100 tin*2@120"},
    ),
    Site(
        msg_in("kq map", "Village hall"),
        "e",
        msg_in("kq map", "Folding chairs face a stage with no one on it."),
        {_SEATS: "bread*2@60 tonic@100", _CABINET: "ration*2@100 shield@140"},
    ),
    Site(
        msg_in("kq map", "Village square"),
        "es",
        msg_in("kq map", "Four lanes meet at a dry fountain, in full view of every window."),
        {_VENDING: "tonic@40 bread*3@80", _BINS: "tin@40! tin*2@100"},
    ),
    Site(
        msg_in("kq map", "General store"),
        "es",
        msg_in("kq map", "The shutter has been forced. The bell over the door still rings."),
        {_SHELVES: "tin*3@40 tin*3@100 bread*3@60", _COUNTER: "ration@120 darts@80"},
    ),
    Site(
        msg_in("kq map", "Police post"),
        "e",
        msg_in("kq map", "One desk, one cell, and a map of the island full of pins."),
        {_LOCKERS: "club@60 vest@120 tin*2@80", _SAFE: "pistol@170 bullets@140"},
    ),
    Site(
        msg_in("kq map", "Quarry"),
        "s",
        msg_in("kq map", "Loose stones slide underfoot, and every sound carries."),
        {_TRUCK: "tin*2@80 ration@140", _BENCH: "hammer@120 helmet@60"},
    ),
    Site(
        msg_in("kq map", "Farmhouse"),
        "es",
        msg_in("kq map", "The table is laid for five. The animals have been let out."),
        {_CABINET: "bread*3@40 sword@120", _FRIDGE: "tin*3@80 ration@140"},
    ),
    Site(
        msg_in("kq map", "Orchard"),
        "es",
        msg_in("kq map", "The fruit has been picked, and the ladders left standing."),
        {_CRATES: "bread*3@60 tin*2@120", _UNDERGROWTH: "club@80 antidote@140"},
    ),
    Site(
        msg_in("kq map", "Health centre"),
        "s",
        msg_in("kq map", "The waiting room is spotless. A tap drips behind a closed door."),
        {_CABINET: "first_aid@40 first_aid@100 antidote*2@80", _BEDS: "first_aid@140 tin*2@60"},
    ),
    Site(
        msg_in("kq map", "Guest house"),
        "es",
        msg_in("kq map", "Every key is on its hook except one."),
        {_BEDS: "jacket@60 bread*2@40", _LUGGAGE: "ration*2@120 first_aid@100 sword@160"},
    ),
    Site(
        msg_in("kq map", "Pump house"),
        "e",
        msg_in("kq map", "Ankle-deep water covers the floor, and hides whatever is on it."),
        {_PIPES: "club@40 ration@120", _BENCH: "tin*2@80 antidote@100"},
    ),
    Site(
        msg_in("kq map", "Power station"),
        "s",
        msg_in("kq map", "One generator is running, and nobody is tending it."),
        {_LOCKERS: "vest@140 tin*2@60 first_aid@100", _DESK: "tonic@80 ration@120"},
    ),
    Site(
        msg_in("kq map", "Beach"),
        "e",
        msg_in("kq map", "The tide wipes out all footprints twice a day."),
        {_BOAT: "ration*2@100 darts@60", _LUGGAGE: "bread*2@40 boots@120"},
    ),
    Site(
        msg_in("kq map", "Boatyard"),
        "e",
        msg_in("kq map", "A hull stands on blocks, with a hole cut neatly in its side."),
        {_BENCH: "hammer@100 first_aid@140", _BOAT: "tin*2@80 jacket@120"},
    ),
    Site(
        msg_in("kq map", "Fish market"),
        "e",
        msg_in("kq map", "Wet slabs, hanging hooks, and gulls that will not leave."),
        {_COUNTER: "sword@80 bread*2@60", _FRIDGE: "tin*3@100 tin*2@60!"},
    ),
    Site(
        msg_in("kq map", "Ferry pier"),
        "e",
        msg_in("kq map", "The timetable has been painted over."),
        {_SEATS: "bread*2@40 first_aid@120", _VENDING: "tonic@60 tin*2@100"},
    ),
    Site(
        msg_in("kq map", "Warehouse"),
        "e",
        msg_in("kq map", "Pallets are stacked to the roof, with blind corners between them."),
        {_SHELVES: "tin*3@60 ration*2@120", _CRATES: "shield@100 arrows@80 ration@160"},
    ),
    Site(
        msg_in("kq map", "Wreck"),
        "",
        msg_in("kq map", "A freighter lies on the rocks, and groans with each wave."),
        {_CRATES: "ration*2@80 grenade@180", _SAFE: "bullets@120 antidote@100"},
    ),
)

READY_MAPS = {
    "station": ReadyMap(msg_in("kq map", "Snowbound Station"), 8, 4, _STATION),
    "island": ReadyMap(msg_in("kq map", "Gull Island"), 16, 6, _ISLAND),
}
