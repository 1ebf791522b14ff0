"""One kind of combatant in a line-up: how many, and its few fighting figures."""

from PySide6.QtWidgets import QWidget

from fato_desk.campaign.table.seating import COPIES_BOUNDS
from fato_desk.rules.character import FIGURE_BOUNDS
from fato_desk.rules.melee import NEED_BOUNDS
from fato_desk.ui.widgets.adaptive import Folding
from fato_desk.ui.widgets.fields import NumberField, TextField, with_steppers
from fato_desk.ui.widgets.form import Form
from fato_desk.ui.widgets.inline import inline, with_caption
from fato_desk.ui.widgets.layout import ShortLabel, column, row
from fato_desk.wording.language import _


class CombatantLine(QWidget):
    def build(self, form: Form, last: QWidget, *, asks: bool, counted: bool) -> None:
        """One who `asks` has successes to hit and to parry it. Any other has a Maestria."""
        self.name, self.remark = ShortLabel(), ShortLabel(role="secret")
        damage = form.add("damage", inline(TextField("?", _("Damage")), "value"))
        damage.setFixedWidth(66)

        def figure(caption: str, field: str, bounds: tuple[int, int]) -> QWidget:
            return with_caption(caption, form.add(field, inline(NumberField(field, bounds))))

        figures = [figure("PV", "vitalita", FIGURE_BOUNDS), with_caption(_("damage"), damage)]
        if asks:
            figures += [
                figure(_("to hit"), "need_to_hit", NEED_BOUNDS),
                figure(_("to parry"), "need_to_parry", NEED_BOUNDS),
            ]
        else:
            figures.append(figure("Maestria", "maestria", FIGURE_BOUNDS))
        who = row((column(self.name, self.remark, gap=0), 1), gap=6)
        if counted:
            who.addWidget(with_steppers(form.add("copies", inline(NumberField("copies", COPIES_BOUNDS)))))
        self.remark.hide()
        self.setLayout(
            column(Folding((who, 1), row(*figures, None, last, gap=6), needs=540 if asks else 400))
        )
