"""A date is typed, or picked from a calendar."""

from typing import Any

from PySide6.QtCore import QDate, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCharFormat, QWheelEvent
from PySide6.QtWidgets import QDateEdit

from fato_desk.wording.language import _


class DayField(QDateEdit):
    edited = Signal()
    finished = Signal()

    def __init__(self) -> None:
        super().__init__(QDate.currentDate())
        self.setAccessibleName(_("Date"))
        self.setDisplayFormat("dd/MM/yyyy")
        self.setCalendarPopup(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(124)
        self.dateChanged.connect(self.edited)
        self.editingFinished.connect(self.finished)
        self._has_calendar = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The calendar is slow to build, and cannot open before the field has the focus."""
        if not self._has_calendar:
            self._has_calendar, calendar = True, self.calendarWidget()
            calendar.clicked.connect(self.finished)
            for day in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
                calendar.setWeekdayTextFormat(day, QTextCharFormat())
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt drops the first figures typed over a whole date, and skips the month at the slash of `29/`."""
        typed, selected = event.text(), self.lineEdit().selectedText()
        if typed == "/" and selected:
            return
        if typed.isdigit() and selected == self.text():
            self.setSelectedSection(QDateEdit.Section.DaySection)
        super().keyPressEvent(event)

    def fill(self, value: Any) -> None:
        with QSignalBlocker(self):
            self.setDate(QDate(value.year, value.month, value.day))

    def read(self) -> Any:
        return self.date().toPython()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
