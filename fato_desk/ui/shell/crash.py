"""The log, and what becomes of an unexpected error."""

import logging
import sys
from contextlib import suppress
from types import TracebackType

from fato_desk import paths

log = logging.getLogger("fato_desk")

_LONGEST_LOG = 1_000_000


def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    from fato_desk.ui.shell import crash_dialog

    log.error("Unexpected error", exc_info=(kind, error, trace))
    crash_dialog.show(error)


def install() -> None:
    log.addHandler(logging.StreamHandler())
    with suppress(OSError):  # having nowhere to log is no reason not to start
        (file := paths.log_file()).parent.mkdir(parents=True, exist_ok=True)
        handler = logging.FileHandler(
            file, "w" if file.exists() and file.stat().st_size > _LONGEST_LOG else "a", "utf-8"
        )
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        log.addHandler(handler)
    sys.excepthook = report
