"""Why a tabletop did not do as it was asked, in words."""

from touban.link.tabletop.messages import Failure, FailureCause
from touban.macros.platforms import PLATFORMS
from touban.text import Text, msg


def explain_failure(failure: Failure, platform: str) -> Text:
    name = PLATFORMS[platform].name
    reasons: dict[FailureCause, Text] = {
        "absent": msg("No {tabletop} game is open. Open one, or reload its tab.", tabletop=name),
        "several": msg("Go to the tab of the {tabletop} game that you are playing.", tabletop=name),
        "missing": msg("Touban cannot find that part of {tabletop}.", tabletop=name),
        "refused": msg("{tabletop} lets only the GM do that.", tabletop=name),
        "unsure": msg("{tabletop} did not answer. Look there before you retry.", tabletop=name),
        "ambiguous": msg(
            "Someone else in {tabletop} has a name that starts like theirs, or theirs has a sign "
            "that a whisper cannot hold.",
            tabletop=name,
        ),
    }
    return reasons[failure.cause]
