"""Who is at the table, as rows."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from enum import IntEnum
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, Qt

from fato_desk.campaign.model.caching import Remembered
from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.records import ChatPost
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.story import waiting
from fato_desk.campaign.story.waiting import Presence
from fato_desk.rules.gauges import Gauge, Health
from fato_desk.rules.sheet import Sheet
from fato_desk.settings import Settings
from fato_desk.ui.widgets.layout import plain_tip
from fato_desk.ui.widgets.models import TOP, Index
from fato_desk.wording.figures import number
from fato_desk.wording.language import _
from fato_desk.wording.status import Remark, remarks, side_remark
from fato_desk.wording.terms import term


class Column(IntEnum):
    NAME = 0
    VITALITA = 1
    MOBILITA = 2
    STATUS = 3
    ACTED = 4


GAUGE_OF = {Column.VITALITA: Gauge.VITALITA, Column.MOBILITA: Gauge.MOBILITA}
_MINUTE = timedelta(minutes=1)
_LONGEST_WAIT = 180  # minutes


def gauge_text(level: int, maximum: int) -> str:
    return f"{number(level)} / {maximum}"


class Row(NamedTuple):
    sheet: Sheet
    health: Health
    remarks: list[Remark]
    current: bool
    acted: bool
    badge: int  # its place among the PGs here, by name
    is_absent: bool = False
    posted_at: str | None = None
    waited: int | None = None  # minutes
    is_late: bool = False

    @property
    def standing(self) -> str:
        """Say where it stands in the turno."""
        if self.is_absent:
            return _("bring back")
        if self.waited is not None:
            return _("late: {n} min", n=self.waited) if self.is_late else _("awaited {n} min", n=self.waited)
        if self.posted_at is not None:
            return f"✓ {self.posted_at}".strip()
        has_acted = self.acted and self.health.can_act  # one who is down is only passed over
        return _("has the turn") if self.current else _("has acted") if has_acted else ""

    def text(self, column: Column) -> str:
        if gauge := GAUGE_OF.get(column):
            return gauge_text(self.sheet.level(gauge), self.sheet.maximum(gauge))
        if column is Column.STATUS:
            return " · ".join(remark.text for remark in self.remarks)
        if column is Column.ACTED:
            return self.standing
        return self.sheet.name


def _facts_of(campaign: Campaign, id: str) -> tuple[Sheet, Health, list[Remark]]:
    sheet = campaign.sheet(id)
    return sheet, sheet.health, remarks(campaign, sheet)


class TableModel(QAbstractTableModel):
    def __init__(
        self, campaign: Campaign, settings: Settings, open_posts: Callable[[], Sequence[ChatPost]]
    ) -> None:
        super().__init__()
        self._campaign, self._settings, self._open_posts = campaign, settings, open_posts
        self.rows: list[Row] = []
        self.ids: list[str] = []
        self._facts = Remembered(campaign, _facts_of)

        self.in_giocata = False
        self._headers = [_("Name"), term(Gauge.VITALITA), term(Gauge.MOBILITA), _("Status"), _("Action")]

    def refresh(self, step: Step | None) -> None:
        self._facts.forget(step)
        self.follow_the_clock()

    def _minutes_waited(self, presence: Presence, now: datetime) -> int | None:
        """Nobody is awaited at once, nor for hours: by then the evening has stopped."""
        minutes = (now - presence.awaited_since) // _MINUTE if presence.awaited_since else 0
        return minutes if 0 < minutes <= _LONGEST_WAIT else None

    def _read_rows(self, ids: list[str]) -> Iterator[Row]:
        giocata, limit, now = self._campaign.live, self._settings.longest_wait, datetime.now(UTC)
        current, acted, absent = (
            (giocata.current, set(giocata.acted), giocata.absent) if giocata else (None, set(), {})
        )
        facts, sides = list(map(self._facts.of, ids)), giocata.allegiances if giocata else {}
        pgs = sorted(sheet.name for sheet, _health, _remarks in facts if not sheet.is_png)
        badges = {name: place for place, name in enumerate(pgs)}
        players, no_player = waiting.of_players(self._campaign, self._open_posts()), Presence()
        for id, (sheet, health, said) in zip(ids, facts, strict=True):
            presence = players.get(id, no_player)
            waited = self._minutes_waited(presence, now)
            yield Row(
                sheet,
                health,
                [*said, side_remark(sides[id])] if id in sides else said,
                current=id == current,
                acted=id in acted,
                badge=badges.get(sheet.name, 0),
                is_absent=id in absent,
                posted_at=presence.posted_at,
                waited=waited,
                is_late=bool(limit and waited and waited >= limit),
            )

    def follow_the_clock(self) -> None:
        giocata, ids = self._campaign.live, self._campaign.at_table()
        rows = list(self._read_rows(ids))
        self.in_giocata = giocata is not None
        if ids != self.ids:
            self.beginResetModel()
            self.rows, self.ids = rows, ids
            self.endResetModel()
            return
        old, self.rows = self.rows, rows
        for place, (before, after) in enumerate(zip(old, rows, strict=True)):
            if before != after:
                self.dataChanged.emit(self.createIndex(place, 0), self.createIndex(place, Column.ACTED))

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
            return (
                _("Click to bring it back into the scene")
                if row.is_absent
                else _("Click to mark as having acted (X)")
            )
        hint = _("Drag to reorder. Click the badge to give the turn (G).") if self.in_giocata else ""
        return "\n".join(
            filter(None, (f"{row.sheet.name} · {row.sheet.character.role}", row.sheet.character.player, hint))
        )
