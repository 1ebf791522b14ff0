"""Build the self-contained bundle for this system, and its installers, into dist/."""

import platform
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path
from string import Template

from bootstrap import QT_LIBRARIES, WINDOW_LIBRARIES
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from fato_desk import APP_ID, APP_NAME, REVERSE_DNS_ID, __version__

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parent / "build", HERE.parent / "dist"
SVG = HERE.parent / "resources" / "icons" / f"{APP_ID}.svg"
NAMES = {"id": APP_ID, "name": APP_NAME, "dns_id": REVERSE_DNS_ID, "version": __version__}
RELEASE = f"{APP_ID}-{__version__}-{platform.system().lower()}-{platform.machine().lower()}"


def run(*command):
    subprocess.run([str(word) for word in command], check=True)


def draw_icon(path, size):
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    path.parent.mkdir(parents=True, exist_ok=True)
    if not image.save(str(path)):
        sys.exit(f"Could not write {path}")


def fill_in(template, target, **facts):
    target.parent.mkdir(parents=True, exist_ok=True)
    text = Template((HERE / template).read_text(encoding="utf-8")).substitute(NAMES, **facts)
    target.write_text(text, encoding="utf-8", newline="\n")


def desktop_files(share):
    fill_in("linux/app.desktop", share / "applications" / f"{REVERSE_DNS_ID}.desktop")
    fill_in("linux/metainfo.xml", share / "metainfo" / f"{REVERSE_DNS_ID}.metainfo.xml", today=date.today())
    fill_in("linux/mime.xml", share / "mime" / "packages" / f"{REVERSE_DNS_ID}.xml")
    for size in (48, 128, 256):
        draw_icon(share / "icons" / "hicolor" / f"{size}x{size}" / "apps" / f"{REVERSE_DNS_ID}.png", size)


def linux():
    shutil.make_archive(DIST / RELEASE, "gztar", DIST, APP_ID)
    if not shutil.which("dpkg-deb"):
        print("There is no dpkg-deb here, so no .deb was made.")
        return
    shutil.rmtree(root := BUILD / "deb", ignore_errors=True)
    shutil.copytree(DIST / APP_ID, root / "opt" / APP_ID, symlinks=True)
    (root / "usr" / "bin").mkdir(parents=True)
    (root / "usr" / "bin" / APP_ID).symlink_to(f"/opt/{APP_ID}/{APP_ID}")
    desktop_files(root / "usr" / "share")
    libraries = (QT_LIBRARIES | WINDOW_LIBRARIES).items()
    fill_in(
        "linux/control",
        root / "DEBIAN" / "control",
        architecture=subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip(),
        glibc=platform.libc_ver()[1],
        depends=", ".join(
            name for file, name in libraries if not (DIST / APP_ID / "_internal" / file).exists()
        ),
        kilobytes=sum(each.lstat().st_size for each in root.rglob("*")) // 1024,
    )
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, DIST)


def windows():
    shutil.make_archive(DIST / RELEASE, "zip", DIST, APP_ID)
    facts = NAMES | {"release": RELEASE}
    lines = [f'!define {name.upper()} "{value}"' for name, value in facts.items()]
    lines.append(r'!include /CHARSET=UTF8 "..\packaging\windows\installer.nsi"')
    (script := BUILD / "installer.nsi").write_text("\n".join(lines), encoding="utf-8")
    if maker := shutil.which("makensis") or shutil.which("makensis", path=r"C:\Program Files (x86)\NSIS"):
        run(maker, "-V2", script)
    else:
        print(f"There is no NSIS here. For the installer, run makensis on {script}, on any system.")


def macos():
    run("ditto", "-c", "-k", "--keepParent", DIST / f"{APP_NAME}.app", DIST / f"{RELEASE}.zip")


def main():
    draw_icon(BUILD / f"{APP_ID}.ico", 256)
    draw_icon(BUILD / f"{APP_ID}.icns", 512)
    folders = ("--workpath", BUILD, "--distpath", DIST)
    run(sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", *folders, HERE / f"{APP_ID}.spec")
    shutil.copy(BUILD / "THIRD-PARTY-NOTICES.txt", DIST / APP_ID)
    {"linux": linux, "win32": windows, "darwin": macos}[sys.platform]()
    print("In dist:", *sorted(each.name for each in DIST.iterdir()), sep="\n  ")


if __name__ == "__main__":
    main()
