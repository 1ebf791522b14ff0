"""Where things are on disk."""

import re
import sys
import zlib
from pathlib import Path

import platformdirs

from fato_desk import APP_ID, APP_NAME

SUFFIX = ".fato"


def resource(*parts: str) -> Path:
    """A shipped file: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    root = package if (package / "resources").is_dir() else package.parent
    return root.joinpath("resources", *parts)


def manual(name: str) -> Path:
    """Return a page of the manual, which is shipped beside the resources."""
    return resource().parent / "docs" / name


def legal_stem(name: str) -> str:
    """A file name for it that every system accepts."""
    stem = re.sub(r'[<>:"/\\|?*]', "-", name).encode()[:180].decode(errors="ignore").strip(". ")
    reserved = not stem or re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem, re.IGNORECASE)
    return f"_{stem}" if reserved else stem


def _app_data() -> Path:
    return platformdirs.user_data_path(APP_ID, appauthor=False)


def data_folder(system: str = sys.platform) -> Path:
    """On Windows, not in AppData: Microsoft Store's Python writes to a copy of that, which goes with it."""
    return Path.home() / APP_NAME if system == "win32" else _app_data()


def campaigns_folder() -> Path:
    return data_folder() / "campaigns"


def backups_folder() -> Path:
    return campaigns_folder().with_name("backups")


def with_former(folder: Path) -> list[Path]:
    """One of our folders and, where it differs, the one in AppData that earlier versions wrote to."""
    return list(dict.fromkeys([folder, _app_data() / folder.name]))


def own_name(campaign: Path) -> str:
    """For what is kept about a campaign away from it. It follows the file's path."""
    return f"{campaign.stem[:40]}-{zlib.crc32(bytes(campaign.resolve())):08x}"


def typed_text_file(campaign: Path) -> Path:
    return campaigns_folder().with_name("unfinished") / f"{own_name(campaign)}.json"


def settings_file() -> Path:
    return platformdirs.user_config_path(APP_ID, appauthor=False) / "settings.json"


def log_file() -> Path:
    return platformdirs.user_log_path(APP_ID, appauthor=False) / "fato-desk.log"
