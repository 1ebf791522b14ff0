"""The command line. Qt is loaded only to open the window."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from fato_desk import APP_ID, __version__
from fato_desk.cli.common import Parser
from fato_desk.rules.refusal import Refusal

# Each command's module and function, which takes the arguments after its name.
COMMANDS = {
    "odds": ("odds", "main"),
    "duel": ("duel", "main"),
    "forecast": ("forecast", "main"),
    "import": ("files", "import_"),
    "export": ("files", "export"),
    "chat": ("files", "chat"),
}


def _open_window(arguments: Sequence[str]) -> int:
    parser = Parser("", f"Open the Fato's desk. Other commands, each with its --help: {', '.join(COMMANDS)}.")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("file", nargs="?", type=Path, metavar="FILE.fato", help="the campaign to open")
    start.add_argument("--demo", action="store_true", help="open a throwaway campaign in mid-fight")
    parser.add_argument("--version", action="version", version=f"{APP_ID} {__version__}")
    given = parser.read(arguments)
    gc.disable()  # until the window is up: starting makes much to look through, and no garbage
    from fato_desk.ui.app import run

    return run(given.file, demo=given.demo, language=given.lang)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or NumPy spins up a thread for each core
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old console cannot show every name
    if not arguments or arguments[0] not in COMMANDS:
        return _open_window(arguments)
    try:
        module, function = COMMANDS[arguments[0]]
        return int(getattr(import_module(f"fato_desk.cli.{module}"), function)(arguments[1:]))
    except Refusal as refusal:
        from fato_desk.wording.refusals import explain

        print(f"{APP_ID}: {explain(refusal)}", file=sys.stderr)
        return 1
