"""The licences of others' work that ship with the app."""

from pathlib import Path

from fato_desk import paths


def shipped() -> dict[str, Path]:
    """By the name of what each covers, Qt first. A bundle adds a file for the libraries that it holds."""
    files = {each.stem: each for each in sorted(paths.resource("notices").glob("*.txt"))}
    drawn = {
        "Inter": paths.resource("fonts", "LICENSE.txt"),
        "Lucide": paths.resource("icons", "LICENSE.txt"),
    }
    return {"Qt": files["Qt"], **drawn, **files}
