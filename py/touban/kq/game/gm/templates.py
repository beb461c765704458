"""A game's list of item templates. Commands name one by its id; only typed lists use its name."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq.effects import MAX_AMOUNT
from touban.kq.game.commands import gm
from touban.kq.game.commands.setup import Loot
from touban.kq.game.draft import Draft
from touban.kq.game.state import MAX_TEMPLATES
from touban.kq.items import Item, ItemKind
from touban.kq.steps import numbered
from touban.text import msg


def find_template(draft: Draft, template: int) -> Item:
    """Find a template by its id, or refuse."""
    for item in numbered(draft.game.templates):
        if item.id == template:
            return item
    raise RuleError(msg("That item is no longer in the game’s list."))


def stack_of(template: Item, order: gm.GrantItem | gm.AddLoot | Loot) -> Item:
    """Make a stack from a template, with the count and the poison that were asked for."""
    count, poisoned = order.count or template.count, order.poisoned or template.poisoned
    return replace(template, count=count, poisoned=poisoned)


def stack_maker(draft: Draft, made: Iterable[Item]) -> Callable[[Loot], Item]:
    """Give the function that makes the stack for an entry of a typed list.

    A name whose template has been renamed or deleted still means what was `made` from it.
    """
    named = {item.name: replace(item, count=1, poisoned=False) for item in made}
    named |= {item.name: item for item in draft.game.templates}

    def make(loot: Loot) -> Item:
        if loot.template not in named:
            raise RuleError(msg("There is no item template called {name}.", name=loot.template))
        return stack_of(named[loot.template], loot)

    return make


def save_templates(draft: Draft, command: gm.SaveTemplates) -> None:
    """Add item templates. One that has the name of another takes its place and its id."""
    ids = {item.name: item.id for item in numbered(draft.game.templates)}
    saved = {item.name: item for item in command.templates}
    templates = {item.name: item for item in draft.game.templates} | saved
    if len(templates) > MAX_TEMPLATES:
        raise RuleError(msg("A game holds at most {n} item templates.", n=MAX_TEMPLATES))
    _store(draft, [replace(item, id=ids.get(name, 0)) for name, item in templates.items()], saved)


def edit_template(draft: Draft, command: gm.EditTemplate) -> None:
    """Rewrite or rename a template. What was made from it stays, but ammunition takes the name."""
    new = command.template
    old, templates = find_template(draft, new.id), numbered(draft.game.templates)
    if any(each.name == new.name and each.id != new.id for each in templates):
        raise RuleError(msg("There is an item called {name} already.", name=new.name))
    _store(draft, [new if each.id == new.id else each for each in templates], {old.name: new})
    if old.kind is ItemKind.AMMUNITION and old.name != new.name:
        _rename_ammunition(draft, old.name, new.name)


def remove_template(draft: Draft, command: gm.RemoveTemplate) -> None:
    """Delete a template. Items already made from it stay, in the starting kit too."""
    gone = find_template(draft, command.template)
    _store(draft, [each for each in numbered(draft.game.templates) if each != gone], {})


def _store(draft: Draft, templates: list[Item], changed: dict[str, Item]) -> None:
    """Replace the list, and the kit's entries that had these names. No id is given out again."""
    game = draft.game
    last = max([game.last_id, *(each.id for each in numbered(game.templates))])
    stored = numbered((replace(each, slot=None) for each in templates), above=last)
    if templates and not templates[-1].id:
        last += (stored[-1].id - last) % MAX_AMOUNT  # An item's id is this number's remainder.
    draft.amend(
        templates=stored,
        kit=tuple(replace(changed.get(each.name, each), count=each.count) for each in game.kit),
        last_id=last,
    )


def _rename_ammunition(draft: Draft, old: str, new: str) -> None:
    """Guns find their ammunition by name, so every gun and every round in the game follows."""

    def renamed(item: Item) -> Item:
        if item.kind is ItemKind.AMMUNITION and item.name == old:
            return replace(item, name=new)
        return replace(item, ammunition=new) if old and item.ammunition == old else item

    game = draft.game
    draft.amend(templates=tuple(map(renamed, game.templates)), kit=tuple(map(renamed, game.kit)))
    for player in game.players:
        draft.put(player.id, player.character, items=tuple(map(renamed, player.character.items)))
    for area in game.areas:
        things = (replace(each, item=renamed(each.item)) for each in area.things)
        draft.change_area(area.id, things=tuple(things))
