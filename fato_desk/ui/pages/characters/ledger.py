from functools import partial

from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.records import PeEntry
from fato_desk.campaign.model.validation import PE_BOUNDS
from fato_desk.campaign.roster import experience, pe_reports
from fato_desk.rules.abilities import PeSource
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.day_field import DayField
from fato_desk.ui.widgets.fields import NumberField, TextField
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import column, label, row
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import days
from fato_desk.wording.breakdowns import commas
from fato_desk.wording.figures import number, signed
from fato_desk.wording.language import _
from fato_desk.wording.terms import title

_MOST_REPORTS = 20


class LedgerTab(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._character = ""
        self.balance = label(role="heading")
        self.site = NumberField("pe", PE_BOUNDS, optional=True)
        self.site.setAccessibleName(_("The site says"))
        self.site.returnPressed.connect(self._match_site)
        self.list = NameList(_("Ledger"), _("No PE entered yet."))
        self.amount = NumberField("pe", PE_BOUNDS, optional=True)
        self.amount.setPlaceholderText("PE")
        self.source = Choice(_("Source"), [(each, title(each)) for each in PeSource])
        self.source.fill(PeSource.QUEST)
        self.source.edited.connect(self._suggest_amount)
        self.day = DayField()
        self.reason = TextField(_("Reason"), _("Reason"))
        self._kept = KeptFields(page.desk.typed, "ledger", amount=self.amount, reason=self.reason)
        for field in (self.amount, self.reason):
            field.returnPressed.connect(self._enter)
        top = row(
            self.balance,
            None,
            label(_("The site says"), "muted"),
            self.site,
            Button(_("Match"), self._match_site),
        )
        entry = (
            row(self.amount, (self.source, 1), self.day),
            row((self.reason, 1), Button(_("Add"), self._enter, "primary")),
        )
        self.note = MenuButton(_("Note for the gestione"), self._reports_menu, "link")
        self.setLayout(column(top, (self.list, 1), row(self.note, None), *entry))

    def present_sheet(self, sheet: Sheet) -> None:
        if sheet.id != self._character:
            self.site.fill(None)
        self._kept.restore(sheet.id)
        campaign, self._character = self._page.campaign, sheet.id
        self.balance.setText(f"{number(campaign.balance(sheet.id))} PE")
        self.note.setVisible(
            any(each.source in experience.REPORTED_SOURCES for each in campaign.ledger(sheet.id))
        )
        self.list.offer(
            [
                Listed(
                    each.id,
                    f"{signed(each.amount)}   {title(each.source)}",
                    " · ".join(filter(None, (_("to report") if each.to_report else "", each.reason))),
                    f"{each.day:%d/%m/%Y}",
                )
                for each in reversed(campaign.ledger(sheet.id))
            ]
        )

    def _reports_menu(self) -> list[MenuItem]:
        desk, items = self._page.desk, list[MenuItem]()
        for report in reversed(pe_reports.of_entries(desk.campaign, desk.campaign.all(PeEntry))):
            if any(each.character == self._character for each in report.entries):
                lines: list[MenuItem] = [
                    (_("Copy the note for the gestione"), partial(desk.copy_for_gestione, report.entries))
                ]
                mark = partial(
                    desk.run, partial(pe_reports.mark_reported, report=report), self._page.announce
                )
                lines += [(_("Mark as reported"), mark)] if report.is_waiting else []
                name = commas(
                    days.short(report.day),
                    report.giocata.name if report.giocata else "",
                    _("to report") if report.is_waiting else "",
                )
                items.append((name, lines))
        return items[:_MOST_REPORTS]

    def _suggest_amount(self) -> None:
        if self.source.read() is PeSource.LONG_ACTION and not self.amount.text():
            self.amount.fill(self._page.campaign.house.long_action_pe)

    def _done(self, step: Step) -> None:
        self.site.fill(None)
        self.amount.fill(None)
        self.reason.fill("")
        self._page.announce(step)

    def _match_site(self) -> None:
        if self.site.text().strip():
            self._page.desk.run(
                lambda draft: experience.set_balance(draft, self._character, self.site.read()), self._done
            )
        else:
            self.site.setFocus()

    def _enter(self) -> None:
        def enter(draft: Draft) -> None:
            amount = self.amount.read() or 0
            experience.enter_pe(
                draft, self._character, amount, self.source.read(), self.reason.text(), self.day.read()
            )

        self._page.desk.run(enter, self._done)
