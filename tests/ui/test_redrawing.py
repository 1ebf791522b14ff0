"""The table repaints only what changed, and that must leave on the screen what a whole painting would."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor, QImage

from fato_desk.ui.widgets.adaptive import Divided
from tests.ui.fato import settle

PROSE = "La porta cede di schianto, e la luce della torcia invade la cantina. "


def require_a_true_screen(fato):
    fato.wait_for_forecasts()
    window = fato.window
    on_screen, painted_afresh = (
        picture.toImage().convertToFormat(QImage.Format.Format_RGB32)
        for picture in (window.screen().grabWindow(window.winId()), window.grab())
    )
    assert on_screen == painted_afresh


@pytest.mark.parametrize("prose", ["", PROSE * 12], ids=["hint", "prose"])
def test_no_stale_pixel_is_left_by_rolls_undoing_or_a_new_width(demo, prose):
    demo.write_esito(prose)
    demo.escape()
    for act in (
        lambda: demo.click_die(2),
        lambda: demo.damage(3),
        demo.next_turn,
        lambda: demo.undo(3),
        lambda: demo.table.findChild(Divided).setSizes([430, 900]),
        lambda: demo.window.resize(1000, 680),
        lambda: demo.window.resize(1000, 760),
    ):
        act()
        require_a_true_screen(demo)


def test_the_heading_of_the_rows_follows_the_height_of_its_buttons(demo):
    heights = []
    for size in ((1366, 680), (640, 500), (1366, 680)):
        demo.window.resize(*size)
        settle()
        button = demo.table.rows.next
        assert button.visibleRegion().boundingRect().height() == button.sizeHint().height()
        heights.append(button.parent().height())
    assert heights[0] == heights[2] > heights[1]


def test_a_scrolled_diary_paints_each_line_where_a_click_finds_it(demo):
    demo.open_page("journal")
    lines = demo.page.view.list
    lines.verticalScrollBar().setValue(lines.verticalScrollBar().maximum() // 2)
    lines.clearFocus()
    before = lines.viewport().grab().toImage()
    lines.setCurrentIndex(index := lines.indexAt(QPoint(60, lines.height() // 2)))
    after, area = lines.viewport().grab().toImage(), lines.visualRect(index)
    lit = [y for y in range(after.height()) if after.pixel(20, y) != before.pixel(20, y)]
    assert (lit[0], lit[-1]) == (area.top(), area.bottom())


def test_a_screen_reader_is_given_the_result(demo):
    demo.click_die(2)
    assert demo.panel.result.text.accessibleName() == "Ilvara succeeds: full success"


def test_after_the_wheel_the_lit_line_of_the_diary_is_the_one_under_the_mouse(demo):
    demo.open_page("journal")
    lines, point = demo.page.view.list, QPoint(60, 200)
    QCursor.setPos(lines.viewport().mapToGlobal(point))
    settle()
    before = lines.indexAt(point).row()
    lines.verticalScrollBar().setValue(lines.verticalScrollBar().value() - 300)
    assert lines.itemDelegate().hovered == lines.indexAt(point).row() < before
