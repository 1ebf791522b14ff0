"""The clues that lie in a scene, for whoever gets there."""

from functools import partial

from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import Scene
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.quests import clues, prep
from fato_desk.ui.widgets.buttons import Button, IconButton
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.inline import inline
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import boxed, clear, column, label, row
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import _


class ClueLine(QWidget):
    def __init__(self, page: Page, id: str) -> None:
        super().__init__()
        self._id = id
        self.form = StoringForm(self, page.desk, f"clue {id}", self._store)
        self.text = self.form.add("text", inline(TextField(name=_("Clue"))))
        drop = IconButton("x", _("Take the clue out of the scene"), partial(page.desk.run, self._remove))
        self.setLayout(row(label(" " + _("Clue"), "secret"), (self.text, 1), drop, gap=4))

    def _store(self, draft: Draft, scene: str, _field: str, text: str) -> None:
        clues.write_in_scene(draft, scene, self._id, text)

    def _remove(self, draft: Draft) -> None:
        self._store(draft, self.form.subject or "", "text", "")


class CluesBlock(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._scene = page, ""
        self.lines: dict[str, ClueLine] = {}
        self.adding = TextField(_("What they can find out here"), _("A clue"))
        self.adding.returnPressed.connect(self._add)
        self._kept = KeptFields(page.desk.typed, "add a clue", text=self.adding)
        self.adding_line, self._lines = (
            boxed(row((self.adding, 1), Button(_("Add"), self._add), gap=4)),
            column(gap=2),
        )
        self.setLayout(column(self._lines, self.adding_line, gap=4))

    def _add(self) -> None:
        if self._page.desk.run(
            partial(clues.write_in_scene, id=self._scene, old=None, typed=self.adding.text())
        ):
            self.adding.fill("")
            self._page.setFocus()
            self.adding_line.hide()

    def present(self, scene: Scene) -> None:
        campaign = self._page.campaign
        self._kept.restore(scene.id)
        if scene.id != self._scene:
            self._scene = scene.id
            self.adding_line.setVisible(bool(self.adding.text()))
        if not self.adding.hasFocus():
            self.adding.suggest(
                [each.text for each in clues.within_reach(campaign, prep.quest_of(campaign, scene))]
            )
        found = campaign.existing(Memo, scene.clues)
        if [each.id for each in found] != list(self.lines):
            clear(self._lines)
            self.lines = {each.id: ClueLine(self._page, each.id) for each in found}
            for line in self.lines.values():
                self._lines.addWidget(line)
        for clue in found:
            self.lines[clue.id].form.show(scene.id, {"text": clue.text}.get)
