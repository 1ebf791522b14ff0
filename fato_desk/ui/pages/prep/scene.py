"""A scene: notes and text on the left, its prepared Tests on the right."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fato_desk.campaign import playing, prep
from fato_desk.campaign.draft import Draft
from fato_desk.campaign.quest_records import Cast, Prepared, Quest, Scene
from fato_desk.campaign.records import new_id
from fato_desk.campaign.seating import COPIES_BOUNDS
from fato_desk.campaign.validation import free_name
from fato_desk.odds import exact
from fato_desk.rules.character import Role
from fato_desk.ui.destinations import ToCharacters
from fato_desk.ui.look import theme
from fato_desk.ui.pages.prep.check import CheckPane
from fato_desk.ui.pages.prep.pane import Pane
from fato_desk.ui.widgets.adaptive import Panes, Part
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem, command, square
from fato_desk.ui.widgets.fields import LongText, NumberField, TextField, Tick, with_steppers
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.layout import ShortLabel, boxed, clear, column, label, row, scrolling
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.page import Page, empty_state
from fato_desk.wording import breakdowns
from fato_desk.wording import prep as words
from fato_desk.wording.language import _
from fato_desk.wording.pasting import with_speech


class CastLine(QWidget):
    """One PNG of a scene."""

    def __init__(self, page: Page, png: str, name: str) -> None:
        super().__init__()
        self._png = png
        self.form = StoringForm(self, page.desk, f"cast of {png}", self._store)
        self.copies = self.form.add("copies", NumberField("copies", (0, COPIES_BOUNDS[1])))
        self.copies.setToolTip(_("How many copies. With 0 the PNG itself takes part, and keeps its wounds."))
        self.hidden = self.form.add("hidden", Tick(_("Hidden")))
        drop = square("×", _("Take it out of the scene"), partial(page.desk.run, self._take_out))
        self.setLayout(row(with_steppers(self.copies), (ShortLabel(name), 1), self.hidden, drop))

    def _take_out(self, draft: Draft) -> None:
        prep.set_cast(draft, draft.get(Scene, self.form.subject or ""), self._png, None)

    def _store(self, draft: Draft, id: str, field: str, value: Any) -> None:
        scene = draft.get(Scene, id)
        for old in (each for each in scene.cast if each.png == self._png):
            prep.set_cast(draft, scene, self._png, replace(old, **{field: value}))


class ScenePane(Pane):
    def __init__(self, page: Page) -> None:
        super().__init__(page, Scene)
        self.name = self.form.add("name", TextField(name=_("Name of the scene")))
        self.check = CheckPane(page)
        self.new_check = command(self, _("New Test"), "Ctrl+T", self._add_check)
        self.panes = Panes(
            page.desk.settings,
            "scene",
            Part(boxed(self._story_column()), _("Notes and PNGs"), 450, 340),
            Part(boxed(self._checks_column()), _("Prepared Tests"), 570, 540),
        )
        self.setLayout(column(self.panes))
        self.cast_lines: list[CastLine] = []
        self._cast_shown: list[tuple[str, str]] = []

    def _story_column(self) -> Any:
        notes = self.form.add(
            "notes",
            LongText(_("Only you see these"), _("Private notes")),
        )
        text = self.form.add("text", LongText(_("What you will post in the chat"), _("For the players")))
        for each in (notes, text):
            each.setMinimumHeight(48)
        copy = Button(
            _("Copy for the chat"),
            lambda: self.desk.copy_for_chat(lambda: with_speech(text.read())),
            "quiet",
        )
        self._cast = column(gap=2)
        self._cast_area = scrolling(column(self._cast, None))
        return column(
            self.name,
            label(_("Private notes"), "accent"),
            (notes, 3),
            row(label(_("For the players"), "accent"), None, copy),
            (text, 2),
            row(label("PNG", "accent"), None, MenuButton(_("Add a PNG"), self._png_menu, "quiet")),
            self._cast_area,
            gap=4,
        )

    def _checks_column(self) -> Any:
        self.checks = NameList(_("Prepared Tests"))
        self.checks.picked.connect(self.choose_check)
        self._menu = MenuButton("Test", self._check_menu, "quiet")
        self._body = boxed(column((self.checks, 1), self.check))
        self._none = empty_state(
            _("No Test yet"),
            _(
                "Prepare one to see this party's chances as you choose its CD. "
                "At the table it loads with one click."
            ),
            Button(_("New Test"), self.new_check.trigger, "primary"),
        )
        return column(
            row(label(_("Prepared Tests"), "accent"), None, self._menu, Button.of(self.new_check)),
            (self._body, 1),
            (self._none, 1),
            gap=4,
        )

    def value(self, field: str) -> Any:
        return prep.text_of(self.campaign, self.part, field) if field in prep.TEXTS else super().value(field)

    def store(self, draft: Draft, id: str, field: str, value: Any) -> None:
        if field in prep.TEXTS:
            prep.write(draft, draft.get(Scene, id), field, value)
        else:
            super().store(draft, id, field, value)

    def present(self, scene: Scene, chosen: str | None = None) -> None:
        campaign, quest = self.campaign, self.campaign.get(Quest, scene.quest)
        self.show_part(scene)

        self._show_cast()
        party, checks = self.party(quest), prep.checks_of(campaign, scene)
        wanted = chosen or (self.check.part.id if self.check.part else None)
        check = next((each for each in checks if each.id == wanted), next(iter(checks), None))
        lines = []
        for each in checks:
            chances = [
                (sheet.name, exact.success(rolled)) for sheet, rolled in playing.takers(campaign, each, party)
            ]
            lines.append(Listed(each.id, each.name, words.chances_line(chances), breakdowns.cd(each.cd)))
        self.checks.offer(lines, check.id if check else None)
        for widget, shown in ((self._body, check), (self._menu, check), (self._none, not check)):
            widget.setVisible(bool(shown))
        if check:
            self.check.present(check, quest)

    def choose_check(self, id: str | None) -> None:
        self.present(self.campaign.get(Scene, self.part.id), id)
        self.panes.bring(self.checks)

    def _show_cast(self) -> None:
        cast = prep.cast_of(self.campaign, self.part)
        if (shown := [(png.id, png.name) for png, _cast in cast]) != self._cast_shown:
            self._cast_shown = shown
            clear(self._cast)
            self.cast_lines = [CastLine(self.page, id, name) for id, name in shown]
            for line in self.cast_lines:
                self._cast.addWidget(line)
        self._cast_area.setFixedHeight(min(3, len(cast)) * (theme.CONTROL_HEIGHT + 2) + 2)
        for line, (_png, each) in zip(self.cast_lines, cast, strict=True):
            line.form.show(self.part.id, partial(getattr, each))

    def _set_cast(self, png: str, cast: Cast | None) -> None:
        self.desk.run(lambda draft: prep.set_cast(draft, self.part, png, cast))

    def _png_menu(self) -> list[MenuItem]:
        inside = {each.png for each in self.part.cast}
        free = [
            each
            for each in self.campaign.roster()
            if each.role is Role.PNG and not each.archived and each.id not in inside
        ]
        items: list[MenuItem] = [
            (each.name, partial(self._set_cast, each.id, Cast(each.id))) for each in free
        ]
        return [*items, None, (_("New PNG") + "…", lambda: self.desk.go_to(ToCharacters(new=Role.PNG)))]

    def _add_check(self) -> None:
        name = free_name(_("New Test"), [line.name for line in self.checks.lines])
        check = Prepared(new_id(), name, self.part.id)
        if self.desk.run(lambda draft: prep.add(draft, check)):
            self.choose_check(check.id)
            self.check.name.take_focus()

    def _check_menu(self) -> list[MenuItem]:
        check, run, copy = self.check.part, self.desk.run, new_id()
        return [
            (_("Move up"), partial(run, partial(prep.move, part=check, by=-1))),
            (_("Move down"), partial(run, partial(prep.move, part=check, by=1))),
            (
                _("Duplicate"),
                partial(
                    run, partial(prep.duplicate, part=check, id=copy), lambda _step: self.choose_check(copy)
                ),
            ),
            None,
            (_("Delete"), partial(run, partial(prep.delete, part=check), self.page.announce)),
        ]
