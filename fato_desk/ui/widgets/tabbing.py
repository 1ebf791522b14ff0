"""Tab follows the layouts. Qt's own order is that of creation, which late and moving parts upset."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QLayout, QScrollArea, QSplitter, QWidget

from fato_desk.ui.widgets.layout import scroll_to

OWN_ORDER = "tab_order"  # a property: the widgets that go first, where the layout's order will not do


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count())) if layout else ()):
        if widget := item.widget():
            yield widget
        else:
            yield from _laid_out(item.layout())


def _parts(widget: QWidget) -> list[QWidget]:
    if isinstance(widget, QScrollArea):
        return list(filter(None, [widget.widget()]))
    if isinstance(widget, QSplitter):
        return list(filter(None, map(widget.widget, range(widget.count()))))
    if isinstance(widget, QAbstractScrollArea):
        return []
    floating = (each for each in widget.children() if isinstance(each, QWidget) and not each.isWindow())
    return list(dict.fromkeys([*(widget.property(OWN_ORDER) or ()), *_laid_out(widget.layout()), *floating]))


def _in_order(widget: QWidget) -> Iterator[QWidget]:
    if widget.isVisible() and widget.isEnabled():
        yield widget
        for part in _parts(widget):
            yield from _in_order(part)


def _is_a_stop(widget: QWidget) -> bool:
    # Of buttons that exclude each other Tab takes the chosen one, and the arrows reach the rest.
    if isinstance(widget, QAbstractButton) and (widget.group() or widget.autoExclusive()):
        return widget.isChecked()
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and not widget.focusProxy()


def tab_within(root: QWidget, forward: bool) -> bool:
    widgets = list(dict.fromkeys(_in_order(root)))[:: 1 if forward else -1]
    here = widgets.index(root.focusWidget()) + 1 if root.focusWidget() in widgets else 0
    if stop := next(filter(_is_a_stop, widgets[here:] + widgets[:here]), None):
        stop.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
        scroll_to(stop)
    return True
