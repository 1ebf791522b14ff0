"""Set Fato Desk up in .venv, then use it: bootstrap.py run|test|lint|bundle|benchmark [arguments]."""

import ctypes
import hashlib
import importlib.util
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
CONSTRAINTS = Path("packaging", "constraints.txt")
TOOLS = {
    "test": ("-m", "pytest"),
    "bundle": ("packaging/bundle.py",),
    "benchmark": ("-m", "tests.benchmarks"),
}

# The systems that Qt is built for: the pinned version, and the oldest that pyproject.toml allows.
PINNED_NEEDS = {"macOS": (14, 0), "glibc": (2, 34)}
OLDEST_NEEDS = {"macOS": (12, 0), "glibc": (2, 28)}

# What Qt loads on Linux, and the Debian package that holds it.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
WINDOW_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def call(*command: object) -> int:
    return subprocess.call([str(word) for word in command], cwd=ROOT)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages(libraries: dict) -> None:
    missing = {library: package for library, package in libraries.items() if not loads(library)}
    if not PYTHON.exists() and importlib.util.find_spec("ensurepip") is None:
        missing["ensurepip"] = f"python3.{sys.version_info.minor}-venv"
    if not missing:
        return
    if not shutil.which("apt-get"):
        print(f"Qt may not start without these system libraries: {', '.join(missing)}", file=sys.stderr)
        return
    install = ["apt-get", "install", "-y", *missing.values()]
    as_root = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if not as_root or (shutil.which("sudo") and call(*as_root, "true") == 0):
        call(*as_root, "apt-get", "update")
        if call(*as_root, *install) == 0:
            return
    command = "sudo apt-get update && sudo " + " ".join(install)
    sys.exit(f"Some system packages are missing. Run this, then try again:\n  {command}")


def suits_the_pins(system: str, version: str) -> bool:
    if system not in PINNED_NEEDS:
        return True
    numbers = (*map(int, version.split(".")), 0)
    if numbers < OLDEST_NEEDS[system]:
        least = ".".join(map(str, OLDEST_NEEDS[system]))
        sys.exit(f"Fato Desk needs {system} {least} or newer, as Qt does. This computer has {version}.")
    return numbers >= PINNED_NEEDS[system]


def pip_install(*arguments: object) -> str:
    """Return pip's complaint, if any. It takes wheels only, since users have no compiler."""
    command = (
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--only-binary=:all:",
    )
    done = subprocess.run(
        [str(word) for word in (*command, *arguments)],
        cwd=ROOT,
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
    )
    return (done.stderr or "pip failed.") if done.returncode else ""


def cause_of(complaint: str) -> str:
    if re.search("Retrying|ConnectionError|ProxyError|SSLError|timed out", complaint):
        return "The libraries could not be fetched. Check the network, then run the same command again."
    if missing := re.search(r"No matching distribution found for ([\w.-]+)|conflict", complaint):
        return (
            f"There is no ready-made {missing[1] or 'set of libraries'} for Python "
            f"{platform.python_version()} on {platform.system()} {platform.machine()}. "
            "Use another Python from 3.11 on, or the installer."
        )
    return "Setting up failed: the cause is above."


def made_by_another_python() -> bool:
    settings, version = VENV / "pyvenv.cfg", "{}.{}.".format(*sys.version_info)
    return settings.exists() and f"= {version}" not in settings.read_text(errors="replace")


def install_project(target: str) -> None:
    """Install unless this very recipe already is, so that later starts need no network."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + (ROOT / CONSTRAINTS).read_bytes() + bytes(ROOT)
    digest = hashlib.sha256(recipe).hexdigest()
    stamp = VENV / "installed.txt"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() in (f"{digest} {target}", f"{digest} .[dev]"):
        return
    system = ("macOS", platform.mac_ver()[0]) if sys.platform == "darwin" else platform.libc_ver()
    takes_pins = suits_the_pins(*system)
    print("Setting up Fato Desk. This needs the network, once.", flush=True)
    if call(sys.executable, "-m", "venv", *["--clear"] * made_by_another_python(), VENV):
        sys.exit("Setting up failed: the cause is above.")
    if not takes_pins or pip_install("-c", CONSTRAINTS, "-e", target):
        print("The tested versions do not install here, so the newest that do are tried.", flush=True)
        if complaint := pip_install("-e", target):
            sys.exit(f"{complaint}\n{cause_of(complaint)}")
    call(PYTHON, "-m", "compileall", "-q", "fato_desk")  # as pip does for the libraries
    stamp.write_text(f"{digest} {target}")


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python deserves a sentence
        sys.exit("Fato Desk needs Python 3.11 or newer.")
    if not arguments or arguments[0] not in ("run", "lint", *TOOLS):
        print(__doc__, file=sys.stderr)
        return 2
    command, *rest = arguments
    if sys.platform == "linux":
        install_system_packages(QT_LIBRARIES | (WINDOW_LIBRARIES if command not in ("test", "lint") else {}))
    install_project("." if command == "run" else ".[dev]")
    if command == "run":
        # From the caller's folder, so that a relative FILE.fato means what they typed.
        return subprocess.call([str(PYTHON), "-m", "fato_desk", *rest])
    if command in TOOLS:
        return call(PYTHON, *TOOLS[command], *rest)
    checks = [("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",)]
    return max(abs(call(SCRIPTS / tool, *flags)) for tool, *flags in checks)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
