"""The luck tree (运)."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from touban.dice.pool import Modifier
from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.kq.effects import (
    HUNDREDTHS,
    MAX_AMOUNT,
    Buff,
    Case,
    Clock,
    Effect,
    Note,
    Power,
    Rank,
    Recipient,
    Situation,
    Stat,
    Trigger,
)
from touban.kq.game.commands.players import Act
from touban.kq.settings import DIE, Attribute
from touban.kq.skills import engine
from touban.kq.skills.memos import Memo, MemoKind, Moment
from touban.kq.skills.skill import (
    FOE,
    FROM_POWER,
    MATE,
    ME,
    PASSIVE,
    USE,
    Blank,
    Hooks,
    Skill,
    SkillCommand,
    Waits,
    Whom,
    arming,
    heading,
    lasting,
)
from touban.text import Text, msg, msg_in, verbatim

if TYPE_CHECKING:
    from touban.kq.character import Character
    from touban.kq.game.draft import Draft
    from touban.kq.game.luck import Initial
    from touban.kq.game.state import Player

_named = heading(Attribute.LUCK)

GOOD_UP_TO, BAD_UP_TO = 50, 70  # One d100 settles each gamble.


def _gamble(
    draft: Draft, holder: int, skill: Skill, *, good: int, bad: int, neither: int = 0
) -> Procedure[int]:
    """Use up an armed gamble, and return the one of its three results that the d100 gives."""
    face = yield from draft.secret_roll(skill.id, skill.name, holder, 100)
    draft.put(holder, engine.buffs.use_up(draft.character(holder), skill.id))
    if face <= GOOD_UP_TO:
        return good
    return bad if face <= BAD_UP_TO and not _take_gift(draft, holder, "luck") else neither


def _shift(
    draft: Draft,
    player: int,
    skill: Skill,
    amount: int,
    *,
    clock: Clock = Clock.ROUND,
    stacks: bool = False,
    secret: bool = True,
) -> None:
    """Change a player's next initial RP, which most often they must not know of."""
    effect = Effect(Stat.INITIAL, max(-MAX_AMOUNT, min(MAX_AMOUNT, amount)))
    buff = Buff(skill.id, (effect,), clock=clock, stacks=stacks, secret=secret)
    draft.put(player, engine.buffs.arm(draft.character(player), buff))


def _note_loss(draft: Draft, actor: int, target: int, loss: int) -> None:
    names = {"name": draft.name(actor), "target": draft.name(target)}
    draft.note(
        msg("{name} secretly takes {n} from the next initial RP of {target}.", n=loss, **names)
    )


BLESSED = Skill(
    *_named(1, "blessed", "幸运加护", msg_in("skill", "Blessed")),
    msg(
        "Every RP that concerns you moves {initial} your way, attacks on you included.",
        **FROM_POWER,
    ),
    lasting(
        Effect(Stat.INITIAL, 10),
        Effect(Stat.INITIAL, -10, reach=Recipient.ATTACKER),
        Effect(Stat.ENCOUNTER, 10),
        Effect(Stat.TRAP_EVADE, 10),
        Effect(Stat.TURN_ORDER, 10),
    ),
)


BREAK_LESS, BREAK_MORE = 50, 150  # Per cent of the damage


def _gamble_on_damage(draft: Draft, victim: int, damage: Fraction) -> Procedure[Fraction]:
    percent = yield from _gamble(
        draft, victim, LUCKY_BREAK, good=BREAK_LESS, bad=BREAK_MORE, neither=100
    )
    draft.note(msg("Lucky Break leaves {n}% of the damage.", n=percent))
    return damage * percent / 100


LUCKY_BREAK = Skill(
    *_named(1, "lucky_break", "幸运机会", msg_in("skill", "Lucky Break")),
    msg(
        "The next damage that you take has a {good}% chance to fall to {less}% and a {bad}% "
        "chance to grow to {more}%.",
        less=BREAK_LESS,
        more=BREAK_MORE,
        good=GOOD_UP_TO,
        bad=BAD_UP_TO - GOOD_UP_TO,
    ),
    arming(0, Buff("lucky_break", clock=Clock.NEVER), per_round=3),
    armed=Hooks(changes_damage=_gamble_on_damage),
)


FORK_GAIN, FORK_LOSS = 100, -200


def _fork_odds(player: Player) -> tuple[tuple[int, int], ...]:
    loss = 0 if _unused_gifts(player, "luck") else FORK_LOSS
    return (FORK_GAIN, GOOD_UP_TO), (loss, BAD_UP_TO - GOOD_UP_TO), (0, 100 - BAD_UP_TO)


def _gamble_on_roll(draft: Draft, holder: int) -> Procedure[tuple[Modifier, ...]]:
    amount = yield from _gamble(draft, holder, FORK_OF_FATE, good=FORK_GAIN, bad=FORK_LOSS)
    return (Modifier(engine.reasons.held_by(FORK_OF_FATE.name, draft.player(holder)), amount),)


FORK_OF_FATE = Skill(
    *_named(1, "fork_of_fate", "命运分岔", msg_in("skill", "Fork of Fate")),
    msg(
        "The next roll that concerns you has a {good}% chance to move {gain} your way and a "
        "{bad}% chance to move {loss} against you.",
        good=GOOD_UP_TO,
        gain=FORK_GAIN,
        bad=BAD_UP_TO - GOOD_UP_TO,
        loss=-FORK_LOSS,
    ),
    arming(0, Buff("fork_of_fate"), per_round=3),
    armed=Hooks(sways_roll=_gamble_on_roll, sway_odds=_fork_odds),
)


DEVOURED = 30


class Devour(Act, frozen=True):
    """命灵吞噬"""

    target: int


def _devour(draft: Draft, command: Devour) -> None:
    actor, target = command.actor, command.target
    engine.sight.require_seen(draft, actor, target)
    if engine.invoking.invoke(draft, actor, DEVOUR_FATE.id):
        _shift(draft, actor, DEVOUR_FATE, DEVOURED, stacks=True, secret=False)
        _shift(draft, target, DEVOUR_FATE, -DEVOURED, stacks=True)
        _note_loss(draft, command.actor, target, DEVOURED)


DEVOUR_FATE = Skill(
    *_named(2, "devour_fate", "命灵吞噬", msg_in("skill", "Devour Fate")),
    msg(
        "Take {rp} initial RP from someone acting in your area, for your own next action.",
        rp=DEVOURED,
    ),
    Power(sp=3),
    waits=Waits.ACTION,
    on_sheet=lambda _: {"": (USE, Devour(ME, FOE))},
    commands=(SkillCommand(Devour, _devour),),
)


SIXTH_SENSE = Skill(
    *_named(2, "sixth_sense", "第六感", msg_in("skill", "Sixth Sense")),
    msg(
        "Against an ambush, betrayal, trap or ranged attack, you and your teammates here have "
        "+{evade} to evade and a {negate}% chance to be unharmed.",
        **FROM_POWER,
    ),
    Power(
        (
            Effect(Stat.EVADE, 30, (Case.SURPRISE, Case.RANGED), reach=Recipient.PARTY),
            Effect(Stat.TRAP_EVADE, 30, reach=Recipient.PARTY),
            Effect(Stat.NEGATE, 30, (Case.SURPRISE, Case.RANGED, Case.TRAP), reach=Recipient.PARTY),
        ),
        per_round=2,
    ),
)


# With the share, in per cent
HEIR = MemoKind("heir", ends=(Moment.NIGHTFALL,), on_sheet=msg_in("skill", "Bequeath Fate"))


class Bequeath(Act, frozen=True):
    """命运继承"""

    target: int
    percent: Annotated[int, Meta(ge=1, le=100)] = 50


def _bequeath(draft: Draft, command: Bequeath) -> None:
    engine.sight.require_seen(draft, command.actor, command.target)
    if not 1 <= command.percent <= 100:
        raise RuleError(msg("The share must be from 1% to 100%."))
    if engine.invoking.invoke(draft, command.actor, BEQUEATH_FATE.id):
        HEIR.clear(draft, command.actor)
        HEIR.add(draft, command.actor, command.target, command.percent)


def _share(player: Player, initial: int) -> int:
    return sum(max(0, initial) * heir.amount // 100 for heir in HEIR.on(player))


def _hand_over_share(draft: Draft, holder: int, actor: int, initial: Initial) -> Initial:
    for heir in HEIR.on(draft.player(holder)) if holder == actor else ():
        share = _share(draft.player(holder), initial.total)
        HEIR.clear(draft, holder)
        _shift(draft, heir.about, BEQUEATH_FATE, share)
        initial = replace(initial, reasons=(*initial.reasons, Modifier(BEQUEATH_FATE.name, -share)))
    return initial


BEQUEATH_FATE = Skill(
    *_named(2, "bequeath_fate", "命运继承", msg_in("skill", "Bequeath Fate")),
    msg(
        "Hand a share of your next initial RP to someone in your area, for their action after "
        "yours."
    ),
    Power(sp=3),
    held=Hooks(after_action_roll=_hand_over_share, loss_odds=_share),
    waits=Waits.ACTION,
    on_sheet=lambda _: {
        way: (verbatim(f"{percent}%"), Bequeath(ME, MATE, percent))
        for way, percent in {"quarter": 25, "": 50, "most": 75, "all": 100}.items()
    },
    commands=(
        SkillCommand(Bequeath, _bequeath, asks={"percent": Blank(msg("Share, in per cent"))}),
    ),
)


BEYOND_BELOW = 50


def _offer_second_die(draft: Draft, roller: int, die: int) -> Procedure[tuple[Modifier, ...]]:
    """Ask the roller, who has seen the die, unless a standing order answers for them."""
    player, name = draft.player(roller), BEYOND_FATE.name
    if die >= BEYOND_BELOW or engine.invoking.unusable(draft, player, BEYOND_FATE.id):
        return ()
    if player.standing.second_die_below is None:
        question = msg("{skill}: the die shows {n}", skill=name, n=die)
        answers = {False: msg("Keep it"), True: msg("Add a second die")}
        wanted = yield from draft.ask("second_die", question, roller, answers)
    else:
        wanted = die < player.standing.second_die_below
    if not wanted or not engine.invoking.invoke(draft, roller, BEYOND_FATE.id):
        return ()
    return (yield from _second_die(draft, roller, die))


def _second_die_unasked(draft: Draft, roller: int, die: int) -> Procedure[tuple[Modifier, ...]]:
    """Follow the roller's standing order alone. A pending Dispel stops the die, and waits on."""
    player = draft.player(roller)
    wanted = die < min(BEYOND_BELOW, player.standing.second_die_below or 0)
    cancelled = player.character.hooks(lambda each: each.cancels_ability)
    if not wanted or cancelled or engine.invoking.unusable(draft, player, BEYOND_FATE.id):
        return ()
    return (yield from _second_die(draft, roller, die))


def _pay_for_second_die(draft: Draft, roller: int, reasons: tuple[Modifier, ...]) -> None:
    if any(each.source == BEYOND_FATE.name for each in reasons):
        engine.invoking.invoke(draft, roller, BEYOND_FATE.id)


def _second_die(draft: Draft, roller: int, die: int) -> Procedure[tuple[Modifier, ...]]:
    name = BEYOND_FATE.name
    more = yield from draft.secret_roll(BEYOND_FATE.id, name, roller)
    if die + more > DIE:
        more = DIE - die if _take_gift(draft, roller, "luck") else 1 - die
    return (Modifier(name, more),)


def _faces_with_second_die(draft: Draft, player: Player) -> list[int] | None:
    """Count the pairs of dice that end on each face. A player who is asked takes the second."""
    if engine.invoking.unusable(draft, player, BEYOND_FATE.id):
        return None
    ordered = player.standing.second_die_below
    low = max(0, min(BEYOND_BELOW, BEYOND_BELOW if ordered is None else ordered) - 1)
    ways = [DIE * (face > low) + min(low, face - 1) for face in range(1, DIE + 1)]
    ways[-1 if _unused_gifts(player, "luck") else 0] += low * (low + 1) // 2  # The sums past 200
    return ways


BEYOND_FATE = Skill(
    *_named(3, "beyond_fate", "超越命运", msg_in("skill", "Beyond Fate")),
    msg(
        "When a die shows under {below}, you may add a second one. A sum over {die} counts as 1.",
        below=BEYOND_BELOW,
        die=DIE,
    ),
    Power(sp=0, per_round=3, per_game=20),
    held=Hooks(
        after_die=_offer_second_die,
        after_trap_die=_second_die_unasked,
        on_trap_sprung=_pay_for_second_die,
        face_odds=_faces_with_second_die,
    ),
    offered=True,
)


DOOMED = 100


class Doom(Act, frozen=True):
    """命运毁灭"""

    target: int


def _doom(draft: Draft, command: Doom) -> None:
    target = draft.player(command.target).id
    if engine.invoking.invoke(draft, command.actor, DOOM.id):
        _shift(draft, target, DOOM, -DOOMED, clock=Clock.NEVER)
        _note_loss(draft, command.actor, target, DOOMED)


DOOM = Skill(
    *_named(3, "doom", "命运毁灭", msg_in("skill", "Doom")),
    msg("Any one player, anywhere, loses {rp} from their next initial RP.", rp=DOOMED),
    Power(sp=5),
    waits=Waits.INITIAL_RP,
    on_sheet=lambda _: {"": (USE, Doom(ME, FOE))},
    commands=(SkillCommand(Doom, _doom, whom=Whom.ANYONE),),
)


MOST_GIFTS = 2
STAR_HP, STAR_SP = 6 * HUNDREDTHS, 3
DEBT_HP, DEBT_SP, DEBT_ROLLS = 10 * HUNDREDTHS, 8, 2
StarGift: TypeAlias = Literal["hp", "sp", "luck", "trap"]
_GIFTS = {
    "hp": msg(
        "{hp} HP (costs {debt} if the bond breaks)",
        hp=STAR_HP // HUNDREDTHS,
        debt=DEBT_HP // HUNDREDTHS,
    ),
    "sp": msg("{sp} SP (costs {debt} if the bond breaks)", sp=STAR_SP, debt=DEBT_SP),
    "luck": msg("One luck skill cannot backfire (costs {n} rolls of 1)", n=DEBT_ROLLS),
    "trap": msg("One harmless trap (costs a trap of the GM’s)"),
}
# These two are about the teammate, and their word is a gift.
OWED = MemoKind("gift_owed", ends=(Moment.DIES,), on_sheet=msg("Lucky Star: bound to a teammate"))
UNUSED = MemoKind(
    "gift_unused",
    ends=(Moment.DIES, Moment.NIGHTFALL),
    on_sheet=msg("Lucky Star: an unused gift"),
    ends_unheard=True,
)
FORCED_ONES = MemoKind(  # With how many are left
    "forced_ones",
    badge=msg("Next roll counts as 1"),
    on_sheet=msg("Lucky Star: rolls that count as 1"),
)
OWES_TRAP = MemoKind("owes_trap", ends=(Moment.GM_TRAP,), badge=msg("Owes a trap"))


class LuckyStar(Act, frozen=True):
    """幸运星"""

    target: int
    gifts: tuple[StarGift, ...]


def _bind(draft: Draft, command: LuckyStar) -> None:
    actor, gifts = command.actor, tuple(dict.fromkeys(command.gifts))
    mate = next(iter(OWED.about(draft.player(actor))), command.target)
    if (
        command.target not in engine.teams.allies(draft, actor)
        or not draft.player(command.target).alive
    ):
        raise RuleError(msg("Lucky Star needs a living teammate."))
    if mate != command.target:
        raise RuleError(msg("Lucky Star is bound to {name} already.", name=draft.name(mate)))
    if not 1 <= len(gifts) <= MOST_GIFTS:
        raise RuleError(msg("Choose one or two gifts."))
    if not engine.invoking.invoke(draft, actor, LUCKY_STAR.id):
        return
    if "hp" in gifts:
        draft.put(actor, engine.health.heal(draft.character(actor), draft.settings, STAR_HP))
    if "sp" in gifts:
        draft.put(actor, engine.health.change_sp(draft.character(actor), draft.settings, STAR_SP))
    for gift in gifts:
        OWED.add(draft, actor, mate, word=gift)
        if gift in ("luck", "trap"):
            UNUSED.add(draft, actor, mate, word=gift)


def _unused_gifts(player: Player, gift: StarGift) -> list[Memo]:
    return [each for each in UNUSED.on(player) if each.word == gift]


def _take_gift(draft: Draft, holder: int, gift: StarGift) -> bool:
    """Use this round's gift of 幸运星, if there is one."""
    unused = _unused_gifts(draft.player(holder), gift)
    if not unused:
        return False
    draft.forget(holder, unused.__contains__)
    draft.note(msg("Lucky Star spares {name}.", name=draft.name(holder)))
    return True


def _collect_debts(draft: Draft, holder: int) -> None:
    """Call in the gifts once the teammate is dead or gone."""
    player = draft.player(holder)
    bonds = OWED.on(player)
    if not bonds or not player.alive:
        return
    owed, name = {each.word for each in bonds}, draft.name(holder)
    mate = draft.players.get(bonds[0].about)
    if mate and mate.alive and engine.state.allied(player, mate):
        return
    character = engine.health.lose_hp(player.character, DEBT_HP if "hp" in owed else 0)
    character = engine.health.change_sp(character, draft.settings, -DEBT_SP if "sp" in owed else 0)
    draft.put(holder, character)
    draft.forget(holder, lambda memo: memo.key in (OWED.key, UNUSED.key))
    text = msg(
        "Lucky Star is broken, and leaves {name} at {hp} HP and {sp} SP.",
        name=name,
        hp=engine.upkeep.shown(character.hp),
        sp=character.sp,
    )
    draft.tell(player.id, text)
    if "luck" in owed:
        FORCED_ONES.clear(draft, holder)
        FORCED_ONES.add(draft, holder, amount=DEBT_ROLLS)
        draft.tell(player.id, msg("The next two action rolls of {name} count as 1.", name=name))
    if "trap" in owed:
        OWES_TRAP.add(draft, holder)
        draft.note(msg("{name} must suffer a trap of the GM’s.", name=name), warning=True)


def _remind_of_trap(draft: Draft, holder: int) -> None:
    if (player := draft.player(holder)).alive and OWES_TRAP.on(player):
        draft.note(msg("{name} must suffer a trap of the GM’s.", name=player.name), warning=True)


def _pay_with_a_one(
    draft: Draft, actor: int, situation: Situation, target: int
) -> tuple[Modifier, ...]:
    owed = sum(each.amount for each in FORCED_ONES.on(draft.player(actor)))
    if not owed:
        return ()
    FORCED_ONES.clear(draft, actor)
    if owed > 1:
        FORCED_ONES.add(draft, actor, amount=owed - 1)
    found = engine.reasons.gather(draft, actor, Stat.INITIAL, situation, target=target)
    supreme = engine.modifiers.settle(source for source in found if source.rank is Rank.S)
    return (Modifier(LUCKY_STAR.name, 1), *supreme)


LUCKY_STAR = Skill(
    *_named(3, "lucky_star", "幸运星", msg_in("skill", "Lucky Star")),
    msg(
        "Bind yourself to a teammate and take up to {most} gifts: {hp} HP, {sp} SP, one luck "
        "skill that cannot backfire, or one harmless trap. If you part or they die, each gift is "
        "called in: the HP costs {debt_hp}, the SP costs {debt_sp}, the skill turns your next "
        "{rolls} rolls into ones, and the trap is repaid with one of the GM’s.",
        most=MOST_GIFTS,
        rolls=DEBT_ROLLS,
        hp=STAR_HP // HUNDREDTHS,
        sp=STAR_SP,
        debt_hp=DEBT_HP // HUNDREDTHS,
        debt_sp=DEBT_SP,
    ),
    Power(sp=0, per_round=1),
    held=Hooks(
        fixes_roll=_pay_with_a_one,
        at={
            Moment.TRAPPED: lambda draft, holder: _take_gift(draft, holder, "trap"),
            Moment.COMMAND_ENDS: _collect_debts,
            Moment.NIGHTFALL: _remind_of_trap,
        },
    ),
    on_sheet=lambda _: {
        "": (msg("Other gifts"), LuckyStar(ME, MATE, ("luck", "trap"))),
        "hp": (msg_in("kq", "HP"), LuckyStar(ME, MATE, ("hp",))),
        "sp": (msg_in("kq", "SP"), LuckyStar(ME, MATE, ("sp",))),
        "both": (msg("HP and SP"), LuckyStar(ME, MATE, ("hp", "sp"))),
    },
    commands=(
        SkillCommand(
            LuckyStar,
            _bind,
            whom=Whom.TEAMMATE,
            asks={"gifts": Blank(msg("Gifts (one or two)"), _GIFTS, many=True)},
        ),
    ),
    voice={
        "The next two action rolls of {name} count as 1.": msg(
            "Your next two action rolls count as 1."
        )
    },
)


_FAVOURS = {
    "boon": msg("A stroke of luck, as the GM describes it"),
    "strike": msg("The next attack has initial RP {die}", die=DIE),
    "miss": msg("The next attack on them misses"),
}


class Favour(Act, frozen=True):
    """神之眷顾: a boon in the GM's words, or one of its two uses in a fight."""

    use: Literal["boon", "strike", "miss"] = "boon"
    text: Note = ""

    @property
    def needs_fight(self) -> bool:
        """Tell whether one of the uses in a fight is chosen."""
        return self.use != "boon"


def _favour(draft: Draft, command: Favour) -> None:
    actor = command.actor
    if command.use == "boon" and not command.text:
        raise RuleError(msg("Describe the stroke of luck."))
    if command.needs_fight:
        engine.turn_order.current_fight(draft, actor)
    if not engine.invoking.invoke(draft, actor, DIVINE_FAVOUR.id):
        return
    if command.use == "boon":
        draft.tell(actor, msg("A stroke of luck: {text}", text=command.text))
    else:
        trigger = Trigger.ATTACK if command.use == "strike" else Trigger.DEFENCE
        draft.put(
            actor,
            engine.buffs.arm(draft.character(actor), Buff(DIVINE_FAVOUR.id, spent_by=(trigger,))),
        )


def _favoured(character: Character, trigger: Trigger) -> bool:
    return any(b.key == DIVINE_FAVOUR.id and trigger in b.spent_by for b in character.armed)


def _strike_true(
    draft: Draft, actor: int, situation: Situation, _target: int
) -> tuple[Modifier, ...]:
    strikes = situation and _favoured(draft.character(actor), Trigger.ATTACK)
    return (Modifier(DIVINE_FAVOUR.name, DIE),) if strikes else ()


def _turn_aside(character: Character) -> Text | None:
    return DIVINE_FAVOUR.name if _favoured(character, Trigger.DEFENCE) else None


def _remind_gm(draft: Draft, holder: int) -> None:
    names = (draft.player(holder).name,)
    draft.note(msg("Divine Favour is due in the new round to: {names}.", names=names))


DIVINE_FAVOUR = Skill(
    *_named(4, "divine_favour", "神之眷顾", msg_in("skill", "Divine Favour")),
    msg(
        "The GM gives you a stroke of luck each round. In a fight you may take instead an attack "
        "at initial RP {die}, or one enemy attack that misses.",
        die=DIE,
    ),
    Power(sp=0, per_round=1),
    held=Hooks(fixes_roll=_strike_true, forces_miss=_turn_aside, at={Moment.NEW_ROUND: _remind_gm}),
    on_sheet=lambda _: {
        "": (msg("The GM’s gift"), Favour(ME, "boon", "…")),
        "strike": (msg("For my attack"), Favour(ME, "strike")),
        "miss": (msg("Against an attack"), Favour(ME, "miss")),
    },
    commands=(
        SkillCommand(Favour, _favour, asks={"use": Blank(msg_in("kq", "Effect"), _FAVOURS)}),
    ),
    quotes=("A stroke of luck: {text}",),
    stated_cost=PASSIVE,
    gm_written=True,
)


def _keep_what_was_taken(draft: Draft, holder: int, _actor: int, initial: Initial) -> Initial:
    name = engine.reasons.held_by(LUCKY_AURA.name, draft.player(holder))
    if taken := -engine.modifiers.whole(each for each in initial.reasons if each.source == name):
        banks = (buff for buff in draft.character(holder).armed if buff.key == LUCKY_AURA.id)
        kept = sum(effect.amount for buff in banks for effect in buff.effects)
        _shift(draft, holder, LUCKY_AURA, kept + taken, clock=Clock.NEVER)
    return initial


LUCKY_AURA = Skill(
    *_named(4, "lucky_aura", "祥瑞体质", msg_in("skill", "Lucky Aura")),
    msg(
        "Everyone else who acts in your area loses {initial} initial RP. All that they lose is "
        "added to your next action.",
        **FROM_POWER,
    ),
    lasting(Effect(Stat.INITIAL, -20, reach=Recipient.OTHERS)),
    held=Hooks(after_action_roll=_keep_what_was_taken),
    waits=Waits.ACTION,
)
