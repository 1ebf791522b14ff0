"""Who knows what: a row for each fact, and a column for each PG."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QCursor, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from fato_desk.campaign.model.mentions import TITLES_AND_PARTICLES
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Cover
from fato_desk.campaign.secrets import disguises, knowledge
from fato_desk.campaign.secrets.knowledge import Knowable
from fato_desk.rules.character import Character
from fato_desk.rules.names import fold
from fato_desk.ui.forms import story_lines
from fato_desk.ui.forms.memos import MemoForm
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import ENTER_KEYS, MenuItem, Run, pop_menu
from fato_desk.ui.widgets.few_lines import wrapped
from fato_desk.ui.widgets.layout import plain_tip
from fato_desk.ui.widgets.models import TOP, Index
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import story
from fato_desk.wording.language import _

_COLUMN, _ROW, _BADGE = 38, 40, 30
_CENTRED = Qt.AlignmentFlag.AlignCenter


class _Knowledge(QAbstractTableModel):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self.facts: list[Knowable] = []
        self.pgs: list[Character] = []
        self.badges: dict[str, int] = {}  # each PG's place on the roster, so that its colour stays

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.facts)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.pgs)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        is_a_pg = orientation is Qt.Orientation.Horizontal
        text = (
            self.pgs[section].name if is_a_pg else story.fact_text(self.campaign, self.facts[section])[:600]
        )
        return plain_tip(text) if role == Qt.ItemDataRole.ToolTipRole else text

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        text = story.learning(self.campaign, self.facts[index.row()], self.pgs[index.column()])
        return plain_tip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class _Cells(QStyledItemDelegate):
    def __init__(self, view: QTableView, model: _Knowledge) -> None:
        super().__init__(view)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, area, colours = self._model, option.rect, theme.now
        when = knowledge.when_learnt(model.facts[index.row()], model.pgs[index.column()].id)
        is_lit = option.state & (QStyle.StateFlag.State_HasFocus | QStyle.StateFlag.State_MouseOver)
        painter.fillRect(area, colours.hover if is_lit else colours.card)
        painter.fillRect(QRect(area.left(), area.top(), area.width(), 1), colours.control)
        painter.setFont(theme.font(bold=True))
        painter.setPen(QColor(colours.good if when else colours.faint))
        painter.drawText(area.adjusted(0, 0, 0, -14 if when else 0), _CENTRED, "✓" if when else "·")
        if when:
            day = giocata.day if (giocata := model.campaign.find(Giocata, when.giocata)) else when.day
            painter.setFont(theme.font(theme.SMALL - 1))
            painter.setPen(QColor(colours.muted))
            painter.drawText(area.adjusted(0, 18, 0, 0), _CENTRED, f"{day.day}/{day.month}")


class _Header(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, model: _Knowledge) -> None:
        super().__init__(orientation)
        self._model = model
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setDefaultSectionSize(_COLUMN if orientation is Qt.Orientation.Horizontal else _ROW)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        """Qt would measure a hundred sections, though its size is fixed."""
        return QSize(_COLUMN, _BADGE)

    def paintSection(self, painter: QPainter, area: QRect, section: int) -> None:
        painter.fillRect(area, theme.now.card)
        text = self._model.headerData(section, self.orientation())
        if self.orientation() is Qt.Orientation.Horizontal:
            badge = QRect(0, 0, _BADGE + 4, _BADGE - 6)
            badge.moveCenter(area.center())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(
                QColor(
                    theme.BADGES[self._model.badges.get(self._model.pgs[section].id, 0) % len(theme.BADGES)]
                )
            )
            painter.drawRoundedRect(badge, 12, 12)
            painter.setPen(QColor(theme.INK))
            painter.setFont(theme.font(theme.SMALL, bold=True))
            painter.drawText(badge, _CENTRED, initials(text))
            return
        painter.fillRect(QRect(area.left(), area.top(), area.width(), 1), theme.now.control)
        painter.setFont(font := theme.font(theme.BODY - 1))
        painter.setPen(
            QColor(theme.now.secret if isinstance(self._model.facts[section], Cover) else theme.now.text)
        )
        room = area.adjusted(2, 0, -4, 0)
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, wrapped(text, font.toString(), room.width(), 2))


def initials(name: str) -> str:
    """A title such as Suor would make several PGs look alike."""
    words = [each for each in name.split() if fold(each) not in TITLES_AND_PARTICLES]
    return (words or [name])[0][:3]


class KnowledgeGrid(QTableView):
    """A click on a cell says that the PG knows it, or does not. One on a fact or a name offers the rest."""

    compared = Signal()

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self.knowledge = page, _Knowledge(page.campaign)
        self._all_pgs: list[Character] = []
        self.pair: tuple[str, str] | None = None  # shows only what the first knows and the second does not
        self.setAccessibleName(_("Who knows what"))
        self.setModel(self.knowledge)
        self.setItemDelegate(_Cells(self, self.knowledge))
        self.setHorizontalHeader(_Header(Qt.Orientation.Horizontal, self.knowledge))
        self.setVerticalHeader(_Header(Qt.Orientation.Vertical, self.knowledge))
        self.horizontalHeader().setFixedHeight(_BADGE + 2)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setStyleSheet("QTableCornerButton::section { background: transparent; border: none }")
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.clicked.connect(self._flip)
        self.verticalHeader().sectionClicked.connect(
            lambda row: self._pop(self._fact_menu(row), QCursor.pos())
        )
        self.horizontalHeader().sectionClicked.connect(
            lambda column: self._pop(self._pg_menu(column), QCursor.pos())
        )

    def present(self, facts: list[Knowable], pgs: list[Character]) -> None:
        model, self._all_pgs = self.knowledge, pgs
        model.badges = {id: place for place, id in enumerate(self._page.campaign.active_pgs())}
        if len(pair := self._page.campaign.existing(Character, self.pair or ())) == 2:
            facts = [
                each
                for each in facts
                if knowledge.knows(each, pair[0].id) > knowledge.knows(each, pair[1].id)
            ]
            pgs = pair
        if ([each.id for each in facts], pgs) == ([each.id for each in model.facts], model.pgs):
            model.facts = facts
        else:
            model.beginResetModel()
            model.facts, model.pgs = facts, pgs
            model.endResetModel()
        self._fit()
        for part in (self.viewport(), self.verticalHeader().viewport()):
            part.update()

    def compare(self, pair: tuple[str, str] | None) -> None:
        self.pair = pair
        self.compared.emit()

    def _fit(self) -> None:
        columns = _COLUMN * len(self.knowledge.pgs) + theme.PAD + 4  # with room for a scroll bar
        self.verticalHeader().setFixedWidth(max(self.width() // 2, self.width() - columns))
        self.updateGeometries()
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(100, _BADGE + 16 + _ROW * len(self.knowledge.facts))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _flipping(self, fact: Knowable, pg: str) -> Run:
        text = story.fact_text(self._page.campaign, fact)
        return partial(
            self._page.desk.run, partial(knowledge.flip, id=fact.id, pg=pg, text=text), self._page.announce
        )

    def _flip(self, index: Index) -> None:
        self._flipping(self.knowledge.facts[index.row()], self.knowledge.pgs[index.column()].id)()

    def _pop(self, items: list[MenuItem], at: QPoint) -> None:
        pop_menu(self, items, at)

    def _fact_menu(self, row: int) -> list[MenuItem]:
        page, fact = self._page, self.knowledge.facts[row]
        others = [
            each
            for each in page.campaign.existing(Character, page.campaign.active_pgs())
            if each not in self._all_pgs
        ]
        last: MenuItem = (_("Edit…"), partial(MemoForm, page, fact.id))
        if isinstance(fact, Cover):
            lift = partial(disguises.set_cover, png=fact.id, typed="")
            last = (_("Lift the cover, for everyone"), partial(page.desk.run, lift, page.announce))
        return [
            *story_lines.giving_menu(page, fact),
            (_("Another PG knows it"), [(each.name, self._flipping(fact, each.id)) for each in others]),
            None,
            last,
        ]

    def _pg_menu(self, column: int) -> list[MenuItem]:
        pg = self.knowledge.pgs[column]
        others = (each for each in self._all_pgs if each != pg)
        return [
            _("Show what {name} knows, and is not known to…", name=pg.name),
            *((each.name, partial(self.compare, (pg.id, each.id))) for each in others),
            None,
            (_("Open the sheet"), partial(self._page.desk.show, pg.id)),
        ]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (index := self.currentIndex()).isValid() and event.key() == Qt.Key.Key_Space:
            self._flip(index)
        elif index.isValid() and event.key() in ENTER_KEYS:
            items = [*self._fact_menu(index.row()), None, *self._pg_menu(index.column())]
            self._pop(items, self.viewport().mapToGlobal(self.visualRect(index).center()))
        else:
            super().keyPressEvent(event)
