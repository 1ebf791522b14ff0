"""Plays the real window at random, with whatever the widgets on screen offer. A seed replays exactly."""

import random
import re
import sys
import tempfile
import traceback
from collections import Counter
from functools import partial
from types import SimpleNamespace

import pytest
import shiboken6
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, QTimerEvent
from PySide6.QtGui import QAction, QContextMenuEvent, QDesktopServices, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QScrollArea,
    QScrollBar,
    QSplitterHandle,
    QTextEdit,
    QWidget,
)

from fato_desk import demo
from fato_desk.campaign.model import records
from fato_desk.exchange.handover import trama_file
from fato_desk.rules.character import Character
from fato_desk.store import file, reading
from fato_desk.ui import background
from fato_desk.ui.forms.journal.model import FEWEST_AT_TABLE
from fato_desk.ui.forms.journal.view import JournalView
from fato_desk.ui.pages.table.page import TablePage
from fato_desk.ui.widgets.buttons import lines_of
from fato_desk.ui.widgets.overlays import Popover
from tests.documents import MILL, as_word
from tests.game import Game
from tests.samples import EXCEL_CSV, LOG_HTML, LOG_TEXT, PARTY, as_lines
from tests.ui.fato import LEFT, focus_in, type_accent

PLAIN, CTRL, SHIFT = (
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ControlModifier,
    Qt.KeyboardModifier.ShiftModifier,
)
NEVER = 10**9  # milliseconds
SMALL = [str(number) for number in range(11)]
NUMBERS = ["-1", "−3", "+2", "15", "20", "21", "99", "-99", "1000", "9" * 25, "7,5", "1e3", "-", "٣", "²"]
DICE = ["1d6", "1d6+FOR", "2d6-1", "d10", "1d", "0d0", "1d6+", "1000d1000", "7 8 1 1", "10, 1, 7, 7, 2"]
WORDS = ["Orsola", "Il guado", "3 Lupi", "2 Orchi", "0 Lupi", "Niccolò D'Abà", "banditi, umani"]
ODD = ["", " ", "<b>&amp;", "{name} %s", "a/b\\c:*", "**x** [y](z)", "e\u0301ßİ", "龍\u200b\u202e", "x" * 130]
RIVAL_NAMES = "Nome;PG;For;Des;Res;Mir;Per;Int\nMarco;Aldo;7;5;6;4;5;6"
KEYS = "Return Return Return Esc Esc Tab Tab Shift+Tab Up Down Down Left Right Shift+Down Space Del End"
GESTURES = ["click"] * 5 + ["Ctrl+click", "Shift+click", "double-click", "menu", "drag"]
SIZES = [(1366, 680), (640, 680), (900, 500), (1000, 800), (320, 240), (1920, 1040)]
DESTROYS = re.compile(r"delet|remov|archiv|elimin|rimuov|togli", re.IGNORECASE)
PAGE_KEY = re.compile(r"Ctrl\+\d")
# How often each method of the monkey is tried. Every seed bends these its own way.
HABITS = {
    "use_shortcut": 16, "use_menu_line": 8, "click_button": 18, "click_item": 12, "choose": 6, "slide": 2,
    "fill_field": 10, "type_on": 3, "press_key": 10, "paste": 3, "delete": 2, "undo_or_redo": 4,
    "poke": 2, "wait": 3, "resize": 1, "quit": 0.3, "change_page": 3,
    "interrupt_typing": 8, "delete_from_elsewhere": 4,
}  # fmt: skip


def path_of(desk):
    return desk.path


def can_undo(desk):
    return desk.to_undo is not None


def on_disk(path):
    with reading.looking_at(path) as (campaign, _journal):
        return campaign


def differences(one, other, kinds):
    return [
        (one.find(kind, id), other.find(kind, id))
        for kind in kinds
        for id in sorted({*one.tables[kind], *other.tables[kind]})
        if one.find(kind, id) != other.find(kind, id)
    ]


def shown_at(table):
    model = table.diary.findChild(JournalView).model
    latest = model.entries[:FEWEST_AT_TABLE] if table.diary.isVisible() else ()  # a scroll loads more
    diary = [each for each in model.lines if each.entry in latest]
    rows = [each._replace(waited=None, is_late=False) for each in table.view.people.rows]  # minutes pass
    texts = [each.text() for each in table.panel.findChildren(QLabel) if each.isVisible()]
    return rows, list(table.esito.untold.lines), diary, texts


def name_of(widget):
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    return f"{type(widget).__name__} {widget.accessibleName() or text or widget.objectName()!r}"


def has_rows(view):
    return not isinstance(view, QHeaderView) and view.model() is not None and view.model().rowCount() > 0


def text_of(index):
    return str(index.siblingAtColumn(0).data())


def ancestors(widget):
    while widget := widget.parentWidget():
        yield widget


class Monkey:
    def __init__(self, fato, folder, warnings, seed, language, size):
        """`warnings` returns what Qt has warned of so far."""
        self.fato, self.folder, self.warnings = fato, folder, warnings
        self.seed, self.language, self.size = seed, language, size
        self.luck, self.dice, self.ids = (random.Random(f"{use} {seed}") for use in ("moves", "dice", "ids"))
        self.habits = {name: weight * self.luck.choice((0.5, 1, 1, 2)) for name, weight in HABITS.items()}
        self.home = folder / "played.fato"
        self.moves, self.errors, self.tried = [], [], Counter()
        self.plan = []  # the next moves, where one alone would not get there
        self.haunt = None  # the key of the page that it keeps coming back to
        self.haunt_name = None
        self.watched = None  # the open campaign's path, and its records in memory

    # The run

    def play(self, steps):
        with pytest.MonkeyPatch.context() as patch:
            self.fence_in(patch)
            try:
                self.lay_out_files()
                self.launch(self.home)
                for _ in range(steps):
                    self.move()
                self.finish()
            except Exception as error:
                self.errors.append(error)
            finally:
                self.leave()
        if self.errors:
            pytest.fail(self.report(steps), pytrace=False)

    def report(self, steps):
        last = [f"{place:5} {move}" for place, move in enumerate(self.moves, 1)][-25:]
        replay = f"Replay with FATO_MONKEY_SEEDS={self.seed} FATO_MONKEY_STEPS={steps}"
        trace = "".join(traceback.format_exception(self.errors[0]))
        return "\n".join([f"Seed {self.seed}. {replay}", *last, trace])

    def fence_in(self, patch):
        patch.setattr(sys, "excepthook", lambda _kind, error, _trace: self.errors.append(error))
        patch.setattr(records, "os", SimpleNamespace(urandom=self.ids.randbytes))
        patch.setattr(tempfile, "tempdir", str(self.folder))
        patch.setattr(QDesktopServices, "openUrl", lambda _url: True)
        patch.setattr(QFileDialog, "exec", lambda dialog: self.answer(dialog))
        patch.setattr(QFileDialog, "selectedFiles", lambda dialog: [dialog.property("answer")])
        # A list would otherwise search by one letter or by several, depending on the typist's speed.
        self.typing_interval = QApplication.keyboardInputInterval()
        QApplication.setKeyboardInputInterval(NEVER)
        QApplication.clipboard().clear()

    def lay_out_files(self):
        demo.build(self.home)
        file.create(self.folder / "empty.fato")
        self.empty = on_disk(self.folder / "empty.fato")
        (files := self.folder / "files").mkdir()
        file.create(files / "other.fato")
        (files / "party.csv").write_bytes(EXCEL_CSV)
        (files / "log.html").write_text(LOG_HTML, encoding="utf-8")
        (files / "mill.docx").write_bytes(as_word(MILL))
        (files / "mill.md").write_text(MILL.replace("-2", "+1"), encoding="utf-8")
        self.lay_out_a_trama(files / "salt.fatotrama")
        (files / "noise.txt").write_bytes(bytes(range(256)))

    def lay_out_a_trama(self, path):
        """It is from another copy of the demo, in which things have gone on."""
        demo.build(self.folder / "elsewhere.fato")
        game = Game(self.folder / "elsewhere.fato")
        game.hurt("dorrek", 1)
        game.do(lambda draft: path.write_bytes(trama_file.send(draft, "sale", game.file.journal.of_giocata)))
        game.file.close()

    def answer(self, dialog):
        files = sorted((self.folder / "files").glob("[!.]*"))
        if self.luck.random() < 0.25:
            self.note("cancel the file dialog")
            return False
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self.folder / "files" / f"saved {self.luck.randrange(2)}.{dialog.defaultSuffix()}"
        else:
            fitting = [each for each in files if f"*{each.suffix}" in " ".join(dialog.nameFilters())]
            path = self.luck.choice(files + fitting * 5)
        self.note(f"answer the file dialog with {path.name!r}")
        dialog.setProperty("answer", str(path))
        return True

    def move(self):
        before = len(self.moves)
        while len(self.moves) == before:  # a habit does nothing where the screen offers it nothing
            self.next_habit()()
        self.look()

    def next_habit(self):
        if QApplication.activePopupWidget():
            return self.use_popup
        if self.plan:
            return self.plan.pop(0)
        if self.form() and self.luck.random() < 0.15:
            return self.undermine_form
        # Undo and many commands lead away, and a page's depths are reached only by staying on it.
        if (
            self.haunt
            and self.desk
            and self.fato.space.page_name != self.haunt_name
            and self.luck.random() < 0.3
        ):
            return partial(self.go_to, self.haunt)
        return getattr(self, *self.luck.choices(list(self.habits), list(self.habits.values())))

    def look(self):
        """After each move: a campaign that was let go must be on disk, and a closed window starts again."""
        self.settle()
        desk = self.desk
        if self.watched and (not desk or desk.campaign is not self.watched[1]):
            path, memory = self.watched
            is_demo = path.parent.name.startswith("fato-desk-")  # which is thrown away
            if not is_demo and (lost := differences(memory, on_disk(path), memory.tables)):
                raise AssertionError(f"Memory and {path.name} differ: {lost}")
        self.watched = (path_of(desk), desk.campaign) if desk else None
        if desk:
            desk.roller = lambda sides: self.dice.randint(1, sides)
            self.require_nothing_stale()
        if not self.window.isVisible():
            self.launch(self.luck.choice((None, self.home, self.home)))

    def require_nothing_stale(self):
        """The table redraws only what a step touches, so redrawing all of it must change nothing."""
        page = self.fato.space.page
        if isinstance(page, TablePage) and page.isVisible():
            shown = shown_at(page)
            page.refresh()
            for before, after in zip(shown, shown_at(page), strict=True):
                assert before == after, [
                    each for each in (*before, *after) if (each in before) != (each in after)
                ]

    def launch(self, path):
        self.fato.quit()
        self.note(f"launch with {path.name if path else 'no file'}")
        self.fato.launch(path, language=self.language, size=self.size)
        self.look()

    def finish(self):
        self.close_popups()
        if self.desk and path_of(self.desk) != self.home.resolve():
            self.undo_everything()
            self.quit()
            self.look()
        if not self.desk or path_of(self.desk) != self.home.resolve():
            self.launch(self.home)
        self.undo_everything()
        self.quit()
        self.settle()
        path, memory = self.watched
        assert not (lost := differences(memory, on_disk(path), memory.tables)), lost

    def undo_everything(self):
        self.note("undo everything")
        self.window.store_typing()
        for _ in range(1000 + 10 * len(self.moves)):
            if not can_undo(self.desk):
                break
            self.desk.travel(back=True)  # Ctrl+Z might go to a field
            self.settle()
        kinds = [kind for kind in self.empty.tables if not getattr(kind, "OUTSIDE_UNDO", False)]
        if left := differences(self.desk.campaign, self.empty, kinds):
            raise AssertionError(f"Undoing everything does not reach the empty start: {left}")

    def leave(self):
        """Also after a fault, which must not spill into the next test."""
        if self.window:
            try:
                self.close_popups()
                self.window.close()
                self.fato.quit()
            except Exception as error:
                self.errors.append(error)
                self.window.deleteLater()
                self.fato.window = None
        QApplication.clipboard().clear()
        QApplication.setKeyboardInputInterval(self.typing_interval)

    # Eyes and hands

    @property
    def window(self):
        return self.fato.window

    @property
    def desk(self):
        return self.fato.space.desk if self.fato.space else None

    def note(self, move):
        self.moves.append(move)

    def timers(self):
        return [each for each in self.window.findChildren(QTimer) if each.isActive() and each.interval()]

    def settle(self):
        """Time passes only in `wait`, and work in the background always ends before the next move."""
        for _ in range(3):
            for timer in self.timers():
                timer.setInterval(NEVER)
            background.finish()
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if self.errors:
            raise self.errors[0]
        if warned := self.warnings():
            raise AssertionError(f"Qt warned: {warned}")

    def pick(self, options, name, weight=lambda _option: 1):
        """What has been tried least is the likeliest, so that a short run still goes far."""
        if not options:
            return None
        weights = [weight(each) / (1 + self.tried[name(each)]) ** 2 for each in options]
        (chosen,) = self.luck.choices(options, weights)
        self.tried[name(chosen)] += 1
        return chosen

    def form(self):
        return next((each for each in self.window.findChildren(Popover) if each.isVisible()), None)

    def shortcuts(self):
        return [
            (action.text(), key.toString())
            for action in self.window.findChildren(QAction)
            if action.isEnabled()
            and any(isinstance(each, QWidget) and each.isVisible() for each in action.associatedObjects())
            for key in action.shortcuts()
        ]

    def page_keys(self):
        return [key for _text, key in self.shortcuts() if PAGE_KEY.fullmatch(key)]

    def go_to(self, key):
        self.note(f"go to page {key}")
        self.press(key)

    def go_back(self, page):
        if self.desk and self.fato.space.page_name != page:
            self.note(f"go back to page {page}")
            self.fato.space.show_page(page)

    def find(self, *kinds, suits=lambda _widget: True):
        """One that a mouse can reach, scrolled into view. An open form mostly comes first."""
        within = (self.luck.random() < 0.7 and self.form()) or self.window
        found = [each for kind in kinds for each in within.findChildren(kind)]
        found = [each for each in found if each.isVisible() and each.isEnabled() and suits(each)]
        while (widget := self.pick(found, name_of)) is not None:
            for area in ancestors(widget):
                if isinstance(area, QScrollArea):
                    area.ensureWidgetVisible(widget, 0, 0)
            hit = self.window.childAt(widget.mapTo(self.window, self.spot_on(widget)))
            if hit is not None and (hit is widget or widget.isAncestorOf(hit)):
                return widget
            found.remove(widget)
        return None

    def spot_on(self, widget):
        """At the left, where a tick box has its box."""
        return QPoint(min(8, widget.width() // 2), widget.height() // 2)

    def anywhere_in(self, area):
        across, down = self.luck.random(), self.luck.random()
        return area.topLeft() + QPoint(int(across * area.width()), int(down * area.height()))

    def in_window(self, widget, spot):
        """The nearest point that is inside: a widget may reach past the edge of a small window."""
        at, (width, height) = widget.mapTo(self.window, spot), self.window.size().toTuple()
        return QPoint(max(1, min(width - 1, at.x())), max(1, min(height - 1, at.y())))

    def focus(self):
        if popup := QApplication.activePopupWidget():
            return focus_in(popup)
        if not self.window.isActiveWindow():  # offscreen, nothing hands it back after a popup
            self.window.activateWindow()
            self.settle()
        return QApplication.focusWidget() or self.window

    def mouse(self, gesture, widget, spot, held=PLAIN):
        """Through the window, so that Qt decides who gets it and who takes the focus."""
        self.focus()
        gesture(self.window.windowHandle(), LEFT, held, self.in_window(widget, spot))
        self.settle()

    def drag(self, widget, start, end):
        self.focus()
        handle = self.window.windowHandle()
        start, end = self.in_window(widget, start), self.in_window(widget, end)
        QTest.mousePress(handle, LEFT, PLAIN, start)
        QTest.mouseMove(handle, end)
        QTest.mouseRelease(handle, LEFT, PLAIN, end)

    def press(self, *keys):
        for key in keys:
            if self.window.isVisible():
                self.strike(QKeySequence(key)[0])
                self.settle()

    def strike(self, combination):
        # The release goes to whoever has the focus by then: the press may have deleted its target.
        for half in (QTest.keyPress, QTest.keyRelease):
            if self.window.isVisible():
                half(self.focus(), combination.key(), combination.keyboardModifiers())

    def type(self, text):
        for char in text:
            if char.isascii():
                QTest.keyClicks(self.focus(), char)
            else:
                type_accent(self.focus(), char)
        self.settle()

    def close_popups(self):
        while popup := QApplication.activePopupWidget():
            popup.close()

    def someone(self):
        people = self.desk.campaign.all(Character) if self.desk else []
        return self.luck.choice(sorted(each.name for each in people) or WORDS)

    def some_text(self):
        names = [self.someone(), f"2 {self.someone()}"]
        text = self.luck.choice(self.luck.choice((SMALL, SMALL, SMALL, NUMBERS, DICE, WORDS, names, ODD)))
        return text[: len(text) // 2 + 1] if self.luck.random() < 0.1 else text

    def menu_lines(self):
        return [line for line in lines_of(self.fato.space.menu()) if line.enabled] if self.desk else []

    def run_line(self, lines):
        def name(line):
            return " › ".join((*line.path, line.text))

        # Those with a key are met as shortcuts too, and long submenus must not crowd out the rest.
        crowd = Counter(line.path for line in lines)
        if line := self.pick(lines, name, lambda line: (0.3 if line.key else 1) / crowd[line.path]):
            self.note(f"menu {name(line)}")
            self.focus()
            line.run()

    # Habits

    def use_shortcut(self):
        if chosen := self.pick(self.shortcuts(), str, lambda each: 0.2 if PAGE_KEY.fullmatch(each[1]) else 1):
            text, key = chosen
            self.note(f"shortcut {key} ({text}) in {name_of(self.focus())}")
            self.press(key)

    def change_page(self):
        if keys := self.page_keys():
            self.haunt = self.luck.choice(keys + keys[:3] * 3)  # the first pages are the busiest
            self.go_to(self.haunt)
            self.haunt_name = self.fato.space.page_name
            self.plan = [self.click_item, self.click_item, self.interrupt_typing]

    def use_menu_line(self):
        self.run_line(self.menu_lines())

    def click_button(self, suits=lambda _button: True):
        if button := self.find(QAbstractButton, suits=suits):
            self.note(f"click {name_of(button)}")
            self.mouse(QTest.mouseClick, button, self.spot_on(button))

    def deleting_lines(self):
        return [line for line in self.menu_lines() if DESTROYS.search(line.text)]

    def delete(self):
        """Left to chance, too little would vanish from under the other pages and the open forms."""
        if self.luck.random() < 0.6:
            self.run_line(self.deleting_lines())
        else:
            self.click_button(lambda button: DESTROYS.search(name_of(button)))
        self.plan += [self.click_button, self.regret]

    def regret(self):
        """Mostly, or the rest of the run would have little left to play with."""
        if self.desk and not self.form() and self.luck.random() < 0.7:
            self.undo_far(self.luck.choice((1, 2)))

    def delete_from_elsewhere(self):
        """Look on the other pages for what is selected on this one, delete it there, and come back."""
        self.click_item(hows=["click"])
        views = [each for each in self.window.findChildren(QAbstractItemView) if each.isVisible()]
        selected = [
            text_of(index)
            for view in views
            if has_rows(view)
            for index in view.selectionModel().selectedIndexes()
        ]
        if not (self.desk and selected) or QApplication.activePopupWidget():
            return
        wanted, start, keys = self.luck.choice(selected), self.fato.space.page_name, self.page_keys()

        far = self.luck.sample(keys, min(1, len(keys)))  # besides the busiest

        def delete_here():
            if self.desk and self.fato.space.page_name != start and self.click_named(wanted):
                self.plan = [lambda: self.run_line(self.deleting_lines()), come_back, self.regret]

        come_back = partial(self.go_back, start)
        self.plan = [step for key in keys[1:3] + far for step in (partial(self.go_to, key), delete_here)]
        self.plan.append(come_back)

    def click_named(self, text):
        def rows(view):
            every = (view.model().index(row, 0) for row in range(view.model().rowCount()))
            return [index for index in every if text_of(index).startswith(text)]

        if view := self.find(QAbstractItemView, suits=lambda view: has_rows(view) and rows(view)):
            self.note(f"click on {text!r} of {name_of(view)}")
            view.scrollTo(index := rows(view)[0])
            self.mouse(QTest.mouseClick, view.viewport(), view.visualRect(index).center())
        return view

    def undermine_form(self):
        """Change the campaign under an open form, and then go on with the form."""
        if self.desk:
            page = self.fato.space.page_name
            undo = partial(self.undo_far, self.luck.choice((1, 1, 2, 3, 5, 10, 30)))
            change = self.luck.choice((undo, self.delete, self.delete_from_elsewhere, self.use_menu_line))
            change()
            self.plan += [partial(self.go_back, page), self.fill_field, self.choose, self.click_button]

    def undo_far(self, steps):
        self.note(f"undo ×{steps}")
        for _ in range(steps):
            self.desk.travel(back=True)
            self.settle()

    def interrupt_typing(self):
        self.fill_field(ends=("",))
        if self.luck.random() < 0.3 and (field := QApplication.focusWidget()):
            beside = field.parentWidget().parentWidget() or self.window
            self.plan = [partial(self.click_button, beside.isAncestorOf)]
            return
        others = (self.use_shortcut, self.use_menu_line, self.click_button, self.click_item, self.delete)
        self.plan = [self.luck.choice((*others, self.undo_or_redo))]
        if self.luck.random() < 0.4:
            self.plan.append(self.interrupt_typing)

    def click_item(self, hows=GESTURES):
        view = self.find(QAbstractItemView, suits=has_rows)
        if view is None:
            return
        port = view.viewport()
        if self.luck.random() < 0.3:
            view.scrollTo(view.model().index(self.luck.randrange(view.model().rowCount()), 0))
        spots = [self.anywhere_in(port.rect()) for _ in range(8)]
        spot = next((each for each in spots if view.indexAt(each).isValid()), spots[0])
        index = view.indexAt(spot)
        how = self.luck.choice(hows)
        text = text_of(index)[:40]
        self.note(f"{how} on {text!r} (row {index.row()}, x {spot.x()}) of {name_of(view)}")
        if how == "double-click":
            self.mouse(QTest.mouseDClick, port, spot)
        elif how == "drag":
            self.drag(port, spot, spots[-1])
        elif how == "menu":
            self.focus()
            QTest.mouseClick(port, Qt.MouseButton.RightButton, PLAIN, spot)
            if not QApplication.activePopupWidget():
                asked = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, port.mapToGlobal(spot))
                QApplication.sendEvent(port, asked)
        else:
            self.mouse(
                QTest.mouseClick, port, spot, {"Ctrl+click": CTRL, "Shift+click": SHIFT}.get(how, PLAIN)
            )

    def choose(self):
        if (box := self.find(QComboBox)) is not None:
            self.note(f"open {name_of(box)}")
            self.focus()
            box.setFocus()
            box.showPopup()

    def use_popup(self):
        popup = QApplication.activePopupWidget()
        lines = popup.actions() if isinstance(popup, QMenu) else []
        lines = [each for each in lines if each.isEnabled() and each.isVisible() and not each.isSeparator()]
        if self.luck.random() < 0.1:
            self.note("close the popup")
            self.press("Esc")
            self.close_popups()
        elif line := self.pick(lines, QAction.text):
            self.note(f"popup line {line.text()!r}")
            popup.setActiveAction(line)
            if QApplication.activePopupWidget() is popup:  # a submenu has opened by itself
                self.press("Return")
        elif isinstance(view := self.focus(), QAbstractItemView) and view.model().rowCount():
            index = view.model().index(self.luck.randrange(view.model().rowCount()), 0)
            key = self.luck.choice(("Return", "Return", "Space"))
            self.note(f"{key} on {index.data()!r} in the popup")
            view.setCurrentIndex(index)
            self.press(key)
        else:
            self.press_key()

    def slide(self):
        slider = self.find(
            QAbstractSlider, QSplitterHandle, suits=lambda each: not isinstance(each, QScrollBar)
        )
        if slider:
            start, end = (
                self.anywhere_in(slider.rect()),
                self.anywhere_in(slider.rect().adjusted(-99, 0, 99, 0)),
            )
            self.note(f"drag {name_of(slider)} from x {start.x()} to {end.x()}")
            self.drag(slider, start, end)

    def fill_field(self, ends=("Return", "Return", "Tab", "")):
        field = self.find(QLineEdit, QPlainTextEdit, QTextEdit, suits=lambda each: not each.isReadOnly())
        if field:
            text, end = self.some_text(), self.luck.choice(ends)
            self.note(f"fill {name_of(field)} with {text!r} {end}")
            self.mouse(QTest.mouseClick, field, self.spot_on(field))
            self.press("Ctrl+A", "Backspace")
            self.type(text)
            self.press(*end.split())

    def type_on(self):
        """Into the field that the last move may have opened."""
        if isinstance(field := self.focus(), QLineEdit | QPlainTextEdit):
            text, end = self.some_text(), self.luck.choice(("Return", "Return", "Return", ""))
            self.note(f"type {text!r} {end} in {name_of(field)}")
            self.type(text)
            self.press(*end.split())

    def press_key(self):
        key = self.luck.choice(KEYS.split())
        self.note(f"press {key} in {name_of(self.focus())}")
        self.press(key)

    def paste(self):
        name, die = self.someone(), self.luck.randrange(12)
        dice_lines = [
            f"21:00 {name} lancia 1d10: Risultato {die}",
            f"21:44 {name} usa Mira: Mira 5, dado {die}, totale {5 + die}",
        ]
        others = [
            "\n".join(dice_lines),
            as_lines(PARTY, "\t"),
            LOG_TEXT,
            MILL,
            RIVAL_NAMES,
            "🎲 " + self.some_text(),
        ]
        text = self.luck.choice(dice_lines * 2 + others)
        self.note(f"paste {text[:60]!r} in {name_of(self.focus())}")
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def undo_or_redo(self):
        key, times = self.luck.choice(("Ctrl+Z", "Ctrl+Z", "Ctrl+Y")), self.luck.choice((1, 1, 1, 2, 5))
        self.note(f"press {key} ×{times} in {name_of(self.focus())}")
        self.press(*[key] * times)

    def poke(self):
        """For what is drawn rather than built of controls, such as a chart's cells."""
        area = self.find(QAbstractScrollArea) or self.window
        spot = self.anywhere_in(area.rect())
        self.note(f"click at {spot.toTuple()} of {name_of(area)}")
        self.mouse(QTest.mouseClick, area, spot)

    def wait(self):
        if timers := self.timers():
            self.note("wait for the timers")
            for timer in timers:
                if shiboken6.isValid(timer) and timer.isActive():
                    QApplication.sendEvent(timer, QTimerEvent(timer.timerId()))

    def resize(self):
        size = self.luck.choice([*SIZES, self.size, self.size, self.size])
        self.note(f"resize to {size}")
        self.window.resize(*size)

    def quit(self):
        self.note("quit")
        # The first may be refused, with a warning of what would be lost.
        assert self.window.close() or self.window.close()
