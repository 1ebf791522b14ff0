"""Choosing the language, for our sentences and for Qt's own."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from fato_desk.wording.language import LANGUAGES, set_language


@cache
def _qt_italian() -> QTranslator:
    translator = QTranslator(QCoreApplication.instance())
    translator.load("qtbase_it", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    return translator


def use_language(wanted: str | None) -> None:
    """With none wanted, the first of the system's languages that we speak."""
    spoken = (name[:2] for name in QLocale.system().uiLanguages() if name[:2] in LANGUAGES)
    language = wanted if wanted in LANGUAGES else next(spoken, "en")
    set_language(language)
    QLocale.setDefault(QLocale("it_IT" if language == "it" else "en_GB"))
    QCoreApplication.removeTranslator(_qt_italian())
    if language == "it":
        QCoreApplication.installTranslator(_qt_italian())
