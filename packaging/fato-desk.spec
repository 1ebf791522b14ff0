# PyInstaller's recipe. bundle.py runs it, once it has drawn the icons.
# ruff: noqa: F821
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

from fato_desk import APP_ID, APP_NAME, REVERSE_DNS_ID, __version__

ROOT = Path(SPECPATH).parent
ICON = ROOT / "build" / f"{APP_ID}.{'icns' if sys.platform == 'darwin' else 'ico'}"

# pyqtgraph imports OpenGL whether or not it draws with it. Qt itself needs DBus, Xcb and Wayland on Linux.
QT_KEPT = re.compile("Core|Gui|Widgets|Svg|OpenGL|OpenGLWidgets|DBus|XcbQpa|WaylandClient")
PLUGINS_KEPT = re.compile(
    "xcb|wayland|offscreen|windows|cocoa|svg|svgicon|xdgdesktopportal|xdg-shell|adwaita|bradient"
    "|(compose|ibus)platforminputcontextplugin"
)
# Of the building machine's own libraries, those that a desktop may lack. The .deb depends on the rest.
SYSTEM_KEPT = re.compile(
    r"lib(python3|sqlite3|ffi|bz2|lzma|xkbcommon|xcb-(cursor|icccm|image|keysyms|render-util|util|xkb))[.-]"
)


def is_needed(entry):
    name, source = Path(entry[0]), entry[1]
    if "plugins" in name.parts:
        return bool(PLUGINS_KEPT.fullmatch(re.sub("^(lib)?q?", "", name.stem)))
    if "translations" in name.parts:
        return name.name == "qtbase_it.qm"
    if module := re.search(r"\b(?:lib)?Qt6?([A-Z]\w+)", name.as_posix()):
        return bool(QT_KEPT.fullmatch(module[1]))
    if sys.platform == "linux" and source.startswith(("/lib", "/usr/lib")) and name.name.startswith("lib"):
        return bool(SYSTEM_KEPT.match(name.name))
    return name.name != "opengl32sw.dll"


found = Analysis(
    [str(ROOT / "packaging" / "launcher.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(ROOT / "resources"), "fato_desk/resources"),
        (str(ROOT / "docs" / "guid?.md"), "fato_desk/docs"),
    ],
    hiddenimports=collect_submodules("fato_desk"),  # pages and commands are imported by name
    excludes=[
        *(f"PySide6.Qt{name}" for name in ("Network", "Test", "UiTools", "PrintSupport", "Xml", "DBus")),
        *("ssl", "_ssl", "_hashlib", "readline", "tkinter", "setuptools", "pytest", "hypothesis", "mypy"),
        *("pygments", "rich", "pyqtgraph.examples", "pyqtgraph.opengl", "numpy.f2py"),
    ],
)
found.binaries, found.datas = (list(filter(is_needed, each)) for each in (found.binaries, found.datas))
code = PYZ(found.pure)


def program(name, *, console):
    icon = None if sys.platform == "linux" else str(ICON)
    return EXE(code, found.scripts, name=name, console=console, icon=icon, exclude_binaries=True)


# A Windows program has either a window or a console to print to, so there the commands get their own.
programs = [program(APP_ID, console=sys.platform == "linux")]
programs += [program(f"{APP_ID}-cli", console=True)] if sys.platform == "win32" else []

sys.path.insert(0, SPECPATH)
from bootstrap import PINNED_NEEDS  # noqa: E402
from notices import write_notices  # noqa: E402

sources = [source for _name, source, _kind in (*found.pure, *found.binaries)]
libraries, _everything = write_notices(ROOT / "build", sources)
notices = [(f"fato_desk/resources/notices/{libraries.name}", str(libraries), "DATA")]
folder = COLLECT(*programs, found.binaries, found.datas, notices, name=APP_ID)

if sys.platform == "darwin":
    campaign = f"{REVERSE_DNS_ID}.campaign"
    BUNDLE(
        folder,
        name=f"{APP_NAME}.app",
        icon=str(ICON),
        bundle_identifier=REVERSE_DNS_ID,
        version=__version__,
        info_plist={
            "LSMinimumSystemVersion": ".".join(map(str, PINNED_NEEDS["macOS"])),
            "NSHighResolutionCapable": True,
            "CFBundleLocalizations": ["it", "en"],
            "CFBundleDocumentTypes": [
                {"CFBundleTypeRole": "Editor", "LSHandlerRank": "Owner", "LSItemContentTypes": [campaign]}
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": campaign,
                    "UTTypeDescription": f"{APP_NAME} campaign",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["fato"]},
                }
            ],
        },
    )
