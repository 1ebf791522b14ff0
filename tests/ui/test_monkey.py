"""For a longer run: FATO_MONKEY_SEEDS=0-99 FATO_MONKEY_STEPS=500. Seeds may also be listed, as 7 or 7,12."""

import os
import re

import pytest

from tests.ui.monkey import Monkey

WIDE, NARROW = (1366, 680), (640, 680)
SETTINGS = [("en", WIDE), ("it", NARROW), ("it", WIDE), ("en", NARROW)]
STEPS = int(os.environ.get("FATO_MONKEY_STEPS", "80"))


def seeds():
    for part in os.environ.get("FATO_MONKEY_SEEDS", "0-2,11").split(","):
        first, _, last = part.partition("-")
        yield from range(int(first), int(last or first) + 1)


@pytest.mark.parametrize("seed", list(seeds()))
def test_random_play_raises_nothing_loses_nothing_and_can_all_be_undone(
    fato, tmp_path, qtlog, pytestconfig, seed
):
    harmless = pytestconfig.getini("qt_log_ignore")

    def warnings():
        said = (each.message for each in qtlog.records if each.log_type_name not in ("DEBUG", "INFO"))
        return [text for text in said if not any(re.search(pattern, text) for pattern in harmless)]

    Monkey(fato, tmp_path, warnings, seed, *SETTINGS[seed % len(SETTINGS)]).play(STEPS)
