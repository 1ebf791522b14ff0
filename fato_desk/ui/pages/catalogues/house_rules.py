"""The house rules, each with its source and its default, beside a short reference."""

from functools import partial

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QGridLayout

from fato_desk import paths
from fato_desk.campaign.roster import catalogue
from fato_desk.rules.house import DEFAULTS, FIGURES, Source
from fato_desk.ui.desk import Desk
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.adaptive import Panes, Part
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.choices import Tick
from fato_desk.ui.widgets.fields import NumberField
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.layout import card, column, label, scrolling
from fato_desk.ui.widgets.markdown import MarkdownPane
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.journal import value_text
from fato_desk.wording.language import N_, _, current_language
from fato_desk.wording.terms import field_name

# A heading stands above the figure that it names.
_HEADINGS = {
    "lowest_score": N_("Characters"),
    "full_success_scarto": N_("The Test"),
    "grave_share": N_("Vitalità and Mobilità"),
    "bleeding_cd": N_("Treatment"),
    "success_face": N_("Scontro"),
    "range_step": N_("Ranged"),
    "long_action_pe": N_("Experience"),
}
_SOURCES = {Source.COMBAT_PAGES: N_("combat pages"), Source.HOUSE: N_("our default")}


def _mark_sources(document: QTextDocument) -> None:
    accent = QTextCharFormat()
    accent.setForeground(QColor(theme.now.accent))
    mark = QTextCursor(document)
    letter = QRegularExpression(r"\b[RCH]\b")
    while not (mark := document.find(letter, mark, QTextDocument.FindFlag.FindCaseSensitively)).isNull():
        mark.mergeCharFormat(accent)


class HouseRulesView(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.form = StoringForm(
            self,
            desk,
            "house",
            lambda draft, _id, field, value: catalogue.set_house_rule(draft, field, value),
        )
        self.resets: dict[str, Button] = {}
        about = _(
            "What the Regolamento Abilità says is fixed. These figures come from the game's combat pages, "
            "known only in part, or are our defaults where the game is silent. "
            "A change never rewrites past results."
        )
        rules = column(
            label(_("House rules"), "heading"), label(about, "muted", wrap=True), (scrolling(self._grid()), 1)
        )
        self.reference = MarkdownPane(_("The rules in short"))
        self.reference.present(
            paths.resource("reference", f"{current_language()}.md").read_text(encoding="utf-8")
        )
        short = card(column(label(_("The rules in short"), "heading"), self.reference))
        parts = Part(card(rules), _("House rules"), 670, 540), Part(short, _("The rules in short"), 670, 400)
        self.setLayout(column(Panes(desk.settings, "house", *parts)))
        self.setFocusProxy(self.reference)

    def _grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.setHorizontalSpacing(theme.PAD)
        grid.setColumnStretch(0, 1)
        grid.setColumnMinimumWidth(3, 104)
        for field, figure in FIGURES.items():
            if field in _HEADINGS:
                heading = label(_(_HEADINGS[field]), "accent")
                heading.setContentsMargins(0, theme.GAP, 0, 0)
                grid.addWidget(heading, grid.rowCount(), 0)
            default, line = getattr(DEFAULTS, field), grid.rowCount()
            control = Tick() if isinstance(default, bool) else NumberField(field, figure.bounds)
            control.setAccessibleName(field_name(field))
            self.resets[field] = Button(
                _("Back to {value}", value=value_text(default)), partial(self._reset, field)
            )
            grid.addWidget(label(field_name(field), wrap=True), line, 0)
            grid.addWidget(self.form.add(field, control), line, 1, Qt.AlignmentFlag.AlignCenter)
            grid.addWidget(label(f"{figure.source} · {_(_SOURCES[figure.source])}", "small"), line, 2)
            grid.addWidget(self.resets[field], line, 3)
            grid.setRowMinimumHeight(line, theme.CONTROL_HEIGHT)
        return grid

    def _reset(self, field: str) -> None:
        self.form.discard_typing()
        self.desk.run(
            lambda draft: catalogue.set_house_rule(draft, field, getattr(DEFAULTS, field)), self.announce
        )

    def refresh(self) -> None:
        house = self.campaign.house
        _mark_sources(self.reference.document())
        self.form.show(house.id, partial(getattr, house))
        for field, button in self.resets.items():
            button.setVisible(getattr(house, field) != getattr(DEFAULTS, field))
