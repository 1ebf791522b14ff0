"""A form that gives each of the party its own weapon, actions and defence."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout

from fato_desk.campaign.model.conduct import Conduct, OwnTactic
from fato_desk.forecast.lineup import Combatant, Lineup
from fato_desk.forecast.tactics import Tactic, shoots, weapon_for
from fato_desk.rules import blows
from fato_desk.rules.melee import Action, Move
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.compound import ManyChoice
from fato_desk.ui.widgets.layout import ShortLabel, column, label, scrolling
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import assumptions as words
from fato_desk.wording import breakdowns
from fato_desk.wording.language import _


class TacticsForm(Popover):
    WIDTH = 880

    def __init__(self, page: Page, lineup: Lineup, chosen: Callable[[Conduct], object]) -> None:
        super().__init__(page, _("Each its own tactic"), _("Forecast"), about=None)
        self._chosen, self._campaign, grid = chosen, page.campaign, QGridLayout()
        self._party = {each.sheet.id: each for each in lineup.party_as_told}
        self._conduct = lineup.conduct
        headings = _("Weapon"), _("With each attack"), _("Defence"), _("With each defence")
        self.lines: dict[str, tuple[Choice, ManyChoice, Choice, ManyChoice]] = {}
        for place, heading in enumerate(headings, 1):
            grid.addWidget(label(heading, "small"), 0, place)
            grid.setColumnStretch(place, 5 if place == 1 else 3)
        for line, (id, combatant) in enumerate(self._party.items(), 1):
            self.lines[id] = self._fields(combatant, headings)
            grid.addWidget(name := ShortLabel(combatant.sheet.name), line, 0)
            name.setMaximumWidth(110)
            for place, field in enumerate(self.lines[id], 1):
                grid.addWidget(field, line, place)
        first = next((each[0] for each in self.lines.values()), self.accept_button)
        self.open(column(scrolling(column(grid, None))), first, height=130 + 38 * len(self.lines))

    def _fields(
        self, combatant: Combatant, names: Sequence[str]
    ) -> tuple[Choice, ManyChoice, Choice, ManyChoice]:
        own, tactic = combatant.sheet.character, combatant.tactic
        weapon = Choice(
            names[0], [(each.key, breakdowns.weapon_name(each)) for each in blows.all_weapons(own)]
        )
        weapon.fill(wielded.key if (wielded := weapon_for(own, tactic)) else None)
        defence = Choice(names[2], [(each, _(text)) for each, text in words.DEFENCES.items()])
        defence.fill(tactic.defence)

        def actions(name: str, move: Move, taken: Sequence[Action]) -> ManyChoice:
            field = ManyChoice(name, _("No action"), " + ")
            suited = (each for each in self._campaign.by_name(Action) if each.suits(move))
            field.offer_many([(each, each.name, f"{each.name}, {each.cost_pm} PM") for each in suited])
            field.fill(taken)
            return field

        attacking = actions(names[1], Move.ATTACK, tactic.with_attack)

        def follow_weapon() -> None:
            """A shot takes no actions."""
            chosen = weapon_for(own, Tactic(weapon.read()))
            attacking.setEnabled(not (chosen and shoots(chosen)))

        weapon.edited.connect(follow_weapon)
        follow_weapon()
        return weapon, attacking, defence, actions(names[3], Move.PARRY, tactic.with_defence)

    def accept(self) -> None:
        def ids(field: ManyChoice) -> tuple[str, ...]:
            return tuple(each.id for each in field.read())

        own = tuple(
            OwnTactic(id, weapon.read(), ids(attacking), defence.read(), ids(defending))
            for id, (weapon, attacking, defence, defending) in self.lines.items()
        )
        self.dismiss()
        self._chosen(replace(self._conduct, own=own, actions=None, defence=None))
