"""A field reaches a player only once it is listed."""

from msgspec import Struct, defstruct, json
from msgspec.structs import asdict, replace

from tests.kq.game.casebook import named, stage
from touban.kq.character import Usage
from touban.kq.disclosure import LISTED
from touban.kq.effects import Buff, Effect, Power, Stat, Talent
from touban.kq.game.knowledge.reports import sheet_for
from touban.kq.items import Item
from touban.kq.settings import Attribute, AttributeBonus, Settings

# Fields that a player never gets, or gets only as far as they have learned them.
UNLISTED = {
    "Character": {"uses", "retired"},
    "Buff": {"secret", "unseen"},
    "Item": {"poisoned", "poison_known"},
}


def with_new_fields(value, extended):
    """Give every struct in a value one more field, as a later version might."""
    if isinstance(value, tuple):
        return tuple(with_new_fields(each, extended) for each in value)
    if not isinstance(value, Struct):
        return value
    kind = type(value)
    extended.add(kind)
    later = defstruct(kind.__name__, [("twist", str, "")], bases=(kind,), frozen=True)
    fields = {name: with_new_fields(each, extended) for name, each in asdict(value).items()}
    return later(**fields, twist="the butler did it")


def test_a_new_field_is_secret_at_every_depth():
    effects = (Effect(Stat.HIT, 5),)
    buffs = (Buff("glow", effects),)
    game = stage({})
    player = named(game, "A")
    character = replace(
        player.character,
        talents=(Talent("Knack", power=Power(effects, 1, buffs)),),
        items=(Item("Tea", id=1, effects=effects, buffs=buffs),),
        armed=buffs,
        uses=(Usage("*Knack", 1),),
    )
    settings = Settings(attribute_bonuses=(AttributeBonus(Attribute.LUCK, 2, effects),))

    def sheet(character, settings):
        players = (replace(player, character=character, sees=()),)
        return sheet_for(replace(game, players=players, settings=settings), player.id)

    extended = set()
    later = with_new_fields((character, settings), extended)
    assert extended == set(LISTED)
    assert b"butler" in json.encode(later)
    assert b"butler" not in json.encode(sheet(*later))
    assert (sheet(*later).character, sheet(*later).settings) == (character, settings)


def test_no_field_is_kept_from_players_by_oversight():
    """A new field belongs in `LISTED`, or in `UNLISTED` here."""
    for kind, listed in LISTED.items():
        assert set(kind.__struct_fields__) - set(listed) == UNLISTED.get(kind.__name__, set())
