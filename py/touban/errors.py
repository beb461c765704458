"""Every refusal that a user can cause. Anything else that is raised is a bug."""

from touban.text import Text, msg

_NAMED_PROBLEMS = 10


class ToubanError(Exception):
    """A refusal, with its reason in words that can be translated."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)
        self.reason = reason
        self.problems = [reason]


class InputError(ToubanError):
    """A typed value, file or code that cannot be read."""


class FieldError(InputError):
    """An unusable value in one named field."""

    def __init__(self, field: Text | str, problem: Text) -> None:
        super().__init__(msg("{field}: {problem}", field=field, problem=problem))


class ProblemsError(InputError):
    """Several faults in one input. `reason` gives the first few, and `problems` all of them."""

    def __init__(self, problems: list[Text]) -> None:
        reason, *others = problems[:_NAMED_PROBLEMS]
        if problems[_NAMED_PROBLEMS:]:
            others.append(msg("and {n} more", n=len(problems) - _NAMED_PROBLEMS))
        for problem in others:
            reason = msg("{earlier} · {problem}", earlier=reason, problem=problem)
        super().__init__(reason)
        self.problems = problems


class RuleError(ToubanError):
    """A well-formed command that the rules of the game do not allow."""


class StaleError(RuleError):
    """A request that was made against a state which has since changed."""

    def __init__(self) -> None:
        super().__init__(msg("Things have changed since this was begun. Look, and try again."))
