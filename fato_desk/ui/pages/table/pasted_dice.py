"""What a stretch of the chat holds for the table, shown together and accepted with one Enter."""

from collections.abc import Callable
from datetime import datetime

from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.records import Request
from fato_desk.exchange import table_paste
from fato_desk.exchange.table_paste import Fit, PastedRoll
from fato_desk.store.journal import Filter
from fato_desk.ui.widgets.choices import Tick
from fato_desk.ui.widgets.layout import ShortLabel, column, label, row, scrolling
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.status import awaited_roll

_ENTRIES_LOOKED_AT = 600


class PastedDiceForm(Popover):
    def __init__(
        self, page: Page, text: str, in_panel: table_paste.Panel, entered: Callable[[Step], None]
    ) -> None:
        desk, campaign = page.desk, page.campaign
        latest = desk.journal.page(Filter(campaign.place[0]), _ENTRIES_LOOKED_AT)
        paste = table_paste.read(campaign, text, latest, in_panel, datetime.now().astimezone())

        def while_nothing_happens() -> str:
            return str(desk.to_undo.entries[0].id if desk.to_undo else "")

        super().__init__(page, _("From the chat"), _("Accept"), about=while_nothing_happens)
        self._desk, self._campaign, self._entered = desk, campaign, entered
        self.rolls: list[tuple[PastedRoll, Tick]] = []
        self.posters: dict[str, Tick] = {}
        lines = column(gap=2)
        any_answers = any(each.fit is Fit.ANSWERS for each in paste.rolls)
        for roll in paste.rolls:
            tick = Tick(f"{roll.dice.speaker[:24]}: {', '.join(map(str, roll.dice.faces[:30]))}")
            tick.setEnabled(roll.fit in (Fit.ANSWERS, Fit.UNASKED))
            tick.fill(roll.fit is Fit.ANSWERS or (roll.fit is Fit.UNASKED and not any_answers))
            self.rolls.append((roll, tick))
            note = ShortLabel(self._about_roll(roll), "bad" if roll.fit is Fit.WRONG_COUNT else "muted")
            lines.addLayout(row(tick, (note, 1), label(roll.dice.time, "small")))
        if paste.posters:
            lines.addWidget(label(_("They have posted: mark them as having acted"), "accent"))
        for poster in paste.posters:
            tick = self.posters[poster.character] = Tick(campaign.who(poster.character).name[:40])
            tick.fill(poster.this_turno)
            note = ShortLabel("" if poster.this_turno else _("before this turno began"), "muted")
            lines.addLayout(row(tick, (note, 1), label(poster.time, "small")))
        doubtful = any(
            roll.dice.used and roll.dice.faces == (1,) for roll, tick in self.rolls if tick.isEnabled()
        )
        hint = label(_("The chat also shows a 1 when no die was chosen."), "bad", wrap=True)
        body = scrolling(column(lines, None))
        body.setMinimumHeight(min(300, 28 * lines.count() + 4))
        self.open(column((body, 1), hint), self.accept_button)
        hint.setVisible(doubtful)

    def _about_roll(self, roll: PastedRoll) -> str:
        request = self._campaign.find(Request, roll.request)
        name = (
            awaited_roll(self._campaign, request)
            if request
            else breakdowns.setup_name(roll.setup)
            if roll.setup
            else ""
        )
        return {
            Fit.ANSWERS: name,
            Fit.UNASKED: _("not asked for: {roll}", roll=name),
            Fit.ENTERED: _("already entered"),
            Fit.SURPLUS: _("an earlier roll"),
            Fit.WRONG_COUNT: ngettext(
                "{roll} takes {n} die", "{roll} takes {n} dice", roll.needed, roll=name
            ),
            Fit.NOT_A_D10: _("not a d10"),
            Fit.NOT_AT_TABLE: _("not at the table"),
        }[roll.fit]

    def accept(self) -> None:
        chosen = [roll for roll, tick in self.rolls if tick.read()]
        acted = [character for character, tick in self.posters.items() if tick.read()]
        if chosen or acted:
            self._desk.run(lambda draft: table_paste.accept(draft, chosen, acted), self._entered)
        else:
            self.dismiss()
