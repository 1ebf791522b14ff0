"""The chat, as the clipboard holds it."""

from PySide6.QtGui import QGuiApplication

from fato_desk.exchange.chat.chat_html import is_html


def copied_chat() -> str:
    """The browser's HTML says more than its plain text."""
    copied = QGuiApplication.clipboard().mimeData()
    return "" if copied is None else copied.html() if is_html(copied.html()) else copied.text()
