"""Who is at the table, as rows."""

from enum import IntEnum
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, Qt

from fato_desk.campaign.model.caching import Remembered
from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.state import Campaign
from fato_desk.rules.gauges import Gauge, Health
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.widgets.layout import plain_tip
from fato_desk.ui.widgets.models import TOP, Index
from fato_desk.wording.figures import number
from fato_desk.wording.language import _
from fato_desk.wording.status import Remark, remarks
from fato_desk.wording.terms import term


class Column(IntEnum):
    NAME = 0
    VITALITA = 1
    MOBILITA = 2
    STATUS = 3
    ACTED = 4


GAUGE_OF = {Column.VITALITA: Gauge.VITALITA, Column.MOBILITA: Gauge.MOBILITA}


def gauge_text(level: int, maximum: int) -> str:
    return f"{number(level)} / {maximum}"


class Row(NamedTuple):
    sheet: Sheet
    health: Health
    remarks: list[Remark]
    current: bool
    acted: bool
    badge: int  # its place among the PGs here, by name

    def text(self, column: Column) -> str:
        if gauge := GAUGE_OF.get(column):
            return gauge_text(self.sheet.level(gauge), self.sheet.maximum(gauge))
        if column is Column.STATUS:
            return " · ".join(remark.text for remark in self.remarks)
        if column is Column.ACTED:
            return _("has the turn") if self.current else _("has acted") if self.acted else ""
        return self.sheet.name


def _facts_of(campaign: Campaign, id: str) -> tuple[Sheet, Health, list[Remark]]:
    sheet = campaign.sheet(id)
    return sheet, sheet.health, remarks(campaign, sheet)


class TableModel(QAbstractTableModel):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self.rows: list[Row] = []
        self.ids: list[str] = []
        self._facts = Remembered(campaign, _facts_of)

        self.in_giocata = False
        self._headers = [_("Name"), term(Gauge.VITALITA), term(Gauge.MOBILITA), _("Status"), _("Acted")]

    def refresh(self, step: Step | None) -> None:
        self._facts.forget(step if step and not step.touches(Giocata) else None)
        campaign, giocata = self._campaign, self._campaign.live
        current, acted = (giocata.current, set(giocata.acted)) if giocata else (None, set())
        ids = campaign.at_table()
        facts = list(map(self._facts.of, ids))
        pgs = sorted(sheet.name for sheet, _health, _remarks in facts if not sheet.is_png)
        badges = {name: place for place, name in enumerate(pgs)}
        rows = [
            Row(sheet, health, said, id == current, id in acted, badges.get(sheet.name, 0))
            for id, (sheet, health, said) in zip(ids, facts, strict=True)
        ]
        self.in_giocata = giocata is not None
        if ids != self.ids:
            self.beginResetModel()
            self.rows, self.ids = rows, ids
            self.endResetModel()
            return
        old, self.rows = self.rows, rows
        for place, (before, after) in enumerate(zip(old, rows, strict=True)):
            if before != after:
                self.dataChanged.emit(self.index(place, 0), self.index(place, len(Column) - 1))

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(Column)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        named = role == Qt.ItemDataRole.DisplayRole and orientation is Qt.Orientation.Horizontal
        return self._headers[section] if named else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return self.rows[index.row()].text(Column(index.column()))
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip(self._tip(self.rows[index.row()], Column(index.column())))
        return None

    def _tip(self, row: Row, column: Column) -> str:
        if column is Column.STATUS:
            return "\n".join(remark.text for remark in row.remarks)
        if column in GAUGE_OF:
            return _("Double-click to type over it")
        if column is Column.ACTED:
            return _("Click to mark as having acted (X)")
        hint = _("Drag to reorder. Click the badge to give the turn (G).") if self.in_giocata else ""
        return "\n".join(
            filter(None, (f"{row.sheet.name} · {row.sheet.character.role}", row.sheet.character.player, hint))
        )
