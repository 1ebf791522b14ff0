"""One line takes a new note, and says who knows it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.story import memos, trame
from fato_desk.ui.desk import Desk
from fato_desk.ui.widgets.adaptive import Folding
from fato_desk.ui.widgets.buttons import ENTER_KEYS, Button, key_name
from fato_desk.ui.widgets.choices import Tick
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import column, row
from fato_desk.wording.language import _


class NoteLine(QWidget):
    """Enter adds the sentence as a note, and Shift+Enter as an open thread."""

    done = Signal()

    def __init__(self, desk: Desk, scope: str = "table") -> None:
        super().__init__()
        self._desk = desk
        self.text = TextField(_("Write a note, for you alone…"), _("A new note"))
        self.text.setToolTip(_("{what} (key {key})", what=_("Write a note"), key="Y"))
        self.text.setObjectName("note_field")
        self.kept = KeptFields(desk.typed, scope, note=self.text)
        self.kept.restore()
        self.trama: str | None = None  # under which it is filed, if not the giocata's
        self._options = QWidget()
        self.setLayout(column(Folding((self.text, 1), self._options, needs=800, gap=6)))
        self.text.textChanged.connect(self.refresh)
        self.refresh()

    def _build_options(self) -> None:
        from fato_desk.ui.forms.who_knows import WhoKnows

        self.who = WhoKnows()
        self.who.setFixedWidth(128)
        self.who.closed.connect(self.text.setFocus)
        self.thread_tick = Tick(_("Open thread"))
        self.thread_tick.setToolTip(
            _("It stays in sight until you close it ({key})", key=key_name("Shift+Return"))
        )
        self.clue_tick = Tick(_("Clue"))
        self.clue_tick.setToolTip(_("Nobody knows it yet, and you can give it to the PGs later"))
        self.add_button = Button(_("Add the note"), self._add, "primary")
        self._options.setLayout(row(self.who, self.thread_tick, self.clue_tick, self.add_button, gap=6))

    def refresh(self) -> None:
        """What can be done with a note shows once there is one."""
        if (has_text := bool(self.text.text())) and not self._options.layout():
            self._build_options()
        self._options.setVisible(has_text)
        if has_text:
            self.who.offer_pgs(self._desk.campaign)
            self.clue_tick.setVisible(bool(self.trama or trame.at_table(self._desk.campaign)))

    def _add(self, *, as_thread: bool = False) -> None:
        if text := self.text.text().strip():
            is_thread, who = as_thread or self.thread_tick.read(), self.who.audience()
            is_clue = self.clue_tick.read()
            self._desk.run(
                lambda draft: memos.add(
                    draft, text, is_thread=is_thread, is_clue=is_clue, trama=self.trama, **who
                ),
                self._added,
            )
        else:
            self.done.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._add(as_thread=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        else:
            super().keyPressEvent(event)

    def _added(self, _step: Step) -> None:
        self.text.fill("")
        self.who.fill(())  # the next is private again
        self.thread_tick.fill(False)
        self.clue_tick.fill(False)
        self.done.emit()
