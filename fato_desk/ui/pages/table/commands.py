"""Everything that can be done at the table, with its key. Forms are imported when first opened."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction

from fato_desk.campaign.model.conduct import Allegiance
from fato_desk.campaign.model.draft import Draft, Step, require_someone
from fato_desk.campaign.model.records import Giocata, Status
from fato_desk.campaign.model.story_records import Absence
from fato_desk.campaign.roster import vitals
from fato_desk.campaign.secrets import disguises
from fato_desk.campaign.table import absences, giocate, seating, sides, turns
from fato_desk.rules.character import Character, Role
from fato_desk.rules.gauges import Gauge
from fato_desk.ui.destinations import ToCharacters
from fato_desk.ui.pages.table.prompt import AmountPrompt
from fato_desk.ui.pages.table.view import TableView
from fato_desk.ui.widgets.buttons import DELETE, MenuItem, Run, command
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import chat, gauge_lines, roll_lines
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _, ngettext


class TableCommands:
    def __init__(
        self, page: Page, view: TableView, prompt: AmountPrompt, pick_correctable: Run, tend: QAction
    ) -> None:
        self._page, self._view, self._tend = page, view, tend
        desk = page.desk
        act, step, on_rows = self._act, self._step, self._on_rows

        def amount(text: str, keys: str, gauge: Gauge, gain: bool | None) -> QAction:
            return act(text, keys, lambda: prompt.ask(gauge, gain))

        self.damage = amount(_("Damage"), "D", Gauge.VITALITA, False)
        self.heal = amount(_("Heal"), "C", Gauge.VITALITA, True)
        self.spend = amount(_("Spend PM"), "M", Gauge.MOBILITA, False)
        self.give_back = amount(_("Give PM back"), "Shift+M", Gauge.MOBILITA, True)
        self.energia = amount(_("Spend Energia Psionica"), "P", Gauge.ENERGIA, False)
        self.energia_back = amount(_("Give Energia Psionica back"), "Shift+P", Gauge.ENERGIA, True)
        self.type_vitalita = amount(_("Type over Vitalità"), "V", Gauge.VITALITA, None)
        self.type_pm = amount(_("Type over PM"), "Shift+V", Gauge.MOBILITA, None)
        self.effect = act(_("Effect…"), "E", self._ask_effect)
        self.items = act(_("Items…"), "Shift+I", self._show_items)
        self.rest = act(
            _("Rest the selected"), "", lambda: self._rest(partial(vitals.rest, people=view.selection()))
        )
        self.rest_party = act(_("Rest the party"), "Shift+R", lambda: self._rest(vitals.rest_party))
        self.sheet = act(
            _("Open the sheet"), "F2", lambda: desk.go_to(ToCharacters(require_someone(view.selection())[0]))
        )
        self.correct = act(_("Correct an earlier entry"), "Z", pick_correctable)
        self.summary = act(
            _("Copy summary"), "R", lambda: desk.tell_line(lambda: chat.summary(desk.campaign, desk.latest()))
        )

        self.next = act(
            _("Next: pass the turn on"), "N", lambda: desk.run(turns.next_turn, self._select_current)
        )
        self.end_turno = act(_("Skip to the next turno, for everyone"), "F", self._end_turno)
        self.give_turn = on_rows(_("Give the turn"), "G", turns.give_turn)
        self.acted = on_rows(_("Mark as having acted"), "X", turns.toggle_acted)
        self.up = on_rows(_("Move up"), "Alt+Up", partial(seating.nudge, by=-1))
        self.down = on_rows(_("Move down"), "Alt+Down", partial(seating.nudge, by=1))
        for movement in (self.up, self.down):
            movement.setAutoRepeat(True)
        self.hide = on_rows(_("Hide or reveal"), "H", disguises.toggle_hidden)
        self.cover = act(_("Cover name…"), "Shift+C", self._ask_cover)
        self._absences = [
            on_rows(text, key, partial(absences.go, absence=absence))
            for absence, text, key in (
                (Absence.AWAY, _("Is away, or has lost the connection"), "Shift+X"),
                (Absence.FLED, _("Has fled"), ""),
                (Absence.CAPTURED, _("Is captured"), ""),
            )
        ]
        self._come_back = on_rows(_("Is back in the scene"), "Shift+G", absences.come_back)
        self.leave = on_rows(_("Take out of the giocata"), DELETE, seating.leave)

        self.start = act(_("New giocata…"), "Ctrl+G", self._ask_who_plays)
        self.resume = act(_("Resume the last one paused"), "Ctrl+R", self._resume_latest)
        self.new_pg = act(_("New PG"), "Ctrl+N", lambda: desk.go_to(ToCharacters(new=Role.PG)))
        self.join = act(_("Add foes or other characters…"), "+", self._ask_who_joins)
        self.start_scontro = act(
            _("Start the Scontro"),
            "Ctrl+S",
            lambda: desk.run(giocate.start_scontro, self._say_who_the_foes_are),
        )
        self.end_scontro = step(_("End the Scontro"), "Ctrl+E", giocate.end_scontro)
        self.details = act(_("Name, trama, place and date…"), "", self._ask_details)
        self.resoconto = act(_("Resoconto…"), "", self._show_resoconto)
        self.pause = step(_("Pause"), "Ctrl+P", giocate.pause)
        self.close = act(_("Close the giocata and give PE…"), "", self._ask_to_close)

    def _act(self, text: str, keys: str, run: Run) -> QAction:
        return command(self._page, text, keys, lambda: self._page.desk.attempt(run))

    def _step(self, text: str, keys: str, operation: Callable[[Draft], None]) -> QAction:
        return self._act(text, keys, lambda: self._page.desk.run(operation))

    def _on_rows(self, text: str, keys: str, operation: Callable[[Draft, list[str]], None]) -> QAction:
        def run() -> None:
            people = self._view.selection()  # now, not when an overruling runs it again
            self._page.desk.run(lambda draft: operation(draft, people))

        return self._act(text, keys, run)

    def _ask_cover(self) -> None:
        from fato_desk.ui.forms.cover import CoverForm

        CoverForm(self._page, self._view.selection())

    def _ask_who_plays(self) -> None:
        from fato_desk.ui.forms.cast import StartForm

        StartForm(self._page, giocate.likely_cast(self._page.campaign, self._view.selection()))

    def _ask_details(self) -> None:
        from fato_desk.ui.forms.giocata import GiocataForm

        GiocataForm(self._page, self._page.live_giocata())

    def _ask_to_close(self) -> None:
        from fato_desk.ui.pages.table.giocata_forms import CloseForm

        CloseForm(self._page)

    def _resume(self, giocata: Giocata) -> None:
        from fato_desk.ui.pages.table.giocata_forms import resume

        resume(self._page, giocata)

    def _ask_effect(self) -> None:
        from fato_desk.ui.forms.effects import EffectForm

        form = EffectForm(self._page, self._view.selection)
        self._view.selected.connect(form.follow)

    def _show_items(self) -> None:
        from fato_desk.ui.forms.belongings import BelongingsForm

        form = BelongingsForm(self._page, self._view.selection, self.items.trigger)
        self._view.selected.connect(form.follow)

    def _has_psionico(self) -> bool:
        return any(each.psionico for each in self._page.campaign.existing(Character, self._view.selection()))

    def _select_current(self, _step: Step) -> None:
        current = self._page.campaign.require_live().current
        if current and self._view.selection() != [current]:
            self._view.select([current])

    def _say_who_the_foes_are(self, _step: Step) -> None:
        """Every PNG is taken for a foe, though one of several may well be a friend."""
        if len(foes := sides.seated(self._page.campaign, Allegiance.FOE)) > 1:
            hint = _(
                "Foes: {people}. If one is not, right-click it and choose Side.",
                people=listed(each.name for each in foes),
            )
            self._page.desk.said.emit(hint)

    def _end_turno(self) -> None:
        campaign, desk = self._page.campaign, self._page.desk
        waiting = turns.yet_to_act(campaign) if turns.up_next(campaign) else []
        skipped = tuple(campaign.who(each) for each in campaign.at_table() if each in waiting)

        def ended(step: Step) -> None:
            self._select_current(step)
            if skipped:
                desk.informed.emit(
                    ngettext(
                        "Turno {turno} begins. {people} had not acted yet.",
                        "Turno {turno} begins. {people} had not acted yet.",
                        len(skipped),
                        turno=campaign.require_live().turno,
                        people=roll_lines.names(skipped),
                    )
                )

        desk.run(turns.end_turno, ended)

    def _rest(self, operation: Callable[[Draft], None]) -> None:
        desk = self._page.desk
        desk.run(operation, lambda step: desk.informed.emit(gauge_lines.rested(step.events)))

    def _ask_who_joins(self) -> None:
        from fato_desk.ui.pages.table.joining import JoinForm

        JoinForm(self._page, self._view.selection(), self._view.select)

    def _sides_menu(self) -> list[MenuItem]:
        from fato_desk.ui.pages.table.sides_menu import sides_menu

        return sides_menu(self._page.desk, self._view.selection())

    def paste_party(self) -> None:
        from fato_desk.ui.forms import spreadsheets

        spreadsheets.paste(self._page)

    def spreadsheet_menu(self) -> list[MenuItem]:
        from fato_desk.ui.forms import spreadsheets

        return [
            (_("Paste a table copied from Excel"), self.paste_party),
            (_("Import a spreadsheet…"), partial(spreadsheets.ask, self._page)),
        ]

    def _show_resoconto(self) -> None:
        from fato_desk.ui.forms import reports

        campaign = self._page.campaign
        latest = campaign.live or next(iter(campaign.giocate(Status.CLOSED)), None) or campaign.require_live()
        reports.ResocontoForm(self._page, latest.id)

    def _resume_latest(self) -> None:
        for giocata in self._page.campaign.giocate(Status.PAUSED)[:1]:
            self._resume(giocata)

    def paused(self) -> list[MenuItem]:
        page = self._page
        return [
            (f"{each.name} · {_('Turno {n}', n=each.turno)}", partial(self._resume, each))
            for each in page.campaign.giocate(Status.PAUSED)
        ]

    def giocata_menu(self) -> list[MenuItem]:
        paused = self.paused()
        others: list[MenuItem] = [self.start, (_("Resume"), [self.resume, None, *paused] if paused else [])]
        if not (giocata := self._page.campaign.live):
            report = [self.resoconto] if self._page.campaign.giocate(Status.CLOSED) else []
            return [self.join, *others, *report]
        scontro = self.end_scontro if giocata.scontro else self.start_scontro
        return [
            self.next,
            self.end_turno,
            self.join,
            None,
            scontro,
            None,
            self.summary,
            self.resoconto,
            self.details,
            self.pause,
            *others,
            None,
            self.close,
        ]

    def more_menu(self, *, whole: bool = False) -> list[MenuItem]:
        """Leave out what the selection has no use for, unless `whole`."""
        from fato_desk.ui.forms.belongings import usable
        from fato_desk.ui.forms.effects import removable, revealable

        energia = [self.energia, self.energia_back] if whole or self._has_psionico() else []
        items: list[MenuItem] = [
            self.effect,
            self.items,
            (_("Use"), usable(self._page, self._view.selection())),
        ]
        items += [None] if whole else [self._tend, None]
        items += [self.give_back, *energia]
        items += [self.type_vitalita, self.type_pm, self.correct, None]
        # Outside a giocata every PG of the campaign has a row, so the line says how far it reaches.
        everyone = _("Rest all {n} PGs", n=len(vitals.party(campaign := self._page.campaign)))
        self.rest_party.setText(
            _("Rest the party") if campaign.live or len(self._view.people.ids) < 2 else everyone
        )
        items += [
            (_("Take off an effect"), removable(self._page, self._view.selection())),
            (_("Reveal an effect or an item"), revealable(self._page, self._view.selection())),
            self.rest,
            self.rest_party,
            self.sheet,
        ]
        if self._page.campaign.live:
            items += [
                None,
                self.give_turn,
                self.acted,
                self.up,
                self.down,
                self.hide,
                self.cover,
                None,
                (_("Side"), self._sides_menu()),
                (_("Out of the scene"), [*self._absences, None, self._come_back]),
                self.leave,
            ]
        return items

    def row_menu(self, *, whole: bool = False) -> list[MenuItem]:
        return [self.damage, self.heal, self.spend, None, *self.more_menu(whole=whole)]
