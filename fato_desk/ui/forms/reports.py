"""A resoconto, a sheet for the players or a report for the staff: shown, and then copied or saved."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.story_records import Trama
from fato_desk.campaign.story.trame import StorySoFar
from fato_desk.campaign.table import giocate
from fato_desk.exchange import reports, trama_report
from fato_desk.exchange.document import Block, as_bbcode, as_plain, from_plain
from fato_desk.exchange.reports import Report
from fato_desk.rules.character import Character
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.typed_text import finish_typing
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem, OneClickButton, Run
from fato_desk.ui.widgets.choices import Tick
from fato_desk.ui.widgets.fields import LongText
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.layout import boxed, column, label, row
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.saving import as_pdf, save_as
from fato_desk.wording.audience import Audience
from fato_desk.wording.language import _


class ReportForm(Popover):
    """It is for others to read, so it speaks the chat's language."""

    WIDTH = 680
    MAY_HOLD_SECRETS = False

    def __init__(self, page: Page, kind: type[Giocata | Character | Trama], id: str, name: str) -> None:
        """`name` is the one that the players know, since it goes into the file and its name."""
        self._name = name
        title = _("For the players: {name}", name=self._name)
        super().__init__(page, title, _("Copy the text"), about=lambda: page.campaign.get(kind, id).id)
        self._desk, self._campaign, self._id = page.desk, page.campaign, id
        self.text = LongText(name=_("The text for the players"))
        self.warning = label(role="secret", wrap=True)
        self._has_asked = False
        self.save = MenuButton(_("Save as"), self._save_menu)
        self._bbcode = OneClickButton(
            _("Copy as BBCode"), lambda: self._copy("BBCode", lambda: as_bbcode(self.blocks()))
        )

    def blocks(self) -> list[Block]:
        raise NotImplementedError

    def _warn(self, warning: str) -> None:
        self.warning.setText(warning)
        self.warning.setVisible(bool(warning))

    def _open_with(self, *under: QWidget) -> None:
        body = column((self.text, 1), self.warning, *under)
        self.open(body, self.accept_button, self.save, self._bbcode, height=640)

    def _asking_first(self, how: str, hand_out: Run, cause: Cause = Cause.GIVES_AWAY) -> None:
        """Warn before a secret goes out. `how` names the way, since only the same way is a second try."""
        finish_typing()
        warning = "" if self.MAY_HOLD_SECRETS else self.warning.text()
        doubt = Refusal(cause, warning=warning) if warning else None
        if self._desk.may_go_out((self, how), doubt, partial(self._asking_first, how, hand_out, cause)):
            self._desk.attempt(hand_out)
        else:
            self._has_asked = True

    def put_aside(self) -> None:
        if self._has_asked:
            self._desk.question_dropped.emit()
        super().put_aside()

    def _copy(self, how: str, write: Callable[[], str]) -> None:
        def copy() -> None:
            QGuiApplication.clipboard().setText(write())
            self._desk.said.emit(_("It is copied."))

        self._asking_first(how, copy)

    def accept(self) -> None:
        self._copy("text", self.text.read)

    def _save_menu(self) -> list[MenuItem]:
        def saving(name: str, suffix: str, contents: Callable[[], bytes]) -> Run:
            save = partial(save_as, self._desk, self, name, suffix, contents)
            return partial(self._asking_first, name + suffix, save, Cause.FILE_GIVES_AWAY)

        name = self._name
        return [
            ("PDF…", saving(name, ".pdf", lambda: as_pdf(name, self.blocks()))),
            (_("Plain text…"), saving(name, ".txt", lambda: self.text.read().encode())),
            ("BBCode…", saving(f"{name} BBCode", ".txt", lambda: as_bbcode(self.blocks()).encode())),
        ]


class SheetReportForm(ReportForm):
    def __init__(self, page: Page, id: str) -> None:
        self._report = page.desk.for_chat(lambda: reports.character_sheet(page.campaign, id))  # may refuse
        super().__init__(page, Character, id, self._report.title)
        self.text.setReadOnly(True)
        self.text.fill(as_plain(self._report.blocks))
        self._open_with()
        self._warn(page.desk.audience().warning_about(self.text.read(), self._report.giveaways))

    def blocks(self) -> list[Block]:
        return self._report.blocks


def _store_resoconto(draft: Draft, id: str, _field: str, text: str) -> None:
    if text.strip():  # emptied, it is being written anew
        giocate.write_resoconto(draft, id, text)


class ResocontoForm(ReportForm):
    """It follows the journal until the Fato edits it, and from then on is the Fato's text."""

    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page, Giocata, id, page.campaign.get(Giocata, id).name)
        self.form = StoringForm(self, page.desk, "resoconto", _store_resoconto)
        self.form.add("text", self.text)
        self.dice = Tick(_("With the dice"))
        self.dice.edited.connect(self._show)
        self._state = label(role="small", wrap=True)
        self.start_again = Button(_("Start again from the journal"), self._start_again)
        self._written = Report("", [], ())
        page.desk.changed.connect(self._follow)
        self._open_with(boxed(row((self._state, 1), self.start_again, self.dice)))
        self._show()

    def _start_again(self) -> None:
        self.form.discard_typing()
        self._desk.run(lambda draft: giocate.write_resoconto(draft, self._id, ""))

    def _follow(self) -> None:
        if not self.isHidden():
            self._desk.attempt(self._show)

    def _show(self) -> None:
        campaign, journal, id = self._campaign, self._desk.journal, self._id
        edited = giocate.resoconto_as_edited(campaign, id)
        if not edited or not self._written.blocks:
            entries, fixes = journal.of_giocata(id), journal.corrections()
            self._written = self._desk.for_chat(
                lambda: reports.resoconto(
                    campaign, campaign.get(Giocata, id), entries, fixes, dice=self.dice.read()
                )
            )
        self.form.show(id, lambda _field: edited or as_plain(self._written.blocks))
        self._warn(Audience(campaign, id).warning_about(self.text.read(), self._written.giveaways))
        self.dice.setEnabled(not edited)
        self.start_again.setVisible(bool(edited))
        self._state.setText(
            _("Your edited text is kept. It no longer follows the journal.")
            if edited
            else _("From the posts, public notes, consequences and PE. You can edit it.")
        )

    def blocks(self) -> list[Block]:
        is_edited = self.text.read() != as_plain(self._written.blocks)
        return from_plain(self.text.read(), self._written.blocks) if is_edited else self._written.blocks


class StaffReportForm(ReportForm):
    MAY_HOLD_SECRETS = True

    def __init__(self, page: Page, id: str) -> None:
        trama = page.campaign.get(Trama, id)
        self._blocks = page.desk.for_chat(
            lambda: trama_report.for_the_staff(StorySoFar(page.campaign, trama), page.desk.journal.last_post)
        )
        super().__init__(page, Trama, id, trama.name)
        self.title.setText(_("For the staff: {name}", name=trama.name))
        self.text.setAccessibleName(self.title.text())
        self.text.setReadOnly(True)
        self.text.fill(as_plain(self._blocks))
        self._open_with()
        self._warn(_("A report for the staff. It holds secrets, and is not for the players."))

    def blocks(self) -> list[Block]:
        return self._blocks
