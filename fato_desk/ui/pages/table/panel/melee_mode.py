"""The Scontro's controls: the move, the opponent, the weapon and the actions."""

from fractions import Fraction
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout

from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, Setup, afresh
from fato_desk.campaign.rolls import dice, last_moves, rolling, suggestions
from fato_desk.campaign.rolls.check import PlannedCheck
from fato_desk.campaign.rolls.last_moves import USUAL_NEED
from fato_desk.campaign.rolls.melee import PlannedMelee, thrown
from fato_desk.odds import exact
from fato_desk.rules.check import BONUS_BOUNDS
from fato_desk.rules.gauges import Gauge, unaffordable
from fato_desk.rules.melee import Action, Move, OffHand, Verdict
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.desk import Desk
from fato_desk.ui.pages.table.panel import reading
from fato_desk.ui.pages.table.panel.blow_row import BlowControls
from fato_desk.ui.pages.table.panel.cd_row import CdControls
from fato_desk.ui.pages.table.panel.mode import Mode, reflect
from fato_desk.ui.pages.table.panel.reading import Reading
from fato_desk.ui.pages.table.panel.strips import ActionChips, Chip
from fato_desk.ui.widgets.buttons import Segments
from fato_desk.ui.widgets.compound import ManyChoice
from fato_desk.ui.widgets.fields import with_steppers
from fato_desk.ui.widgets.layout import boxed, column, label, row
from fato_desk.ui.widgets.odds_slider import OddsSlider
from fato_desk.wording import breakdowns
from fato_desk.wording.figures import signed, whole_percent
from fato_desk.wording.language import _
from fato_desk.wording.terms import title


class MeleeMode(Mode[MeleeSetup | CheckSetup]):
    """A dodge is a Test."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, MeleeSetup(Move.ATTACK, need=USUAL_NEED))
        self.moves = Segments([(each, title(each)) for each in Move])
        self.moves.chosen.connect(self.choose_move)
        self.opponent = self.chooser(_("Opponent"), self._choose_opponent, numbered=True)
        self.blow = BlowControls(self)
        self.chips = ActionChips()
        self._offered_for: object = None
        self.actions_field = self._action_chooser("actions", _("Others") + "  (A)")
        self.actions_field.setMaximumWidth(110)
        self.chips.toggled.connect(self.actions_field.toggle)
        self.opposing_actions = self._action_chooser("opposing_actions", _("The opponent's actions…"))
        self.actions_field.last_line = _("Take them now, with no roll"), self._act_without_rolling
        self.off_hand = self.chooser(_("Hand"), lambda hand: self.change(off_hand=hand))
        self.bonus, self.opposing_bonus = (
            self.number(name, BONUS_BOUNDS) for name in ("bonus", "opposing_bonus")
        )
        self._bonus_caption = label(role="muted")
        self.need = OddsSlider(_("Successes needed"), str)
        self.need.valueChanged.connect(lambda need: self.change(need=need))
        self.cd = CdControls(self, lambda cd: self.change(cd=cd))
        self._cd_box = boxed(row(label("CD", "muted"), self.cd.field, (self.cd.slider, 1), gap=6))
        self._need_box = boxed(row(label(_("Successes\nneeded"), "small"), (self.need, 1)))
        self._opposed_box = boxed(
            row(
                (self.opposing_actions, 1),
                label(_("Their extra dice"), "muted"),
                with_steppers(self.opposing_bonus),
            )
        )

    def arranged(self) -> QLayout:
        blow = (self.blow.weapon, 5), (self.blow.location, 3), (self.off_hand, 3)
        return column(
            row(self.moves, label(_("against"), "muted"), (self.opponent, 1)),
            row(*blow, self._bonus_caption, with_steppers(self.bonus), gap=4),
            row((self.chips, 5), (self.actions_field, 1), gap=4),
            self._need_box,
            self._cd_box,
            self._opposed_box,
            gap=3,
        )

    def _action_chooser(self, field: str, when_empty: str) -> ManyChoice:
        control = ManyChoice(when_empty, when_empty, " + ")
        control.edited.connect(lambda: self.change(**{field: control.read()}))
        control.closed.connect(self.done_typing)
        control.opens_beside = True  # so that the odds stay in view
        return control

    @property
    def chosen_move(self) -> Move:
        return self.setup.move or Move.DODGE

    def change(self, **fields: Any) -> None:
        if set(fields) <= set(self.setup.__struct_fields__):  # a field may finish after the move has changed
            super().change(held=(), held_count=None, **fields)

    def _take(self, own: Sheet, setup: Setup) -> None:
        opening = suggestions.as_rolled(self.campaign, own.id, setup)
        if opening.roller == own.id:
            self.load(opening.setup)
            self.edited.emit()
        else:
            self.handed_over.emit(opening)

    def choose_move(self, move: Move) -> None:
        if (own := self.only_one()) and move is not self.chosen_move:
            self._take(own, suggestions.as_last_made(self.campaign, own.id, move, self.setup.opponent))

    def _choose_opponent(self, id: str | None) -> None:
        if own := self.only_one():
            self._take(own, last_moves.turned_on(self.campaign, own.id, self.setup, id))

    def _act_without_rolling(self) -> None:
        people, actions = [sheet.id for sheet in self.sheets], self.setup.actions
        self.desk.run(
            lambda draft: rolling.take_actions(draft, people, actions), lambda _step: self.change(actions=())
        )

    def _chance(self, own: Sheet, setup: MeleeSetup | CheckSetup) -> Fraction:
        if isinstance(setup, CheckSetup):
            return exact.success(PlannedCheck(self.campaign, own, setup).check)
        planned = PlannedMelee(self.campaign, own, setup)
        if answer := planned.answer:
            return exact.opposed(planned.pool, answer.pool)[Verdict.WIN]
        return exact.meeting(planned.pool, setup.need or 1)

    def _offer_actions(
        self, control: ManyChoice, sheet: Sheet | None, move: Move, chosen: tuple[str, ...]
    ) -> list[Chip]:
        """List each action with its cost, and the chance that taking it would give the roller."""
        lines, chips = [], []
        for action in self.campaign.by_name(Action) if sheet else ():
            assert sheet
            too_dear = unaffordable(sheet.level(Gauge.MOBILITA), [action.cost_pm])
            price = (
                _("{cost} PM, but only {pm} left", cost=too_dear[0], pm=too_dear[1])
                if too_dear
                else f"{action.cost_pm} PM"
            )
            name, chance = f"{action.name} ({price})", ""
            if control is self.actions_field and action.suits(move):
                taken = replace(self.setup, actions=tuple(dict.fromkeys((*chosen, action.id))))
                chance = f" · {whole_percent(self._chance(sheet, taken))}%"
            line = breakdowns.named(name + chance, breakdowns.action_does(action))
            lines.append((action.id, name, line))
            if action.suits(move) and (action.id in chosen or (action.split(move)[0] and not too_dear)):
                lead = "+ " if chosen and action.id not in chosen else ""
                chips.append(
                    Chip(
                        action.id,
                        lead + action.name,
                        f"{action.cost_pm} PM{chance}",
                        action.id in chosen,
                        line,
                    )
                )
        control.offer_many(lines, [each.id for each in self.campaign.all(Action) if not each.suits(move)])
        control.fill(chosen)
        return chips

    def _offer_all_actions(self, own: Sheet | None, is_opposed: bool) -> None:
        """Each action's odds take a while, and a blow to the opponent does not change them."""
        setup = self.setup
        rival = self.campaign.sheet(setup.opponent) if own and is_opposed and setup.opponent else None
        if (offered_for := (own, rival, setup, self.campaign.all(Action))) == self._offered_for:
            return
        self._offered_for = offered_for
        self.chips.present(self._offer_actions(self.actions_field, own, self.chosen_move, setup.actions))
        if set(setup.actions) <= {chip.action for chip in self.chips.chips}:
            self.actions_field.setItemText(0, self.actions_field.accessibleName())
        if isinstance(setup, MeleeSetup):
            self._offer_actions(self.opposing_actions, rival, self.chosen_move.answer, setup.opposing_actions)

    def _offer_hands(self, classes: list[OffHand], chosen: OffHand | None) -> None:
        house = self.campaign.house
        hands = [
            (
                each,
                _("Off hand: {weapon} ({dice})", weapon=title(each).lower(), dice=signed(each.dice(house))),
            )
            for each in OffHand
            if each in (*classes, chosen)
        ]
        self.off_hand.offer([(None, _("Main hand")), *hands])
        self.off_hand.fill(chosen)

    def present(self) -> Reading:
        own = self.only_one()
        self.opponent.offer(self.opponents(_("Choose the opponent…") + "  (O)"))
        self.opponent.fill(self.setup.opponent)
        if own and self.opponent.read() != self.setup.opponent:  # it has left the table
            self.load(last_moves.turned_on(self.campaign, own.id, self.setup, None))
        setup, stake = self.setup, self.blow_at_stake()
        melee = setup if isinstance(setup, MeleeSetup) else None
        is_opposed = bool(melee and melee.need is None and setup.opponent)
        self.moves.fill(self.chosen_move)
        self._offer_all_actions(own, is_opposed)
        self.blow.present(stake, ranged=False, is_theirs=self.chosen_move is not Move.ATTACK)
        if melee:
            self._offer_hands(
                stake.weapon.off_hands if stake and self.chosen_move is Move.ATTACK else list(OffHand),
                melee.off_hand,
            )
            reflect(self.opposing_bonus, melee.opposing_bonus)
        reflect(self.bonus, setup.bonus)
        self._bonus_caption.setText(_("Dice ±") if melee else _("Bonus"))
        self.setEnabled(own is not None)
        for widget, shown in (
            (self.off_hand, melee),
            (self._cd_box, not melee),
            (self._need_box, melee and not is_opposed),
            (self._opposed_box, is_opposed),
        ):
            widget.setVisible(bool(shown))
        if own is None or stake is None:
            self.need.present(USUAL_NEED, (1, 6), None)
            self.cd.present(0, None)
            return Reading(None, _("Select one row at the table"))
        return reading.with_blow(self._read(own), self.campaign, stake, self.chosen_move)

    def _read(self, own: Sheet) -> Reading:
        setup = self.setup
        if isinstance(setup, CheckSetup):
            check = PlannedCheck(self.campaign, own, setup).check
            self.cd.present(setup.cd, partial(exact.success_at, check))
            return reading.of_check(check, setup.characteristic)
        planned = PlannedMelee(self.campaign, own, setup)
        pool, need = planned.pool, setup.need or 1
        if answer := planned.answer:
            if entered := dice.already_entered(setup, pool.rolled):
                scored = thrown(self.campaign.who(own.id), pool, entered[0]).successes
                return reading.of_answer(scored, answer.pool, answer.sheet.name)
            return reading.of_opposed(pool, answer.pool, answer.sheet.name)
        self.need.present(need, (1, max(6, pool.size)), partial(exact.meeting, pool))
        return reading.of_pool(pool, setup.move, need)

    def after_roll(self) -> None:
        self.load(afresh(self.setup))

    def nudge(self, by: int) -> None:
        if isinstance(self.setup, CheckSetup):
            self.cd.nudge(by)
        elif self.setup.need is not None:
            self.need.setValue(self.need.value() + by)

    def pick(self) -> None:
        self.opponent.open()

    def type_bonus(self) -> None:
        self.bonus.take_focus()
