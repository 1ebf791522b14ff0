"""Every page, view and form of the demo, one after the other."""

from PySide6.QtTest import QTest

from fato_desk.ui.destinations import ToPrep
from fato_desk.ui.shell.pages import NAMES as PAGES
from fato_desk.ui.widgets.adaptive import Panes
from fato_desk.ui.widgets.buttons import Segments, lines_of
from fato_desk.wording.language import _
from tests.samples import LOG_HTML, PARTY, as_lines
from tests.ui.fato import settle

_AT_THE_TABLE = (
    "S",
    "2",
    "3",
    "S",
    "S W",
    "Ctrl+A",
    "L",
    "Esc Home D",
    "Esc Z Return",
    "Esc Y",
    "Esc Shift+J",
    "Shift+J",
    "Esc",
)
_FORMS = ("E", "+", "End Shift+C", "Ctrl+G", "Ctrl+K", "F1", "Ctrl+,", "Shift+F")
_BY_NAME = ("Resoconto…", "Rename…", "Close the giocata…", "Backups…")


def _each_tab(page, name, seen):
    for tabs in page.findChildren(Segments):
        if tabs.isVisible() and tabs not in seen:
            for button in [each for each in tabs.buttons.values() if each.isVisible()]:
                button.click()
                settle()
                yield f"{name}: {button.text()}"
                yield from _each_tab(page, name, {*seen, tabs, *_shown(page, tabs)})


def _shown(page, tabs):
    """Tabs that do not depend on these need no second visit."""
    nested = isinstance(tabs.parent(), Panes)
    return set() if nested else set(page.findChildren(Segments))


def tour(fato):
    """Yields the name of each place once the window shows it."""
    yield "table"
    for keys in _AT_THE_TABLE:
        fato.press(keys)
        yield f"table: {keys}"
    for keys in _FORMS:
        fato.press(keys)
        yield f"form: {keys}"
        fato.press("Esc")
    for text in _BY_NAME:
        next(line for line in lines_of(fato.space.menu()) if line.text == _(text)).run()
        settle()
        yield f"form: {text}"
        fato.form.dismiss()
    for name in list(PAGES)[1:]:
        fato.space.show_page(name)
        settle()
        if name == "prep":
            for part in ("passo", "guado", "agguato"):
                fato.page.reveal(ToPrep(part))
                fato.wait_for_forecasts()
                yield f"prep: {part}"
        if name == "journal":
            yield name
            fato.paste("", LOG_HTML)
        QTest.qWait(1)
        yield name
        yield from _each_tab(fato.page, name, set())
    fato.space.show_page("characters")
    fato.paste(as_lines(PARTY, "\t"))
    yield "form: import"
    fato.press("Esc")
