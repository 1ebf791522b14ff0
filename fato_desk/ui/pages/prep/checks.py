"""Each of a scene's Tests takes one line, but for the one that is open."""

from functools import partial

from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import Prepared, Quest, Scene, When
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.quests import prep
from fato_desk.forecast.prepared_odds import PreparedOdds
from fato_desk.ui.pages.prep.check import CheckPane
from fato_desk.ui.pages.prep.lines import OpenPart, SummaryRow
from fato_desk.ui.widgets.buttons import MenuButton, MenuItem
from fato_desk.ui.widgets.dragging import Dragging
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import boxed, column, row, scroll_soon
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import check_lines
from fato_desk.wording import prep as words
from fato_desk.wording.figures import percent
from fato_desk.wording.language import _


class ChecksBlock(QWidget):
    def __init__(self, page: Page, opened: OpenPart) -> None:
        super().__init__()
        self._page, self._desk, self._campaign = page, page.desk, page.campaign
        self._scene, self._open = "", opened
        self.rows: list[SummaryRow] = []
        self.menu = MenuButton("", self.check_menu, "link")
        self.menu.setAccessibleName(_("More about the Test"))
        self.editor = CheckPane(page, boxed(row(self.menu, opened.closer(), gap=2)))
        Dragging(self.editor, lambda: self.editor.part.id, lambda id: self._drop(id, self.editor.part.id))
        self.adding = TextField(_("Add a Test: “Scassinare, Destrezza -2”"), _("New Test"))
        self.adding.setToolTip(
            _("It may go on: 1d6 for a failure's damage, “at least 3”, “the best”, “secret”")
        )
        self._kept = KeptFields(page.desk.typed, "add to scene", new_test=self.adding)
        self.adding.returnPressed.connect(self._add)
        self._lines = column(self.editor, gap=4)
        self.setLayout(column(self._lines, self.adding, gap=4))

    def _new_row(self) -> SummaryRow:
        line = SummaryRow()
        line.clicked.connect(lambda: self.open(line.subject, focus=line.hasFocus()))
        Dragging(line, lambda: line.subject, lambda id: self._drop(id, line.subject))
        self._lines.addWidget(line)
        return line

    def present(self, scene: Scene) -> None:
        campaign, quest = self._campaign, self._campaign.get(Quest, scene.quest)
        checks, party = prep.checks_of(campaign, scene), self.editor.party(quest)
        self._kept.restore(scene.id)
        if scene.id != self._scene:
            self.adding.setVisible(bool(self.adding.text()))
        self._scene = scene.id
        opened = next((each for each in checks if each.id == self._open.id), None)
        self.rows += [self._new_row() for _missing in checks[len(self.rows) :]]
        for line, prepared in zip(self.rows, checks, strict=False):
            odds = PreparedOdds(campaign, prepared, party)
            chance = percent(odds.at(prepared.cd), 0) if odds.takers else "—"
            line.present(
                prepared.id,
                prepared.name,
                words.check_line(campaign, prepared, odds.least, odds.group),
                chance,
            )
        for place, line in enumerate(self.rows):
            line.setVisible(place < len(checks) and checks[place] is not opened)
        self.editor.setVisible(opened is not None)
        if opened:
            if self._lines.indexOf(self.editor) != (place := checks.index(opened)):
                self._lines.removeWidget(self.editor)
                self._lines.insertWidget(place, self.editor)
            self.editor.present(opened, quest)

    def open(self, id: str, *, focus: bool = False) -> None:
        self._open.set(id)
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
