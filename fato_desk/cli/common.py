"""What the commands share."""

import argparse
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NoReturn

from fato_desk import APP_ID
from fato_desk.wording.figures import is_readable, percent
from fato_desk.wording.language import LANGUAGES, set_language, system_language

Rows = list[tuple[str, Fraction]]


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str) -> None:
        super().__init__(f"{APP_ID} {command}".strip(), description=description, allow_abbrev=False)
        self.add_argument("--lang", choices=LANGUAGES, help="default: the system's")

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {' '.join(message.split())}\n")

    def read(self, arguments: Sequence[str]) -> argparse.Namespace:
        # The window and the docs print a true minus sign, and people paste it.
        given = self.parse_args([re.sub(r"(^|=)−(?=\d+$)", r"\1-", argument) for argument in arguments])
        set_language(given.lang or system_language())
        return given


def table(rows: Rows) -> str:
    width = max(len(label) for label, _chance in rows)
    lines = (
        f"{label:<{width}}  {percent(chance):>6}  {chance if is_readable(chance) else ''}"
        for label, chance in rows
    )
    return "\n".join(line.rstrip() for line in lines)
