"""The forecast of a fight, beside a bare NumPy loop that plays the same fight with no actions."""

import statistics
import subprocess
import sys
import time
from fractions import Fraction
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest

from fato_desk.campaign.model.quest_records import Cast, Exit, Scene
from fato_desk.campaign.quests import casting
from fato_desk.forecast import fight, quest, tuning
from fato_desk.forecast.lineup import squads_of
from fato_desk.forecast.tactics import Defence, Tactic
from fato_desk.rules.melee import KNOWN_ACTIONS
from fato_desk.settings import Settings
from fato_desk.ui.destinations import ToPrep
from fato_desk.ui.shell.window import FIRST_SIZE, Window
from tests.benchmarks.timing import heading, interleaved, line, measure, painted
from tests.forecast import test_quests as written
from tests.forecast.test_fights import BLEEDING, FENDENTE, RAGE, bearing, facing, pg, png

RUNS = 20_000
PARTY = [pg(f"pg{n}", vitalita, "1d6+1") for n, vitalita in enumerate((18, 16, 14, 15))]
BANDIT = png("bandit", 14, "1d6")


def bare_loop():
    luck, chance = np.random.default_rng(1), 328 / 625
    party = np.tile(np.array([18, 16, 14, 15], np.int16), (RUNS, 1))
    foes = np.full((RUNS, 5), 14, np.int16)
    won = 0
    while size := len(party):
        runs = np.arange(size)
        for member in range(4):
            hits = (party[:, member] > 0) & (luck.random(size) < chance)
            foes[runs, (foes > 0).argmax(axis=1)] -= luck.integers(2, 8, size, np.int16) * hits
        for foe in range(5):
            hits = (foes[:, foe] > 0) & (luck.random(size) >= chance)
            target = (luck.random((size, 4), np.float32) * (party > 0)).argmax(axis=1)
            party[runs, target] -= luck.integers(1, 7, size, np.int16) * hits
        beaten = (foes <= 0).all(axis=1)
        going = ~beaten & (party > 0).any(axis=1)
        won += beaten.sum()
        party, foes = party[going], foes[going]
    return won / RUNS


def at_the_limits():
    import resource

    party = [bearing(pg(f"pg{n}", 12 + n, f"1d6+{n % 4}"), RAGE, BLEEDING) for n in range(30)]
    foes = [png(f"foe{n}", 10 + n, f"1d8+{n % 3}", protection=n % 3) for n in range(30)]
    fight.estimate(facing(party, foes, Tactic(with_attack=(FENDENTE,))), 1_000_000)
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def computing():
    _posta, _carica, guardingo, botta, _affondo = KNOWN_ACTIONS
    plain = facing(PARTY, [BANDIT] * 5)
    assert abs(bare_loop() - fight.estimate(plain).win) < 0.01, "they must play the same fight"
    busy = facing(
        [bearing(PARTY[0], BLEEDING), bearing(PARTY[1], RAGE), *PARTY[2:]],
        [bearing(BANDIT, BLEEDING), *[BANDIT] * 4],
        Tactic(None, (FENDENTE, botta), Defence.BETTER, (guardingo,)),
    )
    times = interleaved(
        [bare_loop, *(lambda each=each: list(fight.refine(each)) for each in (plain, busy))], 15
    )
    floor, *others = map(statistics.median, times)
    for what, taken, target in zip(("no tactic", "tactics and effects"), others, (3, 4), strict=True):
        figures = f"{taken:.0f} ms, {taken / floor:.2f}×", f"{floor:.0f} ms", f"≤ {target}×"
        line(f"20,000 fights of 4 against 5, {what}", *figures, holds=taken <= target * floor)
    heading("What", "Measured", "Target", "Holds")
    (squad,) = squads_of(plain)
    copies = [
        tuning.adjusted(plain, [tuning.Adjustment(squad.sheet.id, tuning.Dial.COPIES, n)])
        for n in range(1, 9)
    ]
    measure("The chart over 1 to 8 copies", 1000, lambda: list(tuning.compare(copies)), 5)
    horde = facing(PARTY * 2, [BANDIT] * 20, Tactic(with_attack=(botta,)))
    measure("8 against 20", 2000, lambda: list(fight.refine(horde)), 5)
    measure("Line-ups for a wanted risk", 2000, lambda: tuning.propose(plain, Fraction(1, 4)), 5)


def quests():
    parts = []
    for n in range(10):
        exits = (written.if_passed(f"{n}b", str(n + 2)), Exit("", to=str(n + 1))) if n in (1, 4) else ()
        parts.append(written.scene(str(n), *exits, cast=(Cast("bandit", 3),) if n in (2, 5, 9) else ()))
        parts += [written.check(f"{n}{k}", str(n), 1, "1d2") for k in "ab"]

    def route():
        return written.itinerary([*PARTY, BANDIT], *parts)

    measure("A quest of 10 scenes, 20 Tests and 3 fights", 1000, lambda: list(quest.refine(route())), 5)
    measure(
        "Its CDs for a wanted chance",
        5000,
        lambda: quest.retune(route(), quest.Goal.THROUGH, Fraction(7, 10)),
        3,
    )


def in_the_window():
    window = Window(Settings(), "en")
    window.resize(FIRST_SIZE)
    window.start(None, demo=True)
    window.workspace.go_to(ToPrep("agguato"))
    page, firsts, stalls = window.workspace.page, [], []
    QTest.qWait(3000)
    for copies in (4, 6, 3, 7, 5, 20) * 2:
        ticks, old, loop, start = [], page.fight.answer, QEventLoop(), time.perf_counter()
        page.desk.run(
            lambda draft, n=copies: casting.edit_line(
                draft, draft.get(Scene, "agguato"), "brigante", copies=n
            )
        )

        def tick(ticks=ticks, old=old, loop=loop, start=start, count=len(firsts)):  # noqa: B008
            ticks.append(time.perf_counter())
            if page.fight.answer is not old and len(firsts) == count:
                painted()
                firsts.append((time.perf_counter() - start) * 1000)
            if not page.fight.is_busy and not page.outlook.job.busy:
                loop.quit()

        timer = QTimer(interval=2, timeout=tick)
        timer.start()
        loop.exec()
        timer.stop()
        stalls.append(max(later - earlier for earlier, later in pairwise([start, *ticks])) * 1000)
    window.close()
    for what, times, target in (("first painted figure", firsts, 100), ("longest input stall", stalls, 50)):
        figures = f"{statistics.median(times):.0f} ms, at worst {max(times):.0f}", f"{target} ms"
        line(f"A change of copies: {what}", *figures, holds=max(times) <= target)


def memory():
    code = "from tests.benchmarks.fights import at_the_limits; at_the_limits()"
    peak = float(subprocess.run([sys.executable, "-c", code], check=True, capture_output=True).stdout)
    line("Memory for 1,000,000 fights of 60 combatants", f"{peak:.0f} MB", "300 MB", holds=peak < 300)
