"""Measuring, and the table's rows."""

import statistics
import time

from PySide6.QtWidgets import QApplication

RUNS = 21


def milliseconds(action):
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def painted():
    for _ in range(3):  # a chart's scene schedules the paint, and the next round makes it
        QApplication.processEvents()


def interleaved(actions, runs):
    """Each action's times, taken in turns so that a slow moment of the machine hits them all."""
    return list(zip(*([milliseconds(action) for action in actions] for _ in range(runs)), strict=True))


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


def heading(*columns):
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def line(*cells, holds):
    print(f"| {' | '.join(cells)} | {'yes' if holds else '**no**'} |", flush=True)


def measure(what, target, action, runs=RUNS):
    median = statistics.median(interleaved([action], runs)[0])
    line(what, f"{median:.1f} ms", f"{target} ms", holds=median <= target)


def beside(what, usual, large, unit="ms"):
    """The large campaign may take a quarter more than the usual one."""
    holds = large <= usual * 1.25
    figures = f"{large:.1f} {unit}, {large / usual:.2f}×", f"{usual:.1f} {unit}"
    line(f"{what}, large", *figures, "≤ 1.25×", holds=holds)
