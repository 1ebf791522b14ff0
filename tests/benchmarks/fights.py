"""The forecast of a fight, beside a bare NumPy loop that plays the same fight with no actions."""

import statistics
import subprocess
import sys
import time
from fractions import Fraction
from functools import partial
from itertools import pairwise

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest

from fato_desk.campaign.model.conduct import Defence
from fato_desk.campaign.model.quest_records import Cast, Exit, Quest, Scene
from fato_desk.campaign.quests import casting, prep
from fato_desk.forecast import fight, quest, retuning, spread, tuning
from fato_desk.forecast.lineup import USUAL, Draw, squads_of
from fato_desk.forecast.tactics import Tactic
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
    """Each combatant is one row of runs, and each blow is one look-up in 3,750 equally likely ones."""
    luck, dice = np.random.default_rng(1), np.arange(1, 7, dtype=np.int16)
    dealt, suffered = (
        np.pad(np.repeat(each, hits), (0, 6 * (625 - hits))) for each, hits in ((dice + 1, 328), (dice, 297))
    )
    party = np.repeat(np.array([[18], [16], [14], [15]], np.int16), RUNS, axis=1)
    foes, won = np.full((5, RUNS), 14, np.int16), 0
    while size := party.shape[1]:
        for blow in dealt.take(luck.integers(3750, size=(4, size), dtype=np.uint16)) * (party > 0):
            for foe in foes:
                landed = blow * (foe > 0)
                foe -= landed
                blow -= landed
        for blow in suffered.take(luck.integers(3750, size=(5, size), dtype=np.uint16)) * (foes > 0):
            up = party > 0
            rank = (luck.random(size, np.float32) * up.sum(axis=0, dtype=np.int8)).astype(np.int8)
            for member, stands in zip(party, up, strict=True):
                member -= blow * (stands & (rank == 0))
                rank -= stands
        foes_stand = (foes > 0).any(axis=0)
        won += size - np.count_nonzero(foes_stand)
        going = np.flatnonzero(foes_stand & (party > 0).any(axis=0))
        party, foes = party.take(going, axis=1), foes.take(going, axis=1)
    return won / RUNS


def at_the_limits():
    from tests.benchmarks.probe import peak_megabytes

    party = [bearing(pg(f"pg{n}", 12 + n, f"1d6+{n % 4}"), RAGE, BLEEDING) for n in range(30)]
    foes = [png(f"foe{n}", 10 + n, f"1d8+{n % 3}", protection=n % 3) for n in range(30)]
    fight.estimate(facing(party, foes, Tactic(with_attack=(FENDENTE,))), 1_000_000)
    print(peak_megabytes())


def computing():
    _posta, _carica, guardingo, botta, _affondo = KNOWN_ACTIONS
    plain = facing(PARTY, [BANDIT] * 5)
    assert abs(bare_loop() - fight.estimate(plain).win) < 0.01, "they must play the same fight"
    busy = facing(
        [bearing(PARTY[0], BLEEDING), bearing(PARTY[1], RAGE), *PARTY[2:]],
        [bearing(BANDIT, BLEEDING), *[BANDIT] * 4],
        Tactic(None, (FENDENTE, botta), Defence.BETTER, (guardingo,)),
    )
    usual = replace(facing(PARTY, [BANDIT] * 5, Tactic(with_attack=(botta,))), usual=USUAL)
    cases = {"no tactic": (plain, 2), "the usual fight": (usual, 3), "tactics and effects": (busy, 5)}
    times = interleaved([bare_loop, *(partial(fight.estimate, each) for each, _target in cases.values())], 21)
    floor, *others = map(statistics.median, times)
    for (what, (_lineup, target)), taken in zip(cases.items(), others, strict=True):
        figures = f"{taken:.0f} ms, {taken / floor:.2f}×", f"{floor:.0f} ms", f"≤ {target}×"
        line(f"20,000 fights of 4 against 5, {what}", *figures, holds=taken <= target * floor)
    heading("What", "Measured", "Target", "Holds")
    (squad,) = squads_of(plain)
    copies = [
        tuning.adjusted(plain, [tuning.Adjustment(squad.sheet.id, tuning.Dial.COPIES, n)])
        for n in range(1, 7)
    ]
    measure("The chart over 1 to 6 copies", 1000, lambda: list(tuning.compare(copies)), 5)
    twelve = facing(
        [pg(f"pg{n}", 12 + n, f"1d6+{n % 3}") for n in range(12)], [BANDIT] * 5, Tactic(with_attack=(botta,))
    )
    twelve = replace(twelve, usual=USUAL, draw=Draw.of(4, 12))
    measure(
        "The whole range, for any 4 of 12", 1500, lambda: list(spread.of(twelve, fight.estimate(twelve))), 5
    )
    horde = facing(PARTY * 2, [BANDIT] * 20, Tactic(with_attack=(botta,)))
    measure("8 against 20", 2000, lambda: list(fight.answers(horde)), 5)
    measure("Line-ups for a wanted risk", 2000, lambda: tuning.propose(plain, Fraction(1, 4)), 5)


def quests():
    parts = []
    for n in range(10):
        exits = (written.if_passed(f"{n}b", str(n + 2)), Exit("", to=str(n + 1))) if n in (1, 4) else ()
        parts.append(written.scene(str(n), *exits, cast=(Cast("bandit", 3),) if n in (2, 5, 9) else ()))
        parts += [written.check(f"{n}{k}", str(n), 1, "1d2") for k in "ab"]

    def route():
        return written.itinerary([*PARTY, BANDIT], *parts)

    measure("A quest of 10 scenes, 20 Tests and 3 fights", 1000, lambda: list(quest.answers(route())), 5)
    for scenes in (40, 80):
        looping = written.itinerary([*PARTY, BANDIT], *with_loops(scenes))
        search = partial(retuning.search, looping, retuning.Goal.THROUGH, Fraction(7, 10))
        measure(
            f"Proposed CDs for {scenes} scenes with loops",
            125 * scenes,
            lambda search=search: list(search()),
            3,
        )


def with_loops(scenes):
    """Each scene has a Test. Failing every third leads back two scenes, and every tenth has a fight."""
    for n in range(scenes):
        exits = (written.if_failed(f"t{n}", str(n - 2)),) if n % 3 == 2 else ()
        yield written.scene(str(n), *exits, cast=(Cast("bandit", 2),) if n % 10 == 9 else (), rest=n % 5 == 0)
        yield written.check(f"t{n}", str(n), 2, "1d2")


def large_map(window):
    def write(draft):
        prep.add(draft, Quest("large", "Large"))
        for n in range(200):
            ways = (Exit(str(k), to=str(to % 200)) for k, to in enumerate((n + 1, n + 3, n // 2, 199)))
            prep.add(draft, Scene(str(n), f"Scene {n}", "large", exits=tuple(ways)))

    def show():
        window.workspace.go_to(ToPrep("0"))
        painted()

    window.workspace.desk.run(write)
    measure("A map of 200 scenes with four exits each", 1000, show, 1)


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
    large_map(window)
    window.close()
    for what, times, target in (("the verdict painted", firsts, 100), ("longest input stall", stalls, 50)):
        figures = f"{statistics.median(times):.0f} ms, at worst {max(times):.0f}", f"{target} ms"
        line(f"A change of copies: {what}", *figures, holds=max(times) <= target)


def memory():
    code = "from tests.benchmarks.fights import at_the_limits; at_the_limits()"
    peak = float(subprocess.run([sys.executable, "-c", code], check=True, capture_output=True).stdout)
    line("Memory for 1,000,000 fights of 60 combatants", f"{peak:.0f} MB", "300 MB", holds=peak < 300)
