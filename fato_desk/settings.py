"""Preferences and the place to return to. None of it belongs to a campaign."""

import logging
from pathlib import Path
from typing import Annotated

import msgspec

from fato_desk import atomic, paths

log = logging.getLogger(__name__)

Side = Annotated[int, msgspec.Meta(ge=0, le=100_000)]
TEXT_SIZES = (80, 90, 100, 110, 125, 150, 175, 200)


def _is_possible(path: str) -> bool:
    """A file that is only missing may come back with its drive."""
    try:
        Path(path).stat()
    except FileNotFoundError:
        return True
    except (OSError, ValueError):
        return False
    return bool(Path(path).name)


class Settings(msgspec.Struct):
    language: str = ""  # empty follows the system
    chat_language: str = "it"
    chat_prefix: str = ""
    longest_post: Side = 0  # characters; 0 where the game sets no limit
    dice_in_lines: bool = True  # after the outcome, in the lines for the chat
    png_command: bool = False  # the chat takes `$Name$text` as a PNG's line
    longest_wait: Side = 0  # minutes, past which a player is said to be late; 0 for no limit
    recent: list[str] = []  # newest first
    page: str = "table"
    geometry: dict[int, str] = {}  # by text size, which changes what a pixel is
    size: tuple[Side, Side] | None = None  # the last one, for a text size that has no geometry yet
    panes: dict[str, list[int]] = {}  # where each divider was dragged to
    scheme: str = ""  # light or dark; empty follows the system
    text_size: int = 100  # per cent
    on_top: bool = False
    rescues: dict[str, str] = {}  # by campaign: a rescue that the Fato has not yet decided about
    upgraded_at: dict[str, int] = {}  # by campaign: its last entry then, until its secrets are decided about
    backup_trouble: str = ""  # from a quit that could not wait to say so

    @classmethod
    def load(cls) -> "Settings":
        try:
            settings = msgspec.json.decode(paths.settings_file().read_bytes(), type=cls)
        except FileNotFoundError:
            return cls()
        except (OSError, ValueError, msgspec.DecodeError):
            log.exception("The settings could not be read; using the defaults")
            return cls()
        settings.recent = list(filter(_is_possible, settings.recent))
        settings.rescues = {name: each for name, each in settings.rescues.items() if _is_possible(each)}
        return settings

    def save(self) -> None:
        file = paths.settings_file()

        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            atomic.write_bytes(file, msgspec.json.encode(self))
        except OSError:
            log.exception("The settings could not be saved")

    def remember(self, campaign: str) -> None:
        if self.recent[:1] != [campaign]:
            self.recent = [campaign, *(other for other in self.recent if other != campaign)][:8]
            self.save()
