"""What a prepared Test says of each outcome, and its consequences."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import Prepared, PreparedOutcome, When
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.quests import clues, prep
from fato_desk.rules.effects import Effect
from fato_desk.ui.forms.items_reading import ItemsReading
from fato_desk.ui.pages.prep.pane import Pane
from fato_desk.ui.widgets.buttons import MenuButton, MenuItem
from fato_desk.ui.widgets.choices import Tick
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.inline import Prose, inline, with_caption
from fato_desk.ui.widgets.layout import boxed, column, label, row
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.tabbing import OWN_ORDER
from fato_desk.wording import item_lines
from fato_desk.wording import prep as words
from fato_desk.wording.language import N_, _

_ALWAYS = (When.SUCCESS, When.FAILURE)
_CONSEQUENCES = {
    "damage": N_("Damage"),
    "healing": N_("Healing"),
    "effect": N_("Effect"),
    "items": N_("Items"),
    "clue": N_("Clue"),
    "foes_first": N_("The foes strike first"),
}


class OutcomesPane(Pane):
    """A field is named by its outcome and its part: "failure damage". Empty ones show once asked for."""

    def __init__(self, page: Page) -> None:
        super().__init__(page, Prepared, "upshots")
        self._asked: set[str] = set()
        self._holders: dict[str, QWidget] = {}
        self._blocks = {when: self._block(when) for when in When}
        self.more = MenuButton(_("By degree, or for the group"), self._more_menu, "link")
        self.setLayout(column(*self._blocks.values(), row(self.more, None), gap=0))
        self.setProperty(OWN_ORDER, [self.field(When.SUCCESS, "text"), self._blocks[When.FAILURE]])

    def field(self, when: When, part: str) -> Any:
        return self.form.fields[f"{when} {part}"]

    def _block(self, when: When) -> QWidget:
        name = words.when_name(when)
        text = self.form.add(f"{when} text", Prose(_("{outcome}: what to say", outcome=name), name))
        hints = {
            "damage": "1d6",
            "healing": "1d6",
            "effect": _("Stunned (Des -2, 2 turni)"),
            "items": _("Key, 5 coins"),
            "clue": _("what they find out"),
        }
        parts = []
        for part, caption in _CONSEQUENCES.items():
            key = f"{when} {part}"
            if part in hints:
                field = self.form.add(key, inline(TextField(hints[part], f"{name}: {_(caption)}"), "value"))
                field.setMaximumWidth(70 if part in ("damage", "healing") else 400)
                self._holders[key] = with_caption(_(caption), field, 1)
            else:
                self._holders[key] = self.form.add(key, Tick(_(caption)))
                self._holders[key].setToolTip(
                    _("It goes by the group's verdict, unless it is set for one degree.")
                )
            parts.append((self._holders[key], 9 * (part in ("effect", "items", "clue"))))
        mark = label("✓" if when.succeeds else "✗", "good" if when.succeeds else "bad")
        mark.setFixedSize(14, 24 if when in _ALWAYS else 16)
        add = MenuButton(_("consequence"), partial(self._consequence_menu, when), "link")
        add.setAccessibleName(tip := _("{outcome}: add damage, an effect, an item or a clue", outcome=name))
        add.setToolTip(tip)
        reading = ItemsReading(self.field(when, "items"), self.campaign)
        lines = column(text, row(*parts, None, gap=6), reading, gap=0)
        if when not in _ALWAYS:
            lines.insertWidget(0, label(f"  {name}", "small"))
        block = row(mark, (lines, 1), add, gap=2)
        for each in (mark, add):
            block.setAlignment(each, Qt.AlignmentFlag.AlignTop)
        return boxed(block)

    def _ask(self, when: When, part: str) -> None:
        self._asked.add(f"{when} {part}")
        self._show_those_in_use()
        field = self.field(when, part)
        field.setFocus()
        if isinstance(field, Tick) and not field.isChecked():
            field.click()

    def _consequence_menu(self, when: When) -> list[MenuItem]:
        return [(_(caption), partial(self._ask, when, part)) for part, caption in _CONSEQUENCES.items()]

    def _more_menu(self) -> list[MenuItem]:
        return [
            (words.when_name(each), partial(self._ask, each, "text"))
            for each in When
            if self._blocks[each].isHidden()
        ]

    def _show_those_in_use(self) -> None:
        used = {
            key for key, field in self.form.fields.items() if field.read() or field.hasFocus()
        } | self._asked
        for key, holder in self._holders.items():
            holder.setVisible(key in used)
        shown = {When(key.split()[0]) for key in used}
        if not shown or shown - {When.GROUP_SUCCESS, When.GROUP_FAILURE}:
            shown.update(_ALWAYS)
        for when, block in self._blocks.items():
            block.setVisible(when in shown)

    def value(self, field: str) -> Any:
        when, part = field.split()
        outcome: PreparedOutcome = self.part.outcome(When(when))
        if part == "clue":
            return clue.text if (clue := self.campaign.find(Memo, outcome.clue)) else ""
        if part == "effect":
            return item_lines.effect_as_line(outcome.effect, self.campaign.all(Effect))
        return item_lines.as_lines(outcome.items) if part == "items" else getattr(outcome, part)

    def store(self, draft: Draft, id: str, field: str, value: Any) -> None:
        when, part = field.split()
        if part == "clue":
            clues.write_in_outcome(draft, id, When(when), value)
            return
        readers: dict[str, Callable[[Any], Any]] = {
            "effect": lambda typed: item_lines.parse_effect(typed, draft.all(Effect)),
            "items": lambda typed: tuple(item_lines.parse_many(typed)),
        }
        prep.edit_outcome(draft, id, When(when), part, readers[part](value) if part in readers else value)

    def present(self, prepared: Prepared) -> None:
        if prepared.id != self.form.subject:
            self._asked.clear()
            known = clues.within_reach(self.campaign, prep.quest_of(self.campaign, prepared))
            for when in When:
                self.field(when, "clue").suggest([each.text for each in known])
                self.field(when, "effect").suggest([each.name for each in self.campaign.by_name(Effect)])
        self.show_part(prepared)
        self._asked |= {key for key, field in self.form.fields.items() if field.read()}  # emptied, they stay
        self._show_those_in_use()
