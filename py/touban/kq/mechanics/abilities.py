"""Using a skill or a talent: its cost, its limits and what it does to its own user."""

from msgspec import Struct
from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq.build import DISCOUNT, LOWEST_SP
from touban.kq.character import Character, clamp_count, clamp_hundredths
from touban.kq.effects import HUNDREDTHS, Power, Rank
from touban.kq.mechanics.buffs import arm
from touban.kq.mechanics.costs import inability
from touban.kq.mechanics.health import heal
from touban.kq.mechanics.modifiers import talent_rank
from touban.kq.settings import Settings
from touban.kq.skills import SKILLS
from touban.kq.skills.skill import Skill, cost_in_words
from touban.text import Text, msg, verbatim


class Ability(Struct, frozen=True):
    """A skill or talent as one character has it: `power` holds their own cost and limits."""

    key: str
    name: Text
    description: Text
    rank: Rank
    power: Power
    skill: Skill | None = None

    @property
    def aimed(self) -> bool:
        """Tell whether using it takes a target or a choice."""
        return self.skill is not None and self.skill.aimed

    @property
    def offered(self) -> bool:
        """Tell whether it can only be used when the rules offer it."""
        return self.skill is not None and self.skill.offered

    @property
    def passive(self) -> bool:
        """Tell whether it works without being used."""
        return self.skill.passive if self.skill else self.power.sp is None

    @property
    def cost(self) -> Text:
        """Say what it costs to use, or that it is passive."""
        return (self.skill and self.skill.stated_cost) or cost_in_words(self.power)


def abilities(character: Character) -> dict[str, Ability]:
    """List a character's skills and talents by key, each with their own cost and limits."""
    found: dict[str, Ability] = {
        skill: _skill_ability(character, skill) for skill in character.build.skills
    }
    for talent in character.talents:
        rank = talent_rank(talent)
        buffs = tuple(
            replace(buff, key=talent.key, name=talent.name, rank=rank)
            for buff in talent.power.buffs
        )
        power = replace(talent.power, buffs=buffs)
        name, note = verbatim(talent.name), verbatim(talent.note)
        found[talent.key] = Ability(talent.key, name, note, rank, power)
    return found


def uses_left(character: Character, ability: Ability) -> int | None:
    """Count the uses that an ability has left now, or give None if it has no limit."""
    used, power = character.used(ability.key), ability.power
    limits = ((power.per_round, used.this_round), (power.per_game, used.this_game))
    return min((max(0, limit - spent) for limit, spent in limits if limit), default=None)


def refusal(character: Character, settings: Settings, ability: Ability) -> Text | None:
    """Say why an ability cannot be used now, as far as its user's own state decides."""
    power, name = ability.power, ability.name
    if power.sp is None:
        return msg("{skill} is passive: it works without being used.", skill=name)
    if reason := inability(character, settings):
        return reason
    if uses_left(character, ability) == 0:
        return msg("{skill} has no uses left.", skill=name)
    # Judged as the player would, or the refusal would tell of a secret buff or an unheard roll.
    shown = [buff for buff in power.buffs if not buff.secret]
    armed = [replace(buff, unseen=0) for buff in character.armed]
    if shown and all(buff in armed and not buff.stacks for buff in shown):
        return msg("{skill} is already armed.", skill=name)
    if power.sp > character.sp:
        return msg(
            "{skill} costs {sp} SP, with {left} left.", skill=name, sp=power.sp, left=character.sp
        )
    skill = ability.skill
    if skill and skill.in_hand and not character.in_hand(skill.in_hand.kinds):
        return skill.in_hand.refusal
    return skill.refuses(character) if skill and skill.refuses else None


def activate(character: Character, settings: Settings, key: str) -> Character:
    """Pay for an ability and apply what concerns its user. The rest is for the GM's game."""
    ability = abilities(character).get(key)
    if ability is None:
        raise RuleError(msg("{name} does not have that skill.", name=character.name))
    if reason := refusal(character, settings, ability):
        raise RuleError(reason)
    character = pay_sp(character, ability)
    if ability.skill and ability.skill.on_use:
        character = ability.skill.on_use(character, settings)
    return grant(character, settings, ability.power)


def pay_sp(character: Character, ability: Ability) -> Character:
    """Take an ability's SP, and one of its uses."""
    return replace(count_use(character, ability.key), sp=character.sp - (ability.power.sp or 0))


def count_use(character: Character, key: str) -> Character:
    """Count one use of an ability, for this round and for the game."""
    use = character.used(key)
    use = replace(
        use, this_round=clamp_count(use.this_round + 1), this_game=clamp_count(use.this_game + 1)
    )
    return replace(character, uses=(*(each for each in character.uses if each.key != key), use))


def take_damage(character: Character, settings: Settings, hundredths: int) -> Character:
    """Take the damage of an attack or a trap. Unlike other loss of HP, skills can answer it."""
    if hundredths <= 0:
        return character
    taken = clamp_hundredths(hundredths)
    character = replace(character, hp=max(0, character.hp - taken), last_damage=taken)
    for survive in character.hooks(lambda each: each.at_zero_hp):
        character = character if character.hp else survive(character, settings)
    return character


def grant(character: Character, settings: Settings, power: Power) -> Character:
    """Give a power's buffs, HP and action points."""
    character = heal(arm(character, *power.buffs), settings, power.gain_hp * HUNDREDTHS)
    return replace(character, ap=clamp_count(character.ap + power.gain_ap))


def _skill_ability(character: Character, skill_id: str) -> Ability:
    skill = SKILLS[skill_id]
    power = skill.power
    if power.sp and skill_id in character.build.discounts:
        power = replace(power, sp=max(LOWEST_SP, power.sp - DISCOUNT))
    if skill.uses_a_round:
        power = replace(power, per_round=max(1, skill.uses_a_round(character.build)))
    return Ability(skill_id, skill.name, skill.description, skill.rank, power, skill)
