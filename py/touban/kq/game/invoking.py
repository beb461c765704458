"""Using any skill or talent in company: others may watch it, dispel it or share in it."""

from collections.abc import Iterable

from touban.errors import RuleError
from touban.kq.abilities import Ability, abilities, activate, count_use
from touban.kq.buffs import arm, use_up
from touban.kq.character import Character
from touban.kq.effects import Rank
from touban.kq.game.commands.players import UseSkill
from touban.kq.game.draft import Draft
from touban.kq.game.state import Player
from touban.text import Text, msg

SECRET_SKILLS = ("hope", "demon_king")


def use_skill(draft: Draft, command: UseSkill) -> None:
    use_plain(draft, command.actor, (command.skill,))


def use_plain(draft: Draft, actor: int, keys: Iterable[str]) -> None:
    for key in keys:
        ability = abilities(draft.character(actor)).get(key)
        if ability and ability.aimed:
            raise RuleError(msg("{skill} needs a target or a choice.", skill=ability.name))
        if invoke(draft, actor, key) and key == "four_banners" and ability:
            for mate in draft.party(actor)[1:]:
                draft.put(mate, arm(draft.character(mate), *ability.power.buffs))
                text = msg("{name} gains {skill}.", name=draft.name(mate), skill=ability.name)
                draft.tell(mate, text)


def ensure_armed(draft: Draft, actor: int, key: str) -> bool:
    """爱 may have armed it already."""
    return draft.character(actor).is_armed(key) or invoke(draft, actor, key)


def invoke(draft: Draft, actor: int, key: str) -> bool:
    """Pay for an ability and apply it to its user. False if 驱散 cancels it."""
    player = draft.player(actor)
    used = activate(player.character, draft.settings, key)
    ability = abilities(player.character)[key]
    if reason := barred(player, ability, fighting=draft.fight_of(actor) is not None):
        raise RuleError(reason)
    _tell_watchers(draft, player, ability)
    name = draft.name(actor)
    if not player.character.is_armed("dispel") or ability.rank is Rank.S:
        draft.put(actor, used)
        draft.tell(actor, msg("{name} uses {skill}.", name=name, skill=ability.name))
        return True
    draft.put(actor, use_up(count_use(player.character, key), "dispel"), sp=used.sp)
    if draft.fight_of(actor):
        lock(draft, actor, key)
    draft.tell(
        actor, msg("{name} uses {skill}, but it is dispelled.", name=name, skill=ability.name)
    )
    return False


def barred(player: Player, ability: Ability, *, fighting: bool) -> Text | None:
    """What the game, and not the character, has against an ability."""
    if ability.key in player.locked:
        return msg("{skill} is dispelled for now.", skill=ability.name)
    # Only company that they know of counts: a refusal would give away anyone else.
    if ability.key == "hazy_moon" and player.sees:
        return msg("{skill} can only be used alone.", skill=ability.name)
    if ability.key == "raid" and fighting:
        return msg("{skill} cannot be used in a fight.", skill=ability.name)
    return None


def lock(draft: Draft, player: int, key: str) -> None:
    """Each of their turns that ends takes off one entry, and this turn does not count."""
    fight = draft.fight_of(player)
    turns = 2 if fight and player in fight.turn else 1
    others = tuple(each for each in draft.player(player).locked if each != key)
    draft.change(player, locked=others + (key,) * turns)


def secret_abilities(character: Character) -> tuple[str, ...]:
    """希望, 魔王 and what the GM wrote for them stay secret even from 分析演算."""
    return (*SECRET_SKILLS, *(t.key for t in character.talents if t.skill in SECRET_SKILLS))


def _tell_watchers(draft: Draft, player: Player, ability: Ability) -> None:
    if ability.key in secret_abilities(player.character):
        return
    if watchers := [each.id for each in draft.living_in(player.area) if each.watching == player.id]:
        draft.show(
            lambda view: msg(
                "Analysis shows that {name} uses {skill}: {description}",
                name=view.who(player.id),
                skill=ability.name,
                description=ability.description,
            ),
            watchers,
        )
