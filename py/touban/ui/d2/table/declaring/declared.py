"""What the rules say about a move that is being declared."""

from fractions import Fraction
from functools import cached_property
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from touban.d2.fight import attempts
from touban.d2.fight.act import headline
from touban.d2.fight.attack.pools import Exchange, exchanges, guard_cost, is_flanking
from touban.d2.fight.commands import Act, Guard
from touban.d2.fight.move import GROUP_NAMES, Attempt, Move, MoveGroup, Targets
from touban.d2.fight.moves.holds import GRAPPLE, size_verdict
from touban.d2.fight.moves.table import moves_of
from touban.d2.fight.space.board import box_of, distance
from touban.d2.fight.space.walk import why_cannot_walk
from touban.d2.fight.state import Combatant, Encounter, Opening, Phase
from touban.d2.fight.turns.economy import why_no_time
from touban.d2.size import VERDICT_NAMES, Verdict, verdict_reason
from touban.d2.stats import Points
from touban.d2.statuses.conditions import why_cannot_act
from touban.dice.rolls import Roll
from touban.text import Text
from touban.typed import write_number
from touban.ui.d2.odds import has_odds

_FEWEST_TARGETS, _MOST_TARGETS = 3, 6
_OWN_MOVES = 4
# Offered without opening the list whenever they can be made, as they seldom can.
_TIMELY = ("struggle", "stand", "release", "bandage")


class Candidate(Struct, frozen=True):
    combatant: Combatant
    chosen: bool
    metres: str
    in_reach: bool


class Declared:
    """Unless targets were `chosen`, a move is aimed at a `favourite` or else the nearest foe.

    A friendly technique goes to the ally in reach who is worst hurt.
    """

    def __init__(
        self, encounter: Encounter, draft: Act, chosen: bool, favourite: int | None
    ) -> None:
        self.attempt = attempts.attempt_of(encounter, draft)
        self._near = _likely_targets(self.attempt)
        if not chosen and not self.attempt.move.finds_targets:
            suggested = replace(draft, targets=self._suggested(favourite))
            self.attempt = attempts.attempt_of(encounter, suggested)
        self.refusal = attempts.why_not(self.attempt)
        self.title = headline(self.attempt)

    def _suggested(self, favourite: int | None) -> tuple[int, ...]:
        attempt = self.attempt
        near = [each for each in self._near if each.standing or _helps(attempt)]
        if attempt.friendly:
            reached = [each for each in near if not attempts.why_out_of_reach(attempt, each)]
            return (min(reached, key=_health).id,) if reached else ()
        for each in near:
            if each.id == favourite and not attempts.why_out_of_reach(attempt, each):
                return (each.id,)
        # With no grid, nothing says who is near.
        return (near[0].id,) if near and (attempt.encounter.grid or len(near) == 1) else ()

    @cached_property
    def exchanges(self) -> list[Exchange]:
        return exchanges(self.attempt)

    @cached_property
    def defences(self) -> list[tuple[Attempt, Exchange]]:
        """Everyone who meets an attack in this move: its targets and, if countered, its maker."""
        met = [(self.attempt, each) for each in self.exchanges]
        for counter, _ in attempts.counters_of(self.attempt):
            met += ((counter, each) for each in exchanges(counter))
        return met

    @property
    def counterers(self) -> list[Combatant]:
        """Those who may strike first, inside this move."""
        attempt = self.attempt
        foes = dict.fromkeys(each.opening.attacker for each in attempt.move.counters(attempt))
        return list(map(attempt.encounter.get, foes))

    @property
    def is_rolled(self) -> bool:
        """Whether dice decide what it does to a foe."""
        return has_odds(self.attempt)

    @property
    def rolls(self) -> list[Roll]:
        """Every pool that the move may call for."""
        stages = (
            duel
            for _, each in self.defences
            for duel in (each.hit, each.damage, each.speed, each.contest)
        )
        return list(
            dict.fromkeys(roll for duel in stages if duel for roll in (duel.ours, duel.theirs))
        )

    @property
    def guarded(self) -> bool:
        """Whether a target spends anything."""
        return any(guard_cost(attempt, each.target) for attempt, each in self.defences)

    @property
    def ruled(self) -> bool:
        """Whether the GM has changed a pool or decided a result."""
        act = self.attempt.act
        decided = any(
            guard != Guard(guard.target, guard.evasion, guard.defence, guard.spins, guard.counters)
            for guard in (each.guard for _, each in self.defences)
        )
        return decided or bool(act.advantage or act.tweaks) or act.flanking is not None

    @cached_property
    def candidates(self) -> list[Candidate]:
        attempt = self.attempt
        near = [
            each
            for place, each in enumerate(self._near[:_MOST_TARGETS])
            if place < _FEWEST_TARGETS or not attempts.why_out_of_reach(attempt, each)
        ]
        chosen = {each.id for each in attempt.targets}
        listed = {each.id: each for each in (*near, *attempt.targets)}
        return [
            Candidate(
                each,
                each.id in chosen,
                write_number(distance(attempt.encounter, attempt.actor, each)),
                not attempts.why_out_of_reach(attempt, each),
            )
            for each in listed.values()
        ]

    @cached_property
    def shortcuts(self) -> list[Move]:
        attempt = self.attempt
        moves = moves_of(attempt.character)
        own = [each for each in moves.values() if each.group is MoveGroup.TECHNIQUES]
        timely = [moves[each] for each in _TIMELY if self.allows(Act(attempt.actor.id, each))]
        listed = (moves["attack"], *own[:_OWN_MOVES], *timely, attempt.move)
        return list({each.id: each for each in listed}.values())

    def menu(self) -> list[tuple[Text, list[tuple[Move, Points, Text | None]]]]:
        """Every move by group, the available ones first."""
        groups = list(MoveGroup)
        offers = attempts.menu(self.attempt.encounter, self.attempt.actor.id)
        offers.sort(key=lambda offer: (groups.index(offer[0].group), offer[2] is not None))
        grouped = groupby(offers, lambda offer: offer[0].group)
        return [(GROUP_NAMES[group], list(theirs)) for group, theirs in grouped]

    def allows(self, act: Act) -> bool:
        return not attempts.why_not(attempts.attempt_of(self.attempt.encounter, act))

    def may_bash_back(self, target: Combatant) -> bool:
        return self.allows(Act(target.id, "guarding_bash", (self.attempt.actor.id,)))

    @property
    def no_time(self) -> Text | None:
        return why_cannot_act(self.attempt.character) or why_no_time(self.attempt)

    @property
    def may_overrule(self) -> bool:
        return self.allows(replace(self.attempt.act, overrule=True))

    @property
    def too_far(self) -> bool:
        """Whether only distance stands in the way, and the actor could still walk."""
        attempt, encounter = self.attempt, self.attempt.encounter
        far = (attempts.why_out_of_reach(attempt, each) for each in attempt.targets)
        if self.refusal is None or self.refusal not in far:
            return False
        return encounter.phase is Phase.SETUP or not why_cannot_walk(encounter, attempt.actor)

    @property
    def cost(self) -> Points:
        return attempts.total_cost(self.attempt)

    @property
    def cautions(self) -> list[Text]:
        return list(attempts.cautions(self.attempt))

    @property
    def provoked(self) -> list[Opening]:
        return [] if self.refusal else attempts.provoked(self.attempt)

    @property
    def flanking(self) -> bool:
        return is_flanking(self.attempt)

    @property
    def size_check(self) -> tuple[Verdict, Text, Text] | None:
        attempt = self.attempt
        if attempt.move is not GRAPPLE or not attempt.targets:
            return None
        sizes = attempt.character.footprint, attempt.targets[0].character.footprint
        verdict = size_verdict(attempt, attempt.targets[0])
        return verdict, VERDICT_NAMES[verdict], verdict_reason(*sizes, attempt.encounter.settings)


def _health(combatant: Combatant) -> Fraction:
    return Fraction(combatant.character.hp, max(1, combatant.character.max_hp))


def _helps(attempt: Attempt) -> bool:
    return attempt.move.group is MoveGroup.OTHER or attempt.friendly


def _likely_targets(attempt: Attempt) -> list[Combatant]:
    """Those whom the move could sensibly be made on, the standing and then the nearest first."""
    actor, move, origin = attempt.actor, attempt.move, box_of(attempt.actor)
    if move.targets is Targets.NONE:
        return []
    likely = [
        each
        for each in attempt.encounter.combatants
        if (_helps(attempt) or attempt.is_meant_for(each))
        and (move.on_self or each is not actor)
        and not each.character.gone
        and not any(need(attempt, each) for need in move.target_needs)
    ]

    def remoteness(each: Combatant) -> tuple[bool, int]:
        across, down = origin.offset(box_of(each)) if attempt.encounter.grid else (0, 0)
        return not each.standing, max(abs(across), abs(down))

    return sorted(likely, key=remoteness)
