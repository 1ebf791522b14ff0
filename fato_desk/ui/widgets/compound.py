"""Fields made of several controls, with the same manner as the simple ones."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from fato_desk.rules.characteristics import TASKS, Characteristic, Scope, Scores, Task
from fato_desk.rules.effects import MODIFIER_BOUNDS
from fato_desk.ui.widgets.buttons import ENTER_KEYS, Run, literal, pop_inside, under
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.fields import NumberField
from fato_desk.ui.widgets.layout import column, label, plain_tip, row
from fato_desk.wording.language import _
from fato_desk.wording.terms import short, term


class ModifiersField(QWidget):
    edited = Signal()
    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.parts = {each: NumberField(each, MODIFIER_BOUNDS) for each in Characteristic}
        cells = []
        for characteristic, part in self.parts.items():
            part.edited.connect(self.edited)
            part.finished.connect(self.finished)
            caption = label(short(characteristic), "small")
            caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
            cells.append(column(part, caption, gap=1))
        self.setLayout(row(*cells, None, gap=4))

    def read(self) -> Any:
        return Scores(*(part.read() for part in self.parts.values()))

    def fill(self, value: Any) -> None:
        for characteristic, part in self.parts.items():
            part.fill(value[characteristic])


class _TickMenu(QMenu):
    """Stays open while lines are ticked: by a click, Space, or the line's number."""

    _steered = False  # the lit line was reached by the arrows, not by a pointer that lay there

    takes_one = False
    zero: QAction | None = None
    _pressed = False  # the click that opened it ends over one of its lines, and must not tick that

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = True
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed and (action := self.actionAt(event.position().toPoint())):
            action.trigger()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._steered = False
        super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        lines = [line for line in self.actions() if line.isCheckable()]
        if event.text() and event.text() in "123456789"[: len(lines)]:
            lines[int(event.text()) - 1].trigger()
        elif event.text() == "0" and self.zero:
            self.zero.trigger()
        elif event.key() == Qt.Key.Key_Space and self.activeAction():
            self.activeAction().trigger()
        elif event.key() in ENTER_KEYS:
            is_a_choice = self.takes_one or not any(line.isChecked() for line in lines)
            if self._steered and self.activeAction() in lines and is_a_choice:
                self.activeAction().trigger()
            self.close()
        else:
            self._steered = True
            super().keyPressEvent(event)


class NumberedChoice(Choice):
    """Its list takes a line's number. The first option, which is none, comes last."""

    def _choose(self, place: int, menu: QMenu) -> None:
        menu.close()
        self.setCurrentIndex(place)
        self.activated.emit(place)

    def showPopup(self) -> None:
        menu = _TickMenu(self)
        for place in range(1, self.count()):
            action = menu.addAction(literal(self.itemText(place)) + (f"\t{place}" if place < 10 else ""))
            action.setCheckable(True)
            action.triggered.connect(lambda _checked=False, place=place: self._choose(place, menu))
            action.setChecked(place == self.currentIndex())
        menu.takes_one = True
        nobody = menu.addAction(_("Nobody"))
        nobody.setCheckable(True)
        only_one = QActionGroup(menu)
        for action in menu.actions():
            only_one.addAction(action)
        nobody.triggered.connect(lambda: self._choose(0, menu))
        menu.aboutToHide.connect(self.closed)
        pop_inside(menu, self.window(), under(self))


class ManyChoice(Choice):
    """Any number of a list's lines. Each option is a value, its name, and a longer line for the list."""

    def __init__(self, name: str, when_empty: str, joiner: str = ", ") -> None:
        super().__init__(name)
        self.addItem(when_empty)
        self._when_empty = when_empty
        self._joiner = joiner
        self._barred: Sequence[Any] = ()
        self.opens_beside, self.names_the_ticked = False, True
        self.last_line: tuple[str, Run] | None = None  # something to do with those ticked
        self._lines: list[tuple[Any, str, str]] = []
        self._ticked: tuple[Any, ...] = ()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def offer_many(self, lines: Sequence[tuple[Any, str, str]], barred: Sequence[Any] = ()) -> None:
        """Barred lines stay in the list, so that the others keep their numbers."""
        self._barred = barred
        self._lines = list(lines)
        self._tick(self._ticked)

    def _tick(self, values: Sequence[Any]) -> None:
        ticked = [line for line in self._lines if line[0] in values and line[0] not in self._barred]
        self._ticked = tuple(value for value, _name, _line in ticked)
        text = self._joiner.join(name for _value, name, _line in ticked)
        self.setItemText(0, text if text and self.names_the_ticked else self._when_empty)
        self.setToolTip(plain_tip(text))

    def read(self) -> Any:
        return self._ticked

    def fill(self, value: Any) -> None:
        self._tick(value)

    def typed_text(self) -> str:
        return "\n".join(map(str, self._ticked))

    def restore_typed(self, text: str) -> None:
        self._tick([value for value, _name, _line in self._lines if str(value) in text.split("\n")])

    def toggle(self, value: Any) -> None:
        self._tick(list(set(self._ticked) ^ {value}))
        self.edited.emit()
        self.finished.emit()

    def showPopup(self) -> None:
        menu = _TickMenu(self)
        for place, (value, _name, line) in enumerate(self._lines, 1):
            action = menu.addAction(literal(line) + (f"\t{place}" if place < 10 else ""))
            action.setCheckable(True)
            action.setEnabled(value not in self._barred)
            action.setChecked(value in self._ticked)
            action.triggered.connect(lambda _checked=False, value=value: self.toggle(value))
        if not self._lines:
            menu.addAction(_("Nothing to choose from")).setEnabled(False)
        else:
            menu.addSeparator()
            menu.addAction(_("Done") + "\t" + _("Enter")).triggered.connect(menu.close)
        if self.last_line and self._lines:
            last = menu.addAction(self.last_line[0] + "\t0")
            last.triggered.connect(menu.close)
            last.triggered.connect(self.last_line[1])
            menu.zero = last
        menu.aboutToHide.connect(self.closed)
        beside = self.mapToGlobal(QPoint(-menu.sizeHint().width() - 4, 0))
        has_room = beside.x() >= self.window().mapToGlobal(QPoint()).x()
        pop_inside(menu, self.window(), beside if self.opens_beside and has_room else under(self))


class ScopeField(ManyChoice):
    def __init__(self, when_empty: str) -> None:
        super().__init__(_("Applies to"), when_empty)
        lines: list[tuple[Any, str, str]] = []
        for characteristic, tasks in TASKS.items():
            lines.append(
                (characteristic, term(characteristic), _("Every {name} Test", name=term(characteristic)))
            )
            lines += [(task, term(task), f"      {term(task)}") for task in tasks]
        self.offer_many(lines)

    def read(self) -> Any:
        ticked = super().read()
        return Scope(
            tuple(each for each in ticked if isinstance(each, Characteristic)),
            tuple(each for each in ticked if isinstance(each, Task)),
        )

    def fill(self, value: Any) -> None:
        super().fill((*value.characteristics, *value.tasks))
