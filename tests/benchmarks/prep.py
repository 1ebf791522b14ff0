"""The odds page, the forecasts, and reading files."""

import time
from fractions import Fraction
from functools import partial
from itertools import cycle

from PySide6.QtTest import QTest

from fato_desk.campaign import characters
from fato_desk.exchange import chat_log, importing
from fato_desk.odds import exact, route
from fato_desk.odds.damage import damage_of
from fato_desk.odds.duel import duel
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Scores
from fato_desk.rules.house import DEFAULTS
from fato_desk.rules.melee import gather_pool
from fato_desk.settings import Settings
from fato_desk.store import file
from fato_desk.ui.pages.odds.checks import OneView, PartyView, ReverseView
from fato_desk.ui.pages.odds.duel import DuelView
from fato_desk.ui.pages.odds.pools import PoolsView
from fato_desk.ui.shell.window import FIRST_SIZE, Window
from tests.benchmarks.timing import measure, painted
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
            while view.job.busy:
                QTest.qWait(1)
            painted()

        measure(what, target, step)

    for what, kind in (
        ("One characteristic, two charts", OneView),
        ("The party of 12, two heat maps", PartyView),
        ("Which CD, for 12", ReverseView),
    ):
        view = show(kind)
        redraw(what, 16 * len(view.charts), view, view.bonus, range(-3, 4))
    view = show(PoolsView)
    redraw("Scontro, two heat maps", 16 * len(view.charts), view, view.first, range(1, 6))
    view = show(DuelView)
    for control, value in (
        (view.vitalita["PNG"], 40),
        (view.damage["PG"], "2d6"),
        (view.damage["PNG"], "2d6"),
        (view.attack, 5),
    ):
        control.fill(value)
    redraw(
        "Duel at 40 a side, from the key to its three painted charts",
        100,
        view,
        view.vitalita["PG"],
        (40, 39),
    )
    window.close()


def forecasts():
    def eight_routes():
        legs = [route.Leg(Fraction(1 + n % 9, 10), damage_of("2d6")) for n in range(20)]
        route.anyone_down([route.journey(14 + n, legs) for n in range(8)])

    hit, parry = (exact.meeting(gather_pool(dice, DEFAULTS), 2) for dice in (5, 4))
    measure("Route of 20 Tests for 8 PGs, computed", 100, eight_routes)
    measure(
        "Duel at 40 a side, 2d6, pools of 5 and 4, computed",
        100,
        lambda: duel((40, 40), (damage_of("2d6"),) * 2, hit, parry),
    )


def files(folder):
    def import_rows(count):
        file.create(path := folder / f"{time.perf_counter_ns()}.fato")
        rows = [
            [*PARTY[0], "PE", "Note"],
            *([f"Eroe {n}", *PARTY[1][1:], 9, "Una nota."] for n in range(count)),
        ]
        game = Game(path)
        game.do(importing.take_rows, importing.read(as_lines(rows).encode(), "sheet"), "sheet")
        game.file.close()

    measure("Import of 500 characters, to disk", 1000, lambda: import_rows(500), 5)
    measure("Import of 5,000 characters, to disk", 10_000, lambda: import_rows(5000), 3)
    short = "".join(f"21:{n:02} Ilvara [Rupe] Sale ancora un poco, e poi si ferma.\n" for n in range(60))
    for form, text in (("HTML", LOG_HTML), ("text", LOG_TEXT), ("text, short lines", short)):
        data = (text * (5_000_000 // len(text))).encode()
        measure(f"A 5 MB log as {form}", 2000, partial(chat_log.read_file, data, "log"), 5)
