"""The abilities that a character lacks, and the ways to get one."""

from collections.abc import Callable
from functools import partial

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.roster import experience
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Character
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.destinations import ToCatalogues
from fato_desk.ui.forms.training import TrainingForm
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.layout import column, label, row
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns
from fato_desk.wording.language import _


class AbilitiesForm(Popover):
    def __init__(self, page: Page, character: str) -> None:
        sheet = page.campaign.sheet(character)
        title = _("An ability for {name}", name=sheet.name)
        accept = _("Add") if sheet.is_png else _("Buy")
        super().__init__(page, title, accept, about=lambda: page.campaign.get(Character, character).id)
        self._host, self._campaign, self._character = page, page.campaign, character
        self.list = NameList(_("Abilities"))
        self.list.picked.connect(self.follow)
        self._does = label(role="muted", wrap=True)
        self._give = Button(_("Already has it"), partial(self._get, experience.give_ability))
        self._give.setToolTip(_("Give it with no PE and no training"))
        catalogue = Button(_("Open the catalogue"), partial(page.desk.go_to, ToCatalogues(Ability)))
        others = [] if sheet.is_png else [Button(_("Training…"), self._train), self._give]
        self.open(column((self.list, 1), row((self._does, 1), catalogue)), self.list, *others, height=380)
        page.desk.changed.connect(self.follow)
        self.follow()

    def _line(self, sheet: Sheet, ability: Ability) -> Listed:
        if sheet.is_png:
            return Listed(ability.id, ability.name, breakdowns.ability_does(ability))
        shortfall = experience.shortfall(self._campaign, sheet.id, ability)
        missing = _("Missing: {what}", what=breakdowns.missing(shortfall)) if shortfall else _("Ready to buy")
        return Listed(ability.id, ability.name, missing, f"{ability.cost_pe} PE")

    def follow(self) -> None:
        if self.isHidden():
            return
        sheet = self._campaign.sheet(self._character)
        lacking = [each for each in self._campaign.by_name(Ability) if each not in sheet.abilities]
        chosen = next((each for each in lacking if each.id == self.list.read()), next(iter(lacking), None))
        self.list.offer([self._line(sheet, each) for each in lacking], chosen.id if chosen else None)
        if chosen:
            self._does.setText(f"{breakdowns.ability_does(chosen)}. {chosen.description[:240]}")
        elif sheet.abilities:
            self._does.setText(_("{name} has every ability in the catalogue.", name=sheet.name))
        else:
            self._does.setText(
                _("The game's list of abilities is not known here. Enter the ones you use in the catalogue.")
            )
        for button in (self._give, self.accept_button):
            button.setEnabled(chosen is not None)

    def _get(self, operation: Callable[[Draft, str, str], None]) -> None:
        def done(step: Step) -> None:
            self.dismiss()
            self._host.announce(step)

        character = self._character
        if ability := self.list.read():
            self._host.desk.run(lambda draft: operation(draft, character, ability), done)

    def accept(self) -> None:
        is_png = self._campaign.sheet(self._character).is_png
        self._get(experience.give_ability if is_png else experience.buy_ability)

    def _train(self) -> None:
        ability = self._campaign.find(Ability, self.list.read())
        TrainingForm(self._host, self._character, ability.name if ability else "")
