from datetime import date, timedelta
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import CLOCK_SIZES, Memo
from fato_desk.campaign.story import memos, trame
from fato_desk.rules.character import Character
from fato_desk.ui.desk import Desk
from fato_desk.ui.forms.giocata import trama_choice
from fato_desk.ui.widgets.adaptive import Folding
from fato_desk.ui.widgets.buttons import ENTER_KEYS, Button, key_name
from fato_desk.ui.widgets.choices import Choice, Tick
from fato_desk.ui.widgets.day_field import DayField
from fato_desk.ui.widgets.compound import ManyChoice
from fato_desk.ui.widgets.fields import LongText, TextField
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import boxed, column, label, row
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import _

_EVERYONE = "*"
_USUAL_DAYS = 7  # to a thread's date, until the Fato picks one


class WhoKnows(ManyChoice):
    """A note is known to nobody, to some PGs, or to everyone."""

    def __init__(self) -> None:
        super().__init__(_("Who knows it"), _("for you alone"))

    def offer_pgs(self, campaign: Campaign, also: tuple[str, ...] = ()) -> None:
        pgs = campaign.existing(Character, dict.fromkeys((*campaign.active_pgs(), *also)))
        seated = set(campaign.at_table())
        pgs.sort(key=lambda each: each.id not in seated)
        everyone = (_EVERYONE, _("public"), _("Everyone: it goes into the resoconto"))
        self.offer_many([everyone, *((each.id, each.name, each.name) for each in pgs)])

    def toggle(self, value: Any) -> None:
        self.fill([each for each in self.read() if (each == _EVERYONE) == (value == _EVERYONE)])
        super().toggle(value)


def _audience(ticked: tuple[str, ...]) -> dict[str, Any]:
    return {"public": _EVERYONE in ticked, "known_to": tuple(each for each in ticked if each != _EVERYONE)}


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
        self.who = WhoKnows()
        self.who.setFixedWidth(128)
        self.who.closed.connect(self.text.setFocus)
        self.thread_tick = Tick(_("Open thread"))
        self.thread_tick.setToolTip(
            _("It stays in sight until you close it ({key})", key=key_name("Shift+Return"))
        )
        self.clue_tick = Tick(_("Clue"))
        self.clue_tick.setToolTip(_("Nobody knows it yet, and you can give it to the PGs later"))
        self.trama: str | None = None  # under which it is filed, if not the giocata's
        self.add_button = Button(_("Add the note"), self._add, "primary")
        self._options = boxed(row(self.who, self.thread_tick, self.clue_tick, self.add_button, gap=6))
        self.setLayout(column(Folding((self.text, 1), self._options, needs=800, gap=6)))
        self.text.textChanged.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        """What can be done with a note shows once there is one."""
        self._options.setVisible(has_text := bool(self.text.text()))
        if has_text:
            self.who.offer_pgs(self._desk.campaign)
            self.clue_tick.setVisible(bool(self.trama or trame.at_table(self._desk.campaign)))

    def _add(self, *, as_thread: bool = False) -> None:
        is_thread, who = as_thread or self.thread_tick.read(), _audience(self.who.read())
        is_clue = self.clue_tick.read()
        if text := self.text.text().strip():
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


def _store(draft: Draft, id: str, field: str, value: Any) -> None:
    if field == "has_date":
        memos.edit(draft, id, due=draft.now.date() + timedelta(_USUAL_DAYS) if value else None)
    elif field != "text" or value.strip():  # an emptied note is being written anew
        memos.edit(draft, id, **(_audience(value) if field == "who" else {field: value}))


class MemoForm(Popover):
    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page, _("Note"), _("Done"), about=lambda: page.campaign.get(Memo, id).id)
        self._campaign, self._id = page.campaign, id
        self.form = StoringForm(self, page.desk, "memo", _store)
        self.text = self.form.add("text", LongText(name=_("Note")))
        self.text.setFixedHeight(110)
        self.text.installEventFilter(self)
        self.who = self.form.add("who", WhoKnows())
        self.who.offer_pgs(page.campaign, page.campaign.get(Memo, id).known_to)
        self.thread_tick = self.form.add("is_thread", Tick(_("Open thread")))
        self.clue_tick = self.form.add("is_clue", Tick(_("Clue")))
        self.trama = self.form.add("trama", trama_choice(page.campaign))
        self.has_date, self.due = (
            self.form.add("has_date", Tick(_("Due on"))),
            self.form.add("due", DayField()),
        )
        clocks = [(each, _("A clock of {n} steps", n=each)) for each in CLOCK_SIZES]
        self.clock = self.form.add("clock", Choice(_("Clock"), [(0, _("No clock")), *clocks]))
        self._timing = boxed(row(self.has_date, self.due, (self.clock, 1)))
        self._filing = boxed(row(label(_("Trama"), "muted"), (self.trama, 1), self.clue_tick))
        delete = partial(page.desk.run, partial(memos.delete, id=id), page.announce)
        options = row(label(_("Who knows it"), "muted"), (self.who, 1), self.thread_tick)
        body = column(self.text, options, self._timing, self._filing)
        self.open(body, self.text, Button(_("Delete"), delete, "quiet"))
        self._show()
        page.desk.changed.connect(self._show)
        self.text.moveCursor(self.text.textCursor().MoveOperation.End)

    def _show(self) -> None:
        if memo := self._campaign.find(Memo, self._id):
            trama = trame.of_memo(self._campaign, memo)
            shown = {
                "who": (_EVERYONE,) if memo.public else memo.known_to,
                "trama": trama.id if trama else None,
                "has_date": memo.due is not None,
                "due": memo.due or date.today(),
            }
            self.form.show(memo.id, lambda field: shown[field] if field in shown else getattr(memo, field))
            self._timing.setVisible(memo.is_thread)
            self._filing.setVisible(self.trama.count() > 1)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.text:
            pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
            if (
                isinstance(event, QKeyEvent)
                and pressed
                and event.key() in ENTER_KEYS
                and not event.modifiers()
            ):
                self.keyPressEvent(event)
                return True
            return False
        return super().eventFilter(watched, event)

    def accept(self) -> None:
        self.dismiss()
