"""A scene's exits, and what follows when none is taken."""

from fractions import Fraction
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import Ending, Exit, Quest, Scene, Trigger
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import clues, exits, prep
from fato_desk.campaign.quests.exits import ResolvedExit
from fato_desk.campaign.quests.prep_validation import WEIGHT_BOUNDS
from fato_desk.ui.pages.prep.lines import OpenPart, SummaryRow
from fato_desk.ui.pages.prep.pane import Pane
from fato_desk.ui.widgets.buttons import IconButton
from fato_desk.ui.widgets.fields import NumberField, TextField
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.inline import InlineChoice, inline
from fato_desk.ui.widgets.layout import boxed, card, clear, column, label, row, scroll_soon, set_role
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import prep as words
from fato_desk.wording.figures import percent
from fato_desk.wording.language import _, ngettext

_TONES = {Trigger.PASSED: "good", Trigger.WON: "good", Trigger.FAILED: "bad", Trigger.LOST: "bad"}


class ExitLine(QWidget):
    def __init__(self, page: Page, id: str, opened: OpenPart) -> None:
        super().__init__()
        self._id = id
        self.form = StoringForm(self, page.desk, f"exit {id}", self._store)
        add = self.form.add
        self.when = add("when", InlineChoice(_("When it is taken"), widest=330))
        self.label = add("label", inline(TextField(_("what they choose"), _("What they choose")), "value"))
        weight, self._out_of = (
            add("weight", inline(NumberField("weight", WEIGHT_BOUNDS))),
            label(role="small"),
        )
        self._weight = boxed(row(weight, self._out_of, gap=3))
        self._weight.setToolTip(_("How likely this choice is, beside the others"))
        self.to = add("to", InlineChoice(_("Where it leads"), widest=190))
        self.to.setProperty("role", "value")
        drop = IconButton("x", _("Remove the exit"), partial(page.desk.run, self._remove))
        arrow = label("→", "muted")
        line = row(
            self.when, (self.label, 9), self._weight, arrow, self.to, None, drop, opened.closer(), gap=4
        )
        self.clue = add("clue", InlineChoice(_("The clue that it needs"), widest=420))
        self._clue_line = boxed(row(label(" " + _("It needs the clue"), "small"), self.clue, None, gap=4))
        self._opened, self.summary = opened, SummaryRow()
        self._editor = card(column(line, self._clue_line, gap=2), "block", 4)
        self.summary.clicked.connect(self.open)
        self.setLayout(column(self.summary, self._editor, gap=0))

    def open(self) -> None:
        self._opened.set(self._id)
        (self.to if self.label.isHidden() else self.label).setFocus()

    def _remove(self, draft: Draft) -> None:
        prep.set_exit(draft, draft.get(Scene, self.form.subject or ""), self._id, None)

    def _store(self, draft: Draft, id: str, field: str, value: Any) -> None:
        scene = draft.get(Scene, id)
        changes = dict(zip(("trigger", "check"), value, strict=True)) if field == "when" else {field: value}
        for old in (each for each in scene.exits if each.id == self._id):
            prep.set_exit(draft, scene, self._id, replace(old, **changes))

    def present(self, campaign: Campaign, scene: Scene, exit: Exit, way: ResolvedExit | None) -> None:
        """With no `way`, it can never be taken."""
        self.can_happen, is_open = way is not None, self._opened.id == self._id
        way = way or ResolvedExit(exit.trigger, exit.to, Ending.THROUGH, exit)
        never = "" if self.can_happen else " · " + _("never: another exit comes first, or there is no fight")
        self.summary.present(
            self._id, words.way_condition(campaign, way), f"→ {words.destination(campaign, way)}{never}"
        )
        self.summary.setVisible(not is_open)
        self._editor.setVisible(is_open)
        if is_open:
            self._fill(campaign, scene, exit)

    def _fill(self, campaign: Campaign, scene: Scene, exit: Exit) -> None:
        whens: list[tuple[Trigger, str | None]] = [(Trigger.CHOICE, None)]
        whens += [(each, id) for id in scene.checks for each in (Trigger.PASSED, Trigger.FAILED)]
        whens += [(Trigger.WON, None), (Trigger.LOST, None)]
        self.when.offer([(each, words.trigger_name(campaign, *each)) for each in whens])
        scenes = prep.scenes_of(campaign, campaign.get(Quest, scene.quest))
        self.to.offer([*((each.id, each.name) for each in scenes), (None, _("The end"))])
        known = clues.within_reach(campaign, campaign.get(Quest, scene.quest))
        self.clue.offer([(None, _("none")), *((each.id, each.text[:120]) for each in known)])
        self._clue_line.setVisible(bool(known))
        self.form.show(
            scene.id, lambda field: (exit.trigger, exit.check) if field == "when" else getattr(exit, field)
        )
        self.to.fill(exit.to)
        weights = [each.weight for each in scene.exits if each.trigger is Trigger.CHOICE]
        self._out_of.setText(ngettext("time in {all}", "times in {all}", exit.weight, all=sum(weights)))
        self.label.setVisible(exit.trigger is Trigger.CHOICE)
        self._weight.setVisible(exit.trigger is Trigger.CHOICE and len(weights) > 1)
        set_role(self.when, _TONES.get(exit.trigger, ""), "tone")


class ExitsBlock(Pane):
    def __init__(self, page: Page, opened: OpenPart) -> None:
        super().__init__(page, Scene, "exits")
        self._opened = opened
        self.lines: dict[str, ExitLine] = {}
        self._lines, self._lead = column(gap=2), label(role="muted")
        self.ending = self.form.add("ending", InlineChoice(_("When no exit is taken"), widest=320))
        self._otherwise = boxed(row(self._lead, self.ending, None, gap=2))
        self._otherwise.setContentsMargins(4, 0, 0, 0)
        self.setLayout(column(self._lines, self._otherwise, gap=2))

    def present(self, scene: Scene) -> None:
        campaign, found = self.campaign, exits.leading_from(self.campaign, scene)
        following = campaign.find(Scene, exits.next_in_order(campaign, scene))
        onwards = (
            _("the next scene, “{name}”", name=following.name)
            if following
            else _("The end: it is the last scene")
        )
        self.ending.offer([(None, onwards), *((each, words.ending_name(each)) for each in Ending)])
        self.show_part(scene)
        self._lead.setText((_("Otherwise") if scene.exits else _("Then")) + " →")
        self._otherwise.setVisible(found[-1].trigger is None or scene.ending is not None)
        if [each.id for each in scene.exits] != list(self.lines):
            clear(self._lines)
            self.lines = {each.id: ExitLine(self.page, each.id, self._opened) for each in scene.exits}
            for line in self.lines.values():
                self._lines.addWidget(line)
        for exit in scene.exits:
            self.lines[exit.id].present(
                campaign, scene, exit, next((way for way in found if way.exit == exit), None)
            )

    def show_shares(self, shares: dict[str, Fraction]) -> None:
        """By exit."""
        for id, line in self.lines.items():
            line.summary.present(id, *line.summary.parts[:2], percent(shares[id], 0) if id in shares else "")

    def add(self) -> None:
        exit = exits.likely_exit(self.campaign, self.part)
        if self.desk.run(lambda draft: prep.set_exit(draft, self.part, exit.id, exit)):
            (line := self.lines[exit.id]).show()
            line.open()
            scroll_soon(self)
