from datetime import date, timedelta
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.story_records import CLOCK_SIZES, Memo
from fato_desk.campaign.story import memos, trame
from fato_desk.ui.forms.giocata import trama_choice
from fato_desk.ui.forms.who_knows import EVERYONE_KNOWS, WhoKnows, audience_of
from fato_desk.ui.widgets.buttons import ENTER_KEYS, Button
from fato_desk.ui.widgets.choices import Choice, Tick
from fato_desk.ui.widgets.day_field import DayField
from fato_desk.ui.widgets.fields import LongText
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.layout import boxed, column, label, row
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import _

_USUAL_DAYS = 7  # to a thread's date, until the Fato picks one


def _store(draft: Draft, id: str, field: str, value: Any) -> None:
    if field == "has_date":
        memos.edit(draft, id, due=draft.now.date() + timedelta(_USUAL_DAYS) if value else None)
    elif field != "text" or value.strip():  # an emptied note is being written anew
        memos.edit(draft, id, **(audience_of(value) if field == "who" else {field: value}))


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
                "who": (EVERYONE_KNOWS,) if memo.public else memo.known_to,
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
