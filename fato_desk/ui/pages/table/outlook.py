"""One line starts the Scontro, says how it is likely to go from here, and ends it once it is won."""

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from fato_desk.campaign.quests import playing
from fato_desk.campaign.table import giocate
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.background import Job
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Button, key_of
from fato_desk.ui.widgets.layout import draw_focus, plain_tip
from fato_desk.ui.widgets.lettering import draw_line
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain

_AFTER_MS = 50  # so that the action is painted first
Piece = tuple[str, str]  # a text, and the name of its colour


class OutlookLine(Button):
    def __init__(self, page: Page, open_whole: QAction, start_scontro: QAction, end_scontro: QAction) -> None:
        super().__init__("", lambda: self._leads_to.trigger(), "link")
        self._page, self._open_whole, self._start_scontro = page, open_whole, start_scontro
        self._leads_to, self._end_scontro = open_whole, end_scontro
        self.setAccessibleName(open_whole.iconText())  # until the first figures come
        self._lineup: object = None  # the one that was last forecast
        self._forms: list[list[Piece]] = []  # the fullest first
        self.job = Job(self)
        self.job.refused.connect(self._show_obstacle)
        self._soon = QTimer(self, singleShot=True, interval=_AFTER_MS)
        self._soon.timeout.connect(self._work_out)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hide()

    @property
    def is_busy(self) -> bool:
        return self.job.busy or self._soon.isActive()

    def refresh(self) -> None:
        if self.job.busy:
            self.job.stop()
            self._lineup = None
        campaign, led_to = self._page.campaign, self._leads_to
        is_on = bool(campaign.live and (campaign.live.scontro or playing.is_fight_pending(campaign)))
        is_won = giocate.are_foes_beaten(campaign)
        self._leads_to = self._end_scontro if is_won else self._open_whole if is_on else self._start_scontro
        self.setVisible(is_on or giocate.could_start_scontro(campaign))
        if (action := self._leads_to) is not led_to:
            self._lineup, offer = None, [(action.iconText(), "accent"), (f"  {key_of(action)}", "muted")]
            reason = [(_("The foes are beaten") + ".  ", "muted")] if is_won else []
            self._say("", [[]] if action is self._open_whole else [[*reason, *offer], offer])
        if self._leads_to is self._open_whole:
            self._soon.start()
        else:
            self._soon.stop()

    def _work_out(self) -> None:
        from fato_desk.ui.pages.table import outlook_answers

        try:
            lineup = outlook_answers.complete_lineup(self._page.campaign)
        except Refusal as refusal:
            self._show_obstacle(refusal)
            return
        if lineup != self._lineup:
            self._lineup = lineup
            self.job.follow(outlook_answers.answers(lineup), lambda each: self._say(*each))

    def _say(self, tip: str, forms: list[list[Piece]]) -> None:
        self._forms = forms
        action = self._leads_to
        self.setAccessibleName("".join(text for text, _colour in forms[0]) or action.iconText())
        self.setToolTip(plain_tip(f"{tip}\n{action.iconText()}  ({key_of(action)})".strip()))
        self.update()

    def _show_obstacle(self, refusal: Refusal) -> None:
        self._lineup = None
        lacks_weapons = refusal.code is Cause.NO_DAMAGE
        whole = _("For a forecast, give everyone a weapon") if lacks_weapons else explain(refusal)
        self._say(explain(refusal), [[(whole, "muted")], [(_("No forecast"), "muted")]])

    def sizeHint(self) -> QSize:
        return QSize(80, 20)

    def paintEvent(self, event: QPaintEvent) -> None:
        def width(form: list[Piece]) -> int:
            fonts = (theme.font(theme.SMALL, bold=colour != "muted") for _text, colour in form)
            return sum(
                QFontMetrics(font).horizontalAdvance(text)
                for font, (text, _c) in zip(fonts, form, strict=True)
            )

        forms = [[*each, (" ›", "muted")] for each in self._forms if each] or [[]]
        form = next((each for each in forms if width(each) < self.width() - 4), forms[-1])
        left = max(0, self.width() - 4 - width(form))
        with QPainter(self) as painter:
            for text, colour in form:
                area = QRect(left, 0, self.width() - left, self.height())
                left += draw_line(
                    painter, area, text, getattr(theme.now, colour), theme.SMALL, bold=colour != "muted"
                )
        if self.hasFocus():
            draw_focus(self, 2)
