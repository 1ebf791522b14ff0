"""The Esito: the Fato's prose, the lines not yet told, and the key that copies them as one."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.event_traits import Reach, traits_of
from fato_desk.campaign.model.events import Happened, Learnt, Posted, What
from fato_desk.campaign.model.records import KINDS, PostDraft
from fato_desk.campaign.story import chat_dice, posts
from fato_desk.campaign.story.addresses import EVERYONE, Address
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.look import theme
from fato_desk.ui.pages.table.post_editor import PostEditor
from fato_desk.ui.pages.table.sending import AddressMenu, PartsBar, PreviewForm
from fato_desk.ui.pages.table.untold_list import LINE_HEIGHT, UntoldList
from fato_desk.ui.widgets.buttons import (
    ENTER_KEYS,
    MenuItem,
    OneClickButton,
    command,
    key_of,
    pop_menu,
)
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.layout import ShortLabel, boxed, column, opaque, row, set_role
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.readout import Readout
from fato_desk.wording import chat, esito, pasting
from fato_desk.wording.audience import Audience
from fato_desk.wording.esito import UntoldLine
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.refusals import explain

_DISCARDED = Happened(What.LINES_DISCARDED)
_LOW_PANE_LINES = 9  # a pane is low if it holds fewer lines of text


def _store(draft: Draft, id: str, _field: str, text: str) -> None:
    posts.write(draft, id, text)


class EsitoPane(QWidget):
    wanted = Signal()  # it must come into view

    whisper_asked = Signal()

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._desk, self._campaign = page.desk, page.campaign
        self._audience = Audience.at_table(self._campaign)
        self.to = EVERYONE
        self._post, self._is_outdated = esito.Post("", ""), False
        self._addressed: object = None  # as it is shown
        self._lines: list[UntoldLine] = []  # with those that were moved into the text
        self.form = StoringForm(self, page.desk, "esito", _store)
        self.editor = self.form.add("text", PostEditor())
        self.editor.setObjectName("post_editor")
        self.editor.setMinimumHeight(theme.CONTROL_HEIGHT)
        self.editor.edited.connect(self._measure)
        self.untold = UntoldList()
        self.warning = ShortLabel(role="secret")
        self.warning.hide()
        self.parts = PartsBar(self, page.desk)
        self.setLayout(column(self.parts, (self.editor, 1), self.warning, self.untold, gap=3))
        self._declare_commands(page)
        self.addressee = AddressMenu(page.desk, self.address, [self._preview])
        self.addressee.setToolTip(
            _("To everyone, in a whisper, or as a PNG") + f"  ({key_of(self._whisper)})"
        )
        self.length = Readout("small")
        self.length.may_be_cut = False
        self.length.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.copy_button = OneClickButton(_("Copy and record"), self._copy, "primary")
        self.copy_button.setObjectName("post_copy")
        self.copy_button.setToolTip(
            _("Copies it as one line, and records it in the Diario") + f"  ({key_of(self.copy)})"
        )
        self.tools = opaque(boxed(row(self.addressee, (self.length, 1), self.copy_button, gap=3)))
        self.untold.flipped.connect(self._flip)
        self.untold.text_clicked.connect(self.editor.setFocus)
        self.untold.moved.connect(self._move_into_text)
        self.untold.customContextMenuRequested.connect(self._offer)
        page.desk.changed.connect(self._follow_draft)
        page.desk.outbox.changed.connect(self._measure)
        self.setFocusProxy(self.editor)

    def _declare_commands(self, page: Page) -> None:
        self.copy = command(self, _("Copy and record the Esito"), "Ctrl+Return Ctrl+Enter", self._send_next)
        # Elsewhere that key overrules a rule, so the pane takes it before it becomes a shortcut.
        self.removeAction(self.copy)
        self._whisper = command(
            page, _("Whisper to the selected PGs, or write to everyone"), "Shift+W", self.whisper_asked.emit
        )
        self._preview = command(
            page, _("See it as the chat will get it"), "Ctrl+Shift+P", partial(self._show_preview, page)
        )
        self._discard = command(
            page, _("Discard the lines under the Esito"), "", partial(page.desk.run, posts.discard_lines)
        )
        for part in (self.editor, self.untold):
            part.installEventFilter(self)

    def menu(self) -> list[MenuItem]:
        return [self.copy, self._whisper, self._preview, self._discard]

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

    def address(self, to: Address) -> None:
        self.to = to
        self.refresh()
        self.editor.moveCursor(QTextCursor.MoveOperation.End)
        self.enter()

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
        if any(isinstance(each, Learnt) for each in step.events):
            self.to = EVERYONE  # where its line is. A whisper that was begun stays pending
        if any(each.undone and isinstance(each.event, Posted) for each in step.entries):
            back = (
                each.after for each in step.changes if isinstance(each.after, PostDraft) and each.after.text
            )
            self.to = next((Address.of(each.subject) for each in back), self.to)  # where its text has gone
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
        if not set(self.to.people) <= set(campaign.at_table()):
            self.to = EVERYONE
        self._show_draft()
        if (addressed := (self.to, [campaign.who(each).name for each in self.to.people])) != self._addressed:
            self._addressed = addressed
            self._show_addressee()
        lines: list[UntoldLine] = []

        def gather() -> None:
            since = desk.since_last_post()
            lines.extend(
                desk.for_chat(
                    lambda: esito.lines(campaign, since, desk.latest(), dice=desk.settings.dice_in_lines)
                )
            )
            self._is_outdated = posts.quotes_what_was_withdrawn(campaign, since)

        self._is_outdated = False
        if self.to == EVERYONE:
            desk.attempt(gather)
        self._lines = lines
        self.untold.present([each for each in lines if not each.is_moved])
        self._measure()

    def _show_addressee(self) -> None:
        self.addressee.present(self.to)
        set_role(self.editor, bool(self.to.to), "whisper")
        names = self.addressee.names()
        if self.to.to:
            hint = _("A whisper, for {name} alone.", name=names)
        elif self.to.voice:
            hint = _("Write what {name} says.", name=names)
        else:
            hint = _("Write your next post here, then click Copy and record and paste it in the chat.")
        self.editor.setPlaceholderText(hint)

    def _parts(self) -> list[str]:
        return self._desk.parts_of(self._post.text, self.to)

    def _show_preview(self, page: Page) -> None:
        self.refresh()
        PreviewForm(page, self._parts())

    def _measure(self) -> None:
        desk, prose = self._desk, self.editor.read()
        if not set(self.to.people) <= set(self._campaign.at_table()):
            return  # the page is about to redraw
        self._post = desk.for_chat(lambda: esito.compose(prose, self._lines))
        count, parts = sum(map(len, ready := self._parts())), len(ready)
        length = (
            ngettext("{n} character of text", "{n} characters of text", count)
            if self.width() >= 700
            else str(count)
        )
        in_parts = (
            _("{length}, in {n} parts", length=length, n=parts)
            if self.width() >= 700
            else _("{n} parts", n=parts)
        )
        self.length.setText(in_parts if parts > 1 else length if count else "")
        warning = self._audience.warning_about(self._post.text, self._post.giveaways, self.to.to)
        if self._is_outdated and prose and not warning:
            warning = _("A line that you moved into the text has since been undone or corrected.")
        if warning != self.warning.text():
            self.warning.setText(warning)
            self.warning.setVisible(bool(warning))
            self._share_height()
        set_role(self.copy_button, "" if desk.outbox.waiting else "primary")

    def _share_height(self) -> None:
        """In a low pane a warning is cut to one line, and takes the place of one of the lines under it."""
        is_low = self.height() < _LOW_PANE_LINES * self.fontMetrics().height()
        self.warning.setWordWrap(not is_low)
        lines = max(2, (self.height() * 11 // 20) // LINE_HEIGHT)
        self.untold.fit(lines - 1 if is_low and self.warning.text() else lines)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()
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
        self.address(EVERYONE)
        self._desk.run(lambda draft: posts.append(draft, self._id, text))

    def _offer(self, point: QPoint) -> None:
        line = self.untold.line_at(point)
        move: list[MenuItem] = (
            [(_("Move it into the text"), partial(self._move_into_text, line))] if line else []
        )
        pop_menu(self, [*move, self._discard], self.untold.viewport().mapToGlobal(point))

    def _send_next(self) -> None:
        """While parts are waiting, the key is for them, whatever else is being written."""
        if self._desk.outbox.waiting:
            self._desk.outbox.copy_next()
        else:
            self._copy()

    def _doubt(self) -> Refusal | None:
        """Return what the Fato should hear once before this post goes out."""
        campaign = self._desk.campaign
        rollers = chat_dice.left_behind_by_an_esito(campaign) if self.to == EVERYONE else []
        names = listed(campaign.who(each).name for each in rollers)
        unused = Refusal(Cause.DICE_UNUSED, names=names) if rollers else None
        if warning := self._audience.warning_about(self._post.text, self._post.giveaways, self.to.to):
            return Refusal(Cause.GIVES_AWAY, warning=f"{explain(unused)} {warning}" if unused else warning)
        return unused

    def _copy(self) -> None:
        desk, to = self._desk, self.to
        self.refresh()
        text, story, giveaways = self._post.text, self._post.story, self._post.sure_giveaways
        if to.voice and (speaker := self._audience.knows(to.voice)):
            story = pasting.spoken_by(speaker.name, story)
        if not text:
            desk.refuse(Refusal(Cause.NOTHING_TO_POST))
        elif to.voice and not speaker:
            desk.refuse(Refusal(Cause.HIDDEN, name=self.addressee.names()))
        elif desk.may_go_out((self, text), self._doubt(), self._copy):
            if desk.run(lambda draft: posts.post(draft, text, story, to, giveaways)):
                self.form.discard_typing()
                self.to = EVERYONE  # or the next post, meant for everyone, would go to one
                self.refresh()
            desk.copy_for_chat(lambda: text, to)  # even if the disk would not record it: players wait
