"""A sheet takes the GM's updates, and shows what the latest one changed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from touban.d2.character import Character
from touban.errors import InputError
from touban.link.d2.updates import CODE_START, Hear, SheetUpdate
from touban.text import Text, msg
from touban.ui.core.app import App
from touban.ui.core.screen import Kept, Part
from touban.ui.dispatch.dispatcher import Dispatcher
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.link.tabletop.messages import ChatMessage


class SheetNews(Part):
    """The readers are imported on use, which keeps them out of a sheet's start-up."""

    claims = CODE_START

    _shown: Kept[tuple[int, tuple[Text | str, ...]]] = (0, ())

    def __init__(self, app: App, dispatcher: Dispatcher[Character, Any, Text]) -> None:
        super().__init__(app)
        self._dispatcher = dispatcher

    @property
    def shown(self) -> tuple[Text | str, ...]:
        """The title and lines of an update, or of a roll made here, until anything changes."""
        revision, shown = self._shown
        return shown if revision == self._dispatcher.revision else ()

    def show(self, title: Text | str, lines: Sequence[Text]) -> None:
        self._shown = self._dispatcher.revision, (title, *lines) if lines else ()

    def take(self, chat: str) -> None:
        """Apply the latest card in a chat that has a part for this character."""
        from touban.link.d2.applying import is_news, standing_of
        from touban.link.d2.update_codes import find_updates, write_update
        from touban.saves.codes import holds_code

        character, updates = self._dispatcher.state, find_updates(chat)
        if not updates and holds_code(chat):
            raise InputError(msg("This is a share code. Paste it under Saves."))
        if not updates:
            raise InputError(
                msg("There is no result here. Copy the GM’s whole card from the chat.")
            )
        own = next((each for each in updates if standing_of(each, character)), None)
        if own is None and standing_of(updates[0], character, insist=True):
            doubt = msg("The {name} in this result came from another sheet.", name=character.label)
            self.app.tell(doubt, msg("That is me"), "news.insist", write_update(updates[0]))
        elif own is None or is_news(own, character):
            self.hear(own or updates[0])
        elif own.stamp == character.heard.stamp:
            self.app.tell(msg("Your sheet already has this result."))
        else:
            late = msg("Your sheet has had a later result, so nothing changed.")
            self.app.tell(late, msg("Use it anyway"), "news.insist", write_update(own))

    def hear_chat(self, messages: "Sequence[ChatMessage]") -> None:
        """Apply the GM's latest card for this character. Anyone else's is not even read."""
        from touban.link.d2.applying import standing_of
        from touban.link.d2.update_codes import find_updates

        cards = [each for each in messages if self.claims in each.text]
        chat = "\n".join(each.text for each in cards if each.from_gm)
        character = self._dispatcher.state
        if any(standing_of(each, character, insist=True) for each in find_updates(chat)):
            self.take(chat)
        elif cards and not chat:
            self.app.tell(
                msg("A result in the chat is not from the GM’s account, so nothing changed.")
            )

    def hear(self, update: SheetUpdate, *, insist: bool = False) -> None:
        """Apply an update as one step, however it arrived, and say what it changed."""
        changes = self._dispatcher.do(msg("Result from the GM"), Hear(update, insist)).events
        self.show(msg("Result from the GM"), changes)
        if changes:
            self.app.tell(msg("From the GM: {changes}", changes=changes))
        else:
            self.app.tell(msg("Your sheet is up to date."))

    def on_insist(self, form: Form) -> None:
        from touban.link.d2.update_codes import find_updates

        self.hear(find_updates(form.text())[0], insist=True)
