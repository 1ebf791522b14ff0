"""Launching, and playing at the Tavolo, on the usual and the large campaign."""

import gc
import json
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from PySide6.QtCore import QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fato_desk.campaign.model.events import GaugeMoved
from fato_desk.ui import background
from fato_desk.ui.destinations import ToJournal
from fato_desk.ui.shell.backups import AFTER_OPENING_MS
from tests.benchmarks.campaigns import POST, chat
from tests.benchmarks.probe import bar_chart
from tests.benchmarks.timing import RUNS, beside, interleaved, line, milliseconds, p95, painted
from tests.game import Game
from tests.ui.fato import Fato, settle

STEPS = 200


def _launch(what):
    if isinstance(what, Path):
        what.touch()  # so that its backup is made, which is the worse case
    probe, start = Path(__file__).with_name("probe.py"), time.time()
    found = json.loads(subprocess.check_output([sys.executable, "-P", probe, what]))
    moments = {name: (found[name] - start) * 1000 for name in ("table", "chart") if name in found}
    spans = {name: found[name] * 1000 for name in ("stall", "idle") if name in found}
    return moments | spans | {"memory": found["memory"]}


def launches(campaigns, runs):
    kinds = ("chart", "--demo", "empty", *campaigns)
    _warm_up, *rounds = ([_launch(kind) for kind in kinds] for _ in range(runs + 1))
    chart, demo, empty, usual, large = (
        {name: median(run[name] for run in series) for name in series[0]}
        for series in zip(*rounds, strict=True)
    )
    # The machine's speed drifts, so each launch is compared with the empty window just before it.
    slower = median(own["table"] / floor["table"] for _chart, _demo, floor, own, _large in rounds)
    for what, name, floor, ratio, most, unit in (
        ("Launch to a painted table", "table", empty, slower, 2.5, "ms"),
        ("Peak memory at the Tavolo", "memory", chart, usual["memory"] / chart["memory"], 1.4, "MB"),
    ):
        figures = f"{usual[name]:.0f} {unit}, {ratio:.2f}×", f"{floor[name]:.0f} {unit}"
        line(what, *figures, f"≤ {most}×", holds=ratio <= most)
        beside(what, usual[name], large[name], unit)
    ratio = demo["table"] / chart["chart"]
    figures = f"{demo['table']:.0f} ms, {ratio:.2f}×", f"{chart['chart']:.0f} ms"
    line("The demo's launch, beside a bare chart's", *figures, "≤ 1.3×", holds=ratio <= 1.3)
    line("Longest input stall", f"{usual['stall']:.0f} ms", "", "< 100 ms", holds=usual["stall"] < 100)
    beside("Longest input stall", usual["stall"], large["stall"])
    line("CPU in an idle second", f"{usual['idle']:.1f} ms", "", "< 1 ms", holds=usual["idle"] < 1)


def open_window(path):
    fato = Fato(None)
    fato.launch(path, language="it")
    QTest.qWait(AFTER_OPENING_MS + 200)
    background.finish()
    settle()
    gc.freeze()  # as the app does once it has started
    return fato


def _key(fato, key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(fato.window.focusWidget(), key, modifier)
    painted()


def _bring_up(window):
    window.raise_()
    window.activateWindow()
    QTest.qWait(15)


def _round(fato, cd):
    """Return the times of one slider step, damage, next and undo."""
    _bring_up(fato.window)
    slider = milliseconds(lambda: (fato.panel.mode.cd.slider.setValue(cd), painted()))
    fato.start_damage("1")
    damage = milliseconds(lambda: _key(fato, Qt.Key.Key_Return))
    turn = milliseconds(lambda: _key(fato, Qt.Key.Key_N))
    fato.undo()
    undo = milliseconds(lambda: _key(fato, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier))
    assert fato.space.desk.to_redo.events[0].amount.total == 1
    return slider, damage, turn, undo


def _attack(fato):
    _bring_up(fato.window)
    fato.press("O 1 I")  # the first opponent, and then the field for the dice
    fato.type("3")
    time = milliseconds(lambda: _key(fato, Qt.Key.Key_Return))
    assert fato.space.desk.to_undo.events[0].throw.counted == 3
    fato.undo()
    fato.table.outlook._soon.stop()  # or its forecast would be charged to the other window
    return (time,)


def _beside_a_bare_chart(fati, play):
    """Return the p95 of a bare chart's step, with that of each time of `play` in each campaign."""
    plot, bars = bar_chart()
    plot.resize(fati[0].panel.chart.size())
    plot.show()
    floor, rounds = [], []
    for cd in islice(cycle((-3, -2, -1, 0, 1, 2, 1, 0, -1, -2)), STEPS):
        plot.raise_()
        QTest.qWait(15)
        floor.append(milliseconds(lambda cd=cd: (bars.setOpts(height=[1, 3 + cd, 2, 3 - cd, 1]), painted())))
        rounds.append([play(fato, cd) for fato in fati])
    plot.close()
    by_campaign = ([p95(times) for times in zip(*each, strict=True)] for each in zip(*rounds, strict=True))
    return [(p95(floor), *pair) for pair in zip(*by_campaign, strict=True)]


def actions(campaigns):
    fati = [open_window(path) for path in campaigns]
    figures = _beside_a_bare_chart(fati, _round)
    for fato in fati:
        _bring_up(fato.window)
        fato.add_foes("Bersaglio")
        fato.select_first_row()
        fato.start_scontro()
        fato.give_items("Spada 1d6+2")
    figures += _beside_a_bare_chart(fati, lambda fato, _cd: _attack(fato))
    names = ("A slider step", "Damage", "Next", "Undo", "A whole attack")
    for name, (floor, usual, large) in zip(names, figures, strict=True):
        what, ratio = f"{name}, until all is painted, p95", usual / floor
        line(what, f"{usual:.1f} ms, {ratio:.1f}×", f"{floor:.1f} ms", "≤ 7×", holds=ratio <= 7)
        beside(what, usual, large)
    for name, fato in zip(("usual", "large"), fati, strict=True):
        _pasting(fato, name)
    fati[0].quit()
    _old_wound(fati[1])
    _writing(fati[1])
    _search(fati[1])
    fati[1].quit()


def _pasting(fato, campaign):
    _bring_up(fato.window)
    times, floors = [], []
    for run in range(RUNS):
        text = "\n".join(chat(60, fato.order[:6], f"Incollato {run}."))
        QApplication.clipboard().setText(text)
        times.append(milliseconds(lambda: _key(fato, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)))
        assert fato.table.posts.count() == 60
        floors.append(milliseconds(lambda text=text: (fato.table.posts.text.setPlainText(text), painted())))
        fato.escape()
        fato.undo()
    figures = f"{median(times):.0f} ms", f"{median(floors):.0f} ms"
    line(f"A paste of 60 posts in the {campaign} campaign", *figures, "< 100 ms", holds=median(times) < 100)


def _old_wound(fato):
    desk, times = fato.space.desk, []
    wound = next(each for each in desk.journal.gauge_history("pg0") if isinstance(each.event, GaugeMoved))

    for _ in range(RUNS):
        desk.go_to(ToJournal(entry=wound.id))
        settle()
        fato.page.view.correction.open(wound)
        fato.type("9")
        times.append(milliseconds(lambda: _key(fato, Qt.Key.Key_Return)))
        assert desk.to_undo.events[0].entry == wound.id
        desk.travel(back=True)
    fato.press("Ctrl+1")
    slowest = max(times)
    line(
        "Correcting the oldest wound in the large campaign",
        f"{slowest:.0f} ms",
        "",
        "< 100 ms",
        holds=slowest < 100,
    )


def times_of_typing(fato, text):
    """At a typist's pace, so that the keys during which the text is stored are counted too."""

    def key(char):
        QTest.keyClicks(fato.window.focusWidget(), char)
        painted()

    times = []
    for char in text:
        time.sleep(0.03)
        times.append(milliseconds(lambda char=char: key(char)))
    return times


def _writing(fato):
    _bring_up(fato.window)
    fato.table.setFocus()
    fato.select_first_row()
    fato.switch_roll_to("Test")
    for _ in range(10):
        fato.roll()
    fato.write_esito()
    assert fato.is_writing_esito
    fato.paste(POST * 3)
    times = times_of_typing(fato, "La porta si apre piano, e nessuno si volta. " * 6)
    line(
        "A key in the large campaign's Esito, p95",
        f"{p95(times):.1f} ms",
        "",
        "< 16 ms",
        holds=p95(times) < 16,
    )
    fato.press("Esc F2")
    notes = fato.page.sheet.form.fields["notes"]
    fato.fill(notes, "")
    opening = milliseconds(lambda: (notes.insertPlainText("| Lupo | 1d6*2 | morde |\n" * 4000), painted()))
    slowest = max(opening, *times_of_typing(fato, "e poi tace. " * 8))
    line(
        "100 KB of notes: filling, or the slowest key",
        f"{slowest:.0f} ms",
        "",
        "< 100 ms",
        holds=slowest < 100,
    )
    fato.press("Ctrl+K")
    QTest.qWait(1500)

    def search(text):
        fato.form.search.fill(text)
        fato.form.search.edited.emit()
        fato.form.search_journal()
        painted()

    queries = ("eroe 7 critico", "oste", "ost", "parola che manca")
    slowest = max(map(median, interleaved([lambda text=text: search(text) for text in queries], 15)))
    line(
        "Searching everywhere in the large campaign", f"{slowest:.0f} ms", "", "< 100 ms", holds=slowest < 100
    )
    fato.press("Esc")


def syncing(folder):
    """What a commit that is sure through a power cut costs over one that may be rolled back."""
    games = [Game.with_party(folder / f"{level}.fato") for level in ("FULL", "EXTRA")]
    games[0].file._connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = OFF")
    full, extra = map(
        median, interleaved([lambda game=game: game.heal("ilvara", 1) for game in games], STEPS)
    )
    line(
        "A commit with synchronous=EXTRA, against FULL",
        f"{extra:.1f} ms",
        f"{full:.1f} ms",
        "< 16 ms",
        holds=extra < 16,
    )
    for game in games:
        game.file.close()


def _search(fato):
    fato.space.show_page("journal")

    def search(text):
        fato.page.search.fill(text)
        fato.page.search.edited.emit()
        painted()

    queries = ("eroe 7 critico", "danni", "parola che manca")
    slowest = max(map(median, interleaved([lambda text=text: search(text) for text in queries], 15)))
    line("Searching the large Diario", f"{slowest:.0f} ms", "", "< 100 ms", holds=slowest < 100)


def endurance(path, count):
    fato = open_window(path)

    def play(actions):
        for _ in range(actions // 10):
            fato.type("d1\nc1\nntq")
            fato.press("Left Right Ctrl+Z E Esc")
        fato.press("Home")
        settle()
        return len(QApplication.allWidgets()), len(fato.window.findChildren(QObject))

    before, after = play(200), play(count)
    figures = (f"{widgets} widgets, {items} objects" for widgets, items in (after, before))
    line(f"After {count:,} actions", *figures, "no more", holds=all(map(int.__le__, after, before)))
    fato.quit()
