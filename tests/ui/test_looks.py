"""Both widths, both themes, both languages, and the keyboard alone."""

import re

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QAction, QColor, QGuiApplication, QTextLayout
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from fato_desk.settings import Settings
from fato_desk.ui.charts.bars import BarChart
from fato_desk.ui.charts.card import ChartCard
from fato_desk.ui.destinations import ToPrep
from fato_desk.ui.look import theme
from fato_desk.ui.pages.table.panel import reading
from fato_desk.ui.shell.pages import NAMES as PAGES
from fato_desk.ui.widgets.buttons import Button, lines_of
from fato_desk.ui.widgets.layout import ShortLabel
from fato_desk.ui.widgets.short_buttons import ShortButton
from fato_desk.wording import journal, language
from tests.documents import MILL
from tests.ui.fato import settle
from tests.ui.tour import tour

WIDE, NARROW = (1366, 680), (640, 680)
# The game's own words, our name, and one that is put in lower case after it is translated.
UNTRANSLATED = """Forza Destrezza Resistenza Mira Percezione Intuizione For Des Res Mir Per Int Maestria
Vitalità Mobilità Energia Psionica Offensiva Scarto scarto Scontro Test Tiro svenuto Fato Desk
Italiano wins Esc Ctrl Nome Tipo Torso Braccia monete"""


def showing(fato, kind):
    return [each for each in fato.window.findChildren(kind) if each.isVisible()]


def whole(widget):
    area = QRect(widget.mapTo(widget.window(), QPoint()), widget.size())
    return widget.isVisible() and widget.window().rect().contains(area)


def rows_in_view(fato):
    view = fato.page.view
    return view.viewport().height() // view.rowHeight(0)


@pytest.mark.parametrize("size", [WIDE, NARROW])
@pytest.mark.parametrize("spoken", ["it", "en"])
def test_nothing_is_clipped_or_scrolls_sideways(fato, spoken, size):
    fato.launch(demo=True, language=spoken, size=size)
    for place in tour(fato):
        assert fato.window.size().toTuple() == size, place
        assert not any(each.horizontalScrollBar().maximum() for each in showing(fato, QScrollArea)), place
        for widget in [*showing(fato, Button), *showing(fato, QLabel)]:
            gives_way = isinstance(widget, ShortLabel | ShortButton) or widget.property("wordWrap")
            if not gives_way and widget.minimumWidth() != widget.maximumWidth():
                assert widget.width() >= widget.sizeHint().width(), (place, widget.text())


def each_state_of_the_panel(fato):
    fato.roll()
    yield "a Test just rolled"
    fato.switch_roll_to("Scontro")
    yield "melee"
    fato.choose_move("dodge")
    yield "a dodge"
    fato.switch_roll_to("ranged")
    yield "a shot"
    fato.switch_roll_to("Test")
    fato.select_next_waiting()
    yield "a roll that was asked for"
    fato.select_everyone()
    yield "a group"


@pytest.mark.parametrize(("size", "rows"), [(NARROW, 5), (WIDE, 12), ((910, 490), 8), ((582, 680), 5)])
def test_the_rows_the_chart_and_every_command_are_in_view(fato, size, rows):
    fato.launch(demo=True, language="it", size=size)
    fato.add_foes("4 Lupi")
    fato.select_first_row()
    for state in each_state_of_the_panel(fato):
        is_group = state == "a group"  # its members are listed in the panel
        assert rows_in_view(fato) >= (3 if is_group else rows) and whole(fato.esito.editor), state
        chart = fato.panel.group_chart if is_group else fato.panel.chart
        assert all(map(whole, [chart, *showing(fato, QAbstractButton)])), state
        assert chart.height() >= 64
        keyed = [each for each in showing(fato, Button) if each._key]
        assert [each.text() for each in keyed if each.width() < each.minimumSizeHint().width()] == [], state


def test_rows_that_fit_have_no_scroll_bar_from_the_start(fato):
    fato.launch(demo=True, size=(640, 750))
    assert fato.page.view.verticalScrollBar().maximum() == 0


def test_a_tall_diario_fills_up_and_scrolls_back_to_the_first_entry(fato):
    fato.launch(demo=True, size=(1366, 680))
    diary = fato.table.journal
    fato.table.side.bring(fato.table.diary)
    for _ in range(25):
        fato.type("c1\nd1\n")
    fato.window.resize(1920, 1300)
    settle()
    bar = diary.list.verticalScrollBar()
    assert bar.maximum() > 0
    for _ in range(3):
        bar.setValue(bar.maximum())
    assert diary.model.entries == fato.space.desk.journal.page(diary.model.wanted, 1000)


def test_the_font_shows_typed_signs_as_they_are_typed(fato):
    def glyphs(text):
        (layout := QTextLayout(text, theme.font())).beginLayout()
        layout.createLine()
        layout.endLayout()
        return layout.glyphRuns()[0].glyphIndexes()

    fato.launch(demo=True)
    assert glyphs("2x3->") == [glyph for letter in "2x3->" for glyph in glyphs(letter)]


def test_when_narrow_the_diario_comes_up_when_needed_and_gives_way_to_the_esito_again(fato):
    fato.launch(demo=True, size=NARROW)
    fato.damage(3)
    fato.correct_latest(5)
    assert (fato.vitalita("Ilvara"), fato.page.diary.isVisible(), fato.esito.isVisible()) == (
        "7 / 16",
        True,
        False,
    )
    fato.choose_characteristic("forza")
    assert (fato.page.diary.isVisible(), fato.esito.isVisible(), fato.headline) == (False, True, "10%")


def test_a_dragged_divider_is_where_it_was_left_at_the_next_start(fato):
    fato.launch(demo=True)
    fato.page._cards._divided.moveSplitter(660, 1)
    left = fato.panel.width()
    fato.restart(demo=True)
    assert fato.panel.width() == left > 600
    for size in (NARROW, WIDE):
        fato.window.resize(*size)
        settle()
    assert fato.panel.width() == left


def test_a_window_left_on_a_screen_that_has_gone_comes_back_into_view(fato):
    fato.launch(demo=True, size=NARROW)
    fato.window.move(5000, 300)
    fato.restart(demo=True, size=None)
    assert fato.window.size().toTuple() == NARROW
    assert fato.window.screen().geometry().contains(fato.window.geometry())


def test_staying_on_top_is_remembered(fato):
    def on_top():
        return Qt.WindowType.WindowStaysOnTopHint in fato.window.windowHandle().flags()

    fato.launch(demo=True)
    fato.toggle_stay_on_top()
    fato.restart(demo=True)
    assert on_top()
    fato.toggle_stay_on_top()
    assert (on_top(), fato.window.isVisible()) == (False, True)


def test_the_theme_follows_the_system_charts_included_unless_one_is_chosen(demo, qtbot):
    def chart_shows(scheme):
        chart = demo.panel.chart
        two = next(area for face, area in chart.face_areas().items() if face.text == "2")
        colour = chart.grab().toImage().pixelColor(two.left() + 3, two.center().y())
        return colour == QColor(theme.SCHEMES[scheme].success)

    QGuiApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Light)
    qtbot.waitUntil(lambda: chart_shows("light"), timeout=60_000)
    assert demo.panel.chart.outcomes[1].colour == theme.SCHEMES["light"].success
    demo.open_preferences()
    demo.choose(demo.form.form.fields["scheme"], "Dark")
    demo.click("Apply")
    QGuiApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Light)
    qtbot.waitUntil(lambda: chart_shows("dark"), timeout=60_000)


def test_a_plot_is_made_again_in_a_new_theme(demo, qtbot):
    def plot_shows(scheme):
        plot = demo.page.view.charts[0].plot
        return bool(plot) and plot.grab().toImage().pixelColor(1, 1) == QColor(theme.SCHEMES[scheme].card)

    demo.open_page("odds")
    for scheme in ("light", "dark"):
        demo.window.prefer({"scheme": scheme})
        qtbot.waitUntil(lambda scheme=scheme: plot_shows(scheme), timeout=60_000)


def test_a_new_text_size_is_kept_and_reopens_the_window(demo):
    demo.open_preferences()
    demo.choose(demo.form.form.fields["text_size"], "200")
    demo.click("Apply")
    assert (Settings.load().text_size, demo.window.isVisible()) == (200, False)
    assert demo.window.reopen_with == ["--demo", "--lang", "en"]
    demo.restart(demo=True, size=None)
    assert demo.window.screen().availableGeometry().width() >= demo.window.width() > 640


def test_the_language_can_be_chosen_before_there_is_a_campaign(fato):
    fato.launch()
    fato.switch_to_italian()
    assert fato.window.centralWidget().create_button.text() == "Nuova campagna"


@pytest.mark.parametrize("size", [WIDE, NARROW])
def test_a_notice_covers_no_control(fato, size):
    fato.launch(demo=True, size=size)
    fato.ask_for_roll()
    notice = fato.space.notice
    covered = QRect(notice.mapTo(fato.window, QPoint()), notice.size())
    assert fato.notice
    for each in showing(fato, QAbstractButton):
        seen = each.visibleRegion().translated(each.mapTo(fato.window, QPoint()))
        assert notice.isAncestorOf(each) or not seen.intersects(covered), each.text()


@pytest.mark.parametrize("c", theme.SCHEMES.values(), ids=theme.SCHEMES)
def test_contrast_meets_wcag_aa(c, monkeypatch):
    monkeypatch.setattr(theme, "now", c)
    assert [round(theme.contrast("#ffffff", each), 2) for each in ("#000000", "#767676")] == [21, 4.54]
    inks, surfaces = (
        (c.text, c.muted, c.faint, c.accent, c.alert, c.good),
        (c.window, c.card, c.control, c.hover, c.well),
    )
    fills = [*c.degrees.values(), *(theme.heat(n, hue) for n in range(51) for hue in (None, c.gold))]
    text = [
        *((ink, surface) for ink in inks for surface in surfaces),
        *((c.text, fill) for fill in (*c.bars, c.selection, c.line)),
        *((theme.INK, fill) for fill in (c.gold, c.gold_hover, *theme.BADGES)),
        *zip((c.secret, c.accent, c.alert), (c.secret_fill, c.waiting_fill, c.down_fill), strict=True),
        *((theme.ink_on(fill).name(), fill) for fill in fills),
    ]
    assert [pair for pair in text if theme.contrast(*pair) < 4.5] == []
    assert [shape for shape in (c.edge, *c.degrees.values()) if theme.contrast(shape, c.card) < 3] == []


def next_stop(fato):
    """Tab goes through each link of the players' posts before it leaves them."""
    before = QApplication.focusWidget()
    for _link in range(40):
        fato.press("Tab")
        if QApplication.focusWidget() is not before:
            break
    return QApplication.focusWidget()


@pytest.mark.parametrize("page", PAGES)
def test_tab_goes_round_a_page_and_every_stop_shows_and_has_a_name(demo, page):
    demo.space.show_page(page)
    demo.wait_for_forecasts()
    stops = []
    while (widget := next_stop(demo)) not in stops:
        stops.append(widget)
        assert widget.accessibleName() or widget.text(), widget
        with_focus = widget.grab().toImage()
        widget.clearFocus()
        assert widget.grab().toImage() != with_focus, widget
        widget.setFocus()
    inputs = (QLineEdit, QComboBox, QAbstractItemView, BarChart, ChartCard)
    wanted = [
        each for kind in inputs for each in showing(demo, kind) if each.isEnabled() and each.accessibleName()
    ]
    assert set(wanted) <= set(stops)


def test_every_chart_has_its_figures_as_text(demo, qtbot):
    assert demo.panel.chart.accessibleDescription().startswith("Critical success 10%, Full success 10%")
    demo.open_page("odds")
    for button in demo.page.tabs.buttons.values():
        demo.click(button)
        demo.wait_for_forecasts()
        assert all("%" in chart.accessibleDescription() for chart in demo.page.view.charts)


def each_place_with_its_own_keys(fato):
    yield "a scene being written"
    fato.open_page("table")
    yield "a Scontro"
    fato.open_page("prep")
    fato.play_scene(giocata="new")
    yield "a scene being played"
    fato.end_scontro()
    yield "no Scontro"
    fato.pause_giocata()
    yield "no giocata"
    for page in ("characters", "prep", "odds", "journal", "catalogues"):
        fato.open_page(page)
        yield page


def test_every_key_is_in_the_menu_and_under_f1(demo):
    demo.space.show_page("prep")
    demo.page.reveal(ToPrep("guado"))
    listed, declared = set(), set()
    for _place in each_place_with_its_own_keys(demo):
        here = {(line.text, line.key) for line in lines_of(demo.space.menu()) if line.key}
        demo.show_keys()
        assert [text for text, _key in here if text not in demo.form.text.toPlainText()] == []
        demo.escape()
        listed |= here
    for action in demo.window.findChildren(QAction):
        declared |= {(line.text, line.key) for line in lines_of([action]) if line.key}
    assert declared - listed == {("Menu", "F10")}


@pytest.mark.parametrize(
    ("typed", "page", "seen"),
    [
        ("MAELIS", "table", lambda fato: fato.roller == "Maelis"),
        ("lupo", "characters", lambda fato: fato.page.sheet.name.text() == "Lupo"),
        ("osservare", "table", lambda fato: fato.roll_setup.characteristic == "mira"),
        ("la rupe", "prep", lambda fato: fato.page.scene.name.text() == "La rupe"),
        (
            "scalare la parete",
            "table",
            lambda fato: fato.roll_title == "4 personaggi tentano di Scalare la parete",
        ),
        ("probabilita", "odds", lambda fato: fato.page.isVisible()),
        ("dadi in mischia", "odds", lambda fato: type(fato.page.view).__name__ == "PoolsView"),
        ("tema chiaro", "table", lambda fato: theme.now is theme.SCHEMES["light"]),
        ("prossimo", "table", lambda fato: fato.turn[1] == "Brigante 1"),
    ],
)
def test_the_search_finds_commands_characters_scenes_and_tests_without_accents(fato, typed, page, seen):
    fato.launch(demo=True, language="it")
    fato.search(typed)
    assert fato.space.page_name == page and seen(fato)


def test_no_text_reaches_the_window_without_passing_through_the_catalogue(fato, monkeypatch):
    """With every translation in capitals, what is left in lower case is a user's text or a game term."""

    class Shouting:
        def gettext(self, message):
            return re.sub(
                r"\{.*?\}|[^{]+", lambda part: part[0] if part[0][0] == "{" else part[0].upper(), message
            )

        def ngettext(self, one, many, n):
            return self.gettext(one if n == 1 else many)

    monkeypatch.setattr(language, "_catalogue", lambda _language: Shouting())
    for module, name in ((reading, "_of_check"), (reading, "_of_pool"), (journal, "_described")):
        monkeypatch.setattr(module, name, getattr(module, name).__wrapped__)  # past its cache
    fato.launch(demo=True)
    names = (getattr(each, "name", "") for table in fato.campaign.tables.values() for each in table.values())
    allowed, found = set(re.findall(r"\w+", " ".join(names))), set()
    for _place in tour(fato):
        for widget in showing(fato, QWidget):
            texts = [widget.property(name) for name in ("placeholderText", "accessibleName", "currentText")]
            texts += [widget.text()] if isinstance(widget, QLabel | QAbstractButton) else []
            found |= set(re.findall(r"\b[A-Za-z][a-zà]{2,}\b", " ".join(filter(None, texts))))
    assert found - allowed <= {*UNTRANSLATED.split(), *re.findall(r"\w+", MILL)}


def test_no_part_flashes_up_as_a_window_of_its_own(demo, qapp):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                flashed.append(type(watched))
            return False

    flashed, watcher = [], Watcher()
    qapp.installEventFilter(watcher)
    places = list(tour(demo))
    qapp.removeEventFilter(watcher)
    assert (flashed, len(places) > 40) == ([], True)


@pytest.mark.parametrize(
    ("die", "verdict"),
    [(3, "Ilvara riesce: successo moderato"), (10, "Ilvara non riesce: fallimento critico")],
)
def test_when_narrow_a_rolls_verdict_is_whole(fato, die, verdict):
    fato.launch(demo=True, language="it", size=NARROW)
    fato.enter_die(die)
    shown = fato.panel.result.text
    assert shown.text() == verdict
    assert shown.fontMetrics().horizontalAdvance(verdict + "…") <= shown.width()


def test_a_sheet_ends_with_the_characters_latest_lines_and_leads_to_the_rest(demo):
    demo.select("Dorrek")
    demo.damage(2)
    demo.open_sheet()
    assert demo.page.lately.toPlainText().splitlines()[1] == demo.latest
    demo.click_link(demo.page.lately, "Journal ›")
    assert (demo.space.page_name, demo.page.character.read()) == ("journal", "dorrek")
