"""Every colour, size and spacing."""

from functools import cache

from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from fato_desk import paths
from fato_desk.rules.check import Degree
from fato_desk.rules.gauges import Gauge

WINDOW = "#16171b"
CARD = "#21242b"
CONTROL = "#2d323d"
HOVER = "#3a404e"
WELL = "#16171b"
LINE = "#454c5b"
TEXT = "#eceef2"
MUTED = "#a6aebc"
FAINT = "#858d9c"
ACCENT = "#e3b65a"
ACCENT_HOVER = "#f0c873"
INK = "#17181c"  # on a light fill
ALERT = "#ff9470"
SUCCESS = "#4ba3e8"
FAILURE = "#c98643"

DEGREES = {
    Degree.CRITICAL_SUCCESS: "#8fd0ff",
    Degree.FULL_SUCCESS: SUCCESS,
    Degree.MODERATE_SUCCESS: "#346ea4",
    Degree.FAILURE: FAILURE,
    Degree.CRITICAL_FAILURE: "#e8633f",
}
GAUGES = {Gauge.VITALITA: "#b8454f", Gauge.MOBILITA: "#24796a", Gauge.ENERGIA: "#7d62c4"}

GAP = 8
PAD = 12
RADIUS = 6
CONTROL_HEIGHT = 30
SMALL, BODY, HEADING, FIGURE, HEADLINE = 12, 14, 16, 18, 40
TALLEST_ROW, TIGHTEST_ROW = 36, 24


def font(size: int = BODY, *, bold: bool = False) -> QFont:
    chosen = QFont("Inter")
    chosen.setPixelSize(size)
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return chosen


def ink_on(fill: str) -> str:
    red, green, blue = (
        part**2.2 for part in (QColor(fill).redF(), QColor(fill).greenF(), QColor(fill).blueF())
    )
    return TEXT if 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.18 else INK


@cache
def heat(fiftieths: int, hue: str | None) -> str:
    """From grey to that hue; with none, from orange through grey to blue."""
    end = hue or (SUCCESS if fiftieths > 25 else FAILURE)
    share = fiftieths / 50 if hue else min(1, abs(fiftieths - 25) / 20)
    ends = zip(*(bytes.fromhex(colour[1:]) for colour in (CONTROL, end)), strict=True)
    return "#" + bytes(round(low + (high - low) * share) for low, high in ends).hex()


def _style_sheet() -> str:
    icons = paths.resource("icons").as_posix()
    inner = CONTROL_HEIGHT - 2
    return f"""
    QFrame[role=card] {{ background: {CARD}; border-radius: {RADIUS + 2}px; }}
    QFrame[role=well] {{ background: {WELL}; border-radius: {RADIUS}px; }}
    QFrame[role=veil] {{ background: #d8{WINDOW[1:]}; }}
    QFrame[role=popover] {{ background: {CARD}; border: 1px solid {ACCENT}; border-radius: {RADIUS + 2}px; }}
    QFrame[role=note], QFrame[role=alert] {{
        background: {HOVER}; border: 1px solid {FAINT}; border-radius: {RADIUS + 2}px; }}
    QFrame[role=alert] {{ border-color: {ALERT}; }}
    QLabel[role=muted] {{ color: {MUTED}; }}
    QLabel[role=small] {{ color: {MUTED}; font-size: {SMALL}px; }}
    QLabel[role=strong] {{ font-weight: 600; }}
    QLabel[role=heading] {{ font-size: {HEADING}px; font-weight: 600; }}
    QLabel[role=headline] {{ font-size: {HEADLINE}px; font-weight: 600; }}
    QLabel[role=accent] {{ color: {ACCENT}; font-weight: 600; }}
    QLabel[role=good] {{ color: {DEGREES[Degree.CRITICAL_SUCCESS]}; font-weight: 600; }}
    QLabel[role=bad] {{ color: {ALERT}; font-weight: 600; }}

    QPushButton {{ background: {CONTROL}; border: 1px solid transparent; border-radius: {RADIUS}px;
        padding: 0 10px; min-height: {inner}px; outline: 0; }}
    QPushButton:hover {{ background: {HOVER}; }}
    QPushButton:checked {{ border-color: {ACCENT}; }}
    QPushButton:disabled {{ color: {FAINT}; }}
    QPushButton[keyed=true] {{ text-align: left; }}
    QPushButton[role=primary] {{ background: {ACCENT}; color: {INK}; font-weight: 600; }}
    QPushButton[role=primary]:hover {{ background: {ACCENT_HOVER}; }}
    QPushButton[role=primary]:disabled {{ background: {CONTROL}; color: {FAINT}; }}
    QPushButton[role=quiet], QPushButton[role=segment], QPushButton[role=tab] {{
        background: transparent; color: {MUTED}; }}
    QPushButton[role=quiet]:hover, QPushButton[role=segment]:hover, QPushButton[role=tab]:hover {{
        color: {TEXT}; }}
    QPushButton[role=quiet]:disabled {{ color: {LINE}; }}
    QPushButton[role=segment]:checked {{ background: {HOVER}; color: {TEXT}; border-color: transparent; }}
    QPushButton[role=tab] {{ border-radius: 0; border-bottom: 2px solid transparent; padding: 0 12px;
        font-size: {BODY + 1}px; }}
    QPushButton[role=tab]:checked {{
        color: {TEXT}; border-color: transparent; border-bottom-color: {ACCENT}; }}
    QPushButton[role=square] {{ padding: 0; }}
    QPushButton:focus, QPushButton[role]:checked:focus {{ border-color: {TEXT}; }}

    QLineEdit, QPlainTextEdit, QComboBox, QDateEdit {{ background: {WELL}; border: 1px solid {LINE};
        border-radius: {RADIUS}px; padding: 0 6px; selection-color: {TEXT};
        selection-background-color: {DEGREES[Degree.MODERATE_SUCCESS]}; }}
    QLineEdit, QComboBox, QDateEdit {{ min-height: {inner}px; }}
    QLineEdit[role=number] {{ font-weight: 600; padding: 0; }}
    QLineEdit:focus, QPlainTextEdit:focus, QComboBox:focus, QDateEdit:focus {{ border-color: {ACCENT}; }}
    QLineEdit:disabled, QComboBox:disabled {{ color: {FAINT}; border-color: {CONTROL}; }}
    QLineEdit[invalid=true] {{ border: 1px dashed {ALERT}; color: {ALERT}; }}
    QComboBox {{ combobox-popup: 0; }}
    QComboBox::drop-down, QDateEdit::drop-down {{ border: 0; width: 22px; }}
    QComboBox::down-arrow, QDateEdit::down-arrow {{
        image: url("{icons}/chevron.svg"); width: 12px; height: 12px; }}
    QComboBox QAbstractItemView {{ background: {CONTROL};
        border: 1px solid {LINE}; selection-background-color: {LINE}; }}
    QCheckBox {{ spacing: 6px; min-height: 24px; outline: 0; }}
    QCheckBox:focus {{ color: {ACCENT}; }}
    QCheckBox::indicator, QListView::indicator, QMenu::indicator {{ width: 14px; height: 14px;
        border: 1px solid {FAINT}; border-radius: 4px; background: {WELL}; }}
    QCheckBox::indicator:checked, QListView::indicator:checked, QMenu::indicator:checked {{
        background: {ACCENT}; border-color: {ACCENT}; image: url("{icons}/tick.svg"); }}

    QListView, QTableView, QTreeView, QTextBrowser, QScrollArea {{
        background: transparent; border: 0; outline: 0; }}
    QWidget[role=contents] {{ background: {CARD}; }}
    QListView::item {{ padding: 4px 6px; border: 1px solid transparent; border-radius: {RADIUS}px; }}
    QTreeView::item {{ padding: 4px 2px; }}
    QListView::item:hover {{ background: {CONTROL}; }}
    QListView::item:selected, QTreeView::item:selected {{ background: {HOVER}; color: {TEXT}; }}
    QListView::item:focus {{ border-color: {FAINT}; }}
    QHeaderView {{ background: transparent; }}
    QHeaderView::section {{ background: transparent; color: {MUTED}; border: 0; padding: 2px 6px;
        font-size: {SMALL}px; }}
    QScrollBar {{ background: {CARD}; margin: 0; }}
    QScrollBar:vertical {{ width: 10px; }}
    QScrollBar:horizontal {{ height: 10px; }}
    QScrollBar::handle {{ background: {LINE}; border-radius: 3px; margin: 2px; }}
    QScrollBar::handle:vertical {{ min-height: 24px; }}
    QScrollBar::handle:horizontal {{ min-width: 24px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
    QMenu {{ background: {CONTROL}; border: 1px solid {LINE}; padding: 4px; }}
    QMenu::item {{ padding: 4px 18px 4px 12px; border-radius: 4px; }}
    QMenu::item:selected {{ background: {LINE}; }}
    QMenu::item:disabled {{ color: {FAINT}; }}
    QMenu::separator {{ height: 1px; background: {LINE}; margin: 4px 8px; }}
    QToolTip {{ background: {CONTROL}; color: {TEXT}; border: 1px solid {LINE}; padding: 4px; }}
    """


def apply(app: QApplication) -> None:
    for file in sorted(paths.resource("fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(file))
    role = QPalette.ColorRole
    palette = QPalette(QColor(CONTROL), QColor(WINDOW))
    for colour, roles in (
        (TEXT, (role.WindowText, role.Text, role.ButtonText, role.HighlightedText)),
        (WELL, (role.Base,)),
        (CARD, (role.AlternateBase,)),
        (LINE, (role.Highlight,)),
        (FAINT, (role.PlaceholderText,)),
        (ACCENT, (role.Link,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    app.setStyle("Fusion")
    app.setPalette(palette)
    app.setFont(font())
    app.setStyleSheet(_style_sheet())
    app.setWindowIcon(QIcon(str(paths.resource("icons", "fato-desk.svg"))))
