"""Under the rows: the latest entries, or the scene being played."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from fato_desk.campaign import playing
from fato_desk.ui.forms.journal.view import JournalView
from fato_desk.ui.look import theme
from fato_desk.ui.pages.table.scene import SceneAtHand
from fato_desk.ui.widgets.buttons import Segments, literal
from fato_desk.ui.widgets.layout import column, dress, label, row
from fato_desk.wording.language import _


class DiaryCard(QFrame):
    def __init__(self, journal: JournalView, scene: SceneAtHand, *buttons: QWidget) -> None:
        super().__init__()
        self._journal, self._scene = journal, scene
        self._title = label(_("Journal"), "heading")
        self.tabs = Segments([(journal, _("Journal")), (scene, "")])
        self.tabs.chosen.connect(self.refresh)
        heading = row(self._title, self.tabs, None, scene.tools, *buttons, gap=6)
        dress(self, column(heading, (journal, 1), (scene, 1), gap=4), pad=theme.GAP - 2)

    def bring(self, part: QWidget) -> None:
        self.tabs.fill(part)
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width() and not self.tabs.isHidden():
            self.refresh()

    def refresh(self) -> None:
        scene = playing.scene_at_table(self._scene.campaign)
        if scene:
            name = self.fontMetrics().elidedText(
                scene.name, Qt.TextElideMode.ElideRight, max(90, self.width() - 500)
            )
            self.tabs.buttons[self._scene].setText(literal(name))
        else:
            self.tabs.fill(self._journal)
        at_hand = scene is not None and self.tabs.read() is self._scene
        for widget, shown in (
            (self.tabs, scene),
            (self._scene.tools, scene),
            (self._title, not scene),
            (self._scene.copy_button, self.width() >= 560),
            (self._journal, not at_hand),
            (self._scene, at_hand),
        ):
            widget.setVisible(bool(shown))
        if scene and at_hand:
            self._scene.present(scene)
        else:
            self._journal.refresh()
