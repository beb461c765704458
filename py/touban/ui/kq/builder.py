"""The builder. The address is its only state, so a build can be bookmarked or sent."""

from msgspec.structs import replace

from touban.errors import InputError
from touban.kq.build import POINTS, Build, advice, discountable, faults, obstacle, slots, slots_used
from touban.kq.effects import Grade
from touban.kq.settings import MAX_LEVEL, Attribute, Settings
from touban.kq.sheet import Sheet
from touban.kq.skills import SKILLS
from touban.kq.skills.skill import Skill
from touban.kq.solo.commands import SetBuild
from touban.kq.upkeep import new_character
from touban.kq.words import ATTRIBUTES, TREES
from touban.saves.kinds.kq_character import KIND
from touban.text import Text, msg
from touban.ui.core.address import Address
from touban.ui.core.screen import Kept, Screen
from touban.ui.dispatch.dispatcher import Dispatcher
from touban.ui.forms.form import Form
from touban.ui.kq.build_address import build_query, read_build, read_settings
from touban.ui.kq.forms import NAME
from touban.ui.kq.saved import ENGINE, SHEETS_AT, open_sheet
from touban.ui.kq.sheet.gm_code import code_for_gm


class BuilderScreen(Screen):
    template = "kq/builder.html"

    tree: Kept[Attribute | None] = Attribute.STRENGTH

    def title(self) -> Text:
        return msg("Build a KQ character")

    @property
    def build(self) -> Build:
        return read_build(self.app.address.query)

    @property
    def settings(self) -> Settings:
        return read_settings(self.app.address.query)

    def view(self) -> dict[str, object]:
        try:
            sheet = self._sheet()
        except InputError as error:
            return {"problem": error.reason, "query": self.app.address.query}
        build, settings = sheet.character.build, sheet.settings
        found = faults(build, settings)
        return {
            "problem": None,
            "query": self.app.address.query,
            "build": build,
            "settings": settings,
            "points": POINTS,
            "attributes": ATTRIBUTES,
            "trees": TREES,
            "grades": list(Grade),
            "chosen": [SKILLS[skill] for skill in build.skills],
            "tiers": self._tiers(build, settings),
            "discountable": {tree: discountable(build, tree) for tree in Attribute},
            "faults": found,
            "advice": advice(build),
            "code": None if found or not sheet.character.name else code_for_gm(sheet),
            "link": self._link(),
        }

    def on_level(self, form: Form) -> None:
        attribute, build = Attribute(form.text("attribute")), self.build
        level = form.whole("value", ATTRIBUTES[attribute], 0, MAX_LEVEL)
        levels = tuple(level if each is attribute else build.level(each) for each in Attribute)
        self._show(replace(build, attributes=levels))

    def on_tree(self, form: Form) -> None:
        self.tree = Attribute(form.text()) if form.text() else None

    def on_toggle(self, form: Form) -> None:
        skill, build = form.text("skill"), self.build
        others = tuple(each for each in build.skills if each != skill)
        self._show(replace(build, skills=others if skill in build.skills else (*others, skill)))

    def on_discount(self, form: Form) -> None:
        build = self.build
        others = [each for each in build.discounts if SKILLS[each].tree != form.text("tree")]
        self._show(replace(build, discounts=tuple(filter(None, [*others, form.text()]))))

    def on_set(self, form: Form) -> None:
        self.app.set_query(**{form.text("key"): form.text().strip() or None})

    def on_reset(self, _form: Form) -> None:
        self.app.go(Address(self.app.address.path))

    def on_create(self, _form: Form) -> None:
        self.app.go(SHEETS_AT + self.app.library.create(KIND, self._sheet()).id)

    def on_apply(self, _form: Form) -> None:
        document = open_sheet(self.app, self.app.address.query["sheet"])
        rebuild = SetBuild(self._name(), self.build)
        Dispatcher(document, ENGINE).do(msg("Change the build"), rebuild)
        self.app.go(SHEETS_AT + document.id)

    def _name(self) -> str:
        return str(NAME.read(SetBuild, self.app.address.query.get("name", "")))

    def _sheet(self) -> Sheet:
        settings = self.settings
        return Sheet(new_character(self._name(), self.build, settings), settings=settings)

    def _show(self, build: Build) -> None:
        """A discount goes with the skill or the level that earned it."""
        earned = {skill.id for tree in Attribute for skill in discountable(build, tree)}
        discounts = tuple(skill for skill in build.discounts if skill in earned)
        self.app.set_query(**build_query(replace(build, discounts=discounts), self.settings))

    def _link(self) -> str:
        page = (self.app.host.hosted_at() or "").partition("#")[0]
        return page + str(self.app.address.changed(sheet=None))

    def _tiers(
        self, build: Build, settings: Settings
    ) -> list[tuple[int, int, int | None, list[tuple[Skill, Text | None]]]]:
        """Each tier of the open tree: slots used and in all, skills and their obstacles."""
        tiers: dict[int, list[tuple[Skill, Text | None]]] = {}
        for skill in SKILLS.values():
            if skill.tree is self.tree:
                earlier = build.skills[: (*build.skills, skill.id).index(skill.id)]
                row = (skill, obstacle(build, earlier, skill, settings))
                tiers.setdefault(skill.tier, []).append(row)
        return [
            (
                tier,
                slots_used(build, build.skills, rows[0][0], settings),
                slots(build, self.tree, tier),
                rows,
            )
            for tier, rows in tiers.items()
        ]
