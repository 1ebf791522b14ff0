"""The sheet's figures, each on a tile whose large number is the one that counts now."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from fato_desk.rules.characteristics import Characteristic, band
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.widgets.fields import NumberField
from fato_desk.ui.widgets.layout import column, dress, label, plain_tip, row, set_role
from fato_desk.wording import breakdowns
from fato_desk.wording.figures import number
from fato_desk.wording.language import _
from fato_desk.wording.terms import field_name, term


class ScoreTile(QFrame):
    """The field is the large number, until a modifier makes the present score another. Then it goes below."""

    def __init__(self, characteristic: Characteristic, field: NumberField) -> None:
        super().__init__()
        self._characteristic, self.field = characteristic, field
        self.now, self._base = label(role="score"), label(_("base"), "small")
        self.band, caption = label(role="small", wrap=True), label(term(characteristic), "small")
        for each in (caption, self.now, self.band):
            each.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        typed = row(None, self._base, field, None, gap=3)
        dress(self, column(caption, self.now, typed, self.band, None, gap=0), "well", pad=4, sides=4)

    def present(self, sheet: Sheet) -> None:
        modifiers, score = sheet.modifiers(self._characteristic), sheet.score(self._characteristic)
        base = self.field.peek()
        is_changed = base is not None and score != base
        self.now.setText(number(score))
        set_role(self.now, "good" if base is None or score > base else "bad", "tone")
        for each in (self.now, self._base):
            each.setVisible(is_changed)
        set_role(self.field, "number" if is_changed else "score")
        self.field.fit_to("00" if is_changed else "0000")
        self.band.setText("?" if base is None else term(band(score)))
        self.setToolTip(plain_tip(breakdowns.commas(*breakdowns.terms(modifiers))))


class FigureTile(QFrame):
    """It shows Vitalità, Mobilità or Maestria as the rules give it, unless another figure is typed."""

    def __init__(self, name: str, field: NumberField) -> None:
        super().__init__()
        self._name, self._field = name, field
        self.figure, self._sum = label(role="heading"), label(role="small", wrap=True)
        field.setToolTip(_("Type it as the site shows it, or leave it empty to go by the rules"))
        field.setPlaceholderText("—")
        caption = label(_("or type it") if name == "maestria" else _("or type the max."), "small")
        typed = column(caption, field, gap=0)
        for each in (caption, field):
            typed.setAlignment(each, Qt.AlignmentFlag.AlignRight)
        shown = column(label(field_name(name), "small"), self.figure, gap=0)
        dress(self, column(row((shown, 1), typed, gap=2), self._sum, None, gap=0), "well", pad=6, sides=8)

    def present(self, sheet: Sheet) -> None:
        if self._name == "maestria":
            full = now = sheet.maestria
        else:
            full, now = sheet.maximum(Gauge(self._name)), sheet.level(Gauge(self._name))
        self.figure.setText(str(full) if now == full else f"{number(now)} / {full}")
        self._sum.setText(breakdowns.figure_sum(sheet, self._name))
        self._field.when_empty = full
