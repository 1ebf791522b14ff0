"""Icons in the theme's colours."""

from functools import cache

from PySide6.QtGui import QIcon, QPixmap

from fato_desk import paths


@cache
def icon(name: str, colour: str, disabled: str) -> QIcon:
    drawing = paths.resource("icons", f"{name}.svg").read_text(encoding="utf-8")
    drawing = drawing.replace('width="24"', 'width="64"').replace('height="24"', 'height="64"')
    result = QIcon()
    for mode, ink in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, disabled)):
        (picture := QPixmap()).loadFromData(drawing.replace("currentColor", ink).encode())
        result.addPixmap(picture, mode)
    return result


@cache
def chevron() -> QIcon:
    """It has one grey for both themes."""
    return QIcon(str(paths.resource("icons", "chevron-down.svg")))
