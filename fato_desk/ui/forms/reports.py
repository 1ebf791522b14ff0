"""A resoconto or a sheet, shown and then copied or saved."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit

from fato_desk.campaign import giocate
from fato_desk.campaign.records import Giocata
from fato_desk.exchange import reports
from fato_desk.exchange.document import Block, as_bbcode, as_plain
from fato_desk.rules.character import Character
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem
from fato_desk.ui.widgets.fields import LongText
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.layout import column, label
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.saving import as_pdf, save_as
from fato_desk.wording.language import _, speaking


class ReportForm(Popover):
    """It is for the players, so it speaks the chat's language."""

    def __init__(
        self, page: Page, kind: type[Giocata | Character], id: str, compose: Callable[[], list[Block]]
    ) -> None:
        name, giocata = page.campaign.get(kind, id).name, id if kind is Giocata else None
        title = _("For the players: {name}", name=name)
        super().__init__(page, title, _("Copy the text"), about=lambda: page.campaign.get(kind, id).id)
        self._desk, self._name, self._compose, self._giocata = page.desk, name, compose, giocata
        self.form = StoringForm(
            self, page.desk, "summary", lambda draft, id, _field, text: giocate.write_summary(draft, id, text)
        )
        self.summary = self.form.add("summary", LongText(_("Your summary of the giocata"), _("Summary")))
        self.form.show(giocata, lambda _field: page.campaign.note(giocata or ""))
        self.summary.setFixedHeight(90)
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName(_("Preview"))
        hint = label(
            _("Corrections are applied. Hidden PNGs, PNGs' figures and private notes are left out."),
            "small",
            wrap=True,
        )
        self.save = MenuButton(_("Save as"), self._save_menu)
        bbcode = Button(_("Copy as BBCode"), lambda: self._copy(as_bbcode))
        self.open(
            column(self.summary, (self.preview, 1), hint),
            self.summary if giocata else self.accept_button,
            self.save,
            bbcode,
            height=600,
        )
        self.summary.setVisible(giocata is not None)
        self._desk.changed.connect(self._show)
        self._show()

    def _blocks(self) -> list[Block]:
        with speaking(self._desk.settings.chat_language):
            return self._compose()

    def _show(self) -> None:
        if not self.isHidden():
            self._desk.attempt(lambda: self.preview.setPlainText(as_plain(self._blocks())))

    def _copy(self, write: Callable[[list[Block]], str]) -> None:
        def copy() -> None:
            QGuiApplication.clipboard().setText(write(self._blocks()))
            self._desk.said.emit(_("It is copied."))

        self._desk.attempt(copy)

    def accept(self) -> None:
        self._copy(as_plain)

    def _save_menu(self) -> list[MenuItem]:
        desk, name = self._desk, self._name
        return [
            ("PDF…", lambda: save_as(desk, self, name, ".pdf", lambda: as_pdf(name, self._blocks()))),
            (
                _("Plain text…"),
                lambda: save_as(desk, self, name, ".txt", lambda: as_plain(self._blocks()).encode()),
            ),
            (
                "BBCode…",
                lambda: save_as(
                    desk, self, f"{name} BBCode", ".txt", lambda: as_bbcode(self._blocks()).encode()
                ),
            ),
        ]


def show_resoconto(page: Page, id: str) -> None:
    def compose() -> list[Block]:
        journal = page.desk.journal
        return reports.resoconto(
            page.campaign, page.campaign.get(Giocata, id), journal.of_giocata(id), journal.corrections()
        )

    ReportForm(page, Giocata, id, compose)


def show_sheet(page: Page, id: str) -> None:
    reports.character_sheet(page.campaign, id)  # a refusal comes before the form, not inside it
    ReportForm(page, Character, id, lambda: reports.character_sheet(page.campaign, id))
