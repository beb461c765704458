"""Using any skill or talent in company: others may watch it, cancel it or share in it."""

from collections.abc import Iterable

from touban.errors import RuleError
from touban.kq.game.commands.players import UseSkill
from touban.kq.game.draft import Draft
from touban.kq.game.events import who
from touban.kq.game.state import Player
from touban.kq.mechanics.abilities import abilities, activate, pay_sp, refusal
from touban.kq.mechanics.buffs import arm
from touban.text import Text, msg


def use_skill(draft: Draft, command: UseSkill) -> None:
    """Use one ability that takes no choice."""
    use_plain(draft, command.actor, (command.skill,))


def use_plain(draft: Draft, actor: int, keys: Iterable[str]) -> None:
    """Use abilities that take no choice, in order."""
    for key in keys:
        ability = abilities(draft.character(actor)).get(key)
        if ability and ability.offered:
            raise RuleError(msg("{skill} is offered once the die is seen.", skill=ability.name))
        if ability and ability.aimed:
            raise RuleError(msg("{skill} needs a target or a choice.", skill=ability.name))
        invoke(draft, actor, key)


def ensure_armed(draft: Draft, actor: int, key: str) -> bool:
    """Use a skill unless its buff is armed already, and tell whether it now is."""
    return draft.character(actor).is_armed(key) or invoke(draft, actor, key)


def invoke(draft: Draft, actor: int, key: str) -> bool:
    """Pay for an ability and apply it to its user. Return False if it is cancelled instead."""
    player = draft.player(actor)
    if reason := unusable(draft, player, key):
        raise RuleError(reason)
    ability = abilities(player.character)[key]
    for holder in draft.living_in(player.area):
        for watch in holder.character.hooks(lambda each: each.on_ability_nearby):
            watch(draft, holder.id, actor, ability)
    for cancels in player.character.hooks(lambda each: each.cancels_ability):
        if cancels(draft, actor, ability):
            draft.put(actor, pay_sp(draft.character(actor), ability))
            return False
    draft.put(actor, activate(player.character, draft.settings, key))
    draft.tell(actor, msg("{name} uses {skill}.", name=who(actor), skill=ability.name))
    for mate in draft.party(actor)[1:] if ability.skill and ability.skill.shared else ():
        draft.put(mate, arm(draft.character(mate), *ability.power.buffs))
        draft.tell(mate, msg("{name} gains {skill}.", name=who(mate), skill=ability.name))
    return True


def unusable(draft: Draft, player: Player, key: str) -> Text | None:
    """Say why a player cannot use an ability now, if so."""
    ability = abilities(player.character).get(key)
    if ability is None:
        return msg("{name} does not have that skill.", name=player.name)
    if reason := refusal(player.character, draft.settings, ability):
        return reason
    if key in player.locked:
        return msg("{skill} is dispelled for now.", skill=ability.name)
    return ability.skill.barred(draft, player) if ability.skill and ability.skill.barred else None
