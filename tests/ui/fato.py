"""Uses the real window as a Fato would: keys go to whatever has the focus, clicks to what is on screen.

This is the driver. Tests are written with the verbs of `verbs.py`, unless a key itself is their subject.
"""

from contextlib import contextmanager

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QMenu

from fato_desk.rules.character import Character
from fato_desk.settings import Settings
from fato_desk.store.journal import Filter
from fato_desk.ui import background
from fato_desk.ui.background import Job
from fato_desk.ui.shell.window import Window
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.wording.journal import sentence
from tests.ui.verbs import Verbs

LEFT = Qt.MouseButton.LeftButton


def settle():
    for _ in range(3):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def focus_in(popup):
    """Older PySides discard the widget's wrapper with the popup's, so the latest popup's is kept."""
    focus_in.popup = popup
    return popup.focusWidget() or popup


def type_accent(widget, char):
    for half in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
        QApplication.sendEvent(
            widget, QKeyEvent(half, Qt.Key.Key_unknown, Qt.KeyboardModifier.NoModifier, char)
        )


def _names_of(button):
    """A button answers to its text, to "Next" of "Next: Maelis", and to what a screen reader calls it."""
    return button.text().rstrip("…"), button.text().partition(": ")[0], button.accessibleName()


class Fato(Verbs):
    settle = staticmethod(settle)

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = None

    def launch(self, path=None, *, demo=False, language="en", size=(1366, 680)):
        self.window = Window(Settings.load(), language)
        if size:
            self.window.resize(*size)
        self.window.start(path, demo=demo)
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        settle()

    def quit(self):
        if self.window:
            assert self.window.close()
            self.window.deleteLater()
            self.window = None
            background.finish()
            settle()

    @property
    def space(self):
        return self.window.workspace

    @property
    def page(self):
        return self.space.page

    @property
    def panel(self):
        return self.table.panel

    @property
    def campaign(self):
        return self.space.desk.campaign

    @property
    def form(self):
        return next(each for each in self.window.findChildren(Popover) if each.isVisible())

    @property
    def notice(self):
        return self.space.notice.text.text() if self.space.notice.isVisible() else ""

    @property
    def headline(self):
        return self.window.findChild(QLabel, "odds_headline").text()

    @property
    def clipboard(self):
        return QApplication.clipboard().text()

    @property
    def latest(self):
        return sentence(self.space.desk.journal.page(Filter(routine=False), 1)[0])

    @property
    def esito(self):
        return self.table.esito

    @property
    def untold(self):
        """The ticked lines under the Esito."""
        return [line.text for line in self.esito.untold.lines if line.ticked]

    def snapshot(self):
        return {kind: dict(table) for kind, table in self.campaign.tables.items()}

    def sheet(self, name):
        return self.campaign.sheet_of(
            next(each for each in self.campaign.all(Character) if each.name == name)
        )

    def will_roll(self, *faces):
        waiting = list(faces)
        self.space.desk.roller = lambda sides: waiting.pop(0)

    def _target(self):
        if popup := QApplication.activePopupWidget():
            return focus_in(popup)
        if not self.window.isActiveWindow():  # offscreen, nothing hands it back after a popup
            self.window.activateWindow()
            settle()
        return QApplication.focusWidget() or self.window

    def press(self, keys):
        for name in keys.split():
            combination = QKeySequence(name)[0]
            QTest.keyClick(self._target(), combination.key(), combination.keyboardModifiers())
            settle()

    def type(self, text):
        """Tabs and line breaks are Tab and Enter."""
        for char in text:
            if char in "\t\n":
                self.press("Tab" if char == "\t" else "Return")
            elif char.isascii():
                QTest.keyClicks(self._target(), char)
            else:
                type_accent(self._target(), char)
        settle()

    def wait_for_reading(self):
        while self.space.desk.job.busy:
            QTest.qWait(2)
        settle()

    def wait_for_forecasts(self):
        def is_working():
            outlook = getattr(self.space.pages.get("table"), "outlook", None)
            return any(each.busy for each in self.window.findChildren(Job)) or (outlook and outlook.is_busy)

        while is_working():
            background.finish()
            QTest.qWait(1)
        settle()

    def paste(self, text, html=None):
        QApplication.clipboard().setText(text)
        if html:
            QApplication.clipboard().mimeData().setHtml(html)
        self.press("Ctrl+V")
        self.wait_for_reading()

    def fill(self, field, text):
        assert field.isVisible()
        self._target()
        QTest.mouseClick(field, LEFT)
        self.press("Ctrl+A")
        self.type(text)

    def choose(self, choice, text):
        """Pick the first line of a drop-down list that starts so."""
        assert choice.isVisible()
        assert choice.isEnabled()
        place = next(place for place in range(choice.count()) if choice.itemText(place).startswith(text))
        choice.showPopup()
        settle()
        self.press("Home " + "Down " * place + "Return")

    def button(self, text):
        buttons = self.window.findChildren(QAbstractButton)
        return [each for each in buttons if each.isVisible() and text.rstrip("…") in _names_of(each)][-1]

    def click(self, what):
        what = self.button(what) if isinstance(what, str) else what
        assert what.isVisible()
        QTest.mouseClick(what, LEFT, pos=QPoint(8, what.height() // 2))
        settle()

    def menu(self, button, *lines):
        self.click(button)
        menu = QApplication.activePopupWidget()
        top = menu
        for text in lines:
            action = next(each for each in menu.actions() if each.text().startswith(text))
            menu = next((each for each in menu.findChildren(QMenu) if each.title() == action.text()), None)
        top.close()
        action.trigger()
        settle()

    @contextmanager
    def choosing(self, path):
        """Answer the file dialog that is about to open."""

        def answer():
            dialog = QApplication.activeModalWidget()
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()

        timer = QTimer(interval=5)
        timer.timeout.connect(lambda: QApplication.activeModalWidget() and answer())
        timer.start()
        yield
        timer.stop()

    def cell(self, name, column=0):
        view = self.table.view
        place = [row.sheet.name for row in view.people.rows].index(name)
        return view.people.index(place, column)

    def row(self, name):
        """Vitalità, Mobilità and status, as the row shows them."""
        return tuple(self.cell(name, column).data() for column in (1, 2, 3))

    @property
    def order(self):
        return [row.sheet.name for row in self.table.view.people.rows]

    @property
    def turn(self):
        table = self.table
        scontro = " · Scontro" * ("Scontro" in table.rows.remarks)
        return table.rows.turno.text() + scontro, next(
            (row.sheet.name for row in table.view.people.rows if row.current), None
        )

    def select(self, *names, column=0):
        view = self.page.view
        self._target()
        for place, name in enumerate(names):
            held = Qt.KeyboardModifier.ControlModifier if place else Qt.KeyboardModifier.NoModifier
            QTest.mouseClick(view.viewport(), LEFT, held, view.visualRect(self.cell(name, column)).center())
        settle()

    def pick(self, names, text):
        """Click the first line of a list that starts so."""
        place = next(place for place, line in enumerate(names.lines) if line.name.startswith(text))
        names.scrollToItem(names.item(place))
        QTest.mouseClick(names.viewport(), LEFT, pos=names.visualItemRect(names.item(place)).center())
        settle()

    def click_correct(self, text):
        journal = self.page.journal
        place = next(place for place, line in enumerate(journal.model.lines) if line.text.startswith(text))
        journal.list.scrollTo(index := journal.model.index(place))
        area = journal.list.visualRect(index)
        QTest.mouseClick(journal.list.viewport(), LEFT, pos=QPoint(area.right() - 20, area.center().y()))
        settle()

    def undo_everything(self):
        steps = 0
        while self.space.desk.to_undo:
            before = self.space.desk.to_undo
            self.undo()
            assert self.space.desk.to_undo != before
            steps += 1
        return steps
