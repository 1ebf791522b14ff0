"""The theme, as Qt's palette and style sheet."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from fato_desk import APP_ID, paths
from fato_desk.ui.look import theme
from fato_desk.ui.look.theme import (
    BODY,
    CONTROL_HEIGHT,
    HEADING,
    HEADLINE,
    RADIUS,
    SMALL,
    TIGHT_CONTROL_HEIGHT,
)

# For the Tavolo where there is little room.
TIGHT = f"""
    QPushButton, QLineEdit, QComboBox {{ min-height: {TIGHT_CONTROL_HEIGHT - 2}px; }}
    QPushButton[keyed=true], QPushButton[role=segment] {{ padding: 0 8px; }}
    QPushButton[role=tab] {{ padding: 0 6px; font-size: {BODY}px; }}
    QCheckBox {{ min-height: 20px; }}
    QLabel[role=heading], QComboBox[role=title], QLineEdit[role=sentence] {{ font-size: {BODY}px; }}
    QPushButton[role=detail] {{ min-height: 20px; }}
    QLabel[role=headline] {{ font-size: {HEADLINE - 6}px; }}
"""


def _style_sheet(c: theme.Scheme) -> str:
    icons = paths.resource("icons").as_posix()
    inner = CONTROL_HEIGHT - 2
    return f"""
    QFrame[role=card] {{ background: {c.card}; border-radius: {RADIUS + 2}px; }}
    QFrame[role=block] {{ background: {c.block}; border: 1px solid transparent;
        border-radius: {RADIUS + 2}px; }}
    QFrame[role=block][target=true] {{ border-color: {c.accent}; }}
    QFrame[role=well] {{ background: {c.well}; border-radius: {RADIUS}px; }}

    QFrame[role=popover] {{ background: {c.card}; border: 1px solid {c.accent};
        border-radius: {RADIUS + 2}px; }}
    QFrame[role=note], QFrame[role=alert] {{
        background: {c.hover}; border: 1px solid {c.faint}; border-radius: {RADIUS + 2}px; }}
    QFrame[role=alert] {{ border-color: {c.alert}; }}
    QLabel[role=muted] {{ color: {c.muted}; }}
    QLabel[role=small] {{ color: {c.muted}; font-size: {SMALL}px; }}
    QLabel[role=strong] {{ font-weight: 600; }}
    QLabel[role=heading] {{ font-size: {HEADING}px; font-weight: 600; }}
    QLabel[role=headline] {{ font-size: {HEADLINE}px; font-weight: 600; }}
    QLabel[role=figure] {{ font-size: {HEADLINE - 8}px; font-weight: 600; }}
    QLabel[tone=bad] {{ color: {c.alert}; }}
    QLabel[tone=good] {{ color: {c.good}; }}
    QLabel[tone=wary] {{ color: {c.accent}; }}
    QLabel[role=public] {{ color: {c.accent}; font-size: {SMALL}px; }}
    QLabel[role=accent] {{ color: {c.accent}; font-weight: 600; }}
    QLabel[role=good] {{ color: {c.good}; font-weight: 600; }}
    QLabel[role=secret] {{ color: {c.secret}; font-size: {SMALL}px; }}
    QLabel[role=bad] {{ color: {c.alert}; font-weight: 600; }}

    QPushButton {{ background: {c.control}; border: 1px solid transparent; border-radius: {RADIUS}px;
        padding: 0 10px; min-height: {inner}px; outline: 0; }}
    QPushButton:hover {{ background: {c.hover}; }}
    QPushButton:checked {{ border-color: {c.accent}; }}
    QPushButton:disabled {{ color: {c.faint}; }}
    QPushButton[keyed=true] {{ text-align: left; }}
    QPushButton[role=primary] {{ background: {c.gold}; color: {theme.INK}; font-weight: 600; }}
    QPushButton[keyed=true]:default {{ background: {c.gold}; color: {theme.INK}; }}
    QPushButton[role=primary]:hover, QPushButton[keyed=true]:default:hover {{ background: {c.gold_hover}; }}
    QPushButton[role=primary]:disabled {{ background: {c.control}; color: {c.faint}; }}
    QPushButton[role=quiet], QPushButton[role=segment], QPushButton[role=tab] {{
        background: transparent; color: {c.muted}; }}
    QPushButton[role=quiet]:hover, QPushButton[role=segment]:hover, QPushButton[role=tab]:hover {{
        color: {c.text}; }}
    QPushButton[role=quiet]:disabled {{ color: {c.line}; }}
    QPushButton[role=link] {{ background: transparent; color: {c.muted}; font-size: {SMALL}px; padding: 0 2px;
        min-height: 20px; text-align: left; }}
    QPushButton[role=link]:hover, QPushButton[role=link]:checked {{
        color: {c.text}; border-color: transparent; }}
    QPushButton[role=title] {{ background: transparent; font-size: {HEADING}px; font-weight: 600;
        padding: 0 2px; }}
    QPushButton[role=chip] {{ padding: 0 7px; font-size: {theme.BODY - 1}px; }}
    QPushButton[role=chip]:checked {{ border-color: {c.accent}; color: {c.accent}; }}
    QPushButton[role=detail] {{ background: {c.waiting_fill}; color: {c.accent}; font-size: {SMALL}px;
        border-radius: 10px; min-height: 20px; }}
    QPushButton[role=detail]:hover {{ border-color: {c.accent}; }}
    QPushButton[role=secret] {{ background: transparent; color: {c.muted}; }}
    QPushButton[role=segment]:checked {{ background: {c.hover}; color: {c.text}; border-color: {c.line}; }}
    QPushButton[role=tab] {{ border-radius: 0; border-bottom: 2px solid transparent; padding: 0 12px;
        font-size: {BODY + 1}px; }}
    QPushButton[role=tab][tight=true] {{ padding: 0 6px; font-size: {BODY}px; }}
    QPushButton[role=tab][small=true] {{ padding: 0 5px; font-size: {SMALL}px; min-height: 22px; }}
    QPushButton[role=tab]:checked {{
        color: {c.text}; border-color: transparent; border-bottom-color: {c.accent}; }}
    QPushButton[role=secret]:checked, QPushButton[role=private] {{
        background: {c.secret_fill}; color: {c.secret}; }}
    QPushButton[role=secret]:checked {{ border-color: {c.secret}; }}
    QPushButton[role=waiting] {{ background: {c.waiting_fill}; color: {c.accent}; }}
    QPushButton[role=square] {{ padding: 0; }}
    QPushButton[role=icon] {{ padding: 0; background: transparent; }}
    QPushButton[role=icon]:hover {{ background: {c.hover}; }}
    QPushButton[role=search] {{ background: {c.well}; border-color: {c.edge}; color: {c.faint}; }}

    QLineEdit, QPlainTextEdit, QComboBox, QDateEdit {{ background: {c.well}; border: 1px solid {c.edge};
        border-radius: {RADIUS}px; padding: 0 6px; selection-color: {c.text};
        selection-background-color: {c.selection}; }}
    QLineEdit, QComboBox, QDateEdit {{ min-height: {inner}px; }}
    QLineEdit[role=number] {{ font-weight: 600; padding: 0; }}
    QLineEdit:focus, QPlainTextEdit:focus, QComboBox:focus, QDateEdit:focus {{ border-color: {c.text}; }}
    QLineEdit[inline=true], QPlainTextEdit[inline=true], QComboBox[inline=true] {{
        background: transparent; border-color: transparent; padding: 0 3px; }}
    QLineEdit[inline=true], QPlainTextEdit[inline=true] {{ border-bottom-color: {c.edge}; border-radius: 0; }}
    QLineEdit[inline=true], QComboBox[inline=true] {{ min-height: 22px; }}
    QComboBox[inline=true] {{ color: {c.muted}; }}
    QComboBox[inline=true][tone=good] {{ color: {c.good}; }}
    QComboBox[inline=true][tone=bad] {{ color: {c.alert}; }}
    QComboBox[inline=true][role=value] {{ color: {c.text}; background: {c.well}; border-color: {c.edge}; }}
    QComboBox[inline=true]::drop-down {{ width: 16px; }}
    QLineEdit[inline=true][role=number], QLineEdit[inline=true][role=value] {{
        background: {c.well}; border-color: {c.edge}; border-radius: {RADIUS}px; }}
    QLineEdit[inline=true][role=number]:focus, QLineEdit[inline=true][role=value]:focus {{
        border-color: {c.text}; }}
    QLineEdit[inline=true]:hover, QPlainTextEdit[inline=true]:hover, QComboBox[inline=true]:hover {{
        border-color: {c.edge}; }}
    QLineEdit[inline=true]:focus, QPlainTextEdit[inline=true]:focus, QComboBox[inline=true]:focus {{
        background: {c.well}; border-color: {c.text}; }}
    QLineEdit[inline=true][invalid=true] {{ border: 1px dashed {c.alert}; }}
    QLineEdit[carried=true] {{ border-color: {c.accent}; color: {c.accent}; }}
    QComboBox[role=word], QComboBox[role=title], QLineEdit[role=sentence] {{
        background: transparent; border-color: transparent; border-radius: 0; padding: 0 0 0 2px; }}
    QComboBox[role=word]::drop-down, QComboBox[role=title]::drop-down {{ width: 18px; }}
    QComboBox[role=title], QLineEdit[role=sentence] {{
        font-size: {HEADING}px; border-bottom-color: {c.edge}; }}
    QComboBox[role=title] {{ font-weight: 600; }}
    QComboBox[role=word]:focus, QComboBox[role=title]:focus, QLineEdit[role=sentence]:focus,
    QComboBox[role=word]:hover, QComboBox[role=title]:hover {{ border-bottom-color: {c.accent}; }}
    QLineEdit[role=title] {{ font-size: {HEADING + 4}px; font-weight: 600; }}
    QLineEdit[role=score], QLabel[role=score] {{ font-size: {HEADING + 6}px; font-weight: 600; padding: 0; }}
    QLineEdit[role=strong] {{ font-weight: 600; }}
    QPlainTextEdit#post_editor {{ font-size: {BODY + 1}px; padding: 2px 6px; }}
    QPlainTextEdit#post_editor:focus {{ border-color: {c.accent}; }}
    QPlainTextEdit#post_editor[whisper=true] {{ border-color: {c.secret}; }}
    QLineEdit:disabled, QComboBox:disabled {{ color: {c.faint}; border-color: {c.control}; }}
    QLineEdit[invalid=true] {{ border: 1px dashed {c.alert}; color: {c.alert}; }}
    QComboBox {{ combobox-popup: 0; }}
    QComboBox::drop-down, QDateEdit::drop-down {{ border: 0; width: 22px; }}
    QComboBox::down-arrow, QDateEdit::down-arrow {{
        image: url("{icons}/chevron-down.svg"); width: 12px; height: 12px; }}
    QComboBox QAbstractItemView {{ background: {c.control};
        border: 1px solid {c.line}; selection-background-color: {c.selection}; }}
    QCheckBox {{ spacing: 6px; min-height: 24px; outline: 0; border-bottom: 1px solid transparent; }}
    QCheckBox:disabled {{ color: {c.faint}; }}
    QCheckBox::indicator:disabled:unchecked {{ border-color: {c.line}; background: transparent; }}
    QCheckBox:focus {{ border-color: {c.text}; }}
    QCheckBox::indicator, QAbstractItemView::indicator, QMenu::indicator {{
        width: 14px; height: 14px;
        border: 1px solid {c.faint}; border-radius: 4px; background: {c.well}; }}
    QMenu::indicator:exclusive {{ border-radius: 8px; }}
    QCheckBox::indicator:checked, QAbstractItemView::indicator:checked, QMenu::indicator:checked {{
        background: {c.gold}; border-color: {c.accent}; image: url("{icons}/check.svg"); }}

    QListView, QTableView, QTreeView, QTextBrowser, QScrollArea {{
        background: transparent; border: 0; outline: 0; }}
    QTextBrowser {{ border: 1px solid transparent; border-radius: {RADIUS}px; }}
    QPlainTextEdit[role=reading] {{ background: transparent; border-color: transparent; padding: 0; }}
    QPlainTextEdit[role=reading]:focus, QTextBrowser:focus {{ border-color: {c.edge}; }}
    QCalendarWidget QAbstractItemView {{ background: {c.control}; }}
    #qt_calendar_navigationbar {{ background: {c.gold}; }}
    #qt_calendar_navigationbar QToolButton {{ color: {theme.INK}; }}
    QSplitter::handle {{ background: transparent; }}
    QSplitter::handle:hover, QSplitter::handle:pressed {{ background: {c.line}; }}
    QWidget[role=contents] {{ background: {c.card}; }}
    QListView::item {{ padding: 4px 6px; border: 1px solid transparent; border-radius: {RADIUS}px; }}
    QListView[role=lines]::item {{ padding: 0 2px; }}
    QTreeView::item {{ padding: 4px 2px; }}
    QListView::item:hover {{ background: {c.control}; }}
    QListView::item:selected, QTreeView::item:selected {{ background: {c.hover}; color: {c.text}; }}
    QListView::item:focus {{ border-color: {c.faint}; }}
    /* Windows and macOS give these a font of their own, whatever the application's is. */
    QAbstractItemView, QHeaderView::section, QMenu, QToolTip {{ font-family: Inter; }}
    QTableView, QComboBox QAbstractItemView, QMenu, QToolTip {{ font-size: {BODY}px; }}
    QHeaderView {{ background: transparent; }}
    QHeaderView::section {{ background: transparent; color: {c.muted}; border: 0; padding: 2px 6px;
        font-size: {SMALL}px; }}
    #table_view QHeaderView::section:first {{ padding-left: {theme.MARKER_WIDTH}px; }}
    QScrollBar {{ background: transparent; margin: 0; }}
    QScrollBar:vertical {{ width: 10px; }}
    QScrollBar:horizontal {{ height: 10px; }}
    QScrollBar::handle {{ background: {c.edge}; border-radius: 3px; margin: 2px; }}
    QScrollBar::handle:vertical {{ min-height: 24px; }}
    QScrollBar::handle:horizontal {{ min-width: 24px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
    QMenu {{ background: {c.control}; border: 1px solid {c.line}; padding: 4px; }}
    QMenu::item {{ padding: 4px 18px 4px 12px; border-radius: 4px; }}
    QMenu::item:selected {{ background: {c.selection}; }}
    QMenu::item:disabled {{ color: {c.faint}; }}
    QMenu::separator {{ height: 1px; background: {c.line}; margin: 4px 8px; }}
    QToolTip {{ background: {c.control}; color: {c.text}; border: 1px solid {c.line}; padding: 4px; }}
    """


def _palette(c: theme.Scheme) -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(QColor(c.control), QColor(c.window))
    for colour, roles in (
        (c.text, (role.WindowText, role.Text, role.ButtonText, role.HighlightedText)),
        (c.well, (role.Base,)),
        (c.card, (role.AlternateBase,)),
        (c.selection, (role.Highlight,)),
        (c.faint, (role.PlaceholderText,)),
        (c.accent, (role.Link,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    palette.setColor(QPalette.ColorGroup.Disabled, role.Text, QColor(c.faint))  # a calendar's other months
    return palette


def use_scheme(wanted: str, system: Qt.ColorScheme) -> None:
    """With none wanted, the system's, or dark if it has none."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    scheme = theme.SCHEMES.get(wanted) or theme.SCHEMES["light" if system is Qt.ColorScheme.Light else "dark"]
    if scheme is not theme.now or not app.styleSheet():
        theme.now = scheme
        app.setPalette(_palette(scheme))
        app.setStyleSheet(_style_sheet(scheme))


def prepare(app: QApplication) -> None:
    for file in sorted(paths.resource("fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(file))
    app.setFont(theme.font())

    app.setWindowIcon(QIcon(str(paths.resource("icons", f"{APP_ID}.svg"))))
