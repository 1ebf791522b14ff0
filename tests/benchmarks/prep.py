"""The odds page, the forecasts, and reading files."""

import time
from functools import partial
from itertools import cycle

from PySide6.QtTest import QTest

from fato_desk.campaign.roster import characters
from fato_desk.exchange.chat import chat_log
from fato_desk.exchange.quest_text import outline, reading, rich_text
from fato_desk.exchange.sheets import importing
from fato_desk.exchange.sheets.layouts import read_grid
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Scores
from fato_desk.settings import Settings
from fato_desk.store import file
from fato_desk.ui.pages.odds.check import CheckView
from fato_desk.ui.pages.odds.pools import PoolsView
from fato_desk.ui.shell.window import FIRST_SIZE, Window
from tests.benchmarks.timing import measure, painted
from tests.documents import as_word
from tests.game import Game
from tests.samples import LOG_HTML, LOG_TEXT, PARTY, as_lines


def charts(folder):
    file.create(path := folder / "twelve.fato")
    game = Game(path)
    for n in range(12):
        game.do(
            characters.create,
            Character(f"pg{n}", f"PG {n}", scores=Scores(*((n + k * k) % 8 + 3 for k in range(6)))),
        )
    game.file.close()
    window = Window(Settings(), "en")
    window.resize(FIRST_SIZE)
    window.start(path)
    window.workspace.show_page("odds")
    page = window.workspace.page

    def show(kind):
        page.tabs.buttons[kind].click()
        QTest.qWait(1200)
        return page.view

    def redraw(what, target, view, field, values):
        values = cycle(values)

        def step():
            field.fill(next(values))
            field.edited.emit()

            painted()

        measure(what, target, step)

    view = show(CheckView)
    redraw("A Test for 12, two heat maps", 32, view, view.bonus, range(-3, 4))
    view.party.people.fill(["pg0"])
    redraw("A Test for one, its degrees", 16, view, view.bonus, range(-3, 4))
    view = show(PoolsView)
    redraw("Scontro, two heat maps", 16 * len(view.charts), view, view.first, range(1, 6))
    window.close()


def _long_quest():
    """Each of its 100 scenes fills a page: 500 words of prose, a Test, foes, loot and exits."""
    prose = "\n\n".join(["La strada sale tra i faggi, e il vento porta fumo. " * 5] * 10)
    labelled = "Test: Salire, Forza -1\nFallimento: Cadete.\nDanno: 1d6\nPNG: 2 Lupi\nBottino: 3 monete"
    scenes = (
        f"## Tappa {n}\n> Piove.\n{prose}\n{labelled}\nSe vincono: Tappa {n % 100 + 1}" for n in range(1, 101)
    )
    return "\n".join(("# La strada", *scenes))


def _import_quest(folder, data, name):
    file.create(path := folder / f"{time.perf_counter_ns()}.fato")
    game = Game(path)
    game.do(reading.take, outline.of(rich_text.from_file(data, name)), name)
    game.file.close()


def files(folder):
    def import_rows(count):
        file.create(path := folder / f"{time.perf_counter_ns()}.fato")
        rows = [
            [*PARTY[0], "PE", "Note"],
            *([f"Eroe {n}", *PARTY[1][1:], 9, "Una nota."] for n in range(count)),
        ]
        game = Game(path)
        game.do(importing.take_rows, read_grid(as_lines(rows).encode(), "sheet"), "sheet")
        game.file.close()

    measure("Import of 500 characters, to disk", 1000, lambda: import_rows(500), 5)
    measure("Import of 5,000 characters, to disk", 10_000, lambda: import_rows(5000), 3)
    measure(
        "A quest of 100 pages as Markdown, to disk",
        2000,
        partial(_import_quest, folder, _long_quest().encode(), "q.md"),
        5,
    )
    measure(
        "A quest of 100 pages from Word, to disk",
        2000,
        partial(_import_quest, folder, as_word(_long_quest()), "q.docx"),
        5,
    )
    short = "".join(f"21:{n:02} Ilvara [Rupe] Sale ancora un poco, e poi si ferma.\n" for n in range(60))
    for form, text in (("HTML", LOG_HTML), ("text", LOG_TEXT), ("text, short lines", short)):
        data = (text * (5_000_000 // len(text))).encode()
        measure(f"A 5 MB log as {form}", 2000, partial(chat_log.read_file, data, "log"), 5)
