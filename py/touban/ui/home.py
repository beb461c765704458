"""The first screen, and the credits."""

from touban.text import Text, msg
from touban.ui.core.screen import Screen


class Home(Screen):
    template = "home.html"

    def title(self) -> Text:
        return msg("A dice companion for d2 and KQ")


class About(Screen):
    template = "about.html"

    def title(self) -> Text:
        return msg("About and licences")
