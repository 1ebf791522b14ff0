"""The Scontro's controls: who attacks whom, with what, and how the target defends."""

from fractions import Fraction
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, Setup, afresh
from fato_desk.campaign.rolls import dice, last_moves, rolling, suggestions
from fato_desk.campaign.rolls.check import PlannedCheck
from fato_desk.campaign.rolls.last_moves import USUAL_NEED
from fato_desk.campaign.rolls.melee import PlannedMelee, thrown
from fato_desk.campaign.rolls.suggestions import SuggestedRoll
from fato_desk.odds import exact
from fato_desk.rules.character import Character
from fato_desk.rules.check import BONUS_BOUNDS
from fato_desk.rules.melee import Action, Move, OffHand, Verdict
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.desk import Desk
from fato_desk.ui.pages.table.panel import reading
from fato_desk.ui.pages.table.panel.blow_row import BlowControls
from fato_desk.ui.pages.table.panel.cd_row import CdRow
from fato_desk.ui.pages.table.panel.combat_actions import offer_actions
from fato_desk.ui.pages.table.panel.details import Detail, captioned
from fato_desk.ui.pages.table.panel.mode import Mode, reflect
from fato_desk.ui.pages.table.panel.purpose import PurposeField
from fato_desk.ui.pages.table.panel.reading import Reading
from fato_desk.ui.pages.table.panel.strips import ActionChips
from fato_desk.ui.pages.table.panel.word_choices import MoreChoice, NameChoice
from fato_desk.ui.widgets.buttons import Button, Segments, literal
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.compound import ManyChoice
from fato_desk.ui.widgets.fields import with_steppers
from fato_desk.ui.widgets.layout import ShortLabel, boxed, column, label, row
from fato_desk.ui.widgets.odds_slider import OddsSlider
from fato_desk.wording import breakdowns
from fato_desk.wording.figures import percent, signed
from fato_desk.wording.language import _
from fato_desk.wording.roll_titles import Sentence
from fato_desk.wording.terms import title


def _hand_name(hand: OffHand, dice: int) -> str:
    return _("Off hand: {weapon} ({dice})", weapon=title(hand).lower(), dice=signed(dice))


class MeleeMode(Mode[MeleeSetup | CheckSetup]):
    """A dodge is a Test. The title always names the attacker first, whoever rolls."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, MeleeSetup(Move.ATTACK, need=USUAL_NEED))
        self.picker = self.opponent = self.chooser(NameChoice(_("Target")), self._choose_name)
        self.blow = BlowControls(self, ranged=False)
        self.defender = ShortLabel(role="muted")
        self.defender.setMaximumWidth(110)
        self.moves = Segments(
            [(Move.PARRY, ""), (Move.DODGE, ""), (Move.ATTACK, _("attacks instead"))], "chip"
        )
        self.moves.chosen.connect(self.choose_move)
        self.target_it = Button("", self._be_attacked, "quiet")
        self._defence_box = boxed(row(self.defender, self.moves, gap=6))
        self.chips = ActionChips()
        self._offered_for: object = None
        self.actions_field = self._list_of(MoreChoice(_("All the combat actions"), _("Others")), "actions")
        self.actions_field.last_line = _("Take them now, with no roll"), self._act_without_rolling
        self.chips.toggled.connect(self.actions_field.toggle)
        self.need = OddsSlider(_("Successes needed"), str)
        self.need.valueChanged.connect(lambda need: self.change(need=need))
        self._need_box = boxed(row(label(_("Successes needed"), "muted"), (self.need, 1)))
        self.cd = CdRow(self)
        self._both_roll = ShortLabel(_("Both roll, and the one with more successes wins."), "muted").filling()
        self._both_roll.setFixedHeight(self.need.height())

    def arranged(self) -> QLayout:
        return column(
            row(
                self.blow.weapon,
                self._defence_box,
                self.target_it,
                (self.chips, 1),
                self.actions_field,
                gap=4,
            ),
            self._need_box,
            self.cd,
            self._both_roll,
            gap=4,
        )

    def arranged_details(self) -> QLayout:
        self.their_weapon = self.blow.weapon_list(Choice(_("The attacker's weapon")))
        self._their_weapon_box = captioned(_("The attacker's weapon"), self.their_weapon)
        self.off_hand = self.chooser(Choice(_("Hand")), lambda hand: self.change(off_hand=hand))
        self._hand_box = captioned(_("Hand"), self.off_hand)
        self.bonus, self.opposing_bonus = (
            self.number(name, BONUS_BOUNDS) for name in ("bonus", "opposing_bonus")
        )
        self._bonus_caption = label(role="small")
        self.opposing_actions = self._list_of(
            ManyChoice(_("The opponent's actions"), _("none"), " + "), "opposing_actions"
        )
        self._opposed_box = boxed(
            row(
                (captioned(_("The opponent's actions"), self.opposing_actions), 1),
                captioned(_("Their extra dice"), with_steppers(self.opposing_bonus)),
                gap=6,
            )
        )
        self.defend = Button(_("Defend instead"), partial(self.choose_move, Move.PARRY))
        self._defend_box = boxed(column(None, self.defend))
        bonus = column(self._bonus_caption, with_steppers(self.bonus), gap=1)
        aim = self.blow.make_location_list()
        own = row((self._their_weapon_box, 1), (aim, 1), (self._hand_box, 1), bonus, self._defend_box, gap=6)
        return column(own, self._opposed_box, gap=4)

    def _list_of(self, control: ManyChoice, field: str) -> ManyChoice:
        control.opens_beside = True  # so that the odds stay in view
        return self.chooser(control, lambda ticked: self.change(**{field: ticked}))

    @property
    def chosen_move(self) -> Move:
        return self.setup.move or Move.DODGE

    @property
    def _attacker(self) -> str | None:
        """Return None for a defence against nobody at the table."""
        own = self.only_one()
        return own.id if own and self.chosen_move is Move.ATTACK else self.setup.opponent

    @property
    def _rival(self) -> Sheet | None:
        """Return the opponent, if it rolls too."""
        both_roll = isinstance(self.setup, MeleeSetup) and self.setup.need is None
        rival = self.campaign.find(Character, self.setup.opponent) if both_roll else None
        return self.campaign.sheet_of(rival) if rival else None

    def change(self, **fields: Any) -> None:
        if set(fields) <= set(self.setup.__struct_fields__):  # a field may finish after the move has changed
            super().change(held=(), held_count=None, **fields)

    def _as_last_made(self, own: Sheet, move: Move) -> Setup:
        """Another defence meets the same blow."""
        setup = suggestions.as_last_made(self.campaign, own.id, move, self.setup.opponent)
        if Move.ATTACK in (move, self.chosen_move):
            return setup
        return replace(setup, weapon=self.setup.weapon, location=self.setup.location)

    def choose_move(self, move: Move) -> None:
        """To attack is always the selected row's move, so a PNG's attack never turns into the PG's."""
        is_so_already = move is self.chosen_move or (move is Move.ATTACK and self.selected == self._attacker)
        if (own := self.only_one()) and not is_so_already:
            self.handed_over.emit(suggestions.as_rolled(self.campaign, own.id, self._as_last_made(own, move)))

    def _choose_name(self, id: str | None) -> None:
        own, attacker, setup = self.only_one(), self._attacker, self.setup
        if own and attacker in (None, own.id):
            turned = suggestions.as_rolled(
                self.campaign, own.id, last_moves.turned_on(self.campaign, own.id, setup, id)
            )
            if turned.roller != own.id:
                self.handed_over.emit(turned)
            else:
                self.setup = turned.setup  # type: ignore[assignment]
                self.edited.emit()
        elif attacker:
            roller, defence = suggestions.attack_of(self.campaign, attacker, id)
            self.handed_over.emit(
                SuggestedRoll(roller, replace(defence, weapon=setup.weapon, location=setup.location))
            )

    def _pg_with_the_turn(self) -> str | None:
        """Return it while a PNG's row is selected, which may have been meant as its target."""
        current = self.campaign.live.current if self.campaign.live else None
        is_a_pg = current and not self.campaign.sheet(current).is_png
        is_on_a_png = (
            self.selected and self.selected == self._attacker and self.campaign.sheet(self.selected).is_png
        )
        return current if is_a_pg and is_on_a_png and self.chosen_move is not Move.ATTACK else None

    def _be_attacked(self) -> None:
        if pg := self._pg_with_the_turn():
            self.handed_over.emit(suggestions.attack_of(self.campaign, pg, self.selected))

    def _act_without_rolling(self) -> None:
        people, actions = [sheet.id for sheet in self.sheets], self.setup.actions
        self.desk.run(
            lambda draft: rolling.take_actions(draft, people, actions), lambda _step: self.change(actions=())
        )

    def _chance(self, own: Sheet, setup: Setup) -> Fraction:
        if isinstance(setup, CheckSetup):
            return exact.success(PlannedCheck(self.campaign, own, setup).check)
        assert isinstance(setup, MeleeSetup)
        planned = PlannedMelee(self.campaign, own, setup)
        if answer := planned.answer:
            return exact.opposed(planned.pool, answer.pool)[Verdict.WIN]
        return exact.meeting(planned.pool, setup.need or 1)

    def _offer_defences(self, own: Sheet) -> None:
        self.defender.setText(own.name)
        self.moves.fill(self.chosen_move)
        self.moves.buttons[Move.ATTACK].setVisible(self.selected == own.id)
        for move, name in ((Move.PARRY, _("parries")), (Move.DODGE, _("dodges"))):
            setup = self.setup if move is self.chosen_move else self._as_last_made(own, move)
            is_barred = move is Move.DODGE and own.dodge_forbidden_by
            text = _("cannot dodge") if is_barred else f"{name} · {percent(self._chance(own, setup), 0)}"
            self.moves.buttons[move].setText(text)

    def _offer_actions(self, own: Sheet) -> None:
        """Each action's odds take a while, and a blow to the opponent does not change them."""
        setup, move = self.setup, self.chosen_move
        offered_for = (own, self._rival, setup, self.campaign.all(Action), "actions" in self.carried)
        if offered_for == self._offered_for:
            return
        self._offered_for = offered_for

        def chance_with(actions: tuple[str, ...]) -> Fraction:
            return self._chance(own, replace(setup, actions=actions))

        chips = offer_actions(self, self.actions_field, own, move, setup.actions, chance_with)
        self.chips.present(chips, ActionChips.MOST if move is Move.ATTACK else 1)

    def _offer_hands(self, classes: list[OffHand], chosen: OffHand | None) -> None:
        house = self.campaign.house
        hands = [(each, _hand_name(each, each.dice(house))) for each in OffHand if each in (*classes, chosen)]
        self.off_hand.offer([(None, _("Main hand")), *hands])
        self.off_hand.fill(chosen)

    def _offer_names(self, own: Sheet) -> None:
        if self.setup.opponent and self.setup.opponent not in self.campaign.at_table():
            self.setup = last_moves.turned_on(self.campaign, own.id, self.setup, None)  # type: ignore[assignment]
        attacker = self._attacker
        self.opponent.offer(self.opponents_of(attacker or own.id, _("whom?")))
        self.opponent.fill(self.setup.opponent if attacker in (None, own.id) else own.id)

    def present(self) -> Reading:
        self.setEnabled(bool(own := self.only_one()))
        self.opponent.setEnabled(bool(own))
        if own:
            self._offer_names(own)
        setup, stake, attacks = self.setup, self.blow_at_stake(), self.chosen_move is Move.ATTACK
        melee = setup if isinstance(setup, MeleeSetup) else None
        self.blow.present(stake)
        if pg := self._pg_with_the_turn():
            name = self.fontMetrics().elidedText(self.name_of(pg), Qt.TextElideMode.ElideRight, 70)
            self.target_it.setText(literal(_("{name} attacks?", name=name)))
        for widget, shown in (
            (self.target_it, pg),
            (self.blow.weapon, attacks),
            (self._defence_box, not attacks),
            (self.cd, not melee),
            (self._need_box, melee and not self._rival),
            (self._both_roll, self._rival),
        ):
            widget.setVisible(bool(shown))
        if own is None or stake is None:
            self.opponent.offer([(None, _("whom?"))])
            self.need.present(USUAL_NEED, (1, 6), None)
            return Reading(None, _("Select one row at the table"))
        if not attacks:
            self._offer_defences(own)
        self._offer_actions(own)
        return reading.with_blow(self._read(own), self.campaign, stake, self.chosen_move)

    def present_details(self) -> None:
        setup, attacks = self.setup, self.chosen_move is Move.ATTACK
        melee = setup if isinstance(setup, MeleeSetup) else None
        self.blow.offer_weapons(self.their_weapon)
        self.blow.present_locations()
        reflect(self.bonus, setup.bonus)
        self._bonus_caption.setText(_("More or fewer dice") if melee else _("Bonus / Malus"))
        if melee:
            self._offer_hands(self.blow.off_hands if attacks else list(OffHand), melee.off_hand)
            reflect(self.opposing_bonus, melee.opposing_bonus)
            offer_actions(self, self.opposing_actions, self._rival, melee.move.answer, melee.opposing_actions)
        self._defend_box.setVisible(attacks)
        self._their_weapon_box.setVisible(not attacks)
        self._hand_box.setVisible(bool(melee))
        self._opposed_box.setVisible(bool(self._rival))

    def _read(self, own: Sheet) -> Reading:
        setup = self.setup
        if isinstance(setup, CheckSetup):
            check = PlannedCheck(self.campaign, own, setup).check
            self.cd.present(partial(exact.success_at, check))
            return reading.of_dodge(check, setup.characteristic)
        planned = PlannedMelee(self.campaign, own, setup)
        pool, need = planned.pool, setup.need or 1
        if answer := planned.answer:
            if entered := dice.already_entered(setup, pool.rolled):
                scored = thrown(self.campaign.who(own.id), pool, entered[0]).successes
                return reading.of_answer(scored, answer.pool, answer.sheet.name)
            return reading.of_opposed(pool, answer.pool, answer.sheet.name)
        self.need.present(need, (1, max(6, pool.size)), partial(exact.meeting, pool))
        return reading.of_pool(pool, setup.move, need)

    def subjects(self) -> list[str]:
        return [attacker] if (attacker := self._attacker) else super().subjects()

    def sentence(self, purpose: PurposeField) -> Sentence:
        own, attacker = self.only_one(), self._attacker
        if own and not attacker:
            return Sentence.of(_("{name} defends against", name=own.name), _("whom?"))
        lead = _("{name} attacks", name=self.name_of(attacker) or _("Someone"))
        return Sentence.of(lead, self.name_of(self.opponent.read()) or _("whom?"))

    def details(self) -> list[Detail]:
        setup, shown = self.setup, [chip.action for chip in self.chips.shown]
        found = [
            Detail(each.name, partial(self.actions_field.toggle, each.id))
            for each in self.campaign.existing(Action, setup.actions)
            if each.id not in shown
        ]
        found += self.blow.details(with_weapon=self.chosen_move is not Move.ATTACK)
        if isinstance(setup, CheckSetup):
            return found + self.detail(breakdowns.bonus(setup.bonus), bonus=0)
        if hand := setup.off_hand:
            found += self.detail(_hand_name(hand, hand.dice(self.campaign.house)), off_hand=None)
        answering = (each.name for each in self.campaign.existing(Action, setup.opposing_actions))
        theirs = breakdowns.commas(*answering, breakdowns.signed_dice(setup.opposing_bonus))
        return [
            *found,
            *self.detail(breakdowns.signed_dice(setup.bonus), bonus=0),
            *self.detail(f"{self.name_of(setup.opponent)}: {theirs}", opposing_actions=(), opposing_bonus=0),
        ]

    def after_roll(self) -> None:
        self.repeat(afresh(self.setup))

    def nudge(self, by: int) -> None:
        if isinstance(self.setup, CheckSetup):
            self.cd.nudge(by)
        elif self.setup.need is not None:
            self.need.setValue(self.need.value() + by)

    def pick(self) -> None:
        self.opponent.open()

    def type_bonus(self) -> None:
        self.bonus.take_focus()

    def choose_by_number(self, place: int) -> None:
        if place < len(Move):
            self.choose_move(list(Move)[place])
        else:
            self.chips.toggle(place + 1 - ActionChips.FIRST_KEY)

    def pick_actions(self) -> None:
        self.actions_field.open()

    def next_weapon(self) -> None:
        self.blow.next_weapon()

    def next_location(self) -> None:
        self.blow.next_location()
