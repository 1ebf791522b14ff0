"""Where things are on disk."""

from pathlib import Path

import platformdirs

from fato_desk import APP_ID

SUFFIX = ".fato"


def resource(*parts: str) -> Path:
    """A shipped file: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    root = package if (package / "resources").is_dir() else package.parent
    return root.joinpath("resources", *parts)


def campaigns_folder() -> Path:
    return platformdirs.user_data_path(APP_ID, appauthor=False) / "campaigns"


def settings_file() -> Path:
    return platformdirs.user_config_path(APP_ID, appauthor=False) / "settings.json"


def log_file() -> Path:
    return platformdirs.user_log_path(APP_ID, appauthor=False) / "fato-desk.log"
