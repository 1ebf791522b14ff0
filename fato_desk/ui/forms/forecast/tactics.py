"""Choosing the party's tactic: one for all from a menu, or each its own in a form."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout

from fato_desk.campaign.model.state import Campaign
from fato_desk.forecast.lineup import Combatant
from fato_desk.forecast.tactics import Defence, Tactic, Tactics, shoots, weapon_for
from fato_desk.rules import blows
from fato_desk.rules.melee import Action, Move
from fato_desk.ui.forms.forecast.conduct import ticked
from fato_desk.ui.widgets.buttons import MenuButton, MenuItem, literal
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.compound import ManyChoice
from fato_desk.ui.widgets.layout import ShortLabel, column, label, scrolling
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns
from fato_desk.wording import forecasts as words
from fato_desk.wording.figures import capital
from fato_desk.wording.language import _


def alternatives(campaign: Campaign, now: Tactics) -> list[Tactics]:
    """No action, each action that does something, and the present ones with each other defence."""
    useful = (each for each in campaign.by_name(Action) if each.split(None)[1])
    plain = Tactics(now.actions, now.defence)
    return [
        *(replace(plain, actions=actions) for actions in ((), *((each.id,) for each in useful))),
        *(replace(plain, defence=each) for each in Defence if each is not now.defence),
    ]


class TacticsButton(MenuButton):
    def __init__(self, page: Page, use: str, changed: Callable[[], object]) -> None:
        """`use` is its key among the desk's tactics."""
        super().__init__("", self._menu, "link")
        self._page, self._use, self._changed = page, use, changed
        self.party: Sequence[Combatant] = ()
        self.setAccessibleName(_("Tactic"))

    @property
    def tactics(self) -> Tactics:
        return self._page.desk.tactics[self._use]

    def choose(self, tactics: Tactics) -> None:
        self._page.desk.tactics[self._use] = tactics
        self._changed()

    def present(self, party: Sequence[Combatant]) -> None:
        self.party, name = party, words.tactics_name(self._page.campaign, self.tactics)
        self.setText(literal(_("tactic: {name}", name=name if len(name) <= 26 else name[:25] + "…")))

    def _menu(self) -> list[MenuItem]:
        campaign, now = self._page.campaign, self.tactics
        name, as_last = partial(words.tactics_name, campaign), Tactics(as_at_table=True)
        return [
            *(
                (ticked(capital(name(each)), name(each) == name(now)), partial(self.choose, each))
                for each in alternatives(campaign, now)
            ),
            None,
            (_("What each last did at the table"), partial(self.choose, as_last)),
            (_("Each its own…"), partial(TacticsForm, self._page, self.party, self.choose)),
        ]


class TacticsForm(Popover):
    WIDTH = 880

    def __init__(self, page: Page, party: Sequence[Combatant], chosen: Callable[[Tactics], object]) -> None:
        super().__init__(page, _("Each its own tactic"), _("Forecast"), about=None)
        self._chosen, self._campaign, grid = chosen, page.campaign, QGridLayout()
        self._party = {each.sheet.id: each for each in party}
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
        own: dict[str, Tactic] = {}
        for id, fields in self.lines.items():
            values = dict(zip(Tactic.__struct_fields__, (each.read() for each in fields), strict=False))
            own[id] = replace(self._party[id].tactic, **values)
        self.dismiss()
        self._chosen(Tactics(own=own))
