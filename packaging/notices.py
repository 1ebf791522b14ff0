"""The licences of what a bundle really holds, in one file."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent
QT = """\
Qt, PySide6 and Shiboken6 are by The Qt Company and other contributors, and are used under the GNU LGPL,
version 3, whose text follows. They are separate, unmodified libraries here, and you may replace them.
Their source is at https://download.qt.io/official_releases/ and the notices of the code that comes with
Qt, ICU included, are at https://doc.qt.io/qt-6/licenses-used-in-qt.html"""


def _text(path):
    return Path(path).read_text(encoding="utf-8", errors="replace")


def _packages(sources):
    for package in sorted(metadata.distributions(), key=lambda each: each.name.lower()):
        files = package.files or []
        if package.name != "fato-desk" and sources & {str(file.locate()) for file in files}:
            licences = [file for file in files if re.search("licen[sc]e|copying|notice", file.name, re.I)]
            stated = package.metadata.get("License-Expression") or package.metadata.get("License", "")
            texts = [_text(file.locate()) for file in licences if file.parts[0].endswith(".dist-info")]
            yield f"{package.name} {package.version}", "\n\n".join(texts) or stated


def _system_libraries(sources):
    libraries = [
        Path(each).name for each in sources if each.startswith(("/lib", "/usr/lib")) and ".so" in each
    ]
    if libraries and shutil.which("dpkg"):
        owners = subprocess.run(["dpkg", "-S", *libraries], capture_output=True, text=True).stdout
        for package in sorted({line.partition(":")[0] for line in owners.splitlines()}):
            if (notice := Path("/usr/share/doc", package, "copyright")).exists():
                yield package, _text(notice)


def write_notices(folder, sources):
    sources = set(filter(None, sources))
    places = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt"))
    sections = [
        (f"Python {sysconfig.get_python_version()}", _text(next(filter(Path.exists, places)))),
        ("The Inter typeface", _text(HERE.parent / "resources" / "fonts" / "LICENSE.txt")),
        ("The Lucide icons", _text(HERE.parent / "resources" / "icons" / "LICENSE.txt")),
        *_packages(sources),
        *_system_libraries(sources),
        ("Qt", QT),
        *((each.stem, _text(each)) for each in sorted((HERE / "licences").iterdir())),
    ]
    path = folder / "THIRD-PARTY-NOTICES.txt"
    path.write_text("".join(f"{'=' * 79}\n{name}\n\n{text}\n\n" for name, text in sections), encoding="utf-8")
    return path
