"""Moves without dice: whole-turn declarations, stances, first aid and getting up."""

from msgspec.structs import replace

from touban.d2.fight.move import Arms, Ask, Attempt, Hook, Move, MoveGroup, Takes, Targets
from touban.d2.fight.moves.attacks import POLEARM, arms_length
from touban.d2.fight.scene import Scene
from touban.d2.fight.turns.economy import PLAN_NAMES
from touban.d2.mechanics.death import stabilise, why_not_dying
from touban.d2.mechanics.harm import bandage, why_no_bandage
from touban.d2.mechanics.reserves import take_breather
from touban.d2.stats import MAX_WORDS
from touban.d2.statuses.conditions import CONDITIONS
from touban.d2.statuses.stances import STANCES
from touban.d2.statuses.states import Condition, Stance
from touban.d2.turn import Plan
from touban.text import Text, msg, msg_in


def _gives(*conditions: Condition) -> Hook:
    def give(scene: Scene, attempt: Attempt) -> None:
        for condition in conditions:
            scene.afflict(attempt.actor.id, condition)

    return give


def _whole_turn(plan: Plan, summary: Text) -> Move:
    return Move(
        id=plan.value,
        name=PLAN_NAMES[plan],
        summary=summary,
        group=MoveGroup.TURNS,
        takes=Takes.TURN,
        plan=plan,
    )


def _posture(condition: Condition) -> Move:
    rule = CONDITIONS[condition]
    still = _whole_turn(Plan.STILL, rule.summary)
    return replace(still, id=condition.value, name=rule.name, after=_gives(condition))


def _give_up_reaction(scene: Scene, attempt: Attempt) -> None:
    scene.edit(attempt.actor.id, reacted=scene.encounter.begun)


def _breathe(scene: Scene, attempt: Attempt) -> None:
    _give_up_reaction(scene, attempt)
    scene.apply(attempt.actor.id, take_breather(attempt.character, scene.encounter.settings))


def _wait(scene: Scene, attempt: Attempt) -> None:
    scene.edit_turn(attempt.actor.id, open=False, trigger=attempt.act.note.strip()[:MAX_WORDS])


def _aim(scene: Scene, attempt: Attempt) -> None:
    scene.edit(attempt.actor.id, aiming_at=attempt.targets[0].id)
    _gives(Condition.AIMING, Condition.AIMED)(scene, attempt)


TURN_MOVES = (
    replace(_whole_turn(Plan.FULL_ATTACK, msg("Do not move, and attack twice.")), when_held=True),
    _posture(Condition.FULL_DEFENCE),
    _posture(Condition.FULL_EVASION),
    _whole_turn(Plan.FULL_MOVE, msg("Move twice as far, and do nothing else but charge.")),
    replace(
        _whole_turn(
            Plan.WITHDRAW,
            msg("Move away without inviting opportunity attacks. You have no action or reaction."),
        ),
        after=_give_up_reaction,
    ),
    replace(
        _whole_turn(
            Plan.READY,
            msg(
                "Hold your turn for a trigger that you name, and act a moment ahead of it. With "
                "no trigger, the turn is lost."
            ),
        ),
        asks=(Ask.NOTE,),
        after=_wait,
    ),
    replace(
        _whole_turn(
            Plan.BREATHER,
            msg("Regain physical, magic and precision. You may only dodge and move half as far."),
        ),
        after=_breathe,
    ),
    replace(  # 架槍
        _posture(Condition.BRACED), id="brace", name=msg("Brace a spear"), arms=POLEARM
    ),
    replace(  # 屏息瞄準
        _posture(Condition.AIMED),
        id="aim",
        name=msg("Take careful aim"),
        arms=Arms(lambda weapon: not weapon.is_melee, msg("Needs a ranged weapon.")),
        targets=Targets.ONE,
        reach=lambda _: None,
        provokes=True,
        after=_aim,
    ),
)


def _stance_move(stance: Stance) -> Move:
    rule, leaves = STANCES[stance], stance is Stance.NONE

    def allowed(attempt: Attempt) -> Text | None:
        if attempt.character.stance is not stance:
            return rule.why_not(attempt.character)
        return msg("Not in a stance.") if leaves else msg("Already in this stance.")

    return Move(
        id=f"stance.{stance}",
        name=msg("Leave the stance") if leaves else rule.name,
        summary=rule.summary,
        group=MoveGroup.STANCES,
        takes=Takes.NOTHING if leaves else Takes.ACTION,
        needs=(allowed,),
        when_held=leaves,
        after=lambda scene, attempt: scene.edit(
            attempt.actor.id, character=replace(attempt.character, stance=stance)
        ),
    )


STANCE_MOVES = tuple(map(_stance_move, Stance))


def _is_prone(attempt: Attempt) -> Text | None:
    if attempt.character.layers(Condition.PRONE):
        return None
    return msg("{name} is not prone.", name=attempt.actor.label)


def _bandage(scene: Scene, attempt: Attempt) -> None:
    scene.apply(attempt.targets[0].id, bandage(attempt.targets[0].character))


def _rescue(scene: Scene, attempt: Attempt) -> None:
    scene.apply(attempt.targets[0].id, stabilise(attempt.targets[0].character))


_STAND = Move(
    id="stand",
    name=msg("Get up, using the move"),
    summary=msg("Getting up takes either your move or your action."),
    group=MoveGroup.OTHER,
    takes=Takes.MOVEMENT,
    needs=(_is_prone,),
    after=lambda scene, attempt: scene.relieve(attempt.actor.id, Condition.PRONE),
)

_BANDAGE = Move(  # 包紮
    id="bandage",
    name=msg_in("move", "Bandage"),
    summary=msg("Stop the bleeding and burns of yourself or a neighbour."),
    group=MoveGroup.OTHER,
    provokes=True,
    targets=Targets.ONE,
    on_self=True,
    finds_targets=lambda attempt: [attempt.actor],
    target_needs=(lambda _, target: why_no_bandage(target.character),),
    reach=arms_length,
    after=_bandage,
)

OTHER_MOVES = (
    _STAND,
    replace(_STAND, id="stand_as_action", name=msg("Get up, using the action"), takes=Takes.ACTION),
    _BANDAGE,
    replace(
        _BANDAGE,
        id="rescue",
        name=msg("Help the dying"),
        summary=msg("Stop a neighbour’s death saves or countdown."),
        on_self=False,
        finds_targets=None,
        target_needs=(lambda _, target: why_not_dying(target.character),),
        after=_rescue,
    ),
    Move(
        id="other",
        name=msg("Another action"),
        summary=msg("Anything else that takes the action, such as setting a trap."),
        group=MoveGroup.OTHER,
        asks=(Ask.NOTE,),
        provokes=True,
    ),
)
