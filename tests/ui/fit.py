"""Finds what overlaps, is cut, or can only be reached by scrolling sideways."""

from itertools import combinations

from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSlider,
    QSplitterHandle,
    QWidget,
)

from fato_desk.ui.charts.card import ChartCard
from fato_desk.ui.widgets.layout import ShortLabel
from fato_desk.ui.widgets.overlays import Popover

_CONTROLS = (QLabel, QAbstractButton, QLineEdit, QComboBox, QSlider)


def _name(widget):
    said = (widget.property(each) for each in ("text", "accessibleName", "placeholderText"))
    inner = (each.text() for each in widget.findChildren(QLabel) + widget.findChildren(QAbstractButton))
    return f"{type(widget).__name__} “{next(filter(None, (*said, *inner)), '')[:30]}”"


def _parts_of(widget):
    children = (each for each in widget.children() if isinstance(each, QWidget))
    return [each for each in children if each.isVisible() and not each.isWindow()]


def _floats(widget):
    """A form lies over its page, and a chart's menu over the chart's empty corner."""
    return isinstance(widget, Popover | QSplitterHandle) or isinstance(widget.parent(), ChartCard)


def _least_size(widget):
    """Return the width and height below which it hides some of what it has to show."""
    width, height = widget.minimumWidth(), widget.minimumHeight()
    line = widget.fontMetrics().height()
    if isinstance(widget, QAbstractItemView):
        return width, min(2 * line, widget.maximumHeight())
    if isinstance(widget, QPlainTextEdit):
        return width, line
    if isinstance(widget, QLabel) and widget.wordWrap():
        return width, min(widget.heightForWidth(widget.width()), widget.maximumHeight())
    if isinstance(widget, QLineEdit | QComboBox | ShortLabel):  # these scroll or shorten their text
        return width, line
    if isinstance(widget, _CONTROLS):
        hint = widget.minimumSizeHint().boundedTo(widget.maximumSize())
        return width or hint.width(), max(height, hint.height())
    return 0, height


def misfits(widget):
    """Yields a sentence for each fault in that widget and in all that it shows."""
    width, height = _least_size(widget)
    if widget.width() < width or widget.height() < height:
        yield f"{_name(widget)} has {widget.width()}x{widget.height()} and needs {width}x{height}"
    if isinstance(widget, Popover) and widget.visibleRegion().boundingRect() != widget.rect():
        yield f"{_name(widget)} is partly out of view"
    if isinstance(widget, QScrollArea):
        if widget.horizontalScrollBar().maximum():
            yield f"{_name(widget)} scrolls sideways"
        yield from misfits(widget.widget())
    elif not isinstance(widget, (QAbstractScrollArea, *_CONTROLS)):
        parts = _parts_of(widget)
        for part in parts:
            if not part.size().isEmpty() and not widget.rect().contains(part.geometry()):
                yield f"{_name(part)} is cut by the edge of {_name(widget)}"
            yield from misfits(part)
        for first, second in combinations([each for each in parts if not _floats(each)], 2):
            if first.geometry().intersects(second.geometry()):
                yield f"{_name(first)} overlaps {_name(second)}"
