"""On the sheet: what a character can do, carries and is under. Each list has its own "+"."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.roster import effects, experience
from fato_desk.rules.abilities import Ability
from fato_desk.rules.effects import EffectKind
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.desk import Operation
from fato_desk.ui.forms.belongings import BelongingsForm
from fato_desk.ui.forms.effects import EffectForm
from fato_desk.ui.pages.characters.abilities_form import AbilitiesForm
from fato_desk.ui.widgets.buttons import Button, IconButton, Run
from fato_desk.ui.widgets.layout import ShortLabel, boxed, clear, column, label, plain_tip, row
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns
from fato_desk.wording.language import _
from fato_desk.wording.status import marked


class Held(NamedTuple):
    name: str
    does: str
    verb: str  # on the button at the end of its line
    run: Run
    description: str = ""


class HeldList(QWidget):
    def __init__(self, heading: str, adds: str, add: Run) -> None:
        super().__init__()
        self.held: list[Held] = []
        self.buttons: list[Button] = []
        self.add = IconButton("plus", adds, add, boxed=True)
        self._none, self._lines = label(_("Nothing yet."), "small"), column(gap=0)
        self.setLayout(column(row(self.add, label(heading, "strong"), self._none, None), self._lines, gap=0))

    def _line(self, place: int, held: Held) -> QWidget:
        # A line whose words stand is not made again, but what it does may be new.
        button = Button(held.verb, lambda: self.held[place].run(), "link")
        button.setAccessibleName(f"{held.name}: {held.verb}")
        self.buttons.append(button)
        name, does = ShortLabel(held.name), label(held.does, "muted", wrap=True)
        does.setToolTip(plain_tip(held.description))
        parts = row(name, (does, 1), button)
        for part in (name, button):
            parts.setAlignment(part, Qt.AlignmentFlag.AlignTop)
        does.setAlignment(Qt.AlignmentFlag.AlignTop)
        parts.setContentsMargins(self.add.width() + parts.spacing(), 0, 0, 0)
        return boxed(parts)

    def present(self, held: Sequence[Held]) -> None:
        before, self.held = self.held, list(held)
        if [each._replace(run=list) for each in before] == [each._replace(run=list) for each in held]:
            return
        if any(each.hasFocus() for each in self.buttons):
            self.add.setFocus()
        clear(self._lines)
        self.buttons = []
        self._none.setVisible(not held)
        for place, each in enumerate(held):
            self._lines.addWidget(self._line(place, each))


class Holdings(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._character = page, ""
        self.abilities = HeldList(_("Abilities"), _("Add an ability…"), self._open_abilities)
        self.items = HeldList(_("Items"), _("Add items…"), self._open_items)
        self.effects = HeldList(_("Effects"), _("Add an effect…"), self._open_effects)
        self.setLayout(column(self.abilities, self.items, self.effects, gap=6))

    def _open_abilities(self) -> None:
        AbilitiesForm(self._page, self._character)

    def _open_items(self) -> None:
        BelongingsForm(self._page, lambda: [self._character], self._open_items)

    def _open_effects(self) -> None:
        EffectForm(self._page, lambda: [self._character])

    def _doing(self, operation: Operation) -> Run:
        return partial(self._page.desk.run, operation, self._page.announce)

    def _abilities(self, sheet: Sheet) -> Iterator[Held]:
        """After its own come those that it has trained for and can buy now."""
        campaign = self._page.campaign
        for each in sheet.abilities:
            take = partial(experience.take_ability, character=sheet.id, id=each.id)
            does = breakdowns.ability_does(each)
            yield Held(each.name, does, _("Take it away"), self._doing(take), each.description)
        for each in () if sheet.is_png else campaign.by_name(Ability):
            if each not in sheet.abilities and not experience.shortfall(campaign, sheet.id, each):
                buy = partial(experience.buy_ability, character=sheet.id, id=each.id)
                yield Held(each.name, _("not yet owned, and ready to buy"), _("Buy"), self._doing(buy))

    def _items(self, sheet: Sheet) -> Iterator[Held]:
        for each in sheet.character.items:
            name = marked(breakdowns.counted(each.label, each.quantity), each.id in sheet.secret_items)
            yield Held(name, breakdowns.item_does(each), _("Open…"), self._open_items)

    def _effects(self, sheet: Sheet) -> Iterator[Held]:
        state, verb = sheet.character.state, _("Take it off")
        for effect in state.effects:
            if effect.kind is not EffectKind.ORIGINE or not sheet.character.origine:  # it has its own field
                remove = partial(effects.remove_effect, character=sheet.id, effect=effect)
                name = marked(effect.name, effect.secret)
                yield Held(name, breakdowns.effect_does(effect), verb, self._doing(remove))
        for leftover in state.leftovers:
            drop = partial(effects.remove_leftovers, character=sheet.id, name=leftover.name)
            yield Held(leftover.name, breakdowns.leftover_does(leftover), verb, self._doing(drop))

    def present(self, sheet: Sheet) -> None:
        self._character = sheet.id
        self.abilities.present(list(self._abilities(sheet)))
        self.items.present(list(self._items(sheet)))
        self.effects.present(list(self._effects(sheet)))
