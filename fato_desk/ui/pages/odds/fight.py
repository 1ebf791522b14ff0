"""This view weighs any party against any foes. What is changed here touches no sheet."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.conduct import Conduct
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import casting
from fato_desk.campaign.quests.expected_party import usual_size
from fato_desk.campaign.roster import characters
from fato_desk.campaign.table import newcomers, scene_figures
from fato_desk.campaign.table.seating import COPIES_BOUNDS
from fato_desk.forecast.lineup import Combatant, Draw, Lineup, catalogue_of, party_with
from fato_desk.forecast.tuning import Adjustment
from fato_desk.rules import blows
from fato_desk.rules.character import Character, Role
from fato_desk.rules.dice import parse_amount
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Refusal, require_range
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.forms.forecast.foe_line import CombatantLine
from fato_desk.ui.forms.forecast.pane import FightPane
from fato_desk.ui.look import theme
from fato_desk.ui.pages.odds.view import LARGEST_PARTY, View
from fato_desk.ui.widgets.adaptive import Panes, Part
from fato_desk.ui.widgets.buttons import IconButton
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.form import Form
from fato_desk.ui.widgets.inline import InlineChoice
from fato_desk.ui.widgets.layout import card, clear, column, label, row, scrolling
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.what_ifs import WhatIfs
from fato_desk.wording import assumptions
from fato_desk.wording.language import _


class _Entrant:
    """It holds a character, and the figures that have been typed over its own."""

    def __init__(self, character: Character, copies: int, *, is_invented: bool) -> None:
        self.character, self.is_invented = character, is_invented
        self.figures: dict[str, Any] = {"copies": copies}
        self.mistakes: dict[str, Refusal] = {}

    def sheet(self, campaign: Campaign, *, current: bool) -> Sheet:
        own = campaign.find(Character, self.character.id) or self.character
        own = own if current else replace(own, state=own.state.rested())
        for field, value in self.figures.items():
            if field == "damage":
                own = scene_figures.with_damage(own, value)
            elif field in characters.FIGURES:
                own = characters.with_figure(campaign, own, field, value)
            elif field != "copies":
                own = replace(own, **{field: value})
        return campaign.sheet_of(own)


_Kept = tuple[_Entrant, dict[str, Any]]


class _SideEditor(QWidget):
    def __init__(self, view: View, hint: str, changed: Callable[[], object], *, is_foes: bool) -> None:
        super().__init__()
        self._view, self._changed, self._is_foes = view, changed, is_foes
        self.entrants: list[_Entrant] = []
        self.is_touched = False
        self.lines: dict[_Entrant, tuple[CombatantLine, Form]] = {}
        self.adding, self._lines = TextField(hint, hint), column(gap=4)
        self.adding.returnPressed.connect(lambda: view.desk.attempt(self._add))
        self.setLayout(column(self._lines, self.adding, gap=4))

    def _add(self) -> None:
        newcomer = newcomers.read_one(self._view.campaign, self.adding.text())
        copies, found = casting.fixed_count(newcomer), newcomer.character
        known = next((each for each in self.entrants if each.character.name == found.name), None)
        require_range(
            "copies", count := (copies or 1) + (known.figures["copies"] if known else 0), COPIES_BOUNDS
        )
        if known:
            known.figures["copies"] = count
        else:
            self.entrants.append(
                _Entrant(found, count, is_invented=not self._view.campaign.find(Character, found.id))
            )
        self.adding.fill("")
        self._touch()
        if not known and not blows.all_weapons(found):
            line, form = self.lines[self.entrants[-1]]
            line.show()
            form.fields["damage"].setFocus()

    def kept(self) -> list[_Kept]:
        return [(each, dict(each.figures)) for each in self.entrants]

    def restore(self, kept: list[_Kept]) -> None:
        self.entrants = [entrant for entrant, _figures in kept]
        for entrant, figures in kept:
            entrant.figures, entrant.mistakes = dict(figures), {}

    def _remove(self, entrant: _Entrant) -> None:
        self.entrants.remove(entrant)
        self._touch()

    def keep_only(self, ids: Sequence[str]) -> None:
        self.entrants = [each for each in self.entrants if each.character.id in ids]
        self._touch()

    def _touch(self) -> None:
        self.is_touched = True
        self._changed()

    def set_figure(self, id: str, field: str, value: Any) -> None:
        for entrant in self.entrants:
            if entrant.character.id == id:
                entrant.figures[str(field)] = value
                entrant.mistakes.pop(field, None)
                self.is_touched = True

    def _edited(self, entrant: _Entrant, form: Form, field: str) -> None:
        try:
            value = form.read(field)
            self.set_figure(
                entrant.character.id, field, parse_amount(value).text if field == "damage" else value
            )
        except Refusal as refusal:
            entrant.mistakes[field] = refusal
        self._touch()

    def _line(self, entrant: _Entrant) -> tuple[CombatantLine, Form]:
        line, is_png = CombatantLine(), entrant.character.role is Role.PNG
        form, drop = Form(line), IconButton("x", _("Take it out"), partial(self._remove, entrant))
        line.build(form, drop, asks=self._is_foes and is_png, counted=is_png or self._is_foes)
        form.edited.connect(partial(self._edited, entrant, form))
        self._lines.addWidget(line)
        return line, form

    def sheets(self) -> list[Sheet]:
        """Return one sheet for each copy."""
        view = self._view
        for entrant in self.entrants:
            for refusal in entrant.mistakes.values():
                raise refusal
        current = view.desk.weigh_current_state and not self._is_foes
        return [
            e.sheet(view.campaign, current=current)
            for e in self.entrants
            for _copy in range(e.figures["copies"])
        ]

    def present(self, usual: Sequence[Character], copies: int = 1) -> None:
        """Until it is touched, it follows the campaign."""
        campaign = self._view.campaign
        if not self.is_touched and [each.id for each in usual] != [
            each.character.id for each in self.entrants
        ]:
            self.entrants = [
                _Entrant(each, copies, is_invented=not campaign.find(Character, each.id)) for each in usual
            ]
        self.entrants = [
            each for each in self.entrants if each.is_invented or campaign.find(Character, each.character.id)
        ]
        if self.entrants != list(self.lines):
            clear(self._lines)
            self.lines = {each: self._line(each) for each in self.entrants}
        for entrant, (line, form) in self.lines.items():
            line.name.setText((sheet := entrant.sheet(campaign, current=False)).name)
            now = entrant.sheet(campaign, current=self._view.desk.weigh_current_state and not self._is_foes)
            level = now.level(Gauge.VITALITA)
            line.remark.setText(_("now at {n} PV", n=level) if level != now.maximum(Gauge.VITALITA) else "")
            line.remark.setVisible(bool(line.remark.text()))
            for name, field in form.fields.items():
                if name not in entrant.mistakes and not (field.hasFocus() and field.isModified()):
                    field.fill(
                        entrant.figures["copies"] if name == "copies" else casting.figure_of(sheet, name)
                    )
                field.mark_invalid(name in entrant.mistakes)


class FightView(View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._conduct, self._is_touched = Conduct(), False
        self._examples = [
            Character(new_id(), _("{name} (example)", name=role), role, damage=damage)
            for role, damage in zip(Role, ("1d6+1", "1d6"), strict=True)
        ]
        self.party = _SideEditor(self, _("Add to the party: a name"), page.refresh, is_foes=False)
        self.foes = _SideEditor(self, _("Add: “2 Lupi”, or a new name"), page.refresh, is_foes=True)
        self._drawn: int | None = None  # how many of the party come, once the Fato has said; 0 is all
        self.coming = InlineChoice(_("Who comes"))
        self.coming.edited.connect(self._set_drawn)
        self.pane = FightPane(page, self._arm, self._set_conduct)
        self.pane.party_chosen.connect(self.party.keep_only)
        self.history = WhatIfs(_("a change to this fight"), self._restore)
        self.pane.adjusted.connect(self._adjust)
        sides = column(
            row(label(_("The party"), "heading"), None, self.coming),
            self.party,
            label(_("The foes"), "heading"),
            self.foes,
            label(_("What you change here is a what-if: no sheet changes."), "small", wrap=True),
            None,
        )
        parts = (
            Part(card(column(self.pane), pad=theme.GAP), _("Forecast"), 690, 360),
            Part(card(column(scrolling(sides)), pad=theme.GAP), _("Line-up"), 670, 440),
        )
        self.panes = Panes(self.desk.settings, "fight", *reversed(parts))
        self.setLayout(column(self.panes))

    def _set_conduct(self, conduct: Conduct) -> None:
        self._conduct = conduct
        self.page.refresh()

    def _set_drawn(self) -> None:
        self._drawn = self.coming.read()
        self.page.refresh()

    def _arm(self, id: str, typed: str) -> None:
        def arm() -> None:
            for side in (self.party, self.foes):
                side.set_figure(id, "damage", parse_amount(typed).text)
            self.page.refresh()

        self.desk.attempt(arm)

    def _adjust(self, adjustments: Sequence[Adjustment]) -> None:
        for each in adjustments:
            self.foes.set_figure(*each)
        self.page.refresh()

    def offer(self) -> None:
        roster = [each for each in self.campaign.roster() if not each.archived]
        pgs, pngs = ([each for each in roster if each.role is role] for role in Role)
        self.party.present(pgs[:LARGEST_PARTY] or self._examples[:1])
        self.foes.present(pngs[:1] or self._examples[1:], max(1, usual_size(len(pgs))))

    def _lineup(self) -> Lineup:
        party, foes = (
            party_with(self.campaign, self.party.sheets()),
            tuple(map(Combatant, self.foes.sheets())),
        )
        draw = Draw.of(usual_size(len(party)) if self._drawn is None else self._drawn, len(party))
        self.coming.offer(assumptions.sizes_of_party(len(party)))
        self.coming.fill(draw.count if draw else 0)
        return Lineup(party, foes, self._conduct, catalogue_of(self.campaign), draw=draw)

    def _restore(self, state: tuple[Conduct, int | None, list[_Kept], list[_Kept]]) -> None:
        self._conduct, self._drawn, party, foes = state
        self.party.restore(party)
        self.foes.restore(foes)
        self.page.refresh()

    def redraw(self) -> None:
        state = self._conduct, self._drawn, self.party.kept(), self.foes.kept()
        self._is_touched |= self.party.is_touched or self.foes.is_touched or state[:2] != (Conduct(), None)
        (self.history.note if self._is_touched else self.history.start_from)(state)
        self.pane.present(self._lineup)
