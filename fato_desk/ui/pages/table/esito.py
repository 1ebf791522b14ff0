"""The Esito: the Fato's prose, the lines not yet told, and the key that copies them as one."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.event_traits import Reach, traits_of
from fato_desk.campaign.model.events import Happened, What
from fato_desk.campaign.model.records import KINDS, PostDraft
from fato_desk.campaign.story import posts
from fato_desk.rules.character import Character, Role
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.look import theme
from fato_desk.ui.look.icons import icon
from fato_desk.ui.widgets.buttons import (
    ENTER_KEYS,
    Button,
    MenuButton,
    MenuItem,
    command,
    key_name,
    key_of,
    literal,
    pop_menu,
)
from fato_desk.ui.widgets.fields import LongText
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.layout import ShortLabel, boxed, column, draw_focus, plain_tip, row, set_role
from fato_desk.ui.widgets.lettering import draw_line, stamp
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import chat, esito
from fato_desk.wording.audience import Audience, warning_of
from fato_desk.wording.esito import UntoldLine
from fato_desk.wording.language import _, ngettext

_DISCARDED = Happened(What.LINES_DISCARDED)
_LINE_HEIGHT = 22
_MOVE_WIDTH = 84


def _draw_line(painter: QPainter, area: QRect, text: str, ticked: bool, offer: str) -> None:
    colours, box = theme.now, QRect(3, (area.height() - 16) // 2, 16, 16)
    if offer:
        painter.fillRect(area, colours.control)
        draw_line(
            painter,
            area.adjusted(area.width() - _MOVE_WIDTH + 6, 0, 0, 0),
            offer,
            colours.accent,
            theme.SMALL,
        )
    painter.setPen(QColor(colours.accent if ticked else colours.faint))
    painter.setBrush(QColor(colours.gold if ticked else colours.well))
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
    if ticked:
        icon("check", theme.INK, theme.INK).paint(painter, box.adjusted(1, 1, -1, -1))
    room = area.adjusted(26, 0, -_MOVE_WIDTH if offer else 0, 0)
    draw_line(painter, room, text, colours.text if ticked else colours.muted, theme.BODY - 1)


class UntoldList(QListWidget):
    """Space or a click on the box ticks a line. Enter, or a click at its right, moves it into the prose."""

    flipped = Signal(object)
    moved = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[UntoldLine] = []
        self._hovered, self._most = -1, 2
        self.setAccessibleName(_("Lines that the players have not been told"))
        self.setProperty("role", "lines")
        self.setMouseTracking(True)
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.itemChanged.connect(lambda item: self.flipped.emit(self.lines[self.row(item)]))

    def present(self, lines: list[UntoldLine]) -> None:
        before, self.lines = self.lines, lines
        with QSignalBlocker(self):
            while self.count() > len(lines):
                self.takeItem(self.count() - 1)
            while self.count() < len(lines):
                QListWidgetItem(self).setSizeHint(QSize(40, _LINE_HEIGHT))
            for place, line in enumerate(lines):
                if place >= len(before) or line != before[place]:
                    item = self.item(place)
                    item.setText(line.text)
                    item.setToolTip(plain_tip(line.text))
                    item.setCheckState(Qt.CheckState.Checked if line.ticked else Qt.CheckState.Unchecked)
        if lines != before:
            self.viewport().update()
        self.fit(self._most, to_the_end=len(lines) > len(before))
        self.executeDelayedItemsLayout()  # now, or the list would be painted twice

    def fit(self, most: int, *, to_the_end: bool = True) -> None:
        """Be as tall as the lines, or scroll if there are more than `most`."""
        self._most, policies = most, Qt.ScrollBarPolicy
        overflows = len(self.lines) > most
        self.setVerticalScrollBarPolicy(
            policies.ScrollBarAlwaysOn if overflows else policies.ScrollBarAlwaysOff
        )
        self.setFixedHeight(min(most, len(self.lines)) * _LINE_HEIGHT)
        self.setVisible(bool(self.lines))
        if overflows and to_the_end:
            self.scrollToBottom()

    def line_at(self, point: QPoint) -> UntoldLine | None:
        return self.lines[place] if (place := self.indexAt(point).row()) >= 0 else None

    def _hover(self, place: int) -> None:
        if place != self._hovered:
            self._hovered = place
            self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.indexAt(event.position().toPoint()).row())

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and (line := self.line_at(point)):
            (self.moved if point.x() > self.viewport().width() - _MOVE_WIDTH else self.flipped).emit(line)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.isAutoRepeat() and self.currentRow() >= 0:
            self.moved.emit(self.lines[self.currentRow()])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        lit = self._hovered if self._hovered >= 0 else self.currentRow() if self.hasFocus() else -1
        first, width = max(0, self.indexAt(QPoint(1, 1)).row()), self.viewport().width()
        with QPainter(self.viewport()) as painter:
            for place, line in enumerate(self.lines[first : first + self.height() // _LINE_HEIGHT + 1]):
                area = QRect(0, place * _LINE_HEIGHT, width, _LINE_HEIGHT)
                offer = "↑ " + _("into the text") if first + place == lit else ""
                stamp(painter, area, _draw_line, line.text, line.ticked, offer)
        if self.hasFocus():
            draw_focus(self.viewport())


def _store(draft: Draft, id: str, _field: str, text: str) -> None:
    posts.write(draft, id, text)


class EsitoPane(QWidget):
    wanted = Signal()  # it must come into view

    whisper_asked = Signal()

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._desk, self._campaign = page.desk, page.campaign
        self._audience = Audience.at_table(self._campaign)
        self.to: str | None = None  # the PG of a whisper
        self._post, self._is_outdated = esito.Post("", ""), False
        self._addressed: str | None = None  # the name that is shown
        self._lines: list[UntoldLine] = []  # with those that were moved into the text
        self.form = StoringForm(self, page.desk, "esito", _store)
        self.editor = self.form.add("text", LongText(name=_("Esito")))
        self.editor.setObjectName("post_editor")
        self.editor.setMinimumHeight(theme.CONTROL_HEIGHT)
        self.editor.edited.connect(self._measure)
        self.untold = UntoldList()
        self._stopped_for: tuple[str, str] | None = None
        self.warning = ShortLabel(role="secret")
        self.setLayout(column((self.editor, 1), self.warning, self.untold, gap=3))
        self._declare_commands(page)
        self.addressee = MenuButton("", self._addressees, "quiet")
        self.addressee.setToolTip(_("To everyone, or a whisper to one PG") + f"  ({key_of(self._whisper)})")
        self.length = ShortLabel(role="small").filling()
        self.length.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.copy_button = Button(_("Copy and record"), self.copy.trigger, "primary")
        self.copy_button.setObjectName("post_copy")
        self.copy_button.setToolTip(
            _("Copies it as one line, and records it in the Diario") + f"  ({key_of(self.copy)})"
        )
        self.next_part = Button("", page.desk.copy_next_part)
        self.tools = boxed(row(self.addressee, (self.length, 1), self.next_part, self.copy_button, gap=6))
        self.untold.flipped.connect(self._flip)
        self.untold.moved.connect(self._move_into_text)
        self.untold.customContextMenuRequested.connect(self._offer)
        page.desk.changed.connect(self._follow_draft)
        page.desk.parts_changed.connect(self._measure)
        self.setFocusProxy(self.editor)

    def _declare_commands(self, page: Page) -> None:
        self.copy = command(self, _("Copy and record the Esito"), "Ctrl+Return Ctrl+Enter", self._copy)
        # Elsewhere that key overrules a rule, so the pane takes it before it becomes a shortcut.
        self.removeAction(self.copy)
        self._whisper = command(
            page, _("Whisper to the selected PG, or write to everyone"), "Shift+W", self.whisper_asked.emit
        )
        self._discard = command(
            page, _("Discard the lines under the Esito"), "", partial(page.desk.run, posts.discard_lines)
        )
        for part in (self.editor, self.untold):
            part.installEventFilter(self)

    def menu(self) -> list[MenuItem]:
        return [self.copy, self._whisper, self._discard]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.key() not in ENTER_KEYS:
            return False
        if is_ours := bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier):
            event.accept()
            if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
                self.copy.trigger()
        return is_ours

    @property
    def _id(self) -> str:
        return posts.draft_id(self._campaign, self.to)

    def enter(self) -> None:
        self.wanted.emit()
        self.editor.setFocus()

    def address(self, to: str | None) -> None:
        self.to = to
        self.refresh()
        self.editor.moveCursor(QTextCursor.MoveOperation.End)
        self.enter()

    def _pgs(self) -> list[Character]:
        return [
            each
            for each in self._campaign.existing(Character, self._campaign.at_table())
            if each.role is Role.PG
        ]

    def _addressees(self) -> list[MenuItem]:
        def line(text: str, to: str | None) -> MenuItem:
            begun = posts.draft_of(self._campaign, posts.draft_id(self._campaign, to)).text
            return f"{text}  · {_('begun')}" if begun else text, partial(self.address, to)

        whispers = (line(_("Whisper to {name}", name=each.name), each.id) for each in self._pgs())
        return [line(_("To everyone"), None), None, *whispers]

    def _follow_draft(self, step: Step) -> None:
        """The page redraws for every step but these. Typing alone changes no line."""
        if not step.is_only_writing:
            return
        sides = (side for change in step.changes for side in (change.before, change.after))
        if (
            len({(each.flipped, each.moved) if isinstance(each, PostDraft) else ((), ()) for each in sides})
            > 1
        ):
            self.refresh()
        else:
            self._show_draft()

    def follow(self, step: Step) -> None:
        shows_the_turno = any(each.key == esito.SUMMARY and each.ticked for each in self._lines)
        if (
            shows_the_turno
            or step.touches(*KINDS.values())
            or any(traits_of(each).reach is not Reach.FATO or each == _DISCARDED for each in step.events)
        ):
            self.refresh()

    def _show_draft(self) -> None:
        text, before = posts.draft_of(self._campaign, self._id).text, self.editor.read()
        self.form.show(self._id, lambda _field: text)
        if self.editor.read() != before:
            self.editor.moveCursor(QTextCursor.MoveOperation.End)
            self._measure()

    def refresh(self) -> None:
        desk, campaign = self._desk, self._campaign
        self._audience = desk.audience()
        whisperee = next((each for each in self._pgs() if each.id == self.to), None) if self.to else None
        self.to = whisperee.id if whisperee else None
        self._show_draft()
        if (addressed := whisperee.name if whisperee else "") != self._addressed:
            self._addressed = addressed
            self._show_addressee(whisperee)
        lines: list[UntoldLine] = []

        def gather() -> None:
            since = desk.since_last_post()
            lines.extend(desk.for_chat(lambda: esito.lines(campaign, since, desk.latest())))
            self._is_outdated = posts.quotes_what_was_withdrawn(campaign, since)

        self._is_outdated = False

        if not whisperee:
            desk.attempt(gather)
        self._lines = lines
        self.untold.present([each for each in lines if not each.is_moved])
        self._measure()

    def _show_addressee(self, whisperee: Character | None) -> None:
        name = (
            self.fontMetrics().elidedText(whisperee.name, Qt.TextElideMode.ElideRight, 80)
            if whisperee
            else ""
        )
        self.addressee.setText(literal(_("to {name}", name=name) if whisperee else _("to everyone")))
        set_role(self.addressee, "private" if whisperee else "quiet")
        set_role(self.editor, bool(whisperee), "whisper")
        self.editor.setPlaceholderText(
            _("A whisper: only {name} will read it.", name=whisperee.name)
            if whisperee
            else _(
                "Write your next post here. {key} copies it for the chat, and Esc goes back to the party.",
                key=key_name("Ctrl+Return"),
            )
        )

    def _parts(self) -> list[str]:
        return self._desk.parts_of(self._post.text, self._campaign.who(self.to).name if self.to else "")

    def _measure(self) -> None:
        desk, prose = self._desk, self.editor.read()
        if self.to and not self._campaign.find(Character, self.to):
            return  # the page is about to redraw
        self._post = esito.compose(prose, self._lines)
        count, parts = sum(map(len, ready := self._parts())), len(ready)
        length = (
            ngettext("{n} character of text", "{n} characters of text", count)
            if self.width() >= 700
            else str(count)
        )
        self.length.setText(
            _("{length}, in {n} parts", length=length, n=parts) if parts > 1 else length if count else ""
        )
        warning = self._audience.warning_about(self._post.text, self._post.giveaways)
        if self._is_outdated and prose and not warning:
            warning = _("A line that you moved into the text has since been undone or corrected.")
        self.warning.setText(warning)
        self.warning.setVisible(bool(warning))
        self.next_part.setText(_("Copy part {n} of {count}", n=desk.parts_copied + 1, count=len(desk.parts)))
        self.next_part.setVisible(desk.has_parts_left)
        self.copy_button.setVisible(not desk.has_parts_left or bool(count))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.untold.fit(max(2, (self.height() * 11 // 20) // _LINE_HEIGHT))
        if event.size().width() != event.oldSize().width():
            self._measure()

    def _flip(self, line: UntoldLine) -> None:
        self._desk.run(lambda draft: esito.flip(draft, line))

    def _move_into_text(self, line: UntoldLine) -> None:
        desk, text = self._desk, line.text
        if line.key == esito.SUMMARY:
            text = desk.for_chat(lambda: chat.summary(self._campaign, desk.latest())).text
        if desk.run(lambda draft: esito.move_into_text(draft, line, text)):
            self.enter()

    def add_text(self, text: str) -> None:
        self.address(None)
        self._desk.run(lambda draft: posts.append(draft, self._id, text))

    def _offer(self, point: QPoint) -> None:
        line = self.untold.line_at(point)
        move: list[MenuItem] = (
            [(_("Move it into the text"), partial(self._move_into_text, line))] if line else []
        )
        pop_menu(self, [*move, self._discard], self.untold.viewport().mapToGlobal(point))

    def _copy(self) -> None:
        desk, to = self._desk, self.to
        self.refresh()
        text, story, giveaways = self._post
        if desk.has_parts_left and not text:
            desk.copy_next_part()
        elif not text:
            desk.refuse(Refusal(Cause.NOTHING_TO_POST))
        elif (warning := warning_of(giveaways)) and self._stopped_for != (text, warning):
            self._stopped_for = (text, warning)  # the same key, pressed again, goes ahead
            desk.refused.emit(Refusal(Cause.GIVES_AWAY, warning=warning), self._copy)
        else:
            name = self._campaign.who(to).name if to else ""
            if desk.run(lambda draft: posts.post(draft, text, story, to, giveaways)):
                self.form.discard_typing()
                self.to = None  # or the next post, meant for everyone, would go to one
                self.refresh()
            desk.copy_for_chat(lambda: text, name)  # even if the disk would not record it: players wait
