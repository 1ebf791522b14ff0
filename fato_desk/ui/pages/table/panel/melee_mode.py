"""The Scontro: attack, parry or dodge, against an opponent chosen apart from the selection."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout

from fato_desk.campaign import costs, previews
from fato_desk.campaign.setups import CheckSetup, MeleeSetup, Setup
from fato_desk.odds import exact
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Task
from fato_desk.rules.check import BONUS_BOUNDS
from fato_desk.rules.gauges import Gauge, unaffordable
from fato_desk.rules.melee import Action, Move, OffHand
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.desk import Desk
from fato_desk.ui.pages.table.panel import reading
from fato_desk.ui.pages.table.panel.cd_row import CdControls
from fato_desk.ui.pages.table.panel.mode import Mode, reflect
from fato_desk.ui.pages.table.panel.reading import Reading
from fato_desk.ui.widgets.buttons import Button, Segments
from fato_desk.ui.widgets.compound import ManyChoice
from fato_desk.ui.widgets.fields import with_steppers
from fato_desk.ui.widgets.layout import boxed, column, label, row
from fato_desk.ui.widgets.odds_slider import OddsSlider
from fato_desk.wording import breakdowns
from fato_desk.wording.figures import signed
from fato_desk.wording.language import _
from fato_desk.wording.terms import title

_USUAL_NEED = Character("", "").need_to_hit


class MeleeMode(Mode[MeleeSetup]):
    swap_asked = Signal(str, object)  # the PG who should roll instead, and the setup for it

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, MeleeSetup(Move.ATTACK, need=_USUAL_NEED))
        self._cd = 0
        self._habits: dict[str, tuple[str | None, OffHand | None]] = {}  # each one's opponent and off hand
        self._asked: tuple[object, ...] = ()
        self.moves = Segments([(each, title(each)) for each in Move])
        self.moves.chosen.connect(self.choose_move)
        self.opponent = self.chooser(_("Opponent"), lambda id: self.change(opponent=id))
        self.actions_field = self._action_chooser("actions", _("Actions…") + "  (A)")
        self.opposing_actions = self._action_chooser("opposing_actions", _("The opponent's actions…"))
        self.no_roll = Button(_("No roll"), self._act_without_rolling)
        self.no_roll.setToolTip(
            _("Take the actions now: their PM are spent, and what they give waits on the row")
        )
        self.off_hand = self.chooser(_("Hand"), lambda hand: self.change(off_hand=hand))
        self.bonus, self.opposing_bonus = (
            self.number(name, BONUS_BOUNDS) for name in ("bonus", "opposing_bonus")
        )
        self._bonus_caption = label(role="muted")
        self.need = OddsSlider(_("Successes needed"), str)
        self.need.valueChanged.connect(lambda need: self.change(need=need))
        self.cd = CdControls(self, self._choose_cd)
        self._cd_box = boxed(row(label("CD", "muted"), self.cd.field, (self.cd.slider, 1), gap=6))
        self._against, self._bonus_box = label(_("against"), "muted"), with_steppers(self.bonus)
        self._need_box = boxed(row(label(_("Successes\nneeded"), "small"), (self.need, 1)))
        self._opposed_box = boxed(
            row(
                (self.opposing_actions, 1),
                label(_("Their extra dice"), "muted"),
                with_steppers(self.opposing_bonus),
            )
        )
        self.swap = Button(_("Against a PNG it is the PG who rolls: switch sides"), self._swap)

    def arranged(self) -> QLayout:
        return column(
            row(self.moves, self._against, (self.opponent, 1)),
            row(
                (self.actions_field, 5),
                self.no_roll,
                (self.off_hand, 4),
                self._bonus_caption,
                self._bonus_box,
                gap=4,
            ),
            self._need_box,
            self._cd_box,
            self._opposed_box,
            self.swap,
            gap=3,
        )

    def _action_chooser(self, field: str, when_empty: str) -> ManyChoice:
        control = ManyChoice(when_empty, when_empty, " + ")
        control.edited.connect(lambda: self.change(**{field: control.read()}))
        control.closed.connect(self.done_typing)
        control.opens_beside = True  # so that the odds stay in view
        return control

    def change(self, **fields: Any) -> None:
        super().change(held=(), **fields)

    def choose_move(self, move: Move) -> None:
        self.change(move=move, bonus=0)

    def _choose_cd(self, cd: int) -> None:
        self._cd = cd
        self.edited.emit()

    def _act_without_rolling(self) -> None:
        people, actions = [sheet.id for sheet in self.sheets], self.setup.actions
        self.desk.run(
            lambda draft: costs.take_actions(draft, people, actions), lambda _step: self.change(actions=())
        )

    def _swap(self) -> None:
        if self.setup.opponent:
            png, move = self.sheets[0], self.setup.move.answer
            self.swap_asked.emit(self.setup.opponent, MeleeSetup(move, png.id, png.need(move)))

    def follow(self, sheets: list[Sheet]) -> None:
        before, now = (each[0].id if len(each) == 1 else "" for each in (self.sheets, sheets))
        super().follow(sheets)
        if before != now:
            self._habits[before] = (self.setup.opponent, self.setup.off_hand)
            opponent, hand = self._habits.get(now, (None, None))
            self.setup = MeleeSetup(self.setup.move, opponent, self.setup.need, off_hand=hand)
        self.opponent.offer(self.opponents(_("Choose the opponent…") + "  (O)"))
        hands = [
            (
                each,
                _(
                    "Off hand: {weapon} ({dice})",
                    weapon=title(each).lower(),
                    dice=signed(each.dice(self.campaign.house)),
                ),
            )
            for each in OffHand
        ]
        self.off_hand.offer([(None, _("Main hand")), *hands])

    def _offer_actions(
        self, control: ManyChoice, sheet: Sheet | None, move: Move, chosen: tuple[str, ...]
    ) -> Any:
        lines = []
        for action in self.campaign.by_name(Action):
            if sheet:
                too_dear = unaffordable(sheet.level(Gauge.MOBILITA), [action.cost_pm])
                price = (
                    _("{cost} PM, but only {pm} left", cost=too_dear[0], pm=too_dear[1])
                    if too_dear
                    else f"{action.cost_pm} PM"
                )
                name = f"{action.name} ({price})"
                lines.append((action.id, name, breakdowns.named(name, breakdowns.action_does(action))))
        control.offer_many(lines, [each.id for each in self.campaign.all(Action) if not each.suits(move)])
        control.fill(chosen)
        return control.read()

    def _what_is_asked(self, opponent: Sheet | None) -> tuple[object, ...]:
        move = self.setup.move
        return (opponent.id, opponent.is_png, move, opponent.need(move)) if opponent else ()

    def _opponent(self) -> Sheet | None:
        self.opponent.fill(self.setup.opponent)
        return self.campaign.sheet(chosen) if (chosen := self.opponent.read()) else None

    def _settle(self, own: Sheet | None, opponent: Sheet | None) -> None:
        """Drop what no longer applies. A new opponent brings the successes that its sheet asks for."""
        setup, need = self.setup, self.setup.need
        if (asked := self._what_is_asked(opponent)) != self._asked:
            self._asked = asked
            need = opponent.need(setup.move) if opponent else need
        if opponent and not opponent.is_png:
            need = None
        if need is None and opponent is None:
            need = _USUAL_NEED
        rival = opponent if need is None else None
        self.setup = replace(
            setup,
            opponent=opponent.id if opponent else None,
            need=need,
            actions=self._offer_actions(self.actions_field, own, setup.move, setup.actions),
            opposing_actions=self._offer_actions(
                self.opposing_actions, rival, setup.move.answer, setup.opposing_actions
            ),
        )

    def present(self) -> Reading:
        own, opponent = self.sheets[0] if len(self.sheets) == 1 else None, self._opponent()
        self._settle(own, opponent)
        setup, dodging = self.setup, self.setup.move is Move.DODGE
        self.moves.fill(setup.move)
        self.off_hand.fill(setup.off_hand)
        reflect(self.bonus, setup.bonus)
        reflect(self.opposing_bonus, setup.opposing_bonus)
        self._bonus_caption.setText(_("Bonus") if dodging else _("Extra dice"))
        self.no_roll.setEnabled(bool(setup.actions))
        self.setEnabled(own is not None)
        for widget, shown in (
            (self.off_hand, not dodging),
            (self._cd_box, dodging),
            (self._need_box, not dodging and setup.need is not None),
            (self._opposed_box, not dodging and setup.need is None),
            (self.swap, bool(own and own.is_png and opponent and not opponent.is_png)),
        ):
            widget.setVisible(shown)
        if own is None:
            self.need.present(setup.need or _USUAL_NEED, (1, 6), None)
            self.cd.present(self._cd, None)
        return self.needs_one() or self._read(self.sheets[0], opponent)

    def _read(self, own: Sheet, opponent: Sheet | None) -> Reading:
        setup = self.roll_setup()
        if isinstance(setup, CheckSetup):
            check = previews.check_for(self.campaign, own.id, setup)
            self.cd.present(setup.cd, lambda cd: exact.success_at(check, cd))
            return reading.of_check(check, setup.characteristic)
        pool, need = previews.pool_for(self.campaign, own.id, self.setup), self.setup.need or 1
        if opponent and (opposing := previews.opposing_pool(self.campaign, self.setup)):
            if self.setup.held:
                return reading.of_answer(pool.count(self.setup.held), opposing, opponent.name)
            return reading.of_opposed(pool, opposing, opponent.name)
        self.need.present(need, (1, max(6, pool.size)), lambda notch: exact.meeting(pool, notch))
        return reading.of_pool(pool, self.setup.move, need)

    def roll_setup(self) -> Setup:
        setup, task = self.setup, Task.DODGING
        if setup.move is Move.DODGE:
            return CheckSetup(
                task.characteristic, self._cd, setup.bonus, task, None, setup.opponent, setup.actions
            )
        return setup

    def load(self, setup: MeleeSetup | CheckSetup) -> None:
        if isinstance(setup, CheckSetup):
            self._cd, setup = (
                setup.cd,
                MeleeSetup(Move.DODGE, setup.opponent, _USUAL_NEED, setup.actions, bonus=setup.bonus),
            )
            self.setup, self._asked = setup, ()
        else:
            self.setup = setup
            self._asked = self._what_is_asked(self._opponent())

    def after_roll(self) -> None:
        self.setup = replace(self.setup, actions=(), opposing_actions=(), bonus=0, opposing_bonus=0, held=())

    def nudge(self, by: int) -> None:
        if self.setup.move is Move.DODGE:
            self.cd.nudge(by)
        elif self.setup.need is not None:
            self.need.setValue(self.need.value() + by)

    def pick(self) -> None:
        self.opponent.open()

    def type_bonus(self) -> None:
        self.bonus.take_focus()
