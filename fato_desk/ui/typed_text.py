"""Text that is unfinished, invalid or turned away by the disk is kept in a file, across restarts."""

import logging
from collections.abc import Callable
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject, QTimer

from fato_desk import atomic

log = logging.getLogger(__name__)

OVER = " over"  # after a key: what tells the stored text that it was typed over
_SAVED_AFTER_MS = 500
_to_finish: dict[Callable[[], None], None] = {}

# The first release made its keys of class names, Italian labels and places in a form.
_OLD_SCOPES = {
    "TablePage": "table", "JournalPage": "journal", "OddsPage": "odds", "items": "items", "ledger": "ledger",
    "StartForm": "start", "RenameForm": "rename", "CloseForm": "close", "CoverForm": "cover",
    "JoinForm": "join", "EffectForm": "give effect", "ItemForm": "edit item", "TrainingForm": "training",
}  # fmt: skip
_OLD_NAMES = {
    "Nuova nota": "note", "Punteggi liberi": "scores", "Nuovi oggetti": "new_items", "PE": "amount",
    "Motivo": "reason", "Nuovo Test": "new_test", "Aggiungi dei PNG": "new_pngs", "0 Ricompensa": "prize_to",
    "Nome della giocata": "name", "Nome di copertura": "cover", "Chi entra": "wanted", "0 Copie": "copies",
    "1 ": "hidden", "Abilità": "ability", "Maestro": "teacher", "0 Costo in PE": "cost", "1 Turni": "turni",
    "Nome dell'effetto": "name", "0 Forza": "forza", "1 Destrezza": "destrezza", "2 Resistenza": "resistenza",
    "3 Mira": "mira", "4 Percezione": "percezione", "5 Intuizione": "intuizione", "6 Durata": "duration",
    "7 Turni": "turni", "8 Bonus / Malus": "bonus", "9 Si applica a": "scope", "10 Dadi": "dice",
    "PV each turno": "vitalita_per_turn", "PV a ogni turno": "vitalita_per_turn", "11 Tipo": "kind",
    "PM each turno": "mobilita_per_turn", "PM a ogni turno": "mobilita_per_turn", "12 ": "secret",
    "13 ": "reusable", "Nome": "name", "Nota": "note", "Danno": "profiles", "Cura": "heals", "2 ": "ranged",
    "0 Quantità": "quantity", "1 Mano": "off_hand", "3 Gittata utile, in metri": "range", "7 ": "used_up",
    "4 Protezione": "protection", "5 Copre": "covers", "Protezione per tipo di danno": "against",
    "6 Effetto": "effect",
}  # fmt: skip


def _upgraded(key: str) -> str:
    scope, _slash, rest = key.partition("/")
    subject, label = rest.split("/", 1) if "/" in rest else ("", rest)
    if label in _OLD_NAMES and scope in _OLD_SCOPES:
        return f"{_OLD_SCOPES[scope]}/{subject}/{_OLD_NAMES[label]}"
    return f"add to scene/{scope}/{_OLD_NAMES[rest]}" if rest in _OLD_NAMES else key


def finish_later(store: Callable[[], None]) -> None:
    _to_finish[store] = None


def finish_typing() -> None:
    """Store what the fields hold. Every command, button and operation begins with this."""
    waiting = list(_to_finish)
    _to_finish.clear()
    for store in waiting:
        store()


class TypedText(QObject):
    def __init__(self, parent: QObject, file: Path | None) -> None:
        super().__init__(parent)
        self.file = file
        self._texts: dict[str, str] = {}
        try:
            if file and file.exists():
                saved = msgspec.json.decode(file.read_bytes(), type=dict[str, str])
                self._texts = {_upgraded(key): text for key, text in saved.items()}
        except (OSError, ValueError):
            log.exception("Unfinished text could not be read")
        self._saved, self._as_opened = dict(self._texts), dict(self._texts)
        self._timer = QTimer(self, singleShot=True, interval=_SAVED_AFTER_MS)
        self._timer.timeout.connect(self.save)

    def get(self, key: str) -> str | None:
        return self._texts.get(key)

    def keep(self, key: str, text: str) -> None:
        self._texts[key] = text
        if not self._timer.isActive():
            self._timer.start()

    def rename(self, old: str, new: str) -> None:
        if old in self._texts:
            self.keep(new, self._texts[old])
            self.drop(old)

    def bring_back(self) -> bool:
        """What was waiting at the start may have gone into a file that the Fato has now put aside."""
        before, self._texts = self._texts, self._as_opened | self._texts
        return before != self._texts

    def drop(self, key: str) -> None:
        self._texts.pop(key + OVER, None)
        if self._texts.pop(key, None) is not None and key in self._saved:
            self.save()  # now, or after a kill it would come back over what was stored

    def save(self) -> bool:
        """Return whether all of it would outlive the app."""
        if self.file and self._texts != self._saved:
            try:
                if self._texts:
                    self.file.parent.mkdir(parents=True, exist_ok=True)
                    atomic.write_bytes(self.file, msgspec.json.encode(self._texts))
                else:
                    self.file.unlink(missing_ok=True)
            except (OSError, UnicodeError):
                log.exception("Unfinished text could not be saved")
                return False
            self._saved = dict(self._texts)
        return True
