"""Asking the Fato for a file."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from fato_desk.paths import legal_stem
from fato_desk.wording.language import _

_last_folder = [Path.home()]


def _ask(dialog: QFileDialog) -> Path | None:
    # Qt's own Italian lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Files of type:"))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        _last_folder[0] = path.parent
    return path


def ask_to_open(parent: QWidget, title: str, patterns: str, folder: Path | None = None) -> Path | None:
    dialog = QFileDialog(parent, title, str(folder or _last_folder[0]), patterns)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _ask(dialog)


def ask_to_save(parent: QWidget, title: str, name: str, suffix: str) -> Path | None:
    dialog = QFileDialog(parent, title, str(_last_folder[0] / (legal_stem(name) + suffix)), f"*{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    return _ask(dialog)
