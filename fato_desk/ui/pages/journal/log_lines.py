"""Each line of a log as it was understood, so that a wrong speaker can be put right."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QListView, QSizePolicy, QWidget

from fato_desk.exchange.chat_lines import Aside, AsideKind, ChatLine, Dice, Message
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import MenuButton, MenuItem, pop_menu
from fato_desk.ui.widgets.inline import InlineChoice
from fato_desk.ui.widgets.layout import column, plain_tip, row
from fato_desk.ui.widgets.models import Index
from fato_desk.ui.widgets.reading_pane import ReadingPane
from fato_desk.wording.language import N_, _

_ASIDES = {
    AsideKind.MASTER: N_("the master"),
    AsideKind.WHISPER: N_("a whisper"),
    AsideKind.ITEM: N_("an item"),
    AsideKind.UNKNOWN: N_("not understood"),
}
_ROOT = QModelIndex()
_FITS_A_LINE = 45  # characters, in a narrow window


def _is_near_miss(line: ChatLine) -> bool:
    return isinstance(line, Message) and line.is_near_miss


def _is_unknown(line: ChatLine) -> bool:
    return isinstance(line, Aside) and line.kind is AsideKind.UNKNOWN


def understood(line: ChatLine, *, is_corrected: bool = False) -> str:
    if isinstance(line, Aside):
        parts = [f"({_(_ASIDES[line.kind])})", line.text[:200]]
    elif isinstance(line, Dice):
        faces = _("rolls {faces}", faces=", ".join(map(str, line.faces)) or "?")
        parts = [line.speaker, faces, "" if line.are_d10 else _("not a d10")]
    else:
        length = _("{n} characters", n=len(line.text))
        kind = _("long") if line.is_long else _("near miss") if line.is_near_miss else ""
        parts = [line.speaker, f"{length}, {kind}" if kind else length, line.text[:200]]
    parts.insert(1, _("corrected by you") if is_corrected else "")
    return f"{line.time or '     '}   " + " · ".join(filter(None, parts))


class _Lines(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.shown: list[tuple[int, ChatLine]] = []
        self.corrected: set[int] = set()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        place, line = self.shown[index.row()]
        if role == Qt.ItemDataRole.ForegroundRole:
            is_notable, colours = _is_near_miss(line) or _is_unknown(line), theme.now
            return QColor(
                colours.accent if is_notable else colours.faint if isinstance(line, Aside) else colours.text
            )
        if role == Qt.ItemDataRole.ToolTipRole and not isinstance(line, Dice):
            return plain_tip(line.text[:1500])
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        return understood(line, is_corrected=place in self.corrected)


class LogLines(QWidget):
    reattributed = Signal(object, object)  # the lines' places, and their speaker or None

    def __init__(self, speakers: Callable[[], Sequence[str]]) -> None:
        super().__init__()
        self._speakers, self._lines = speakers, list[ChatLine]()
        self.as_read = list[ChatLine]()  # before any correction
        self.model, self.list = _Lines(self), QListView(uniformItemSizes=True)
        self.list.setModel(self.model)
        self.list.setAccessibleName(_("Each line, as it was understood"))
        self.list.setProperty("role", "lines")
        self.list.setMinimumHeight(44)
        self.list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(
            lambda at: pop_menu(self, self._menu(), self.list.mapToGlobal(at))
        )
        filters = [
            (None, _("Each line, as it was understood")),
            (_is_near_miss, _("Near misses")),
            (_is_unknown, _("Lines not understood")),
        ]
        self.filter = InlineChoice(_("Show"), filters, widest=320)
        self.filter.edited.connect(lambda: self.present(self._lines))
        self.whose = MenuButton(_("Whose line is it?"), self._menu)
        self.whose.setEnabled(False)
        self.whole = ReadingPane(_("The whole line"))
        self.whole.setMaximumHeight(90)
        self.list.selectionModel().selectionChanged.connect(self._follow_selection)
        self.setLayout(column(row(self.filter, None, self.whose), (self.list, 1), self.whole, gap=4))

    def _follow_selection(self) -> None:
        chosen = [self.model.shown[each.row()][1] for each in self.list.selectedIndexes()]
        self.whose.setEnabled(bool(chosen))
        text = chosen[0].text if len(chosen) == 1 and not isinstance(chosen[0], Dice) else ""
        self.whole.fill(text)
        self.whole.setVisible(len(text) > _FITS_A_LINE)

    def present(self, lines: list[ChatLine]) -> None:
        current, wanted = (
            self.list.currentIndex().row() if len(lines) == len(self._lines) else -1,
            self.filter.read(),
        )
        self._lines = lines
        self.model.beginResetModel()
        self.model.shown = [
            (place, line) for place, line in enumerate(lines) if wanted is None or wanted(line)
        ]
        self.model.corrected = {place for place, line in self.model.shown if line != self.as_read[place]}
        self.model.endResetModel()
        self.list.setCurrentIndex(self.model.index(current))
        self._follow_selection()

    def _menu(self) -> list[MenuItem]:
        """A name may also be the first words of the line itself."""
        chosen = [self.model.shown[each.row()] for each in self.list.selectedIndexes()]
        if not chosen:
            return []
        first, places = chosen[0][1], [place for place, _line in chosen]
        words = (
            first.raw if isinstance(first, Message) else first.text if isinstance(first, Aside) else ""
        ).split()[:3]
        starts = [" ".join(words[:count]).strip(":,.")[:40] for count in range(1, len(words) + 1)]
        names = [each for each in dict.fromkeys([*self._speakers(), *starts]) if each and "[" not in each]
        items: list[MenuItem] = [(name, partial(self.reattributed.emit, places, name)) for name in names]
        return [*items, None, (_("Nobody's: it is no action"), partial(self.reattributed.emit, places, None))]
