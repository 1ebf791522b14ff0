"""The licences of the libraries that a bundle really holds, to join those in resources/notices."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from fato_desk import notices


def _text(path):
    return Path(path).read_text(encoding="utf-8", errors="replace")


def _python():
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    found = [file for folder in folders for file in sorted(Path(folder).glob("LICENSE*"))]
    if not found:
        sys.exit(
            f"A bundle must carry Python's licence, and there is no LICENSE file in {' or '.join(folders)}"
        )
    return f"Python {sysconfig.get_python_version()}", _text(found[0])


def _crates(files):
    """A library written in Rust lists what is compiled into it."""
    for file in files:
        for part in json.loads(_text(file.locate()))["components"] if file.match("*.cyclonedx.json") else ():
            if part.get("scope") != "excluded":
                licence = ", ".join(each["expression"] for each in part["licenses"])
                authors = re.sub(" *<.*?>", "", part.get("author", "its authors"))
                yield f"{part['name']} {part['version']}, copyright {authors}: {licence}"


def _packages(sources):
    for package in sorted(metadata.distributions(), key=lambda each: each.name.lower()):
        files = package.files or []
        if package.name != "fato-desk" and sources & {str(file.locate()) for file in files}:
            about = [file for file in files if file.parts[0].endswith(".dist-info")]
            licences = [file for file in about if re.search("licen[sc]e|copying|notice", file.name, re.I)]
            stated = package.metadata.get("License-Expression") or package.metadata.get("License", "")
            yield (
                f"{package.name} {package.version}",
                "\n\n".join(_text(each.locate()) for each in licences) or stated,
            )
            if crates := list(_crates(about)):
                texts = "The texts of these licences are in Apache-2.0 and at the end of Code inside Qt."
                yield f"Inside {package.name}", "\n".join([*crates, "", texts])


def _system_libraries(sources):
    libraries = [
        Path(each).name for each in sources if each.startswith(("/lib", "/usr/lib")) and ".so" in each
    ]
    if libraries and shutil.which("dpkg"):
        owners = subprocess.run(["dpkg", "-S", *libraries], capture_output=True, text=True).stdout
        for package in sorted({line.partition(":")[0] for line in owners.splitlines()}):
            if (notice := Path("/usr/share/doc", package, "copyright")).exists():
                yield package, _text(notice)


def _write(path, sections):
    path.write_text("".join(f"{'=' * 60}\n{name}\n\n{text}\n\n" for name, text in sections), encoding="utf-8")
    return path


def write_notices(folder, sources):
    """One file for the About form, with what only the bundle holds, and one with everything."""
    sources = set(filter(None, sources))
    bundled = [_python(), *_packages(sources), *_system_libraries(sources)]
    shipped = [(name, _text(path)) for name, path in notices.shipped().items()]
    return (
        _write(folder / "Python and libraries.txt", bundled),
        _write(folder / "THIRD-PARTY-NOTICES.txt", [*shipped, *bundled]),
    )
