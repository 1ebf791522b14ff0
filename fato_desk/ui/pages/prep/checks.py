"""Each of a scene's Tests takes one line, but for the one that is open."""

from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import Prepared, Quest, Scene, When
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.quests import prep
from fato_desk.campaign.rolls import prepared_tests
from fato_desk.odds import reverse
from fato_desk.ui.look import theme
from fato_desk.ui.pages.prep.check import CheckPane
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem
from fato_desk.ui.widgets.dragging import Dragging
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import column, draw_focus, plain_tip, scroll_soon
from fato_desk.ui.widgets.lettering import draw_line
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import check_lines
from fato_desk.wording import prep as words
from fato_desk.wording.figures import percent
from fato_desk.wording.language import _


class CheckRow(Button):
    def __init__(self) -> None:
        super().__init__("")
        self.check, self.parts = "", ("", "", "")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def present(self, id: str, name: str, summary: str, chance: str) -> None:
        self.check, self.parts = id, (name, summary, chance)
        self.setAccessibleName(" ".join(self.parts))
        self.setToolTip(plain_tip(summary))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, 34)

    def paintEvent(self, event: QPaintEvent) -> None:
        (name, summary, chance), colours = self.parts, theme.now
        room = QFontMetrics(theme.font(bold=True)).horizontalAdvance(chance) + 12
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.accent) if self.property("target") else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.hover if self.underMouse() else colours.block))
            painter.drawRoundedRect(self.rect(), theme.RADIUS + 2, theme.RADIUS + 2)
            area = self.rect().adjusted(10, 0, -room - 8, 0)
            used = draw_line(painter, area, name, colours.text, bold=True)
            draw_line(painter, area.adjusted(used + 8, 0, 0, 0), summary, colours.muted, theme.BODY - 1)
            draw_line(
                painter, QRect(self.width() - room, 0, room, self.height()), chance, colours.good, bold=True
            )
        if self.hasFocus():
            draw_focus(self, 2)


class ChecksBlock(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._desk, self._campaign = page, page.desk, page.campaign
        self._scene = ""
        self._open: str | None = None
        self.rows: list[CheckRow] = []
        self.menu = MenuButton("", self.check_menu, "link")
        self.menu.setAccessibleName(_("More about the Test"))
        self.editor = CheckPane(page, self.menu)
        Dragging(self.editor, lambda: self.editor.part.id, lambda id: self._drop(id, self.editor.part.id))
        self.adding = TextField(_("Add a Test: “Scassinare, Destrezza -2”"), _("New Test"))
        self.adding.setToolTip(
            _("It may go on: 1d6 for a failure's damage, “at least 3”, “the best”, “secret”")
        )
        self._kept = KeptFields(page.desk.typed, "add to scene", new_test=self.adding)
        self.adding.returnPressed.connect(self._add)
        self._lines = column(self.editor, gap=4)
        self.setLayout(column(self._lines, self.adding, gap=4))

    def _new_row(self) -> CheckRow:
        row = CheckRow()
        row.clicked.connect(lambda: self.open(row.check, focus=row.hasFocus()))
        Dragging(row, lambda: row.check, lambda id: self._drop(id, row.check))
        self._lines.addWidget(row)
        return row

    def present(self, scene: Scene) -> None:
        campaign, quest = self._campaign, self._campaign.get(Quest, scene.quest)
        checks, party = prep.checks_of(campaign, scene), self.editor.party(quest)
        self._kept.restore(scene.id)
        if scene.id != self._scene or not checks:
            self.adding.setVisible(not checks or bool(self.adding.text()))
        self._scene = scene.id
        opened = next((each for each in checks if each.id == self._open), next(iter(checks), None))
        self.rows += [self._new_row() for _missing in checks[len(self.rows) :]]
        for row, prepared in zip(self.rows, checks, strict=False):
            able = [check for _sheet, check in prepared_tests.who_takes(campaign, prepared, party)]
            least = prepared_tests.should_pass(
                prepared, group := prepared_tests.group_size(campaign, prepared, party)
            )
            chance = percent(reverse.chance_at(able, least, prepared.cd), 0) if able else "—"
            row.present(
                prepared.id, prepared.name, words.check_line(campaign, prepared, least, group), chance
            )
        for place, row in enumerate(self.rows):
            row.setVisible(place < len(checks) and checks[place] is not opened)
        self.editor.setVisible(opened is not None)
        if opened:
            if self._lines.indexOf(self.editor) != (place := checks.index(opened)):
                self._lines.removeWidget(self.editor)
                self._lines.insertWidget(place, self.editor)
            self.editor.present(opened, quest)

    def open(self, id: str, *, focus: bool = False) -> None:
        self._open = id
        self.present(self._campaign.get(Scene, self._scene))
        if focus:
            self.editor.name.setFocus()
        scroll_soon(self.editor)

    def _add(self) -> None:
        blank = Prepared(new_id(), "", self._scene)
        if self.adding.text().strip() and self._desk.run(
            lambda draft: prep.add(draft, check_lines.parse(draft, self.adding.text(), blank))
        ):
            self.adding.fill("")
            self.open(blank.id)
            self.editor.outcomes.field(When.SUCCESS, "text").setFocus()
            self.adding.hide()

    def _drop(self, id: str, onto: str) -> None:
        def move(draft: Draft) -> None:
            if (check := draft.find(Prepared, id)) and check.scene == self._scene:
                prep.move_to(draft, check, draft.get(Scene, self._scene).checks.index(onto))

        self._desk.run(move)

    def check_menu(self) -> list[MenuItem]:
        check, run, copy = self.editor.part, self._desk.run, new_id()
        quest = self._campaign.get(Quest, self._campaign.get(Scene, self._scene).quest)
        elsewhere: list[MenuItem] = [
            (
                each.name,
                partial(run, partial(prep.move_to_scene, id=check.id, scene=each.id), self._page.announce),
            )
            for each in prep.scenes_of(self._campaign, quest)
            if each.id != self._scene
        ]
        self._open = check.id
        return [
            (_("Move up"), partial(run, partial(prep.move, part=check, by=-1))),
            (_("Move down"), partial(run, partial(prep.move, part=check, by=1))),
            (_("Move to the scene"), elsewhere),
            (
                _("Duplicate"),
                partial(run, partial(prep.duplicate, part=check, id=copy), lambda _step: self.open(copy)),
            ),
            None,
            (_("Delete"), partial(run, partial(prep.delete, part=check), self._page.announce)),
        ]
