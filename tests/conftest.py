import os
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# On Windows that platform knows no system fonts, and warns unless it is shown some.
os.environ["QT_QPA_FONTDIR"] = str(Path(__file__).parents[1] / "resources" / "fonts")

import pytest
from hypothesis import HealthCheck, settings

from fato_desk import paths
from fato_desk.wording.language import set_language
from tests.game import Game

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def throwaway_home(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "campaigns_folder", lambda: tmp_path / "home" / "campaigns")
    monkeypatch.setattr(paths, "_app_data", lambda: tmp_path / "app data")
    monkeypatch.setattr(paths, "settings_file", lambda: tmp_path / "home" / "settings.json")
    monkeypatch.setattr(paths, "log_file", lambda: tmp_path / "home" / "log.txt")
    set_language("en")


@pytest.fixture
def game(tmp_path):
    """The sample party and a Brigante, with no giocata yet."""
    game = Game.with_party(tmp_path / "game.fato")
    yield game
    game.file.close()


@pytest.fixture
def fight(game):
    """A giocata of Dorrek, Ilvara and Teodrin, at Dorrek's turn."""
    game.start()
    return game
