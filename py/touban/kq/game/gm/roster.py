"""Players joining, changing and leaving the game."""

from msgspec.structs import replace

from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.kq.build import Build, faults
from touban.kq.character import MAX_TALENTS, Character, check_character, following
from touban.kq.effects import Grade
from touban.kq.game.combat.turn_order import leave_fight
from touban.kq.game.commands import gm
from touban.kq.game.commands.setup import Rebuild
from touban.kq.game.draft import Draft
from touban.kq.game.events import who
from touban.kq.game.knowledge.sight import lose_sight
from touban.kq.game.setup.starts import start_in, with_kit
from touban.kq.game.state import Order, Player, without
from touban.kq.game.world.teams import forget_mate
from touban.kq.mechanics.renaming import Renaming
from touban.kq.orders import called
from touban.kq.settings import MAX_PLAYERS
from touban.kq.sheet import renamed_in
from touban.kq.skills import SECRET_SKILLS, SKILLS
from touban.kq.steps import numbered
from touban.kq.upkeep import new_character
from touban.text import msg
from touban.typed import fold

_GRADES = tuple(Grade)


def add_player(draft: Draft, command: gm.AddPlayer) -> Procedure[None]:
    """Bring a character into the game with the starting kit, warning the GM of an illegal build."""
    if len(draft.players) >= MAX_PLAYERS:
        raise RuleError(msg("A game holds at most {n} players.", n=MAX_PLAYERS))
    character, area = command.character, draft.area(command.area)
    _admit(draft, character, 0)
    character = with_kit(character, draft.game.kit)
    player = Player(draft.new_id(), character, area.id, reported=draft.game.logged)
    draft.players[player.id] = player
    if len(draft.players) > draft.settings.players:
        text = msg("The game is set for {n} players.", n=draft.settings.players)
        draft.note(text, warning=True)
    yield from _review_build(draft, player.id)
    start_in(draft, player.id, area.id)


def rebuild(draft: Draft, command: Rebuild) -> Procedure[None]:
    """Give a player who has not played a new build. They keep their pack, talents and grade."""
    old = draft.character(command.player)

    def unplayed(build: Build) -> Character:
        return new_character(old.name, build, draft.settings, old.talents)

    spent = old.uses or old.ap < unplayed(old.build).ap or old.cp < unplayed(old.build).cp
    if draft.game.round > 1 or spent or old.dead:
        raise RuleError(
            msg("{name} is playing already. To change their build, use their Sheet.", name=old.name)
        )
    # Otherwise a poor d5 could be rolled again by sending another build.
    grade = command.build.grade if old.build == Build() else old.build.grade
    character = replace(
        unplayed(replace(command.build, grade=grade)), items=old.items, retired=old.retired
    )
    _admit(draft, character, command.player)
    draft.put(command.player, character)
    draft.note(msg("{name} hands in a new build.", name=old.name))
    yield from _review_build(draft, command.player)


def set_character(draft: Draft, command: gm.SetCharacter) -> None:
    """Replace a player's character with the GM's edit of it."""
    _admit(draft, command.character, command.player)
    player = draft.player(command.player)
    renaming = Renaming(player.character, command.character)
    draft.change(
        player.id,
        character=following(player.character, renaming.character(command.character)),
        locked=tuple(map(renaming.key, player.locked)),
        standing=renamed_in(player.standing, renaming),
    )
    orders = (
        replace(each, steps=renaming.steps(each.steps)) if each.player == player.id else each
        for each in draft.game.orders
    )
    draft.amend(orders=tuple(_still_aimed(draft, each, player) for each in orders))
    draft.note(msg("The GM edits {name}.", name=command.character.name))


def change_character(draft: Draft, command: gm.ChangeCharacter) -> None:
    """Give a player a new character, at the cost of a talent grade (更换角色)."""
    old = draft.character(command.player)
    if any(map(old.has, SECRET_SKILLS)):
        raise RuleError(
            msg(
                "{skills} bar a change of character.",
                skills=tuple(SKILLS[each].name for each in SECRET_SKILLS),
            )
        )
    set_character(draft, gm.SetCharacter(command.player, command.character))
    lower = min(len(_GRADES) - 1, _GRADES.index(old.build.grade or Grade.B) + 1)
    _set_grade(draft, command.player, _GRADES[lower])


def grant_talent(draft: Draft, command: gm.GrantTalent) -> None:
    """Give a player a talent, replacing any of the same name."""
    character, talent = draft.character(command.player), command.talent
    others = [each for each in numbered(character.talents) if each.key != talent.key]
    talents = numbered((*others, replace(talent, id=0)))
    if len(talents) > MAX_TALENTS:
        raise RuleError(msg("A character has at most {n} talents.", n=MAX_TALENTS))
    character = following(character, replace(character, talents=talents))
    check_character(character)
    draft.put(command.player, character)
    text = msg("{name} gains {skill}.", name=who(command.player), skill=talent.name)
    draft.tell(command.player, text)


def remove_player(draft: Draft, command: gm.RemovePlayer) -> None:
    """Take a player out of the game, with everything that refers to them."""
    gone = draft.player(command.player)
    leave_fight(draft, gone.id)
    lose_sight(draft, gone.id)
    del draft.players[gone.id]
    for player in list(draft.players.values()):
        forget_mate(draft, player.id, gone.id)
        draft.forget(player.id, lambda memo: memo.about == gone.id)
        if player.quarry == gone.id:
            draft.change(player.id, quarry=0)
    for area in list(draft.areas.values()):
        things = tuple(replace(t, owner=0) if t.owner == gone.id else t for t in area.things)
        traps = tuple(
            replace(
                trap,
                owner=0 if trap.owner == gone.id else trap.owner,
                known_to=without(trap.known_to, gone.id),
            )
            for trap in area.traps
        )
        draft.change_area(area.id, things=things, traps=traps)
    draft.amend(orders=tuple(each for each in draft.game.orders if each.player != gone.id))
    draft.note(msg("{name} is taken out of the game.", name=gone.name))


def _still_aimed(draft: Draft, order: Order, was: Player) -> Order:
    """Give a player's new name to the open steps that meant them by the old one."""
    name = draft.player(was.id).name
    if name == was.name:
        return order
    meant = [e for e in order.open_steps if called(e.target, draft.before.players) == [was]]
    return replace(
        order, steps=tuple(replace(e, target=name) if e in meant else e for e in order.steps)
    )


def _review_build(draft: Draft, player: int) -> Procedure[None]:
    """Warn the GM of an illegal build, and roll a talent grade that is left to the d5."""
    character = draft.character(player)
    for fault in faults(character.build, draft.settings):
        draft.note(msg("{name}: {text}", name=character.name, text=fault), warning=True)
    if character.build.grade is None:
        face = yield from draft.secret_roll("grade", msg("Talent grade"), player, len(_GRADES))
        _set_grade(draft, player, _GRADES[face - 1])


def _admit(draft: Draft, character: Character, player: int) -> None:
    """Refuse a character who cannot join. Only the GM reads why, so it may name a secret."""
    check_character(character)
    if not character.name.strip():
        raise RuleError(msg("A player needs a name."))
    held = draft.character(player).build.skills if player else ()
    wanted = [skill for skill in SECRET_SKILLS if character.has(skill) and skill not in held]
    rivals = SECRET_SKILLS if wanted and draft.settings.one_secret_skill_a_game else wanted
    for other in draft.players.values():
        if other.id == player:
            continue
        if fold(other.name) == fold(character.name):
            raise RuleError(msg("There is a player called {name} already.", name=other.name))
        for skill in filter(other.character.has, rivals):
            raise RuleError(
                msg("{name} holds {skill} already.", name=other.name, skill=SKILLS[skill].name)
            )


def _set_grade(draft: Draft, player: int, grade: Grade) -> None:
    character = draft.character(player)
    talents = tuple(replace(talent, grade=grade) for talent in character.talents)
    draft.put(player, character, build=replace(character.build, grade=grade), talents=talents)
    text = msg("The talent of {name} is grade {grade}.", name=who(player), grade=grade.value)
    draft.tell(player, text)
