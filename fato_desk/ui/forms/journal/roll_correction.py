"""Correggi on a roll: other dice, another difficulty, weapon or target."""

from functools import partial

from PySide6.QtCore import Qt

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.rolls import correcting, rulebook
from fato_desk.campaign.rolls.planned import AsEntered
from fato_desk.campaign.roster.gauge_corrections import is_correctable
from fato_desk.campaign.table import scene_figures
from fato_desk.rules import blows
from fato_desk.rules.character import Character
from fato_desk.rules.dice import D10
from fato_desk.rules.items import Location
from fato_desk.rules.melee import Move
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.widgets.buttons import square
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.fields import NumberField, TextField, with_steppers
from fato_desk.ui.widgets.layout import add_line, column, form_layout, label, row
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns
from fato_desk.wording.journal import describe
from fato_desk.wording.language import _
from fato_desk.wording.terms import term


def _standing_roll(page: Page, id: int) -> tuple[e.Entry, e.Roll]:
    """The entry is read again each time, since it may have been undone or corrected."""
    for entry in page.desk.journal.between(id, id):
        if entry.giocata != page.campaign.live_id:
            raise Refusal(Cause.ROLL_OF_ANOTHER_GIOCATA)
        if isinstance(entry.event, e.Roll) and is_correctable(entry):
            return entry, entry.event
    raise Refusal(Cause.NOT_CORRECTABLE)


def _to_click(roll: e.Roll) -> list[tuple[str, str]]:
    """Return what one click may put in place of the dice, each with its name. An opposed roll has none."""
    if isinstance(roll, e.MeleeRolled):
        counts = () if roll.opposing else range(min(roll.throw.pool.rolled, len(D10)) + 1)
        return [(f"{each}s", breakdowns.successes(each)) for each in counts]
    return [] if isinstance(roll, e.CheckRolled) and roll.rival else [(str(each), str(each)) for each in D10]


class RollCorrectionForm(Popover):
    def __init__(self, page: Page, id: int) -> None:
        super().__init__(
            page, _("Correct this roll"), _("Correct"), about=lambda: str(_standing_roll(page, id)[0].id)
        )
        self._owner, self._id, campaign = page, id, page.campaign
        roll = self._roll = _standing_roll(page, id)[1]
        was = self._was = correcting.as_entered(roll)
        self.dice = TextField(name=_("Dice"))
        self.dice.fill(was.dice)
        kind = rulebook.kind_of(roll)
        self.figure = NumberField(kind.FIGURE, kind.bounds(campaign)[kind.FIGURE])
        lines, difficulty = (
            form_layout(),
            (label(self.figure.accessibleName(), "muted"), with_steppers(self.figure)),
        )
        add_line(lines, _("Dice"), row((self.dice, 1), *(difficulty if was.figure is not None else ())))
        if isinstance(roll, e.MeleeRolled):
            add_line(
                lines,
                "",
                label(_("The faces, as in 8 2 9, or a count: 3s is 3 successes"), "small", wrap=True),
            )
        if quick := _to_click(roll):
            buttons = [square(text.rstrip("s"), name, partial(self.dice.fill, text)) for text, name in quick]
            for button in buttons:
                button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            add_line(
                lines, _("Successes") if isinstance(roll, e.MeleeRolled) else "", row(*buttons, None, gap=2)
            )
        self.figure.fill(was.figure)
        others = campaign.existing(Character, dict.fromkeys([*campaign.at_table(), was.opponent or ""]))
        options = [(each.id, each.name) for each in others if not roll.who or each.id != roll.who.id]
        whose_place = _("Target") if roll.move is Move.ATTACK else _("Who attacks")
        self.opponent = Choice(whose_place, [(None, _("Nobody")), *options])
        self.opponent.fill(was.opponent)
        self.opponent.setEnabled(correcting.may_change_opponent(roll))
        self.opponent.edited.connect(self._follow_opponent)
        self.weapon, self.location = (
            Choice(_("Weapon")),
            Choice(_("Aimed at"), [(each, term(each)) for each in Location]),
        )
        self.location.fill(was.location)
        self.damage = TextField(_("As rolled. Protection is taken off it"), _("Damage"))
        if roll.blow:
            add_line(lines, whose_place, self.opponent)
            add_line(lines, _("Weapon"), row((self.weapon, 2), (self.location, 1)))
            add_line(lines, _("Damage"), self.damage)
            self._offer_weapons()
        self.open(column(label(describe(roll)[:400], "small", wrap=True), lines), self.dice)

    def _offer_weapons(self) -> None:
        roll, was = self._roll, self._was
        stake = correcting.blow_at_stake(
            self._owner.campaign, roll, was._replace(opponent=self.opponent.read())
        )
        own = blows.weapons(stake.attacker, ranged=rulebook.kind_of(roll).IS_RANGED) if stake.attacker else []
        options: dict[str | None, str] = {each.key: breakdowns.weapon_name(each) for each in own}
        if roll.blow and stake.blow == roll.blow:
            options.setdefault(
                was.weapon, f"{roll.blow.weapon} {roll.blow.formula}".strip() or _("No weapon")
            )
        self.weapon.offer(list(options.items()) or [(None, _("No weapon"))])
        self.weapon.fill(was.weapon)

    def _follow_opponent(self) -> None:
        roll = self._roll
        if roll.move is not Move.ATTACK:
            self._offer_weapons()
        elif isinstance(roll, e.MeleeRolled) and (
            other := self._owner.campaign.find(Character, self.opponent.read())
        ):
            self.figure.fill(scene_figures.at_table(self._owner.campaign, other).need_to_hit)

    def accept(self) -> None:
        desk, was = self._owner.desk, self._was

        def correct(draft: Draft) -> None:
            now = was._replace(
                dice=self.dice.text(), figure=None if was.figure is None else self.figure.read()
            )
            if self._roll.blow:
                blow = self.opponent.read(), self.weapon.read(), self.location.read(), self.damage.text()
                now = AsEntered(now.dice, now.figure, *blow)
            correcting.correct(
                draft, desk.journal.gauge_history, _standing_roll(self._owner, self._id)[0], now
            )

        desk.run(correct, self.dismiss)
