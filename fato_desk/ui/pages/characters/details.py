"""Beside the sheet: the character's abilities and effects."""

from functools import partial

from PySide6.QtWidgets import QWidget

from fato_desk.campaign.roster import effects, experience
from fato_desk.rules.abilities import Ability
from fato_desk.rules.effects import Effect
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.destinations import ToCatalogues
from fato_desk.ui.forms.effects import EffectForm
from fato_desk.ui.forms.training import TrainingForm
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.layout import column, label, row, set_role
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns
from fato_desk.wording.language import _
from fato_desk.wording.status import marked
from fato_desk.wording.terms import term


class AbilitiesTab(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._character = ""
        self.list = NameList(_("Abilities"))
        self.list.picked.connect(lambda: self.present(page.campaign.sheet(self._character)))
        self._about = label(role="muted", wrap=True)
        self.buy = Button(_("Buy"), partial(self._do, "buy"), "primary")
        self.train = Button(_("Training…"), self._train)
        self.give = Button(_("Already has it"), partial(self._do, "give"))
        self.give.setToolTip(_("Give it with no PE and no training"))
        self.take = Button(_("Take it away"), partial(self._do, "take"))
        self._catalogue = Button(_("Open the catalogue"), lambda: page.desk.go_to(ToCatalogues(Ability)))
        buttons = row(self.train, None, self.give, self.take, self.buy, gap=6)
        self.setLayout(column((self.list, 1), row((self._about, 1), self._catalogue), buttons))

    def _line(self, sheet: Sheet, ability: Ability) -> Listed:
        if ability in sheet.abilities:
            return Listed(ability.id, ability.name, breakdowns.ability_does(ability), "✓ " + _("owned"))
        if sheet.is_png:
            return Listed(ability.id, ability.name, breakdowns.ability_does(ability), _("not owned"))
        shortfall = experience.shortfall(self._page.campaign, sheet.id, ability)
        missing = _("Missing: {what}", what=breakdowns.missing(shortfall)) if shortfall else _("Ready to buy")
        return Listed(ability.id, ability.name, missing, f"{ability.cost_pe} PE")

    def present(self, sheet: Sheet) -> None:
        self._character = sheet.id
        abilities = sorted(self._page.campaign.by_name(Ability), key=lambda each: each not in sheet.abilities)
        chosen = next(
            (each for each in abilities if each.id == self.list.read()), next(iter(abilities), None)
        )
        self.list.offer([self._line(sheet, each) for each in abilities], chosen.id if chosen else None)
        nothing = _(
            "The game's list of abilities is not known here. Enter the ones you use in the catalogue."
        )
        self._about.setText(
            f"{breakdowns.ability_does(chosen)}. {chosen.description[:240]}" if chosen else nothing
        )
        owned = chosen in sheet.abilities
        self._catalogue.setText(_("Catalogue") if chosen else _("Open the catalogue"))
        self.train.setVisible(not sheet.is_png)
        self.take.setVisible(owned)
        self.give.setVisible(chosen is not None and not owned)
        ready = chosen and not experience.shortfall(self._page.campaign, sheet.id, chosen)
        set_role(self.buy, "primary" if ready else "")
        self.buy.setVisible(chosen is not None and not owned and not sheet.is_png)

    def _do(self, what: str) -> None:
        operation = {
            "buy": experience.buy_ability,
            "give": experience.give_ability,
            "take": experience.take_ability,
        }[what]
        character, ability = self._character, self.list.read()
        self._page.desk.run(lambda draft: operation(draft, character, ability), self._page.announce)

    def _train(self) -> None:
        campaign = self._page.campaign
        ability = campaign.find(Ability, self.list.read())
        new_to_them = ability and ability not in campaign.sheet(self._character).abilities
        TrainingForm(self._page, self._character, ability.name if ability and new_to_them else "")


class EffectsTab(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._character = ""
        self.list = NameList(_("Effects"))
        self._none = label(
            _("No effects. Wounds, potions, equipment and psionic traits are listed here."),
            "muted",
            wrap=True,
        )
        self.add = Button(_("Add an effect…"), lambda: EffectForm(page, lambda: [self._character]))
        self.remove = Button(_("Take it off"), self._remove)
        self.setLayout(column(self._none, (self.list, 1), row(self.add, None, self.remove)))

    def present(self, sheet: Sheet) -> None:
        self._character, state = sheet.id, sheet.character.state
        lines = [
            Listed(each, marked(each.name, each.secret), breakdowns.effect_does(each), term(each.kind))
            for each in state.effects
        ]
        lines += [
            Listed(each, each.name, breakdowns.leftover_does(each), "Scontro") for each in state.leftovers
        ]
        values = [line.value for line in lines]
        self.list.offer(lines, self.list.read() if self.list.read() in values else next(iter(values), None))
        self._none.setVisible(not lines)
        self.remove.setVisible(bool(lines))

    def _remove(self) -> None:
        character, chosen = self._character, self.list.read()
        if isinstance(chosen, Effect):
            self._page.desk.run(
                lambda draft: effects.remove_effect(draft, character, chosen), self._page.announce
            )
        elif chosen:
            self._page.desk.run(
                lambda draft: effects.remove_leftovers(draft, character, chosen.name), self._page.announce
            )
