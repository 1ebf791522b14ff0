"""Measure speed: packaging/bootstrap.py benchmark [launch|actions|endurance|prep|story|forecasts|text]...

It is no test, and never fails on a time. It uses the display if there is one, and throwaway settings.
"""

import compileall
import os
import shutil
import sys
import tempfile
from pathlib import Path

import fato_desk
from fato_desk.ui.app import make_application
from tests.benchmarks import campaigns, fights, long_text, prep, story, table, timing


def main(folder, wanted):
    # The launches are processes of their own, so the folders are set where they see them too.
    homes = ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME")
    os.environ.setdefault("XAUTHORITY", str(Path.home() / ".Xauthority"))
    os.environ.update(dict.fromkeys(homes, str(folder)))
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    compileall.compile_dir(Path(fato_desk.__file__).parent, quiet=1)  # as installing does
    app = make_application()
    both = [Path(shutil.copy(campaigns.campaign(times), folder)) for times in (1, 10)]
    sizes = " and ".join(f"{path.stat().st_size / 1e6:.0f} MB" for path in both)
    print(f"Qt platform {app.platformName()}, {os.cpu_count()} cores, campaigns of {sizes}")
    timing.heading("What", "Measured", "Floor", "Target", "Holds")
    if "launch" in wanted:
        table.launches(both, int(os.environ.get("LAUNCHES", "15")))
    if "actions" in wanted:
        table.actions(both)
        table.syncing(folder)
    if "endurance" in wanted:
        table.endurance(both[0], 10_000)
    if "prep" in wanted:
        timing.heading("What", "Measured", "Target", "Holds")
        prep.charts(folder)
        prep.files(folder)
    if "story" in wanted:
        story.pages(folder)
    if "forecasts" in wanted:
        timing.heading("What", "Measured", "Floor", "Target", "Holds")
        fights.computing()
        fights.quests()
        fights.in_the_window()
        fights.memory()
    if "text" in wanted:
        long_text.growth()


if __name__ == "__main__":
    campaigns.FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=campaigns.FOLDER) as name:  # a real disk, which /tmp may not be
        main(
            Path(name),
            sys.argv[1:] or ["launch", "actions", "endurance", "prep", "story", "forecasts", "text"],
        )
